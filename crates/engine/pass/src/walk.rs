//! Orders in which passes visit ops. None of them recurses.

use mlirs_ir::{Op, OpId, Region};

/// Collects something for each op of `region`, with room made at once where its size is known.
pub(crate) fn gather<T>(region: Region<'_>, items: impl Iterator<Item = T>) -> Vec<T> {
    let entry = region.entry_block().filter(|_| region.is_isolated());
    let mut gathered = Vec::with_capacity(entry.map_or(0, |entry| entry.arena().op_slots()));
    items.for_each(|item| gathered.push(item));
    gathered
}

/// Turns ops that come before their content into ops that come after it.
pub(crate) fn post_order<'a>(pre_order: impl Iterator<Item = Op<'a>>) -> Vec<OpId> {
    let (mut order, mut open) = (Vec::new(), Vec::<Op<'a>>::new());
    for op in pre_order {
        while let Some(done) = open.pop_if(|&mut last| Some(last) != op.parent()) {
            order.push(done.id());
        }
        open.push(op);
    }
    order.extend(open.into_iter().rev().map(OpId::from));
    order
}

/// The ops inside `op` that are isolated from above and are not empty, each after those that it holds.
pub(crate) fn isolated_ops(op: Op<'_>) -> Vec<OpId> {
    // A function that has been checked out out has the only arena beside the root's, which saves a walk.
    if op.flags().is_isolated && op.module().arena_count() <= 2 {
        return Vec::new();
    }
    let has_content = |op: &Op<'_>| op.flags().is_isolated && op.regions().any(|region| !region.is_empty());
    let mut order = Vec::new();
    let mut pending: Vec<Op<'_>> = op.regions().flat_map(Region::local_ops).filter(has_content).collect();
    while let Some(op) = pending.pop() {
        order.push(op.id());
        if holds_isolated_ops(op) {
            pending.extend(op.regions().flat_map(Region::local_ops).filter(has_content));
        }
    }
    order.reverse();
    order
}

/// Whether an isolated op holds others. Lending such an op out takes time for each, so passes leave it in place.
pub(crate) fn holds_isolated_ops(op: Op<'_>) -> bool {
    op.regions().filter_map(Region::entry_block).any(|entry| entry.arena().has_inner_arenas())
}

/// `region`, and the regions of its local ops that are not isolated.
pub(crate) fn local_regions(region: Region<'_>) -> impl Iterator<Item = Region<'_>> {
    let holders = region.local_ops().filter(|op| op.has_regions() && !op.flags().is_isolated);
    std::iter::once(region).chain(holders.flat_map(Op::regions))
}
