//! Patterns that join broadcasts, casts, transpositions and slices.

use mlirs::dialects::arith;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::replace;
use mlirs::{OpId, Type};

use super::{repeated, repeated_scalar, replace_with_broadcast, replace_with_cast, replace_with_value};
use crate::vector::fold::{constants, producer};
use crate::vector::shape::{can_broadcast, keeps_order, lane_count, rank};
use crate::vector::*;

pub(super) fn join_broadcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = producer::<BroadcastOp>(rewriter.op(id).operand(0))?.source().id();
    replace_with_broadcast(rewriter, id, source)
}

pub(super) fn row_of_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = repeated(op.operand(0)).filter(|source| can_broadcast(source.ty(), op.result(0).ty()))?.id();
    replace_with_broadcast(rewriter, id, source)
}

pub(super) fn row_of_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let ty = op.result(0).ty();
    let source = producer::<ShapeCastOp>(op.operand(0))?.source();
    let is_everything = dims(op.operand(0).ty()).strip_suffix(&dims(ty)[..])?.iter().all(|&dim| dim == Dim::UNIT);
    let source = source.id();
    (ty.is_vector() && is_everything).then(|| replace_with_cast(rewriter, id, source))?
}

pub(super) fn insert_everything(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let part = op.operand(0);
    let is_everything = dims(op.result(0).ty()).strip_suffix(&dims(part.ty())[..])?.iter().all(|&dim| dim == Dim::UNIT);
    let source = part.ty().is_vector().then_some(part.id())?;
    is_everything.then(|| replace_with_broadcast(rewriter, id, source))?
}

pub(super) fn insert_same_scalar(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let dest = op.operand(1).id();
    (repeated_scalar(op.operand(0))? == repeated_scalar(op.operand(1))?).then_some(())?;
    replace_with_value(rewriter, id, dest)
}

pub(super) fn put_slice_back(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertStridedSliceOp>(id)?;
    let slice = producer::<ExtractStridedSliceOp>(op.value_to_store())?;
    let dest = op.dest().id();
    (slice.source() == op.dest() && slice.offsets() == op.offsets()).then_some(())?;
    replace_with_value(rewriter, id, dest)
}

pub(super) fn insert_constant_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertStridedSliceOp>(id)?;
    let part = constant_value(op.value_to_store())?;
    let value = constants::inserted(*op, part, constant_value(op.dest())?, &integers(op.offsets()))?;
    let new = arith::ConstantOp::build(rewriter, value);
    replace(rewriter, id, new)
}

pub(super) fn slice_of_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractStridedSliceOp>(id)?;
    let source = producer::<BroadcastOp>(op.source())?.source();
    let result = shape_of(op.result(0).ty());
    let own = shape_of(source.ty());
    let leading = result.len() - own.len();
    let mut offsets = integers(op.offsets());
    offsets.resize(result.len(), 0);
    let part = |at: usize| if own[at] == 1 { (0, 1) } else { (offsets[leading + at], result[leading + at]) };
    let (offsets, sizes): (Vec<i64>, Vec<i64>) = (0..own.len()).map(part).unzip();
    let mut source = source.id();
    if sizes != own {
        source = extract_strided_slice(rewriter, source, &offsets, &sizes);
    }
    replace_with_broadcast(rewriter, id, source)
}

/// A slice that is one row, or one block of whole rows, is an `extract`.
pub(super) fn slice_of_whole_rows(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractStridedSliceOp>(id)?;
    let source = op.source();
    let sizes = integers(op.sizes());
    let shape = shape_of(source.ty());
    let mut count = (0..sizes.len()).rfind(|&at| sizes[at] != shape[at])? + 1;
    if source.ty().is_scalable_vector() || count == shape.len() || sizes[..count].iter().any(|&size| size != 1) {
        return None;
    }
    while count + 1 < sizes.len() && sizes[count] == 1 {
        count += 1;
    }
    let position = integers(&op.offsets()[..count]);
    let source = source.id();
    let row = extract(rewriter, source, &position);
    replace_with_cast(rewriter, id, row)
}

pub(super) fn simple_shuffle(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ShuffleOp>(id)?;
    let ty = op.v1().ty();
    let [first, second] = [op.v1().id(), op.v2().id()];
    if let Some(scalar) = repeated_scalar(op.v1()).filter(|&scalar| Some(scalar) == repeated_scalar(op.v2())) {
        let scalar = scalar.id();
        return replace_with_broadcast(rewriter, id, scalar);
    }
    let lanes = lane_count(ty);
    if rank(ty) <= 1 && ty == op.v2().ty() && op.mask().integers().eq((0..lanes).flat_map(|at| [at, at + lanes])) {
        let result = op.vector().ty();
        let new = InterleaveOp::build(rewriter, result, first, second);
        return replace(rewriter, id, new);
    }
    let lane = op.mask().integers().next().filter(|_| rank(ty) == 0 && op.mask().len() == 1)?;
    replace_with_broadcast(rewriter, id, if lane == 0 { first } else { second })
}

pub(super) fn transposed_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let source = producer::<ShapeCastOp>(op.vector())?.source().id();
    keeps_order(op.vector().ty(), op.permutation().integers()).then_some(())?;
    replace_with_cast(rewriter, id, source)
}

pub(super) fn join_transposes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let inner = producer::<TransposeOp>(op.vector())?;
    let first: Vec<i64> = inner.permutation().integers().collect();
    let order: Vec<i64> = op.permutation().integers().map(|from| first[from as usize]).collect();
    let ty = op.result().ty();
    let source = inner.vector().id();
    let new = TransposeOp::build(rewriter, ty, source, &order);
    replace(rewriter, id, new)
}

/// Moving only dimensions that repeat, and none past one that does not, is another broadcast.
pub(super) fn transposed_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let source = producer::<BroadcastOp>(op.vector())?.source();
    let order: Vec<i64> = op.permutation().integers().collect();
    let stays = |at: usize| order[at] == at as i64 && order[..at].iter().all(|&from| from < at as i64);
    let own = dims(source.ty());
    let leading = order.len() - own.len();
    let source = source.id();
    own.iter().enumerate().all(|(at, &dim)| dim == Dim::UNIT || stays(leading + at)).then_some(())?;
    replace_with_broadcast(rewriter, id, source)
}

/// How a broadcast lays out its elements: the sizes of the runs of dimensions that repeat, and of those that do not.
fn repetition(source: Type, result: Type) -> Vec<(bool, i64)> {
    let own = dims(source).into_iter().rev().chain(std::iter::repeat(Dim::UNIT));
    let mut runs: Vec<(bool, i64)> = Vec::new();
    for (dim, own) in dims(result).into_iter().rev().zip(own).filter(|&(dim, _)| dim != Dim::UNIT) {
        let repeats = own == Dim::UNIT;
        match runs.last_mut() {
            Some((kind, size)) if *kind == repeats => *size = size.saturating_mul(dim.size),
            _ => runs.push((repeats, dim.size)),
        }
    }
    runs
}

pub(super) fn cast_of_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = producer::<BroadcastOp>(op.operand(0))?.source();
    let [from, middle, to] = [source, op.operand(0), op.result(0)].map(|value| value.ty());
    let source = source.id();
    let runs = repetition(from, middle);
    if from.is_vector() && runs.iter().all(|&(repeats, _)| !repeats) {
        return replace_with_cast(rewriter, id, source);
    }
    (can_broadcast(from, to) && runs == repetition(from, to)).then(|| replace_with_broadcast(rewriter, id, source))?
}
