//! The `func` dialect: functions and calls.

mod builders;
mod canonicalize;
mod interfaces;
mod syntax;
mod transform;
mod verify;

pub use builders::{declare, func};
use mlirs::pass::AttachMaterializer;
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/func.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    CallOp::op_name().cache_symbol_uses_if(|_| true);
    transform::attach(dialect);
    dialect.attach_materializer(canonicalize::materialize);
}
