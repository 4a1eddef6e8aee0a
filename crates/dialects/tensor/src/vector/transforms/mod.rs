//! Sets of patterns that raise vector code to contractions, tidy it, and lower it step by step; and hoisting.
//!
//! A pattern that unrolls leaves an op alone if it would make more than 65,536 steps of it.

mod contractions;
mod hoisting;
mod lower_contract;
mod lower_reduction;
mod lower_shapes;
mod lower_transpose;
mod masks;
mod rows;
mod sinking;
mod transfers;
mod unit_dims;

use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured;
use mlirs::pass::{Canonicalize, Patterns, Rewriter};
use mlirs::{Attribute, Build, InsertionPoint, Op, OpId, Type, ValueId};

pub use self::contractions::{add_fold_extension_patterns, add_reduction_to_contract_patterns};
pub use self::hoisting::{hoist_loop_invariants, hoist_redundant_transfers};
pub use self::lower_contract::{ContractLowering, add_lower_contract_patterns, add_lower_outer_product_patterns};
pub use self::lower_reduction::{ReductionLowering, add_lower_multi_reduction_patterns};
pub use self::lower_shapes::{add_lower_broadcast_patterns, add_lower_shape_cast_patterns, add_lower_step_patterns};
pub use self::lower_transpose::{TransposeLowering, add_lower_transpose_patterns};
pub use self::masks::{absorb_mask, add_absorb_mask_patterns, add_lower_mask_patterns};
pub use self::rows::{add_split_transfer_patterns, split_into_rows};
pub use self::sinking::add_sink_patterns;
pub use self::transfers::{add_lower_transfer_patterns, add_transfer_permutation_patterns};
pub use self::unit_dims::add_drop_leading_unit_dim_patterns;
use super::*;
use crate::building::{Shorthand, emit};

/// The most steps that a pattern unrolls an op to.
const MAX_STEPS: i64 = 1 << 16;

/// Adds the patterns that fold the slices of tensors into the transfers that read and write them.
pub fn add_slice_folding_patterns(patterns: &mut Patterns) {
    canonicalize::slices::add_subset_folds(patterns);
}

/// Adds the canonicalization patterns of the two transfers, and of the `vector.mask` around one.
pub fn add_transfer_canonicalization_patterns(patterns: &mut Patterns) {
    patterns.add_all_for(TransferReadOp::op_name(), TransferReadOp::patterns);
    patterns.add_all_for(TransferWriteOp::op_name(), TransferWriteOp::patterns);
    patterns.add_all_for(MaskOp::op_name(), MaskOp::patterns);
}

/// Whether `op` does the same to each lane, so that it works on scalars and on vectors of any shape.
pub(crate) fn is_elementwise(op: Op<'_>) -> bool {
    !op.has_regions() && ["Elementwise", "Scalarizable", "Vectorizable"].iter().all(|name| op.name().implements(name))
}

fn flags(list: &[bool]) -> Vec<Attribute> {
    list.iter().copied().map(Attribute::bool).collect()
}

fn numbers(list: &[i64]) -> Vec<Attribute> {
    list.iter().map(|&number| Attribute::integer(Type::I64, number)).collect()
}

#[cfg(feature = "linalg")]
pub(crate) fn read(
    rewriter: &mut Rewriter<'_>,
    ty: Type,
    base: ValueId,
    indices: &[ValueId],
    map: &Map,
    padding: ValueId,
    in_bounds: &[bool],
) -> OpId {
    TransferReadOp::build(rewriter, ty, base, indices, map.to_attribute(), padding, None, &flags(in_bounds))
}

#[cfg(feature = "linalg")]
pub(crate) fn write(
    rewriter: &mut Rewriter<'_>,
    value: ValueId,
    base: ValueId,
    indices: &[ValueId],
    map: &Map,
    in_bounds: &[bool],
) -> OpId {
    let result = Some(rewriter.ty(base)).filter(|ty| ty.is_tensor());
    TransferWriteOp::build(rewriter, result, value, base, indices, map.to_attribute(), None, &flags(in_bounds))
}

/// A `vector.contract` that adds.
pub(crate) fn contract(
    rewriter: &mut Rewriter<'_>,
    [lhs, rhs, acc]: [ValueId; 3],
    maps: &[Map],
    iterators: &[structured::IteratorType],
) -> OpId {
    let kind = |kind: &structured::IteratorType| match kind {
        structured::IteratorType::Parallel => IteratorTypeAttr::get(IteratorType::Parallel).into(),
        structured::IteratorType::Reduction => IteratorTypeAttr::get(IteratorType::Reduction).into(),
    };
    let maps: Vec<Attribute> = maps.iter().map(Map::to_attribute).collect();
    let iterators: Vec<Attribute> = iterators.iter().map(kind).collect();
    let op = ContractionOp::build(rewriter, rewriter.ty(acc), lhs, rhs, acc, &maps, &iterators);
    ContractionOp::set_kind(rewriter, op, CombiningKind::Add);
    op
}

fn iterators_of(op: ContractionOp<'_>) -> Vec<structured::IteratorType> {
    let kind = |kind: &Attribute| match kind.downcast::<IteratorTypeAttr>().map(IteratorTypeAttr::value) {
        Some(IteratorType::Reduction) => structured::IteratorType::Reduction,
        _ => structured::IteratorType::Parallel,
    };
    op.iterator_types().iter().map(kind).collect()
}

/// A `vector.extract_strided_slice`, unfolded.
pub(crate) fn extract_slice(rewriter: &mut Rewriter<'_>, source: ValueId, offsets: &[i64], sizes: &[i64]) -> ValueId {
    let ty = builders::slice_type(rewriter.ty(source), sizes);
    emit!(
        rewriter,
        ExtractStridedSliceOp(ty, source, &numbers(offsets), &numbers(sizes), &numbers(&vec![1; sizes.len()]))
    )
}

/// A `vector.insert_strided_slice`, unfolded.
pub(crate) fn insert_slice(rewriter: &mut Rewriter<'_>, part: ValueId, whole: ValueId, offsets: &[i64]) -> ValueId {
    let strides = numbers(&vec![1; rewriter.shape(part).len()]);
    emit!(rewriter, InsertStridedSliceOp(part, whole, &numbers(offsets), &strides))
}

/// A `vector.extract`, unfolded.
fn row(rewriter: &mut Rewriter<'_>, source: ValueId, at: i64) -> ValueId {
    emit!(rewriter, ExtractOp(source, &[], &[at]))
}

/// `start` with each of its first `count` rows replaced by what `make` gives.
fn with_rows(
    rewriter: &mut Rewriter<'_>,
    start: ValueId,
    count: i64,
    mut make: impl FnMut(&mut Rewriter<'_>, i64) -> ValueId,
) -> ValueId {
    (0..count).fold(start, |whole, at| {
        let row = make(rewriter, at);
        emit!(rewriter, InsertOp(row, whole, &[], &[at]))
    })
}

fn poison(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    emit!(rewriter, mlirs::dialects::ub::PoisonOp(ty))
}

/// A vector of which every lane is about to be replaced: zeros, if it can hold those.
fn blank(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    rewriter.zero(ty).unwrap_or_else(|| poison(rewriter, ty))
}

/// The number of steps along `dim`, if it can be unrolled.
fn steps(dim: Dim) -> Option<i64> {
    (!dim.is_scalable && dim.size <= MAX_STEPS).then_some(dim.size)
}

fn is_small(ty: Type) -> bool {
    shape::lane_count(ty) <= MAX_STEPS
}

/// Puts the new, unused op `op` in a `vector.mask` at the insertion point, if there is a mask. Gives the outer op.
pub(crate) fn mask_with(rewriter: &mut Rewriter<'_>, op: OpId, mask: Option<ValueId>) -> OpId {
    let Some(mask) = mask else { return op };
    let types: Vec<Type> = rewriter.op(op).results().types().collect();
    let outer = MaskOp::build(rewriter, &types, mask, None);
    let point = rewriter.insertion_point();
    let block = rewriter.enter_new_block(rewriter.op(outer).region(0).id(), &[]);
    rewriter.move_op(op, InsertionPoint::End(block));
    YieldOp::build(rewriter, &rewriter.op(op).results().ids());
    rewriter.set_insertion_point(point);
    outer
}

/// The op to replace in place of `id`, which is its `vector.mask` if it has one, and that mask. New ops then go before
/// it. `None` if the mask has a filler.
fn unmasked(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<(OpId, Option<ValueId>)> {
    let Some(outer) = masking_op(rewriter.op(id)) else { return Some((id, None)) };
    let (outer, mask) = outer.passthru().is_none().then(|| (outer.id(), outer.mask().id()))?;
    rewriter.set_insertion_point(InsertionPoint::Before(outer));
    Some((outer, Some(mask)))
}

/// `acc` combined with `value`, in the lanes of `mask`.
fn accumulate(
    rewriter: &mut Rewriter<'_>,
    kind: CombiningKind,
    value: ValueId,
    acc: ValueId,
    mask: Option<ValueId>,
) -> ValueId {
    let new = combine(rewriter, kind, value, acc, None);
    select(rewriter, mask, new, acc)
}

fn select(rewriter: &mut Rewriter<'_>, mask: Option<ValueId>, new: ValueId, old: ValueId) -> ValueId {
    mask.map_or(new, |mask| {
        rewriter.make(mlirs::dialects::arith::SelectOp::op_name(), &[mask, new, old], rewriter.ty(new))
    })
}
