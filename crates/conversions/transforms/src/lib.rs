//! Passes that tidy up functions, loops and memrefs, and span several dialects. Use them as `mlirs::transforms`.

// A pass here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use mlirs_engine::*;
use {mlirs_interfaces as interfaces, mlirs_support as support};
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_tensor::*;
}

mod aliases;
mod coalesce;
mod dead_values;
mod forall;
mod loop_bounds;
mod memref_expand;
mod outline;
mod peel;
mod ranges;
mod sink;
mod sroa;
mod unroll;

use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::rewrite::apply_in_pass;

pub use aliases::add_fold_alias_patterns;
pub use coalesce::coalesce;
pub use forall::{forall_to_for, forall_to_parallel};
pub use loop_bounds::add_loop_bound_patterns;
pub use outline::outline;
pub use peel::{peel_first, peel_last};
pub use unroll::unroll;

/// The passes, to register with a `PassRegistry` or an `opt` tool.
pub fn passes() -> Vec<PassInfo> {
    vec![
        aliases::info(),
        dead_values::info(),
        forall::to_for(),
        forall::to_parallel(),
        loop_bounds::info(),
        memref_expand::realloc(),
        memref_expand::reshape(),
        peel::info(),
        ranges::info(),
        sink::info(),
        sroa::info(),
    ]
}

/// The result of a new op.
macro_rules! emit {
    ($rewriter:ident, $($op:ident)::+($($argument:expr),*)) => {{
        let op = $($op)::+::build($rewriter, $($argument),*);
        mlirs::Build::result($rewriter, op)
    }};
}
use emit;

/// Applies `patterns` with the settings that MLIR's passes have by default.
fn rewrite_greedily(cx: &mut PassContext<'_>, patterns: &Patterns) -> Result {
    apply_in_pass(cx, patterns, false);
    Ok(())
}

/// Offers `rewrite` each op of one kind, once, with the rewriter before it. It may move other ops, but not erase them.
fn rewrite_each(
    cx: &mut PassContext<'_>,
    name: OpName,
    rewrite: impl Fn(&mut Rewriter<'_>, OpId) -> Option<()>,
) -> Result {
    let ops: Vec<OpId> = cx.op().walk().skip(1).filter(|op| op.name() == name).map(|op| op.id()).collect();
    for op in ops {
        let mut rewriter = Rewriter::before(cx.edit().0, op);
        aim(&mut rewriter, op);
        rewrite(&mut rewriter, op);
    }
    Ok(())
}

/// Makes new ops go before `op`, with its location.
fn aim(rewriter: &mut Rewriter<'_>, op: OpId) {
    rewriter.set_location(rewriter.op(op).location());
    rewriter.set_insertion_point(InsertionPoint::Before(op));
}
