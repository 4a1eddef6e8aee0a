//! The `async` dialect: concurrent tasks, and the coroutines and runtime calls that they lower to.

mod canonicalize;
mod interfaces;
mod syntax;
mod types;
mod verify;

use mlirs_ir::Dialect;
pub use types::{is_async_type, is_value_or_token};

include!(concat!(env!("OUT_DIR"), "/async.rs"));

fn attach(dialect: Dialect) {
    crate::support::repeats::syntax(dialect);
}
