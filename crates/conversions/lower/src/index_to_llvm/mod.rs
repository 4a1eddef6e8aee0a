//! The `index` dialect.

use mlirs::dialects::{index, llvm};
use mlirs::pass::{Conversion, ConversionRewriter, Matched, PatternResult};
use mlirs::{Attribute, Type};

use crate::arith_expand::add_divisions;
use crate::arith_to_llvm::{Extension, constant, index_cast};
use crate::llvm_common::OneToOnePatterns;
use crate::{BuildOps, LlvmOptions, LlvmRewriter};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_one_to_one::<index::AddOp, llvm::AddOp>();
    conversion.add_one_to_one::<index::SubOp, llvm::SubOp>();
    conversion.add_one_to_one::<index::MulOp, llvm::MulOp>();
    conversion.add_one_to_one::<index::DivSOp, llvm::SDivOp>();
    conversion.add_one_to_one::<index::DivUOp, llvm::UDivOp>();
    conversion.add_one_to_one::<index::RemSOp, llvm::SRemOp>();
    conversion.add_one_to_one::<index::RemUOp, llvm::URemOp>();
    conversion.add_one_to_one::<index::AndOp, llvm::AndOp>();
    conversion.add_one_to_one::<index::OrOp, llvm::OrOp>();
    conversion.add_one_to_one::<index::XOrOp, llvm::XOrOp>();
    conversion.add_one_to_one::<index::ShlOp, llvm::ShlOp>();
    conversion.add_one_to_one::<index::ShrSOp, llvm::AShrOp>();
    conversion.add_one_to_one::<index::ShrUOp, llvm::LShrOp>();
    conversion.add_one_to_one::<index::MaxSOp, llvm::SMaxOp>();
    conversion.add_one_to_one::<index::MaxUOp, llvm::UMaxOp>();
    conversion.add_one_to_one::<index::MinSOp, llvm::SMinOp>();
    conversion.add_one_to_one::<index::MinUOp, llvm::UMinOp>();
    add_divisions::<index::CeilDivSOp, index::CeilDivUOp, index::FloorDivSOp>(conversion);
    conversion
        .add_pattern(|rewriter, op: Matched<index::ConstantOp>| constant(rewriter, op.id()))
        .add_pattern(|rewriter, op: Matched<index::BoolConstantOp>| constant(rewriter, op.id()))
        .add_pattern(|rewriter, op: Matched<index::CastSOp>| index_cast(rewriter, op.id(), Extension::Sign))
        .add_pattern(|rewriter, op: Matched<index::CastUOp>| index_cast(rewriter, op.id(), Extension::Zero))
        .add_pattern(size_of)
        .add_pattern(compare);
}

fn size_of(rewriter: &mut ConversionRewriter<'_>, op: Matched<index::SizeOfOp>) -> PatternResult {
    let bits = rewriter.index_constant(rewriter.options().index_width.into());
    rewriter.replace_op(op.id(), &[bits]);
    Ok(())
}

/// The two dialects number their predicates alike.
fn compare(rewriter: &mut ConversionRewriter<'_>, op: Matched<index::CmpOp>) -> PatternResult {
    let predicate = Attribute::integer(Type::I64, op.view(rewriter).pred().value() as i64);
    let operands = rewriter.converted_operands(op.id());
    let value = rewriter.make_named(llvm::ICmpOp::op_name(), &operands, Type::I1, &[("predicate", predicate)]);
    rewriter.replace_op(op.id(), &[value]);
    Ok(())
}
