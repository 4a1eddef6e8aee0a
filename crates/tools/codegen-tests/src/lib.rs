//! Dialects that use all that `mlirs-codegen` can generate, for the tests beside them.

pub mod demo;
#[cfg(doctest)]
mod does_not_compile;
pub mod wires;

/// Names and text that need care.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}

/// Interfaces that belong to no dialect.
pub mod costs {
    include!(concat!(env!("OUT_DIR"), "/costs.rs"));
}

// A copy of the built-in `complex` dialect and its lowering, with the names that they expect of their crate.
include!(concat!(env!("OUT_DIR"), "/copied/modules.rs"));
use building::BuildOps;
use mlirs::lower::{BuildLlvm, ExtensionLowering, LlvmOptions};
use one_to_one as llvm_common;

/// The copy, with its lowering.
pub fn gauss_extension() -> mlirs::Extension {
    gauss::DIALECT.extension().clone().lowers_to_llvm(complex_to_llvm::add_patterns)
}
