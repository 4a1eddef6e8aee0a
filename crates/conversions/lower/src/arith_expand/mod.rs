//! Rounding divisions, minima and maxima in simpler ops of `arith`.

use mlirs::dialects::arith::{self, CmpFPredicate as F, CmpIPredicate as I};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, PatternResult};
use mlirs::{OpId, OpKind, Type};

use crate::LlvmOptions;
use crate::formula::{Formula, FormulaPatterns, Term, formula, shaped_like};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    add_divisions::<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(conversion);
    conversion.add_formula::<arith::MaxSIOp>(|x| x[0].cmpi(I::Sgt, x[1]).select(x[0], x[1]));
    conversion.add_formula::<arith::MaxUIOp>(|x| x[0].cmpi(I::Ugt, x[1]).select(x[0], x[1]));
    conversion.add_formula::<arith::MinSIOp>(|x| x[0].cmpi(I::Slt, x[1]).select(x[0], x[1]));
    conversion.add_formula::<arith::MinUIOp>(|x| x[0].cmpi(I::Ult, x[1]).select(x[0], x[1]));
    conversion.add_formula::<arith::MaximumFOp>(|x| extreme::<arith::AndIOp>(x, F::Ugt));
    conversion.add_formula::<arith::MinimumFOp>(|x| extreme::<arith::OrIOp>(x, F::Ult));
    conversion.add_formula::<arith::MaxNumFOp>(|x| (x[0].is_nan() | x[0].cmpf(F::Olt, x[1])).select(x[1], x[0]));
    conversion.add_formula::<arith::MinNumFOp>(|x| (x[0].is_nan() | x[0].cmpf(F::Ogt, x[1])).select(x[1], x[0]));
}

/// The same, and conversions between `f32` and `bf16` as integer ops.
pub(crate) fn add_patterns_with_bf16(conversion: &mut Conversion<'_>, options: &LlvmOptions) {
    add_patterns(conversion, options);
    conversion
        .add_for(arith::ExtFOp::op_name(), |rewriter, op| convert(rewriter, op, [Type::BF16, Type::F32], from_bf16))
        .for_any_types();
    conversion
        .add_for(arith::TruncFOp::op_name(), |rewriter, op| convert(rewriter, op, [Type::F32, Type::BF16], to_bf16))
        .for_any_types();
}

fn convert(rewriter: &mut ConversionRewriter<'_>, id: OpId, elements: [Type; 2], write: Formula) -> PatternResult {
    let op = rewriter.op(id);
    let types = [op.operand(0).ty(), op.result(0).ty()];
    let is_static = !types[0].is_shaped() || types[0].has_static_shape();
    if types.map(Type::element_type_or_self) != elements || !is_static || op.attribute("roundingmode").is_some() {
        return Err(Failure::mismatch("it is no plain conversion between f32 and bf16"));
    }
    let operands = op.operands().ids();
    let value = formula(rewriter, &operands, |x| write(x).id);
    rewriter.replace_op(id, &[value]);
    Ok(())
}

fn cast<T: OpKind>(x: Term<'_>, element: Type) -> Term<'_> {
    x.apply_as::<T>(&[], shaped_like(x.ty, element))
}

fn from_bf16<'f>(x: &[Term<'f>]) -> Term<'f> {
    let bits = cast::<arith::ExtUIOp>(cast::<arith::BitcastOp>(x[0], Type::I16), Type::I32);
    cast::<arith::BitcastOp>(bits.binary::<arith::ShLIOp>(bits.constant(16.0)), Type::F32)
}

/// Adding just under half of the last place, and one more if that place is odd, rounds ties to even.
fn to_bf16<'f>(x: &[Term<'f>]) -> Term<'f> {
    let high_half = |bits: Term<'f>| bits.binary::<arith::ShRUIOp>(bits.constant(16.0));
    let bits = cast::<arith::BitcastOp>(x[0], Type::I32);
    let rounded = high_half(bits + f64::from(0x7fff) + (high_half(bits) & 1.0));
    let quiet_nan = high_half(bits) | f64::from(0x40);
    cast::<arith::BitcastOp>(cast::<arith::TruncIOp>(x[0].is_nan().select(quiet_nan, rounded), Type::I16), Type::BF16)
}

pub(crate) fn add_divisions<CeilSigned: OpKind, CeilUnsigned: OpKind, FloorSigned: OpKind>(
    conversion: &mut Conversion<'_>,
) {
    conversion.add_formula::<CeilSigned>(|x| rounded_quotient(x, I::Sge, 1.0));
    conversion.add_formula::<FloorSigned>(|x| rounded_quotient(x, I::Slt, -1.0));
    conversion.add_formula::<CeilUnsigned>(|x| {
        x[0].is_zero().select(x[0], (x[0] - 1.0).binary::<arith::DivUIOp>(x[1]) + 1.0)
    });
}

/// The quotient, moved by `step` if it is inexact and the signs of the operands compare as `signs`.
fn rounded_quotient<'f>(x: &[Term<'f>], signs: I, step: f64) -> Term<'f> {
    let (quotient, zero) = (x[0] / x[1], x[0].constant(0.0));
    let is_inexact = (quotient * x[1]).cmpi(I::Ne, x[0]);
    (is_inexact & (x[0] ^ x[1]).cmpi(signs, zero)).select(quotient + step, quotient)
}

/// The operand that wins by `wins`, or a NaN. Of two zeros, `Merge` of their bits gives the one with the right sign.
fn extreme<'f, Merge: OpKind>(x: &[Term<'f>], wins: F) -> Term<'f> {
    let width = x[0].ty.element_type_or_self().bit_width().and_then(|width| Type::integer(width).ok());
    let bits = shaped_like(x[0].ty, width.expect("a float has a width"));
    let [left, right] = [x[0], x[1]].map(|it| it.apply_as::<arith::BitcastOp>(&[], bits));
    let tied = left.binary::<Merge>(right).apply_as::<arith::BitcastOp>(&[], x[0].ty);
    let winner = x[1].is_nan().select(x[1], x[0].cmpf(wins, x[1]).select(x[0], x[1]));
    x[0].cmpf(F::Oeq, x[1]).select(tied, winner)
}
