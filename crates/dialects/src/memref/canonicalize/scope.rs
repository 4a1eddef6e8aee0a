//! Simplifying `memref.alloca_scope`.

use mlirs_ir::{InsertionPoint, Op, OpId};
use mlirs_pass::{EffectKind, Rewriter, effects_of};

use crate::memref::{AllocaOp, AllocaScopeOp};
use crate::support::rewrite::canonicalizers;

canonicalizers! {
    AllocaScopeOp => [inline_scope, hoist_allocations],
}

fn has_trait(op: Op<'_>, name: &str) -> bool {
    op.name().spec().is_some_and(|spec| spec.native_trait(name).is_some())
}

fn is_scope(op: Op<'_>) -> bool {
    has_trait(op, "AutomaticAllocationScope")
}

/// Whether only a terminator follows `op` in its region.
fn is_last(op: Op<'_>) -> bool {
    op.parent_region().is_some_and(|region| region.single_block().is_some())
        && op.next().is_some_and(|next| next.next().is_none())
}

fn may_allocate(op: Op<'_>) -> bool {
    let is_automatic = |effect: &mlirs_pass::Effect<'_>| {
        effect.kind == EffectKind::Allocate && effect.resource.contains("AutomaticAllocationScope")
    };
    !has_trait(op, "HasRecursiveMemoryEffects") && effects_of(op).is_none_or(|effects| effects.iter().any(is_automatic))
}

/// Whether anything is allocated that only `scope` frees.
fn is_needed(scope: Op<'_>) -> bool {
    let mut walk = scope.walk();
    walk.next();
    while let Some(op) = walk.next() {
        if may_allocate(op) {
            return true;
        }
        if is_scope(op) {
            walk.skip_content();
        }
    }
    false
}

/// A scope goes if it frees nothing, or if the scope around it ends at the same time.
fn inline_scope(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    (op.parent().is_some_and(is_scope) && is_last(op) || !is_needed(op)).then_some(())?;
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
    op.ancestors().find(|&ancestor| is_scope(ancestor))?;
    let between = || op.ancestors().take_while(|&ancestor| !is_scope(ancestor));
    between().all(|op| is_last(op) && !op.flags().is_isolated).then_some(())?;
    let outermost = between().last()?;
    let is_movable = |alloca: &AllocaOp<'_>| {
        alloca
            .operands()
            .all(|size| !size.block().and_then(|block| block.parent()).is_some_and(|op| outermost.contains(op)))
    };
    let allocations: Vec<OpId> = op.walk().of::<AllocaOp>().filter(is_movable).map(|alloca| alloca.id()).collect();
    let point = allocations.first().map(|_| InsertionPoint::Before(outermost.id()))?;
    allocations.into_iter().for_each(|alloca| _ = rewriter.move_op(alloca, point));
    rewriter.modify(id, |_| Some(()))
}
