//! Loops, the ways in which their wrappers may be stacked, and their handles.

use hashbrown::HashSet;
use mlirs::{Op, Result, Use};

use super::super::handles::{generates, generator};
use super::super::*;
use crate::accomp::{numbers, require, require_at};

pub(super) fn nest(op: Op<'_>) -> Result {
    let Some(nest) = op.downcast::<LoopNestOp>() else { return Ok(()) };
    let starts = nest.loop_lower_bounds();
    let counters = nest.region().arguments();
    require(op, !starts.is_empty(), "must represent at least one loop")?;
    require(op, starts.len() == counters.len(), "number of range arguments and IVs do not match")?;
    require(op, starts.types().eq(counters.types()), "range argument type does not match corresponding IV type")?;
    let fits = nest.collapse_num_loops() <= counters.len() as i64;
    require(op, fits, "collapse value is larger than the number of loops")?;
    let fits = numbers(nest.tile_sizes_attr()).len() <= counters.len();
    require(op, fits, "too few canonical loops for tile dimensions")?;
    require(op, is_wrapped(op), "expects parent op to be a loop wrapper")
}

//--- Wrappers.

fn is_wrapped(op: Op<'_>) -> bool {
    op.parent().is_some_and(is_wrapper)
}

fn is_composite(op: Op<'_>) -> bool {
    op.attribute("omp.composite").is_some()
}

fn inner_wrapper(op: Op<'_>) -> Option<Op<'_>> {
    op.region(0).ops().next().filter(|&inner| is_wrapper(inner))
}

/// `op`, which messages call `noun`, must be marked composite if it is, and not otherwise.
fn marked(op: Op<'_>, is_part: bool, noun: &str) -> Result {
    let fault = if is_part { "missing from composite" } else { "present in non-composite" };
    require_at(op, is_composite(op) == is_part, format_args!("'omp.composite' attribute {fault} {noun}"))
}

pub(super) fn wrapper(op: Op<'_>) -> Result {
    let mut ops = op.region(0).ops();
    let (Some(inner), None) = (ops.next(), ops.next()) else {
        return Err(op.error("loop wrapper does not contain exactly one nested op"));
    };
    let fits = inner.is::<LoopNestOp>() || is_wrapper(inner);
    require(op, fits, "nested in loop wrapper is not another loop wrapper or `omp.loop_nest`")
}

pub(super) fn standalone(op: Op<'_>) -> Result {
    require(op, !is_wrapped(op) && inner_wrapper(op).is_none(), "expected to be a standalone loop wrapper")
}

pub(super) fn leaf(op: Op<'_>) -> Result {
    marked(op, is_wrapped(op), "wrapper")
}

pub(super) fn innermost(op: Op<'_>) -> Result {
    require(op, inner_wrapper(op).is_none(), "must wrap an 'omp.loop_nest' directly")
}

pub(super) fn wsloop(op: Op<'_>) -> Result {
    if inner_wrapper(op).is_some() { taskloop(op) } else { leaf(op) }
}

pub(super) fn taskloop(op: Op<'_>) -> Result {
    let inner = inner_wrapper(op);
    marked(op, inner.is_some(), "wrapper")?;
    require_at(op, inner.is_none_or(Op::is::<SimdOp>), "only supported nested wrapper is 'omp.simd'")
}

pub(super) fn distribute(op: Op<'_>) -> Result {
    let inner = inner_wrapper(op);
    marked(op, inner.is_some(), "wrapper")?;
    if inner.is_some_and(Op::is::<WsloopOp>) {
        let fits = op.parent().is_some_and(|parent| parent.is::<ParallelOp>() && is_composite(parent));
        let message =
            "an 'omp.wsloop' nested wrapper is only allowed when a composite 'omp.parallel' is the direct parent";
        return require_at(op, fits, message);
    }
    require_at(op, inner.is_none_or(Op::is::<SimdOp>), "only supported nested wrappers are 'omp.simd' and 'omp.wsloop'")
}

/// One that holds an `omp.distribute` is part of its composite construct, and holds no other construct.
pub(super) fn parallel(op: Op<'_>) -> Result {
    let loops = op.region(0).ops().filter(|inner| inner.is::<DistributeOp>()).count();
    require_at(op, loops < 2, "multiple 'omp.distribute' nested inside of 'omp.parallel'")?;
    marked(op, loops == 1, "operation")?;
    if loops == 0 {
        return Ok(());
    }
    for inner in op.region(0).ops().filter(|&inner| is_openmp(inner)) {
        require_at(
            op,
            inner.is::<DistributeOp>() || inner.is_terminator(),
            format_args!("unexpected OpenMP operation inside of composite 'omp.parallel': {}", inner.name()),
        )?;
    }
    Ok(())
}

//--- Handles.

pub(super) fn counter(op: Op<'_>) -> Result {
    if op.region(0).is_empty() {
        return Ok(());
    }
    let counters = op.region(0).arguments();
    require(op, counters.len() == 1, "Canonical loop region must have exactly one argument")?;
    require(op, counters.types().eq([op.operand(0).ty()]), "Region argument must be the same type as the trip count")
}

pub(super) fn handle(op: Op<'_>) -> Result {
    let at = |operand: &Use<'_>| operand.user().location().position();
    let (generators, consumers): (Vec<Use<'_>>, Vec<Use<'_>>) = op.result(0).uses().partition(|&used| generates(used));
    for (role, uses) in [("generator", &generators), ("consumer", &consumers)] {
        if let [first, second, ..] = &uses[..] {
            return Err(op
                .error(format_args!("CLI must have at most one {role}"))
                .with_note(at(first), format!("first {role} here:"))
                .with_note(at(second), format!("second {role} here:")));
        }
    }
    match consumers.first() {
        Some(consumer) if generators.is_empty() => {
            Err(op.error("CLI has no generator").with_note(at(consumer), "see consumer here: "))
        }
        _ => Ok(()),
    }
}

pub(super) fn tile(op: Op<'_>) -> Result {
    let Some(tile) = op.downcast::<TileOp>() else { return Ok(()) };
    let depth = tile.applyees().len();
    require(op, depth > 0, "must apply to at least one loop")?;
    require(op, tile.sizes().len() == depth, "there must be one tile size for each applyee")?;
    let fits = [0, 2 * depth].contains(&tile.generatees().len());
    require(op, fits, "expecting two times the number of generatees than applyees")?;
    if depth == 1 {
        return Ok(());
    }
    let mut counters = HashSet::new();
    let mut outer: Option<Op<'_>> = None;
    for handle in tile.applyees() {
        let inner = generator(handle).ok_or_else(|| op.error("applyee CLI has no generator"))?.user();
        require(op, inner.is::<CanonicalLoopOp>(), "currently only supports omp.canonical_loop as applyee")?;
        require(op, outer.is_none_or(|outer| holds_only(outer, inner)), "tiled loop nest must be perfectly nested")?;
        let is_rectangular = inner.operands().first().is_none_or(|count| !counters.contains(&count.id()));
        require(op, is_rectangular, "tiled loop nest must be rectangular")?;
        counters.extend(inner.regions().flat_map(|body| body.arguments().ids()));
        outer = Some(inner);
    }
    Ok(())
}

fn holds_only(outer: Op<'_>, inner: Op<'_>) -> bool {
    let body = outer.regions().next().and_then(|region| region.single_block());
    let is_first = body.and_then(|body| body.first_op()).is_some_and(|first| first.id() == inner.id());
    is_first && inner.next().is_some_and(Op::is::<TerminatorOp>)
}
