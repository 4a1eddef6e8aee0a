//! Putting an op inside loops, each round of which does a tile of its work.

use crate::affine::index_value;
use mlirs::dialects::affine::make_composed_folded_min;
use mlirs::dialects::{scf, tensor};
use mlirs::interfaces::affine::{Map, dim, symbol};
use mlirs::interfaces::destination_style::DestinationStyleOpInterface;
use mlirs::interfaces::structured::IteratorType;
use mlirs::interfaces::tiling::{Span, TiledOp, TilingInterface, tiling_of};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{InsertionPoint, OpId, Result, Type, ValueId};

/// The ops that go over the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileLoops {
    /// An `scf.for` for each loop that is cut.
    For,
    /// One `scf.forall`. No reduction may be cut.
    Forall,
}

/// What has become of a tiled op.
#[derive(Clone, Debug)]
pub struct Tiling {
    /// The op that does one tile.
    pub op: OpId,
    /// The loops around it, outermost first. The results of the first have replaced those of the whole op.
    pub loops: Vec<OpId>,
    /// For each result, whether each of its elements is in just one tile.
    pub(super) is_partitioned: Vec<bool>,
}

/// A loop of the op that is cut into tiles.
struct Cut {
    position: usize,
    size: Mixed,
    step: i64,
}

impl Cut {
    /// The tile that starts at `counter`. The last may be short.
    fn span(&self, rewriter: &mut Rewriter<'_>, counter: ValueId) -> Span {
        let size = match self.size {
            _ if self.step == 1 => Mixed::Static(1),
            Mixed::Static(size) if size % self.step == 0 => Mixed::Static(self.step),
            Mixed::Static(size) if size < self.step => self.size,
            _ => {
                let rest = Map::new(1, 2, [symbol(0) - dim(0), symbol(1)]);
                make_composed_folded_min(rewriter, &rest, &[counter.into(), self.size, self.step.into()])
            }
        };
        Span { offset: counter.into(), size }
    }
}

/// Replaces `id` with loops over tiles of these `sizes`, one for each of its loops. A size of 0, or none, leaves a loop
/// whole. If the op cannot be tiled so, nothing is changed.
pub fn tile(rewriter: &mut Rewriter<'_>, id: OpId, sizes: &[i64], form: TileLoops) -> Result<Tiling> {
    let op = rewriter.op(id);
    let model = tiling_of(op).ok_or_else(|| op.error("does not implement the tiling interface"))?;
    let style = op.interface::<dyn DestinationStyleOpInterface>();
    let inits = style.and_then(|style| (0..op.results().len()).map(|result| style.tied_operand(result)).collect());
    let inits: Vec<usize> = inits.ok_or_else(|| op.error("cannot be tiled: it is not in destination style"))?;
    let iterators = model.iterator_types(op);
    if sizes.len() > iterators.len() {
        return Err(op.error(format_args!("has {} loops, but was given {} tile sizes", iterators.len(), sizes.len())));
    }
    let steps: Vec<(usize, i64)> = sizes.iter().copied().enumerate().filter(|&(_, size)| size != 0).collect();
    for &(position, step) in &steps {
        let fault = match iterators[position] {
            _ if step < 0 => "the tile size is negative",
            _ if !model.can_tile(op, position) => "its rounds cannot be done apart",
            IteratorType::Reduction if form == TileLoops::Forall => "it is a reduction, and the tiles would race",
            _ => continue,
        };
        return Err(op.error(format_args!("cannot be tiled along loop {position}: {fault}")));
    }
    let is_partitioned = |result| {
        model.result_loops(op, result).is_some_and(|loops| steps.iter().all(|(position, _)| loops.contains(position)))
    };
    let is_partitioned: Vec<bool> = (0..inits.len()).map(is_partitioned).collect();
    if steps.is_empty() {
        return Ok(Tiling { op: id, loops: Vec::new(), is_partitioned });
    }

    let destinations: Vec<ValueId> = inits.iter().map(|&at| op.operand(at).id()).collect();
    rewriter.set_location(op.location());
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let domain = model.loop_sizes(rewriter, id);
    let cuts: Vec<Cut> =
        steps.into_iter().map(|(position, step)| Cut { position, size: domain[position], step }).collect();
    let work = Work { model: &**model, op: id, inits: &inits, cuts: &cuts, loop_count: iterators.len() };
    let (op, loops) = match form {
        TileLoops::For => in_for_loops(rewriter, &work, &destinations),
        TileLoops::Forall => in_forall(rewriter, &work, &destinations),
    };
    rewriter.set_insertion_point(InsertionPoint::After(loops[0]));
    rewriter.replace_op_with(id, loops[0]);
    Ok(Tiling { op, loops, is_partitioned })
}

struct Work<'a> {
    model: &'a dyn TilingInterface,
    op: OpId,
    /// The position of each result's destination.
    inits: &'a [usize],
    cuts: &'a [Cut],
    loop_count: usize,
}

impl Work<'_> {
    /// Does the tile that starts at `counters`, into the tensors that the loops carry.
    fn one_tile(&self, rewriter: &mut Rewriter<'_>, counters: &[ValueId], carried: &[ValueId]) -> TiledOp {
        let mut tile = vec![None; self.loop_count];
        for (cut, &counter) in self.cuts.iter().zip(counters) {
            tile[cut.position] = Some(cut.span(rewriter, counter));
        }
        // The whole op is about to be replaced, so it may use values that do not dominate it.
        for (&at, &tensor) in self.inits.iter().zip(carried) {
            rewriter.set_operand(self.op, at, tensor);
        }
        self.model.tile(rewriter, self.op, &tile)
    }
}

/// Gives `op` a body with an argument for each counter and each tensor, and goes into it.
fn enter(rewriter: &mut Rewriter<'_>, op: OpId, counter_count: usize) -> Vec<ValueId> {
    let types: Vec<Type> =
        std::iter::repeat_n(Type::INDEX, counter_count).chain(rewriter.op(op).results().types()).collect();
    let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &types);
    rewriter.block(block).arguments().ids()
}

fn types_of(rewriter: &Rewriter<'_>, values: &[ValueId]) -> Vec<Type> {
    values.iter().map(|&value| rewriter.value(value).ty()).collect()
}

fn in_for_loops(rewriter: &mut Rewriter<'_>, work: &Work<'_>, destinations: &[ValueId]) -> (OpId, Vec<OpId>) {
    let types = types_of(rewriter, destinations);
    let range = |cut: &Cut| [Mixed::Static(0), cut.size, cut.step.into()].map(|end| index_value(rewriter, end));
    let ranges: Vec<[ValueId; 3]> = work.cuts.iter().map(range).collect();
    let mut carried = destinations.to_vec();
    let mut loops = Vec::new();
    let mut counters = Vec::new();
    for [lower, upper, step] in ranges {
        let op = scf::ForOp::build(rewriter, &types, lower, upper, step, &carried);
        carried = enter(rewriter, op, 1);
        counters.push(carried.remove(0));
        loops.push(op);
    }
    let tiled = work.one_tile(rewriter, &counters, &carried);
    for ((tensor, part), slice) in
        carried.iter_mut().zip(rewriter.op(tiled.op).results().ids()).zip(&tiled.result_slices)
    {
        *tensor = tensor::insert_slice(rewriter, part, *tensor, slice);
    }
    for &op in loops.iter().rev() {
        scf::YieldOp::build(rewriter, &carried);
        carried = rewriter.op(op).results().ids();
        rewriter.set_insertion_point(InsertionPoint::After(op));
    }
    (tiled.op, loops)
}

fn in_forall(rewriter: &mut Rewriter<'_>, work: &Work<'_>, destinations: &[ValueId]) -> (OpId, Vec<OpId>) {
    let types = types_of(rewriter, destinations);
    let sizes: Vec<Mixed> = work.cuts.iter().map(|cut| cut.size).collect();
    let steps: Vec<i64> = work.cuts.iter().map(|cut| cut.step).collect();
    let dynamic = Mixed::operands(&sizes);
    let zeros = vec![0; sizes.len()];
    let op = scf::ForallOp::build(
        rewriter,
        &types,
        &[],
        &dynamic,
        &[],
        &zeros,
        &Mixed::numbers(&sizes),
        &steps,
        destinations,
    );
    let arguments = enter(rewriter, op, sizes.len());
    let (counters, shared) = arguments.split_at(sizes.len());
    let tiled = work.one_tile(rewriter, counters, shared);
    let end = scf::InParallelOp::build(rewriter);
    rewriter.enter_new_block(rewriter.op(end).region(0).id(), &[]);
    for ((&tensor, part), slice) in shared.iter().zip(rewriter.op(tiled.op).results().ids()).zip(&tiled.result_slices) {
        tensor::parallel_insert_slice(rewriter, part, tensor, slice);
    }
    (tiled.op, vec![op])
}
