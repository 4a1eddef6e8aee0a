//! The `ub` dialect: undefined behaviour.

mod fold;

pub(crate) use fold::materialize;
use mlirs_ir::{Dialect, Extension};
use mlirs_pass::{AlwaysInline, AttachInliner, AttachMaterializer};

include!(concat!(env!("OUT_DIR"), "/ub.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach)
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(materialize);
}
