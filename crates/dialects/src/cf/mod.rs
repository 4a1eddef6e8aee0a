//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner};

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
}
