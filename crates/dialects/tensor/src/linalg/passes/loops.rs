//! `--convert-linalg-to-loops`, and its affine and parallel forms.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hashbrown::HashMap;
use mlirs::dialects::affine::{AffineApplyOp, AffineForOp, AffineLoadOp, AffineStoreOp, AffineYieldOp, ValueMap};
use mlirs::dialects::{arith, memref, scf, tensor};
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::{
    IteratorType, LoopNest, StructuredOpInterface, body, element_of, is_scalar, operand_shape, reads_operand,
};
use mlirs::pass::{
    Canonicalize, GreedyOptions, PassContext, PassInfo, Patterns, RegionSimplification, Rewriter,
    apply_patterns_greedily,
};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, apply_in_pass, defined_by};
use mlirs::{
    Block, BlockId, Build, DYNAMIC, InsertionPoint, Module, Op, OpId, OpName, OpState, Result, Type, Value, ValueId,
};

use super::super::interfaces::is_on_buffers;
use super::super::loop_sizes;
use super::super::payload::counter_reads;
use crate::affine::index_value;

/// The ops that the loops of a structured op become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    /// An `scf.for` each.
    Sequential,
    /// An `affine.for` each, with affine loads and stores.
    Affine,
    /// An `scf.parallel` for each run of parallel loops, and an `scf.for` for each reduction.
    Parallel,
}

pub(super) fn info(name: &'static str, summary: &'static str, form: LoopForm) -> PassInfo {
    PassInfo::new(name, summary, move |cx: &mut PassContext<'_>| run(cx, form))
}

/// Gives what one run of the greedy driver would. A model is mostly ops whose loops leave nothing to fold, so those are
/// lowered after its first sweep, and a second one is made only if others were lowered.
fn run(cx: &mut PassContext<'_>, form: LoopForm) -> Result {
    let has_lowered = Arc::new(AtomicBool::new(false));
    let noted = has_lowered.clone();
    let mut patterns = Patterns::new();
    patterns.add_for_interface::<dyn StructuredOpInterface>(move |rewriter: &mut Rewriter<'_>, op| {
        let nest = nest_on_buffers(rewriter.op(op)).filter(|nest| !is_plain(rewriter.op(op), nest, form))?;
        noted.store(true, Relaxed);
        lower(rewriter, op, &nest, form, None);
        Some(())
    });
    patterns.add_all_for(memref::DimOp::op_name(), memref::DimOp::patterns);
    patterns.add_all_for(tensor::DimOp::op_name(), tensor::DimOp::patterns);
    patterns.add_all_for(AffineApplyOp::op_name(), AffineApplyOp::patterns);

    let (module, root) = cx.edit();
    let mut options = GreedyOptions::default();
    options.top_down = false;
    // Only branches leave anything to simplify, and they get a whole run below.
    options.region_simplification = RegionSimplification::Disabled;
    options.max_iterations = Some(1);
    apply_patterns_greedily(module, root, &patterns, &options);
    let mut has_blocks = false;
    let mut holders = Vec::new();
    for op in module.op(root).walk().skip(1) {
        has_blocks |= op.has_successors();
        holders.extend(op.has_regions().then(|| op.id()));
    }
    lower_all(module, &holders, form);
    if has_blocks || has_lowered.load(Relaxed) {
        apply_in_pass(cx, &patterns, false);
        return Ok(());
    }
    // All that is left is to gather the constants.
    options.top_down = true;
    options.max_rewrites = Some(0);
    apply_patterns_greedily(module, root, &Patterns::new(), &options);
    Ok(())
}

fn nest_on_buffers(op: Op<'_>) -> Option<LoopNest> {
    if op.has_regions() && is_on_buffers(op) { LoopNest::of(op) } else { None }
}

/// Whether the loops of `op` have nothing that folds, and leave none of its operands unused.
fn is_plain(op: Op<'_>, nest: &LoopNest, form: LoopForm) -> bool {
    let block = body(op);
    let is_plain_operand = |(at, operand): (usize, Value<'_>)| {
        let element = block.argument(at);
        if is_scalar(operand.ty()) {
            return element.is_used() && element.users().all(Op::is_terminator);
        }
        operand.ty().has_static_shape()
            && (element.is_used() || at >= nest.input_count)
            && defined_by::<memref::CastOp>(operand).is_none()
            && nest.maps[at].results.iter().all(|subscript| {
                subscript.as_dim().is_some() || subscript.as_constant() == Some(0) && nest.loop_count() > 0
            })
    };
    let mut counters: Vec<usize> = counter_reads(block).into_iter().map(|(_, position)| position).collect();
    counters.sort_unstable();
    form != LoopForm::Affine
        && op.operands().enumerate().all(is_plain_operand)
        && counters.windows(2).all(|pair| pair[0] != pair[1])
}

/// Lowers the structured ones among `ops`, in order. Those of one block share their constants.
fn lower_all(module: &mut Module, ops: &[OpId], form: LoopForm) {
    let mut constants: HashMap<BlockId, Constants> = HashMap::new();
    for &op in ops {
        let Some(nest) = nest_on_buffers(module.op(op)) else { continue };
        let Some(block) = module.op(op).block() else { continue };
        let shared = constants.entry(block.id()).or_insert_with(|| Constants::of(block));
        lower(&mut Rewriter::before(module, op), op, &nest, form, Some(shared));
    }
}

/// The bounds for the loops of one block.
struct Constants {
    made: HashMap<i64, ValueId>,
    /// The indices at the start of the block. One stands in for an equal bound at once, so that gathering the constants
    /// need not move all of that bound's uses.
    leading: HashMap<i64, ValueId>,
}

impl Constants {
    fn of(block: Block<'_>) -> Self {
        let values = block.ops().map_while(Op::downcast::<arith::ConstantOp>).map(|op| op.result());
        let indices = values.filter(|value| value.ty() == Type::INDEX);
        let leading = indices.filter_map(|value| Some((index_of(value)?, value.id()))).collect();
        Self { made: HashMap::new(), leading }
    }
}

fn shared_index(rewriter: &mut Rewriter<'_>, index: Mixed, shared: &mut Option<&mut Constants>) -> ValueId {
    match (index, shared) {
        (Mixed::Static(number), Some(shared)) => {
            *shared.made.entry(number).or_insert_with(|| {
                // Even unused, it takes the location from the one that it is merged with, as in MLIR.
                let made = index_value(rewriter, index);
                shared.leading.get(&number).copied().unwrap_or(made)
            })
        }
        _ => index_value(rewriter, index),
    }
}

/// The bounds and step of a loop.
type Range = [ValueId; 3];

/// Replaces a structured op on buffers with loops, at the insertion point. Leaves any other op.
pub fn lower_to_loops(rewriter: &mut Rewriter<'_>, id: OpId, form: LoopForm) -> Option<()> {
    let nest = nest_on_buffers(rewriter.op(id))?;
    lower(rewriter, id, &nest, form, None);
    Some(())
}

fn lower(rewriter: &mut Rewriter<'_>, id: OpId, nest: &LoopNest, form: LoopForm, mut shared: Option<&mut Constants>) {
    let mut sizes: Vec<Mixed> = nest.static_sizes(rewriter.op(id)).into_iter().map(Mixed::Static).collect();
    if rewriter.op(id).operands().types().any(|ty| operand_shape(ty).contains(&DYNAMIC)) {
        sizes = loop_sizes(rewriter, id, nest);
    }
    let range =
        |&size: &Mixed| [Mixed::Static(0), size, Mixed::Static(1)].map(|end| shared_index(rewriter, end, &mut shared));
    let ranges: Vec<Range> = sizes.iter().map(range).collect();
    let mut counters = Vec::new();
    while counters.len() < ranges.len() {
        let next = counters.len();
        let parallel = nest.iterators[next..].iter().take_while(|&&kind| kind == IteratorType::Parallel).count();
        counters.extend(match form {
            LoopForm::Affine => enter_affine_loop(rewriter, ranges[next]),
            LoopForm::Parallel if parallel > 0 => enter_parallel_loop(rewriter, &ranges[next..next + parallel]),
            _ => enter_loop(rewriter, ranges[next]),
        });
    }
    // A constant subscript is most often 0, which the loops have made.
    let zero = shared.and_then(|shared| shared.made.get(&0).copied());
    emit_round(rewriter, id, nest, &counters, zero, form);
    rewriter.erase_op(id);
}

/// Gives the loop `op` a body, and leaves the insertion point before its terminator. Returns the counters.
fn enter(rewriter: &mut Rewriter<'_>, op: OpId, counter_count: usize, terminator: OpName) -> Vec<ValueId> {
    let block = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &vec![Type::INDEX; counter_count]);
    let end = rewriter.create(&OpState::new(terminator, rewriter.location()));
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    rewriter.block(block).arguments().ids()
}

fn enter_loop(rewriter: &mut Rewriter<'_>, [lower, upper, step]: Range) -> Vec<ValueId> {
    let op = scf::ForOp::build(rewriter, &[], lower, upper, step, &[]);
    enter(rewriter, op, 1, scf::YieldOp::op_name())
}

fn enter_parallel_loop(rewriter: &mut Rewriter<'_>, ranges: &[Range]) -> Vec<ValueId> {
    let [lower, upper, step] = [0, 1, 2].map(|part| ranges.iter().map(|range| range[part]).collect::<Vec<_>>());
    let op = scf::ParallelOp::build(rewriter, &[], &lower, &upper, &step, &[]);
    enter(rewriter, op, ranges.len(), scf::ReduceOp::op_name())
}

fn enter_affine_loop(rewriter: &mut Rewriter<'_>, [_, upper, _]: Range) -> Vec<ValueId> {
    let upper = match index_of(rewriter.value(upper)) {
        Some(size) => ValueMap::new(Map::constant(size), []),
        None => ValueMap::new(Map::identity(1), [upper]),
    };
    let op = AffineForOp::between(rewriter, &ValueMap::new(Map::constant(0), []), &upper, 1, &[]);
    enter(rewriter, op, 1, AffineYieldOp::op_name())
}

fn subscripts(rewriter: &mut Rewriter<'_>, map: &Map, counters: &[ValueId], zero: Option<ValueId>) -> Vec<ValueId> {
    let subscript = |at: usize| {
        if let Some(position) = map.results[at].as_dim() {
            return counters[position];
        }
        if let Some(zero) = zero.filter(|_| map.results[at].as_constant() == Some(0)) {
            return zero;
        }
        let mut applied = ValueMap::new(map.select([at]), counters);
        applied.canonicalize(rewriter.module());
        let mut state = OpState::new(AffineApplyOp::op_name(), rewriter.location());
        state.operands.extend(applied.operands);
        state.result_types.push(Type::INDEX);
        state.set_attribute("map", applied.map.to_attribute());
        let op = rewriter.create(&state);
        rewriter.result(op)
    };
    (0..map.results.len()).map(subscript).collect()
}

/// Stores `stored`, or without it loads.
fn access(
    rewriter: &mut Rewriter<'_>,
    stored: Option<ValueId>,
    buffer: ValueId,
    at: &[ValueId],
    form: LoopForm,
) -> OpId {
    let name = match (stored, form) {
        (None, LoopForm::Affine) => AffineLoadOp::op_name(),
        (Some(_), LoopForm::Affine) => AffineStoreOp::op_name(),
        (None, _) => memref::LoadOp::op_name(),
        (Some(_), _) => memref::StoreOp::op_name(),
    };
    let mut state = OpState::new(name, rewriter.location());
    state.operands.extend(stored.into_iter().chain([buffer]).chain(at.iter().copied()));
    if stored.is_none() {
        state.result_types.push(element_of(rewriter.value(buffer).ty()));
    }
    if form == LoopForm::Affine {
        state.set_attribute("map", Map::identity(at.len()).to_attribute());
    }
    rewriter.create(&state)
}

/// Loads the elements, moves the body after them, and stores what it yields.
fn emit_round(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    nest: &LoopNest,
    counters: &[ValueId],
    zero: Option<ValueId>,
    form: LoopForm,
) {
    let operands = rewriter.op(op).operands().ids();
    let mut elements = Vec::new();
    for (at, (&operand, map)) in operands.iter().zip(&nest.maps).enumerate() {
        if is_scalar(rewriter.value(operand).ty()) || !reads_operand(rewriter.op(op), at) {
            elements.push(operand);
            continue;
        }
        let subscripts = subscripts(rewriter, map, counters, zero);
        let load = access(rewriter, None, operand, &subscripts, form);
        elements.push(rewriter.result(load));
    }
    let targets: Vec<Vec<ValueId>> =
        nest.output_maps().iter().map(|map| subscripts(rewriter, map, counters, zero)).collect();
    let block = body(rewriter.op(op));
    let reads = counter_reads(block);
    let end = block.last_op().expect("the body of a valid op has a terminator").id();
    let block = block.id();
    for (read, position) in reads {
        rewriter.replace_op(read, &[counters[position]]);
    }
    rewriter.merge_block(block, rewriter.insertion_point(), &elements);
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    let yielded = rewriter.op(end).operands().ids();
    for ((value, &buffer), subscripts) in yielded.into_iter().zip(&operands[nest.input_count..]).zip(&targets) {
        access(rewriter, Some(value), buffer, subscripts, form);
    }
    rewriter.set_insertion_point(InsertionPoint::Before(op));
    rewriter.erase_op(end);
}
