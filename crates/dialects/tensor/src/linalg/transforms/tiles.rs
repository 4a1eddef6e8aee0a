//! One tile of an op: of a structured op, a pad, a pack, an unpack, or any op with the tiling interface.
//!
//! A tile is a [`Slice`] of the op's loops. Its index arithmetic is that of MLIR, step for step, so that a schedule
//! gives the same text in both; what turns out to be unused is left for canonicalization.

use mlirs::dialects::affine::{AffineApplyOp, ValueMap, make_composed_apply, make_composed_folded_apply};
use mlirs::dialects::linalg::{PackOp, SoftmaxOp, UnPackOp, loop_sizes, slice_of};
use mlirs::dialects::tensor::{self, PadOp};
use mlirs::dialects::{arith, scf};
use mlirs::interfaces::affine::{Expr, Map, constant, dim, symbol};
use mlirs::interfaces::destination_style::DestinationStyleOpInterface;
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, is_scalar, is_structured};
use mlirs::interfaces::tiling::{Span, tiling_of};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::Slice;
use mlirs::{AffineExpr, AffineKind, AffineOperator, Build, InsertionPoint, Mapping, Op, OpId, Type, ValueId};

use super::super::payload::counter_reads;
use super::super::relayout::{Relayout, padding_of};
use super::super::tile::only_rises;
use super::copy_onto;
use crate::building::{Shorthand, emit, inverse, permuted};

/// The ops that do one tile.
pub(super) struct Part {
    pub op: OpId,
    /// For each result of the whole op, its part.
    pub values: Vec<ValueId>,
    /// The slices that have been taken of the operands.
    pub slices: Vec<OpId>,
    /// Where the values lie in the results, if that is known already.
    pub places: Option<Vec<Slice>>,
}

impl Part {
    fn of(rewriter: &Rewriter<'_>, op: OpId, slices: &[ValueId]) -> Self {
        let slices = slices.iter().map(|&slice| rewriter.definition(slice)).collect();
        Self { op, values: rewriter.op(op).results().ids(), slices, places: None }
    }
}

fn is_relayout(op: Op<'_>) -> bool {
    (op.is::<PackOp>() || op.is::<UnPackOp>()) && op.operands().types().all(|ty| !ty.is_memref())
}

/// Whether schedules can tile `op`.
pub fn is_tileable(op: Op<'_>) -> bool {
    is_relayout(op) || op.is::<PadOp>() || tiling_of(op).is_some()
}

fn rank_of(op: Op<'_>, operand: usize) -> usize {
    op.operand(operand).ty().shape().map_or(0, <[i64]>::len)
}

pub(super) fn iterators(op: Op<'_>) -> Vec<IteratorType> {
    match tiling_of(op) {
        Some(model) => model.iterator_types(op),
        None => vec![IteratorType::Parallel; rank_of(op, op.is::<UnPackOp>().into())],
    }
}

/// Whether the loop at `position` can be cut into spans that run one after another.
pub(super) fn can_cut(op: Op<'_>, position: usize) -> bool {
    match op.downcast::<PadOp>() {
        Some(pad) => pad.constant_padding_value().is_some(),
        None => tiling_of(op).is_none_or(|model| model.can_tile(op, position)),
    }
}

/// For each dimension of a result, the loop whose counter is its subscript. A pack's tiles have none.
pub(super) fn result_loops(op: Op<'_>, result: usize) -> Option<Vec<usize>> {
    tiling_of(op).map_or_else(|| Some((0..iterators(op).len()).collect()), |model| model.result_loops(op, result))
}

/// For each result, the position of its destination; none for a pad.
pub(super) fn init_positions(op: Op<'_>) -> Vec<usize> {
    let style = op.interface::<dyn DestinationStyleOpInterface>();
    (0..op.results().len()).filter_map(|result| style.as_ref()?.tied_operand(result)).collect()
}

/// How often each loop runs, computed just before the op.
pub(super) fn domain(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let point = rewriter.insertion_point();
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let op = rewriter.op(id);
    let count = iterators(op).len();
    let mut sizes = if let Some(nest) = LoopNest::of(op).filter(|_| is_structured(op)) {
        let sizes = loop_sizes(rewriter, id, &nest);
        sizes.into_iter().map(|size| rewriter.affine(dim(0), &[size])).collect()
    } else if let Some(model) = tiling_of(op) {
        model.loop_sizes(rewriter, id)
    } else {
        reify_result_shapes(rewriter, id).and_then(|mut shapes| shapes.pop()).expect("these ops know their sizes")
    };
    sizes.truncate(count);
    rewriter.set_insertion_point(point);
    sizes
}

fn last_positions(rewriter: &mut Rewriter<'_>, tile: &Slice) -> Vec<Mixed> {
    tile.sizes.iter().map(|&size| rewriter.affine(dim(0) - constant(1), &[size])).collect()
}

fn moves(subscript: AffineExpr) -> bool {
    subscript.parts().any(|part| part.as_dim().is_some())
}

/// The box of `operand` that the rounds of `tile` reach through `map`. `last` is each size of the tile, less 1.
fn reach(rewriter: &mut Rewriter<'_>, operand: ValueId, map: &Map, tile: &Slice, last: &[Mixed]) -> Slice {
    let mut span = |(at, &subscript): (usize, &AffineExpr)| {
        if !moves(subscript) || !only_rises(subscript) {
            return (Mixed::Static(0), tensor::dim(rewriter, operand, at));
        }
        let origin = subscript.evaluate(&vec![Some(0); map.dims], &[]).unwrap_or_default();
        let offset =
            make_composed_folded_apply(rewriter, &map.with_results([subscript - constant(origin)]), &tile.offsets);
        let end = make_composed_folded_apply(rewriter, &map.with_results([subscript]), last);
        (offset, rewriter.affine(symbol(0) + constant(1), &[end]))
    };
    let (offsets, sizes) = map.results.iter().enumerate().map(&mut span).unzip();
    Slice::contiguous(offsets, sizes)
}

/// Replaces the first `operands` of a structured op with the parts that `tile` needs. Gives those that are new.
pub(super) fn slice_operands(
    rewriter: &mut Rewriter<'_>,
    nest: &LoopNest,
    operands: &mut [ValueId],
    tile: &Slice,
) -> Vec<ValueId> {
    let last = last_positions(rewriter, tile);
    let mut boxes = Vec::new();
    for (at, (&operand, map)) in operands.iter().zip(&nest.maps).enumerate() {
        let ty = rewriter.ty(operand);
        // Even a whole destination is sliced, so that its part can be put back.
        if !is_scalar(ty) && (map.results.iter().copied().any(moves) || at >= nest.input_count && ty.is_tensor()) {
            boxes.push((at, reach(rewriter, operand, map, tile, &last)));
        }
    }
    let slice = |(at, slice): (usize, Slice)| {
        operands[at] = slice_of(rewriter, operands[at], &slice);
        operands[at]
    };
    boxes.into_iter().map(slice).collect()
}

/// Makes each `linalg.index` in a tile count from where the tile starts.
pub(super) fn offset_counters(rewriter: &mut Rewriter<'_>, tiled: OpId, offsets: &[Mixed]) {
    let point = rewriter.insertion_point();
    for (read, position) in counter_reads(body(rewriter.op(tiled))) {
        let own = rewriter.result(read);
        let users: Vec<_> = rewriter.value(own).uses().map(|operand| (operand.user().id(), operand.index())).collect();
        rewriter.set_insertion_point(InsertionPoint::After(read));
        let counter = rewriter.affine(dim(0) + dim(1), &[own.into(), offsets[position]]);
        let counter = rewriter.index(counter);
        users.into_iter().for_each(|(user, operand)| rewriter.set_operand(user, operand, counter));
    }
    rewriter.set_insertion_point(point);
}

/// Makes the ops that do `tile`, at the insertion point. `is_cut` says which loops it does not cover.
pub(super) fn make_part(rewriter: &mut Rewriter<'_>, id: OpId, tile: &Slice, is_cut: &[bool]) -> Part {
    let op = rewriter.op(id);
    let mut operands = op.operands().ids();
    if let Some(nest) = LoopNest::of(op).filter(|_| is_structured(op)) {
        let slices = slice_operands(rewriter, &nest, &mut operands, tile);
        let tiled = copy_onto(rewriter, id, &operands);
        offset_counters(rewriter, tiled, &tile.offsets);
        return Part::of(rewriter, tiled, &slices);
    }
    if op.is::<SoftmaxOp>() {
        let slices: Vec<ValueId> = operands.into_iter().map(|operand| slice_of(rewriter, operand, tile)).collect();
        let tiled = copy_onto(rewriter, id, &slices);
        return Part::of(rewriter, tiled, &slices);
    }
    if let Some(model) = tiling_of(op) {
        let span = |at: usize| is_cut[at].then(|| Span { offset: tile.offsets[at], size: tile.sizes[at] });
        let tiled = model.tile(rewriter, id, &(0..is_cut.len()).map(span).collect::<Vec<_>>());
        let slices = rewriter.op(tiled.op).operands().filter_map(defined_by::<tensor::ExtractSliceOp>);
        let slices: Vec<ValueId> = slices.map(|slice| slice.result().id()).collect();
        return Part { places: Some(tiled.result_slices), ..Part::of(rewriter, tiled.op, &slices) };
    }
    let make = match op {
        _ if op.is::<PackOp>() => pack_part,
        _ if op.is::<UnPackOp>() => unpack_part,
        _ => pad_part,
    };
    make(rewriter, id, tile)
}

/// Where a result of `part`, which does `tile`, lies in that of the whole op.
pub(super) fn place_of(rewriter: &mut Rewriter<'_>, id: OpId, part: &Part, tile: &Slice, result: usize) -> Slice {
    if let Some(places) = &part.places {
        return places[result].clone();
    }
    let op = rewriter.op(id);
    if let Some(nest) = LoopNest::of(op).filter(|_| is_structured(op)) {
        let at = init_positions(op)[result];
        let init = op.operand(at).id();
        let last = last_positions(rewriter, tile);
        return reach(rewriter, init, &nest.maps[at], tile, &last);
    }
    if op.is::<PackOp>() { packed_place(rewriter, id, tile) } else { tile.clone() }
}

fn packed_place(rewriter: &mut Rewriter<'_>, id: OpId, tile: &Slice) -> Slice {
    let mut place = Slice::from_origin(tensor::dims(rewriter, rewriter.op(id).operand(1).id()));
    place.offsets[..tile.sizes.len()].copy_from_slice(&tile.offsets);
    place.sizes[..tile.sizes.len()].copy_from_slice(&tile.sizes);
    place
}

/// Copies a pack or an unpack onto another source and destination.
fn relayout_onto(rewriter: &mut Rewriter<'_>, id: OpId, source: ValueId, destination: ValueId) -> OpId {
    let mut operands = rewriter.op(id).operands().ids();
    operands[..2].copy_from_slice(&[source, destination]);
    rewriter.make_like(id, &operands, &[rewriter.ty(destination)])
}

fn pack_part(rewriter: &mut Rewriter<'_>, id: OpId, tile: &Slice) -> Part {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let has_padding = padding_of(op).is_some();
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    let order = inverse(&layout.outer);
    let mut plain = Slice::contiguous(permuted(&tile.offsets, &order), permuted(&tile.sizes, &order));
    for (at, whole) in tensor::dims(rewriter, source).into_iter().enumerate() {
        if let Some(length) = layout.tile_of(at) {
            plain.offsets[at] = rewriter.affine(dim(0) * symbol(0), &[plain.offsets[at], length]);
            plain.sizes[at] = rewriter.affine(dim(0) * symbol(0), &[plain.sizes[at], length]);
        }
        if has_padding {
            let rest = rewriter.affine(dim(0) - dim(1), &[whole, plain.offsets[at]]);
            plain.sizes[at] = rewriter.least(plain.sizes[at], rest);
        }
    }
    let source = tensor::extract_slice(rewriter, source, &plain);
    let place = packed_place(rewriter, id, tile);
    let destination = tensor::extract_slice(rewriter, destination, &place);
    let tiled = relayout_onto(rewriter, id, source, destination);
    Part::of(rewriter, tiled, &[source, destination])
}

/// Whether `index` is sure to be a multiple of `factor`. It looks through `depth` ops.
fn is_multiple(index: Mixed, factor: i64, near: Op<'_>, depth: usize) -> bool {
    let (Mixed::Dynamic(value), None) = (index, index.constant(near)) else {
        return index.constant(near).is_some_and(|number| number % factor == 0);
    };
    let value = near.module().value(value);
    let holds = |index: Mixed| depth > 0 && is_multiple(index, factor, near, depth - 1);
    if let Some(op) = defined_by::<AffineApplyOp>(value) {
        let applied = ValueMap::of_op(*op);
        fn divides(expr: AffineExpr, input: &dyn Fn(AffineExpr) -> bool, factor: i64) -> bool {
            match expr.kind() {
                AffineKind::Constant(number) => number % factor == 0,
                AffineKind::Binary(AffineOperator::Add, a, b) => divides(a, input, factor) && divides(b, input, factor),
                AffineKind::Binary(AffineOperator::Mul, a, b) => divides(a, input, factor) || divides(b, input, factor),
                _ => input(expr),
            }
        }
        let input = |expr| applied.map.input_position(expr).is_some_and(|at| holds(applied.operands[at].into()));
        return divides(applied.map.results[0], &input, factor);
    }
    let Some(owner) = value.block().and_then(|block| block.parent()).filter(|_| value.is_argument()) else {
        return factor == 1;
    };
    if let Some(forall) = owner.downcast::<scf::ForallOp>() {
        let starts = Mixed::list(forall.static_lower_bound(), forall.dynamic_lower_bound());
        let steps = Mixed::list(forall.static_step(), forall.dynamic_step());
        return [starts, steps].iter().all(|list| list.get(value.index()).copied().is_some_and(holds));
    }
    owner.is::<scf::ForOp>() && value.index() == 0 && [0, 2].iter().all(|&at| holds(owner.operand(at).id().into()))
}

/// The quotient and the remainder, as ops.
fn divide(rewriter: &mut Rewriter<'_>, dividend: Mixed, divisor: Mixed) -> [Mixed; 2] {
    let operands = [dividend, divisor].map(|operand| Mixed::Dynamic(rewriter.index(operand)));
    [dim(0).floor_div(dim(1)), dim(0).modulo(dim(1))]
        .map(|expr| make_composed_apply(rewriter, &Map::new(2, 0, [expr]), &operands).into())
}

fn unpack_part(rewriter: &mut Rewriter<'_>, id: OpId, tile: &Slice) -> Part {
    let op = rewriter.op(id);
    let layout = Relayout::of(op);
    let [source, destination] = [0, 1].map(|at| op.operand(at).id());
    // The packed tiles that hold the part, their size once unpacked, and where the part starts in that.
    let mut outer = tile.clone();
    let mut unpacked = tile.sizes.clone();
    let mut within = Slice::from_origin(tile.sizes.clone());
    let mut is_aligned = true;
    for (at, (&offset, &size)) in tile.offsets.iter().zip(&tile.sizes).enumerate() {
        let Some(length) = layout.tile_of(at) else { continue };
        let op = rewriter.op(id);
        let mut bounds = ValueBounds::new(op.module());
        let largest = bounds.mixed(size);
        let known = bounds.range(largest).1.zip(length.constant(op).filter(|&length| length > 0));
        drop(bounds);
        if let Some((largest, inner)) =
            known.filter(|&(largest, inner)| largest % inner == 0 && is_multiple(offset, inner, op, 4))
        {
            outer.offsets[at] = rewriter.affine(dim(0).floor_div(dim(1)), &[offset, length]);
            outer.sizes[at] = match largest == inner {
                true => Mixed::Static(1),
                false => rewriter.affine(dim(0).ceil_div(dim(1)), &[size, length]),
            };
            unpacked[at] = size;
            continue;
        }
        is_aligned = false;
        let [first, skipped] = divide(rewriter, offset, length);
        let end = rewriter.affine(dim(0) + dim(1), &[offset, size]);
        let end = rewriter.affine(dim(0) - constant(1), &[end]);
        let [last, _] = divide(rewriter, end, length);
        let count = rewriter.affine(dim(0) - dim(1), &[last, first]);
        outer.offsets[at] = first;
        outer.sizes[at] = rewriter.affine(dim(0) + constant(1), &[count]);
        within.offsets[at] = skipped;
        let factors = rewriter.indices(&[outer.sizes[at], length]);
        let product = arith::MulIOp::build(rewriter, factors[0], factors[1]);
        unpacked[at] = rewriter.fold_new(product).into();
    }
    let mut offsets = permuted(&outer.offsets, &layout.outer);
    offsets.resize(offsets.len() + layout.tiles.len(), Mixed::Static(0));
    let sizes = [permuted(&outer.sizes, &layout.outer), layout.tiles].concat();
    let source = tensor::extract_slice(rewriter, source, &Slice::contiguous(offsets, sizes));
    if is_aligned {
        let destination = tensor::extract_slice(rewriter, destination, tile);
        let tiled = relayout_onto(rewriter, id, source, destination);
        return Part::of(rewriter, tiled, &[source, destination]);
    }
    let scratch = tensor::empty(rewriter, &unpacked, rewriter.element(source));
    let tiled = relayout_onto(rewriter, id, source, scratch);
    let value = tensor::extract_slice(rewriter, rewriter.result(tiled), &within);
    Part { values: vec![value], ..Part::of(rewriter, tiled, &[source]) }
}

fn pad_part(rewriter: &mut Rewriter<'_>, id: OpId, tile: &Slice) -> Part {
    let pad = rewriter.view::<PadOp>(id).expect("the other ops have been dealt with");
    let source = pad.source().id();
    let [mut low, mut high] = [pad.mixed_low(), pad.mixed_high()];
    let zero = Mixed::Static(0);
    let minus = |rewriter: &mut Rewriter<'_>, left, right| rewriter.affine(dim(0) - dim(1), &[left, right]);
    let mut inner = tile.clone();
    let mut is_empty = false;
    let mut turns_out_empty = None;
    for (at, (&offset, &size)) in tile.offsets.iter().zip(&tile.sizes).enumerate() {
        let [has_low, has_high] = [low[at], high[at]].map(|amount| amount.constant(rewriter.op(id)) != Some(0));
        if !has_low && !has_high {
            (low[at], high[at]) = (zero, zero);
            continue;
        }
        let whole = tensor::dim(rewriter, source, at);
        let mut start = offset;
        if has_low {
            let before = minus(rewriter, low[at], offset);
            let before = rewriter.greatest(zero, before);
            start = minus(rewriter, offset, low[at]);
            start = rewriter.greatest(start, zero);
            low[at] = before;
        } else {
            low[at] = zero;
        }
        start = rewriter.least(start, whole);
        let rest = minus(rewriter, whole, start);
        let room = minus(rewriter, size, low[at]);
        let mut length = rewriter.least(rest, room);
        if has_low {
            length = rewriter.greatest(length, zero);
        }
        (inner.offsets[at], inner.sizes[at]) = (start, length);
        is_empty |= length == zero;
        if !is_empty {
            let sides = rewriter.indices(&[length, zero]);
            let test = emit!(rewriter, arith::CmpIOp(arith::CmpIPredicate::Eq, sides[0], sides[1]));
            turns_out_empty = Some(turns_out_empty.map_or(test, |any| emit!(rewriter, arith::OrIOp(test, any))));
        }
        high[at] = if has_high {
            let after = minus(rewriter, size, length);
            minus(rewriter, after, low[at])
        } else {
            zero
        };
    }

    let ty = tensor::reshaped_type(rewriter.op(id).result(0).ty(), &Mixed::numbers(&tile.sizes));
    let copy_body = |rewriter: &mut Rewriter<'_>, to: OpId| {
        let [from, region] = [id, to].map(|op| rewriter.op(op).region(0).id());
        rewriter.module_mut().clone_blocks(from, region, None, &mut Mapping::new());
        tensor::cast(rewriter, ty, rewriter.result(to))
    };
    let only_padding = |rewriter: &mut Rewriter<'_>| {
        let op = tensor::GenerateOp::build(rewriter, ty, &Mixed::operands(&tile.sizes));
        Part { values: vec![copy_body(rewriter, op)], ..Part::of(rewriter, op, &[]) }
    };
    let padded_slice = |rewriter: &mut Rewriter<'_>| {
        let slice = tensor::extract_slice(rewriter, source, &inner);
        let [lows, highs] = [&low, &high].map(|list| Mixed::numbers(list));
        let padded: Type = tensor::reshaped_type(ty, &tensor::padded_shape(rewriter.shape(slice), &lows, &highs));
        let op = PadOp::build(rewriter, padded, slice, &Mixed::operands(&low), &Mixed::operands(&high), &lows, &highs);
        let (nofold, others) = (rewriter.op(id).attribute("nofold"), rewriter.op(id).discardable_attributes());
        rewriter.module_mut().set_attribute(op, "nofold", nofold);
        rewriter.module_mut().set_discardable_attributes(op, others);
        Part { values: vec![copy_body(rewriter, op)], ..Part::of(rewriter, op, &[slice]) }
    };
    let Some(condition) = turns_out_empty.filter(|_| !is_empty) else {
        return if is_empty { only_padding(rewriter) } else { padded_slice(rewriter) };
    };
    let choice = scf::IfOp::build(rewriter, &[ty], condition);
    let after = rewriter.insertion_point();
    rewriter.enter_new_block(rewriter.op(choice).region(0).id(), &[]);
    let part = only_padding(rewriter);
    scf::YieldOp::build(rewriter, &part.values);
    rewriter.enter_new_block(rewriter.op(choice).region(1).id(), &[]);
    let part = padded_slice(rewriter);
    scf::YieldOp::build(rewriter, &part.values);
    rewriter.set_insertion_point(after);
    Part { values: vec![rewriter.result(choice)], ..part }
}
