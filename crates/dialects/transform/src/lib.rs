//! The dialect in which schedules are written, behind the cargo feature of its name. Use it through the `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use {
    crate as dialects, mlirs_dialects_core::*, mlirs_dialects_tensor::*, mlirs_engine::*,
    mlirs_interfaces as interfaces, mlirs_support as support,
};

#[cfg(feature = "transform")]
pub mod transform;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
