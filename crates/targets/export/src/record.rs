//! Reading attributes and properties by name, for the parts of the export that are tables.

use mlirs_ir::{Attribute, Name, Op, Param};

/// An attribute of a dialect. A parameter that it lacks reads as absent.
#[derive(Clone, Copy)]
pub(crate) struct Record(pub Attribute);

impl Record {
    pub fn mnemonic(self) -> &'static str {
        self.0.instance().map_or("", |instance| instance.definition().short_name())
    }

    pub fn param(self, name: &str) -> Param<'static> {
        self.0.instance().and_then(|instance| instance.parameter(name)).unwrap_or(Param::Absent)
    }

    pub fn attribute(self, name: &str) -> Option<Attribute> {
        match self.param(name) {
            Param::String(text) => Some(text.into()),
            other => other.as_attribute(),
        }
    }

    pub fn text(self, name: &str) -> Option<&'static [u8]> {
        self.attribute(name)?.as_bytes()
    }

    pub fn symbol(self, name: &str) -> Option<Name> {
        self.attribute(name)?.as_flat_symbol_ref()
    }

    pub fn optional_number(self, name: &str) -> Option<i64> {
        self.param(name).as_int().or_else(|| Some(number(self.attribute(name)?) as i64))
    }

    pub fn number(self, name: &str) -> i64 {
        self.optional_number(name).unwrap_or(0)
    }

    pub fn items(self, name: &str) -> Vec<Attribute> {
        let item = |item: &Param<'_>| item.as_attribute().or_else(|| item.as_string().map(Attribute::from));
        match self.param(name) {
            Param::Attributes(items) => items.to_vec(),
            other => other.as_list().iter().filter_map(item).collect(),
        }
    }
}

/// The value of an integer, a truth value, or an attribute that wraps one enum.
pub(crate) fn number(attribute: Attribute) -> u64 {
    match attribute.instance() {
        Some(instance) => instance.parameters().first().and_then(|value| value.as_int()).unwrap_or(0) as u64,
        None => attribute.as_u64().or_else(|| Some(attribute.as_i64()? as u64)).unwrap_or(0),
    }
}

/// The items of an array attribute, if there is one.
pub(crate) fn items(attribute: Option<Attribute>) -> &'static [Attribute] {
    attribute.and_then(Attribute::as_array).unwrap_or_default()
}

pub(crate) trait Properties {
    fn has(self, name: &str) -> bool;
    fn number(self, name: &str) -> u64;
    fn text(self, name: &str) -> Option<&'static [u8]>;
}

impl Properties for Op<'_> {
    fn has(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    fn number(self, name: &str) -> u64 {
        self.attribute(name).map_or(0, number)
    }

    fn text(self, name: &str) -> Option<&'static [u8]> {
        self.attribute(name)?.as_bytes()
    }
}
