//! Elementwise ops on constants, and their identities.

use std::cmp::Ordering;

use mlirs::pass::Folded;
use mlirs::support::numbers::{self, Constants, Number, bit, filled, is_all_ones, is_one, is_zero, typed_as};
use mlirs::support::rewrite::folders;
use mlirs::{Float, Op, Rounding, Type, WideInt};

use super::is_small;
use crate::elements::is_unsigned;
use crate::stablehlo::types::element;
use crate::stablehlo::*;

folders! {
    AddOp => add,
    SubtractOp => subtract,
    MulOp => multiply,
    DivOp => divide,
    RemOp => remainder,
    MaxOp => |op, constants| extreme(op, constants, Ordering::Greater, Float::maximum),
    MinOp => |op, constants| extreme(op, constants, Ordering::Less, Float::minimum),
    AndOp => and,
    OrOp => or,
    XorOp => xor,
    ShiftLeftOp => |op, constants| shift(op, constants, WideInt::shift_left, false),
    ShiftRightLogicalOp => |op, constants| shift(op, constants, WideInt::logical_shift_right, false),
    ShiftRightArithmeticOp => |op, constants| shift(op, constants, WideInt::arithmetic_shift_right, true),
    NotOp => |op, constants| unary(op, constants, |x: WideInt| Some(WideInt::all_ones(x.width()).wrapping_sub(&x))),
    ClzOp => |op, constants| count_bits(op, constants, WideInt::leading_zeros),
    PopulationCountOp => |op, constants| count_bits(op, constants, WideInt::count_ones),
    AbsOp => |op, constants| on_numbers(op, constants, WideInt::wrapping_abs, Float::abs),
    NegOp => |op, constants| on_numbers(op, constants, WideInt::wrapping_neg, |x| -x),
    SignOp => |op, constants| on_numbers(op, constants, integer_sign, float_sign),
    CeilOp => |op, constants| round(op, constants, Rounding::Upward),
    FloorOp => |op, constants| round(op, constants, Rounding::Downward),
    RoundOp => |op, constants| round(op, constants, Rounding::NearestAway),
    RoundNearestEvenOp => |op, constants| round(op, constants, Rounding::NearestEven),
    CompareOp => compare,
    ConvertOp => convert,
    SelectOp => select,
}

fn operand_element(op: Op<'_>) -> Type {
    element(op.operand(0).ty())
}

fn are_small(constants: Constants<'_>) -> bool {
    constants.iter().all(|constant| constant.is_some_and(is_small))
}

/// Devices differ in how floats of under 16 bits overflow, and some of those formats have no zero or no sign.
fn is_computable(element: Type) -> bool {
    element.is_integer() || element.bit_width().is_some_and(|width| width >= 16)
}

fn can_compute(op: Op<'_>, constants: Constants<'_>) -> bool {
    are_small(constants) && is_computable(operand_element(op)) && is_computable(element(op.result(0).ty()))
}

fn unary<A: Number, R: Number>(
    op: Op<'_>,
    constants: Constants<'_>,
    compute: impl Fn(A) -> Option<R>,
) -> Option<Folded> {
    can_compute(op, constants).then(|| numbers::unary(op, constants, compute))?
}

fn binary<A: Number, R: Number>(
    op: Op<'_>,
    constants: Constants<'_>,
    compute: impl Fn(&A, &A) -> Option<R>,
) -> Option<Folded> {
    can_compute(op, constants).then(|| numbers::binary(op, constants, compute))?
}

fn on_numbers(
    op: Op<'_>,
    constants: Constants<'_>,
    on_integer: fn(&WideInt) -> WideInt,
    on_float: fn(Float) -> Float,
) -> Option<Folded> {
    unary(op, constants, |x: WideInt| Some(on_integer(&x)))
        .or_else(|| unary(op, constants, |x: Float| Some(on_float(x))))
}

/// The right operand, if it is a constant of the result's type. The stored integers of a quantized one are not.
fn right(op: Op<'_>, constants: Constants<'_>) -> Option<mlirs::Attribute> {
    typed_as(constants[1], op.result(0))
}

/// Whether the right operand is `number` in every element, with the same sign.
fn is_right_float(op: Op<'_>, constants: Constants<'_>, number: f64) -> bool {
    Float::uniform(right(op, constants)).is_some_and(|it| it.to_f64().to_bits() == number.to_bits())
}

fn operand_if(op: Op<'_>, index: usize, holds: bool) -> Option<Folded> {
    holds.then(|| op.operand(index).into())
}

fn zero_if_same(op: Op<'_>) -> Option<Folded> {
    let is_same = op.operand(0) == op.operand(1) && operand_element(op).is_integer();
    is_same.then(|| numbers::zero(op, op.result(0).ty()))?.map(Folded::from)
}

fn add(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if operand_element(op) == Type::I1 {
        return or(op, constants);
    }
    operand_if(op, 0, is_zero(right(op, constants)) || is_right_float(op, constants, -0.0))
        .or_else(|| binary(op, constants, |x: &WideInt, y| Some(x.wrapping_add(y))))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(*x + *y)))
}

fn subtract(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 0, is_zero(right(op, constants)) || is_right_float(op, constants, 0.0))
        .or_else(|| zero_if_same(op))
        .or_else(|| binary(op, constants, |x: &WideInt, y| Some(x.wrapping_sub(y))))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(*x - *y)))
}

fn multiply(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 0, is_one(right(op, constants)) || is_right_float(op, constants, 1.0))
        .or_else(|| operand_if(op, 1, is_zero(right(op, constants))))
        .or_else(|| binary(op, constants, |x: &WideInt, y| Some(x.wrapping_mul(y))))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(*x * *y)))
}

/// A division by zero is left to the runtime.
fn divide(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let on_integers = if is_unsigned(operand_element(op)) { WideInt::unsigned_div } else { WideInt::signed_div };
    operand_if(op, 0, is_one(right(op, constants)) || is_right_float(op, constants, 1.0))
        .or_else(|| binary(op, constants, on_integers))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(*x / *y)))
}

fn remainder(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let on_integers = if is_unsigned(operand_element(op)) { WideInt::unsigned_rem } else { WideInt::signed_rem };
    binary(op, constants, on_integers).or_else(|| binary(op, constants, |x: &Float, y| Some(*x % *y)))
}

fn integer_order(op: Op<'_>) -> fn(&WideInt, &WideInt) -> Ordering {
    if is_unsigned(operand_element(op)) { WideInt::unsigned_cmp } else { WideInt::signed_cmp }
}

fn extreme(
    op: Op<'_>,
    constants: Constants<'_>,
    wanted: Ordering,
    on_floats: fn(Float, Float) -> Float,
) -> Option<Folded> {
    let order = integer_order(op);
    binary(op, constants, |x: &WideInt, y| Some(if order(x, y) == wanted { x.clone() } else { y.clone() }))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(on_floats(*x, *y))))
}

fn bitwise(op: Op<'_>, constants: Constants<'_>, combine: fn(u64, u64) -> u64) -> Option<Folded> {
    binary(op, constants, |x: &WideInt, y| Some(WideInt::from_u64(x.width(), combine(x.to_u64()?, y.to_u64()?))))
}

fn and(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 0, is_all_ones(right(op, constants)))
        .or_else(|| operand_if(op, 1, is_zero(right(op, constants))))
        .or_else(|| bitwise(op, constants, |x, y| x & y))
}

fn or(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 0, is_zero(right(op, constants)))
        .or_else(|| operand_if(op, 1, is_all_ones(right(op, constants))))
        .or_else(|| bitwise(op, constants, |x, y| x | y))
}

fn xor(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 0, is_zero(right(op, constants)))
        .or_else(|| zero_if_same(op))
        .or_else(|| bitwise(op, constants, |x, y| x ^ y))
}

/// A shift by the width or more leaves zeros, or copies of the top bit.
fn shift(op: Op<'_>, constants: Constants<'_>, by: fn(&WideInt, u32) -> WideInt, keeps_top: bool) -> Option<Folded> {
    let shifted = |x: &WideInt, amount: &WideInt| {
        Some(match numbers::shift_amount(amount) {
            Some(amount) => by(x, amount),
            None if keeps_top => by(x, x.width() - 1),
            None => WideInt::zero(x.width()),
        })
    };
    operand_if(op, 0, is_zero(right(op, constants))).or_else(|| binary(op, constants, shifted))
}

fn count_bits(op: Op<'_>, constants: Constants<'_>, count: fn(&WideInt) -> u32) -> Option<Folded> {
    unary(op, constants, |x: WideInt| Some(WideInt::from_u64(x.width(), count(&x).into())))
}

fn integer_sign(x: &WideInt) -> WideInt {
    WideInt::from_i64(x.width(), if x.is_negative() { -1 } else { i64::from(!x.is_zero()) })
}

fn float_sign(x: Float) -> Float {
    if x.is_nan() || x.is_zero() { x } else { Float::from_f64(x.format(), 1.0).with_sign(x.is_negative()) }
}

fn round(op: Op<'_>, constants: Constants<'_>, rounding: Rounding) -> Option<Folded> {
    unary(op, constants, |x: Float| Some(x.round_to_integral(rounding)))
}

fn compare(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let view = op.downcast::<CompareOp>()?;
    let direction = view.comparison_direction();
    let holds = |order: Option<Ordering>| {
        bit(match direction {
            ComparisonDirection::Eq => order.is_some_and(Ordering::is_eq),
            ComparisonDirection::Ne => !order.is_some_and(Ordering::is_eq),
            ComparisonDirection::Ge => order.is_some_and(Ordering::is_ge),
            ComparisonDirection::Gt => order.is_some_and(Ordering::is_gt),
            ComparisonDirection::Le => order.is_some_and(Ordering::is_le),
            ComparisonDirection::Lt => order.is_some_and(Ordering::is_lt),
        })
    };
    let element = operand_element(op);
    if view.lhs() == view.rhs() && element.is_integer() {
        return filled(op, op.result(0).ty(), &holds(Some(Ordering::Equal))).map(Folded::from);
    }
    let natural = match element {
        _ if element.is_float() => ComparisonType::Float,
        _ if is_unsigned(element) => ComparisonType::Unsigned,
        _ => ComparisonType::Signed,
    };
    if view.compare_type().is_some_and(|given| given != natural && given != ComparisonType::Notype) {
        return None;
    }
    let order = integer_order(op);
    binary(op, constants, |x: &WideInt, y| Some(holds(Some(order(x, y)))))
        .or_else(|| binary(op, constants, |x: &Float, y| Some(holds(x.compare(*y)))))
}

/// A float that no integer of the result's type is near is left to the runtime.
fn convert(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if op.operand(0).ty() == op.result(0).ty() {
        return Some(op.operand(0).into());
    }
    let is_signed = !is_unsigned(operand_element(op));
    let to = element(op.result(0).ty());
    if let Some(format) = to.float_format() {
        return unary(op, constants, |x: WideInt| Some(Float::from_integer(format, &x, is_signed).0))
            .or_else(|| unary(op, constants, |x: Float| Some(x.convert(format).0)));
    }
    if to == Type::I1 {
        return unary(op, constants, |x: WideInt| Some(bit(!x.is_zero())))
            .or_else(|| unary(op, constants, |x: Float| Some(bit(!x.is_zero()))));
    }
    let width = to.integer_width()?;
    let resized = |x: WideInt| {
        Some(match width > x.width() {
            true if is_signed => x.sign_extend(width),
            true => x.zero_extend(width),
            false => x.truncate(width),
        })
    };
    unary(op, constants, resized).or_else(|| unary(op, constants, |x: Float| x.to_integer(width, !is_unsigned(to))))
}

fn select(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    operand_if(op, 1, is_one(constants[0])).or_else(|| operand_if(op, 2, is_zero(constants[0])))
}
