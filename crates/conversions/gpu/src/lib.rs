//! Conversions to and from the `gpu` dialect. `built_in_dialects()` adds them when the features `gpu` and `lower` are on.
#![cfg(feature = "gpu")]

// A conversion here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use {mlirs_engine::*, mlirs_interfaces as interfaces, mlirs_lower as lower, mlirs_support as support};
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_llvm::*;
    pub use mlirs_dialects_offload::gpu;
    pub use mlirs_dialects_tensor::affine;
}

mod gpu_to_cpu;
mod scf_to_gpu;

use std::sync::LazyLock;

use mlirs::pass::ExtensionPasses;

/// `--convert-parallel-loops-to-gpu` and `--gpu-to-cpu`.
pub fn extension() -> Extension {
    static EXTENSION: LazyLock<Extension> = LazyLock::new(|| {
        let extension = Extension::new("gpu-conversions").brings(&dialects::affine::DIALECT);
        let extension = extension.brings(&dialects::func::DIALECT).brings(&dialects::llvm::DIALECT);
        extension.pass(gpu_to_cpu::info()).pass(scf_to_gpu::info())
    });
    EXTENSION.clone()
}
