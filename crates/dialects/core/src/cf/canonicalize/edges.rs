//! Edges between blocks, and following them through blocks that only jump on.

use hashbrown::HashSet;
use mlirs::pass::Rewriter;
use mlirs::{Block, BlockId, OpId, Use, Value, ValueId, Values};

use super::super::BranchOp;

/// A path through more forwarding blocks than this is shortened for all of them, so that it is walked only once.
const LONG_PATH: usize = 8;

/// A successor with the values that it is given.
#[derive(Clone, PartialEq)]
pub(super) struct Edge {
    pub(super) target: BlockId,
    pub(super) operands: Vec<ValueId>,
}

impl Edge {
    pub(super) fn new(target: Block<'_>, operands: Values<'_>) -> Self {
        Self { target: target.id(), operands: operands.ids() }
    }

    /// Ends a pattern by replacing the terminator `op` with a jump along this edge.
    pub(super) fn replace(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let jump = BranchOp::build(rewriter, &self.operands, self.target);
        replace_branch(rewriter, op, jump);
        Some(())
    }

    /// Goes on through `jump`, which is all that the target holds.
    fn step(&mut self, jump: BranchOp<'_>) {
        let is_argument = |value: Value<'_>| value.is_argument() && value.block().map(Block::id) == Some(self.target);
        let passed = |value: Value<'_>| if is_argument(value) { self.operands[value.index()] } else { value.id() };
        self.operands = jump.dest_operands().map(passed).collect();
        self.target = jump.dest().id();
    }
}

/// Erases the terminator `old`, and gives its attributes, such as a loop annotation, to `new`.
pub(super) fn replace_branch(rewriter: &mut Rewriter<'_>, old: OpId, new: OpId) {
    let attributes = rewriter.op(old).discardable_attributes();
    if !attributes.is_empty() {
        rewriter.modify(new, |module| module.set_discardable_attributes(new, attributes));
    }
    rewriter.erase_op(old);
}

/// The one edge into `block`, if there is just one.
pub(super) fn sole_branch_to(block: Block<'_>) -> Option<Use<'_>> {
    let mut uses = block.uses();
    uses.next().filter(|_| uses.next().is_none())
}

fn lone_jump(block: Block<'_>) -> Option<BranchOp<'_>> {
    block.first_op()?.downcast()
}

/// Whether `block` only jumps on, and nothing else needs its arguments. A jump with attributes does more than that.
pub(super) fn forwards(block: Block<'_>) -> bool {
    lone_jump(block).is_some_and(|jump| {
        jump.discardable_attributes().is_empty() && block.arguments().flat_map(Value::users).all(|user| user == *jump)
    })
}

/// The jumps of the forwarding blocks from `block` on; none if they go round for ever.
fn path_from(block: Block<'_>) -> Vec<OpId> {
    let jumps = std::iter::successors(lone_jump(block), |jump| lone_jump(jump.dest()));
    let mut seen = HashSet::new();
    if !jumps.clone().all(|jump| seen.insert(jump.id())) {
        return Vec::new();
    }
    jumps.take_while(|jump| jump.block().is_some_and(forwards)).map(|jump| jump.id()).collect()
}

/// Makes `edge` skip the forwarding blocks that it leads to. Returns whether there was one.
pub(super) fn forward(rewriter: &mut Rewriter<'_>, edge: &mut Edge) -> bool {
    let target = rewriter.block(edge.target);
    let mut path = if forwards(target) { path_from(target) } else { Vec::new() };
    let step = |rewriter: &Rewriter<'_>, edge: &mut Edge, jump: OpId| {
        rewriter.view(jump).into_iter().for_each(|jump| edge.step(jump));
    };
    if path.len() > LONG_PATH {
        for pair in path.windows(2).rev() {
            let jump = rewriter.op(pair[0]);
            let mut shortcut = Edge::new(jump.successor(0), jump.operands());
            step(rewriter, &mut shortcut, pair[1]);
            rewriter.modify(pair[0], |module| {
                module.set_operands(pair[0], &shortcut.operands);
                module.set_successor(pair[0], 0, shortcut.target);
            });
        }
        path.truncate(1);
    }
    path.iter().for_each(|&jump| step(rewriter, edge, jump));
    !path.is_empty()
}
