//! The patterns of `scf` loops that carry tensors.

use mlirs::pass::{AttachPatterns, Rewriter};
use mlirs::{Build, InsertionPoint, Op, OpId, Type, ValueId};

use super::super::*;
use crate::affine::index_value;
use mlirs::dialects::scf::{ForOp, ForallOp};
use mlirs::interfaces::destination_style::tied_init;
use mlirs::support::rewrite::Mixed;

pub(crate) fn attach() {
    ForOp::op_name().attach_patterns(|patterns| {
        patterns.add(carry_before_cast);
    });
    ForallOp::op_name().attach_patterns(|patterns| {
        patterns.add(drop_unread_updates).add(inline_only_thread).add(share_before_casts);
    });
}

/// Gives `value` the type `ty`. The uses that `is_kept` refuses get a cast back, made at the insertion point.
fn sharpen(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type, is_kept: impl Fn(Op<'_>, usize) -> bool) {
    let old = rewriter.value(value).ty();
    rewriter.set_type(value, ty);
    let back = CastOp::build(rewriter, old, value);
    rewriter.replace_uses_if(value, rewriter.result(back), |operand| {
        operand.user().id() != back && !is_kept(operand.user(), operand.index())
    });
}

/// Whether each round that starts with a `ty` as the carried value `at` ends with one.
fn keeps_shape(op: ForOp<'_>, at: usize, ty: Type) -> Option<()> {
    let mut user = op.region().entry_block()?.last_op()?;
    let mut value = user.operand(at);
    let carried = op.region_iter_args().get(at)?;
    while value != carried && value.ty() != ty {
        let maker = value.defining_op().filter(|&maker| maker.block() == user.block() && maker.is_before(user))?;
        user = maker;
        value = match maker.downcast::<ForOp>() {
            Some(inner) => keeps_shape(inner, value.index(), ty).and(inner.init_args().get(value.index()))?,
            None if maker.is::<CastOp>() => maker.operand(0),
            None => tied_init(value)?,
        };
    }
    Some(())
}

/// A loop carries the more static type that its start was cast from.
fn carry_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForOp>(id)?;
    let (at, source) = op.init_args().zip(op.results()).find_map(|(init, result)| {
        let source = more_static_source(init).filter(|source| source.ty() != init.ty() && result.has_one_use())?;
        keeps_shape(op, result.index(), source.ty()).map(|()| (result.index(), source))
    })?;
    let ty = source.ty();
    let source = source.id();
    let operand = op.init_args().range().start + at;
    let body = op.region().entry_block()?;
    let end = body.last_op()?.id();
    let body = body.id();
    let carried = op.region_iter_args().get(at)?.id();
    let result = op.results().get(at)?.id();

    rewriter.set_operand(id, operand, source);
    rewriter.set_insertion_point(InsertionPoint::Start(body));
    sharpen(rewriter, carried, ty, |_, _| false);
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    let yielded = cast(rewriter, ty, rewriter.op(end).operand(at).id());
    rewriter.set_operand(end, at, yielded);
    rewriter.set_insertion_point(InsertionPoint::After(id));
    sharpen(rewriter, result, ty, |_, _| false);
    Some(())
}

/// As [`carry_before_cast`], for the shared tensors of a `forall`.
fn share_before_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id)?;
    let is_update = |user: Op<'_>, operand: usize| operand == 1 && user.is::<ParallelInsertSliceOp>();
    let sharper = op.outputs().zip(op.region_out_args()).enumerate().filter_map(|(at, (output, shared))| {
        let source = more_static_source(output)?;
        let mut updates = shared.users().filter_map(Op::downcast::<ParallelInsertSliceOp>);
        let fits =
            updates.all(|update| update.dest() != shared || update.slice().overrun(shape_of(source.ty())).is_none());
        fits.then(|| (at, source.id(), source.ty(), shared.id()))
    });
    let sharper: Vec<_> = sharper.collect();
    sharper.first()?;
    let first_output = op.outputs().range().start;
    let body = op.region().entry_block()?.id();
    rewriter.set_insertion_point(InsertionPoint::Start(body));
    for &(at, source, ty, shared) in &sharper {
        rewriter.set_operand(id, first_output + at, source);
        sharpen(rewriter, shared, ty, is_update);
    }
    rewriter.set_insertion_point(InsertionPoint::After(id));
    for (at, _, ty, _) in sharper {
        sharpen(rewriter, rewriter.op(id).result(at).id(), ty, |_, _| false);
    }
    Some(())
}

/// Nothing can see the updates to a shared tensor whose result is unused.
fn drop_unread_updates(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id)?;
    let unread = op.region_out_args().zip(op.results()).filter(|(_, result)| !result.is_used());
    let uses = unread.flat_map(|(shared, _)| shared.uses());
    let updates = uses.filter(|operand| operand.index() == 1 && operand.user().is::<ParallelInsertSliceOp>());
    let updates: Vec<OpId> = updates.map(|operand| operand.user().id()).collect();
    updates.first()?;
    updates.into_iter().for_each(|update| rewriter.erase_op(update));
    // So that the loop is visited again, and loses those tensors.
    rewriter.modify(id, |_| Some(()))
}

/// A `forall` of one thread is its body, with plain insertions for the parallel ones.
fn inline_only_thread(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id).filter(|op| !op.outputs().is_empty())?;
    op.mapping().is_none_or(|mapping| mapping.is_empty()).then_some(())?;
    let lower = Mixed::list(op.static_lower_bound(), op.dynamic_lower_bound());
    let upper = Mixed::list(op.static_upper_bound(), op.dynamic_upper_bound());
    let steps = Mixed::list(op.static_step(), op.dynamic_step());
    for ((lower, upper), step) in lower.iter().zip(upper).zip(steps) {
        let distance = upper.constant(*op)?.checked_sub(lower.constant(*op)?)?;
        (1..=step.constant(*op)?).contains(&distance).then_some(())?;
    }
    let body = op.region().entry_block()?;
    let end = body.last_op()?;
    let target = |update: Op<'_>| {
        Some((update.id(), update.downcast::<ParallelInsertSliceOp>()?.dest().index().checked_sub(op.rank())?))
    };
    let updates: Vec<(OpId, usize)> = end.region(0).ops().map(target).collect::<Option<_>>()?;
    let body = body.id();
    let end = end.id();
    let mut results = op.outputs().ids();

    let mut arguments: Vec<ValueId> = lower.into_iter().map(|first| index_value(rewriter, first)).collect();
    arguments.extend(&results);
    rewriter.merge_block(body, InsertionPoint::Before(id), &arguments);
    for (update, at) in updates {
        let update = ParallelInsertSliceOp(rewriter.op(update));
        let source = update.source().id();
        let slice = update.slice();
        results[at] = insert_slice(rewriter, source, results[at], &slice);
    }
    rewriter.erase_op(end);
    rewriter.replace_op(id, &results);
    Some(())
}
