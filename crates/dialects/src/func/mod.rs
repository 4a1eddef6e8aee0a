//! The `func` dialect: functions and calls.

mod canonicalize;
mod interfaces;
mod syntax;
mod transform;
mod verify;

use mlirs_ir::Dialect;
use mlirs_pass::AttachMaterializer;

include!(concat!(env!("OUT_DIR"), "/func.rs"));

fn attach(dialect: Dialect) {
    crate::support::repeats::syntax(dialect);
    crate::support::repeats::symbol_uses_if(dialect, "call", |_| true);
    transform::attach(dialect);
    dialect.attach_materializer(canonicalize::materialize);
}
