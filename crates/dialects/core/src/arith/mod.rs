//! The `arith` dialect: arithmetic on integers and floats.

mod canonicalize;
mod casts;
mod fold;
mod syntax;
mod transform;
mod verify;

pub use fold::materialize;
#[allow(unused_imports, reason = "they serve dialects that a build may leave out")]
pub(crate) use fold::{overflow_flags, use_known_conditions};
use mlirs::pass::AttachMaterializer;
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/arith.rs"));

mlirs::hook_kind! {
    /// Marks an op that gives the factor of scalable vectors, whose multiples are then named after it.
    pub VectorScale("mark as the scale of vectors") = ();
}

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::ub::DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    SelectOp::op_name().cache_syntax();
    ConstantOp::op_name().cache_verifier();
    SelectOp::op_name().cache_verifier();
    transform::attach(dialect);
    dialect.attach_materializer(materialize);
}
