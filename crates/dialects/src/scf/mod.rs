//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

mod canonicalize;
mod interfaces;
mod syntax;
mod syntax_parallel;
mod verify;
mod verify_parallel;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/scf.rs"));

fn attach(_dialect: Dialect) {}
