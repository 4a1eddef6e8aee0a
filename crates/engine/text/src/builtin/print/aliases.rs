//! Which types and attributes have aliases, and writing their names and definitions.

use std::borrow::Cow;

use hashbrown::HashMap;
use mlirs_ir::{AliasName, AttrKind, Attribute, Child, Definition, MAX_INLINE_TUPLE, TypeKind};

use super::Mode;
use super::attributes::TypeSuffix;
use crate::Printer;

/// The name, before any number, of the alias that `value` is printed through.
pub(in crate::builtin) fn alias_name(value: Child) -> Option<Cow<'static, str>> {
    match value {
        Child::Location(_) => Some("loc".into()),
        Child::Type(ty) => match *ty.kind() {
            TypeKind::Tuple(elements) if elements.len() > MAX_INLINE_TUPLE => Some("tuple".into()),
            TypeKind::Dialect(instance) => declared_name(instance.definition(), Child::Type(ty)),
            _ => None,
        },
        Child::Attribute(attribute) => match *attribute.kind() {
            AttrKind::AffineMap(_) => Some("map".into()),
            AttrKind::IntegerSet(_) => Some("set".into()),
            AttrKind::Location(_) => Some("loc".into()),
            AttrKind::Distinct(referenced) if referenced != Attribute::UNIT => Some("distinct".into()),
            AttrKind::Dialect(instance) => declared_name(instance.definition(), Child::Attribute(attribute)),
            _ => None,
        },
    }
}

fn declared_name(definition: Definition, value: Child) -> Option<Cow<'static, str>> {
    let _alive = definition.dialect().owner();
    match definition.hook::<AliasName>() {
        Some(hook) => hook(value).filter(|name| !name.is_empty()).map(Cow::Owned),
        None => definition.spec().has_mnemonic_alias.then(|| definition.short_name().into()),
    }
}

/// A name that can follow `#`, and that a number can follow without making another alias's name.
pub(super) fn valid_name(name: &str) -> String {
    let mut valid = String::from(if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    for byte in name.bytes() {
        match byte {
            b' ' => valid.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$_-".contains(&byte) => valid.push(byte.into()),
            _ => valid.push_str(&format!("{byte:X}")),
        }
    }
    if valid.ends_with(|last: char| last.is_ascii_digit()) {
        valid.push('_');
    }
    valid
}

pub(super) struct Alias {
    pub value: Child,
    /// A position in [`Aliases::names`].
    pub name: u32,
    /// How many earlier aliases have the same name.
    pub number: u32,
    /// Whether it is defined after the module, as only the locations of ops use it.
    pub is_deferred: bool,
}

/// Shared by the threads that print one module. The default has no alias.
#[derive(Default)]
pub(crate) struct Aliases {
    pub(super) names: Vec<String>,
    /// In the order of their definitions.
    pub(super) definitions: Vec<Alias>,
    /// What only holds an alias is at `u32::MAX`.
    pub(super) positions: HashMap<Child, u32>,
    /// `None` unless the ops have been looked at.
    pub(super) depends_on_order: Option<bool>,
}

impl Aliases {
    /// Whether ops may print something that is numbered or recorded in printing order (a distinct attribute with no
    /// alias, a resource), so that one printer has to print them all.
    pub fn needs_one_printer(&self) -> bool {
        self.depends_on_order != Some(false)
    }

    /// Whether all that can have an alias has one.
    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.depends_on_order.is_some()
    }

    /// Writes the alias of `value`, if it is one of the first `defined`.
    #[inline]
    pub(super) fn write(&self, value: Child, defined: u32, out: &mut Vec<u8>) -> bool {
        let position = self.positions.get(&value).filter(|&&position| position < defined);
        position.map(|&position| self.write_name(&self.definitions[position as usize], out)).is_some()
    }

    fn write_name(&self, alias: &Alias, out: &mut Vec<u8>) {
        out.push(if matches!(alias.value, Child::Type(_)) { b'!' } else { b'#' });
        out.extend_from_slice(self.names[alias.name as usize].as_bytes());
        if alias.number > 0 {
            out.extend_from_slice(itoa::Buffer::new().format(alias.number).as_bytes());
        }
    }
}

impl Printer<'_> {
    /// Writes the `#a = …` lines that go before the module, or those that go after it. `drain` sees the text after each.
    pub(crate) fn alias_definitions(&mut self, deferred: bool, mut drain: impl FnMut(&mut Vec<u8>)) {
        let Mode::Printing(aliases) = self.state.mode else { return };
        for (position, alias) in (0..).zip(&aliases.definitions).filter(|(_, alias)| alias.is_deferred == deferred) {
            self.state.defined_aliases = position;
            aliases.write_name(alias, &mut self.out);
            self.text(" = ");
            match alias.value {
                Child::Type(ty) => self.type_in_full(ty),
                Child::Attribute(attribute) => self.attribute_in_full(attribute, TypeSuffix::Always),
                Child::Location(location) => self.location_in_full(location),
            }
            self.text("\n");
            drain(&mut self.out);
        }
        self.state.defined_aliases = u32::MAX;
        self.state.forget_rendered();
    }
}
