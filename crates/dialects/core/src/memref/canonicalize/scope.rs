//! Simplifying `memref.alloca_scope`.

use mlirs::pass::{Rewriter, allocates_on_stack, effects_of, frees_stack};
use mlirs::{Block, InsertionPoint, Op, OpId, Value};

use super::super::{AllocaOp, AllocaScopeOp};
use mlirs::support::rewrite::canonicalizers;

canonicalizers! {
    AllocaScopeOp => [inline_scope, hoist_allocations],
}

/// Whether only a terminator follows `op` in its region.
fn is_last(op: Op<'_>) -> bool {
    op.parent_region().is_some_and(|region| region.single_block().is_some())
        && op.next().is_some_and(|next| next.next().is_none())
}

fn may_allocate(op: Op<'_>) -> bool {
    allocates_on_stack(op) || !op.name().implements("HasRecursiveMemoryEffects") && effects_of(op).is_none()
}

/// Whether anything is allocated that only `scope` frees.
fn is_needed(scope: Op<'_>) -> bool {
    let mut walk = scope.walk();
    walk.next();
    while let Some(op) = walk.next() {
        if may_allocate(op) {
            return true;
        }
        if frees_stack(op) {
            walk.skip_content();
        }
    }
    false
}

/// A scope goes if it frees nothing, or if the scope around it ends at the same time.
fn inline_scope(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    (op.parent().is_some_and(frees_stack) && is_last(op) || !is_needed(op)).then_some(())?;
    let block = op.region(0).entry_block()?;
    let (block, end) = (block.id(), block.last_op()?.id());
    rewriter.merge_block(block, InsertionPoint::Before(id), &[]);
    rewriter.replace_op(id, &rewriter.op(end).operands().ids());
    rewriter.erase_op(end);
    Some(())
}

/// Allocations move out to the next scope, if that ends as soon as the ops between do.
fn hoist_allocations(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|&op| is_last(op))?;
    let mut outermost = None;
    // An op that chooses which region to run may be all that keeps a size within bounds.
    let mut is_guarded = false;
    for ancestor in op.ancestors().take_while(|&ancestor| !frees_stack(ancestor)) {
        (is_last(ancestor) && !has_own_memory(ancestor)).then_some(())?;
        is_guarded |= ancestor.flags().is_region_branch;
        outermost = Some(ancestor);
    }
    let outermost = outermost?;
    let is_outer = |size: Value<'_>| !size.block().and_then(Block::parent).is_some_and(|op| outermost.contains(op));
    let mut allocations = Vec::new();
    let mut walk = op.walk();
    while let Some(nested) = walk.next() {
        if has_own_memory(nested) && !nested.is::<AllocaScopeOp>() {
            walk.skip_content();
        }
        let can_size = |size| !is_guarded && nested.parent() == Some(op) && is_outer(size);
        if nested.is::<AllocaOp>() && nested.operands().all(can_size) {
            allocations.push(nested.id());
        }
    }
    let point = allocations.first().map(|_| InsertionPoint::Before(outermost.id()))?;
    for alloca in allocations {
        rewriter.move_op(alloca, point);
    }
    rewriter.modify(id, |_| Some(()))
}

/// Whether several runs of its regions may be under way at once, each with its own allocations.
fn has_own_memory(op: Op<'_>) -> bool {
    op.flags().is_isolated || op.has_regions() && op.name().implements("AutomaticAllocationScope")
}
