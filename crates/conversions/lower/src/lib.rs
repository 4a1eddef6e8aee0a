//! Lowering the built-in dialects to the `llvm` dialect. Use it as `mlirs::lower`.
//!
//! Each folder is one conversion, written with the public API of `mlirs::pass`. What they share is in `llvm_common`.

// A lowering here sees the same paths as one in a user's crate.
extern crate self as mlirs;
use mlirs_engine::*;
use mlirs_support as support;
mod dialects {
    pub use mlirs_dialects_core::*;
    pub use mlirs_dialects_llvm::*;
    #[cfg(feature = "omp")]
    pub use mlirs_dialects_offload::omp;
}

mod arith_expand;
mod arith_to_llvm;
mod async_to_llvm;
mod async_to_runtime;
mod building;
mod cf_to_llvm;
mod complex_to_llvm;
mod complex_to_standard;
mod expand_strided_metadata;
mod formula;
mod func_to_llvm;
mod index_to_llvm;
mod llvm_common;
mod math_expand;
mod math_to_libm;
mod math_to_llvm;
mod math_to_scf;
mod memref_to_llvm;
mod options;
mod passes;
mod scf_to_async;
mod scf_to_cf;
#[cfg(feature = "omp")]
mod scf_to_openmp;
mod scf_to_threads;
mod size_checks;
mod tensors;
mod to_llvm;
mod ub_to_llvm;

pub use building::BuildOps;
pub use llvm_common::{
    AddLlvmPatterns, BuildLlvm, LlvmOptions, LlvmRewriter, MemRefDescriptor, llvm_conversion, llvm_type_converter,
    one_to_one,
};
pub use math_to_llvm::ERF_INTRINSIC;
pub use options::JitOptions;
pub use passes::{conversion as llvm_conversion_pass, passes};
pub use to_llvm::{ExtensionLowering, add_llvm_patterns, to_llvm, to_llvm_for_jit};

/// The anchor of a pass that needs a symbol table.
const MODULE: &str = "builtin.module";
