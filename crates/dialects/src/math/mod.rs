//! The `math` dialect: the functions of a maths library.

mod fold;

use mlirs_ir::{Dialect, Extension};
use mlirs_pass::{AlwaysInline, AttachInliner, AttachMaterializer};

include!(concat!(env!("OUT_DIR"), "/math.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&crate::arith::DIALECT).hooks(attach)
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(crate::arith::materialize);
}
