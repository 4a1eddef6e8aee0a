//! The high-level ops of `async` as those of its runtime: tasks become coroutines, and objects get reference counts.

mod coroutine;
mod counting;
mod tasks;

pub(crate) use counting::{cancel_counts, count_references};
use mlirs::dialects::async_;
use mlirs::{Module, Op, OpId, Region, Result};
pub(crate) use tasks::{lower_functions, lower_tasks};

#[inline]
pub(crate) fn is_async(op: Op<'_>) -> bool {
    op.name().namespace() == async_::DIALECT.name()
}

/// Whether `op` is of the part of the dialect that is above the runtime.
fn is_high_level(op: Op<'_>) -> bool {
    is_async(op)
        && (op.has_regions()
            || coroutine::is_await(op)
            || coroutine::ends_body(op)
            || op.is::<async_::CallOp>()
            || op.is::<async_::CreateGroupOp>()
            || op.is::<async_::AddToGroupOp>())
}

/// Divides the ops directly inside `root` into those that can be changed side by side, and the rest.
fn children(root: Op<'_>) -> (Vec<OpId>, Vec<OpId>) {
    let mut apart = Vec::new();
    let mut rest = Vec::new();
    for op in root.regions().flat_map(Region::ops) {
        let is_closed = op.regions().any(Region::is_isolated) && op.operands().is_empty() && op.results().is_empty();
        if is_closed { &mut apart } else { &mut rest }.push(op.id());
    }
    (apart, rest)
}

/// The whole pipeline, unless the module has been through it.
pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let counts = |op: &Op<'_>| op.is::<async_::RuntimeAddRefOp>() || op.is::<async_::RuntimeDropRefOp>();
    if let Some(count) = module.op(root).walk().find(counts) {
        let Some(high_level) = module.op(root).walk().find(|&op| is_high_level(op)) else { return Ok(()) };
        // More counts could free an object twice, and none could leak it.
        let error = high_level.error("cannot be lowered in a module that counts references already");
        return Err(error.with_note(count.location().position(), "a count is here").with_help(
            "remove the counts, or run --async-func-to-async-runtime and --async-to-async-runtime to keep them as they are",
        ));
    }
    lower_functions(module, root)?;
    lower_tasks(module, root)?;
    count_references(module, root)?;
    cancel_counts(module, root)
}
