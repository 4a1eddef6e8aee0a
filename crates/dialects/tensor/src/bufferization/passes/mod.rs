//! The passes of `bufferization`.

mod buffer_flow;
mod deallocation;
pub(super) mod empty_tensors;
mod manual;
mod placement;
mod results;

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
        PassInfo::new(
            "eliminate-empty-tensors",
            "Compute a tensor where it will be inserted, not in a tensor.empty",
            empty_tensors::eliminate,
        )
        .titled("EmptyTensorEliminationPass"),
        PassInfo::new(
            "drop-equivalent-buffer-results",
            "Stop private functions returning their arguments",
            results::drop_equivalent,
        )
        .titled("DropEquivalentBufferResultsPass")
        .on("builtin.module"),
        results::out_params(),
        PassInfo::new(
            "buffer-hoisting",
            "Move each allocation up to where all its aliases are in sight",
            |cx: &mut PassContext<'_>| placement::hoist(cx, false),
        )
        .titled("BufferHoistingPass")
        .on("func.func"),
        PassInfo::new(
            "buffer-loop-hoisting",
            "Move allocations out of the loops that they do not outlive",
            |cx: &mut PassContext<'_>| placement::hoist(cx, true),
        )
        .titled("BufferLoopHoistingPass")
        .on("func.func"),
        placement::promotion(),
        PassInfo::new(
            "bufferization-mark-manual",
            "Keep deallocation away from the program's own buffers",
            manual::run,
        ),
    ];
    passes.into_iter().chain(deallocation::passes()).fold(extension, Extension::pass)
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
