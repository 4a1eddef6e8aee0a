//! `--convert-linalg-to-loops`, and its affine and parallel forms.

use mlirs::dialects::affine::{AffineApplyOp, AffineForOp, AffineLoadOp, AffineStoreOp, AffineYieldOp, ValueMap};
use mlirs::dialects::{memref, scf, tensor};
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, element_of, is_scalar, reads_operand};
use mlirs::pass::{Canonicalize, PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::Mixed;
use mlirs::{Build, InsertionPoint, OpId, OpName, OpState, Type, ValueId};

use super::super::interfaces::is_on_buffers;
use super::super::loop_sizes;
use super::super::payload::counter_reads;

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
    PassInfo::new(name, summary, move |cx: &mut PassContext<'_>| {
        let mut patterns = Patterns::new();
        patterns.add(move |rewriter: &mut Rewriter<'_>, op| lower_to_loops(rewriter, op, form));
        patterns.add_all_for(memref::DimOp::op_name(), memref::DimOp::patterns);
        patterns.add_all_for(tensor::DimOp::op_name(), tensor::DimOp::patterns);
        patterns.add_all_for(AffineApplyOp::op_name(), AffineApplyOp::patterns);
        super::apply(cx, &patterns, false)
    })
}

/// The bounds and step of a loop.
type Range = [ValueId; 3];

/// Replaces a structured op on buffers with loops, at the insertion point. Leaves any other op.
pub fn lower_to_loops(rewriter: &mut Rewriter<'_>, id: OpId, form: LoopForm) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|&op| op.has_regions() && is_on_buffers(op))?;
    let nest = LoopNest::of(op)?;
    let sizes = loop_sizes(rewriter, id, &nest);
    let range =
        |&size: &Mixed| [Mixed::Static(0), size, Mixed::Static(1)].map(|end| tensor::index_value(rewriter, end));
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
    emit_round(rewriter, id, &nest, &counters, form);
    rewriter.erase_op(id);
    Some(())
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

fn subscripts(rewriter: &mut Rewriter<'_>, map: &Map, counters: &[ValueId]) -> Vec<ValueId> {
    let subscript = |at: usize| {
        if let Some(position) = map.results[at].as_dim() {
            return counters[position];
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
fn emit_round(rewriter: &mut Rewriter<'_>, op: OpId, nest: &LoopNest, counters: &[ValueId], form: LoopForm) {
    let operands = rewriter.op(op).operands().ids();
    let mut elements = Vec::new();
    for (at, (&operand, map)) in operands.iter().zip(&nest.maps).enumerate() {
        if is_scalar(rewriter.value(operand).ty()) || !reads_operand(rewriter.op(op), at) {
            elements.push(operand);
            continue;
        }
        let subscripts = subscripts(rewriter, map, counters);
        let load = access(rewriter, None, operand, &subscripts, form);
        elements.push(rewriter.result(load));
    }
    let targets: Vec<Vec<ValueId>> = nest.output_maps().iter().map(|map| subscripts(rewriter, map, counters)).collect();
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
