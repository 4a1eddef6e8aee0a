//! The patterns of `linalg.pack` and `linalg.unpack`.

use mlirs::dialects::tensor::{self, more_static_source};
use mlirs::interfaces::destination_style::tied_init;
use mlirs::interfaces::structured::operand_shape;
use mlirs::pass::{AttachPatterns, Rewriter};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::{Attribute, Build, DYNAMIC, Op, OpId, OpState, ValueId};

use super::super::relayout::{Relayout, padding_of, plain_and_packed};
use super::super::{PackOp, UnPackOp};
use super::replace_with_casts;

pub(super) fn attach() {
    PackOp::op_name().attach_patterns(|patterns| {
        patterns.add(cancel_unpack).add(drop_idle_padding).add(infer_static_sizes).add(skip_casts);
    });
    UnPackOp::op_name().attach_patterns(|patterns| {
        patterns.add(cancel_pack).add(skip_overwritten_op).add(infer_static_sizes).add(skip_casts);
    });
}

/// Whether `op` has the layout of `inverse`, and gives the type that it was given.
fn is_inverse(op: Op<'_>, inverse: Op<'_>) -> bool {
    let (first, second) = (Relayout::of(inverse), Relayout::of(op));
    inverse.operand(0).ty() == op.result(0).ty()
        && padding_of(op).or(padding_of(inverse)).is_none()
        && first.tiled == second.tiled
        && first.outer == second.outer
        && first.tiles.iter().zip(&second.tiles).all(|(tile, &other)| tile.is_same_as(other, op))
}

fn cancel_unpack(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<UnPackOp>(op.operand(0)).filter(|inverse| is_inverse(op, **inverse))?.source().id();
    rewriter.replace_op(id, &[source]);
    Some(())
}

fn cancel_pack(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<PackOp>(op.operand(0)).filter(|inverse| is_inverse(op, **inverse))?.source();
    // A destination of unknown size may drop the end of the last tile.
    let shape = operand_shape(source.ty());
    let is_whole = source == op.operand(1) || Relayout::of(op).tiled.iter().all(|&at| shape[at] != DYNAMIC);
    let source = source.id();
    is_whole.then(|| rewriter.replace_op(id, &[source]))
}

fn drop_idle_padding(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    padding_of(op)?;
    let layout = Relayout::of(op);
    let shape = operand_shape(op.operand(0).ty());
    let divides = |(&at, tile): (&usize, &Mixed)| {
        shape[at] != DYNAMIC && tile.constant(op).is_some_and(|tile| tile > 0 && shape[at] % tile == 0)
    };
    let is_idle = op.result(0).ty().has_static_shape() && layout.tiled.iter().zip(&layout.tiles).all(divides);
    is_idle.then(|| rewriter.modify(id, |module| module.set_operand_group(id, 2, &[])))
}

/// Every element of the destination is overwritten, so what was computed into it does not matter.
fn skip_overwritten_op(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let init = tied_init(rewriter.op(id).operand(1))?.id();
    rewriter.set_operand(id, 1, init);
    Some(())
}

/// Replaces `id` with an op of the same layout between other tensors. A tile whose size their types state is static.
fn retarget(rewriter: &mut Rewriter<'_>, id: OpId, source: ValueId, destination: ValueId) {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let packed = operand_shape(rewriter.value(if op.is::<PackOp>() { destination } else { source }).ty());
    let settled = |(&tile, &size): (&Mixed, &i64)| if size == DYNAMIC { tile } else { Mixed::Static(size) };
    let tiles: Vec<Mixed> = layout.tiles.iter().zip(&packed[layout.outer.len()..]).map(settled).collect();
    let padding = padding_of(op).map(|padding| padding.id());
    let mut state = OpState::from_op(op);
    state.operands = [source, destination].into_iter().chain(padding).chain(Mixed::operands(&tiles)).collect();
    state.set_operand_segments(&[1, 1, padding.iter().len(), Mixed::operands(&tiles).len()]);
    state.set_attribute("static_inner_tiles", Attribute::i64_array(&Mixed::numbers(&tiles)));
    state.result_types[0] = rewriter.value(destination).ty();
    let new = rewriter.create(&state);
    replace_with_casts(rewriter, id, &[rewriter.result(new)]);
}

/// A dimension that is not cut has one size on both sides.
fn infer_static_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let (plain, packed) = plain_and_packed(op);
    let [mut plain_shape, mut packed_shape] = [plain, packed].map(|value| operand_shape(value.ty()).to_vec());
    for (at, &dimension) in layout.outer.iter().enumerate().filter(|(_, dimension)| !layout.tiled.contains(dimension)) {
        let size = plain_shape[dimension].max(packed_shape[at]);
        plain_shape[dimension] = size;
        packed_shape[at] = size;
    }
    let mut types =
        [tensor::reshaped_type(plain.ty(), &plain_shape), tensor::reshaped_type(packed.ty(), &packed_shape)];
    if types == [plain.ty(), packed.ty()] {
        return None;
    }
    if op.is::<UnPackOp>() {
        types.reverse();
    }
    let [source, destination] = [0, 1].map(|at| tensor::cast(rewriter, types[at], rewriter.op(id).operand(at).id()));
    retarget(rewriter, id, source, destination);
    Some(())
}

fn skip_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    op.operands().take(2).find_map(more_static_source)?;
    let [source, destination] = [0, 1].map(|at| more_static_source(op.operand(at)).unwrap_or(op.operand(at)).id());
    retarget(rewriter, id, source, destination);
    Some(())
}
