//! The canonicalisation patterns of `cf`.

mod conditional;
mod edges;
mod switch;

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Block, InsertionPoint, OpId};

use self::edges::{Edge, forward, sole_branch_to};
use super::{AssertOp, BranchOp};
use mlirs::support::numbers::is_one;
use mlirs::support::rewrite::canonicalizers;

canonicalizers! {
    AssertOp => [erase_true_assertion],
    BranchOp => [merge_successor, skip_forwarding_block],
}

fn erase_true_assertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    is_one(constant_value(rewriter.op(id).operand(0))).then(|| rewriter.erase_op(id))
}

/// The `cf.br` that is the only way into `block`, if the block can take its place.
fn mergeable_branch(block: Block<'_>) -> Option<BranchOp<'_>> {
    let branch = sole_branch_to(block)?.user().downcast::<BranchOp>()?;
    let passes_own_argument = branch.dest_operands().any(|value| value.is_argument() && value.block() == Some(block));
    (branch.block() != Some(block) && !passes_own_argument).then_some(branch)
}

/// Appends a block to its only predecessor. A chain of them is joined from its head, so that each op moves once.
fn merge_successor(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let last = rewriter.op(id).successor(0);
    let mut branch = mergeable_branch(last)?;
    let mut chain: smallvec::SmallVec<[OpId; 4]> = smallvec::smallvec![id];
    while let Some(earlier) = branch.block().and_then(mergeable_branch).filter(|op| op.block() != Some(last)) {
        chain.push(earlier.id());
        branch = earlier;
    }
    for &id in chain.iter().rev() {
        let op = rewriter.op(id);
        let (block, edge) = (op.block()?.id(), Edge::new(op.successor(0), op.operands()));
        rewriter.erase_op(id);
        rewriter.merge_block(edge.target, InsertionPoint::End(block), &edge.operands);
    }
    Some(())
}

fn skip_forwarding_block(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let target = Some(op.successor(0)).filter(|&target| op.block() != Some(target) && edges::forwards(target))?;
    let mut edge = Edge::new(target, op.operands());
    forward(rewriter, &mut edge).then(|| edge.replace(rewriter, id))?
}
