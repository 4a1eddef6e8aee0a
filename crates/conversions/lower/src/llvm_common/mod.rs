//! What every lowering to the `llvm` dialect shares: options, types, the memref descriptor and builders.

mod builder;
mod descriptor;
mod one_to_one;
mod options;
mod rewriter;
pub(crate) mod stack;
pub(crate) mod types;
pub(crate) mod unranked;

pub use builder::BuildLlvm;
pub use descriptor::MemRefDescriptor;
pub(crate) use descriptor::{mixed, row_major};
use mlirs::Context;
use mlirs::dialects::llvm;
use mlirs::pass::{Conversion, ConversionTarget};
pub use one_to_one::one_to_one;
pub(crate) use one_to_one::{OneToOnePatterns, forward_attributes};
pub use options::LlvmOptions;
pub(crate) use options::{MAX_INDEX_WIDTH, for_each_layout};
pub use rewriter::LlvmRewriter;
pub use types::llvm_type_converter;

/// The builtin dialect has no typed views.
pub(crate) const MODULE: &str = "builtin.module";

/// What a dialect contributes to a lowering to the `llvm` dialect: its patterns, and rules for its types.
pub type AddLlvmPatterns = fn(&mut Conversion<'_>, &LlvmOptions);

/// A conversion with no pattern yet, with [`llvm_type_converter`], in which the `llvm` dialect and modules are legal.
pub fn llvm_conversion<'p>(cx: &Context, options: &LlvmOptions) -> Conversion<'p> {
    let mut target = ConversionTarget::new();
    target.legal(&[llvm::DIALECT.name(), MODULE]);
    Conversion::new(target, llvm_type_converter(cx, options))
}
