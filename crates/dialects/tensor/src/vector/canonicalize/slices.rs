//! Transfers to and from slices of tensors.

use mlirs::dialects::tensor::{self, ExtractSliceOp, InsertSliceOp};
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, replace};
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, InsertionPoint, OpId, Type, ValueId};

use crate::vector::fold::producer;
use crate::vector::shape::rank;
use crate::vector::*;

pub(in crate::vector) fn add_subset_folds(patterns: &mut Patterns) {
    patterns.add_for(TransferReadOp::op_name(), read_from_whole);
    patterns.add_for(InsertSliceOp::op_name(), write_to_whole);
}

/// Whether a write leaves nothing of its tensor.
fn fills_base(write: Transfer<'_>) -> bool {
    let sizes = shape_of(write.base().ty()).iter().map(|&size| Dim::fixed(size));
    !write.is_masked() && write.indices().all(|index| index_of(index) == Some(0)) && sizes.eq(write.box_dims())
}

/// A transfer on a slice, told in the dimensions of the whole.
struct OnSlice {
    slice: Slice,
    dropped: Vec<bool>,
    indices: Vec<Mixed>,
    map: Attribute,
    in_bounds: Vec<Attribute>,
}

impl OnSlice {
    fn of(transfer: Transfer<'_>, slice: Slice) -> Option<Self> {
        if transfer.may_overrun() || transfer.mask().is_some() || !slice.has_unit_strides(transfer.op()) {
            return None;
        }
        let dropped = slice.dropped_dimensions(shape_of(transfer.base().ty()));
        let kept: Vec<usize> = (0..dropped.len()).filter(|&at| !dropped[at]).collect();
        let results: Vec<_> =
            transfer.base_dims().iter().map(|at| at.map_or(constant(0), |at| dim(kept[at]))).collect();
        Some(Self {
            indices: transfer.indices().map(|index| index.id().into()).collect(),
            in_bounds: vec![Attribute::bool(true); results.len()],
            map: Map::new(dropped.len(), 0, results).to_attribute(),
            slice,
            dropped,
        })
    }

    fn indices_in_whole(&self, rewriter: &mut Rewriter<'_>) -> Vec<ValueId> {
        tensor::indices_in_whole(rewriter, &self.slice, &self.dropped, &self.indices)
    }
}

fn read_from_whole(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransferReadOp>(id)?;
    let extract = producer::<ExtractSliceOp>(op.base())?;
    let place = OnSlice::of(Transfer::Read(op), extract.slice())?;
    let ty = op.vector().ty();
    let whole = extract.source().id();
    let padding = op.padding().id();
    // A `vector.mask` holds just one op.
    rewriter.set_insertion_point(InsertionPoint::Before(masking_op(*op).map_or(id, |mask| mask.id())));
    let indices = place.indices_in_whole(rewriter);
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let new = TransferReadOp::build(rewriter, ty, whole, &indices, place.map, padding, None, &place.in_bounds);
    replace(rewriter, id, new)
}

fn write_to_whole(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertSliceOp>(id)?;
    let write = Some(Transfer::Write(producer(op.source())?)).filter(|&write| fills_base(write))?;
    let place = OnSlice::of(write, op.slice())?;
    let ty = op.dest().ty();
    let whole = op.dest().id();
    let vector = write.vector().id();
    let indices = place.indices_in_whole(rewriter);
    let new = TransferWriteOp::build(rewriter, Some(ty), vector, whole, &indices, place.map, None, &place.in_bounds);
    replace(rewriter, id, new)
}

/// A write that fills a tensor, whose corner is then inserted in another, can go straight to that one's slice.
pub(super) fn write_into_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransferWriteOp>(id).filter(|&op| fills_base(Transfer::Write(op)))?;
    let filled = op.result().filter(|filled| filled.has_one_use())?;
    let corner = filled.users().next()?.downcast::<ExtractSliceOp>().filter(|it| it.result().has_one_use())?;
    let insert = corner.result().users().next()?.downcast::<InsertSliceOp>()?;
    let ty: Type = corner.result().ty();
    let [from, to] = [corner.slice(), insert.slice()];
    let is_plain = from.has_zero_offsets(*op) && from.has_unit_strides(*op) && to.has_unit_strides(*op);
    let are_same =
        from.sizes.len() == to.sizes.len() && from.sizes.iter().zip(&to.sizes).all(|(a, &b)| a.is_same_as(b, *op));
    if !is_plain
        || !are_same
        || insert.source() != corner.result()
        || rank(ty) != rank(op.value_to_store().ty())
        || rank(ty) != from.sizes.len()
    {
        return None;
    }
    let in_bounds = vec![Attribute::bool(false); op.in_bounds().len()];
    let vector = op.value_to_store().id();
    let indices = op.indices().ids();
    let map = op.permutation_map();
    let whole = insert.dest().id();
    let insert = insert.id();
    rewriter.set_insertion_point(InsertionPoint::Before(insert));
    let part = tensor::extract_slice_as(rewriter, ty, whole, &to);
    let new = TransferWriteOp::build(rewriter, Some(ty), vector, part, &indices, map, None, &in_bounds);
    let written = rewriter.result(new);
    rewriter.set_operand(insert, 0, written);
    Some(())
}
