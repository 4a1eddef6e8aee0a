//! Integer arithmetic on constants, and its identities.

use mlirs::WideInt;
use mlirs::pass::{Folded, constant_value};
use mlirs::{Attribute, Op, Value};

use super::super::*;
use super::overflow_flags;
use mlirs::support::numbers::{self, Constants, Number, binary, bit, elementwise, is_all_ones, is_one, is_zero};
use mlirs::support::numbers::{shift_amount, typed_as, zero};
use mlirs::support::rewrite::{defined_by, defined_like, folders, other_side, sides};

folders! {
    AddIOp => add,
    SubIOp => subtract,
    MulIOp => multiply,
    DivUIOp => |op, known| {
        cancel_factor(op, IntegerOverflowFlags::NUW).or_else(|| divide(op, known, WideInt::unsigned_div))
    },
    DivSIOp => |op, known| {
        cancel_factor(op, IntegerOverflowFlags::NSW).or_else(|| divide(op, known, WideInt::signed_div))
    },
    CeilDivUIOp => |op, known| divide(op, known, numbers::unsigned_ceil_div),
    CeilDivSIOp => |op, known| divide(op, known, signed_ceil_div),
    FloorDivSIOp => |op, known| divide(op, known, numbers::signed_floor_div),
    RemUIOp => |op, known| remainder(op, known, WideInt::unsigned_rem),
    RemSIOp => |op, known| remainder(op, known, WideInt::signed_rem),
    AndIOp => and,
    OrIOp => or,
    XOrIOp => xor,
    ShLIOp => |op, known| shift(op, known, WideInt::shift_left),
    ShRUIOp => |op, known| shift(op, known, WideInt::logical_shift_right),
    ShRSIOp => |op, known| shift(op, known, WideInt::arithmetic_shift_right),
    MaxSIOp => |op, known| extremum(op, known, numbers::signed_max, WideInt::is_signed_max, WideInt::is_signed_min),
    MinSIOp => |op, known| extremum(op, known, numbers::signed_min, WideInt::is_signed_min, WideInt::is_signed_max),
    MaxUIOp => |op, known| extremum(op, known, numbers::unsigned_max, WideInt::is_all_ones, WideInt::is_zero),
    MinUIOp => |op, known| extremum(op, known, numbers::unsigned_min, WideInt::is_zero, WideInt::is_all_ones),
    AddUIExtendedOp => add_with_carry,
    MulSIExtendedOp => |op, known| wide_product(op, known, WideInt::signed_widening_mul),
    MulUIExtendedOp => unsigned_wide_product,
}

type Partial = fn(&WideInt, &WideInt) -> Option<WideInt>;

fn add(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    if is_zero(known[1]) {
        return Some(lhs.into());
    }
    for (difference, addend) in [(lhs, rhs), (rhs, lhs)] {
        if let Some(difference) = defined_by::<SubIOp>(difference).filter(|difference| difference.rhs() == addend) {
            return Some(difference.lhs().into());
        }
    }
    binary(op, known, |a: &WideInt, b| Some(a.wrapping_add(b)))
}

fn subtract(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    if lhs == rhs
        && let Some(zero) = zero(op, lhs.ty())
    {
        return Some(zero.into());
    }
    if is_zero(known[1]) {
        return Some(lhs.into());
    }
    if let Some(rest) = defined_by::<AddIOp>(lhs).and_then(|sum| other_side(*sum, rhs)) {
        return Some(rest.into());
    }
    binary(op, known, |a: &WideInt, b| Some(a.wrapping_sub(b)))
}

fn multiply(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    match WideInt::uniform(known[1]) {
        Some(factor) if factor.is_zero() => Some(op.operand(1).into()),
        Some(factor) if factor.is_one() => Some(op.operand(0).into()),
        _ => binary(op, known, |a: &WideInt, b| Some(a.wrapping_mul(b))),
    }
}

/// `(a * b) / b` is `a` if the product cannot wrap.
fn cancel_factor(op: Op<'_>, promise: IntegerOverflowFlags) -> Option<Folded> {
    let product = defined_by::<MulIOp>(op.operand(0))?;
    let rest = other_side(*product, op.operand(1))?;
    overflow_flags(*product).contains(promise).then(|| rest.into())
}

fn divide(op: Op<'_>, known: Constants<'_>, quotient: Partial) -> Option<Folded> {
    if is_one(known[1]) { Some(op.operand(0).into()) } else { binary(op, known, quotient) }
}

/// As in MLIR, a division that involves the least integer stays.
fn signed_ceil_div(lhs: &WideInt, rhs: &WideInt) -> Option<WideInt> {
    numbers::signed_ceil_div(lhs, rhs).filter(|_| lhs.is_zero() || !(lhs.is_signed_min() || rhs.is_signed_min()))
}

fn remainder(op: Op<'_>, known: Constants<'_>, remainder: Partial) -> Option<Folded> {
    if is_one(known[1]) { zero(op, op.result(0).ty()).map(Folded::from) } else { binary(op, known, remainder) }
}

/// If one operand is the other's complement, the constant of all ones that makes it so.
fn complement_mask(op: Op<'_>) -> Option<Value<'_>> {
    let (lhs, rhs) = sides(op);
    [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(value, complement)| {
        let flip = defined_by::<XOrIOp>(complement).filter(|flip| flip.lhs() == value)?;
        is_all_ones(constant_value(flip.rhs())).then(|| flip.rhs())
    })
}

fn and(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    if is_zero(known[1]) {
        return Some(rhs.into());
    }
    if is_all_ones(known[1]) {
        return Some(lhs.into());
    }
    if complement_mask(op).is_some() {
        return zero(op, lhs.ty()).map(Folded::from);
    }
    for (inner, repeated) in [(lhs, rhs), (rhs, lhs)] {
        if defined_like(inner, op).is_some_and(|inner| other_side(inner, repeated).is_some()) {
            return Some(inner.into());
        }
    }
    binary(op, known, |a: &WideInt, b| Some(a & b))
}

fn or(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if is_zero(known[1]) {
        return Some(op.operand(0).into());
    }
    if is_all_ones(known[1]) {
        return known[1].map(Folded::from);
    }
    complement_mask(op).map(Folded::from).or_else(|| binary(op, known, |a: &WideInt, b| Some(a | b)))
}

fn xor(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    if is_zero(known[1]) {
        return Some(lhs.into());
    }
    if lhs == rhs {
        return zero(op, lhs.ty()).map(Folded::from);
    }
    for (inner, repeated) in [(lhs, rhs), (rhs, lhs)] {
        if let Some(rest) = defined_like(inner, op).and_then(|inner| other_side(inner, repeated)) {
            return Some(rest.into());
        }
    }
    binary(op, known, |a: &WideInt, b| Some(a ^ b))
}

fn shift(op: Op<'_>, known: Constants<'_>, shifted: fn(&WideInt, u32) -> WideInt) -> Option<Folded> {
    if is_zero(known[1]) {
        return Some(op.operand(0).into());
    }
    binary(op, known, |value: &WideInt, amount| Some(shifted(value, shift_amount(amount)?)))
}

fn extremum(
    op: Op<'_>,
    known: Constants<'_>,
    choose: Partial,
    always_wins: fn(&WideInt) -> bool,
    never_wins: fn(&WideInt) -> bool,
) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    match WideInt::uniform(typed_as(known[1], rhs)) {
        _ if lhs == rhs => Some(rhs.into()),
        Some(bound) if always_wins(&bound) => Some(rhs.into()),
        Some(bound) if never_wins(&bound) => Some(lhs.into()),
        _ => binary(op, known, choose),
    }
}

/// Folds both results of an op on two integers.
fn both_results(op: Op<'_>, known: Constants<'_>, pair: impl Fn(&WideInt, &WideInt) -> [WideInt; 2]) -> Option<Folded> {
    let result = |at: usize| -> Option<Attribute> {
        elementwise(op, known, op.result(at).ty(), &|[a, b]| Some(pair(&a, &b)[at].clone()))
    };
    Some(Folded::results([result(0)?, result(1)?]))
}

/// The first operand, then zero.
fn first_with_no_excess(op: Op<'_>) -> Option<Folded> {
    Some(Folded::results::<mlirs::pass::FoldResult>([op.operand(0).into(), zero(op, op.result(1).ty())?.into()]))
}

fn add_with_carry(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if is_zero(known[1]) {
        return first_with_no_excess(op);
    }
    both_results(op, known, |a, b| {
        let (sum, carries) = a.unsigned_overflowing_add(b);
        [sum, bit(carries)]
    })
}

fn wide_product(
    op: Op<'_>,
    known: Constants<'_>,
    halves: fn(&WideInt, &WideInt) -> (WideInt, WideInt),
) -> Option<Folded> {
    if is_zero(known[1]) {
        return Some(Folded::results([known[1]?; 2]));
    }
    both_results(op, known, |a, b| halves(a, b).into())
}

fn unsigned_wide_product(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if is_one(known[1]) { first_with_no_excess(op) } else { wide_product(op, known, WideInt::unsigned_widening_mul) }
}
