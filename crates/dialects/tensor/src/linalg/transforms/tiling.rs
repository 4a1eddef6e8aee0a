//! Tiling as a schedule asks for it: with sizes that are values, with the loops in any order, or by a number of threads.

use mlirs::dialects::affine::make_composed_folded_min;
use mlirs::dialects::{arith, scf, tensor, vector};
use mlirs::interfaces::affine::{Expr, Map, dim, symbol};
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::IteratorType;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, InsertionPoint, Op, OpId, Result, Type, ValueId};

use super::check_size;
use super::tiles::{self, Part, can_cut, init_positions, is_tileable};
use crate::building::{Shorthand, emit, is_permutation};

/// The ops that go over the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loops {
    /// An `scf.for` for each loop that is cut.
    For,
    /// One `scf.forall`.
    Forall {
        /// Whether the sizes say how many tiles there are, rather than how large.
        counts_threads: bool,
        /// The loop's `mapping` attribute.
        mapping: Option<Attribute>,
    },
}

/// How an op is tiled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileOptions {
    /// A size for each of the op's first loops. A static 0, or none, leaves a loop whole.
    pub sizes: Vec<Mixed>,
    /// For each size, whether it is multiplied by `vector.vscale`.
    pub scalable: Vec<bool>,
    /// The op's loops in the order in which to nest them. Those that it leaves out come last.
    pub interchange: Vec<usize>,
    /// The kind of loop to make.
    pub loops: Loops,
}

impl TileOptions {
    /// Tiles of fixed sizes, with the loops in the op's order.
    pub fn new(sizes: Vec<Mixed>, loops: Loops) -> Self {
        Self { sizes, scalable: Vec::new(), interchange: Vec::new(), loops }
    }

    pub(super) fn counts_threads(&self) -> bool {
        matches!(self.loops, Loops::Forall { counts_threads: true, .. })
    }

    pub(super) fn cuts(&self, position: usize) -> bool {
        self.sizes.get(position).is_some_and(|&size| size != Mixed::Static(0))
    }
}

/// What has become of a tiled op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tiled {
    /// The op that does one tile.
    pub op: OpId,
    /// The loops around it, outermost first.
    pub loops: Vec<OpId>,
}

/// A loop of the op that is cut into tiles.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub position: usize,
    pub step: Mixed,
    /// How many tiles there are, if that was given.
    pub threads: Option<Mixed>,
}

/// How the loops of an op are cut.
pub(super) struct Plan {
    pub domain: Vec<Mixed>,
    /// Outermost first.
    pub cuts: Vec<Cut>,
    pub loops: Loops,
}

/// The positions of the loops that `options` cut, outermost first, if `op` allows that.
pub(super) fn cut_positions(op: Op<'_>, options: &TileOptions, may_race: impl Fn(usize) -> bool) -> Result<Vec<usize>> {
    if !is_tileable(op) || init_positions(op).len() != op.results().len() && !op.is::<tensor::PadOp>() {
        return Err(op.error("cannot be tiled: only ops implementing TilingInterface are supported"));
    }
    let iterators = tiles::iterators(op);
    // Each size of an `scf.for` stands for a result of the step. One list for an `scf.forall` may serve ops of any rank.
    let extra = (iterators.len()..options.sizes.len()).rfind(|&position| options.cuts(position));
    if let Some(extra) = extra.filter(|_| options.loops == Loops::For) {
        let count = iterators.len();
        return Err(op.error(format_args!("has {count} loops, but was given {} tile sizes", extra + 1)));
    }
    let mut order = options.interchange.clone();
    order.extend(order.len()..iterators.len());
    order.truncate(iterators.len());
    if !is_permutation(&order) {
        return Err(op.error(format_args!("cannot have its loops in the order {:?}", options.interchange)));
    }
    order.retain(|&position| options.cuts(position));
    for &position in &order {
        let size = options.sizes[position].constant(op);
        check_size(op, if options.counts_threads() { "tile count" } else { "tile size" }, size)?;
        let is_one_thread = options.counts_threads() && size == Some(1);
        let races = iterators[position] == IteratorType::Reduction && options.loops != Loops::For && !is_one_thread;
        let fault = match size {
            Some(..=0) => "the size is not positive",
            _ if !can_cut(op, position) => "its rounds cannot be done apart",
            _ if races && may_race(position) => "it is a reduction, and the tiles would race",
            _ => continue,
        };
        return Err(op.error(format_args!("cannot be tiled along loop {position}: {fault}")));
    }
    if op.is::<tensor::PadOp>() && !can_cut(op, 0) {
        return Err(op.error("cannot be tiled: its padding depends on the position"));
    }
    if let Loops::Forall { mapping: Some(mapping), .. } = options.loops {
        let units = mapping.as_array().unwrap_or_default().iter().filter_map(|unit| unit.instance());
        let count = units.filter(|unit| unit.definition().implements("DeviceMappingAttrInterface")).count();
        if count != 0 && count != order.len() {
            return Err(op.error(format_args!("is cut along {} loops, but the mapping has {count}", order.len())));
        }
    }
    Ok(order)
}

impl Plan {
    /// Computes the sizes of the loops and of the tiles, before the op.
    pub fn new(rewriter: &mut Rewriter<'_>, id: OpId, options: &TileOptions, positions: &[usize]) -> Self {
        rewriter.aim(id);
        let domain = tiles::domain(rewriter, id);
        let mut steps = options.sizes.clone();
        steps.truncate(domain.len());
        for (position, step) in steps.iter_mut().enumerate().filter(|&(position, _)| options.cuts(position)) {
            if options.scalable.get(position) == Some(&true) {
                let size = rewriter.index(*step);
                let scale = emit!(rewriter, vector::VectorScaleOp());
                *step = emit!(rewriter, arith::MulIOp(size, scale)).into();
            }
            if options.counts_threads() {
                *step = rewriter.affine(symbol(0).ceil_div(symbol(1)), &[domain[position], *step]);
            }
        }
        let cut = |&position: &usize| Cut {
            position,
            step: steps[position],
            threads: options.counts_threads().then(|| options.sizes[position]),
        };
        Self { domain, cuts: positions.iter().map(cut).collect(), loops: options.loops }
    }

    pub fn is_cut(&self) -> Vec<bool> {
        (0..self.domain.len()).map(|position| self.cuts.iter().any(|cut| cut.position == position)).collect()
    }

    /// The tile of the round with these counters. The last tile along a loop may be short.
    fn tile(&self, rewriter: &mut Rewriter<'_>, near: OpId, counters: &[ValueId]) -> Slice {
        let mut tile = Slice::from_origin(self.domain.clone());
        for (cut, &counter) in self.cuts.iter().zip(counters) {
            let whole = self.domain[cut.position];
            let [known_whole, known_step] = [whole, cut.step].map(|size| size.constant(rewriter.op(near)));
            let mut offset = Mixed::Dynamic(counter);
            let mut size = cut.step;
            if let Some(threads) = cut.threads {
                offset = rewriter.affine(dim(0) * symbol(0), &[offset, cut.step]);
                if rewriter.affine(symbol(1) - dim(0) * symbol(0), &[threads, cut.step, whole]) != Mixed::Static(0) {
                    let rest = rewriter.affine(symbol(0) - dim(0), &[offset, whole]);
                    size = rewriter.least(rest, cut.step);
                }
                let last_start = known_step.zip(threads.constant(rewriter.op(near)));
                let last_start = last_start.map(|(step, threads)| step.saturating_mul(threads - 1));
                if last_start.zip(known_whole).is_none_or(|(start, whole)| start >= whole) {
                    size = rewriter.greatest(Mixed::Static(0), size);
                }
            } else if known_step.is_none_or(|step| step != 1 && known_whole.is_none_or(|whole| whole % step != 0)) {
                let rest = Map::new(1, 2, [symbol(0) - dim(0), symbol(1)]);
                rewriter.index(whole);
                size = make_composed_folded_min(rewriter, &rest, &[offset, whole, cut.step]);
            }
            (tile.offsets[cut.position], tile.sizes[cut.position]) = (offset, size);
        }
        tile
    }

    /// Makes the loops, which carry `destinations`. `work` is given a tile, the counters and the carried tensors, and
    /// gives a part of each tensor with its place. Gives the loops and their results; new ops then go before `near`.
    pub fn build_loops(
        &self,
        rewriter: &mut Rewriter<'_>,
        near: OpId,
        destinations: &[ValueId],
        work: impl FnOnce(&mut Rewriter<'_>, &Slice, &[ValueId], &[ValueId]) -> Vec<(ValueId, Slice)>,
    ) -> (Vec<OpId>, Vec<ValueId>) {
        let types: Vec<Type> = destinations.iter().map(|&tensor| rewriter.ty(tensor)).collect();
        let enter = |rewriter: &mut Rewriter<'_>, op: OpId, counter_count: usize| {
            let arguments = [vec![Type::INDEX; counter_count], types.clone()].concat();
            let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &arguments);
            let mut counters = rewriter.block(block).arguments().ids();
            let carried = counters.split_off(counter_count);
            (counters, carried)
        };
        let ends: Vec<Mixed> = self.cuts.iter().map(|cut| cut.threads.unwrap_or(self.domain[cut.position])).collect();
        let steps: Vec<Mixed> = self.cuts.iter().map(|cut| cut.threads.map_or(cut.step, |_| 1.into())).collect();
        let mut loops = Vec::new();
        let mut counters = Vec::new();
        let mut carried = destinations.to_vec();
        if let Loops::Forall { mapping, .. } = self.loops {
            let [dynamic_ends, dynamic_steps] = [&ends, &steps].map(|list| Mixed::operands(list));
            let [starts, ends, steps] = [vec![0; ends.len()], Mixed::numbers(&ends), Mixed::numbers(&steps)];
            let op = scf::ForallOp::build(
                rewriter,
                &types,
                &[],
                &dynamic_ends,
                &dynamic_steps,
                &starts,
                &ends,
                &steps,
                &carried,
            );
            rewriter.module_mut().set_attribute(op, "mapping", mapping);
            (counters, carried) = enter(rewriter, op, ends.len());
            let tile = self.tile(rewriter, near, &counters);
            let parts = work(rewriter, &tile, &counters, &carried);
            let end = scf::InParallelOp::build(rewriter);
            rewriter.enter_new_block(rewriter.op(end).region(0).id(), &[]);
            for ((part, place), &tensor) in parts.into_iter().zip(&carried) {
                tensor::parallel_insert_slice(rewriter, part, tensor, &place);
            }
            rewriter.aim(near);
            return (vec![op], rewriter.op(op).results().ids());
        }

        let [starts, ends, steps] =
            [vec![Mixed::Static(0); ends.len()], ends, steps].map(|list| rewriter.indices(&list));
        for at in 0..starts.len() {
            let op = scf::ForOp::build(rewriter, &types, starts[at], ends[at], steps[at], &carried);
            let (counter, inner) = enter(rewriter, op, 1);
            counters.extend(counter);
            carried = inner;
            loops.push(op);
        }
        let tile = self.tile(rewriter, near, &counters);
        for ((part, place), tensor) in work(rewriter, &tile, &counters, &carried).into_iter().zip(&mut carried) {
            *tensor = tensor::insert_slice(rewriter, part, *tensor, &place);
        }
        for &op in loops.iter().rev() {
            scf::YieldOp::build(rewriter, &carried);
            carried = rewriter.op(op).results().ids();
            rewriter.set_insertion_point(InsertionPoint::After(op));
        }
        rewriter.aim(near);
        (loops, carried)
    }
}

/// The tensors into which the parts of the results of `id` go.
pub(super) fn destinations(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<ValueId> {
    let op = rewriter.op(id);
    if !op.is::<tensor::PadOp>() {
        return init_positions(op).into_iter().map(|at| op.operand(at).id()).collect();
    }
    let ty = op.result(0).ty();
    let sizes = reify_result_shapes(rewriter, id).and_then(|mut shapes| shapes.pop()).expect("a pad knows its sizes");
    let empty = tensor::empty(rewriter, &sizes, ty.element_type_or_self());
    vec![tensor::cast(rewriter, ty, empty)]
}

/// Does `tile` of an op that is about to be replaced, into `tensors`. Gives each part of a result with its place.
pub(super) fn part_into(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    tile: &Slice,
    is_cut: &[bool],
    tensors: &[ValueId],
) -> (Part, Vec<(ValueId, Slice)>) {
    // The whole op is about to go, so it may use values that do not dominate it.
    let old = rewriter.op(id).operands().ids();
    for (at, &tensor) in init_positions(rewriter.op(id)).into_iter().zip(tensors) {
        rewriter.set_operand(id, at, tensor);
    }
    let part = tiles::make_part(rewriter, id, tile, is_cut);
    rewriter.modify(id, |module| module.set_operands(id, &old));
    let placed = |(result, &value): (usize, &ValueId)| (value, tiles::place_of(rewriter, id, &part, tile, result));
    let parts = part.values.iter().enumerate().map(placed).collect();
    (part, parts)
}

/// Makes the loops, of which there is at least one, and the tile of `id`, which stays.
/// Gives them, and what stands for its results.
pub(super) fn tile_beside(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    options: &TileOptions,
) -> Result<(Part, Vec<OpId>, Vec<ValueId>)> {
    let positions = cut_positions(rewriter.op(id), options, |_| true)?;
    rewriter.aim(id);
    let tensors = destinations(rewriter, id);
    let plan = Plan::new(rewriter, id, options, &positions);
    let mut made = None;
    let (loops, results) = plan.build_loops(rewriter, id, &tensors, |rewriter, tile, _, carried| {
        let (part, parts) = part_into(rewriter, id, tile, &plan.is_cut(), carried);
        made = Some(part);
        parts
    });
    let types: Vec<Type> = rewriter.op(id).results().types().collect();
    let results = results.into_iter().zip(types).map(|(value, ty)| tensor::cast(rewriter, ty, value)).collect();
    Ok((made.expect("the loops have a body"), loops, results))
}

/// Replaces a [tileable](is_tileable) op with loops over its tiles.
pub fn tile_with(rewriter: &mut Rewriter<'_>, id: OpId, options: &TileOptions) -> Result<Tiled> {
    if cut_positions(rewriter.op(id), options, |_| true)?.is_empty() {
        Plan::new(rewriter, id, options, &[]);
        return Ok(Tiled { op: id, loops: Vec::new() });
    }
    let (part, loops, results) = tile_beside(rewriter, id, options)?;
    rewriter.replace_op(id, &results);
    Ok(Tiled { op: part.op, loops })
}

/// Makes each counter of an `scf.forall` run from 0 in steps of 1. Leaves any other op.
pub fn normalize_forall(rewriter: &mut Rewriter<'_>, id: OpId) {
    let Some(op) = rewriter.view::<scf::ForallOp>(id) else { return };
    let starts = Mixed::list(op.static_lower_bound(), op.dynamic_lower_bound());
    let ends = Mixed::list(op.static_upper_bound(), op.dynamic_upper_bound());
    let steps = Mixed::list(op.static_step(), op.dynamic_step());
    let all_are = |list: &[Mixed], number| list.iter().all(|bound| bound.constant(*op) == Some(number));
    let Some(body) = op.region().entry_block().filter(|_| !all_are(&starts, 0) || !all_are(&steps, 1)) else { return };
    let (counters, body) = (body.arguments().ids(), body.id());
    rewriter.aim(id);
    let count = (symbol(1) - symbol(0)).ceil_div(symbol(2));
    let counts: Vec<Mixed> =
        (0..ends.len()).map(|at| rewriter.affine(count, &[starts[at], ends[at], steps[at]])).collect();
    scf::ForallOp::set_dynamic_lower_bound(rewriter, id, &[]);
    scf::ForallOp::set_static_lower_bound(rewriter, id, &vec![0; ends.len()]);
    scf::ForallOp::set_dynamic_upper_bound(rewriter, id, &Mixed::operands(&counts));
    scf::ForallOp::set_static_upper_bound(rewriter, id, &Mixed::numbers(&counts));
    scf::ForallOp::set_dynamic_step(rewriter, id, &[]);
    scf::ForallOp::set_static_step(rewriter, id, &vec![1; ends.len()]);
    rewriter.set_insertion_point(InsertionPoint::Start(body));
    for (at, &counter) in counters[..ends.len()].iter().enumerate() {
        let users: Vec<_> =
            rewriter.value(counter).uses().map(|operand| (operand.user().id(), operand.index())).collect();
        let old = rewriter.affine(symbol(0) + dim(0) * symbol(1), &[counter.into(), starts[at], steps[at]]);
        let old = rewriter.index(old);
        users.into_iter().rev().for_each(|(user, operand)| rewriter.set_operand(user, operand, old));
    }
    rewriter.aim(id);
}
