//! Counting references in a coroutine that has many awaits.
//!
//! Each await may fail, and must then drop all that is live. With `n` values live across `n` awaits, neither finding
//! those drops nor writing them may take `n²` steps.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{async_, cf};
use mlirs::pass::Rewriter;
use mlirs::{Block, BlockId, Op, OpId, Region, ValueId};

use crate::building::RewriterExt;

/// With no more ways to fail than this, each gets its own drops.
const MAX_PLAIN_EDGES: usize = 32;

/// Where a block is in a chain: a run of blocks that control enters at the first, and leaves early only to fail or suspend.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub(super) head: Block<'a>,
    pub(super) index: usize,
    /// How many edges to the failure block leave the blocks before it, chain by chain.
    pub(super) edges_before: usize,
}

/// The shape of such a coroutine.
pub(super) struct Chains<'a> {
    failure: Block<'a>,
    /// The blocks that follow a failure, a suspension or a destruction.
    exits: HashSet<Block<'a>>,
    links: HashMap<Block<'a>, Link<'a>>,
    /// By their first block.
    members: HashMap<Block<'a>, Vec<Block<'a>>>,
    edge_numbers: HashMap<(OpId, usize), usize>,
    pub(super) drops: SharedDrops,
}

impl<'a> Chains<'a> {
    /// `None` unless the region has many ways to fail.
    pub(super) fn of(region: Region<'a>) -> Option<Self> {
        region.blocks().nth(MAX_PLAIN_EDGES / 2)?;
        let failure = region.blocks().find(|block| {
            block.first_op().is_some_and(Op::is::<async_::RuntimeSetErrorOp>)
                && block.arguments().is_empty()
                && block.uses().nth(MAX_PLAIN_EDGES).is_some()
        })?;
        let mut pending = vec![failure];
        for suspend in region.blocks().filter_map(|block| block.last_op()?.downcast::<async_::CoroSuspendOp>()) {
            pending.extend([suspend.suspend_dest(), suspend.cleanup_dest()]);
        }
        let mut exits = HashSet::new();
        while let Some(block) = pending.pop() {
            if exits.insert(block) {
                pending.extend(block.successors());
            }
        }
        let drops = SharedDrops { failure: failure.id(), edges: Vec::new(), ranges: Vec::new() };
        let mut chains = Self {
            failure,
            exits,
            links: HashMap::new(),
            members: HashMap::new(),
            edge_numbers: HashMap::new(),
            drops,
        };
        let followers: HashSet<Block<'a>> = region.blocks().filter_map(|block| chains.next(block)).collect();
        for head in region.blocks().filter(|block| !followers.contains(block)) {
            chains.add_chain(head);
        }
        Some(chains)
    }

    /// The block that follows `block` in its chain.
    fn next(&self, block: Block<'a>) -> Option<Block<'a>> {
        let end = block.last_op()?;
        let next = match end.downcast::<async_::CoroSuspendOp>() {
            Some(suspend) => suspend.resume_dest(),
            None => {
                let mut others = end.successors().filter(|&successor| successor != self.failure);
                others.next().filter(|_| others.next().is_none())?
            }
        };
        let is_plain = next.arguments().is_empty() && next.uses().nth(1).is_none() && !self.exits.contains(&next);
        is_plain.then_some(next)
    }

    fn add_chain(&mut self, head: Block<'a>) {
        let members: Vec<Block<'a>> = std::iter::successors(Some(head), |&block| self.next(block)).collect();
        for (index, &block) in members.iter().enumerate() {
            self.links.insert(block, Link { head, index, edges_before: self.drops.edges.len() });
            let Some(end) = block.last_op().filter(|end| !end.is::<async_::CoroSuspendOp>()) else { continue };
            for (position, _) in end.successors().enumerate().filter(|&(_, successor)| successor == self.failure) {
                self.edge_numbers.insert((end.id(), position), self.drops.edges.len());
                self.drops.edges.push((end.id(), position));
            }
        }
        self.members.insert(head, members);
    }

    /// Chains serve only a value that is defined and used in no exit.
    pub(super) fn is_exit(&self, block: Block<'a>) -> bool {
        self.exits.contains(&block)
    }

    pub(super) fn link(&self, block: Block<'a>) -> Option<Link<'a>> {
        self.links.get(&block).copied()
    }

    pub(super) fn member(&self, head: Block<'a>, index: usize) -> Block<'a> {
        if index == 0 { head } else { self.members[&head][index] }
    }

    /// The number of an edge, if it leads to the failure block.
    pub(super) fn edge_number(&self, branch: Op<'_>, successor: usize) -> Option<usize> {
        self.edge_numbers.get(&(branch.id(), successor)).copied()
    }
}

/// The drops on the edges to a failure block.
pub(super) struct SharedDrops {
    failure: BlockId,
    /// Each is a branch and the position of its successor.
    edges: Vec<(OpId, usize)>,
    ranges: Vec<(ValueId, Range<usize>)>,
}

impl SharedDrops {
    /// Drops `value` on the edges with these numbers.
    pub(super) fn add(&mut self, value: ValueId, mut ranges: Vec<Range<usize>>) {
        ranges.retain(|range| !range.is_empty());
        ranges.sort_by_key(|range| range.start);
        for range in ranges {
            match self.ranges.last_mut() {
                Some((last_value, last)) if *last_value == value && last.end == range.start => last.end = range.end,
                _ => self.ranges.push((value, range)),
            }
        }
    }

    /// The edges are the leaves of a binary tree of blocks, whose root leads to the failure block. Each range is
    /// dropped in the few nodes that together cover just its edges.
    pub(super) fn build(self, rewriter: &mut Rewriter<'_>) {
        let first_leaf = self.edges.len().next_power_of_two();
        let mut dropped: Vec<Vec<ValueId>> = vec![Vec::new(); 2 * first_leaf];
        for (value, range) in self.ranges {
            let mut nodes = first_leaf + range.start..first_leaf + range.end;
            while !nodes.is_empty() {
                if nodes.start % 2 == 1 {
                    dropped[nodes.start].push(value);
                }
                if nodes.end % 2 == 1 {
                    dropped[nodes.end - 1].push(value);
                }
                nodes = nodes.start.div_ceil(2)..nodes.end / 2;
            }
        }
        // Where control goes from each node on. One that drops nothing has no block of its own.
        let mut targets = vec![self.failure];
        for (node, values) in dropped.iter().enumerate().skip(1) {
            let parent = targets[node / 2];
            if values.is_empty() {
                targets.push(parent);
                continue;
            }
            let block = rewriter.block_before(parent, &[]);
            rewriter.enter(block);
            for &value in values {
                rewriter.set_location(rewriter.value(value).location());
                async_::RuntimeDropRefOp::build(rewriter, value, 1);
            }
            cf::BranchOp::build(rewriter, &[], parent);
            targets.push(block);
        }
        for (&(branch, position), &target) in self.edges.iter().zip(&targets[first_leaf..]) {
            rewriter.modify(branch, |module| module.set_successor(branch, position, target));
        }
    }
}
