//! The `chlo` dialect: special functions and implicit broadcasting, on top of `stablehlo`.

mod bytecode;
mod infer;
mod syntax;
mod verify;

use mlirs::bytecode::AttachEncoding;
use mlirs::dialects::stablehlo;
use mlirs::pass::{AttachMaterializer, Fold, Folded};
use mlirs::text::{AttachOpSyntax, AttachSyntax};
use mlirs::{Attribute, Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/chlo.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&stablehlo::DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    RaggedDotDimensionNumbersAttr::definition().cache_syntax();
}

fn attach(dialect: Dialect) {
    for name in dialect.ops() {
        name.cache_syntax();
        name.cache_verifier();
    }
    stablehlo::attach_effects_and_inliner(dialect);
    dialect.attach_encoding(bytecode::Encoding);
    dialect.attach_materializer(stablehlo::materialize);
}

impl Fold for ConstantOp<'_> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value().into())
    }
}
