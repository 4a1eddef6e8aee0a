//! The checks on views that have a layout of their own: slices, reinterpretations and transposes.

use mlirs::{AffineKind, DYNAMIC, Op, Result, Verify};

use super::layout::{StridedLayout, has_identity_layout, product, sizes, sum};
use super::verify::verify_dynamic_sizes;
use super::{ReinterpretCastOp, SubViewOp, TransposeOp, ViewOp};
use mlirs::support::slices::{overrun, rank_reduction_mask, verify_slice};

/// An op's offsets, sizes and strides, with [`DYNAMIC`] for those that are operands.
pub(super) struct Slice {
    pub(super) offsets: Vec<i64>,
    pub(super) sizes: Vec<i64>,
    pub(super) strides: Vec<i64>,
}

impl Slice {
    /// Checks that there are `offset_count` offsets, and `rank` sizes and strides.
    fn new(op: Op<'_>, offset_count: usize, rank: usize) -> Result<Self> {
        let [offsets, sizes, strides] = verify_slice(op, offset_count, rank)?;
        Ok(Self { offsets, sizes, strides })
    }

    /// The layout of this slice of a buffer that has the layout `whole`.
    pub(super) fn layout_in(&self, whole: &StridedLayout) -> StridedLayout {
        let scaled = |numbers: &[i64]| -> Vec<i64> {
            numbers.iter().zip(&whole.strides).map(|(&number, &stride)| product(number, stride)).collect()
        };
        StridedLayout {
            offset: scaled(&self.offsets).into_iter().fold(whole.offset, sum),
            strides: scaled(&self.strides),
        }
    }

    /// Why this slice is known not to fit in a buffer of `shape`.
    pub(super) fn overrun(&self, shape: &[i64]) -> Option<String> {
        overrun([&self.offsets, &self.sizes, &self.strides], shape)
    }
}

/// Which of `full`, each a size and a stride, to leave out to get `reduced`. Only a size of 1 may go.
fn dropped_from(full: impl Iterator<Item = (i64, i64)>, reduced: &[(i64, i64)]) -> Option<Vec<bool>> {
    // Where equal dimensions leave a choice, the first ones go. Either choice reaches the same elements.
    let mut remaining = reduced.iter().rev().peekable();
    let full: Vec<(i64, i64)> = full.collect();
    let mut dropped = vec![false; full.len()];
    for (at, dimension) in full.iter().enumerate().rev() {
        dropped[at] = remaining.next_if_eq(&dimension).is_none();
        if dropped[at] && dimension.0 != 1 {
            return None;
        }
    }
    remaining.next().is_none().then_some(dropped)
}

impl SubViewOp<'_> {
    /// For each dimension of the source, whether the result leaves it out. The others have, in order, the result's
    /// sizes and strides. `None` if the op is not valid.
    pub fn dropped_dimensions(self) -> Option<Vec<bool>> {
        let whole = StridedLayout::of(self.source().ty())?;
        let view = self.result().ty();
        let reduced: Vec<(i64, i64)> = sizes(view).iter().copied().zip(StridedLayout::of(view)?.strides).collect();
        let strides = self.static_strides().integers().zip(whole.strides).map(|(step, stride)| product(step, stride));
        dropped_from(self.static_sizes().integers().zip(strides), &reduced)
    }
}

impl Verify for SubViewOp<'_> {
    fn verify(self) -> Result {
        let (base, view) = (self.source().ty(), self.result().ty());
        let slice = Slice::new(*self, sizes(base).len(), sizes(base).len())?;
        let fail = |message: String| Err(self.location().error(message));
        if base.memory_space() != view.memory_space() {
            return fail(format!(
                "different memory spaces specified for base memref type '{base}' and subview memref type '{view}'"
            ));
        }
        let Some(whole) = StridedLayout::of(base) else { return fail(format!("base type '{base}' is not strided")) };
        let layout = slice.layout_in(&whole);
        let mismatch = |what: &str| {
            let expected = layout.memref(&slice.sizes, base)?;
            fail(format!(
                "expected result type to be '{expected}' or a rank-reduced version. (mismatch of result {what}), but \
                 got '{view}'"
            ))
        };
        if sizes(view).len() > slice.sizes.len() {
            return fail(format!("expected result rank to be smaller or equal to the source rank, but got '{view}'"));
        }
        if rank_reduction_mask(&slice.sizes, sizes(view)).is_none() {
            return mismatch("sizes");
        }
        if base.element_type() != view.element_type() {
            return fail(format!(
                "expected result element type to be '{}', but got '{view}'",
                base.element_type_or_self()
            ));
        }
        let fits = |given: StridedLayout| {
            given == layout || (given.offset == layout.offset && self.dropped_dimensions().is_some())
        };
        if !StridedLayout::of(view).is_some_and(fits) {
            return mismatch("layout");
        }
        slice.overrun(sizes(base)).map_or(Ok(()), fail)
    }
}

/// The first number that a type fixes, in `declared`, and that the op does not give: its position, and a complaint.
fn contradiction(what: &str, declared: &[i64], given: &[i64]) -> Option<(usize, String)> {
    let at = declared.iter().zip(given).position(|(&declared, &given)| declared != DYNAMIC && declared != given)?;
    let wanted = if given[at] == DYNAMIC { "dynamic".to_owned() } else { given[at].to_string() };
    Some((at, format!("expected result type with {what} = {wanted} instead of {}", declared[at])))
}

impl Verify for ReinterpretCastOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.source().ty(), self.result().ty());
        let slice = Slice::new(*self, 1, sizes(result).len())?;
        let fail = |message: String| Err(self.location().error(message));
        let both = || format!("specified for source type '{source}' and result memref type '{result}'");
        if source.memory_space() != result.memory_space() {
            return fail(format!("different memory spaces {}", both()));
        }
        if source.element_type() != result.element_type() {
            return fail(format!("different element types {}", both()));
        }
        let Some(layout) = StridedLayout::of(result) else {
            return fail(format!("expected result type to have strided layout but found '{result}'"));
        };
        let in_dimension = |(at, complaint)| format!("{complaint} in dim = {at}");
        contradiction("size", sizes(result), &slice.sizes)
            .map(in_dimension)
            .or_else(|| contradiction("offset", &[layout.offset], &slice.offsets).map(|(_, complaint)| complaint))
            .or_else(|| contradiction("stride", &layout.strides, &slice.strides).map(in_dimension))
            .map_or(Ok(()), fail)
    }
}

impl Verify for ViewOp<'_> {
    fn verify(self) -> Result {
        let (base, view) = (self.source().ty(), self.result(0).ty());
        for (ty, role) in [(base, "base"), (view, "result")] {
            if !has_identity_layout(ty) {
                return Err(self.location().error(format!("unsupported map for {role} memref type '{ty}'")));
            }
        }
        if base.memory_space() != view.memory_space() {
            return Err(self.location().error(format!(
                "different memory spaces specified for base memref type '{base}' and view memref type '{view}'"
            )));
        }
        verify_dynamic_sizes(*self, view, self.sizes())
    }
}

/// Above this, a message gives a layout as strides: its affine map would nest as deep as the rank.
const MAX_MAPPED_RANK: usize = 64;

impl TransposeOp<'_> {
    /// The source dimension for each of the result's; `None` if the map is not a permutation.
    pub(super) fn order(self) -> Option<Vec<usize>> {
        let map = self.permutation().as_affine_map().filter(|map| map.results.len() == map.dims as usize)?;
        let mut is_taken = vec![false; map.results.len()];
        let take = |expr: &mlirs::AffineExpr| {
            let AffineKind::Dim(dimension) = expr.kind() else { return None };
            (!std::mem::replace(is_taken.get_mut(dimension as usize)?, true)).then_some(dimension as usize)
        };
        map.results.iter().map(take).collect()
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.in_().ty(), self.result(0).ty());
        let order = self.order().ok_or_else(|| self.error("expected a permutation map"))?;
        if order.len() != sizes(source).len() {
            return Err(self.error("expected a permutation map of same rank as the input"));
        }
        let before = StridedLayout::of(source).ok_or_else(|| self.error("expected the input to be strided"))?;
        let permuted = |numbers: &[i64]| -> Vec<i64> { order.iter().map(|&dimension| numbers[dimension]).collect() };
        let (shape, layout) = (permuted(sizes(source)), StridedLayout { strides: permuted(&before.strides), ..before });
        let is_alike = result.element_type() == source.element_type() && result.memory_space() == source.memory_space();
        if is_alike && sizes(result) == shape && StridedLayout::of(result).as_ref() == Some(&layout) {
            return Ok(());
        }
        let expected = if shape.len() > MAX_MAPPED_RANK {
            layout.memref(&shape, source)?
        } else {
            layout.canonical_memref(&shape, source)?
        };
        Err(self.error(format_args!(
            "result type '{result}' is not equivalent to the canonical transposed input type '{expected}'"
        )))
    }
}
