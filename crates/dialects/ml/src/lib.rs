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
#[cfg(feature = "quant")]
pub mod quant;
#[cfg(feature = "stablehlo")]
pub mod stablehlo;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
