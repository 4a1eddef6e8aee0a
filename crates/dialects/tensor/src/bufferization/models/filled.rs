//! The models of the `tensor` ops that compute each element of a new buffer, which a `linalg.map` does for them.

use mlirs::{DYNAMIC, InsertionPoint};

use super::super::buffers::size_query;
use super::super::{AttachBufferizable, shape_of, tensor};
use super::tensor::joined_type;
use super::*;
use crate::affine::index_value;
use mlirs::dialects::linalg;
use mlirs::interfaces::affine::{Map, symbol};
use mlirs::support::slices::Slice;

pub(super) fn attach() {
    tensor::SplatOp::op_name().attach_bufferizable(&Plain { uses: only_reads, ty: fresh_type, rewrite: generate });
    tensor::GenerateOp::op_name().attach_bufferizable(&Plain { uses: only_reads, ty: fresh_type, rewrite: generate });
    tensor::PadOp::op_name().attach_bufferizable(&Plain { uses: only_reads, ty: joined_type, rewrite: pad });
}

pub(crate) fn attach_to_linalg(_: mlirs::Dialect) {
    linalg::SoftmaxOp::op_name().attach_bufferizable(&Plain {
        uses: |op, operand| OperandUse { reads: operand == 0, ..updates_destination(op, operand) },
        ty: destination_type,
        rewrite: remake_on_buffers,
    });
}

/// A new tensor like the result of `op`, whose elements are what its region yields, or else its first operand.
fn fill(b: &mut Bufferizer<'_>, op: OpId) -> Result<ValueId> {
    let result = b.result(op);
    let ty = b.value(result).ty();
    let blank = b.allocate_tensor(result, false)?;
    let map = linalg::MapOp::build(b.rewriter(), &[ty], &[], blank);
    let region = b.op(map).region(0).id();
    let body = b.enter_new_block(region, &[ty.element_type_or_self()]);
    let mut last = op;
    let block = b.op(op).regions().next().and_then(|region| region.entry_block());
    if let Some(block) = block {
        last = block.last_op().map_or(op, OpId::from);
        let block = block.id();
        let index = |dimension: usize| {
            let counter = linalg::IndexOp::build(b.rewriter(), dimension as _);
            b.result(counter)
        };
        let indices: Vec<ValueId> = (0..shape_of(ty).len()).map(index).collect();
        b.merge_block(block, InsertionPoint::End(body), &indices);
    }
    let element = b.op(last).operand(0).id();
    linalg::YieldOp::build(b.rewriter(), &[element]);
    if last != op {
        b.erase_op(last);
    }
    b.set_insertion_point(InsertionPoint::Before(op));
    Ok(b.result(map))
}

fn generate(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let filled = fill(b, op)?;
    b.replace(op, &[filled])
}

fn pad(b: &mut Bufferizer<'_>, id: OpId) -> Result {
    let op = typed::<tensor::PadOp>(b.op(id));
    let source = op.source().id();
    let amounts = [op.mixed_low(), op.mixed_high()];
    let shape = shape_of(op.result().ty());
    // MLIR leaves these unused; they are made for the sake of equal text.
    for dimension in (0..shape.len()).filter(|&at| shape[at] == DYNAMIC) {
        let size = size_query(b, source, dimension);
        let [low, high] = amounts.each_ref().map(|side| index_value(b.rewriter(), side[dimension]));
        let sum = Map::new(0, 3, [symbol(0) + symbol(1) + symbol(2)]);
        mlirs::dialects::affine::AffineApplyOp::build(b.rewriter(), sum.to_attribute(), &[size, low, high]);
    }
    let filled = fill(b, id)?;
    let [low, _] = amounts;
    let slice = Slice::contiguous(low, tensor::dims(b, source));
    let padded = tensor::insert_slice(b.rewriter(), source, filled, &slice);
    b.replace(id, &[padded])
}
