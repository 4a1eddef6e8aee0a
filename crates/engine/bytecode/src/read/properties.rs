//! An op's properties.

use mlirs_ir::{Attribute, Diagnostic, Dictionary, NamedAttribute, OpName, OpState, Result, Type};
use mlirs_spec::NativeKind;
use smallvec::SmallVec;

use super::EntryReader;
use super::cursor::Cursor;
use crate::layout::Field;

impl EntryReader<'_, '_> {
    /// Reads an entry of the property section, for the op at `op`, into `state`.
    pub(super) fn properties(&mut self, op: Cursor<'_>, kind: usize, state: &mut OpState) -> Result {
        let name = state.name();
        if !self.entries.tables.ops[kind].was_registered {
            return self.foreign_properties(op, state);
        }
        for index in 0..self.entries.tables.ops[kind].fields.len() {
            let (slot, field) = self.entries.tables.ops[kind].fields[index];
            state.properties[slot] = self.property(name, field)?.or(state.properties[slot]);
        }
        self.at.expect_end("an op's properties")
    }

    /// Reads an entry of the property section, for an op that is upgraded, into `entries`.
    pub(super) fn stored_attributes(&mut self, kind: usize, entries: &mut Vec<NamedAttribute>) -> Result {
        let names = self.entries.tables.ops[kind].upgraded.iter().flat_map(|upgraded| upgraded.attributes.clone());
        for name in names.collect::<Vec<_>>() {
            entries.push(NamedAttribute::new(name, self.attribute()?));
        }
        self.at.expect_end("an op's properties")
    }

    /// The writer did not know the op.
    fn foreign_properties(&mut self, op: Cursor<'_>, state: &mut OpState) -> Result {
        let (name, value) = (state.name(), self.attribute()?);
        match value.downcast::<Dictionary>() {
            _ if !name.is_registered() => state.properties[0] = Some(value),
            Some(dictionary) => {
                dictionary.entries().iter().for_each(|entry| state.set_attribute(entry.name, entry.value))
            }
            None => return Err(op.error(format_args!("expected a dictionary as the properties of '{name}'"))),
        }
        Ok(())
    }

    fn property(&mut self, op: OpName, field: Field) -> Result<Option<Attribute>> {
        match field {
            Field::Required => self.attribute().map(Some),
            Field::Optional => self.optional_attribute(),
            Field::Native { kind, is_signed_varint } => self.native(op, kind, is_signed_varint).map(Some),
            Field::Foreign => Err(self.foreign_encoding(op)),
            Field::Segments(count) => self.segment_sizes(count).map(Some),
        }
    }

    fn native(&mut self, op: OpName, kind: &NativeKind, is_signed_varint: bool) -> Result<Attribute> {
        let integer = |reader: &mut Self| if is_signed_varint { reader.signed() } else { Ok(reader.number()? as i64) };
        Ok(match kind {
            NativeKind::Int { bits, .. } => Attribute::integer(Type::integer((*bits).into())?, integer(self)?),
            NativeKind::Enum { id, .. } => {
                let width = op.dialect().map_or(64, |dialect| dialect.spec().enumeration(*id).bit_width);
                Attribute::integer(Type::integer(width)?, integer(self)?)
            }
            NativeKind::Bool => Attribute::bool(self.flag()?),
            NativeKind::Unit if self.flag()? => Attribute::UNIT,
            NativeKind::Unit => Attribute::FALSE,
            NativeKind::String => Attribute::string(self.string()?),
            NativeKind::Array { element, is_dense } => {
                let items = self.list(|reader| reader.native(op, element, is_signed_varint))?;
                let dense_element = match **element {
                    NativeKind::Int { bits, .. } if *is_dense => Type::integer(bits.into())?,
                    NativeKind::Bool if *is_dense => Type::I1,
                    _ => return Ok(Attribute::array(&items)),
                };
                let bytes = |item: &Attribute| {
                    item.as_u64().unwrap_or(0).to_le_bytes().into_iter().take(dense_element.packed_size().unwrap_or(0))
                };
                Attribute::dense_array(dense_element, &items.iter().flat_map(bytes).collect::<Vec<_>>())?
            }
            NativeKind::Optional { element, .. } if self.flag()? => {
                Attribute::array(&[self.native(op, element, is_signed_varint)?])
            }
            NativeKind::Optional { .. } => Attribute::array(&[]),
            NativeKind::Foreign => return Err(self.foreign_encoding(op)),
        })
    }

    fn foreign_encoding(&self, op: OpName) -> Diagnostic {
        let error = self.error(format_args!("a property of '{op}' is in an encoding that its dialect defines in C++"));
        error.with_help("convert the file to text with the tool that wrote it")
    }

    /// Either a run of sizes from the first, or the sizes that are not zero, each with its index in its low bits.
    fn segment_sizes(&mut self, count: usize) -> Result<Attribute> {
        let mut sizes = SmallVec::<[i32; 16]>::from_elem(0, count);
        let (stored, is_sparse) = self.at.flagged("a segment count")?;
        let stored = self.at.checked_index(stored, count + 1, "a segment count")?;
        let index_bits = if is_sparse && stored > 0 { self.at.index(9, "an index width")? } else { 0 };
        for position in 0..stored {
            let bits = self.at.number("a segment size")?;
            let index = if is_sparse {
                self.at.checked_index(bits & ((1 << index_bits) - 1), count, "a segment index")?
            } else {
                position
            };
            sizes[index] = self.at.checked_index(bits >> index_bits, i32::MAX as usize, "a segment size")? as i32;
        }
        Ok(Attribute::i32_array(&sizes))
    }
}
