//! An op's properties.

use mlirs_ir::Attribute;
use mlirs_spec::NativeKind;

use super::EntryWriter;
use crate::layout::Field;

impl EntryWriter<'_> {
    /// `None` if the value is missing, or only C++ knows its encoding.
    pub(super) fn property(&mut self, field: Field, value: Option<Attribute>) -> Option<()> {
        match field {
            Field::Required => self.attribute(value?),
            Field::Optional => self.optional_attribute(value),
            Field::Native { kind, is_signed_varint } => self.native(kind, is_signed_varint, value?)?,
            Field::Foreign => return None,
            Field::Segments(_) => {
                let sizes = value?.as_dense_array()?;
                self.out.flagged(sizes.len(), false);
                sizes.integers().for_each(|size| self.number(size as u64));
            }
        }
        Some(())
    }

    fn native(&mut self, kind: &NativeKind, is_signed_varint: bool, value: Attribute) -> Option<()> {
        match kind {
            NativeKind::Int { .. } | NativeKind::Enum { .. } => {
                let is_signed = matches!(kind, NativeKind::Int { is_signed: true, .. });
                let bits = if is_signed { value.as_i64()? as u64 } else { value.as_u64()? };
                if is_signed_varint { self.signed(bits as i64) } else { self.number(bits) }
            }
            NativeKind::Bool | NativeKind::Unit => self.flag(value != Attribute::FALSE),
            NativeKind::String => self.string(value.as_name()?),
            NativeKind::Array { element, .. } => {
                let items: Vec<Attribute> = value
                    .as_dense_array()
                    .map(|array| array.values().collect())
                    .or_else(|| value.as_array().map(Vec::from))?;
                self.out.size(items.len());
                items.into_iter().try_for_each(|item| self.native(element, is_signed_varint, item))?;
            }
            NativeKind::Optional { element, .. } => {
                let item = value.as_array()?.first();
                self.flag(item.is_some());
                item.map_or(Some(()), |&item| self.native(element, is_signed_varint, item))?;
            }
            NativeKind::Foreign => return None,
        }
        Some(())
    }
}
