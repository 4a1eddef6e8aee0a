//! The `complex` dialect: arithmetic on complex numbers.

mod syntax;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/complex.rs"));

fn attach(_dialect: Dialect) {}
