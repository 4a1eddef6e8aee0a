//! Computing the part of a tensor that a loop needs inside that loop.

use std::collections::{BTreeSet, VecDeque};

use mlirs::dialects::linalg::PackOp;
use mlirs::dialects::scf;
use mlirs::dialects::tensor::{self, ExtractSliceOp, PadOp, ParallelInsertSliceOp};
use mlirs::interfaces::structured::{is_structured, reads_operand};
use mlirs::pass::{Rewriter, is_memory_effect_free, is_trivially_dead};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::{Slice, kept};
use mlirs::{Build, Mapping, Op, OpId, Result, Value, ValueId};

use super::super::relayout::Relayout;
use super::tiles::{self, Part, can_cut, init_positions, is_tileable, result_loops};
use super::tiling::{TileOptions, Tiled, cut_positions, tile_beside, tile_with};
use crate::building::Shorthand;

/// The most ops that are fused into one nest. A part that is needed along several paths is computed for each, so their
/// number can double with each level of producers.
const MAX_FUSED: usize = 1 << 14;

/// For each loop of the op that makes `value`, the dimension of `slice` that it runs along, if a tile can give that.
fn loops_for(value: Value<'_>, slice: &Slice) -> Option<Vec<Option<usize>>> {
    let op = value.defining_op().filter(|&op| is_tileable(op) && is_memory_effect_free(op))?;
    (slice.has_unit_strides(op) && (!op.is::<PadOp>() || can_cut(op, 0))).then_some(())?;
    let shape = value.ty().shape()?;
    let is_whole = |at: usize, size: Mixed| {
        let measures = |size: ValueId| {
            let query = defined_by::<tensor::DimOp>(op.module().value(size));
            let is_alike = |source: Value<'_>| source == value || op.operands().any(|operand| operand == source);
            query.is_some_and(|query| query.dimension() == Some(at) && is_alike(query.source()))
        };
        slice.offsets[at].constant(op) == Some(0)
            && (slice.sizes[at].is_same_as(size, op)
                || Mixed::operands(&slice.sizes[at..=at]).into_iter().any(measures))
    };
    let loops = result_loops(op, value.index())?;
    if op.is::<PackOp>() {
        (loops.len()..).zip(Relayout::of(op).tiles).all(|(at, tile)| is_whole(at, tile)).then_some(())?;
    }
    let mut dimensions = vec![None; tiles::iterators(op).len()];
    for (at, position) in loops.into_iter().enumerate() {
        dimensions[position] = Some(at).filter(|&at| can_cut(op, position) || is_whole(at, shape[at].into()));
        dimensions[position]?;
    }
    Some(dimensions)
}

/// Makes the tile of `producer` that gives what `extraction` takes of its `result`, at the insertion point. Gives it,
/// and the value for the extraction.
fn part_for(rewriter: &mut Rewriter<'_>, producer: OpId, result: usize, extraction: OpId) -> Option<(Part, ValueId)> {
    let view = rewriter.view::<ExtractSliceOp>(extraction)?;
    let (slice, ty, dropped) = (view.slice(), view.result().ty(), view.dropped_dimensions());
    let dimensions = loops_for(rewriter.op(producer).result(result), &slice)?;
    let is_cut: Vec<bool> =
        (0..dimensions.len()).map(|at| dimensions[at].is_some() && can_cut(rewriter.op(producer), at)).collect();
    let mut tile = Slice::from_origin(vec![Mixed::Static(0); dimensions.len()]);
    if is_structured(rewriter.op(producer)) || dimensions.contains(&None) {
        tile.sizes = tiles::domain(rewriter, producer);
    }
    for (position, at) in dimensions.into_iter().enumerate().filter_map(|(position, at)| Some((position, at?))) {
        (tile.offsets[position], tile.sizes[position]) = (slice.offsets[at], slice.sizes[at]);
    }
    let part = tiles::make_part(rewriter, producer, &tile, &is_cut);
    let mut value = part.values[result];
    if dropped.contains(&true) {
        let sizes = Slice::from_origin(slice.sizes.clone());
        let reduced = tensor::reshaped_type(ty, &kept(&Mixed::numbers(&slice.sizes), &dropped));
        value = tensor::extract_slice_as(rewriter, reduced, value, &sizes);
    }
    Some((part, tensor::cast(rewriter, ty, value)))
}

/// As [`part_for`], with the sizes measured right there, and into `destination` if there is one.
fn part_of_copy(
    rewriter: &mut Rewriter<'_>,
    source: ValueId,
    extraction: OpId,
    destination: Option<ValueId>,
) -> Option<(Part, ValueId)> {
    let value = rewriter.value(source);
    loops_for(value, &rewriter.view::<ExtractSliceOp>(extraction)?.slice())?;
    let (producer, result) = (value.defining_op()?.id(), value.index());
    rewriter.aim(extraction);
    rewriter.set_location(rewriter.op(producer).location());
    let copy = rewriter.clone_op(producer, &mut Mapping::new());
    if let Some((destination, &at)) = destination.zip(init_positions(rewriter.op(copy)).get(result)) {
        rewriter.set_operand(copy, at, destination);
    }
    let part = part_for(rewriter, copy, result, extraction);
    rewriter.erase_op(copy);
    part
}

/// The destination of the op that makes `value`, if it has one.
fn own_destination(value: Value<'_>) -> Option<ValueId> {
    let op = value.defining_op()?;
    Some(op.operand(*init_positions(op).get(value.index())?).id())
}

/// Moves slices up as far as they go, and gives those that are left.
fn clean_up(rewriter: &mut Rewriter<'_>, slices: Vec<OpId>) -> Vec<OpId> {
    let mut left = Vec::new();
    let mut moved = Vec::new();
    for first in slices.into_iter().rev() {
        let mut slice = Some(first).filter(|&slice| rewriter.module().get_op(slice).is_some());
        while let Some(id) = slice {
            let source = rewriter.op(id).operand(0).defining_op().map(Op::id);
            slice = tensor::move_slice_up(rewriter, id);
            if slice.is_none() {
                if id == first { left.push(id) } else { moved.push(id) }
            }
            // What was made for an earlier step of the way is not needed.
            if let Some(source) =
                source.filter(|&op| id != first && slice.is_some() && is_trivially_dead(rewriter.op(op)))
            {
                rewriter.erase_op(source);
            }
        }
    }
    left.reverse();
    [left, moved].concat()
}

/// Tiles `id`, and computes inside its loops the parts of its operands that a tile needs, as far up as the producers can
/// be tiled. With `cleans_up`, slices move up through slices and reshapes on the way.
pub fn tile_and_fuse(rewriter: &mut Rewriter<'_>, id: OpId, options: &TileOptions, cleans_up: bool) -> Result<Tiled> {
    if cut_positions(rewriter.op(id), options, |_| true)?.is_empty() {
        return tile_with(rewriter, id, options);
    }
    let (part, loops, results) = tile_beside(rewriter, id, options)?;
    let op = rewriter.op(id);
    // A destination may be computed tile by tile only if each of its elements is in just one tile.
    let is_partitioned = |result| {
        let covered = result_loops(op, result).unwrap_or_default();
        (0..options.sizes.len()).all(|position| !options.cuts(position) || covered.contains(&position))
    };
    let is_partitioned: Vec<bool> = (0..results.len()).map(is_partitioned).collect();
    let mut whole_ops = Vec::new();
    let mut pending = VecDeque::new();
    let mut slices = part.slices;
    while whole_ops.len() < MAX_FUSED {
        let new = std::mem::take(&mut slices);
        pending.extend(if cleans_up { clean_up(rewriter, new) } else { new });
        let Some(extraction) = pending.pop_front() else { break };
        let Some(view) = rewriter.module().get_op(extraction).and_then(Op::downcast::<ExtractSliceOp>) else {
            continue;
        };
        let (sliced, extracted) = (view.source(), view.result().id());
        let carrier = sliced.block().and_then(|block| block.parent()).filter(|_| sliced.is_argument());
        let mut init = None;
        if let Some(carrier) = carrier.filter(|carrier| loops.last() == Some(&carrier.id())) {
            let from_end = carrier.region(0).arguments().len() - sliced.index();
            if !is_partitioned[results.len() - from_end] {
                continue;
            }
            init = Some(rewriter.op(loops[0]).operands().len() - from_end);
        }
        let source = init.map_or(sliced, |at| rewriter.op(loops[0]).operand(at));
        let Some(producer) = source.defining_op().map(Op::id) else { continue };
        let first_value = own_destination(source);
        let destination = init.map(|_| sliced.id());
        let Some((part, value)) = part_of_copy(rewriter, source.id(), extraction, destination) else { continue };
        rewriter.replace_all_uses(extracted, value);
        if let Some((at, first_value)) = init.zip(first_value) {
            rewriter.set_operand(loops[0], at, first_value);
        }
        whole_ops.push(producer);
        slices = part.slices;
    }
    rewriter.replace_op(id, &results);
    for producer in whole_ops {
        if rewriter.module().get_op(producer).is_some_and(|op| !op.is_used()) {
            rewriter.erase_op(producer);
        }
    }
    Ok(Tiled { op: part.op, loops })
}

/// The shared output of the `scf.forall` `container` that starts as `value`: its position as an operand, and its argument.
fn shared_output<'a>(container: Op<'a>, value: Value<'a>) -> Option<(usize, Value<'a>)> {
    let outputs = container.downcast::<scf::ForallOp>()?.outputs();
    let at = outputs.into_iter().position(|output| output == value)?;
    let arguments = container.region(0).arguments();
    Some((outputs.range().start + at, arguments.get(arguments.len() - outputs.len() + at)?))
}

/// The argument of the loop `inner` that starts as `tensor`, directly or by way of the loops around it.
fn carried_as<'a>(inner: Op<'a>, tensor: Value<'a>) -> Option<Value<'a>> {
    let first_value = |argument: &Value<'a>| {
        let block = argument.block().filter(|_| argument.is_argument())?;
        let owner = block.parent().filter(|op| op.is::<scf::ForOp>() || op.is::<scf::ForallOp>())?;
        let from_end =
            Some(block.arguments().len() - argument.index()).filter(|&count| count <= owner.results().len())?;
        Some(owner.operand(owner.operands().len() - from_end))
    };
    let mut arguments = inner.regions().next()?.arguments();
    arguments.find(|argument| std::iter::successors(first_value(argument), first_value).any(|value| value == tensor))
}

fn fuse_slice(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<OpId> {
    let (op, outer) = (rewriter.op(producer), rewriter.op(container));
    let mut users = op.results().flat_map(Value::users).filter_map(Op::downcast::<ExtractSliceOp>);
    let extraction = users.find(|user| outer.contains(**user) && user.source().defining_op() == Some(op))?;
    drop(users);
    let source = extraction.source();
    // An op that only overwrites its destination can just as well write where the loop does.
    let init =
        init_positions(op).get(source.index()).copied().filter(|&at| is_structured(op) && !reads_operand(op, at));
    let shared = init.and_then(|at| carried_as(extraction.parent()?, op.operand(at))).map(ValueId::from);
    let (extraction, is_in_loop) = (extraction.id(), outer.name().implements("LoopLikeOpInterface"));
    let (source, result) = (source.id(), source.index());
    let (part, value) = if is_in_loop {
        part_of_copy(rewriter, source, extraction, shared)?
    } else {
        rewriter.aim(extraction);
        part_for(rewriter, producer, result, extraction)?
    };
    rewriter.replace_op(extraction, &[value]);
    Some(part.op)
}

fn fuse_shared_output(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<OpId> {
    let (op, outer) = (rewriter.op(producer), rewriter.op(container));
    let (source, (at, argument)) = op.results().find_map(|result| Some((result, shared_output(outer, result)?)))?;
    // Any other reader would see the tensor from before the producer.
    let mut readers =
        argument.users().filter(|user| !user.is::<ParallelInsertSliceOp>() && !user.is::<tensor::DimOp>());
    let extraction = readers.next().filter(|reader| reader.is::<ExtractSliceOp>() && readers.next().is_none())?.id();
    drop(readers);
    let first_value = own_destination(source)?;
    let (part, value) = part_of_copy(rewriter, source.id(), extraction, Some(argument.id()))?;
    rewriter.replace_op(extraction, &[value]);
    rewriter.set_operand(container, at, first_value);
    Some(part.op)
}

fn fuse_copy(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<OpId> {
    let (op, outer) = (Some(rewriter.op(producer)).filter(|&op| is_memory_effect_free(op))?, rewriter.op(container));
    let mut uses = op.results().flat_map(|result| result.uses().map(move |operand| (result.index(), operand)));
    let (result, operand) = uses.find(|(_, operand)| operand.user() != outer && outer.contains(operand.user()))?;
    drop(uses);
    let (user, operand) = (operand.user(), operand.index());
    let place = user.parent().filter(|parent| parent.is::<scf::InParallelOp>()).unwrap_or(user).id();
    let user = user.id();
    rewriter.aim(place);
    let copy = rewriter.clone_op(producer, &mut Mapping::new());
    rewriter.set_operand(user, operand, rewriter.op(copy).result(result).id());
    Some(copy)
}

/// Has `container` compute what it uses of `producers`: a tile for each slice that it takes, and otherwise a copy of the
/// whole op. Gives the new ops. The producers stay for their other users.
pub fn fuse_into(rewriter: &mut Rewriter<'_>, producers: &[OpId], container: OpId) -> Result<Vec<OpId>> {
    let use_count = |rewriter: &Rewriter<'_>, producer: OpId| {
        let outer = rewriter.op(container);
        let op = rewriter.module().get_op(producer).filter(|&op| !outer.contains(op));
        op.into_iter().flat_map(Op::results).flat_map(Value::users).filter(|&user| outer.contains(user)).take(2).count()
    };
    let mut seen = hashbrown::HashSet::new();
    let producers: Vec<OpId> = producers.iter().copied().filter(|&producer| seen.insert(producer)).collect();
    let mut remaining: hashbrown::HashMap<OpId, usize> = producers.iter().copied().zip(0..).collect();
    // The positions of those that the container may use by now.
    let mut candidates: BTreeSet<usize> = (0..producers.len()).collect();
    let mut fused = Vec::new();
    while !remaining.is_empty() {
        let next = candidates.pop_first().map(|at| producers[at]);
        let producer =
            next.ok_or_else(|| rewriter.refusal(container, "could not find next producer to fuse into container"))?;
        match use_count(rewriter, producer) {
            0 => continue,
            1 => _ = remaining.remove(&producer),
            _ => candidates.extend(remaining.get(&producer)),
        }
        let earlier = rewriter.op(producer).walk().flat_map(Op::operands).filter_map(Value::defining_op);
        candidates.extend(earlier.filter_map(|op| remaining.get(&op.id())));
        if fused.len() == MAX_FUSED {
            return Err(
                rewriter.refusal(container, format_args!("would hold more than the limit of {MAX_FUSED} fused ops"))
            );
        }
        let op =
            [fuse_slice, fuse_shared_output, fuse_copy].iter().find_map(|fuse| fuse(rewriter, producer, container));
        fused.push(op.ok_or_else(|| rewriter.refusal(producer, "can be neither tiled nor copied into the container"))?);
    }
    Ok(fused)
}
