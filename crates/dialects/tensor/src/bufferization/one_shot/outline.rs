//! The ops on tensors and the blocks around them, numbered in the order of the text, and what that says of the order
//! in which they run.

use std::cell::RefCell;

use hashbrown::HashSet;
use mlirs::{Block, Dominance, Op, Region, RegionBranchOpInterface, Value};

use super::super::bufferizable::{Bufferizable, Repetition};
use super::Program;
use super::intervals::Span;

pub(super) struct Node<'a> {
    pub(super) op: Op<'a>,
    pub(super) model: Option<&'static dyn Bufferizable>,
    /// The op and its content.
    pub(super) span: Span,
    /// `None` for the root.
    pub(super) block: Option<usize>,
}

pub(super) struct BlockNode<'a> {
    block: Block<'a>,
    span: Span,
    region: usize,
    /// The innermost parallel region around it.
    pub(super) thread: Option<usize>,
}

struct RegionNode {
    span: Span,
    owner: usize,
    repeats: bool,
    has_branches: bool,
    /// Whether no other region of the op runs if this one does.
    is_exclusive: bool,
}

/// Where a tensor comes into being.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) value: Value<'a>,
    pub(super) owner: usize,
    pub(super) block: usize,
    /// The end of its op, or the start of its block.
    pub(super) position: u32,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// The nodes, each after its content.
    pub(super) post_order: Vec<usize>,
    pub(super) blocks: Vec<BlockNode<'a>>,
    regions: Vec<RegionNode>,
    /// In the order of their positions.
    pub(super) tensors: Vec<Origin<'a>>,
    clock: u32,
    dominance: RefCell<Dominance>,
}

/// How often `op` runs its regions, and whether it runs just one of them.
fn behaviour(op: Op<'_>, model: Option<&dyn Bufferizable>) -> (Repetition, bool) {
    let branches = op.interface::<dyn RegionBranchOpInterface>();
    let only_leaves = branches.is_some_and(|branches| {
        op.regions().all(|region| branches.successor_regions(Some(region)).iter().all(|next| next.region.is_none()))
    });
    let usual = if only_leaves || op.flags().is_isolated { Repetition::Once } else { Repetition::Sequential };
    (model.and_then(|model| model.repetition(op)).unwrap_or(usual), only_leaves)
}

impl<'a> Outline<'a> {
    pub(super) fn new(program: &Program, root: Op<'a>) -> Self {
        let mut outline = Self::default();
        outline.add_op(program, root, None);
        outline
    }

    fn tick(&mut self) -> Span {
        self.clock += 1;
        Span { start: self.clock, end: self.clock }
    }

    fn add_op(&mut self, program: &Program, op: Op<'a>, block: Option<usize>) {
        let model = program.model(op);
        let node = self.nodes.len();
        let span = self.tick();
        self.nodes.push(Node { op, model, span, block });
        if op.has_regions() {
            // A filter changes which ops are bufferized, but not how they run.
            let behaviour = behaviour(op, super::model_of(&program.cx, op.name()));
            for region in op.regions() {
                self.add_region(program, region, node, behaviour);
            }
            self.nodes[node].span.end = self.tick().end;
        }
        self.post_order.push(node);
        if let Some(block) = block {
            self.add_tensors(op.results(), node, block);
        }
    }

    fn add_tensors(&mut self, values: mlirs::Values<'a>, owner: usize, block: usize) {
        let position = self.clock;
        let tensors = values.filter(|value| value.ty().is_tensor());
        self.tensors.extend(tensors.map(|value| Origin { value, owner, block, position }));
    }

    fn add_region(&mut self, program: &Program, content: Region<'a>, owner: usize, behaviour: (Repetition, bool)) {
        let (repetition, is_exclusive) = behaviour;
        let region = self.regions.len();
        let span = self.tick();
        let has_branches = content.blocks().nth(1).is_some();
        self.regions.push(RegionNode {
            span,
            owner,
            repeats: repetition != Repetition::Once,
            has_branches,
            is_exclusive,
        });
        let outer_thread = self.nodes[owner].block.and_then(|block| self.blocks[block].thread);
        let thread = if repetition == Repetition::Parallel { Some(region) } else { outer_thread };
        for block in content.blocks() {
            let index = self.blocks.len();
            let span = self.tick();
            self.blocks.push(BlockNode { block, span, region, thread });
            self.add_tensors(block.arguments(), owner, index);
            for op in block.ops() {
                if (op.has_regions() || super::has_tensors(op)) && !program.is_separate(op) {
                    self.add_op(program, op, Some(index));
                }
            }
            self.blocks[index].span.end = self.clock;
        }
        self.regions[region].span.end = self.clock;
    }

    /// The blocks around `node`, innermost first.
    fn blocks_around(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[node].block, |&block| self.nodes[self.region_of(block).owner].block)
    }

    fn region_of(&self, block: usize) -> &RegionNode {
        &self.regions[self.blocks[block].region]
    }

    /// The block of the same region as `block` that holds `node`.
    fn sibling_holding(&self, block: usize, node: usize) -> Option<usize> {
        self.blocks_around(node).find(|&other| self.blocks[other].region == self.blocks[block].region)
    }

    pub(super) fn contains(&self, outer: usize, inner: usize) -> bool {
        self.nodes[outer].span.contains(self.nodes[inner].span)
    }

    /// Whether every path to `node` passes through the start of `block`.
    pub(super) fn is_under(&self, node: usize, block: usize) -> bool {
        self.sibling_holding(block, node).is_some_and(|other| {
            other == block
                || self.dominance.borrow_mut().block_dominates(self.blocks[block].block, self.blocks[other].block)
        })
    }

    /// Whether `first`, or an op around it, has always finished when `second` starts.
    pub(super) fn happens_before(&self, first: usize, second: usize) -> bool {
        let later = self.nodes[second].span;
        let mut node = first;
        while let Some(block) = self.nodes[node].block.filter(|_| !self.contains(node, second)) {
            if self.blocks[block].span.contains(later) {
                return self.nodes[node].span.end < later.start;
            }
            if self.region_of(block).span.contains(later) {
                return self.is_under(second, block);
            }
            node = self.region_of(block).owner;
        }
        false
    }

    /// Whether the two are in different branches of one conditional.
    pub(super) fn are_exclusive(&self, first: usize, second: usize) -> bool {
        let mut regions = self.blocks_around(first).map(|block| self.region_of(block));
        regions.find(|region| self.contains(region.owner, second)).is_some_and(|region| {
            region.is_exclusive && region.owner != second && !region.span.contains(self.nodes[second].span)
        })
    }

    /// The blocks around `reader` that control enters after `origin` has its value.
    fn blocks_entered(&self, origin: Origin<'a>, reader: usize) -> impl Iterator<Item = usize> {
        let home = self.blocks[origin.block].span;
        self.blocks_around(reader).take_while(move |&block| !self.blocks[block].span.contains(home))
    }

    /// A span that overlaps every op that can run between `origin` and `reader`.
    pub(super) fn lifetime(&self, origin: Origin<'a>, reader: usize) -> Span {
        let mut span = self.nodes[reader].span;
        span.cover(Span { start: origin.position, end: origin.position });
        for block in self.blocks_entered(origin, reader) {
            let region = self.region_of(block);
            if region.has_branches {
                span.cover(region.span);
            }
            if region.repeats && self.blocks[block].region != self.blocks[origin.block].region {
                span.cover(self.nodes[region.owner].span);
            }
        }
        span
    }

    /// Whether `reader` and `writer` can take turns while `origin` is not made anew.
    pub(super) fn can_alternate(&self, origin: Origin<'a>, reader: usize, writer: usize) -> bool {
        self.blocks_entered(origin, reader).any(|block| {
            let region = self.region_of(block);
            let is_home = self.blocks[block].region == self.blocks[origin.block].region;
            if region.repeats && !is_home && self.contains(region.owner, writer) {
                return true;
            }
            let reaches = |from, to| self.reaches(from, to, origin.block);
            region.has_branches
                && self
                    .sibling_holding(block, writer)
                    .is_some_and(|other| reaches(other, block) && reaches(block, other))
        })
    }

    /// Whether branches lead from one block to another without passing through `avoided`.
    fn reaches(&self, from: usize, to: usize, avoided: usize) -> bool {
        let mut seen = HashSet::new();
        seen.insert(self.blocks[avoided].block.id());
        let mut pending: Vec<Block<'a>> = self.blocks[from].block.successors().collect();
        while let Some(block) = pending.pop() {
            if seen.insert(block.id()) {
                if block == self.blocks[to].block {
                    return true;
                }
                pending.extend(block.successors());
            }
        }
        false
    }
}
