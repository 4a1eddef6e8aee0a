//! Rounding divisions, minima and maxima in simpler ops of `arith`.

use mlirs::dialects::arith::{self, CmpFPredicate as F, CmpIPredicate as I};
use mlirs::pass::Conversion;
use mlirs::{OpKind, Type};

use crate::LlvmOptions;
use crate::formula::{FormulaPatterns, Term, shaped_like};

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
