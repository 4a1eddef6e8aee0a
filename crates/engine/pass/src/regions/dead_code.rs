//! Erasing the ops and block arguments that nothing with an effect depends on, cycles of them included.

use mlirs_ir::{Block, BlockId, BranchOpInterface, Build, Edit, Op, OpId, Region, RegionId, Value};

use crate::impact::Impacts;
use crate::slots::SlotSet;
use crate::{Rewriter, walk};

#[derive(Default)]
struct Liveness<'a> {
    ops: SlotSet,
    arguments: SlotSet,
    pending: Vec<Value<'a>>,
    /// The slot of a block argument and a value that a branch passes to it, sorted.
    passed: Vec<(usize, Value<'a>)>,
}

impl<'a> Liveness<'a> {
    fn of(ops: &[Op<'a>]) -> Self {
        let mut this = Self { pending: Vec::with_capacity(ops.len()), ..Self::default() };
        let mut impacts = Impacts::default();
        for &op in ops {
            if op.has_successors() {
                this.add_branch(op);
            } else if !impacts.is_removable(op) {
                this.ops.insert(op.slot());
                this.need_operands(op);
            }
        }
        this.passed.sort_by_key(|&(argument, _)| argument);
        while let Some(value) = this.pending.pop() {
            match value.defining_op() {
                Some(op) if this.ops.insert(op.slot()) => this.need_operands(op),
                None if this.arguments.insert(value.slot()) => {
                    let start = this.passed.partition_point(|&(argument, _)| argument < value.slot());
                    let sources = this.passed[start..].iter().take_while(|&&(argument, _)| argument == value.slot());
                    this.pending.extend(sources.map(|&(_, source)| source));
                }
                _ => {}
            }
        }
        this
    }

    #[inline]
    fn need_operands(&mut self, op: Op<'a>) {
        for operand in op.operands() {
            self.pending.push(operand);
        }
    }

    /// A branch needs the operands that it forwards only if their arguments are needed.
    fn add_branch(&mut self, op: Op<'a>) {
        self.ops.insert(op.slot());
        let has_arguments = op.successors().any(|successor| !successor.arguments().is_empty());
        let branch = has_arguments.then(|| op.interface::<dyn BranchOpInterface>()).flatten();
        let Some(branch) = branch.filter(|_| Rewriter::can_edit_successor_operands(op)) else {
            return self.pending.extend(op.operands().chain(op.successors().flat_map(Block::arguments)));
        };
        let mut is_forwarded = vec![false; op.operands().len()];
        for (index, successor) in op.successors().enumerate() {
            let (passed, arguments) = (branch.successor_operands(index), successor.arguments());
            is_forwarded[passed.forwarded.range()].fill(true);
            self.pending.extend(arguments.take(passed.produced));
            self.passed.extend(arguments.after(passed.produced).map(Value::slot).zip(passed.forwarded));
        }
        self.pending.extend(op.operands().zip(is_forwarded).filter(|&(_, it)| !it).map(|(operand, _)| operand));
    }
}

/// Without branches and graphs there is no cycle, so any dead code ends in an op that is unused. That is quicker to look for.
fn is_plainly_live(region: Region<'_>) -> bool {
    let is_straight = |region: Region<'_>| region.blocks().nth(1).is_none() && !region.is_graph();
    let mut impacts = Impacts::default();
    let is_live = |op: Op<'_>| {
        (op.is_used() || !impacts.is_removable(op))
            && (!op.has_regions() || op.flags().is_isolated || op.regions().all(is_straight))
    };
    is_straight(region) && region.local_ops().all(is_live)
}

/// Returns whether anything was erased.
pub(super) fn erase(rewriter: &mut Rewriter<'_>, scope: RegionId) -> bool {
    let region = rewriter.region(scope);
    if is_plainly_live(region) {
        return false;
    }
    let ops: Vec<Op<'_>> = walk::gather(region, region.local_ops());
    let Liveness { ops: live_ops, arguments: live_arguments, .. } = Liveness::of(&ops);
    let dead_ops: Vec<OpId> = ops.iter().filter(|op| !live_ops.contains(op.slot())).map(|op| op.id()).collect();
    let nested = ops.iter().filter(|op| op.has_regions() && !op.flags().is_isolated).flat_map(|op| op.regions());
    let blocks = std::iter::once(region).chain(nested).flat_map(|region: Region<'_>| region.blocks().skip(1));
    let kept_of = |block: Block<'_>| block.arguments().map(|it| live_arguments.contains(it.slot())).collect::<Vec<_>>();
    let has_dead_argument = |block: &Block<'_>| block.arguments().any(|it| !live_arguments.contains(it.slot()));
    let trimmed: Vec<Block<'_>> = blocks.filter(has_dead_argument).collect();

    let mut seen = SlotSet::default();
    let branches = trimmed.iter().flat_map(|block| block.uses()).map(|edge| edge.user());
    let branches: Vec<(OpId, Vec<Vec<bool>>)> = branches
        .filter(|branch| seen.insert(branch.slot()))
        .map(|branch| (branch.id(), branch.successors().map(kept_of).collect()))
        .collect();
    let trimmed: Vec<(BlockId, Vec<bool>)> = trimmed.into_iter().map(|block| (block.id(), kept_of(block))).collect();

    for (branch, kept) in branches {
        rewriter.edit_successor_operands(branch, |index, operands| {
            let mut kept = kept[index][kept[index].len() - operands.len()..].iter();
            operands.retain(|_| kept.next() == Some(&true));
        });
    }
    dead_ops.iter().for_each(|&op| rewriter.edit(op).set_operands(op, &[]));
    for (block, kept) in &trimmed {
        rewriter.retain_arguments(*block, |index| kept[index]);
    }
    for &op in &dead_ops {
        if rewriter.module().get_op(op).is_some() {
            rewriter.erase_op(op);
        }
    }
    !dead_ops.is_empty() || !trimmed.is_empty()
}
