//! Cheaper comparisons and selections.

use std::cmp::Ordering;

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Attribute, Build, OpId, SharedBuilder, Type};
use mlirs::{Float, FloatFormat, WideInt};

use super::super::*;
use super::casts::narrow_operands;
use mlirs::support::numbers::{is_all_ones, is_one, is_zero};
use mlirs::support::rewrite::{canonicalizers, defined_by, replace};

canonicalizers! {
    CmpIOp => [compare_before_extending],
    CmpFOp => [compare_as_integers],
    SelectOp => [select_on_plain_condition, select_to_not, skip_repeated_choice, select_to_extension],
}

/// The complement of a comparison is the opposite comparison.
pub(super) fn invert_comparison(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let test = defined_by::<CmpIOp>(op.operand(0))?;
    (constant_value(op.operand(1))? == Attribute::TRUE).then_some(())?;
    let (predicate, lhs, rhs) = (test.predicate().inverted(), test.lhs().id(), test.rhs().id());
    let new = CmpIOp::build(rewriter, predicate, lhs, rhs);
    replace(rewriter, id, new)
}

fn compare_before_extending(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (_, [lhs, rhs]) = narrow_operands(rewriter.op(id))?;
    let predicate = Some(rewriter.view::<CmpIOp>(id)?.predicate()).filter(|predicate| predicate.is_equality())?;
    let new = CmpIOp::build(rewriter, predicate, lhs, rhs);
    replace(rewriter, id, new)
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

/// A choice on a complemented condition is the opposite choice.
fn select_on_plain_condition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SelectOp>(id)?;
    let flip = defined_by::<XOrIOp>(op.condition()).filter(|flip| flip.lhs() != op.condition())?;
    is_all_ones(constant_value(flip.rhs())).then_some(())?;
    let (condition, if_true, if_false) = (flip.lhs().id(), op.false_value().id(), op.true_value().id());
    let new = SelectOp::build(rewriter, condition, if_true, if_false);
    replace(rewriter, id, new)
}

/// `select(c, false, true)` is the complement of `c`.
fn select_to_not(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SelectOp>(id).filter(|op| op.result().ty() == Type::I1)?;
    (is_zero(constant_value(op.true_value())) && is_one(constant_value(op.false_value()))).then_some(())?;
    let condition = op.condition().id();
    let one = constant(&SharedBuilder::new(rewriter), Attribute::TRUE);
    let new = XOrIOp::build(rewriter, condition, one);
    replace(rewriter, id, new)
}

/// A choice within a choice on the same condition is settled.
fn skip_repeated_choice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (at, chosen) = [2, 1].into_iter().find_map(|at| {
        let inner = defined_by::<SelectOp>(op.operand(at)).filter(|inner| inner.condition() == op.operand(0))?;
        (inner.operand(at) != op.operand(at)).then(|| (at, inner.operand(at).id()))
    })?;
    rewriter.set_operand(id, at, chosen);
    Some(())
}

/// A choice between 1 and 0 is the condition, or its complement, extended.
fn select_to_extension(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SelectOp>(id)?;
    let ty = Some(op.result().ty()).filter(|ty| ty.is_signless_integer() && ty.integer_width() > Some(1))?;
    let (if_true, if_false) = (Some(constant_value(op.true_value())?), constant_value(op.false_value()));
    let mut condition = op.condition().id();
    if is_zero(if_true) && is_one(if_false) {
        let one = constant(&SharedBuilder::new(rewriter), Attribute::TRUE);
        let flipped = XOrIOp::build(rewriter, condition, one);
        condition = rewriter.result(flipped);
    } else if !(is_one(if_true) && is_zero(if_false)) {
        return None;
    }
    let new = ExtUIOp::build(rewriter, ty, condition);
    replace(rewriter, id, new)
}
