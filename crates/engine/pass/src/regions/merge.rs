//! Merging blocks that differ only in the values that they take from outside, and dropping needless arguments.

use hashbrown::HashMap;
use mlirs_ir::{
    Attribute, Block, BlockId, BranchOpInterface, Dictionary, Op, OpId, OpName, Region, RegionId, Type, Value, ValueId,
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

fn has_editable_predecessors(block: Block<'_>) -> bool {
    block.uses().all(|edge| Rewriter::can_edit_successor_operands(edge.user()))
}

fn edges_to(block: Block<'_>) -> Vec<(OpId, usize)> {
    block.uses().map(|edge| (edge.user().id(), edge.index())).collect()
}

fn clusters(region: Region<'_>) -> Vec<Vec<(BlockId, Vec<Input>)>> {
    let (mut numbers, mut clusters) = (HashMap::new(), Vec::new());
    for block in region.blocks().skip(1) {
        let Some((shape, inputs)) = shape(block) else { continue };
        let number = *numbers.entry(shape).or_insert(clusters.len());
        clusters.resize_with(clusters.len().max(number + 1), Vec::new);
        clusters[number].push((block.id(), inputs));
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters
}

/// Merges blocks into the first. Each distinct way in which their inputs differ becomes an argument.
fn merge(rewriter: &mut Rewriter<'_>, cluster: &[(BlockId, Vec<Input>)]) -> bool {
    let (leader, inputs) = &cluster[0];
    let column = |position: usize| cluster.iter().map(|(_, inputs)| inputs[position].value).collect::<Vec<_>>();
    let columns = inputs.iter().zip((0..).map(column));
    let differing: Vec<_> =
        columns.filter(|(input, column)| column.iter().any(|&value| value != input.value)).collect();
    if !differing.is_empty() && !cluster.iter().all(|&(block, _)| has_editable_predecessors(rewriter.block(block))) {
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
        for (branch, edge) in edges_to(rewriter.block(block)) {
            rewriter.edit_successor_operands(branch, |index, operands| {
                operands.extend(added.iter().filter(|_| index == edge).map(|column| column[member]));
            });
        }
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
        loop {
            let (mut has_merged, mut touched) = (false, hashbrown::HashSet::new());
            for cluster in clusters(rewriter.region(region)) {
                // A merge changes the branches before it, whose blocks must then be read again.
                if cluster.iter().all(|(block, _)| !touched.contains(block)) {
                    let blocks = cluster.iter().flat_map(|&(block, _)| rewriter.block(block).predecessors());
                    let predecessors: Vec<BlockId> = blocks.map(Block::id).collect();
                    if merge(rewriter, &cluster) {
                        touched.extend(predecessors);
                        has_merged = true;
                    }
                }
            }
            if !has_merged {
                break;
            }
            has_changed = true;
        }
    }
    has_changed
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
    common.filter(|common| common.iter().any(Option::is_some) && has_editable_predecessors(block))
}

pub(super) fn drop_redundant_arguments(rewriter: &mut Rewriter<'_>, scope: RegionId) -> bool {
    let blocks = walk::local_regions(rewriter.region(scope)).flat_map(|region| region.blocks().skip(1));
    let blocks: Vec<BlockId> = blocks.filter(|block| !block.arguments().is_empty()).map(Block::id).collect();
    let mut has_changed = false;
    for block in blocks {
        let Some(common) = common_values(rewriter.block(block)) else { continue };
        for (argument, &value) in rewriter.block(block).arguments().ids().into_iter().zip(&common) {
            value.into_iter().for_each(|value| rewriter.replace_all_uses(argument, value));
        }
        for (branch, edge) in edges_to(rewriter.block(block)) {
            rewriter.edit_successor_operands(branch, |index, operands| {
                if index == edge {
                    let mut common = common[common.len() - operands.len()..].iter();
                    operands.retain(|_| common.next() == Some(&None));
                }
            });
        }
        rewriter.retain_arguments(block, |index| common[index].is_none());
        has_changed = true;
    }
    has_changed
}
