//! The `ub` dialect: undefined behaviour.

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/ub.rs"));

fn attach(_dialect: Dialect) {}
