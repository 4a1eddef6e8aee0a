//! The `ub` dialect.

use mlirs::dialects::{llvm, ub};
use mlirs::pass::Conversion;

use crate::LlvmOptions;
use crate::llvm_common::OneToOnePatterns;

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_one_to_one::<ub::PoisonOp, llvm::PoisonOp>();
    conversion.add_one_to_one::<ub::UnreachableOp, llvm::UnreachableOp>();
}
