//! Keeping an inlined call in a loop from growing the stack.

use mlirs::pass::{InlinedCall, Rewriter, constant_value};
use mlirs::{Attribute, Block, BlockId, Build, InsertionPoint, Op, OpId, Type, Value, ValueId};

use super::super::{
    AllocaOp, BitcastOp, ConstantOp, FuncOp, LifetimeEndOp, LifetimeStartOp, StackRestoreOp, StackSaveOp,
};

/// Each alloca needs a marker at each return. Where further returns would take more than this many, none is made.
const MAX_EXTRA_MARKERS: usize = 1024;

pub(super) fn constant(rewriter: &mut Rewriter<'_>, ty: Type, value: Attribute) -> ValueId {
    let op = ConstantOp::build(rewriter, ty, value);
    rewriter.result(op)
}

/// The first block of the region whose stack frame holds what `call` allocates. `None` if that is a loop's, where an
/// alloca would run in every round, and whose rounds may run at once.
pub(super) fn frame_entry(call: Op<'_>) -> Option<BlockId> {
    let has_frame = |op: Op<'_>| {
        !op.name().is_registered() || op.flags().is_isolated || op.name().implements("AutomaticAllocationScope")
    };
    let outermost = std::iter::once(call).chain(call.ancestors()).find(|op| op.parent().is_none_or(has_frame))?;
    if outermost.parent()?.name().implements("LoopLikeOpInterface") {
        return None;
    }
    Some(outermost.parent_region()?.entry_block()?.id())
}

/// Saves the stack pointer at the insertion point, and restores it at each return. The insertion point stays.
pub(super) fn restore_at_returns(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, pointer_type: Type) {
    rewriter.set_location(rewriter.op(inlined.call).location());
    let save = StackSaveOp::build(rewriter, pointer_type);
    let saved = rewriter.result(save);
    let point = rewriter.insertion_point();
    for &terminator in &inlined.returns {
        rewriter.set_insertion_point(InsertionPoint::Before(terminator));
        StackRestoreOp::build(rewriter, saved);
    }
    rewriter.set_insertion_point(point);
}

fn has_lifetime_markers(pointer: Value<'_>) -> bool {
    let mut pending = vec![pointer];
    while let Some(pointer) = pending.pop() {
        if pointer.users().any(|user| user.is::<LifetimeStartOp>() || user.is::<LifetimeEndOp>()) {
            return true;
        }
        pending.extend(pointer.users().filter(|user| user.is::<BitcastOp>()).flat_map(Op::results));
    }
    false
}

/// The count of an alloca that runs once in each run of the function, if that is a constant.
fn fixed_size(op: Op<'_>, entry: BlockId) -> Option<Attribute> {
    let alloca = op.downcast::<AllocaOp>().filter(|alloca| !alloca.inalloca())?;
    let size = constant_value(alloca.array_size()).filter(|size| size.as_wide_int().is_some())?;
    (op.block().map(Block::id) == Some(entry)).then_some(size)
}

/// Moves the allocas of a fixed size to the caller's entry, and frees the others at each return.
pub(super) fn move_allocas(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, allocas: &[OpId]) {
    let call = rewriter.op(inlined.call);
    let frame = frame_entry(call);
    let mut fixed = Vec::new();
    let mut other = None;
    for &id in allocas {
        let alloca = rewriter.op(id);
        match fixed_size(alloca, inlined.blocks[0]).filter(|_| frame.is_some()) {
            Some(size) => fixed.push((id, size, size.as_i64() != Some(0) && !has_lifetime_markers(alloca.result(0)))),
            None => other = Some(alloca.result(0).ty()),
        }
    }
    // They land in the entry by themselves, and only `llvm.func` is given lifetime markers.
    if other.is_none() && call.block().map(Block::id) == frame && !rewriter.op(inlined.callable).is::<FuncOp>() {
        return;
    }
    if let Some(pointer_type) = other {
        rewriter.set_insertion_point(InsertionPoint::Start(inlined.blocks[0]));
        restore_at_returns(rewriter, inlined, pointer_type);
    }
    let Some(mut place) = frame.map(InsertionPoint::Start) else { return };
    let has_room = fixed.len() * inlined.returns.len().saturating_sub(1) <= MAX_EXTRA_MARKERS;
    for (alloca, size, needs_markers) in fixed {
        rewriter.set_location(rewriter.op(alloca).location());
        if needs_markers && has_room {
            let pointer = rewriter.result(alloca);
            rewriter.set_insertion_point(InsertionPoint::Before(alloca));
            LifetimeStartOp::build(rewriter, pointer);
            for &terminator in &inlined.returns {
                rewriter.set_insertion_point(InsertionPoint::Before(terminator));
                LifetimeEndOp::build(rewriter, pointer);
            }
        }
        rewriter.set_insertion_point(place);
        let size_type = rewriter.op(alloca).operand(0).ty();
        let size = constant(rewriter, size_type, size);
        rewriter.move_op(alloca, rewriter.insertion_point());
        rewriter.set_operand(alloca, 0, size);
        place = InsertionPoint::After(alloca);
    }
}
