//! Which constructs may stand in which.

use mlirs::{Attribute, Op, Result};

use super::super::*;
use super::clauses::integer;
use crate::accomp::{has_operands, require, require_at};

/// The nearest construct around `op`.
fn enclosing(op: Op<'_>) -> Option<Op<'_>> {
    op.ancestors().find(|&outer| is_openmp(outer))
}

pub(super) fn teams(op: Op<'_>) -> Result {
    let fits = op.parent().is_some_and(Op::is::<TargetOp>) || enclosing(op).is_none();
    require_at(op, fits, "expected to be nested inside of omp.target or not nested in any OpenMP dialect operations")
}

pub(super) fn sections(op: Op<'_>) -> Result {
    let fits = op.region(0).ops().all(|inner| inner.is::<SectionOp>() || inner.is::<TerminatorOp>());
    require(op, fits, "expected omp.section op or terminator op inside region")
}

pub(super) fn in_workshare(op: Op<'_>) -> Result {
    require(op, op.ancestors().any(Op::is::<WorkshareOp>), "must be nested in an omp.workshare")
}

pub(super) fn workdistribute(op: Op<'_>) -> Result {
    let body = op.region(0);
    let Some(entry) = body.entry_block() else { return Err(op.error("region cannot be empty")) };
    require(op, !entry.is_empty(), "region must contain a structured block")?;
    let exits = body.blocks().filter(|block| block.last_op().is_some_and(Op::is::<TerminatorOp>)).count();
    require(op, exits < 2, "region must have exactly one terminator")?;
    require(op, exits > 0, "region must be terminated with omp.terminator")?;
    for inner in body.walk() {
        require(op, !inner.is::<BarrierOp>(), "explicit barriers are not allowed in workdistribute region")?;
        require(op, !inner.is::<ParallelOp>(), "nested parallel constructs not allowed in workdistribute")?;
        require(op, !inner.is::<TeamsOp>(), "nested teams constructs not allowed in workdistribute")?;
    }
    require(op, op.parent().is_some_and(Op::is::<TeamsOp>), "workdistribute must be nested under teams")
}

/// `omp.ordered.region` may be in a function that the loop calls; `omp.ordered` may not.
pub(super) fn ordered(op: Op<'_>) -> Result {
    let is_region = op.is::<OrderedRegionOp>();
    let Some(wrapper) = op.ancestors().find(|outer| outer.is::<LoopNestOp>()).and_then(Op::parent) else {
        return require(op, is_region, "must be nested inside of a loop");
    };
    if !wrapper.is::<WsloopOp>() {
        let message = "must be nested inside of a worksharing, simd or worksharing simd loop";
        return require(op, wrapper.is::<SimdOp>(), message);
    }
    match integer(wrapper, "ordered") {
        None => Err(op.error("the enclosing worksharing-loop region must have an ordered clause")),
        Some(0) => require(op, is_region, "the enclosing loop's ordered clause must have a parameter present"),
        Some(_) => require(op, !is_region, "the enclosing loop's ordered clause must not have a parameter present"),
    }
}

pub(super) fn doacross(op: Op<'_>) -> Result {
    let depth = op.ancestors().find(|outer| outer.is::<WsloopOp>()).and_then(|wrapper| integer(wrapper, "ordered"));
    let message =
        "number of variables in depend clause does not match number of iteration variables in the doacross loop";
    require(op, depth.is_some() && depth == integer(op, "doacross_num_loops"), message)
}

pub(super) fn scan(op: Op<'_>) -> Result {
    let has_one = has_operands(op, "inclusive_vars") != has_operands(op, "exclusive_vars");
    require_at(op, has_one, "Exactly one of EXCLUSIVE or INCLUSIVE clause is expected")?;
    let wsloop = op.ancestors().find_map(Op::downcast::<WsloopOp>).and_then(WsloopOp::reduction_mod);
    let simd = op.ancestors().find_map(Op::downcast::<SimdOp>).and_then(SimdOp::reduction_mod);
    let message = "SCAN directive needs to be enclosed within a parent worksharing loop construct or SIMD construct with \
                   INSCAN reduction modifier";
    require_at(op, [wsloop, simd].contains(&Some(ReductionModifier::Inscan)), message)
}

/// The construct that `op`, which messages call `directive`, leaves.
fn cancelled<'a>(op: Op<'a>, directive: &str, orphan: &str) -> Result<Op<'a>> {
    use ClauseCancellationConstructType::{Loop, Parallel, Sections, Taskgroup};
    let inner = enclosing(op).ok_or_else(|| op.error(orphan))?;
    let outer = inner.parent().unwrap_or(inner);
    let kind = op.attribute("cancel_directive").and_then(Attribute::downcast);
    let kind = kind.map_or(Parallel, ClauseCancellationConstructTypeAttr::value);
    let (construct, fits, region) = match kind {
        Parallel => (inner, inner.is::<ParallelOp>(), "parallel"),
        Loop => (outer, outer.is::<WsloopOp>(), "worksharing-loop"),
        Sections => (outer, outer.is::<SectionsOp>(), "sections"),
        Taskgroup => (inner, inner.is::<TaskOp>() || outer.is::<TaskloopOp>(), "task"),
    };
    require(op, fits, format_args!("{directive} {kind} must appear inside a {region} region"))?;
    Ok(construct)
}

pub(super) fn cancel(op: Op<'_>) -> Result {
    let construct = cancelled(op, "cancel", "Orphaned cancel construct")?;
    let kind = if construct.is::<SectionsOp>() { "sections" } else { "worksharing" };
    for (name, clause) in [("nowait", "a nowait"), ("ordered", "an ordered")] {
        let is_absent = construct.attribute(name).is_none();
        require_at(op, is_absent, format_args!("A {kind} construct that is canceled must not have {clause} clause"))?;
    }
    Ok(())
}

pub(super) fn cancellation_point(op: Op<'_>) -> Result {
    cancelled(op, "cancellation point", "Orphaned cancellation point").map(drop)
}
