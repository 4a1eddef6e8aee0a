//! What the ops of `arith` and `index` do to ranges.

use mlirs::dialects::arith::{self, CmpIPredicate as P};
use mlirs::dialects::{index, scf};
use mlirs::pass::{SparseAnalysis, Transfer, op_constant};
use mlirs::support::numbers::index_of;
use mlirs::{Attribute, Op, Type, Value};

use super::range::Range;

/// How often a range may grow before it is given up, so that a loop is not followed round by round.
const MAX_GROWTHS: u8 = 8;

pub(crate) struct Ranges {
    pub(crate) index_width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fact {
    pub(super) range: Range,
    ty: Type,
    growths: u8,
}

impl SparseAnalysis for Ranges {
    type Fact = Option<Fact>;

    fn unknown(&self) -> Option<Fact> {
        None
    }

    fn join(&self, &left: &Option<Fact>, &right: &Option<Fact>) -> Option<Fact> {
        let (left, right) = left.zip(right).filter(|(left, right)| left.ty == right.ty)?;
        let range = left.range.union(right.range);
        let growths = left.growths + u8::from(range != left.range);
        (growths <= MAX_GROWTHS).then_some(Fact { range, growths, ..left })
    }

    fn transfer(&self, op: Op<'_>, operands: &[Option<Fact>]) -> Option<Vec<Transfer<Option<Fact>>>> {
        let ty = op.results().first().filter(|_| op.results().len() == 1)?.ty();
        let width = self.width(ty)?;
        let range = if let Some(value) = op_constant(op) {
            let value = value.as_i64()?.into();
            Range::wrapping(width, (value, value))
        } else {
            let range = |(value, fact): (Value<'_>, &Option<Fact>)| {
                let width = self.width(value.ty())?;
                Some(fact.map(|fact| fact.range).or_else(|| counter_range(value, width)).unwrap_or(Range::full(width)))
            };
            let ranges: Vec<Range> = op.operands().zip(operands).map(range).collect::<Option<_>>()?;
            match ranges[..] {
                [only] => cast(op, only, width)?,
                [left, right] => binary(op, left, right).or_else(|| compare(op, left, right))?,
                [condition, if_true, if_false] if op.is::<arith::SelectOp>() => match condition.constant() {
                    Some(0) => if_false,
                    Some(_) => if_true,
                    None => if_true.union(if_false),
                },
                _ => return None,
            }
        };
        Some(vec![Transfer::Fact(Some(Fact { range, ty, growths: 0 }))])
    }

    fn constant(&self, fact: &Option<Fact>) -> Option<Attribute> {
        let fact = (*fact)?;
        Some(Attribute::integer(fact.ty, fact.range.constant()?))
    }
}

impl Ranges {
    fn width(&self, ty: Type) -> Option<u32> {
        if ty == Type::INDEX {
            return Some(self.index_width);
        }
        ty.integer_width().filter(|width| ty.is_signless_integer() && (1..=64).contains(width))
    }
}

/// That of the counter of an `scf.for` with constant bounds.
fn counter_range(value: Value<'_>, width: u32) -> Option<Range> {
    let op = value.block()?.parent()?.downcast::<scf::ForOp>()?;
    op.induction_variable().filter(|&counter| counter == value && !op.unsigned_cmp())?;
    let [lower, upper] = [op.lower_bound(), op.upper_bound()].map(index_of);
    let (lower, upper) = (i128::from(lower?), i128::from(upper?));
    let step = index_of(op.step()).filter(|&step| step > 0).map_or(1, i128::from);
    let all = Range::full(width).signed;
    let is_plain = all.0 <= lower && lower < upper && upper <= all.1;
    is_plain.then(|| Range::wrapping(width, (lower, lower + (upper - 1 - lower) / step * step)))
}

/// Whether `op` is the one of `arith` or the one of `index`.
macro_rules! is {
    ($op:ident, $arith:ident, $index:ident) => {
        $op.is::<arith::$arith>() || $op.is::<index::$index>()
    };
}

fn cast(op: Op<'_>, from: Range, width: u32) -> Option<Range> {
    let is_signed = is!(op, IndexCastOp, CastSOp) || op.is::<arith::ExtSIOp>() || op.is::<arith::TruncIOp>();
    let is_unsigned = is!(op, IndexCastUIOp, CastUOp) || op.is::<arith::ExtUIOp>();
    let [signed, unsigned] = [true, false].map(|is_signed| Range::wrapping(width, from.read(is_signed)));
    match () {
        () if !is_signed && !is_unsigned => None,
        () if width <= from.width => Some(signed.intersection(unsigned)),
        () => Some(if is_signed { signed } else { unsigned }),
    }
}

fn binary(op: Op<'_>, left: Range, right: Range) -> Option<Range> {
    let width = left.width;
    let is_shift_in_range = right.unsigned.1 < width.into();
    let is_divisor_positive = right.signed.0 > 0;
    let exactly = |operate: fn(i64, i64) -> i64| {
        let value = operate(left.constant()?, right.constant()?).into();
        Some(Range::wrapping(width, (value, value)))
    };
    let all_ones = (1 << (128 - left.unsigned.1.max(right.unsigned.1).leading_zeros())) - 1;
    Some(match op {
        _ if is!(op, AddIOp, AddOp) => left.either_way(right, i128::checked_add),
        _ if is!(op, SubIOp, SubOp) => left.either_way(right, i128::checked_sub),
        _ if is!(op, MulIOp, MulOp) => left.either_way(right, i128::checked_mul),
        _ if is!(op, MaxSIOp, MaxSOp) => left.by_corners(right, true, |a, b| Some(a.max(b))),
        _ if is!(op, MaxUIOp, MaxUOp) => left.by_corners(right, false, |a, b| Some(a.max(b))),
        _ if is!(op, MinSIOp, MinSOp) => left.by_corners(right, true, |a, b| Some(a.min(b))),
        _ if is!(op, MinUIOp, MinUOp) => left.by_corners(right, false, |a, b| Some(a.min(b))),
        _ if is!(op, DivUIOp, DivUOp) => left.by_corners(right, false, i128::checked_div),
        _ if is!(op, DivSIOp, DivSOp) && is_divisor_positive => left.by_corners(right, true, i128::checked_div),
        _ if is!(op, FloorDivSIOp, FloorDivSOp) && is_divisor_positive => {
            left.by_corners(right, true, i128::checked_div_euclid)
        }
        _ if is!(op, ShLIOp, ShlOp) && is_shift_in_range => left.by_corners(right, false, |a, b| a.checked_mul(1 << b)),
        _ if is!(op, ShRUIOp, ShrUOp) && is_shift_in_range => left.by_corners(right, false, |a, b| Some(a >> b)),
        _ if is!(op, ShRSIOp, ShrSOp) && is_shift_in_range => left.by_corners(right, true, |a, b| Some(a >> b)),
        _ if is!(op, RemUIOp, RemUOp) && left.unsigned.1 < right.unsigned.0 => left,
        _ if is!(op, RemUIOp, RemUOp) && right.unsigned.0 > 0 => {
            Range::wrapping(width, (0, left.unsigned.1.min(right.unsigned.1 - 1)))
        }
        _ if is!(op, RemSIOp, RemSOp) && is_divisor_positive => {
            let largest = right.signed.1 - 1;
            Range::wrapping(width, (left.signed.0.clamp(-largest, 0), left.signed.1.clamp(0, largest)))
        }
        _ if is!(op, AndIOp, AndOp) => {
            exactly(|a, b| a & b).unwrap_or(Range::wrapping(width, (0, left.unsigned.1.min(right.unsigned.1))))
        }
        _ if is!(op, OrIOp, OrOp) => {
            exactly(|a, b| a | b).unwrap_or(Range::wrapping(width, (left.unsigned.0.max(right.unsigned.0), all_ones)))
        }
        _ if is!(op, XOrIOp, XOrOp) => exactly(|a, b| a ^ b).unwrap_or(Range::wrapping(width, (0, all_ones))),
        _ => return None,
    })
}

fn compare(op: Op<'_>, left: Range, right: Range) -> Option<Range> {
    let predicate = match op.downcast::<index::CmpOp>() {
        // The two dialects number their predicates alike.
        Some(op) => P::from_value(op.pred().value())?,
        None => op.downcast::<arith::CmpIOp>()?.predicate(),
    };
    let less = |left: Range, right: Range, is_signed| {
        let (left, right) = (left.read(is_signed), right.read(is_signed));
        if left.1 < right.0 { Some(true) } else { (left.0 >= right.1).then_some(false) }
    };
    let is_apart = [true, false]
        .into_iter()
        .any(|sign| less(left, right, sign) == Some(true) || less(right, left, sign) == Some(true));
    let equal = if is_apart { Some(false) } else { left.constant().zip(right.constant()).map(|(a, b)| a == b) };
    let is_signed = matches!(predicate, P::Slt | P::Sle | P::Sgt | P::Sge);
    let holds = match predicate {
        P::Eq => equal?,
        P::Ne => !equal?,
        P::Slt | P::Ult => less(left, right, is_signed)?,
        P::Sge | P::Uge => !less(left, right, is_signed)?,
        P::Sgt | P::Ugt => less(right, left, is_signed)?,
        P::Sle | P::Ule => !less(right, left, is_signed)?,
    };
    Some(Range::wrapping(1, (holds.into(), holds.into())))
}
