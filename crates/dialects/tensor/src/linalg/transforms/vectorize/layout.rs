//! Vectorizing the ops that only move elements.

use mlirs::dialects::linalg::FillOp;
use mlirs::dialects::tensor::{self, InsertSliceOp, PadOp};
use mlirs::dialects::vector::transforms::{mask_with, read, write};
use mlirs::dialects::vector::{self, Dim, vector_type};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::pass::Rewriter;
use mlirs::support::reassociation::Groups;
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, Op, OpId, Result, Value, ValueId};

use super::super::super::relayout::{Relayout, padding_of};
use super::super::relayout::strip_mined;
use super::lanes::{Overrun, fixed, mask_of, poison, read_all, write_all};
use super::pads::padding_before;
use super::{VectorizeOptions, cannot, lanes_for};
use crate::building::{Shorthand, emit, inverse, permuted, signed};

fn overrun(options: &VectorizeOptions) -> Overrun {
    if options.sizes.is_empty() { Overrun::OutOfBounds } else { Overrun::Masked }
}

pub(super) fn pad(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.view::<PadOp>(id).expect("it is a pad");
    let (source, ty) = (op.source().id(), op.result().ty());
    let shape = ty.shape().unwrap_or_default();
    let dims = lanes_for(*op, shape, options)?;
    // Where the result has one element, a low pad leaves nothing of the source.
    let starts_at_zero = op.mixed_low().iter().zip(shape).all(|(low, &size)| size == 1 || low.constant(*op) == Some(0));
    let padding = starts_at_zero.then(|| padding_before(rewriter, id)).flatten();
    let padding = padding.ok_or_else(|| cannot(rewriter.op(id), "it must add one value, and only at the ends"))?;
    let sizes = reify_result_shapes(rewriter, id).and_then(|mut shapes| shapes.pop()).expect("a pad knows its sizes");
    let value = read_all(rewriter, source, &dims, Some(padding), Overrun::Masked);
    let empty = tensor::empty(rewriter, &sizes, ty.element_type_or_self());
    let written = write_all(rewriter, value, empty, Overrun::Masked)[0];
    let result = tensor::cast(rewriter, ty, written);
    rewriter.replace_op(id, &[result]);
    Ok(())
}

/// The lanes of the packed tensor, the order of its dimensions once strip-mined, and the lanes of the plain one.
fn relayout_lanes(
    op: Op<'_>,
    packed: Value<'_>,
    options: &VectorizeOptions,
) -> Result<(Vec<Dim>, Vec<usize>, Vec<Dim>)> {
    let layout = Relayout::of(op);
    let dims = lanes_for(op, packed.ty().shape().unwrap_or_default(), options)?;
    // Lanes past the end of a tile would shift the elements of the next.
    let fills_tiles = layout.tiles.iter().zip(&dims[layout.outer.len()..]).all(|(tile, dim)| match tile.constant(op) {
        Some(tile) => tile == dim.size && !dim.is_scalable,
        None => dim.is_scalable || options.assumes_sizes_match,
    });
    let (order, groups): (Vec<usize>, Groups) = strip_mined(&layout);
    let expanded = permuted(&dims, &order);
    let join = |group: &std::ops::Range<usize>| {
        let run = &expanded[group.clone()];
        let scalable = run.iter().filter(|dim| dim.is_scalable).count();
        (scalable < 2).then(|| Dim { size: run.iter().map(|dim| dim.size).product(), is_scalable: scalable == 1 })
    };
    let plain = groups.iter().map(join).collect::<Option<_>>().filter(|_| fills_tiles);
    let plain = plain.ok_or_else(|| cannot(op, "the last vector sizes must be those of its tiles"))?;
    Ok((dims, order, plain))
}

pub(super) fn pack(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.op(id);
    let (dims, order, plain) = relayout_lanes(op, op.operand(1), options)?;
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    let element = rewriter.element(source);
    let value = read_all(rewriter, source, &plain, padding_of(op).map(ValueId::from), overrun(options));
    let value = emit!(rewriter, vector::ShapeCastOp(vector_type(&permuted(&dims, &order), element), value));
    let value = emit!(rewriter, vector::TransposeOp(vector_type(&dims, element), value, &signed(&inverse(&order))));
    let results = write_all(rewriter, value, destination, Overrun::Masked);
    rewriter.replace_op(id, &results);
    Ok(())
}

pub(super) fn unpack(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.op(id);
    let (dims, order, plain) = relayout_lanes(op, op.operand(0), options)?;
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    let element = rewriter.element(source);
    let value = read_all(rewriter, source, &dims, None, overrun(options));
    let value =
        emit!(rewriter, vector::TransposeOp(vector_type(&permuted(&dims, &order), element), value, &signed(&order)));
    let value = emit!(rewriter, vector::ShapeCastOp(vector_type(&plain, element), value));
    let results = write_all(rewriter, value, destination, overrun(options));
    rewriter.replace_op(id, &results);
    Ok(())
}

/// The scalar in every element of `tensor`, if its op says so.
fn uniform_value(tensor: Value<'_>) -> Option<ValueId> {
    let op = tensor.defining_op()?;
    if op.is::<FillOp>() {
        return Some(op.operand(0)).filter(|value| Some(value.ty()) == tensor.ty().element_type()).map(ValueId::from);
    }
    let written = vector::Transfer::of(op).filter(|write| !write.is_masked() && write.map().is_identity())?;
    let is_whole = written.vector().ty().shape() == tensor.ty().shape()
        && written.indices().all(|index| mlirs::support::numbers::index_of(index) == Some(0));
    let source = mlirs::support::rewrite::defined_by::<vector::BroadcastOp>(written.vector())?.source();
    (is_whole && !source.ty().is_vector()).then(|| source.id())
}

pub(super) fn insertion(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.view::<InsertSliceOp>(id).expect("it is an insertion");
    let (source, destination, slice) = (op.source().id(), op.dest().id(), op.slice());
    let dropped = op.dropped_dimensions();
    let mut along: Vec<usize> = (0..dropped.len()).filter(|&at| !dropped[at]).collect();
    let (own, whole) = (rewriter.shape(source), rewriter.shape(destination));
    let last: Vec<usize> = (whole.len() - own.len()..whole.len()).collect();
    if permuted(&slice.sizes, &last) == permuted(&slice.sizes, &along) {
        along = last;
    }
    let filler = uniform_value(op.dest());
    // Lanes past the part may be written too, if they get what the destination has anyway.
    let is_harmless = filler.is_some() || op.dest().defining_op().is_some_and(Op::is::<tensor::EmptyOp>);
    let widened = |(&size, &at): (&i64, &usize)| {
        if size == DYNAMIC && options.sizes.is_empty() && filler.is_some() { whole[at] } else { size }
    };
    let dims = lanes_for(*op, &own.iter().zip(&along).map(widened).collect::<Vec<_>>(), options)?;
    if !slice.has_unit_strides(*op) {
        return Err(cannot(*op, "its strides are not 1"));
    }
    let starts_at_zero: Vec<bool> = along.iter().map(|&at| slice.offsets[at].constant(*op) == Some(0)).collect();
    let padding = filler.or_else(|| rewriter.zero(rewriter.element(source)));
    rewriter.index(0);
    let value = read_all(rewriter, source, &dims, padding, overrun(options));
    let offsets = rewriter.indices(&slice.offsets);
    let is_exact = |at: usize| dims[at] == Dim::fixed(own[at]);
    let fits = |at: usize| {
        is_exact(at) && whole[along[at]] != DYNAMIC || starts_at_zero[at] && whole[along[at]] >= dims[at].size
    };
    let in_bounds: Vec<bool> = (0..dims.len()).map(|at| !options.sizes.is_empty() || fits(at)).collect();
    let map = Map::projection(whole.len(), along.iter().copied());
    let written = write(rewriter, value, destination, &offsets, &map, &in_bounds);
    let mut mask = None;
    if !options.sizes.is_empty()
        && !(0..dims.len()).all(|at| (is_exact(at) || is_harmless) && fits(at) && !dims[at].is_scalable)
    {
        let sizes: Vec<Mixed> = match is_harmless && (0..dims.len()).all(|at| starts_at_zero[at] || is_exact(at)) {
            true => permuted(&tensor::dims(rewriter, destination), &along),
            false => permuted(&slice.sizes, &along),
        };
        mask = Some(mask_of(rewriter, &dims, &sizes));
    }
    let written = mask_with(rewriter, written, mask);
    rewriter.replace_op_with(id, written);
    Ok(())
}

/// Vectorizes a `memref.copy` of a static shape.
pub(super) fn copy(rewriter: &mut Rewriter<'_>, id: OpId) {
    let [source, target] = [0, 1].map(|at| rewriter.op(id).operand(at).id());
    let ty = vector_type(&fixed(rewriter.shape(source)), rewriter.element(source));
    let rank = rewriter.shape(source).len();
    let zeros = vec![rewriter.index(0); rank];
    let (map, in_bounds) = (Map::identity(rank), vec![false; rank]);
    let padding = poison(rewriter, ty.element_type_or_self());
    let value = read(rewriter, ty, source, &zeros, &map, padding, &in_bounds);
    let mut value = mlirs::Build::result(rewriter, value);
    if rank == 0 {
        value = emit!(rewriter, vector::ExtractOp(value, &[], &[]));
        value = emit!(rewriter, vector::BroadcastOp(ty, value));
    }
    write(rewriter, value, target, &zeros, &map, &in_bounds);
    rewriter.erase_op(id);
}
