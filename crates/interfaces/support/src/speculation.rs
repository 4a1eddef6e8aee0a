//! When an op that may trap or loop for ever can run early all the same.

use mlirs::pass::{ConditionallySpeculatable, Speculatability, constant_value};
use mlirs::{AsOp, Attribute, Op, OpName, WideInt};

/// An op, and whether it is speculatable.
pub struct Speculated<'a>(pub Op<'a>, pub Speculatability);

impl<'a> AsOp<'a> for Speculated<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> ConditionallySpeculatable<'a> for Speculated<'a> {
    fn speculatability(&self) -> Speculatability {
        self.1
    }
}

impl<'a> Speculated<'a> {
    /// The interface of an op that is speculatable if `is_safe`, and else is not.
    pub fn when(op: Op<'a>, is_safe: bool) -> Box<dyn ConditionallySpeculatable<'a> + 'a> {
        Box::new(Self(op, if is_safe { Speculatability::Always } else { Speculatability::Never }))
    }
}

/// The divisor of a division, if it is one constant in every lane.
fn divisor(op: Op<'_>) -> Option<WideInt> {
    let constant = constant_value(op.operand(1))?;
    constant.as_dense().map_or(Some(constant), |dense| dense.splat_value()).and_then(Attribute::as_wide_int)
}

/// Makes divisions speculatable only where the divisor cannot make them trap.
pub fn guard_divisions(unsigned: &[OpName], signed: &[OpName]) {
    for name in unsigned {
        name.attach::<dyn ConditionallySpeculatable>(|op| {
            Speculated::when(op, divisor(op).is_some_and(|it| !it.is_zero()))
        });
    }
    for name in signed {
        name.attach::<dyn ConditionallySpeculatable>(|op| {
            Speculated::when(op, divisor(op).is_some_and(|it| !it.is_zero() && !it.is_all_ones()))
        });
    }
}
