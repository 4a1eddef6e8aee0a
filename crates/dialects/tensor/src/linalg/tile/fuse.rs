//! Computing only the part of a tensor that a tile needs, right where it is needed.

use hashbrown::HashMap;
use mlirs::dialects::tensor::{self, ExtractSliceOp};
use mlirs::interfaces::destination_style::DestinationStyleOpInterface;
use mlirs::interfaces::tiling::{Span, tiling_of};
use mlirs::pass::{Rewriter, is_memory_effect_free};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::Slice;
use mlirs::{Build, InsertionPoint, Mapping, Op, OpId, Value, ValueId};

use super::Tiling;

/// The tile of the op that makes `value` which gives just what `extraction` takes of it.
fn tile_for(value: Value<'_>, extraction: ExtractSliceOp<'_>) -> Option<Vec<Option<Span>>> {
    let producer = value.defining_op().filter(|&op| is_memory_effect_free(op))?;
    let model = tiling_of(producer)?;
    let slice = extraction.slice();
    if !slice.has_unit_strides(producer) || (*extraction).result(0).ty().shape()?.len() != slice.sizes.len() {
        return None;
    }
    let mut tile = vec![None; model.iterator_types(producer).len()];
    for (at, position) in model.result_loops(producer, value.index())?.into_iter().enumerate() {
        let span = Span { offset: slice.offsets[at], size: slice.sizes[at] };
        if span.offset != Mixed::Static(0) || !is_size_of(span.size, value, at, extraction.source()) {
            tile[position] = Some(model.can_tile(producer, position).then_some(span)?);
        }
    }
    Some(tile)
}

/// Whether `size` is that of a dimension of `value`, or of `alike`, which has its shape.
fn is_size_of(size: Mixed, value: Value<'_>, dimension: usize, alike: Value<'_>) -> bool {
    match size {
        Mixed::Static(size) => value.ty().shape().is_some_and(|shape| shape[dimension] == size),
        Mixed::Dynamic(size) => defined_by::<tensor::DimOp>(value.module().value(size))
            .is_some_and(|dim| [value, alike].contains(&dim.source()) && dim.dimension() == Some(dimension)),
    }
}

/// Makes a tile of `producer` before `extraction`, and replaces that with the tile's result at `result`.
fn replace_with_tile(
    rewriter: &mut Rewriter<'_>,
    extraction: OpId,
    producer: OpId,
    result: usize,
    tile: &[Option<Span>],
) -> Option<OpId> {
    let model = tiling_of(rewriter.op(producer))?;
    rewriter.set_insertion_point(InsertionPoint::Before(extraction));
    rewriter.set_location(rewriter.op(producer).location());
    let tiled = model.tile(rewriter, producer, tile).op;
    let ty = rewriter.op(extraction).result(0).ty();
    let part = tensor::cast(rewriter, ty, rewriter.op(tiled).result(result).id());
    rewriter.set_insertion_point(InsertionPoint::After(tiled));
    rewriter.replace_op(extraction, &[part]);
    Some(tiled)
}

/// Replaces a `tensor.extract_slice` with a tile of the op that makes its source. Gives the new op, or changes nothing.
/// The whole op stays.
pub fn fuse_producer_of_slice(rewriter: &mut Rewriter<'_>, extraction: OpId) -> Option<OpId> {
    let view = rewriter.view::<ExtractSliceOp>(extraction)?;
    let tile = tile_for(view.source(), view)?;
    let producer = view.source().defining_op()?.id();
    replace_with_tile(rewriter, extraction, producer, view.source().index(), &tile)
}

/// If `value` is a tensor that the innermost loop carries, and each of its elements is in one tile: the position of its
/// first value among the operands of the outermost loop.
fn carried_from(value: Value<'_>, tiling: &Tiling) -> Option<usize> {
    let block = value
        .block()
        .filter(|block| value.is_argument() && block.parent().map(Op::id) == tiling.loops.last().copied())?;
    let from_end = block.arguments().len() - value.index();
    let result = tiling.is_partitioned.len().checked_sub(from_end)?;
    tiling.is_partitioned[result].then(|| value.module().op(tiling.loops[0]).operands().len() - from_end)
}

/// Fuses the op that gives a carried tensor its first value. The loops then start from that op's own destination.
fn fuse_destination(rewriter: &mut Rewriter<'_>, extraction: OpId, tiling: &Tiling, operand: usize) -> Option<OpId> {
    let view = rewriter.view::<ExtractSliceOp>(extraction)?;
    let first = rewriter.op(tiling.loops[0]).operand(operand);
    let tile = tile_for(first, view)?;
    let producer = first.defining_op().filter(|op| op.results().len() == 1)?;
    let init = producer.interface::<dyn DestinationStyleOpInterface>()?.tied_operand(0)?;
    let destination = producer.operand(init).id();
    let carried = view.source().id();
    let producer = producer.id();
    rewriter.set_insertion_point(InsertionPoint::Before(extraction));
    let copy = rewriter.clone_op(producer, &mut Mapping::new());
    rewriter.set_operand(copy, init, carried);
    let tiled = replace_with_tile(rewriter, extraction, copy, 0, &tile);
    rewriter.erase_op(copy);
    rewriter.set_operand(tiling.loops[0], operand, destination);
    tiled
}

/// Fuses into the loops of `tiling` the producers of its op's operands, and theirs in turn, as far as `accepts` allows.
/// A producer that is then unused is erased. Gives the new ops.
pub fn fuse_producers(rewriter: &mut Rewriter<'_>, tiling: &Tiling, accepts: impl Fn(Op<'_>) -> bool) -> Vec<OpId> {
    let Some(block) = rewriter.op(tiling.op).block().filter(|_| !tiling.loops.is_empty()).map(|block| block.id())
    else {
        return Vec::new();
    };
    let mut fused = Vec::new();
    let mut producers = Vec::new();
    // Depth first and from the left, so a part that is needed twice is computed once, before both users.
    let mut parts: HashMap<(ValueId, Vec<Mixed>), (OpId, usize)> = HashMap::new();
    let slices_for = |op: Op<'_>| -> Vec<OpId> {
        let slices = op.operands().filter_map(defined_by::<ExtractSliceOp>);
        slices.filter(|slice| slice.block().map(|own| own.id()) == Some(block)).map(|slice| slice.id()).rev().collect()
    };
    let mut pending = slices_for(rewriter.op(tiling.op));
    while let Some(extraction) = pending.pop() {
        let Some(view) = rewriter.module().get_op(extraction).and_then(Op::downcast::<ExtractSliceOp>) else {
            continue;
        };
        let carried = carried_from(view.source(), tiling);
        let source = carried.map_or(view.source(), |operand| rewriter.op(tiling.loops[0]).operand(operand));
        let Some(producer) = source.defining_op().filter(|&op| accepts(op)).map(Op::id) else { continue };
        let result = source.index();
        let slice: Slice = view.slice();
        let key = (source.id(), slice.lists().concat());
        let earlier = parts.get(&key).map(|&(op, result)| rewriter.op(op).result(result));
        let is_reusable = |part: &Value<'_>| {
            part.ty() == (*view).result(0).ty() && part.defining_op().is_some_and(|op| op.is_before(*view))
        };
        if let Some(part) = earlier.filter(|part| carried.is_none() && is_reusable(part)).map(|part| part.id()) {
            rewriter.replace_op(extraction, &[part]);
            continue;
        }
        let tiled = match carried {
            Some(operand) => fuse_destination(rewriter, extraction, tiling, operand),
            None => fuse_producer_of_slice(rewriter, extraction),
        };
        let Some(tiled) = tiled else { continue };
        parts.insert(key, (tiled, result));
        pending.extend(slices_for(rewriter.op(tiled)));
        fused.push(tiled);
        producers.push(producer);
    }
    rewriter.set_insertion_point(InsertionPoint::After(tiling.loops[0]));
    erase_unused(rewriter, producers);
    fused
}

/// Erases those of `ops` that nothing else uses, in any order of dependence.
fn erase_unused(rewriter: &mut Rewriter<'_>, mut ops: Vec<OpId>) {
    let all: hashbrown::HashSet<OpId> = ops.iter().copied().collect();
    while let Some(id) = ops.pop() {
        let Some(op) = rewriter.module().get_op(id).filter(|op| !op.is_used()) else { continue };
        ops.extend(op.operands().filter_map(|operand| operand.defining_op()).map(Op::id).filter(|op| all.contains(op)));
        rewriter.erase_op(id);
    }
}
