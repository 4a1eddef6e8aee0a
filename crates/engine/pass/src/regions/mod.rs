//! Simplifying the blocks of a region and of the regions in it, up to ops that are isolated from above.

mod dead_code;
mod merge;

use mlirs_ir::{Block, BlockId, RegionId};

use crate::slots::SlotSet;
use crate::{Rewriter, walk};

/// How much is done to the blocks of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// Nothing.
    Disabled,
    /// Unreachable blocks, and ops and block arguments that nothing needs, are erased.
    Normal,
    /// Also, blocks that differ only in their operands are merged, and arguments that always get one value are dropped.
    Aggressive,
}

/// Returns whether anything changed.
pub(crate) fn simplify_region(rewriter: &mut Rewriter<'_>, region: RegionId, level: RegionSimplification) -> bool {
    if rewriter.region(region).is_empty() || level == RegionSimplification::Disabled {
        return false;
    }
    let mut has_changed = erase_unreachable(rewriter, region);
    has_changed |= dead_code::erase(rewriter, region);
    if level == RegionSimplification::Aggressive {
        has_changed |= merge::merge_identical_blocks(rewriter, region);
        has_changed |= merge::drop_redundant_arguments(rewriter, region);
    }
    has_changed
}

/// Returns whether there was an unreachable block.
pub(crate) fn erase_unreachable(rewriter: &mut Rewriter<'_>, scope: RegionId) -> bool {
    let (mut reached, mut doomed) = (SlotSet::default(), Vec::new());
    let scope = rewriter.region(scope);
    let may_branch_inside =
        !scope.is_isolated() || scope.entry_block().is_some_and(|it| it.arena().has_branching_regions());
    for region in walk::local_regions(scope).take(if may_branch_inside { usize::MAX } else { 1 }) {
        let Some(entry) = region.entry_block().filter(|entry| entry.next().is_some()) else { continue };
        let mut pending = vec![entry];
        reached.insert(entry.slot());
        while let Some(block) = pending.pop() {
            pending.extend(block.successors().filter(|successor| reached.insert(successor.slot())));
        }
        let blocks: Vec<BlockId> =
            region.blocks().filter(|block| !reached.contains(block.slot())).map(Block::id).collect();
        doomed.extend((!blocks.is_empty()).then_some(blocks));
    }
    // Inner regions go first, since they may be inside blocks that go too.
    doomed.iter().rev().for_each(|blocks| rewriter.erase_blocks(blocks));
    !doomed.is_empty()
}
