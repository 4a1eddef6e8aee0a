//! The `func` dialect: functions and calls.

mod interfaces;
mod syntax;
mod transform;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/func.rs"));

fn attach(dialect: Dialect) {
    transform::attach(dialect);
}
