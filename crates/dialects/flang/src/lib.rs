//! Flang's dialects for Fortran, each behind the cargo feature of its name. Use them through the `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {
    crate as dialects, mlirs_dialects_core::*, mlirs_dialects_llvm::*, mlirs_dialects_offload::*, mlirs_engine::*,
    mlirs_support as support,
};

#[cfg(feature = "cuf")]
pub mod cuf;
#[cfg(feature = "fir")]
pub mod fir;
#[cfg(feature = "hlfir")]
pub mod hlfir;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
