//! Numbering all that the IR section refers to, before it is written.
//!
//! Numbers follow the order of first use, which takes one thread. But threads can first survey the functions for the
//! few ops that may use something new.

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{
    Attribute, Context, Diagnostic, Dictionary, Location, LocationKind, NamedAttribute, Op, OpName, Region, Result,
    Shell, Type, Value,
};

use super::buffer::Buffer;
use super::entries::{Entries, EntryWriter, Table};
use crate::format::since;
use crate::layout;

/// The numbers that stand for a [`Shell`].
#[derive(Clone, Copy)]
pub(super) struct ShellNumbers {
    pub name: usize,
    pub attributes: Option<usize>,
    pub properties: Option<usize>,
}

/// What a location refers to by number: itself, or the name of its file if it is a point.
#[inline]
pub(super) fn numbered_part(location: Location) -> Attribute {
    location.uniqued_attribute().unwrap_or_else(|| match location.kind() {
        LocationKind::File { file, .. } => file.into(),
        _ => location.into(),
    })
}

/// What one thread has met so far.
#[derive(Default)]
pub(super) struct Seen {
    shells: HashSet<Shell>,
    /// By handle: types, then attributes.
    handles: [Vec<bool>; 2],
}

enum Novelty<'a> {
    Op(Op<'a>),
    Argument(Value<'a>),
}

/// What a part of the module needs numbered.
#[derive(Default)]
pub(super) struct Survey<'a> {
    novelties: Vec<Novelty<'a>>,
    /// How many points in files it has. Nearly all differ, so each gets an entry of its own.
    pub point_count: usize,
}

impl<'a> Seen {
    #[inline]
    fn is_new(&mut self, table: usize, handle: usize) -> bool {
        let seen = &mut self.handles[table];
        if handle >= seen.len() {
            seen.resize(2 * handle, false);
        }
        !std::mem::replace(&mut seen[handle], true)
    }

    #[inline]
    fn has_new(&mut self, types: impl Iterator<Item = Type>, location: Location, survey: &mut Survey<'a>) -> bool {
        survey.point_count += usize::from(location.uniqued_attribute().is_none());
        let is_new = self.is_new(1, numbered_part(location).index());
        types.fold(is_new, |is_new, ty| self.is_new(0, ty.index()) | is_new)
    }

    /// Surveys an op, and its content unless `is_apart` says that that is surveyed by itself.
    pub fn op(&mut self, op: Op<'a>, is_apart: &impl Fn(Op<'a>) -> bool, survey: &mut Survey<'a>) {
        if self.has_new(op.results().types(), op.location(), survey) | self.shells.insert(op.shell()) {
            survey.novelties.push(Novelty::Op(op));
        }
        if op.has_regions() && !is_apart(op) {
            self.content(op, is_apart, survey);
        }
    }

    pub fn content(&mut self, op: Op<'a>, is_apart: &impl Fn(Op<'a>) -> bool, survey: &mut Survey<'a>) {
        for block in op.regions().flat_map(Region::blocks) {
            for argument in block.arguments() {
                if self.has_new(std::iter::once(argument.ty()), argument.location(), survey) {
                    survey.novelties.push(Novelty::Argument(argument));
                }
            }
            block.ops().for_each(|op| self.op(op, is_apart, survey));
        }
    }
}

pub(super) struct Catalog {
    pub version: u64,
    pub entries: Entries,
    pub names: Table<OpName>,
    pub shells: HashMap<Shell, ShellNumbers>,
    pub property_count: usize,
    pub properties: Buffer,
    layouts: Vec<Vec<(usize, layout::Field)>>,
}

impl Catalog {
    pub fn new(cx: &Context, version: u64) -> Self {
        Self {
            version,
            entries: Entries::new(cx),
            names: Table::default(),
            shells: HashMap::new(),
            property_count: 0,
            properties: Buffer::default(),
            layouts: Vec::new(),
        }
    }

    pub fn add(&mut self, survey: &Survey<'_>) -> Result {
        for novelty in &survey.novelties {
            match *novelty {
                Novelty::Argument(argument) => self.add_parts(std::iter::once(argument.ty()), argument.location()),
                Novelty::Op(op) => {
                    self.add_parts(op.results().types(), op.location());
                    self.add_shell(op)?;
                }
            }
        }
        Ok(())
    }

    fn add_parts(&mut self, types: impl Iterator<Item = Type>, location: Location) {
        for ty in types {
            self.entries.ty(ty);
        }
        self.entries.attribute(numbered_part(location));
    }

    fn add_shell(&mut self, op: Op<'_>) -> Result {
        if self.shells.contains_key(&op.shell()) {
            return Ok(());
        }
        let name = self.names.number(op.name());
        if name == self.layouts.len() {
            self.layouts.push(layout::fields(op.name(), self.version, layout::Encodings::Declared));
        }
        let (mut encoded, mut attributes) = (Buffer::default(), op.discardable_attributes());
        let mut writer = EntryWriter { entries: &mut self.entries, out: &mut encoded };
        match (op.name().is_registered(), op.properties()) {
            (false, [Some(value)]) if self.version >= since::PROPERTIES => writer.attribute(*value),
            (false, [Some(_)]) => return Err(self.cannot_hold(op, "its properties")),
            (false, _) => {}
            (true, _) if self.layouts[name].is_empty() => attributes = self.with_inherent_attributes(op)?,
            (true, values) => {
                for &(slot, field) in &self.layouts[name] {
                    let lacks = || {
                        let property = op.name().property_names()[slot];
                        op.error(match field {
                            layout::Field::Foreign => format!("stores '{property}' in an encoding that only C++ has"),
                            _ => format!("has no value of '{property}' that bytecode can hold"),
                        })
                    };
                    writer.property(field, values[slot]).ok_or_else(lacks)?;
                }
            }
        }
        let properties = (!encoded.0.is_empty()).then(|| {
            self.properties.blob(&encoded.0);
            self.property_count += 1;
            self.property_count - 1
        });
        let attributes = (!attributes.is_empty()).then(|| self.entries.attribute(attributes.into()));
        self.shells.insert(op.shell(), ShellNumbers { name, attributes, properties });
        Ok(())
    }

    fn with_inherent_attributes(&self, op: Op<'_>) -> Result<Dictionary> {
        let (name, mut merged) = (op.name(), op.discardable_attributes().entries().to_vec());
        for (slot, (&value, &key)) in op.properties().iter().zip(name.property_names()).enumerate() {
            if name.is_attribute_slot(slot) {
                merged.extend(value.map(|value| NamedAttribute { name: key, value }));
            } else if value != name.property_defaults(op.context())[slot] {
                return Err(self.cannot_hold(op, &format!("its property '{key}'")));
            }
        }
        Ok(Dictionary::new(&merged))
    }

    fn cannot_hold(&self, op: Op<'_>, what: &str) -> Diagnostic {
        if self.version >= since::PROPERTIES {
            return op.error(format!("would lose {what}: its dialect sets usePropertiesForAttributes to 0"));
        }
        op.error(format!("would lose {what}: bytecode before version {} has no properties", since::PROPERTIES))
    }
}
