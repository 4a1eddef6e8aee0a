//! The `arith` dialect.

use mlirs::dialects::arith::{self, CmpIPredicate as I};
use mlirs::dialects::llvm;
use mlirs::pass::{Conversion, ConversionRewriter, Failure, Matched, PatternResult};
use mlirs::{Attribute, Context, DenseElements, OpId, OpKind, Result, Type};

use crate::arith_expand::add_divisions;
use crate::building::RewriterExt;
use crate::formula::{formula, shaped_like};
use crate::llvm_common::OneToOnePatterns;
use crate::{BuildLlvm, BuildOps, LlvmOptions, one_to_one};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_one_to_one::<arith::AddIOp, llvm::AddOp>();
    conversion.add_one_to_one::<arith::SubIOp, llvm::SubOp>();
    conversion.add_one_to_one::<arith::MulIOp, llvm::MulOp>();
    conversion.add_one_to_one::<arith::DivSIOp, llvm::SDivOp>();
    conversion.add_one_to_one::<arith::DivUIOp, llvm::UDivOp>();
    conversion.add_one_to_one::<arith::RemSIOp, llvm::SRemOp>();
    conversion.add_one_to_one::<arith::RemUIOp, llvm::URemOp>();
    conversion.add_one_to_one::<arith::AndIOp, llvm::AndOp>();
    conversion.add_one_to_one::<arith::OrIOp, llvm::OrOp>();
    conversion.add_one_to_one::<arith::XOrIOp, llvm::XOrOp>();
    conversion.add_one_to_one::<arith::ShLIOp, llvm::ShlOp>();
    conversion.add_one_to_one::<arith::ShRSIOp, llvm::AShrOp>();
    conversion.add_one_to_one::<arith::ShRUIOp, llvm::LShrOp>();
    conversion.add_one_to_one::<arith::MaxSIOp, llvm::SMaxOp>();
    conversion.add_one_to_one::<arith::MaxUIOp, llvm::UMaxOp>();
    conversion.add_one_to_one::<arith::MinSIOp, llvm::SMinOp>();
    conversion.add_one_to_one::<arith::MinUIOp, llvm::UMinOp>();
    conversion.add_one_to_one::<arith::AddFOp, llvm::FAddOp>();
    conversion.add_one_to_one::<arith::SubFOp, llvm::FSubOp>();
    conversion.add_one_to_one::<arith::MulFOp, llvm::FMulOp>();
    conversion.add_one_to_one::<arith::DivFOp, llvm::FDivOp>();
    conversion.add_one_to_one::<arith::RemFOp, llvm::FRemOp>();
    conversion.add_one_to_one::<arith::NegFOp, llvm::FNegOp>();
    conversion.add_one_to_one::<arith::MaximumFOp, llvm::MaximumOp>();
    conversion.add_one_to_one::<arith::MinimumFOp, llvm::MinimumOp>();
    conversion.add_one_to_one::<arith::MaxNumFOp, llvm::MaxNumOp>();
    conversion.add_one_to_one::<arith::MinNumFOp, llvm::MinNumOp>();
    conversion.add_one_to_one::<arith::ExtSIOp, llvm::SExtOp>();
    conversion.add_one_to_one::<arith::ExtUIOp, llvm::ZExtOp>();
    conversion.add_one_to_one::<arith::TruncIOp, llvm::TruncOp>();
    conversion.add_one_to_one::<arith::ExtFOp, llvm::FPExtOp>();
    conversion.add_one_to_one::<arith::SIToFPOp, llvm::SIToFPOp>();
    conversion.add_one_to_one::<arith::UIToFPOp, llvm::UIToFPOp>();
    conversion.add_one_to_one::<arith::FPToSIOp, llvm::FPToSIOp>();
    conversion.add_one_to_one::<arith::FPToUIOp, llvm::FPToUIOp>();
    conversion.add_one_to_one::<arith::SelectOp, llvm::SelectOp>();
    // The two dialects number their predicates alike.
    conversion.add_one_to_one::<arith::CmpIOp, llvm::ICmpOp>();
    conversion.add_one_to_one::<arith::CmpFOp, llvm::FCmpOp>();
    add_divisions::<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(conversion);
    conversion
        .add_pattern(|rewriter, op: Matched<arith::ConstantOp>| constant(rewriter, op.id()))
        .add_pattern(|rewriter, op: Matched<arith::IndexCastOp>| index_cast(rewriter, op.id(), Extension::Sign))
        .add_pattern(|rewriter, op: Matched<arith::IndexCastUIOp>| index_cast(rewriter, op.id(), Extension::Zero))
        .add_pattern(multiply_extended::<arith::MulSIExtendedOp, arith::ExtSIOp>)
        .add_pattern(multiply_extended::<arith::MulUIExtendedOp, arith::ExtUIOp>)
        .add_pattern(add_extended)
        .add_pattern(truncate_float)
        .add_pattern(bitcast);
}

/// An integer attribute as a `ty`. Only an index changes its width.
fn retyped(number: Attribute, ty: Type) -> Attribute {
    match number.as_wide_int() {
        Some(bits) if Some(bits.width()) == ty.integer_width() => Attribute::wide_integer(ty, &bits),
        _ => Attribute::integer(ty, number.as_i64().expect("an index has 64 bits")),
    }
}

/// Numbers as the elements of a `ty`, which has as many and the lowered element type.
pub(crate) fn retyped_elements(cx: &Context, dense: DenseElements<'_>, ty: Type) -> Result<Attribute> {
    let element = ty.element_type_or_self();
    if dense.element_type().constant_width() == element.bit_width() {
        return Attribute::dense_from_bytes(cx, ty, dense.bytes());
    }
    let count = if dense.is_splat() { 1 } else { usize::MAX };
    Attribute::dense(cx, ty, &dense.values().take(count).map(|number| retyped(number, element)).collect::<Vec<_>>())
}

pub(crate) fn constant(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> PatternResult {
    let own = rewriter.result_type(op);
    let ty = rewriter.converted_type(own);
    let value = rewriter.op(op).attribute("value").expect("a constant has a value");
    let value = match value.as_dense() {
        _ if own.is_memref() => return Err(Failure::mismatch("a constant memref has no buffer")),
        _ if own == ty => value,
        Some(dense) => retyped_elements(rewriter.context(), dense, ty)?,
        None if !own.is_shaped() => retyped(value, ty),
        None if own.shape() != ty.shape() => return Err(Failure::mismatch("only dense elements can be flattened")),
        None if own.element_type_or_self().constant_width() == ty.element_type_or_self().integer_width() => value,
        None => return Err(Failure::mismatch("only dense elements can change their width")),
    };
    let value = rewriter.constant(ty, value);
    rewriter.replace_op(op, &[value]);
    Ok(())
}

/// What fills the new bits of an integer that is made wider.
#[derive(Clone, Copy)]
pub(crate) enum Extension {
    Sign,
    Zero,
}

pub(crate) fn index_cast(rewriter: &mut ConversionRewriter<'_>, op: OpId, extension: Extension) -> PatternResult {
    let input = rewriter.operand(op, 0);
    let to = rewriter.result_type(op);
    let element = |ty: Type| rewriter.converted_type(ty.element_type_or_self());
    if to.is_memref() && element(rewriter.type_of(input)) != element(to) {
        return Err(Failure::mismatch("the elements of a memref cannot change their width"));
    }
    let input = rewriter.converted(input);
    let to = rewriter.converted_type(to);
    let value = match extension {
        Extension::Sign => rewriter.resize_signed(input, to),
        Extension::Zero => rewriter.resize_unsigned(input, to),
    };
    rewriter.replace_op(op, &[value]);
    Ok(())
}

/// A memref of other elements has the same descriptor.
fn bitcast(rewriter: &mut ConversionRewriter<'_>, op: Matched<arith::BitcastOp>) -> PatternResult {
    let input = rewriter.converted(rewriter.operand(op.id(), 0));
    let ty = rewriter.converted_type(rewriter.result_type(op.id()));
    let value = if rewriter.type_of(input) == ty { input } else { rewriter.make::<llvm::BitcastOp>(&[input], ty) };
    rewriter.replace_op(op.id(), &[value]);
    Ok(())
}

fn add_extended(rewriter: &mut ConversionRewriter<'_>, op: Matched<arith::AddUIExtendedOp>) -> PatternResult {
    let operands = rewriter.converted_operands(op.id());
    let values = formula(rewriter, &operands, |x| {
        let sum = x[0] + x[1];
        [sum.id, sum.cmpi(I::Ult, x[0]).id]
    });
    rewriter.replace_op(op.id(), &values);
    Ok(())
}

fn multiply_extended<T: OpKind, Extend: OpKind>(
    rewriter: &mut ConversionRewriter<'_>,
    op: Matched<T>,
) -> PatternResult {
    let operands = rewriter.converted_operands(op.id());
    let ty = rewriter.type_of(operands[0]);
    let width = ty.element_type_or_self().integer_width().expect("it multiplies integers");
    let wide = Type::integer(2 * width).map_err(|_| rewriter.op(op.id()).error("is too wide to lower"))?;
    let wide = shaped_like(ty, wide);
    let halves = formula(rewriter, &operands, |x| {
        let product = x[0].apply_as::<Extend>(&[], wide) * x[1].apply_as::<Extend>(&[], wide);
        let high = product.binary::<arith::ShRUIOp>(product.constant(width.into()));
        [product, high].map(|half| half.apply_as::<arith::TruncIOp>(&[], ty).id)
    });
    rewriter.replace_op(op.id(), &halves);
    Ok(())
}

fn truncate_float(rewriter: &mut ConversionRewriter<'_>, op: Matched<arith::TruncFOp>) -> PatternResult {
    let mode = match op.view(rewriter).roundingmode() {
        None => {
            one_to_one(rewriter, op.id(), llvm::FPTruncOp::op_name(), &[]);
            return Ok(());
        }
        Some(arith::RoundingMode::Downward) => llvm::RoundingMode::TowardNegative,
        Some(arith::RoundingMode::Upward) => llvm::RoundingMode::TowardPositive,
        Some(arith::RoundingMode::TowardZero) => llvm::RoundingMode::TowardZero,
        Some(arith::RoundingMode::ToNearestAway) => llvm::RoundingMode::NearestTiesToAway,
        Some(_) => llvm::RoundingMode::NearestTiesToEven,
    };
    let input = rewriter.converted(rewriter.operand(op.id(), 0));
    let ty = rewriter.converted_type(rewriter.result_type(op.id()));
    let new = llvm::ConstrainedFPTruncOp::build(rewriter, ty, input, mode, llvm::FPExceptionBehavior::Ignore);
    rewriter.replace_op_with(op.id(), new);
    Ok(())
}
