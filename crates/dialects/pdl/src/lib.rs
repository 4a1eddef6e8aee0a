//! The `pdl` dialect, behind the cargo feature of its name. Use it through the `mlirs` crate.

// A dialect here sees the same paths as one in a user's crate.
extern crate self as mlirs;
#[allow(unused_imports, reason = "a build may enable no dialect")]
use mlirs_engine::*;

#[cfg(feature = "pdl")]
pub mod pdl;

include!(concat!(env!("OUT_DIR"), "/family.rs"));
