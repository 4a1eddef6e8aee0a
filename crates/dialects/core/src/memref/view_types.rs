//! The result types of views, and what a cast can do.

use std::ops::Range;

use mlirs::{DYNAMIC, Type};

use super::layout::{StridedLayout, has_identity_layout, product, sizes};
use super::verify_reshape::{collapsed_stride, expanded_strides, regrouped};
use super::verify_view;
use mlirs::support::reassociation::collapsed_shape;
use mlirs::support::slices::{Slice, kept, rank_reduction_mask};

/// The type of a `subview` of `source` that has `shape`, which may leave out sizes of 1.
pub fn subview_type(source: Type, slice: &Slice, shape: &[i64]) -> Option<Type> {
    let [offsets, sizes, strides] = slice.numbers();
    let dropped = rank_reduction_mask(&sizes, shape)?;
    let layout = verify_view::Slice { offsets, sizes, strides }.layout_in(&StridedLayout::of(source)?);
    StridedLayout { strides: kept(&layout.strides, &dropped), ..layout }.memref(shape, source).ok()
}

/// The type of an `expand_shape` of `source` to `shape`.
pub fn expanded_type(source: Type, shape: &[i64], groups: &[Range<usize>]) -> Option<Type> {
    regrouped(source, shape, |strides| Some(expanded_strides(groups, shape, strides)))
}

/// The type of a `collapse_shape` of `source`, if its type proves that no group has gaps.
pub fn collapsed_type(source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let shape = sizes(source);
    regrouped(source, &collapsed_shape(shape, groups), |strides| {
        let collapse = |run: &Range<usize>| {
            let stride = collapsed_stride(&shape[run.clone()], &strides[run.clone()])?;
            let extent = shape[run.start + 1..run.end].iter().copied().fold(stride, product);
            let is_known = extent != DYNAMIC && !strides[run.start..run.end - 1].contains(&DYNAMIC);
            (run.len() == 1 || is_known).then_some(stride)
        };
        groups.iter().map(collapse).collect()
    })
}

/// Whether the elements of a ranked memref type lie in row-major order from its start.
pub fn is_identity_layout(ty: Type) -> bool {
    has_identity_layout(ty)
}

/// Whether `memref.cast` accepts the two types.
pub fn are_cast_compatible(from: Type, to: Type) -> bool {
    super::interfaces::are_cast_compatible(&[from], &[to])
}
