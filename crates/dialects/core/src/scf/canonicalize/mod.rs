//! The canonicalisation patterns of `scf`.

mod carried;
mod conditional;
mod counted;
mod parallel;
mod while_loop;

use mlirs::pass::Rewriter;
use mlirs::{Block, BlockId, InsertionPoint, Op, OpId, Region, Value, ValueId};

use self::carried::{drop_unused_values, forward_outer_values, merge_duplicate_values};
use super::{ExecuteRegionOp, IndexSwitchOp, YieldOp};
use mlirs::dialects::cf::BranchOp;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::canonicalizers;

canonicalizers! {
    ExecuteRegionOp => [inline_only_block, inline_blocks, forward_outer_values, merge_duplicate_values, drop_unused_values],
    IndexSwitchOp => [inline_known_case, forward_outer_values, merge_duplicate_values, drop_unused_values],
}

/// One step of simplifying what an `scf` op passes into and out of its regions: a value that can only be an outer one
/// is replaced with that, or else those that are unused are dropped. The op may be replaced by a new one.
pub fn simplify_carried_values(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_sequential = op.is::<super::ForOp>() || op.is::<super::WhileOp>() || op.is::<super::IfOp>();
    (is_sequential || op.is::<ExecuteRegionOp>() || op.is::<IndexSwitchOp>()).then_some(())?;
    let is_forwarded = |result: Value<'_>| result.is_used() && !op.is::<super::WhileOp>();
    if op.results().any(is_forwarded) && forward_outer_values(rewriter, id).is_some() {
        return Some(());
    }
    drop_unused_values(rewriter, id)
}

/// The terminator of a region of one block.
fn terminator(region: Region<'_>) -> Option<Op<'_>> {
    region.entry_block()?.last_op()
}

/// Whether a region does nothing but end.
fn is_idle(region: Region<'_>) -> bool {
    region.ops().nth(1).is_none()
}

/// Whether `value`, which is visible at the end of one of the regions of `op`, is defined inside `op`.
fn is_inner(value: Value<'_>, op: Op<'_>) -> bool {
    value.block().and_then(Block::parent) == Some(op)
}

/// Moves the ops of `block` before `op`, and returns what its terminator, which is erased, was given.
fn inline_block(rewriter: &mut Rewriter<'_>, block: BlockId, op: OpId, arguments: &[ValueId]) -> Option<Vec<ValueId>> {
    let end = rewriter.block(block).last_op()?.id();
    rewriter.merge_block(block, InsertionPoint::Before(op), arguments);
    let values = rewriter.op(end).operands().ids();
    rewriter.erase_op(end);
    Some(values)
}

/// Replaces `op` with one run of its block.
fn replace_with_block(rewriter: &mut Rewriter<'_>, op: OpId, block: BlockId, arguments: &[ValueId]) -> Option<()> {
    let values = inline_block(rewriter, block, op, arguments)?;
    rewriter.replace_op(op, &values);
    Some(())
}

fn inline_only_block(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let block = rewriter.view::<ExecuteRegionOp>(id).filter(|op| !op.no_inline())?.region().single_block()?;
    block.last_op()?.downcast::<YieldOp>()?;
    replace_with_block(rewriter, id, block.id(), &[])
}

/// Where the region around may have many blocks, the blocks join it. Later siblings go first, so each op moves once.
fn inline_blocks(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExecuteRegionOp>(id).filter(|op| !op.no_inline())?;
    op.parent().filter(|parent| parent.is::<ExecuteRegionOp>() || parent.name().implements("FunctionOpInterface"))?;
    let later = std::iter::successors(op.next(), |op| op.next()).filter_map(Op::downcast::<ExecuteRegionOp>);
    let later = later.filter(|op| !op.no_inline() && op.region().single_block().is_none());
    let ops: Vec<OpId> = std::iter::once(op).chain(later).map(|op| op.id()).collect();
    ops.into_iter().rev().try_for_each(|op| splice_blocks(rewriter, op))
}

fn splice_blocks(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (outer, location, types): (_, _, Vec<_>) =
        (op.parent_region()?.id(), op.location(), op.results().types().collect());
    let blocks: Vec<BlockId> = op.region(0).blocks().map(Block::id).collect();
    let entry = *blocks.first()?;
    let rest = rewriter.split_block(InsertionPoint::After(id));
    rewriter.set_location(location);
    rewriter.set_insertion_point(InsertionPoint::After(id));
    BranchOp::build(rewriter, &[], entry);
    for block in blocks {
        rewriter.move_block(block, outer, Some(rest));
        if let Some(end) = rewriter.block(block).last_op().filter(|end| end.is::<YieldOp>()) {
            let (end, values) = (end.id(), end.operands().ids());
            rewriter.set_insertion_point(InsertionPoint::Before(end));
            BranchOp::build(rewriter, &values, rest);
            rewriter.erase_op(end);
        }
    }
    let results: Vec<_> = types.into_iter().map(|ty| rewriter.add_argument(rest, ty, location)).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

fn inline_known_case(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IndexSwitchOp>(id)?;
    let known = index_of(op.arg())?;
    let case = op.cases().integers().zip(op.case_regions()).find(|&(case, _)| case == known);
    let block = case.map_or(op.default_region(), |(_, region)| region).entry_block()?;
    replace_with_block(rewriter, id, block.id(), &[])
}
