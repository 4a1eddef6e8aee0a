//! Moving out of a loop what each round would do again.

use mlirs::dialects::affine::AffineForOp;
use mlirs::dialects::{memref, scf, ub};
use mlirs::interfaces::subset::are_disjoint_slices;
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::{Rewriter, is_memory_effect_free, is_pure};
use mlirs::support::rewrite::{Mixed, remake};
use mlirs::support::slices::Slice;
use mlirs::{OpId, Result, Value};

use super::*;
use crate::building::is_defined_in;

/// The accesses to one buffer are compared pair by pair, so one with more uses than this is left alone.
const MAX_USES: usize = 4096;

fn is_loop(op: Op<'_>) -> bool {
    op.name().implements("LoopLikeOpInterface") && !op.flags().is_isolated
}

/// Moves the pure ops directly in the loop `id` that do not depend on it to just before it.
pub fn hoist_loop_invariants(rewriter: &mut Rewriter<'_>, id: OpId) -> Result {
    let outer = Some(rewriter.op(id)).filter(|&op| is_loop(op)).ok_or_else(|| rewriter.refusal(id, "is not a loop"))?;
    let ops: Vec<OpId> = outer.regions().flat_map(|region| region.ops()).map(Op::id).collect();
    for op in ops {
        let (inner, outer) = (rewriter.op(op), rewriter.op(id));
        let is_invariant = |value: Value<'_>| !is_defined_in(value, outer) || is_defined_in(value, inner);
        if !inner.is_terminator() && is_pure(inner) && inner.walk().flat_map(Op::operands).all(is_invariant) {
            rewriter.move_op(op, InsertionPoint::Before(id));
        }
    }
    Ok(())
}

/// In the loops inside `root`: where every round reads a part of a buffer and writes it back, has the loop carry the
/// vector; and moves out the reads of buffers that the loop does not change. With `needs_a_round`, a loop that may not
/// run is left alone.
pub fn hoist_redundant_transfers(rewriter: &mut Rewriter<'_>, root: OpId, needs_a_round: bool) -> Result {
    let loops: Vec<OpId> = rewriter.op(root).walk().skip(1).filter(|&op| is_loop(op)).map(Op::id).collect();
    // Backwards, each loop comes after those inside it.
    for &id in loops.iter().rev() {
        hoist_loop_invariants(rewriter, id)?;
    }
    for mut id in loops.into_iter().rev() {
        let op = rewriter.op(id);
        if !op.is::<scf::ForOp>() && !op.is::<AffineForOp>() || needs_a_round && !has_a_round(op) {
            continue;
        }
        let reads: Vec<OpId> = op.region(0).ops().filter(|op| op.is::<TransferReadOp>()).map(Op::id).collect();
        for read in reads {
            match partner(rewriter.op(read), rewriter.op(id)) {
                Some(Some(write)) => id = carry(rewriter, id, read, write),
                Some(None) => _ = rewriter.move_op(read, InsertionPoint::Before(id)),
                None => {}
            }
        }
        hoist_loop_invariants(rewriter, id)?;
    }
    Ok(())
}

fn has_a_round(op: Op<'_>) -> bool {
    if let Some(op) = op.downcast::<AffineForOp>() {
        return op.constant_trip_count() > Some(0);
    }
    let mut bounds = ValueBounds::new(op.module());
    let [lower, upper] = [0, 1].map(|at| (op.operand(at).ty() == Type::INDEX).then(|| bounds.index(op.operand(at))));
    lower.zip(upper).is_some_and(|(lower, upper)| bounds.proves_less(lower, upper))
}

/// Whether `op` gives another name to the buffer that is its first operand.
fn is_view(op: Op<'_>) -> bool {
    op.name().implements("ViewLikeOpInterface") || op.is::<memref::CastOp>() || op.is::<memref::AssumeAlignmentOp>()
}

/// The ops in the loop `outer` that touch `buffer`, under any name.
fn accesses<'a>(mut buffer: Value<'a>, outer: Op<'a>) -> Option<Vec<Op<'a>>> {
    for _ in 0..MAX_USES {
        let Some(view) = buffer.defining_op().filter(|&op| is_view(op) && op.operand(0).ty().is_memref()) else {
            break;
        };
        buffer = view.operand(0);
    }
    let mut pending: Vec<Op<'a>> = buffer.users().take(MAX_USES + 1).collect();
    let mut found = Vec::new();
    for _ in 0..MAX_USES {
        let Some(user) = pending.pop() else { return Some(found) };
        // A select or a region may pass the buffer on, too.
        pending.extend(user.results().filter(|result| result.ty().is_memref()).flat_map(Value::users));
        let is_inside = outer.contains(user);
        if is_inside && user.is_terminator() || user.has_regions() && user.results().types().any(Type::is_memref) {
            return None;
        }
        found.extend((is_inside && !is_memory_effect_free(user)).then_some(user));
    }
    None
}

fn box_of(transfer: Transfer<'_>) -> Option<Slice> {
    let sizes = transfer.box_dims().into_iter().map(|dim| (!dim.is_scalable).then_some(Mixed::Static(dim.size)));
    Some(Slice::contiguous(transfer.indices().map(Mixed::of).collect(), sizes.collect::<Option<_>>()?))
}

/// Whether the lanes that `read` pads reach nothing but the same lanes of `write`, which drops them. Once the loop
/// carries the vector, they hold what the last round made. As in MLIR, an unregistered op is taken to work lane by lane.
fn ignores_padding(read: Op<'_>, write: Op<'_>) -> bool {
    let padding = read.downcast::<TransferReadOp>().and_then(|read| read.padding().defining_op());
    if padding.is_some_and(Op::is::<ub::PoisonOp>) {
        return true;
    }
    let mut seen = hashbrown::HashSet::new();
    let mut pending = vec![read.result(0)];
    while let Some(value) = pending.pop() {
        for operand in seen.insert(value.id()).then(|| value.uses()).into_iter().flatten() {
            let user = operand.user();
            let accumulates = (user.is::<ContractionOp>() || user.is::<OuterProductOp>()) && operand.index() == 2;
            let inner = if user.is_terminator() { user.parent() } else { Some(user) };
            if let Some(inner) = inner.filter(|op| op.is::<scf::ForOp>() || op.is::<AffineForOp>()) {
                // It is carried by a loop inside the one that the read leaves.
                let from_end = user.operands().len() - operand.index();
                let arguments = inner.region(0).arguments();
                pending.push(inner.result(inner.results().len() - from_end));
                pending.extend(arguments.get(arguments.len() - from_end));
            } else if accumulates || is_elementwise(user) {
                pending.extend(user.results());
            } else if user != write && user.name().is_registered() {
                return false;
            }
        }
        if seen.len() > MAX_USES {
            return false;
        }
    }
    true
}

/// If `read` can move out of the loop `outer`: the write that must move with it, if there is one.
fn partner(read: Op<'_>, outer: Op<'_>) -> Option<Option<OpId>> {
    let own = Transfer::of(read).filter(|it| it.base().ty().is_memref())?;
    read.operands().all(|operand| !is_defined_in(operand, outer)).then_some(())?;
    let mut others = accesses(own.base(), outer)?;
    if others.iter().all(|op| op.is::<TransferReadOp>()) {
        return Some(None);
    }
    let is_partner = |op: &Op<'_>| {
        let is_later = op.is::<TransferWriteOp>() && op.block() == read.block() && read.is_before(*op);
        Transfer::of(*op)
            .is_some_and(|it| is_later && it.base() == own.base() && it.has_same_place(own) && !it.is_masked())
    };
    let write = others.iter().copied().find(is_partner).filter(|_| !own.is_masked())?;
    (!own.may_overrun() || ignores_padding(read, write)).then_some(())?;
    others.retain(|&op| op != read && op != write);
    let is_apart = |other: Transfer<'_>| {
        other.base() == own.base()
            && box_of(own).zip(box_of(other)).is_some_and(|(a, b)| are_disjoint_slices(&a, &b, read))
    };
    others.into_iter().all(|op| Transfer::of(op).is_some_and(is_apart)).then_some(Some(write.id()))
}

/// Has the loop `id` carry what `read` gives and `write` stores. Gives the new loop.
fn carry(rewriter: &mut Rewriter<'_>, id: OpId, read: OpId, write: OpId) -> OpId {
    let op = rewriter.op(id);
    let body = op.region(0).entry_block().expect("a loop has a body");
    let end = body.last_op().expect("and that has a terminator").id();
    let group = op.name().spec().map_or(0, |spec| spec.operands.len() - 1);
    let mut inits = op.operand_group(group).ids();
    let mut types: Vec<Type> = op.results().types().collect();
    let first = rewriter.result(read);
    inits.push(first);
    types.push(rewriter.ty(first));

    let carried = rewriter.add_argument(body.id(), rewriter.ty(first), rewriter.op(read).location());
    rewriter.replace_all_uses(first, carried);
    rewriter.move_op(read, InsertionPoint::Before(id));
    let mut yielded = rewriter.op(end).operands().ids();
    yielded.push(rewriter.op(write).operand(0).id());
    rewriter.modify(end, |module| module.set_operands(end, &yielded));
    rewriter.modify(id, |module| module.set_operand_group(id, group, &inits));
    rewriter.aim(id);
    let new = remake(rewriter, id, &rewriter.op(id).operands().ids(), &types);
    let mut results = rewriter.op(new).results().ids();
    rewriter.move_op(write, InsertionPoint::After(new));
    rewriter.set_operand(write, 0, results.pop().expect("one was added"));
    rewriter.replace_op(id, &results);
    new
}
