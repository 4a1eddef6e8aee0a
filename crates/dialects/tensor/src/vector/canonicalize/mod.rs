//! The canonicalization patterns of `vector`.

mod arithmetic;
mod elements;
mod masks;
mod memory;
mod shapes;
pub(super) mod slices;

use mlirs::pass::Rewriter;
use mlirs::support::rewrite::{canonicalizers, replace};
use mlirs::{OpId, Value, ValueId};

use super::fold::repeated;
use super::*;

canonicalizers! {
    BroadcastOp => [shapes::join_broadcasts],
    FromElementsOp => [elements::same_elements, elements::neighbouring_elements],
    ToElementsOp => [elements::elements_of_broadcast],
    CreateMaskOp => [masks::constant_sizes],
    ExtractOp => [shapes::row_of_broadcast, masks::row_of_mask, shapes::row_of_cast, elements::row_of_elements],
    InsertOp => [shapes::insert_everything, shapes::insert_same_scalar, elements::insert_each_element],
    ExtractStridedSliceOp => [masks::slice_of_mask, shapes::slice_of_broadcast, shapes::slice_of_whole_rows],
    InsertStridedSliceOp => [shapes::insert_same_scalar, shapes::put_slice_back, shapes::insert_constant_slice],
    ShuffleOp => [shapes::simple_shuffle],
    TransposeOp => [
        masks::transposed_mask,
        shapes::transposed_cast,
        shapes::join_transposes,
        elements::transposed_elements,
        shapes::transposed_broadcast,
    ],
    ShapeCastOp => [masks::mask_without_unit_dims, shapes::cast_of_broadcast],
    ReductionOp => [arithmetic::reduce_one_lane],
    MultiDimReductionOp => [arithmetic::reduce_unit_dims],
    ContractionOp => [arithmetic::accumulate_in_contraction],
    TransferReadOp => [memory::read_after_write],
    TransferWriteOp => [mlirs::dialects::tensor::fold_casts_into_destination_style, memory::overwritten_write, slices::write_into_slice],
    MaskedLoadOp => [memory::uniformly_masked],
    MaskedStoreOp => [memory::uniformly_masked],
    ExpandLoadOp => [memory::uniformly_masked],
    CompressStoreOp => [memory::uniformly_masked],
    GatherOp => [memory::uniformly_masked, memory::consecutive_lanes],
    ScatterOp => [memory::uniformly_masked, memory::consecutive_lanes],
    MaskOp => [masks::idle_mask],
}

/// The scalar in every lane of `value`.
fn repeated_scalar(value: Value<'_>) -> Option<Value<'_>> {
    repeated(value).filter(|source| !source.ty().is_vector())
}

fn replace_with_value(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    rewriter.replace_op(op, &[value]);
    Some(())
}

fn replace_with_broadcast(rewriter: &mut Rewriter<'_>, op: OpId, source: ValueId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let new = BroadcastOp::build(rewriter, ty, source);
    replace(rewriter, op, new)
}

fn replace_with_cast(rewriter: &mut Rewriter<'_>, op: OpId, source: ValueId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let new = ShapeCastOp::build(rewriter, ty, source);
    replace(rewriter, op, new)
}
