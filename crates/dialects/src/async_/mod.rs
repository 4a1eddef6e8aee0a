//! The `async` dialect: concurrent tasks, and the coroutines and runtime calls that they lower to.

mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/async.rs"));

fn attach(_dialect: Dialect) {}
