//! Merging blocks that differ only in the values that they take from outside, and dropping needless arguments.

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{
    Attribute, Block, BlockId, BranchOpInterface, Build, Dictionary, Op, OpId, OpName, Region, RegionId, Type, Value,
    ValueId,
};

use crate::{Rewriter, walk};

/// All that must be the same of an op in two blocks that merge. An operand from the block itself has its position.
type OpShape<'a> = (OpName, &'a [Option<Attribute>], Dictionary, Vec<(Type, Option<usize>)>, Vec<Type>);
type BlockShape<'a> = (Vec<BlockId>, Vec<Type>, Vec<OpShape<'a>>);

/// An operand that comes from outside its block.
struct Input {
    op: OpId,
    index: usize,
    value: ValueId,
}

/// `None` for a block that cannot merge: one with nested blocks, or whose values are used elsewhere.
fn shape(block: Block<'_>) -> Option<(BlockShape<'_>, Vec<Input>)> {
    let defined = block.arguments().chain(block.ops().flat_map(Op::results));
    let positions: HashMap<Value<'_>, usize> = defined.zip(0..).collect();
    let escapes = positions.keys().flat_map(|value| value.users()).any(|user| user.block() != Some(block));
    if escapes || block.ops().any(Op::has_regions) || block.successors().any(|successor| successor == block) {
        return None;
    }
    let (mut inputs, mut ops) = (Vec::new(), Vec::new());
    for op in block.ops() {
        for (index, operand) in op.operands().enumerate().filter(|(_, operand)| !positions.contains_key(operand)) {
            // The result of a branch cannot be passed by that branch.
            if operand.defining_op().is_some_and(|source| source.has_successors()) {
                return None;
            }
            inputs.push(Input { op: op.id(), index, value: operand.id() });
        }
        let operands = op.operands().map(|operand| (operand.ty(), positions.get(&operand).copied())).collect();
        ops.push((op.name(), op.properties(), op.discardable_attributes(), operands, op.results().types().collect()));
    }
    Some(((block.successors().map(Block::id).collect(), block.arguments().types().collect(), ops), inputs))
}

/// Changes to what branches pass, which are made together so that a switch is read and written once.
#[derive(Default)]
struct Branches {
    is_editable: HashMap<OpId, bool>,
    /// The branches to change, in the order in which they were met.
    order: Vec<OpId>,
    changes: HashMap<OpId, HashMap<usize, Change>>,
}

enum Change {
    Append(Vec<ValueId>),
    /// For each argument of the successor, whether it stays.
    Retain(Vec<bool>),
}

impl Branches {
    fn can_change(&mut self, target: Block<'_>) -> bool {
        target.uses().map(|edge| edge.user()).all(|branch| {
            *self.is_editable.entry(branch.id()).or_insert_with(|| Rewriter::can_edit_successor_operands(branch))
        })
    }

    fn change(&mut self, target: Block<'_>, change: impl Fn() -> Change) {
        for edge in target.uses() {
            let changes = self.changes.entry(edge.user().id()).or_default();
            if changes.is_empty() {
                self.order.push(edge.user().id());
            }
            changes.insert(edge.index(), change());
        }
    }

    fn apply(self, rewriter: &mut Rewriter<'_>) {
        for branch in self.order {
            rewriter.edit_successor_operands(branch, |index, operands| match self.changes[&branch].get(&index) {
                Some(Change::Append(values)) => operands.extend(values),
                Some(Change::Retain(kept)) => {
                    let mut kept = kept[kept.len() - operands.len()..].iter();
                    operands.retain(|_| kept.next() == Some(&true));
                }
                None => {}
            });
        }
    }
}

fn clusters<'a>(blocks: impl Iterator<Item = Block<'a>>) -> Vec<Vec<(BlockId, Vec<Input>)>> {
    let (mut numbers, mut clusters) = (HashMap::new(), Vec::new());
    for block in blocks.filter(|block| !block.is_entry()) {
        let Some((shape, inputs)) = shape(block) else { continue };
        let number = *numbers.entry(shape).or_insert(clusters.len());
        clusters.resize_with(clusters.len().max(number + 1), Vec::new);
        clusters[number].push((block.id(), inputs));
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters
}

/// Merges blocks into the first. Each distinct way in which their inputs differ becomes an argument.
fn merge(rewriter: &mut Rewriter<'_>, cluster: &[(BlockId, Vec<Input>)], branches: &mut Branches) -> bool {
    let (leader, inputs) = &cluster[0];
    let column = |position: usize| cluster.iter().map(|(_, inputs)| inputs[position].value).collect::<Vec<_>>();
    let columns = inputs.iter().zip((0..).map(column));
    let differing: Vec<_> =
        columns.filter(|(input, column)| column.iter().any(|&value| value != input.value)).collect();
    if !differing.is_empty() && !cluster.iter().all(|&(block, _)| branches.can_change(rewriter.block(block))) {
        return false;
    }
    let (mut arguments, mut added) = (HashMap::new(), Vec::new());
    for (input, column) in &differing {
        let argument = *arguments.entry(column).or_insert_with(|| {
            added.push(column);
            let (ty, location) = (rewriter.value(input.value).ty(), rewriter.value(input.value).location());
            rewriter.add_argument(*leader, ty, location)
        });
        rewriter.set_operand(input.op, input.index, argument);
    }
    for (member, &(block, _)) in cluster.iter().enumerate().filter(|_| !added.is_empty()) {
        branches.change(rewriter.block(block), || Change::Append(added.iter().map(|column| column[member]).collect()));
    }
    for &(block, _) in &cluster[1..] {
        rewriter.replace_block_uses(block, *leader);
        rewriter.erase_blocks(&[block]);
    }
    true
}

pub(super) fn merge_identical_blocks(rewriter: &mut Rewriter<'_>, scope: RegionId) -> bool {
    let mut has_changed = false;
    let regions: Vec<RegionId> = walk::local_regions(rewriter.region(scope)).map(Region::id).collect();
    for region in regions {
        if rewriter.region(region).single_block().is_some() {
            continue;
        }
        let mut candidates: Vec<BlockId> = rewriter.region(region).blocks().map(Block::id).collect();
        let positions: HashMap<BlockId, usize> = candidates.iter().copied().zip(0..).collect();
        while !candidates.is_empty() {
            candidates = merge_once(rewriter, &candidates);
            has_changed |= !candidates.is_empty();
            candidates.retain(|&block| rewriter.module().get_block(block).is_some());
            candidates.sort_by_key(|block| positions[block]);
            candidates.dedup();
        }
    }
    has_changed
}

/// Merges those of `blocks` that are alike. Returns the blocks that may now be, which are none if nothing has merged.
fn merge_once(rewriter: &mut Rewriter<'_>, blocks: &[BlockId]) -> Vec<BlockId> {
    let mut branches = Branches::default();
    let mut touched = HashSet::new();
    let mut next = Vec::new();
    for cluster in clusters(blocks.iter().map(|&block| rewriter.block(block))) {
        let members = cluster.iter().map(|&(block, _)| block);
        // A merge changes the branches before it, whose blocks must then be read again.
        if members.clone().any(|block| touched.contains(&block)) {
            next.extend(members);
        } else if merge(rewriter, &cluster, &mut branches) {
            let leader = rewriter.block(cluster[0].0);
            touched.extend(leader.predecessors().map(Block::id));
            next.push(leader.id());
        }
    }
    branches.apply(rewriter);
    next.extend(touched);
    next
}

/// For each argument of a block, the value that every branch passes to it, if they agree.
fn common_values(block: Block<'_>) -> Option<Vec<Option<ValueId>>> {
    let mut common: Option<Vec<Option<ValueId>>> = None;
    for edge in block.uses() {
        let passed = edge.user().interface::<dyn BranchOpInterface>()?.successor_operands(edge.index());
        let values = std::iter::repeat_n(None, passed.produced).chain(passed.forwarded.map(|value| Some(value.id())));
        common = Some(match common {
            None => values.collect(),
            Some(known) => values.zip(known).map(|(value, known)| value.filter(|_| value == known)).collect(),
        });
    }
    common.filter(|common| common.iter().any(Option::is_some))
}

pub(super) fn drop_redundant_arguments(rewriter: &mut Rewriter<'_>, scope: RegionId) -> bool {
    let blocks = walk::local_regions(rewriter.region(scope)).flat_map(|region| region.blocks().skip(1));
    let blocks: Vec<BlockId> = blocks.filter(|block| !block.arguments().is_empty()).map(Block::id).collect();
    let mut branches = Branches::default();
    let mut trimmed = Vec::new();
    for block in blocks {
        let view = rewriter.block(block);
        let Some(common) = common_values(view).filter(|_| branches.can_change(view)) else { continue };
        let kept: Vec<bool> = common.iter().map(Option::is_none).collect();
        branches.change(view, || Change::Retain(kept.clone()));
        for (argument, value) in view.arguments().ids().into_iter().zip(common) {
            if let Some(value) = value {
                rewriter.replace_all_uses(argument, value);
            }
        }
        trimmed.push((block, kept));
    }
    branches.apply(rewriter);
    for (block, kept) in &trimmed {
        rewriter.retain_arguments(*block, |index| kept[index]);
    }
    !trimmed.is_empty()
}
