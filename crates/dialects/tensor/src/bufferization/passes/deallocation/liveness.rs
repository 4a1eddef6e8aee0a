//! Which buffers of a region are still needed when each of its blocks starts.

use hashbrown::{HashMap, HashSet};
use mlirs::{Block, BlockId, Op, Region, ValueId};

/// For each block, the buffers that other blocks of `region` define, and that it or a later block uses.
pub(super) fn live_buffers(region: Region<'_>) -> HashMap<BlockId, Vec<ValueId>> {
    let mut live: HashMap<BlockId, Vec<ValueId>> = HashMap::new();
    if region.blocks().nth(1).is_none() {
        return live;
    }
    for home in region.blocks() {
        for buffer in home.arguments().chain(home.ops().flat_map(Op::results)).filter(|value| value.ty().is_memref()) {
            let in_region = |user| {
                let mut blocks = std::iter::successors(Op::block(user), |block| block.parent()?.block());
                blocks.find(|block| block.region() == Some(region))
            };
            let mut pending: Vec<Block<'_>> = buffer.users().filter_map(in_region).collect();
            let mut seen = HashSet::new();
            while let Some(block) = pending.pop() {
                if block != home && seen.insert(block.id()) {
                    live.entry(block.id()).or_default().push(buffer.id());
                    pending.extend(block.predecessors());
                }
            }
        }
    }
    live
}
