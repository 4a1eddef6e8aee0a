//! The passes of `bufferization`.

mod empty_tensors;

use mlirs::Extension;
use mlirs::pass::{
    ExtensionPasses, GreedyOptions, PassContext, PassInfo, Patterns, RegionSimplification, apply_patterns_greedily,
};

pub(super) fn add_to(extension: Extension) -> Extension {
    let passes = [
        super::one_shot::info(),
        PassInfo::new(
            "empty-tensor-to-alloc-tensor",
            "Make each tensor.empty a bufferization.alloc_tensor",
            empty_tensors::allocate_all,
        )
        .titled("EmptyTensorToAllocTensorPass"),
    ];
    passes.into_iter().fold(extension, Extension::pass)
}

/// Applies `patterns` from the bottom, as MLIR's passes do by default.
fn apply(cx: &mut PassContext<'_>, patterns: &Patterns, region_simplification: RegionSimplification) {
    let mut options = GreedyOptions::default();
    options.top_down = false;
    options.region_simplification = region_simplification;
    let (module, op) = cx.edit();
    let outcome = apply_patterns_greedily(module, op, patterns, &options);
    cx.set_changed(outcome.has_changed);
}
