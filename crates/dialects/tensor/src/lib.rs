//! The dialects for tensors, vectors and loop nests, each behind the cargo feature of its name. Use them through the
//! `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {
    crate as dialects, mlirs_dialects_core::*, mlirs_engine::*, mlirs_interfaces as interfaces,
    mlirs_support as support,
};

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "tensor")]
#[allow(dead_code, unused_imports, unused_macros, reason = "a build may leave out linalg or vector")]
mod building;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "vector")]
pub mod vector;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
