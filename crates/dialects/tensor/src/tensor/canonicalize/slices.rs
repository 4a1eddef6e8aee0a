//! Making slices as static as their operands and casts allow.

use mlirs::pass::Rewriter;
use mlirs::{DYNAMIC, InsertionPoint, Op, OpId, Type, ValueId};

use super::super::*;
use super::replace_with_tensor;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by};
use mlirs::support::slices::{Slice, kept};

canonicalizers! {
    ExtractSliceOp => [settle_extraction, extract_before_cast],
    InsertSliceOp => [settle_insertion, insert_before_casts],
    ParallelInsertSliceOp => [settle_insertion, insert_before_casts],
}

fn has_constant_operand(op: Op<'_>) -> bool {
    op.operands().any(|operand| operand.ty() == Type::INDEX && index_of(operand).is_some())
}

/// The slice of `op` with its constants as numbers, and what the type `part` then becomes; unless that shows it to be
/// outside `whole`.
fn settled(op: Op<'_>, part: Type, whole: Type) -> Option<(Slice, Type)> {
    let mut slice = has_constant_operand(op).then(|| Slice::of(op))??;
    let dropped = slice.dropped_dimensions(shape_of(part));
    (slice.settle(op) && slice.overrun(shape_of(whole)).is_none()).then_some(())?;
    let ty = part.with_shape(&kept(&Mixed::numbers(&slice.sizes), &dropped)).ok()?;
    Some((slice, ty))
}

/// Gives `slice`, whose part had the type `old`, the sizes that `new` states; unless it is then outside `whole`.
fn sharpened(mut slice: Slice, old: Type, new: Type, whole: Type) -> Option<Slice> {
    let dropped = slice.dropped_dimensions(shape_of(old));
    let sizes = slice.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !is_dropped);
    for ((size, _), &stated) in sizes.zip(shape_of(new)).filter(|(_, stated)| **stated != DYNAMIC) {
        *size = Mixed::Static(stated);
    }
    slice.overrun(shape_of(whole)).is_none().then_some(slice)
}

fn settle_extraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (slice, ty) = settled(op, op.result(0).ty(), op.operand(0).ty())?;
    let source = op.operand(0).id();
    let new = extract_slice_as(rewriter, ty, source, &slice);
    replace_with_tensor(rewriter, id, new)
}

fn extract_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let source = more_static_source(op.source()).filter(|_| !has_constant_operand(*op))?;
    let source = op.slice().overrun(shape_of(source.ty())).is_none().then(|| source.id())?;
    rewriter.set_operand(id, 0, source);
    Some(())
}

/// The sizes that a cast of a slice states go into the slice.
pub(super) fn sharpen_extraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CastOp>(id)?;
    let ty = op.dest().ty();
    let extract = defined_by::<ExtractSliceOp>(op.source())?;
    (op.can_fold_into_producer() && op.source().ty() != ty).then_some(())?;
    let slice = sharpened(extract.slice(), op.source().ty(), ty, extract.source().ty())?;
    let source = extract.source().id();
    let new = extract_slice_as(rewriter, ty, source, &slice);
    replace_with_tensor(rewriter, id, new)
}

/// Replaces an insertion, parallel or not, with another of its kind.
pub(crate) fn reinsert(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    source: ValueId,
    dest: ValueId,
    slice: &Slice,
) -> Option<()> {
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    if rewriter.op(id).is::<ParallelInsertSliceOp>() {
        parallel_insert_slice(rewriter, source, dest, slice);
        rewriter.erase_op(id);
        return Some(());
    }
    let new = insert_slice(rewriter, source, dest, slice);
    replace_with_tensor(rewriter, id, new)
}

/// Where ops that an insertion needs go: the terminator around a parallel one holds nothing but updates.
pub(crate) fn before_insertion(op: Op<'_>) -> InsertionPoint {
    InsertionPoint::Before(op.parent().filter(|_| op.is::<ParallelInsertSliceOp>()).unwrap_or(op).id())
}

fn settle_insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (slice, ty) = settled(op, op.operand(0).ty(), op.operand(1).ty())?;
    let [source, dest] = [0, 1].map(|at| op.operand(at).id());
    rewriter.set_insertion_point(before_insertion(op));
    let source = cast(rewriter, ty, source);
    reinsert(rewriter, id, source, dest, &slice)
}

fn insert_before_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let sharper = [0, 1].map(|at| more_static_source(op.operand(at)));
    (sharper != [None, None] && !has_constant_operand(op)).then_some(())?;
    let [source, dest] = [0, 1].map(|at| sharper[at].unwrap_or(op.operand(at)));
    let slice = sharpened(Slice::of(op)?, op.operand(0).ty(), source.ty(), dest.ty())?;
    reinsert(rewriter, id, source.id(), dest.id(), &slice)
}
