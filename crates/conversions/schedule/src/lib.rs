//! The default schedule. `built_in_dialects()` adds it when the features `linalg` and `lower` are on.
//!
//! `fuse` works on tensors, `kernels` on buffers, and `buffers` on what is then left. `docs/schedule.md` describes them.
#![cfg(feature = "linalg")]

// A pass here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use {mlirs_engine::*, mlirs_interfaces as interfaces, mlirs_lower as lower, mlirs_support as support};
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_llvm::*;
    pub use mlirs_dialects_tensor::{bufferization, linalg, tensor, vector};
}

mod buffers;
mod formula;
mod fuse;
mod kernels;

use std::sync::LazyLock;

use mlirs::pass::{ExtensionPasses, PassInfo};

const MODULE: &str = "builtin.module";

const PIPELINE: &str = "bufferization-mark-manual,linalg-decompose-aggregate-ops,convert-elementwise-to-linalg,\
    inline{default-pipeline=},schedule-fuse,\
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops \
    function-boundary-type-conversion=identity-layout-map},\
    buffer-deallocation-pipeline,convert-bufferization-to-memref,schedule-kernels,schedule-buffers";

/// The passes of the default schedule.
pub fn extension() -> Extension {
    static EXTENSION: LazyLock<Extension> = LazyLock::new(|| {
        let whole =
            PassInfo::pipeline("default-schedule", "Fuse, bufferize and make kernels, as mlirs run does", PIPELINE);
        Extension::new("schedule").pass(whole).pass(fuse::info()).pass(kernels::info()).pass(buffers::info())
    });
    EXTENSION.clone()
}

/// The blocks inside `root`, but for those of an op that `is_skipped`.
fn blocks_in(root: Op<'_>, is_skipped: impl Fn(Op<'_>) -> bool) -> Vec<BlockId> {
    let mut blocks = Vec::new();
    let mut walk = root.walk();
    walk.next();
    while let Some(op) = walk.next() {
        if !op.has_regions() {
            continue;
        }
        if interfaces::structured::is_structured(op) || is_skipped(op) {
            walk.skip_content();
            continue;
        }
        blocks.extend(op.regions().flat_map(Region::blocks).map(Block::id));
    }
    blocks
}
