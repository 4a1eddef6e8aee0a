//! The `ub` dialect: undefined behaviour.

mod fold;

pub(crate) use fold::materialize;
use mlirs::pass::{AlwaysInline, AttachInliner, AttachMaterializer};
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/ub.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(materialize);
}
