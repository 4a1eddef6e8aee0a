//! Float arithmetic on constants, and the identities that hold for every float.

use mlirs::Float;
use mlirs::Op;
use mlirs::pass::Folded;

use super::super::*;
use mlirs::support::numbers::{Constants, Number, binary, unary};
use mlirs::support::rewrite::{defined_like, folders};

folders! {
    AddFOp => |op, known| arithmetic(op, known, |a, b| a + b, |rhs| rhs.is_zero() && rhs.is_negative()),
    SubFOp => |op, known| arithmetic(op, known, |a, b| a - b, |rhs| rhs.is_zero() && !rhs.is_negative()),
    MulFOp => |op, known| times_zero(op, known).or_else(|| arithmetic(op, known, |a, b| a * b, is_one)),
    DivFOp => |op, known| arithmetic(op, known, |a, b| a / b, is_one),
    RemFOp => |op, known| arithmetic(op, known, |a, b| a % b, |_| false),
    MaximumFOp => |op, known| extremum(op, known, Float::maximum, |rhs| rhs.is_infinite() && rhs.is_negative()),
    MinimumFOp => |op, known| extremum(op, known, Float::minimum, |rhs| rhs.is_infinite() && !rhs.is_negative()),
    MaxNumFOp => |op, known| extremum(op, known, Float::max_number, Float::is_nan),
    MinNumFOp => |op, known| extremum(op, known, Float::min_number, Float::is_nan),
    NegFOp => negate,
}

type Operator = fn(Float, Float) -> Float;

fn is_one(number: Float) -> bool {
    number == Float::from_f64(number.format(), 1.0)
}

fn arithmetic(op: Op<'_>, known: Constants<'_>, apply: Operator, is_neutral: fn(Float) -> bool) -> Option<Folded> {
    if Float::uniform(known[1]).is_some_and(is_neutral) {
        return Some(op.operand(0).into());
    }
    binary(op, known, |&a: &Float, &b| Some(apply(a, b)))
}

fn extremum(op: Op<'_>, known: Constants<'_>, choose: Operator, is_neutral: fn(Float) -> bool) -> Option<Folded> {
    if op.operand(0) == op.operand(1) { Some(op.operand(0).into()) } else { arithmetic(op, known, choose, is_neutral) }
}

fn times_zero(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    Float::uniform(known[1]).filter(|factor| factor.is_zero())?;
    let product = op.downcast::<MulFOp>()?;
    product.fastmath().contains(FastMathFlags::NNAN | FastMathFlags::NSZ).then(|| product.rhs().into())
}

fn negate(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    match defined_like(op.operand(0), op) {
        Some(inner) => Some(inner.operand(0).into()),
        None => unary(op, known, |number: Float| number.format().is_signed().then(|| -number)),
    }
}
