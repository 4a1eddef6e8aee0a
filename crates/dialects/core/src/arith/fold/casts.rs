//! Casts of constants, and casts of casts.

use mlirs::pass::Folded;
use mlirs::{Float, FloatFormat, Rounding, WideInt};
use mlirs::{Op, Value};

use super::super::*;
use super::overflow_flags;
use mlirs::support::numbers::{Constants, element_width, unary};
use mlirs::support::rewrite::{defined_by, defined_like, folders, with_operand};

folders! {
    ExtUIOp => |op, known| extend(op, known, WideInt::zero_extend),
    ExtSIOp => |op, known| extend(op, known, WideInt::sign_extend),
    TruncIOp => truncate,
    IndexCastOp => |op, known| resize(op, known, WideInt::sign_extend),
    IndexCastUIOp => |op, known| resize(op, known, WideInt::zero_extend),
    ExtFOp => widen_float,
    TruncFOp => narrow_float,
    UIToFPOp => |op, known| to_float(op, known, false),
    SIToFPOp => |op, known| to_float(op, known, true),
    FPToUIOp => |op, known| to_integer(op, known, false),
    FPToSIOp => |op, known| to_integer(op, known, true),
    BitcastOp => bitcast,
}

fn format_of(value: Value<'_>) -> Option<FloatFormat> {
    value.ty().element_type_or_self().float_format()
}

fn resize(op: Op<'_>, known: Constants<'_>, resized: fn(&WideInt, u32) -> WideInt) -> Option<Folded> {
    unary(op, known, |number: WideInt| Some(resized(&number, element_width(op.result(0).ty())?)))
}

fn extend(op: Op<'_>, known: Constants<'_>, extended: fn(&WideInt, u32) -> WideInt) -> Option<Folded> {
    match defined_like(op.operand(0), op) {
        Some(inner) => with_operand(op, 0, inner.operand(0)),
        None => resize(op, known, extended),
    }
}

fn truncate(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (inner, ty) = (op.operand(0).defining_op(), op.result(0).ty());
    if let Some(extension) = inner.filter(|inner| inner.is::<ExtUIOp>() || inner.is::<ExtSIOp>()) {
        let source = extension.operand(0);
        if source.ty() == ty {
            return Some(source.into());
        }
        if element_width(source.ty()) > element_width(ty) {
            return with_operand(op, 0, source);
        }
    }
    if let Some(inner) = inner.filter(|inner| inner.is::<TruncIOp>()) {
        let (source, flags) = (inner.operand(0).id(), overflow_flags(op) & overflow_flags(inner));
        return Some(Folded::in_place(move |module, op| {
            module.set_operand(op, 0, source);
            TruncIOp::set_overflow_flags(module, op, flags);
        }));
    }
    resize(op, known, WideInt::truncate)
}

/// Converts a constant if nothing is lost.
fn convert_exactly(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    unary(op, known, |number: Float| {
        let (converted, is_lossy) = number.convert_rounding(format_of(op.result(0))?, Rounding::NearestEven);
        (!is_lossy).then_some(converted)
    })
}

fn widen_float(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let contracts = |flags: Option<FastMathFlags>| flags.is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT));
    if let Some(inner) = defined_by::<TruncFOp>(op.operand(0))
        && inner.operand(0).ty() == op.result(0).ty()
        && contracts(inner.fastmath())
        && contracts(op.downcast::<ExtFOp>()?.fastmath())
    {
        return Some(inner.operand(0).into());
    }
    convert_exactly(op, known)
}

/// Whether every finite value of `narrow` is one of `wide`.
fn holds_all_of(wide: FloatFormat, narrow: FloatFormat) -> bool {
    let extremes = [Float::largest(narrow, false), Float::from_bits(narrow, 1), Float::zero(narrow)];
    wide.precision() >= narrow.precision() && extremes.iter().all(|extreme| !extreme.convert(wide).1)
}

fn narrow_float(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if let Some(inner) = defined_by::<ExtFOp>(op.operand(0)) {
        let (source, ty) = (inner.operand(0), op.result(0).ty());
        if holds_all_of(format_of(op.operand(0))?, format_of(source)?) {
            if source.ty() == ty {
                return Some(source.into());
            }
            if element_width(source.ty()) > element_width(ty) {
                return with_operand(op, 0, source);
            }
        }
    }
    convert_exactly(op, known)
}

fn to_float(op: Op<'_>, known: Constants<'_>, is_signed: bool) -> Option<Folded> {
    unary(op, known, |number: WideInt| Some(Float::from_integer(format_of(op.result(0))?, &number, is_signed).0))
}

fn to_integer(op: Op<'_>, known: Constants<'_>, is_signed: bool) -> Option<Folded> {
    unary(op, known, |number: Float| number.to_integer(element_width(op.result(0).ty())?, is_signed))
}

fn bitcast(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    known[0]?;
    let bits_of = |number: Float| {
        WideInt::from_words(number.format().width(), &[number.bits() as u64, (number.bits() >> 64) as u64])
    };
    let float_of = |bits: &WideInt, format: FloatFormat| {
        Float::from_bits(format, bits.words().iter().rev().fold(0, |all, &word| all << 64 | u128::from(word)))
    };
    match (format_of(op.operand(0)), format_of(op.result(0))) {
        (None, None) => unary(op, known, Some::<WideInt>),
        (Some(_), None) => unary(op, known, |number| Some(bits_of(number))),
        (None, Some(to)) => unary(op, known, |bits: WideInt| Some(float_of(&bits, to))),
        (Some(_), Some(to)) => unary(op, known, |number: Float| Some(Float::from_bits(to, number.bits()))),
    }
}
