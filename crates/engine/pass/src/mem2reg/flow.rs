//! The control flow of one region, arranged so that a slot costs time for its own uses and not for every block.

use std::ops::Range;

use hashbrown::HashMap;
use mlirs_ir::{BlockId, DominatorTree, Module, Region};

use super::frontiers::Frontiers;
use crate::Rewriter;

pub(super) struct Flow {
    /// The reachable blocks, in a depth-first order of the dominator tree. A block's number is its position.
    pub blocks: Vec<BlockId>,
    numbers: HashMap<BlockId, usize>,
    /// Where the numbers of the blocks that each block dominates end.
    ends: Vec<usize>,
    frontiers: Frontiers,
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

        let mut edges = Vec::new();
        for (source, &block) in blocks.iter().enumerate() {
            edges.extend(module.block(block).successors().map(|target| (source, numbers[&target.id()])));
        }
        let frontiers = Frontiers::new(edges, &parents);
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

    /// The blocks where stored values meet and are then read, if each can take an argument. `stores` are the blocks that
    /// set the value, and `reads` those that read it before they do.
    pub fn merge_points(&mut self, module: &Module, stores: Vec<usize>, reads: &[usize]) -> Option<Vec<usize>> {
        let candidates = self.frontiers.iterated(stores.clone(), &self.ends);
        if candidates.is_empty() {
            return Some(candidates);
        }
        let definitions = Definitions::new(&stores, &candidates, &self.ends);
        let mut is_needed = vec![false; definitions.list.len()];
        let mut points = Vec::new();
        let mut pending: Vec<usize> = reads.iter().filter_map(|&block| definitions.merge_at_start(block)).collect();
        while let Some(index) = pending.pop() {
            if std::mem::replace(&mut is_needed[index], true) {
                continue;
            }
            let point = definitions.list[index].block;
            points.push(point);
            let sources = module.block(self.blocks[point]).predecessors().filter_map(|block| self.number(block.id()));
            pending.extend(sources.filter_map(|source| definitions.merge_at_end(definitions.nearest(source)?)));
        }
        points.iter().all(|&point| self.takes_arguments[point]).then_some(points)
    }
}

/// A block that stores to a slot, or where its values may meet, or both.
struct Definition {
    block: usize,
    stores: bool,
    merges: bool,
    /// The nearest other one that dominates it.
    outer: Option<usize>,
}

/// Which definition of a slot reaches each block.
struct Definitions {
    list: Vec<Definition>,
    /// Where each run of blocks starts, and the nearest definition that dominates them.
    runs: Vec<(usize, Option<usize>)>,
}

impl Definitions {
    fn new(stores: &[usize], merges: &[usize], ends: &[usize]) -> Self {
        let mut marks: Vec<(usize, bool)> = stores.iter().map(|&block| (block, true)).collect();
        marks.extend(merges.iter().map(|&block| (block, false)));
        marks.sort_unstable();
        let mut this = Self { list: Vec::new(), runs: Vec::new() };
        let mut open = None;
        for marks in marks.chunk_by(|left, right| left.0 == right.0) {
            let block = marks[0].0;
            let outer = this.close_before(open, block, ends);
            open = Some(this.list.len());
            this.runs.push((block, open));
            this.list.push(Definition { block, stores: marks[marks.len() - 1].1, merges: !marks[0].1, outer });
        }
        this.close_before(open, usize::MAX, ends);
        this
    }

    /// Ends the runs of the definitions that do not dominate `block`, and returns the nearest one that does.
    fn close_before(&mut self, mut open: Option<usize>, block: usize, ends: &[usize]) -> Option<usize> {
        while let Some(definition) = open.map(|index| &self.list[index]).filter(|it| ends[it.block] <= block) {
            open = definition.outer;
            self.runs.push((ends[definition.block], open));
        }
        open
    }

    fn nearest(&self, block: usize) -> Option<usize> {
        self.runs[..self.runs.partition_point(|run| run.0 <= block)].last()?.1
    }

    /// The definition, if the value at the end of its block is a merged one.
    fn merge_at_end(&self, index: usize) -> Option<usize> {
        (!self.list[index].stores).then_some(index)
    }

    /// The definition whose merged value the slot has at the start of `block`.
    fn merge_at_start(&self, block: usize) -> Option<usize> {
        let index = self.nearest(block)?;
        match &self.list[index] {
            definition if definition.block != block => self.merge_at_end(index),
            definition if definition.merges => Some(index),
            definition => self.merge_at_end(definition.outer?),
        }
    }
}
