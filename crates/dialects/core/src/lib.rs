//! The dialects for scalars, control flow and memory, each behind the cargo feature of its name. Use them through the `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {crate as dialects, mlirs_engine::*, mlirs_support as support};

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "async")]
pub mod async_;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "ub")]
pub mod ub;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
