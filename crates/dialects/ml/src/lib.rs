//! The dialects in which frameworks export models, each behind the cargo feature of its name. Use them through the
//! `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {
    crate as dialects, mlirs_dialects_core::*, mlirs_dialects_tensor::*, mlirs_engine::*,
    mlirs_interfaces as interfaces, mlirs_support as support,
};

#[cfg(feature = "chlo")]
pub mod chlo;
#[cfg(any(feature = "stablehlo", feature = "tosa"))]
mod elements;
#[cfg(feature = "ml_program")]
pub mod ml_program;
#[cfg(feature = "quant")]
pub mod quant;
#[cfg(feature = "sdy")]
pub mod sdy;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(feature = "stablehlo")]
pub mod stablehlo;
#[cfg(feature = "tosa")]
pub mod tosa;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
