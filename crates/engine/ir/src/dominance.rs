//! Which blocks and values dominate which.

use hashbrown::HashMap;

use crate::{Block, BlockId, Op, Region, RegionId, Value};

const UNREACHABLE: u32 = u32::MAX;

/// The most entries that a table by slot may have for each block.
const MAX_SPREAD: usize = 16;

/// The dominator tree of one region. Blocks are numbered in depth-first order from the entry.
#[derive(Clone, Debug, Default)]
pub struct DominatorTree {
    /// The number of each block, by its slot less `first_slot`.
    numbers: Vec<u32>,
    first_slot: usize,
    /// In place of `numbers`, where the slots lie far apart.
    scattered: HashMap<usize, u32>,
    blocks: Vec<BlockId>,
    immediate: Vec<u32>,
    /// A block dominates those whose interval lies within its own.
    intervals: Vec<(u32, u32)>,
}

impl DominatorTree {
    /// Computes the tree with the semi-NCA algorithm.
    pub fn new(region: Region<'_>) -> Self {
        let Some(entry) = region.entry_block() else { return Self::default() };
        let span = |(low, high, count): (usize, usize, usize), block: Block<'_>| {
            (low.min(block.slot()), high.max(block.slot()), count + 1)
        };
        let (first_slot, last_slot, count) = region.blocks().fold((usize::MAX, 0, 0), span);
        let mut tree = Self { first_slot, ..Self::default() };
        if last_slot - first_slot < MAX_SPREAD * count {
            tree.numbers = vec![UNREACHABLE; last_slot - first_slot + 1];
        }
        let (mut order, mut parents, mut pending) =
            (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(16));
        pending.push((entry, 0));
        while let Some((block, parent)) = pending.pop() {
            if tree.number(block).is_none() && block.region() == Some(region) {
                let number = order.len() as u32;
                match tree.numbers.get_mut(block.slot() - first_slot) {
                    Some(entry) => *entry = number,
                    None => _ = tree.scattered.insert(block.slot(), number),
                }
                order.push(block);
                parents.push(parent);
                pending.extend(block.successors().rev().map(|successor| (successor, number)));
            }
        }
        let semi = tree.semidominators(&order, &parents);
        tree.immediate = immediate_dominators(parents, &semi);
        tree.blocks = order.into_iter().map(Block::id).collect();
        tree.assign_intervals();
        tree
    }

    fn semidominators(&self, order: &[Block<'_>], parents: &[u32]) -> Vec<u32> {
        let mut semi: Vec<u32> = (0..order.len() as u32).collect();
        let (mut least, mut ancestors, mut path) = (semi.clone(), parents.to_vec(), Vec::new());
        for number in (1..order.len()).rev() {
            for predecessor in order[number].predecessors().filter_map(|block| self.number(block)) {
                let mut top = predecessor;
                while top > number && ancestors[top] as usize > number {
                    path.push(top);
                    top = ancestors[top] as usize;
                }
                while let Some(below) = path.pop() {
                    least[below] = least[below].min(least[top]);
                    ancestors[below] = ancestors[top];
                    top = below;
                }
                semi[number] = semi[number].min(least[predecessor]);
            }
            least[number] = semi[number];
        }
        semi
    }

    fn assign_intervals(&mut self) {
        let mut sizes = vec![1; self.immediate.len()];
        for block in (1..sizes.len()).rev() {
            sizes[self.immediate[block] as usize] += sizes[block];
        }
        self.intervals = vec![(0, sizes[0]); sizes.len()];
        let mut next_start = vec![1; sizes.len()];
        for block in 1..sizes.len() {
            let parent = self.immediate[block] as usize;
            let start = next_start[parent];
            self.intervals[block] = (start, start + sizes[block]);
            next_start[parent] += sizes[block];
            next_start[block] = start + 1;
        }
    }

    #[inline]
    fn number(&self, block: Block<'_>) -> Option<usize> {
        let by_slot = self.numbers.get(block.slot().checked_sub(self.first_slot)?);
        let &number = by_slot.or_else(|| self.scattered.get(&block.slot()))?;
        (number != UNREACHABLE).then_some(number as usize)
    }

    /// Whether a path leads from the entry to this block of the region.
    pub fn is_reachable(&self, block: Block<'_>) -> bool {
        self.number(block).is_some()
    }

    /// Whether every path to `later` passes through `earlier`; so everything dominates an unreachable block.
    #[inline]
    pub fn dominates(&self, earlier: Block<'_>, later: Block<'_>) -> bool {
        let Some(later) = self.number(later) else { return true };
        self.number(earlier).is_some_and(|earlier| {
            let (start, end) = self.intervals[earlier];
            (start..end).contains(&self.intervals[later].0)
        })
    }

    /// The closest other block that dominates this one; `None` for the entry and for an unreachable block.
    pub fn immediate_dominator(&self, block: Block<'_>) -> Option<BlockId> {
        self.number(block).filter(|&number| number > 0).map(|number| self.blocks[self.immediate[number] as usize])
    }

    /// The reachable blocks, each after all that dominate it.
    pub fn reachable_blocks(&self) -> &[BlockId] {
        &self.blocks
    }
}

/// A block's immediate dominator is the nearest dominator of its parent that is no later than its semidominator.
fn immediate_dominators(mut parents: Vec<u32>, semi: &[u32]) -> Vec<u32> {
    // For each block, a farther dominator and how far it is. Skew-binary distances make each climb logarithmic.
    let mut jumps = vec![(0, 0); parents.len()];
    for block in 1..parents.len() {
        let mut dominator = parents[block];
        while dominator > semi[block] {
            let (far, _) = jumps[dominator as usize];
            dominator = if far > semi[block] { far } else { parents[dominator as usize] };
        }
        parents[block] = dominator;
        let (far, distance) = jumps[dominator as usize];
        let (farther, more) = jumps[far as usize];
        jumps[block] = if distance == more { (farther, 1 + distance + more) } else { (dominator, 1u32) };
    }
    parents
}

/// Answers dominance questions across regions. It is a snapshot: make a new one after changing blocks or branches.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    trees: HashMap<RegionId, DominatorTree>,
}

impl Dominance {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tree of one region.
    pub fn tree(&mut self, region: Region<'_>) -> &DominatorTree {
        self.trees.entry(region.id()).or_insert_with(|| DominatorTree::new(region))
    }

    /// Whether `user` may use `value`.
    pub fn value_dominates<'a>(&mut self, value: Value<'a>, user: Op<'a>) -> bool {
        match (value.defining_op(), value.block()) {
            (Some(definition), _) => self.op_dominates(definition, user),
            (None, Some(block)) => user.block().is_some_and(|later| self.block_dominates(block, later)),
            (None, None) => false,
        }
    }

    /// Whether `earlier` has always finished when `later` starts. In a graph region, any op has.
    pub fn op_dominates<'a>(&mut self, earlier: Op<'a>, later: Op<'a>) -> bool {
        let Some((block, region)) = earlier.block().zip(earlier.parent_region()) else { return false };
        let mut outward = std::iter::once(later).chain(later.ancestors());
        let Some(peer) = outward.find(|op| op.parent_region() == Some(region)) else { return false };
        match peer.block() {
            Some(other) if other != block => self.tree(region).dominates(block, other),
            _ => earlier.is_before(peer) || region.is_graph(),
        }
    }

    /// Whether every path to `later` passes through the start of `earlier`.
    pub fn block_dominates<'a>(&mut self, earlier: Block<'a>, later: Block<'a>) -> bool {
        let Some(region) = earlier.region() else { return false };
        let mut outward = std::iter::successors(Some(later), |block| block.parent()?.block());
        let peer = outward.find(|block| block.region() == Some(region));
        peer.is_some_and(|peer| peer == earlier || self.tree(region).dominates(earlier, peer))
    }
}
