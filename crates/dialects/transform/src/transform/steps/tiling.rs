//! The steps that tile, fuse and split.

use mlirs::dialects::linalg::transforms::{self as linalgs, Loops, SplitReduction, TileOptions, Tiled};
use mlirs::dialects::vector::integers;
use mlirs::pass::{Rewriter, op_constant};
use mlirs::support::rewrite::Mixed;
use mlirs::{Attribute, DYNAMIC, DenseArray, Dominance, Op, OpId, Result, Type, Value, Values};

use super::super::*;
use super::{one_each, only_op, steps};

steps! {
    Consumes TileUsingForOp => tile_using_for,
    Consumes TileUsingForallOp => tile_using_forall,
    Consumes FuseOp => fuse,
    Consumes FuseIntoContainingOp => fuse_into,
    Consumes TileReductionUsingForOp => |step, state| {
        let options = TileOptions::new(statics(integers(step.tile_sizes())), Loops::For);
        tile_reduction(*step, state, &options, step.reduction_dims())
    },
    Consumes TileReductionUsingForallOp => |step, state| {
        let counts_threads = !step.num_threads().is_empty();
        let sizes = if counts_threads { step.num_threads() } else { step.tile_sizes() };
        let loops = Loops::Forall { counts_threads, mapping: step.mapping_attr() };
        tile_reduction(*step, state, &TileOptions::new(statics(sizes.integers()), loops), step.reduction_dims())
    },
    Consumes SplitOp => split,
    Consumes SplitReductionOp => |step, state| {
        let options = SplitReduction {
            factor: step.split_factor(),
            position: step.insert_split_dimension() as usize,
            is_inner_parallel: step.inner_parallel(),
            scales: step.use_scaling_algorithm(),
            allocates: step.use_alloc(),
        };
        state.rewrite_each(*step, |rewriter, op| linalgs::split_reduction(rewriter, op, &options).map(one_each))
    },
}

fn statics(numbers: impl IntoIterator<Item = i64>) -> Vec<Mixed> {
    numbers.into_iter().map(Mixed::Static).collect()
}

pub(super) fn flags(array: Attribute) -> Vec<bool> {
    array.as_dense_array().map(|flags| flags.bytes().iter().map(|&flag| flag != 0).collect()).unwrap_or_default()
}

/// The numbers of a parameter, or the results of the ops of a handle.
fn sizes_in(step: Op<'_>, state: &State<'_>, handle: Value<'_>) -> Outcome<Vec<Mixed>> {
    let number = |param: Attribute| {
        let failure = || Failure::silenceable(step, format_args!("expected an integer parameter, got {param}"));
        param.as_i64().map(Mixed::Static).ok_or_else(failure)
    };
    let result = |op: OpId| match state.module.op(op) {
        op if op.results().types().eq([Type::INDEX]) => Ok(Mixed::Dynamic(op.result(0).id())),
        op => {
            Err(Failure::silenceable(step, "expected sizes to be produced by ops with a single index-type result")
                .on(op))
        }
    };
    state.params(handle)?.into_iter().map(number).chain(state.ops(handle)?.into_iter().map(result)).collect()
}

/// A list of sizes for each target of `step`. An operand has one entry for all targets, or one for each.
pub(super) fn sizes_for_each(
    step: Op<'_>,
    state: &State<'_>,
    numbers: DenseArray<'_>,
    mut operands: Values<'_>,
) -> Outcome<std::vec::IntoIter<Vec<Mixed>>> {
    let count = state.ops(step.operand(0))?.len();
    let mut lists = vec![Vec::new(); count];
    for number in numbers.integers() {
        let sizes = match (number == DYNAMIC).then(|| operands.next()).flatten() {
            Some(handle) => sizes_in(step, state, handle)?,
            None => vec![Mixed::Static(number)],
        };
        if sizes.len() != 1 && sizes.len() != count {
            let message = format!("expected as many sizes ({}) as target ops ({count})", sizes.len());
            return Err(Failure::silenceable(step, message));
        }
        lists.iter_mut().zip(sizes.into_iter().cycle()).for_each(|(list, size)| list.push(size));
    }
    Ok(lists.into_iter())
}

/// The next list of `lists`, if `op` can use it.
pub(super) fn next_sizes(lists: &mut impl Iterator<Item = Vec<Mixed>>, op: Op<'_>) -> Result<Vec<Mixed>> {
    let sizes = lists.next().unwrap_or_default();
    let is_available = |&size: &mlirs::ValueId| {
        let size = op.module().get_value(size);
        size.is_some_and(|size| {
            size.arena().index() == op.arena().index() && Dominance::new().value_dominates(size, op)
        })
    };
    match Mixed::operands(&sizes).iter().all(is_available) {
        true => Ok(sizes),
        false => Err(op.error("is given a size that is not computed before it")),
    }
}

/// The next list of `lists`, all of which must be constants.
pub(super) fn next_numbers(lists: &mut impl Iterator<Item = Vec<Mixed>>, op: Op<'_>) -> Result<Vec<i64>> {
    let number = |size: Mixed| match size {
        Mixed::Static(number) => Some(number),
        Mixed::Dynamic(value) => op_constant(op.module().get_value(value)?.defining_op()?)?.as_i64(),
    };
    let numbers = lists.next().unwrap_or_default().into_iter().map(number).collect::<Option<_>>();
    numbers.ok_or_else(|| op.error("is given a size that is not a constant"))
}

/// The results of a step that has one for the tiled op, and one for each of the sizes `written` that is not 0.
fn tiled_results(tiled: Tiled, written: DenseArray<'_>, options: &TileOptions) -> Vec<Vec<OpId>> {
    if options.loops != Loops::For {
        return vec![vec![tiled.op], tiled.loops];
    }
    let mut loops = tiled.loops.into_iter();
    let asked = written.integers().zip(&options.sizes).filter(|&(written, _)| written != 0);
    let each = asked.map(|(_, &size)| (size != Mixed::Static(0)).then(|| loops.next()).flatten().into_iter().collect());
    std::iter::once(vec![tiled.op]).chain(each).collect()
}

fn tile_using_for(step: TileUsingForOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut sizes = sizes_for_each(*step, state, step.static_sizes(), step.dynamic_sizes())?;
    state.rewrite_each(*step, |rewriter, op| {
        let mut options = TileOptions::new(next_sizes(&mut sizes, rewriter.op(op))?, Loops::For);
        options.scalable = flags(step.scalable_sizes());
        options.interchange = step.interchange().integers().map(|position| position as usize).collect();
        Ok(tiled_results(linalgs::tile_with(rewriter, op, &options)?, step.static_sizes(), &options))
    })
}

fn tile_using_forall(step: TileUsingForallOp<'_>, state: &mut State<'_>) -> Outcome {
    let counts_threads = !step.static_num_threads().is_empty() || step.packed_num_threads().is_some();
    let (packed, numbers, operands) = match counts_threads {
        true => (step.packed_num_threads(), step.static_num_threads(), step.num_threads()),
        false => (step.packed_tile_sizes(), step.static_tile_sizes(), step.tile_sizes()),
    };
    let mut sizes = match packed {
        Some(packed) => vec![sizes_in(*step, state, packed)?; state.ops(step.target())?.len()].into_iter(),
        None => sizes_for_each(*step, state, numbers, operands)?,
    };
    state.rewrite_each(*step, |rewriter, op| {
        let loops = Loops::Forall { counts_threads, mapping: step.mapping_attr() };
        let options = TileOptions::new(next_sizes(&mut sizes, rewriter.op(op))?, loops);
        let tiled = linalgs::tile_with(rewriter, op, &options)?;
        tiled.loops.iter().for_each(|&forall| linalgs::normalize_forall(rewriter, forall));
        Ok(vec![vec![tiled.op], tiled.loops])
    })
}

fn fuse(step: FuseOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut sizes = sizes_for_each(*step, state, step.static_tile_sizes(), step.tile_sizes())?;
    let mut orders = sizes_for_each(*step, state, step.static_tile_interchange(), step.tile_interchange())?;
    let loops = if step.use_forall() { Loops::Forall { counts_threads: false, mapping: None } } else { Loops::For };
    state.rewrite_each(*step, |rewriter, op| {
        let order = next_numbers(&mut orders, rewriter.op(op));
        let mut options = TileOptions::new(next_sizes(&mut sizes, rewriter.op(op))?, loops);
        options.interchange = order?.into_iter().map(|position| position as usize).collect();
        let tiled = linalgs::tile_and_fuse(rewriter, op, &options, step.apply_cleanup())?;
        Ok(tiled_results(tiled, step.static_tile_sizes(), &options))
    })
}

fn fuse_into(step: FuseIntoContainingOp<'_>, state: &mut State<'_>) -> Outcome {
    let producers = state.ops(step.producer_op())?;
    if producers.is_empty() {
        return state.set(step.new_containing_op(), state.get(step.containing_op())?);
    }
    let container = only_op(*step, step.containing_op(), state)?;
    let fused = linalgs::fuse_into(&mut state.rewriter(container), &producers, container);
    state.set_ops(step.new_containing_op(), [container])?;
    state.set_ops(step.fused_op(), fused.map_err(|reason| Failure::refused(*step, &reason))?)
}

fn tile_reduction(step: Op<'_>, state: &mut State<'_>, options: &TileOptions, loops: &[Attribute]) -> Outcome {
    let loops: Vec<usize> = integers(loops).into_iter().map(|position| position as usize).collect();
    state.rewrite_each(step, |rewriter, op| {
        // With several results, the step has a result for each fill and each merge.
        let count = rewriter.op(op).results().len();
        if ![4, 2 * count + 2].contains(&step.results().len()) {
            return Err(rewriter.op(op).error(format_args!("needs a step with {} results", 2 * count + 2)));
        }
        let made = linalgs::tile_reduction(rewriter, op, options, &loops)?;
        let outermost = made.loops[..1].to_vec();
        Ok(match step.results().len() {
            4 => vec![made.fills, vec![made.op], made.merges, outermost],
            _ => one_each([made.fills, vec![made.op], made.merges, outermost].concat()),
        })
    })
}

fn split(step: SplitOp<'_>, state: &mut State<'_>) -> Outcome {
    let count = state.ops(step.target())?.len();
    let points = match step.dynamic_chunk_sizes() {
        Some(handle) => sizes_in(*step, state, handle)?,
        None => vec![Mixed::Static(step.static_chunk_sizes()); count],
    };
    let wanted = if step.multiway() { 1 } else { points.len() };
    if count != wanted {
        return Err(Failure::silenceable(*step, format_args!("expected {wanted} target ops, got {count}")));
    }
    let mut points = points.into_iter().map(|point| vec![point]);
    let mut cut = |rewriter: &mut Rewriter<'_>, op: OpId| -> Result<Option<[Option<OpId>; 2]>> {
        let point = next_sizes(&mut points, rewriter.op(op))?.pop();
        point.map(|point| linalgs::split(rewriter, op, step.dimension() as usize, point)).transpose()
    };
    let mut rests = Vec::new();
    state.rewrite_each(*step, |rewriter, op| {
        let mut firsts = Vec::new();
        let mut rest = Some(op);
        while let Some(op) = rest
            && let Some([first, second]) = cut(rewriter, op)?
        {
            firsts.extend(first);
            rest = second;
            if !step.multiway() {
                break;
            }
        }
        rests.extend(rest);
        Ok(vec![firsts])
    })?;
    let firsts = state.ops(step.split_list())?;
    state.set_ops(step.split_list(), firsts.into_iter().chain(rests))
}
