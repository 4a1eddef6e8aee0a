//! The dialects for GPUs, OpenMP and OpenACC, each behind the cargo feature of its name. Use them through the
//! `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {
    crate as dialects, mlirs_dialects_core::*, mlirs_dialects_llvm::*, mlirs_engine::*, mlirs_interfaces as interfaces,
    mlirs_support as support,
};

#[cfg(feature = "acc")]
pub mod acc;
#[cfg(any(feature = "acc", feature = "omp"))]
mod accomp;
#[cfg(feature = "gpu")]
pub mod gpu;
#[cfg(feature = "nvvm")]
pub mod nvvm;
#[cfg(feature = "omp")]
pub mod omp;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
