//! The `async` dialect: concurrent tasks, and the coroutines and runtime calls that they lower to.

mod canonicalize;
mod interfaces;
mod syntax;
mod types;
mod verify;

use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension};
pub use types::{is_async_type, is_value_or_token};

include!(concat!(env!("OUT_DIR"), "/async.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::func::DIALECT).hooks(attach).deferred()
}

fn attach(_: Dialect) {
    AwaitOp::op_name().cache_syntax();
}
