//! The `arith` dialect: arithmetic on integers and floats.

mod casts;
mod syntax;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/arith.rs"));

fn attach(_dialect: Dialect) {}
