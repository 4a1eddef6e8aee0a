//! Lowering the dialects in which frameworks export models. `built_in_dialects()` adds it with the feature `models`.
//!
//! Each folder is one conversion. What they share is in `common`.

// A lowering here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use mlirs_engine::*;
use {mlirs_interfaces as interfaces, mlirs_support as support};
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_ml::*;
    pub use mlirs_dialects_tensor::*;
}

mod common;
mod flops;
mod ml_program_to_memref;
mod quant_to_linalg;
mod shape_to_standard;
mod sized;
mod stablehlo_to_linalg;
mod tosa_to_arith;
mod tosa_to_linalg;
mod tosa_to_linalg_named;
mod tosa_to_ml_program;
mod tosa_to_scf;
mod tosa_to_standard;
mod tosa_to_tensor;

use std::sync::LazyLock;

pub use flops::{Flops, estimate_flops};
use mlirs::pass::ExtensionPasses;
pub use stablehlo_to_linalg::{specialize_stablehlo, stablehlo_refusals};
pub use tosa_to_standard::specialize_tosa;

/// The passes that lower models to `linalg`.
pub fn extension() -> Extension {
    static EXTENSION: LazyLock<Extension> = LazyLock::new(|| {
        tosa_to_standard::with_passes(Extension::new("models-to-linalg").pass(stablehlo_to_linalg::info()))
    });
    EXTENSION.clone()
}
