//! The `index` dialect: arithmetic on `index`, whose width is the target's.

mod canonicalize;
mod fold;
mod interfaces;

use mlirs::pass::{AlwaysInline, AttachInliner, AttachMaterializer};
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/index.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(fold::materialize);
}
