//! The `func` dialect: functions and calls.

mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/func.rs"));

fn attach(_dialect: Dialect) {}
