//! The folds of `index`. A result must be the same whether `index` has 32 bits or 64.

use std::cmp::Ordering;

use mlirs::WideInt;
use mlirs::pass::{Fold, Folded, Rewriter, constant_value};
use mlirs::{Attribute, Op, OpId, Type};

use super::*;
use mlirs::support::numbers::{self, Constants, is_one, is_zero, shift_amount};
use mlirs::support::rewrite::folders;

const WIDTHS: [u32; 2] = [64, 32];

folders! {
    AddOp => |op, known| on_constants(known, |a, b| Some(a.wrapping_add(b))).or_else(|| lhs_if(op, is_zero(known[1]))),
    SubOp => |op, known| on_constants(known, |a, b| Some(a.wrapping_sub(b))).or_else(|| lhs_if(op, is_zero(known[1]))),
    MulOp => multiply,
    DivSOp => |_, known| on_constants(known, WideInt::signed_div),
    DivUOp => |_, known| on_constants(known, WideInt::unsigned_div),
    CeilDivSOp => |_, known| on_constants(known, numbers::signed_ceil_div),
    CeilDivUOp => |_, known| on_constants(known, numbers::unsigned_ceil_div),
    FloorDivSOp => |_, known| on_constants(known, numbers::signed_floor_div),
    RemSOp => |_, known| on_constants(known, WideInt::signed_rem),
    RemUOp => |_, known| on_constants(known, WideInt::unsigned_rem),
    MaxSOp => |_, known| on_constants(known, numbers::signed_max),
    MaxUOp => |_, known| on_constants(known, numbers::unsigned_max),
    MinSOp => |_, known| on_constants(known, numbers::signed_min),
    MinUOp => |_, known| on_constants(known, numbers::unsigned_min),
    ShlOp => |_, known| on_constants(known, |a, b| Some(a.shift_left(shift_amount(b)?))),
    ShrSOp => |_, known| on_constants(known, |a, b| Some(a.arithmetic_shift_right(shift_amount(b)?))),
    ShrUOp => |_, known| on_constants(known, |a, b| Some(a.logical_shift_right(shift_amount(b)?))),
    AndOp => |_, known| on_constants(known, |a, b| Some(a & b)),
    OrOp => |_, known| on_constants(known, |a, b| Some(a | b)),
    XOrOp => |_, known| on_constants(known, |a, b| Some(a ^ b)),
    CastSOp => |op, known| cast(op, known, WideInt::sign_extend),
    CastUOp => |op, known| cast(op, known, WideInt::zero_extend),
}

pub(super) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    match value.ty().filter(|&own| own == ty)? {
        Type::I1 => Some(BoolConstantOp::build(rewriter, value.as_bool()?)),
        Type::INDEX => Some(ConstantOp::build(rewriter, value.as_i64()?)),
        _ => None,
    }
}

fn index(constant: Option<Attribute>) -> Option<WideInt> {
    constant?.as_wide_int().filter(|number| number.width() == 64)
}

fn on_constants(known: Constants<'_>, compute: fn(&WideInt, &WideInt) -> Option<WideInt>) -> Option<Folded> {
    let (lhs, rhs) = (index(known[0])?, index(known[1])?);
    let [wide, narrow] = WIDTHS.map(|width| compute(&lhs.truncate(width), &rhs.truncate(width)));
    let wide = wide.filter(|wide| Some(wide.truncate(32)) == narrow)?;
    Some(Attribute::wide_integer(Type::INDEX, &wide).into())
}

fn lhs_if(op: Op<'_>, holds: bool) -> Option<Folded> {
    holds.then(|| op.operand(0).into())
}

fn multiply(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let product = on_constants(known, |a, b| Some(a.wrapping_mul(b)));
    product.or_else(|| lhs_if(op, is_one(known[1]))).or_else(|| is_zero(known[1]).then(|| op.operand(1).into()))
}

fn cast(op: Op<'_>, known: Constants<'_>, extend: fn(&WideInt, u32) -> WideInt) -> Option<Folded> {
    let (number, ty) = (known[0]?.as_wide_int()?, op.result(0).ty());
    let cast = extend(&number, ty.constant_width()?);
    let is_portable = ty == Type::INDEX || extend(&number.truncate(32), cast.width()) == cast;
    is_portable.then(|| Attribute::wide_integer(ty, &cast).into())
}

impl IndexCmpPredicate {
    fn order(self, lhs: &WideInt, rhs: &WideInt) -> Ordering {
        if matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge) {
            lhs.signed_cmp(rhs)
        } else {
            lhs.unsigned_cmp(rhs)
        }
    }

    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The outcome for every value in a range that does not wrap as this predicate reads it, if they all agree.
    fn over_range(self, [least, greatest]: &[WideInt; 2], rhs: &WideInt) -> Option<bool> {
        let (low, high) = (self.order(least, rhs), self.order(greatest, rhs));
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
        let mut outcomes = orders.filter(|order| (low..=high).contains(order)).map(|order| self.accepts(order));
        let first = outcomes.next().filter(|_| self.order(least, greatest).is_le())?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }
}

impl CmpOp<'_> {
    /// The least and the greatest that the left side can be: it is a constant, or is limited by one.
    fn lhs_range(self, known: Option<Attribute>, width: u32) -> Option<[WideInt; 2]> {
        if let Some(number) = index(known) {
            return Some([number.truncate(width), number.truncate(width)]);
        }
        let limiter = self.lhs().defining_op().filter(|op| op.operands().len() == 2)?;
        let limit = index(constant_value(limiter.operand(1)))?.truncate(width);
        match limiter {
            op if op.is::<MinSOp>() => Some([WideInt::signed_min(width), limit]),
            op if op.is::<MinUOp>() => Some([WideInt::zero(width), limit]),
            op if op.is::<MaxSOp>() => Some([limit, WideInt::signed_max(width)]),
            op if op.is::<MaxUOp>() => Some([limit, WideInt::all_ones(width)]),
            _ => None,
        }
    }
}

impl Fold for CmpOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        if self.lhs() == self.rhs() {
            return Some(Attribute::bool(self.pred().accepts(Ordering::Equal)).into());
        }
        let rhs = index(known[1])?;
        let [wide, narrow] =
            WIDTHS.map(|width| self.pred().over_range(&self.lhs_range(known[0], width)?, &rhs.truncate(width)));
        Some(Attribute::bool(wide.filter(|_| wide == narrow)?).into())
    }
}
