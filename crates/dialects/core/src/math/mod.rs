//! The `math` dialect: the functions of a maths library.

mod fold;

use mlirs::pass::{AlwaysInline, AttachInliner, AttachMaterializer};
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/math.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::arith::DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(mlirs::dialects::arith::materialize);
}
