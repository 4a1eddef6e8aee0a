//! What holds of a type's bytes on the target, where the module may not have said what that target is.
//!
//! With no entries, a data layout aligns `i64` to 4 bytes, and most targets to 8. So a fact is sure only if it holds
//! under the preferred alignments as well.

use hashbrown::HashSet;
use mlirs::{DataLayout, Op, Type};

use super::super::{ArrayType, StructType};

/// `ty`, and each type that it holds by value.
fn parts(ty: Type) -> Vec<Type> {
    let mut parts = vec![ty];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        let fields = part.downcast::<StructType>().map_or(&[][..], StructType::fields).iter().copied();
        parts.extend(fields.chain(part.downcast().map(ArrayType::element_type)).filter(|&inner| seen.insert(inner)));
        next += 1;
    }
    parts
}

fn is_stated(layout: &DataLayout) -> bool {
    layout.type_entries().next().is_some()
}

/// An alignment that is enough for `ty`, and so the most that an access of it claims by default.
pub(super) fn sure_alignment(layout: &mut DataLayout, ty: Type) -> u64 {
    if is_stated(layout) {
        return layout.of(ty).map_or(1, |it| it.alignment);
    }
    parts(ty).into_iter().filter_map(|part| Some(layout.of(part).ok()?.preferred_alignment)).max().unwrap_or(1)
}

/// Whether `ty` has the size that `layout`, which holds at `op`, gives it.
pub(super) fn has_sure_size(op: Op<'_>, layout: &mut DataLayout, ty: Type) -> bool {
    if is_stated(layout) {
        return true;
    }
    if op.ancestors().any(|outer| outer.attribute("llvm.data_layout").is_some()) {
        return false;
    }
    parts(ty).into_iter().filter_map(Type::downcast::<StructType>).filter(|it| !it.is_packed()).all(|record| {
        let Ok(offsets) = record.field_offsets(layout) else { return false };
        let Ok(whole) = layout.of(*record) else { return false };
        let mut is_aligned = |offset: u64, ty: Type| offset.is_multiple_of(sure_alignment(layout, ty));
        is_aligned(whole.size(), *record)
            && offsets.into_iter().zip(record.fields()).all(|(at, &ty)| is_aligned(at, ty))
    })
}

/// Whether a load and a store of `ty` carry every bit of its bytes: it has no padding and no unused bit.
pub(super) fn is_dense(layout: &mut DataLayout, ty: Type) -> bool {
    let mut bits = |ty: Type| layout.of(ty).ok().map(|it| it.bits);
    let mut has_no_gap = |part: Type| {
        let whole = bits(part)?;
        let held = if let Some(record) = part.downcast::<StructType>() {
            record.fields().iter().map(|&field| bits(field)).sum::<Option<u64>>()?
        } else if let Some(array) = part.downcast::<ArrayType>() {
            bits(array.element_type())?.checked_mul(array.num_elements())?
        } else if part.is_vector() {
            bits(part.element_type()?)?.checked_mul(part.element_count()?.try_into().ok()?)?
        } else {
            whole
        };
        Some(held == whole && whole.is_multiple_of(8))
    };
    parts(ty).into_iter().all(|part| has_no_gap(part) == Some(true))
}
