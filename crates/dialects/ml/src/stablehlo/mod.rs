//! The `stablehlo` dialect: the tensor operations in which JAX, PyTorch and TensorFlow export models.

pub(crate) mod bytecode;
mod canonicalize;
pub(crate) mod checks;
mod fold;
pub(crate) mod infer;
mod interfaces;
mod quantization;
mod query;
pub(crate) mod syntax;
pub(crate) mod types;
mod verify;
mod vhlo;

pub use fold::materialize;
pub use infer::infer_result_types;
pub(crate) use interfaces::attach_effects_and_inliner;
use mlirs::bytecode::{AttachEncoding, ExtensionUpgrades};
use mlirs::pass::AttachMaterializer;
use mlirs::text::{AttachOpSyntax, AttachSyntax};
use mlirs::{Dialect, Extension, Type};
pub use query::{constant_integers, integers};
pub use types::{are_compatible, bounds};
pub use vhlo::{NEWEST_VERSION, OLDEST_VERSION};

include!(concat!(env!("OUT_DIR"), "/stablehlo.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::func::DIALECT)
        .brings(&mlirs::dialects::quant::DIALECT)
        .brings(&mlirs::dialects::sdy::DIALECT)
        .allows_unregistered("jax")
        .allows_unregistered("mhlo")
        .upgrades("vhlo", vhlo::Vhlo)
        .hooks(attach)
        .deferred()
}

fn attach_to_types(dialect: Dialect) {
    for definition in dialect.attributes() {
        definition.cache_syntax();
    }
    TypeExtensionsAttr::definition().attach_tensor_encoding_verifier(verify::verify_bounds);
    LongTypeExtensionsAttr::definition().attach_attribute_syntax(syntax::parse_long_bounds, |_, _| {});
    dialect.define_type_predicate("stablehlo::isToken", Type::is::<TokenType>);
    dialect.define_type_predicate("stablehlo::isPerTensorQuantized", quantization::is_per_tensor_quantized);
    dialect.define_type_predicate("stablehlo::isPerAxisQuantized", quantization::is_per_axis_quantized);
    dialect.define_type_predicate("stablehlo::fitsItsScales", quantization::fits_its_scales);
    dialect.define_type_predicate("stablehlo::isStaticOrOnceBounded", types::is_static_or_once_bounded);
}

fn attach(dialect: Dialect) {
    for &name in dialect.ops() {
        // The syntax of that one depends on what is in its region.
        if name != ReduceOp::op_name() {
            name.cache_syntax();
        }
        // Those verifiers read constants, or the op in a region.
        if !interfaces::takes_sizes(name) && name != AsyncStartOp::op_name() {
            name.cache_verifier();
        }
    }
    CompositeOp::op_name().cache_symbol_uses_if(|_| true);
    attach_effects_and_inliner(dialect);
    interfaces::attach_to_custom_call();
    dialect.attach_encoding(bytecode::Encoding);
    dialect.attach_materializer(materialize);
}
