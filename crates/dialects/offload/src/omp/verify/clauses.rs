//! The parts of a clause must agree with each other, and with other clauses.

use hashbrown::HashSet;
use mlirs::{Attribute, Op, Result};

use super::super::{ClauseMemoryOrderKind as Order, ClauseMemoryOrderKindAttr, SectionOp};
use crate::accomp::{has_operands, has_repeats, items, numbers, operands, require, require_at};

/// The operands that each have an argument in the region, in the order of those.
const BOUND: [&str; 9] = [
    "has_device_addr_vars",
    "host_eval_vars",
    "in_reduction_vars",
    "map_vars",
    "private_vars",
    "reduction_vars",
    "task_reduction_vars",
    "use_device_addr_vars",
    "use_device_ptr_vars",
];

/// The operands, the symbols and the `byref` flags of a clause that reduces.
pub(super) type Reduces = [&'static str; 3];
pub(super) const REDUCTION: Reduces = ["reduction_vars", "reduction_syms", "reduction_byref"];
pub(super) const IN_REDUCTION: Reduces = ["in_reduction_vars", "in_reduction_syms", "in_reduction_byref"];
pub(super) const TASK_REDUCTION: Reduces = ["task_reduction_vars", "task_reduction_syms", "task_reduction_byref"];

pub(super) fn integer(op: Op<'_>, name: &str) -> Option<i64> {
    op.attribute(name)?.as_i64()
}

pub(super) fn entry_arguments(op: Op<'_>) -> Result {
    let owner = if op.is::<SectionOp>() { op.parent().unwrap_or(op) } else { op };
    // The host keeps its own names for what `omp.target_data` maps.
    let is_bound = |name: &&str| *name != "map_vars" || op.flags().is_isolated;
    let count: usize = BOUND.into_iter().filter(is_bound).map(|name| operands(owner, name).len()).sum();
    require(
        op,
        op.region(0).arguments().len() >= count,
        format_args!("expected at least {count} entry block argument(s)"),
    )
}

pub(super) fn align(op: Op<'_>) -> Result {
    let value = integer(op, "align").unwrap_or(1);
    require_at(op, value.count_ones() == 1, format_args!("ALIGN value : {value} must be power of 2"))
}

pub(super) fn aligned(op: Op<'_>) -> Result {
    let variables = operands(op, "aligned_vars");
    let alignments = op.attribute("alignments");
    if variables.is_empty() {
        return require(op, alignments.is_none(), "unexpected alignment values attribute");
    }
    require(op, items(alignments).len() == variables.len(), "expected as many alignment values as aligned variables")?;
    require(op, !has_repeats(variables), "aligned variable used more than once")?;
    let are_positive = items(alignments).iter().all(|alignment| alignment.as_i64() > Some(0));
    require(op, are_positive, "alignment should be greater than 0")
}

pub(super) fn allocate(op: Op<'_>) -> Result {
    let are_paired = operands(op, "allocate_vars").len() == operands(op, "allocator_vars").len();
    require_at(op, are_paired, "expected equal sizes for allocate and allocator variables")
}

pub(super) fn copyprivate(op: Op<'_>) -> Result {
    let variables = operands(op, "copyprivate_vars").len();
    let functions = items(op.attribute("copyprivate_syms")).len();
    require(
        op,
        variables == functions,
        format_args!(
            "inconsistent number of copyprivate vars (= {variables}) and functions (= {functions}), both must be equal"
        ),
    )
}

pub(super) fn depend(op: Op<'_>) -> Result {
    let variables = operands(op, "depend_vars").len();
    let message =
        if variables == 0 { "unexpected depend values" } else { "expected as many depend values as depend variables" };
    require(op, items(op.attribute("depend_kinds")).len() == variables, message)
}

pub(super) fn dist_schedule(op: Op<'_>) -> Result {
    let fits = op.attribute("dist_schedule_static").is_some() || !has_operands(op, "dist_schedule_chunk_size");
    require(op, fits, "chunk size set without dist_schedule_static being present")
}

pub(super) fn hint(op: Op<'_>) -> Result {
    let bits = integer(op, "hint").unwrap_or(0);
    let message = "the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined";
    require(op, bits & 0b0011 != 0b0011, message)?;
    let message = "the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be combined.";
    require(op, bits & 0b1100 != 0b1100, message)
}

pub(super) fn linear(op: Op<'_>) -> Result {
    let count = operands(op, "linear_vars").len();
    let fits = count == 0 || items(op.attribute("linear_var_types")).len() == count;
    require_at(op, fits, "Ill-formed type attributes for linear variables")
}

pub(super) fn nontemporal(op: Op<'_>) -> Result {
    require(op, !has_repeats(operands(op, "nontemporal_vars")), "nontemporal variable used more than once")
}

pub(super) fn num_teams(op: Op<'_>) -> Result {
    let Some(lower) = operands(op, "num_teams_lower").first() else { return Ok(()) };
    let upper = operands(op, "num_teams_upper");
    require_at(op, !upper.is_empty(), "expected num_teams upper bound to be defined if the lower bound is defined")?;
    require_at(op, upper.types().eq([lower.ty()]), "expected num_teams upper bound and lower bound to be the same type")
}

pub(super) fn private(op: Op<'_>) -> Result {
    let variables = operands(op, "private_vars").len();
    let symbols = items(op.attribute("private_syms")).len();
    require_at(
        op,
        variables == symbols,
        format_args!(
            "inconsistent number of private variables and privatizer op symbols, private vars: {variables} vs. \
             privatizer op symbols: {symbols}"
        ),
    )
}

pub(super) fn simdlen(op: Op<'_>) -> Result {
    let fits = integer(op, "safelen").is_none_or(|safe| integer(op, "simdlen") <= Some(safe));
    let message = "simdlen clause and safelen clause are both present, but the simdlen value is not less than or equal \
                   to safelen value";
    require(op, fits, message)
}

fn reduces(op: Op<'_>, [variables, symbols, byref]: Reduces) -> Result {
    let variables = operands(op, variables);
    let symbols = op.attribute(symbols);
    if variables.is_empty() {
        return require(op, symbols.is_none(), "unexpected reduction symbol references");
    }
    let message = "expected as many reduction symbol references as reduction variables";
    require(op, items(symbols).len() == variables.len(), message)?;
    let fits = op.attribute(byref).is_none_or(|flags| numbers(Some(flags)).len() == variables.len());
    require_at(op, fits, "expected as many reduction variable by reference attributes as reduction variables")?;
    require(op, !has_repeats(variables), "accumulator variable used more than once")
}

pub(super) fn reduction(op: Op<'_>) -> Result {
    reduces(op, REDUCTION)
}

pub(super) fn in_reduction(op: Op<'_>) -> Result {
    reduces(op, IN_REDUCTION)
}

pub(super) fn task_reduction(op: Op<'_>) -> Result {
    reduces(op, TASK_REDUCTION)
}

pub(super) fn taskloop(op: Op<'_>) -> Result {
    let reduced: HashSet<_> = operands(op, "reduction_vars").map(|variable| variable.id()).collect();
    let message =
        "if a reduction clause is present on the taskloop directive, the nogroup clause must not be specified";
    require_at(op, reduced.is_empty() || op.attribute("nogroup").is_none(), message)?;
    let are_apart = operands(op, "in_reduction_vars").all(|variable| !reduced.contains(&variable.id()));
    require_at(op, are_apart, "the same list item cannot appear in both a reduction and an in_reduction clause")?;
    let message = "the grainsize clause and num_tasks clause are mutually exclusive and may not appear on the same \
                   taskloop directive";
    require_at(op, !(has_operands(op, "grainsize") && has_operands(op, "num_tasks")), message)
}

fn memory_order(op: Op<'_>) -> Option<Order> {
    op.attribute("memory_order").and_then(Attribute::downcast).map(ClauseMemoryOrderKindAttr::value)
}

pub(super) fn read_order(op: Op<'_>) -> Result {
    let releases = matches!(memory_order(op), Some(Order::AcqRel | Order::Release));
    require_at(op, !releases, "memory-order must not be acq_rel or release for atomic reads")
}

pub(super) fn write_order(op: Op<'_>, accesses: &str) -> Result {
    let acquires = matches!(memory_order(op), Some(Order::AcqRel | Order::Acquire));
    require_at(op, !acquires, format_args!("memory-order must not be acq_rel or acquire for atomic {accesses}"))
}

/// A capture has the clauses for both its ops.
pub(super) fn captured(op: Op<'_>) -> Result {
    for clause in ["hint", "memory_order"] {
        let is_absent = op.region(0).ops().take(2).all(|inner| inner.attribute(clause).is_none());
        require(op, is_absent, format_args!("operations inside capture region must not have {clause} clause"))?;
    }
    Ok(())
}
