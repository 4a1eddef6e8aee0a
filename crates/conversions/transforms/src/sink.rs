//! `--control-flow-sink`: an op that only one branch needs moves into that branch.

use mlirs::pass::{PassContext, PassInfo, is_memory_effect_free};
use mlirs::{Block, InsertionPoint, Module, Op, OpId, Region, RegionBranchOpInterface, RegionId, Result};

pub(crate) fn info() -> PassInfo {
    PassInfo::new("control-flow-sink", "Move ops into the only branch that uses them", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let regions: Vec<RegionId> = module.op(root).walk().skip(1).flat_map(branches).collect();
    for region in regions {
        sink_into(module, region);
    }
    Ok(())
}

/// The regions of `op`, if each runs at most once.
fn branches(op: Op<'_>) -> Vec<RegionId> {
    let Some(flow) = op.interface::<dyn RegionBranchOpInterface>() else { return Vec::new() };
    let is_last = |region| flow.successor_regions(Some(region)).iter().all(|next| next.region.is_none());
    if op.flags().is_isolated || op.name().implements("LoopLikeOpInterface") || !op.regions().all(is_last) {
        return Vec::new();
    }
    op.regions().filter(|region| !region.is_empty()).map(Region::id).collect()
}

fn sink_into(module: &mut Module, id: RegionId) {
    let mut pending: Vec<OpId> = module.region(id).ops().map(|op| op.id()).collect();
    while let Some(user) = pending.pop() {
        for index in 0..module.op(user).operands().len() {
            let region = module.region(id);
            let is_inside = |op: Op<'_>| op.parent_region().is_some_and(|inner| region.contains(inner));
            let Some(op) = module.op(user).operand(index).defining_op().filter(|&op| !is_inside(op)) else { continue };
            let is_movable =
                !op.is_terminator() && !op.parent_region().is_some_and(Region::is_graph) && is_memory_effect_free(op);
            if is_movable
                && op.results().all(|result| result.users().all(is_inside))
                && let Some(first) = region.entry_block().and_then(Block::first_op)
            {
                pending.push(module.move_op(op.id(), InsertionPoint::Before(first.id())));
            }
        }
    }
}
