//! The `arith` dialect: arithmetic on integers and floats.

mod canonicalize;
mod fold;
mod casts;
mod syntax;
mod verify;

#[allow(unused_imports, reason = "they serve dialects that a build may leave out")]
pub(crate) use fold::{constant, materialize, overflow_flags};
use mlirs_pass::AttachMaterializer;
use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/arith.rs"));

fn attach(dialect: Dialect) {
    dialect.attach_materializer(materialize);}
