//! The passes of `tensor`.

pub(super) mod fold_subsets;
pub(super) mod hoist_subsets;
pub(super) mod resolve_dims;

use mlirs::pass::{GreedyOutcome, PassContext, Patterns};
use mlirs::support::rewrite::apply_in_pass;

/// Applies `patterns` as MLIR's passes do by default: from the bottom, and merging blocks.
fn apply(cx: &mut PassContext<'_>, patterns: &Patterns) -> GreedyOutcome {
    let outcome = apply_in_pass(cx, patterns, false);
    cx.set_changed(outcome.has_changed);
    outcome
}
