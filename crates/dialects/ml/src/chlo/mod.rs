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

impl Fold for ConstantLikeOp<'_> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        let ty = Some(self.result().ty()).filter(|ty| ty.has_static_shape())?;
        let value = Some(self.value()).filter(|value| value.as_float().is_some() || value.as_wide_int().is_some())?;
        Attribute::dense(self.context(), ty, &[value]).ok().map(Folded::from)
    }
}
