//! The `arith` dialect: arithmetic on integers and floats.

mod canonicalize;
mod casts;
mod fold;
mod syntax;
mod transform;
mod verify;

#[allow(unused_imports, reason = "they serve dialects that a build may leave out")]
pub(crate) use fold::{constant, materialize, overflow_flags, use_known_conditions};
use mlirs_ir::Dialect;
use mlirs_pass::AttachMaterializer;

use crate::support::repeats;

include!(concat!(env!("OUT_DIR"), "/arith.rs"));

fn attach(dialect: Dialect) {
    repeats::syntax(dialect);
    repeats::verdicts(dialect, &["constant", "select"]);
    transform::attach(dialect);
    dialect.attach_materializer(materialize);
}
