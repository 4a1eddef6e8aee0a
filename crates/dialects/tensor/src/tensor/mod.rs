//! The `tensor` dialect: making tensors and taking them apart.

mod builders;
mod casts;
mod interfaces;
mod verify;
mod verify_reshape;

pub use builders::*;
pub use casts::*;
use mlirs::pass::AttachMaterializer;
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension, Type};

include!(concat!(env!("OUT_DIR"), "/tensor.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::complex::DIALECT)
        .brings(&mlirs::dialects::memref::DIALECT)
        .brings(&mlirs::dialects::scf::DIALECT)
        .hooks(attach)
        .hooks_for("scf", interfaces::attach_to_scf)
        .deferred()
}

fn attach(dialect: Dialect) {
    for &name in dialect.ops() {
        name.cache_syntax();
        // That one's verifier looks at its parent.
        if name != ParallelInsertSliceOp::op_name() {
            name.cache_verifier();
        }
    }
    interfaces::attach(dialect);
    dialect.attach_materializer(mlirs::dialects::complex::materialize);
}

/// The sizes of a ranked type; none for another.
fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}
