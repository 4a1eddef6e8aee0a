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
            Field::Native(kind) => self.native(kind, value?)?,
            Field::Segments(_) => {
                let sizes = value?.as_dense_array()?;
                self.out.flagged(sizes.len(), false);
                sizes.integers().for_each(|size| self.number(size as u64));
            }
        }
        Some(())
    }

    fn native(&mut self, kind: &NativeKind, value: Attribute) -> Option<()> {
        match kind {
            NativeKind::Int { is_signed: true, .. } => self.number(value.as_i64()? as u64),
            NativeKind::Int { .. } | NativeKind::Enum { .. } => self.number(value.as_u64()?),
            NativeKind::Bool | NativeKind::Unit => self.flag(value != Attribute::FALSE),
            NativeKind::String => self.string(value.as_name()?),
            NativeKind::Array { element, .. } => {
                let items: Vec<Attribute> = value
                    .as_dense_array()
                    .map(|array| array.values().collect())
                    .or_else(|| value.as_array().map(Vec::from))?;
                self.out.size(items.len());
                items.into_iter().try_for_each(|item| self.native(element, item))?;
            }
            NativeKind::Optional { element, .. } => {
                let item = value.as_array()?.first();
                self.flag(item.is_some());
                item.map_or(Some(()), |&item| self.native(element, item))?;
            }
            NativeKind::Foreign => return None,
        }
        Some(())
    }
}
