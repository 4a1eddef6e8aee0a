//! Doing a reduction in parts that do not depend on each other, and combining those.

use mlirs::dialects::linalg::{ReduceOp, build_fill, generic_around};
use mlirs::dialects::vector::CombiningKind;
use mlirs::dialects::{arith, bufferization, tensor};
use mlirs::interfaces::affine::{Expr, Map, constant, dim, symbol};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, Float, InsertionPoint, Mapping, Op, OpId, Result, Type, ValueId};

use super::super::payload::counter_reads;
use super::tiles::{offset_counters, slice_operands};
use super::tiling::{Loops, Plan, TileOptions, cut_positions};
use super::{Combiner, copy_onto, fill_body, generic_like, nest_on_tensors};
use crate::building::{Shorthand, emit, permuted, signed};

/// The term that leaves any other as it is.
fn neutral_element(Combiner { op, kind, term }: Combiner<'_>) -> Option<Attribute> {
    use CombiningKind::*;
    let ty = term.ty();
    let flags = op.attribute("fastmath").and_then(Attribute::downcast::<arith::FastMathFlagsAttr>);
    let excludes = |values| flags.is_some_and(|flags| flags.value().contains(values));
    let is_maximum = matches!(kind, Maximumf | Maxnumf);
    if let Some(format) = ty.float_format() {
        return Some(Attribute::float(match kind {
            Add | Mul => Float::from_f64(format, f64::from(kind == Mul)),
            Maxnumf | Minnumf if !excludes(arith::FastMathFlags::NNAN) => Float::nan(format).with_sign(is_maximum),
            _ if excludes(arith::FastMathFlags::NINF) => Float::largest(format, is_maximum),
            _ => Float::infinity(format, is_maximum),
        }));
    }
    let largest = || Some(i64::MAX >> 64u32.checked_sub(ty.integer_width().unwrap_or(64).max(1))?);
    let number = match kind {
        Mul => 1,
        And | Minui => -1,
        Minsi => largest()?,
        Maxsi => !largest()?,
        _ => 0,
    };
    Some(Attribute::integer(ty, number))
}

/// For each destination, the op that accumulates into it and its neutral element.
fn combiners(op: Op<'_>, nest: &LoopNest) -> Result<Vec<(OpId, Attribute)>> {
    let of = |(position, map): (usize, &Map)| {
        let shape = op.operand(nest.input_count + position).ty().shape()?;
        let is_covered =
            map.results.iter().zip(shape).all(|(subscript, &size)| subscript.as_dim().is_some() || size == 1);
        let combiner = Combiner::of(op, position).filter(|_| map.is_projected_permutation(true) && is_covered)?;
        Some((combiner.op.id(), neutral_element(combiner)?))
    };
    let all = nest.output_maps().iter().enumerate().map(of).collect::<Option<_>>();
    all.ok_or_else(|| op.error("does not accumulate with one op that has a neutral element"))
}

/// Gives `merge` a body that combines its two elements as `combiner` does.
fn combine_in(rewriter: &mut Rewriter<'_>, merge: OpId, combiner: OpId) {
    fill_body(rewriter, merge, |rewriter, elements| {
        let copy = rewriter.clone_op(combiner, &mut Mapping::new());
        rewriter.modify(copy, |module| module.set_operands(copy, elements));
        vec![rewriter.result(copy)]
    });
}

/// What has become of a tiled reduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TiledReduction {
    /// For each result, the op that starts its partial results.
    pub fills: Vec<OpId>,
    /// The op that does one tile.
    pub op: OpId,
    /// For each result, the op that combines its partial results.
    pub merges: Vec<OpId>,
    /// The loops, outermost first.
    pub loops: Vec<OpId>,
}

/// Tiles `id` along the reduction loops at `positions`, or along all if there are none, into partial results.
///
/// With `scf.for`, each position within a tile has a partial result; with `scf.forall`, each tile has.
pub fn tile_reduction(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    options: &TileOptions,
    positions: &[usize],
) -> Result<TiledReduction> {
    let op = rewriter.op(id);
    let nest = nest_on_tensors(op)?;
    let is_reduction = |position: &usize| nest.iterators.get(*position) == Some(&IteratorType::Reduction);
    let mut split: Vec<usize> =
        if positions.is_empty() { (0..nest.loop_count()).filter(is_reduction).collect() } else { positions.to_vec() };
    let is_reduced =
        |position: &usize| is_reduction(position) && !nest.output_maps().iter().any(|map| map.uses_dim(*position));
    if let Some(other) = split.iter().find(|position| !is_reduced(position)) {
        return Err(op.error(format_args!("has no reduction at loop {other}")));
    }
    let mut seen = hashbrown::HashSet::new();
    split.retain(|&position| options.cuts(position) && seen.insert(position));
    if split.is_empty() {
        return Err(op.error("is given no tile size for a reduction loop"));
    }
    let cuts = cut_positions(op, options, |position| !split.contains(&position))?;
    let combiners = combiners(op, &nest)?;
    let operands = op.operands().ids();
    let is_parallel = options.loops != Loops::For;

    let plan = Plan::new(rewriter, id, options, &cuts);
    let mut sizes = plan.domain.clone();
    for cut in plan.cuts.iter().filter(|cut| split.contains(&cut.position)) {
        sizes[cut.position] = match cut.threads {
            None if is_parallel => rewriter.affine(symbol(0).ceil_div(symbol(1)), &[sizes[cut.position], cut.step]),
            threads => threads.unwrap_or(cut.step),
        };
    }
    // A subscript that is always 0 counts as one more loop, of one round.
    let idle = nest.loop_count();
    sizes.push(Mixed::Static(1));
    let loops_of = |map: &Map| map.results.iter().map(|subscript| subscript.as_dim().unwrap_or(idle)).collect();
    let own_loops: Vec<Vec<usize>> = nest.output_maps().iter().map(loops_of).collect();
    let partial_loops: Vec<Vec<usize>> = own_loops.iter().map(|loops| [&loops[..], &split].concat()).collect();
    let mut fills = Vec::new();
    for (loops, &(_, neutral)) in partial_loops.iter().zip(&combiners) {
        let empty = tensor::empty(rewriter, &permuted(&sizes, loops), neutral.ty().expect("it is a number"));
        let neutral = rewriter.constant(neutral);
        fills.push(build_fill(rewriter, neutral, empty));
    }
    let starts: Vec<ValueId> = fills.iter().map(|&fill| rewriter.result(fill)).collect();

    let mut tiled = id;
    let (loops, partials) = plan.build_loops(rewriter, id, &starts, |rewriter, tile, counters, carried| {
        let mut place = tile.clone();
        place.offsets.push(Mixed::Static(0));
        place.sizes.push(Mixed::Static(1));
        for (cut, &counter) in plan.cuts.iter().zip(counters).filter(|(cut, _)| split.contains(&cut.position)) {
            place.offsets[cut.position] = match cut.threads {
                Some(_) => counter.into(),
                None if is_parallel => rewriter.affine(symbol(0).floor_div(symbol(1)), &[counter.into(), cut.step]),
                None => Mixed::Static(0),
            };
            if is_parallel {
                place.sizes[cut.position] = Mixed::Static(1);
            }
        }
        let mut parts = operands[..nest.input_count].to_vec();
        slice_operands(rewriter, &nest, &mut parts, tile);
        let mut places = Vec::new();
        for ((&tensor, loops), own) in carried.iter().zip(&partial_loops).zip(&own_loops) {
            let slice = Slice::contiguous(permuted(&place.offsets, loops), permuted(&place.sizes, loops));
            let shape = Mixed::numbers(&slice.sizes[..if is_parallel { own.len() } else { loops.len() }]);
            parts.push(tensor::extract_slice_as(
                rewriter,
                tensor::reshaped_type(rewriter.ty(tensor), &shape),
                tensor,
                &slice,
            ));
            places.push(slice);
        }
        tiled = if is_parallel {
            copy_onto(rewriter, id, &parts)
        } else {
            let mut partial = nest.clone();
            split.iter().for_each(|&position| partial.iterators[position] = IteratorType::Parallel);
            partial.maps.truncate(nest.input_count);
            let extended =
                |map: &Map| map.with_results(map.results.iter().copied().chain(split.iter().copied().map(dim)));
            partial.maps.extend(nest.output_maps().iter().map(extended));
            generic_like(rewriter, id, &partial, &parts)
        };
        offset_counters(rewriter, tiled, &tile.offsets);
        rewriter.op(tiled).results().ids().into_iter().zip(places).collect()
    });

    let mut merges = Vec::new();
    for (at, partial) in partials.into_iter().enumerate() {
        let init = operands[nest.input_count + at];
        let dimensions: Vec<usize> = (own_loops[at].len()..partial_loops[at].len()).collect();
        let merge = ReduceOp::build(rewriter, &[rewriter.ty(init)], &[partial], &[init], &signed(&dimensions));
        combine_in(rewriter, merge, combiners[at].0);
        merges.push(merge);
    }
    let results: Vec<ValueId> = merges.iter().map(|&merge| rewriter.result(merge)).collect();
    rewriter.replace_op(id, &results);
    Ok(TiledReduction { fills, op: tiled, merges, loops })
}

/// How [`split_reduction`] works.
#[derive(Clone, Debug, Default)]
pub struct SplitReduction {
    /// How many partial results there are, or with `scales` how many terms each has. It divides the length of the loop.
    pub factor: i64,
    /// The dimension of the tensor of partial results along which they lie.
    pub position: usize,
    /// Whether neighbouring terms go to different partial results.
    pub is_inner_parallel: bool,
    /// Whether the inputs keep their shapes and get scaled subscripts, rather than being reshaped.
    pub scales: bool,
    /// Whether the partial results go in a `bufferization.alloc_tensor`.
    pub allocates: bool,
}

/// Replaces a reduction with one that gives several partial results, and another that combines them. Gives the new
/// tensor, its fill, and those two.
pub fn split_reduction(rewriter: &mut Rewriter<'_>, id: OpId, options: &SplitReduction) -> Result<[OpId; 4]> {
    let op = rewriter.op(id);
    let nest = nest_on_tensors(op)?;
    let count = nest.loop_count();
    let reductions: Vec<usize> = (0..count).filter(|&at| nest.iterators[at] == IteratorType::Reduction).collect();
    let (&[split, ..], [output]) = (&reductions[..], nest.output_maps()) else {
        return Err(op.error("needs a reduction loop and just one result"));
    };
    let (combiner, neutral) = combiners(op, &nest)?[0];
    let length = nest.static_sizes(op)[split];
    let SplitReduction { factor, position, scales, .. } = *options;
    let fault = match () {
        () if factor <= 1 => Some("the split factor must be greater than 1"),
        () if length == DYNAMIC || length % factor != 0 => Some("the split factor must divide a static reduction loop"),
        () if position > output.results.len() => Some("the new dimension would be past the rank of the result"),
        () if output.uses_dim(split) || !counter_reads(body(op)).is_empty() => Some("it depends on its counters"),
        () if !scales && !nest.maps.iter().all(|map| map.is_projected_permutation(false)) => {
            Some("a subscript is not a counter")
        }
        () => None,
    };
    if let Some(fault) = fault {
        return Err(op.error(format_args!("cannot be split: {fault}")));
    }
    let mut operands = op.operands().ids();
    let init = operands.pop().expect("it has a result");
    rewriter.aim(id);

    // The position of the new, parallel loop; the others move up past it.
    let new = if scales {
        split
    } else if options.is_inner_parallel {
        split + 1
    } else {
        position
    };
    let moved = |at: usize| dim(if at < new { at } else { at + 1 });
    let mut maps = Vec::new();
    for (operand, map) in operands.iter_mut().zip(&nest.maps) {
        let counter = |at| if at == split && scales { dim(new) * constant(factor) + moved(at) } else { moved(at) };
        let mut map = map.replace(&(0..count).map(counter).collect::<Vec<_>>(), &[], count + 1, 0);
        if let Some(at) = map.results.iter().position(|&subscript| !scales && subscript == moved(split)) {
            let mut sizes = tensor::dims(rewriter, *operand);
            sizes[at] = Mixed::Static(length / factor);
            let inserted = at + usize::from(options.is_inner_parallel);
            sizes.insert(inserted, factor.into());
            map.results.insert(inserted, dim(new));
            let groups: Vec<_> =
                (0..sizes.len() - 1).map(|old| old + usize::from(old > at)..old + 1 + usize::from(old >= at)).collect();
            let mut known = rewriter.shape(*operand).to_vec();
            known[at] = length;
            let source = tensor::cast(rewriter, tensor::reshaped_type(rewriter.ty(*operand), &known), *operand);
            let ty = tensor::reshaped_type(rewriter.ty(source), &Mixed::numbers(&sizes));
            *operand = tensor::expand_shape(rewriter, ty, source, &groups, &sizes);
        }
        maps.push(map);
    }

    let mut sizes = tensor::dims(rewriter, init);
    sizes.insert(position, Mixed::Static(if scales { length / factor } else { factor }));
    let ty = tensor::reshaped_type(rewriter.ty(init), &Mixed::numbers(&sizes));
    let tensor = match options.allocates {
        true => emit!(rewriter, bufferization::AllocTensorOp(ty, &Mixed::operands(&sizes), None, None)),
        false => emit!(rewriter, tensor::EmptyOp(ty, &Mixed::operands(&sizes))),
    };
    let neutral = rewriter.constant(neutral);
    let fill = build_fill(rewriter, neutral, tensor);
    if scales {
        // Scaled subscripts do not tell how long the two loops are.
        operands.push(tensor::empty(rewriter, &[(length / factor).into(), factor.into()], Type::I1));
        maps.push(Map::projection(count + 1, [new, new + 1]));
    }
    let mut output = output.replace(&(0..count).map(moved).collect::<Vec<_>>(), &[], count + 1, 0);
    output.results.insert(position, dim(new));
    maps.push(output);
    let mut iterators = nest.iterators.clone();
    iterators.insert(new, IteratorType::Parallel);
    let input_count = operands.len();
    operands.push(rewriter.result(fill));
    let partial = generic_around(rewriter, &LoopNest { maps, iterators, input_count }, &operands);

    let rank = sizes.len();
    let mut iterators = vec![IteratorType::Parallel; rank];
    iterators[position] = IteratorType::Reduction;
    let maps = vec![Map::identity(rank), Map::projection(rank, (0..rank).filter(|&at| at != position))];
    let operands = [rewriter.result(partial), init];
    let merge = generic_around(rewriter, &LoopNest { maps, iterators, input_count: 1 }, &operands);
    combine_in(rewriter, merge, combiner);

    let old_body = body(rewriter.op(id));
    let mut types: Vec<Type> = old_body.arguments().types().collect();
    let old_body = old_body.id();
    types.splice(nest.input_count..nest.input_count, scales.then_some(Type::I1));
    let block = rewriter.enter_new_block(rewriter.op(partial).region(0).id(), &types);
    let mut elements = rewriter.block(block).arguments().ids();
    elements.drain(nest.input_count..input_count);
    rewriter.merge_block(old_body, InsertionPoint::End(block), &elements);
    rewriter.replace_op_with(id, merge);
    Ok([rewriter.definition(tensor), fill, partial, merge])
}
