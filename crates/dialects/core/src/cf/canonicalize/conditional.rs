//! Simplifying `cf.cond_br`.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Block, Build, Edit, OpId};

use super::super::CondBranchOp;
use super::edges::{Edge, forward, forwards, replace_branch, sole_branch_to};
use mlirs::dialects::arith::{self, SelectOp};
use mlirs::dialects::ub::UnreachableOp;
use mlirs::support::rewrite::{Operands, canonicalizers, uses_within};

canonicalizers! {
    CondBranchOp => [
        take_known_branch,
        skip_forwarding_blocks,
        join_identical_targets,
        repeat_earlier_decision,
        propagate_condition,
        avoid_unreachable,
    ],
}

fn edge(op: CondBranchOp<'_>, condition: bool) -> Edge {
    match condition {
        true => Edge::new(op.true_dest(), op.true_dest_operands()),
        false => Edge::new(op.false_dest(), op.false_dest_operands()),
    }
}

fn take_known_branch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id)?;
    edge(op, !constant_value(op.condition())?.as_wide_int()?.is_zero()).replace(rewriter, id)
}

fn skip_forwarding_blocks(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id).filter(|op| op.successors().any(forwards))?;
    let (condition, weights) = (op.condition().id(), op.branch_weights_attr());
    let (mut if_true, mut if_false) = (edge(op, true), edge(op, false));
    (forward(rewriter, &mut if_true) | forward(rewriter, &mut if_false)).then_some(())?;
    let new = CondBranchOp::build(
        rewriter,
        condition,
        &if_true.operands,
        &if_false.operands,
        if_true.target,
        if_false.target,
    );
    rewriter.edit(new).set_attribute(new, "branch_weights", weights);
    replace_branch(rewriter, id, new);
    Some(())
}

/// With one target, the condition chooses only among values. That pays if nothing else leads there.
fn join_identical_targets(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id).filter(|op| op.true_dest() == op.false_dest())?;
    let (condition, mut joined, if_false) = (op.condition().id(), edge(op, true), edge(op, false));
    if joined != if_false && op.true_dest().uses().any(|edge| edge.user() != *op) {
        return None;
    }
    for (value, other) in joined.operands.iter_mut().zip(if_false.operands).filter(|(value, other)| **value != *other) {
        let choice = SelectOp::build(rewriter, condition, *value, other);
        *value = rewriter.result(choice);
    }
    joined.replace(rewriter, id)
}

/// A block that is reached only by a branch on the same condition knows its value.
fn repeat_earlier_decision(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id)?;
    let entry = sole_branch_to(op.block()?)?;
    entry.user().downcast::<CondBranchOp>().filter(|earlier| earlier.condition() == op.condition())?;
    edge(op, entry.index() == 0).replace(rewriter, id)
}

/// In a block that only one side leads to, the condition is a constant.
fn propagate_condition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id).filter(|op| !op.condition().has_one_use())?;
    let uses_in = |block: Block<'_>| match sole_branch_to(block) {
        Some(_) => uses_within(op.condition(), || block.ops(), |user| user.block() == Some(block)),
        None => Operands::new(),
    };
    let sides = [(true, uses_in(op.true_dest())), (false, uses_in(op.false_dest()))];
    arith::use_known_conditions(rewriter, sides)
}

fn avoid_unreachable(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CondBranchOp>(id)?;
    let never_taken = op.successors().position(|block| block.first_op().is_some_and(|op| op.is::<UnreachableOp>()))?;
    edge(op, never_taken != 0).replace(rewriter, id)
}
