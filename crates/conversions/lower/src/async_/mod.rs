//! The `async` dialect: tasks become coroutines, their objects get reference counts, and both become runtime calls.

mod coroutine;
mod counting;
mod parallel;
mod runtime_calls;
mod tasks;

use crate::dialects::async_;
pub(crate) use counting::{cancel_counts, count_references};
use mlirs_ir::{Attribute, Module, Op, OpId, Result};
pub(crate) use parallel::parallel_for;
pub(crate) use runtime_calls::to_llvm;
pub(crate) use tasks::{lower_functions, lower_tasks};

use crate::types::without_async;

pub(crate) fn involves_async(op: Op<'_>) -> bool {
    let mut types = op.results().types().chain(op.attribute("function_type").and_then(Attribute::as_type));
    op.name().namespace() == "async" || types.any(|ty| without_async(ty) != ty)
}

/// Whether `op` is of the part of the dialect that is above the runtime.
fn is_high_level(op: Op<'_>) -> bool {
    let name = op.name().as_str();
    is_async(op) && !name.starts_with("async.runtime.") && !name.starts_with("async.coro.")
}

#[inline]
fn is_async(op: Op<'_>) -> bool {
    op.name().as_str().starts_with("async.")
}

/// The whole pipeline. A module that counts references already is trusted to count them all.
pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let counts = |op: Op<'_>| op.is::<async_::RuntimeAddRefOp>() || op.is::<async_::RuntimeDropRefOp>();
    let is_counted = module.op(root).walk().any(counts);
    lower_functions(module, root)?;
    lower_tasks(module, root)?;
    if !is_counted {
        count_references(module, root)?;
        cancel_counts(module, root)?;
    }
    to_llvm(module, root)
}
