//! Comparing integers without converting them to floats.

use std::cmp::Ordering;

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Attribute, OpId, SharedBuilder, Type};
use mlirs::{Float, FloatFormat, WideInt};

use super::super::*;
use mlirs::support::rewrite::{canonicalizers, replace};

canonicalizers! {
    CmpFOp => [compare_as_integers],
}

/// Whether rounding an integer of `bits` bits to the format of `bound` can change how the two compare.
fn rounding_matters(bound: Float, bits: u32) -> bool {
    let format = bound.format();
    let power = |exponent: u32| {
        let exponent = exponent.min(1 << 15);
        Float::from_integer(FloatFormat::F128, &WideInt::from_u64(exponent + 1, 1).shift_left(exponent), false).0
    };
    let is_below = |number: Float, exponent: u32| {
        number.abs().convert(FloatFormat::F128).0.compare(power(exponent)) == Some(Ordering::Less)
    };
    match bound.is_infinite() {
        true => is_below(Float::largest(format, false), bits),
        false => !is_below(bound, format.precision()) && is_below(bound, bits + 1),
    }
}

/// The integer predicate that is true for the same orders: less, equal and greater.
fn integer_predicate(outcomes: [bool; 3], is_signed: bool) -> Option<CmpIPredicate> {
    CmpIPredicate::ALL.iter().copied().find(|predicate| {
        (predicate.is_equality() || predicate.is_signed() == is_signed)
            && [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| predicate.accepts(order)) == outcomes
    })
}

/// Compares an integer with a constant without converting it to a float.
fn compare_as_integers(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CmpFOp>(id)?;
    let cast = op.lhs().defining_op().filter(|cast| cast.is::<SIToFPOp>() || cast.is::<UIToFPOp>())?;
    let bound = constant_value(op.rhs())?.as_float().filter(|bound| !bound.is_nan())?;
    let (integer, is_signed, predicate) = (cast.operand(0), cast.is::<SIToFPOp>(), op.predicate());
    let (integer, ty, width) = (integer.id(), integer.ty(), integer.ty().integer_width()?);
    let format =
        Some(bound.format()).filter(|&format| format.has_infinity() && op.rhs().ty() == Type::float(format))?;
    let is_rounded = width > format.precision() && rounding_matters(bound, width - u32::from(is_signed));
    if is_rounded || matches!(predicate, CmpFPredicate::AlwaysFalse | CmpFPredicate::AlwaysTrue) {
        return None;
    }
    let (least, greatest) = match is_signed {
        true => (WideInt::signed_min(width), WideInt::signed_max(width)),
        false => (WideInt::zero(width), WideInt::all_ones(width)),
    };
    let order = |integer: &WideInt| Float::from_integer(format, integer, is_signed).0.compare(bound);
    let holds = |order: Ordering| predicate.accepts(Some(order));
    let whole = bound.to_integer(width, is_signed);
    let outcomes = match &whole {
        _ if order(&greatest)?.is_lt() => [holds(Ordering::Less); 3],
        _ if order(&least)?.is_gt() => [holds(Ordering::Greater); 3],
        Some(whole) => [Ordering::Less, order(whole)?, Ordering::Greater].map(holds),
        None => return None,
    };
    let new = match integer_predicate(outcomes, is_signed) {
        Some(predicate) => {
            let bound = constant(&SharedBuilder::new(rewriter), Attribute::wide_integer(ty, &whole?));
            CmpIOp::build(rewriter, predicate, integer, bound)
        }
        None => ConstantOp::build(rewriter, Attribute::bool(outcomes[0])),
    };
    replace(rewriter, id, new)
}
