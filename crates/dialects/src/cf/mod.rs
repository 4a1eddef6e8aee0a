//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

fn attach(_dialect: Dialect) {}
