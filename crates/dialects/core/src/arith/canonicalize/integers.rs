//! Gathering the constants of integer arithmetic.

use mlirs::WideInt;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Op, OpId, SharedBuilder, Value, ValueId};

use super::super::fold::overflow_flags;
use super::super::*;
use mlirs::support::numbers::integer_of;
use mlirs::support::rewrite::{canonicalizers, defined_by, replace, sides};

canonicalizers! {
    AddIOp => [gather_addends],
    SubIOp => [gather_addends],
    MulIOp => [gather_factors],
}

type Overflowing = fn(&WideInt, &WideInt) -> (WideInt, bool);

/// An operation on constants, as signed and as unsigned.
struct Checked(Overflowing, Overflowing);

impl Checked {
    const ADD: Self = Self(WideInt::signed_overflowing_add, WideInt::unsigned_overflowing_add);
    const SUBTRACT: Self = Self(WideInt::signed_overflowing_sub, WideInt::unsigned_overflowing_sub);
    const MULTIPLY: Self = Self(WideInt::signed_overflowing_mul, WideInt::unsigned_overflowing_mul);

    /// Combines the constants of two ops. A promise not to wrap survives if both make it and the constants keep it.
    fn apply(&self, lhs: &WideInt, rhs: &WideInt, ops: [Op<'_>; 2]) -> (Attribute, IntegerOverflowFlags) {
        let mut flags = overflow_flags(ops[0]) & overflow_flags(ops[1]);
        let (number, wraps_signed) = self.0(lhs, rhs);
        if wraps_signed {
            flags -= IntegerOverflowFlags::NSW;
        }
        if self.1(lhs, rhs).1 {
            flags -= IntegerOverflowFlags::NUW;
        }
        (Attribute::wide_integer(ops[0].result(0).ty(), &number), flags)
    }
}

/// How a sum or difference involves its variable `x` and its constant `c`.
#[derive(Clone, Copy)]
enum Form {
    /// `x + c`
    Plus,
    /// `x - c`
    Minus,
    /// `c - x`
    From,
}

fn split_constant(op: Op<'_>) -> Option<(Form, Value<'_>, WideInt)> {
    if op.is::<AddIOp>() {
        return Some((Form::Plus, op.operand(0), integer_of(op.operand(1))?));
    }
    let (lhs, rhs) = sides(*op.downcast::<SubIOp>()?);
    integer_of(rhs).map(|number| (Form::Minus, lhs, number)).or_else(|| Some((Form::From, rhs, integer_of(lhs)?)))
}

fn build_form(rewriter: &mut Rewriter<'_>, form: Form, x: ValueId, c: ValueId, flags: IntegerOverflowFlags) -> OpId {
    let op = match form {
        Form::Plus => AddIOp::build(rewriter, x, c),
        Form::Minus => SubIOp::build(rewriter, x, c),
        Form::From => SubIOp::build(rewriter, c, x),
    };
    match form {
        _ if flags.is_empty() => {}
        Form::Plus => AddIOp::set_overflow_flags(rewriter, op, flags),
        Form::Minus | Form::From => SubIOp::set_overflow_flags(rewriter, op, flags),
    }
    op
}

/// Two sums or differences that each have a constant become one.
fn gather_addends(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (outer_form, middle, outer) = split_constant(op)?;
    let inner_op = middle.defining_op().filter(|&inner| inner != op)?;
    let (inner_form, variable, inner) = split_constant(inner_op)?;
    let (form, operation, lhs, rhs) = match (inner_form, outer_form) {
        (Form::Plus, Form::Plus) => (Form::Plus, Checked::ADD, inner, outer),
        (Form::Minus, Form::Plus) | (Form::From, Form::From) => (Form::Plus, Checked::SUBTRACT, outer, inner),
        (Form::Plus, Form::Minus) => (Form::Plus, Checked::SUBTRACT, inner, outer),
        (Form::Minus, Form::Minus) => (Form::Minus, Checked::ADD, inner, outer),
        (Form::From, Form::Plus) | (Form::Minus, Form::From) => (Form::From, Checked::ADD, inner, outer),
        (Form::From, Form::Minus) => (Form::From, Checked::SUBTRACT, inner, outer),
        (Form::Plus, Form::From) => (Form::From, Checked::SUBTRACT, outer, inner),
    };
    let (variable, (number, flags)) = (variable.id(), operation.apply(&lhs, &rhs, [op, inner_op]));
    let number = constant(&SharedBuilder::new(rewriter), number);
    let new = build_form(rewriter, form, variable, number, flags);
    replace(rewriter, id, new)
}

/// `(a * c) * d` is `a * (c * d)`.
fn gather_factors(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<MulIOp>(op.operand(0)).filter(|inner| **inner != op)?;
    let (lhs, rhs) = (integer_of(inner.rhs())?, integer_of(op.operand(1))?);
    let (variable, (factor, flags)) = (inner.lhs().id(), Checked::MULTIPLY.apply(&lhs, &rhs, [op, *inner]));
    let factor = constant(&SharedBuilder::new(rewriter), factor);
    let new = MulIOp::build(rewriter, variable, factor);
    MulIOp::set_overflow_flags(rewriter, new, flags);
    replace(rewriter, id, new)
}
