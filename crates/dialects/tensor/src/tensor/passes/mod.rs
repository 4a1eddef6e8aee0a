//! The passes of `tensor`.

pub(super) mod fold_subsets;
pub(super) mod hoist_subsets;
pub(super) mod resolve_dims;

use mlirs::pass::{GreedyOptions, GreedyOutcome, PassContext, Patterns, RegionSimplification, apply_patterns_greedily};

/// Applies `patterns` as MLIR's passes do by default: from the bottom, and merging blocks.
fn apply(cx: &mut PassContext<'_>, patterns: &Patterns) -> GreedyOutcome {
    let mut options = GreedyOptions::default();
    options.top_down = false;
    options.region_simplification = RegionSimplification::Aggressive;
    let (module, op) = cx.edit();
    let outcome = apply_patterns_greedily(module, op, patterns, &options);
    cx.set_changed(outcome.has_changed);
    outcome
}
