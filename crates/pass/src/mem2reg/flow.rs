//! The control flow of one region, arranged so that a slot costs time for its own uses and not for every block.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{BlockId, DominatorTree, Region, sort};

use crate::Rewriter;

pub(super) struct Flow {
    /// The reachable blocks, in a depth-first order of the dominator tree. A block's number is its position.
    pub blocks: Vec<BlockId>,
    numbers: HashMap<BlockId, usize>,
    /// Where the numbers of the blocks that each block dominates end.
    ends: Vec<usize>,
    frontiers: Vec<Vec<usize>>,
    /// Whether every branch to a block can pass one more argument.
    takes_arguments: Vec<bool>,
}

impl Flow {
    pub fn new(region: Region<'_>) -> Self {
        let (module, tree) = (region.module(), DominatorTree::new(region));
        let dominator = |block: BlockId| tree.immediate_dominator(module.block(block));
        let mut children: HashMap<Option<BlockId>, Vec<BlockId>> = HashMap::new();
        tree.reachable_blocks().iter().for_each(|&block| children.entry(dominator(block)).or_default().push(block));
        let (mut blocks, mut pending) = (Vec::new(), children.remove(&None).unwrap_or_default());
        while let Some(block) = pending.pop() {
            blocks.push(block);
            pending.extend(children.remove(&Some(block)).unwrap_or_default());
        }
        let numbers: HashMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
        let parents: Vec<usize> =
            blocks.iter().map(|&block| dominator(block).map_or(0, |parent| numbers[&parent])).collect();
        let mut ends: Vec<usize> = (1..=blocks.len()).collect();
        (1..blocks.len()).rev().for_each(|block| ends[parents[block]] = ends[parents[block]].max(ends[block]));

        let mut frontiers = vec![Vec::new(); blocks.len()];
        for (number, &block) in blocks.iter().enumerate() {
            for &predecessor in module.block(block).predecessors().filter_map(|block| numbers.get(&block.id())) {
                let mut runner = predecessor;
                while runner != parents[number] && frontiers[runner].last() != Some(&number) {
                    frontiers[runner].push(number);
                    runner = parents[runner];
                }
            }
        }
        let mut takes_arguments = vec![true; blocks.len()];
        let branches = region.blocks().filter_map(|block| block.last_op()).filter(|op| op.has_successors());
        for successor in
            branches.filter(|&op| !Rewriter::can_edit_successor_operands(op)).flat_map(|op| op.successors())
        {
            numbers.get(&successor.id()).into_iter().for_each(|&number| takes_arguments[number] = false);
        }
        Self { blocks, numbers, ends, frontiers, takes_arguments }
    }

    /// `None` for an unreachable block.
    pub fn number(&self, block: BlockId) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    /// The numbers of the blocks that a block dominates.
    pub fn dominated(&self, number: usize) -> Range<usize> {
        number..self.ends[number]
    }

    /// The blocks where the values that some blocks define meet, if each can take an argument.
    pub fn merge_points(&self, mut pending: Vec<usize>) -> Option<Vec<usize>> {
        sort::ascending(&mut pending);
        pending.dedup();
        let (mut seen, mut points) = (HashSet::new(), Vec::new());
        while let Some(block) = pending.pop() {
            for &point in self.frontiers[block].iter().filter(|&&point| seen.insert(point)) {
                points.push(point);
                pending.push(point);
            }
        }
        points.iter().all(|&point| self.takes_arguments[point]).then_some(points)
    }
}
