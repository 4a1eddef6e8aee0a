//! Folds, and patterns that drop needless waits, copies and barriers.

use mlirs::dialects::{arith, memref};
use mlirs::pass::{EffectKind, Folded, Rewriter, effects_of};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{canonicalizers, defined_by, folders};
use mlirs::{Attribute, Build, DYNAMIC, Edit, InsertionPoint, Op, OpId, Type, Value, ValueId};

use super::{AllReduceOp, AllocOp, BarrierOp, LaunchOp, MemcpyOp, MemsetOp};
use super::{SubgroupBroadcastOp, SubgroupReduceOp, WaitOp};

folders! {
    AllReduceOp => |op, _| mark_uniform(op),
    SubgroupReduceOp => |op, _| match SubgroupReduceOp(op).cluster_size() {
        Some(1) => Some(op.operand(0).into()),
        _ => mark_uniform(op),
    },
    SubgroupBroadcastOp => |op, _| {
        defined_by::<SubgroupBroadcastOp>(op.operand(0)).filter(|inner| **inner != op).map(|_| op.operand(0).into())
    },
    MemcpyOp => |op, _| skip_casts(op),
    MemsetOp => |op, _| skip_casts(op),
}

canonicalizers! {
    AllocOp => [forward_sizes],
    BarrierOp => [drop_repeated_barrier],
    LaunchOp => [zero_only_ids],
    MemcpyOp => [drop_unread_copy],
    WaitOp => [drop_ready_tokens, drop_idle_wait],
}

/// All threads run the first block of a launch.
fn mark_uniform(op: Op<'_>) -> Option<Folded> {
    let is_first = op.parent()?.is::<LaunchOp>() && op.block()?.is_entry();
    (is_first && op.attribute("uniform").is_none())
        .then(|| Folded::in_place(|module, op| module.set_attribute(op, "uniform", Some(Attribute::UNIT))))
}

fn skip_casts(op: Op<'_>) -> Option<Folded> {
    let source_of = |(at, value): (usize, Value<'_>)| {
        let source = defined_by::<memref::CastOp>(value)?.source();
        (source.id() != value.id() && source.ty().shape().is_some()).then(|| (at, source.id()))
    };
    let sources: Vec<(usize, ValueId)> = op.operands().enumerate().filter_map(source_of).collect();
    sources.first()?;
    Some(Folded::in_place(move |module, op| sources.into_iter().for_each(|(at, to)| module.set_operand(op, at, to))))
}

/// The `memref.dim` of a dynamic size is the operand that gave it.
fn forward_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AllocOp>(id)?;
    let shape = op.memref().ty().shape()?;
    let size_of = |user: Op<'_>| {
        let dimension = usize::try_from(index_of(user.downcast::<memref::DimOp>()?.index())?).ok()?;
        if *shape.get(dimension)? != DYNAMIC {
            return None;
        }
        let position = shape[..dimension].iter().filter(|&&size| size == DYNAMIC).count();
        Some((user.id(), op.dynamic_sizes().get(position)?.id()))
    };
    let known: Vec<_> = op.memref().users().filter_map(size_of).collect();
    known.first()?;
    for (dim, size) in known {
        rewriter.replace_op(dim, &[size]);
    }
    Some(())
}

fn drop_repeated_barrier(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    rewriter.op(id).next()?.downcast::<BarrierOp>()?;
    rewriter.erase_op(id);
    Some(())
}

/// Along a dimension of size one, the id is zero.
fn zero_only_ids(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<LaunchOp>(id)?;
    let sizes = op.sizes();
    let pairs = op.body().arguments().zip(sizes.grid.into_iter().chain(sizes.block));
    let ids: Vec<_> =
        pairs.filter(|(id, size)| id.is_used() && index_of(*size) == Some(1)).map(|it| it.0.id()).collect();
    ids.first()?;
    let entry = op.body().entry_block()?.id();
    rewriter.set_insertion_point(InsertionPoint::Start(entry));
    let zero = arith::ConstantOp::build(rewriter, Attribute::integer(Type::INDEX, 0));
    let zero = rewriter.result(zero);
    for id in ids {
        rewriter.replace_all_uses(id, zero);
    }
    Some(())
}

fn only_does<'a>(op: Op<'a>, kind: EffectKind, buffer: Value<'a>) -> bool {
    effects_of(op).is_some_and(|effects| {
        !effects.is_empty() && effects.iter().all(|effect| effect.kind == kind && effect.value == Some(buffer))
    })
}

/// A copy to a new buffer that is then only freed.
fn drop_unread_copy(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<MemcpyOp>(id)?;
    let buffer = op.dst();
    let is_unread = only_does(buffer.defining_op()?, EffectKind::Allocate, buffer)
        && buffer.users().all(|user| user == *op || only_does(user, EffectKind::Free, buffer));
    if !is_unread || op.async_dependencies().len() != op.results().len() {
        return None;
    }
    let tokens = op.async_dependencies().ids();
    rewriter.replace_op(id, &tokens);
    Some(())
}

/// The token of a wait for nothing is ready at once.
fn drop_ready_tokens(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let tokens = rewriter.op(id).operands();
    let is_ready = |token| defined_by::<WaitOp>(token).is_some_and(|wait| wait.operands().is_empty());
    let pending: Vec<_> = tokens.filter(|&token| !is_ready(token)).map(|token| token.id()).collect();
    if pending.len() == rewriter.op(id).operands().len() {
        return None;
    }
    rewriter.edit(id).set_operands(id, &pending);
    Some(())
}

fn drop_idle_wait(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<WaitOp>(id)?;
    let tokens = op.async_dependencies().ids();
    match (op.async_token(), &tokens[..]) {
        (None, []) => rewriter.erase_op(id),
        (Some(joined), &[only]) if joined.id() != only => rewriter.replace_op(id, &[only]),
        (Some(joined), _) if !joined.is_used() => rewriter.erase_op(id),
        _ => return None,
    }
    Some(())
}
