//! The `complex` dialect: arithmetic on complex numbers.

mod fold;
mod syntax;
mod verify;

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner, AttachMaterializer};

include!(concat!(env!("OUT_DIR"), "/complex.rs"));

fn attach(dialect: Dialect) {
    crate::support::repeats::syntax(dialect);
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(fold::materialize);
}
