//! The `complex` dialect: arithmetic on complex numbers.

mod fold;
mod syntax;
mod verify;

pub use fold::materialize;
use mlirs::pass::{AlwaysInline, AttachInliner, AttachMaterializer};
use mlirs::text::AttachSyntax;
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/complex.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::arith::DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    NumberAttr::definition().cache_syntax();
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(materialize);
}
