//! The offsets, sizes and strides that ops and types state.

use mlirs::support::rewrite::Mixed;
use mlirs::{Attribute, Op, Type, ValueId};

use super::StridedLayout;
use super::layout::sizes;

/// Offsets, sizes and strides.
pub(super) type Lists = [Vec<Mixed>; 3];

/// The lists of a `subview` or a `reinterpret_cast`.
pub(super) fn mixed_lists(op: Op<'_>) -> Lists {
    [(1, "static_offsets"), (2, "static_sizes"), (3, "static_strides")].map(|(group, name)| {
        let numbers = op.attribute(name).and_then(Attribute::as_dense_array);
        numbers.map_or(Vec::new(), |numbers| Mixed::list(numbers, op.operand_group(group)))
    })
}

/// The offset, sizes and strides that a type states.
pub(super) fn stated_lists(ty: Type) -> Option<[Vec<i64>; 3]> {
    StridedLayout::of(ty).map(|layout| [vec![layout.offset], sizes(ty).to_vec(), layout.strides])
}

/// The results of an `extract_strided_metadata` after the base, each with the number that the source's type states.
pub(super) fn metadata(op: Op<'_>) -> Option<Vec<(ValueId, i64)>> {
    Some(op.results().after(1).ids().into_iter().zip(stated_lists(op.operand(0).ty())?.concat()).collect())
}
