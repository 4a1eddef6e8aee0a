//! Lowering the `vector` dialect. `built_in_dialects()` adds it when the features `vector` and `lower` are on.
#![cfg(feature = "vector")]

// A lowering here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use {mlirs_engine::*, mlirs_lower as lower};
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_llvm::*;
    pub use mlirs_dialects_tensor::vector;
}

mod lower_mask;
mod vector_to_llvm;
mod vector_to_scf;

use std::sync::LazyLock;

use mlirs::lower::ExtensionLowering;
use mlirs::pass::ExtensionPasses;

/// The lowering of `vector` to `llvm`, and its passes.
pub fn extension() -> Extension {
    static EXTENSION: LazyLock<Extension> = LazyLock::new(|| {
        Extension::new("vector-to-llvm")
            .lowers_to_llvm(vector_to_llvm::add_patterns)
            .pass(lower_mask::info())
            .pass(vector_to_llvm::info())
            .pass(vector_to_scf::info())
    });
    EXTENSION.clone()
}
