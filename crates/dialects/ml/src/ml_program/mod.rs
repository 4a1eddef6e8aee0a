//! The `ml_program` dialect: the functions, graphs and state of a model.

mod syntax;
mod verify;

use mlirs::pass::{AlwaysInline, AttachInliner};
use mlirs::{Dialect, Extension};
pub use verify::find_global;

include!(concat!(env!("OUT_DIR"), "/ml_program.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
}
