//! The dialects for LLVM IR and its targets, each behind the cargo feature of its name. Use them through the `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {crate as dialects, mlirs_engine::*, mlirs_support as support};

#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "llvm")]
pub mod llvm;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
