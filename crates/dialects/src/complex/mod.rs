//! The `complex` dialect: arithmetic on complex numbers.

mod syntax;
mod verify;

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner};

include!(concat!(env!("OUT_DIR"), "/complex.rs"));

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
}
