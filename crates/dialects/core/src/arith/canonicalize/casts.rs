//! Truncations that make what comes before them simpler.

use mlirs::WideInt;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Build, OpId, OpState};

use super::super::fold::overflow_flags;
use super::super::*;
use mlirs::support::numbers::{Number, element_width};
use mlirs::support::rewrite::{canonicalizers, defined_by, replace};

canonicalizers! {
    TruncIOp => [shift_in_zeros],
    TruncFOp => [convert_directly],
}

/// If just the bits that a shift brings in are cut off, they may as well be zeros.
fn shift_in_zeros(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (shift, ty) = (defined_by::<ShRSIOp>(op.operand(0))?, op.result(0).ty());
    let cut = element_width(shift.lhs().ty())? - element_width(ty)?;
    WideInt::uniform(constant_value(shift.rhs()))?.to_u64().filter(|&amount| amount == cut.into())?;
    let (value, amount, is_exact) = (shift.lhs().id(), shift.rhs().id(), shift.is_exact());
    // Zeros are not copies of the sign, so that promise goes.
    let flags = overflow_flags(op) - IntegerOverflowFlags::NSW;
    let shift = ShRUIOp::build(rewriter, value, amount);
    ShRUIOp::set_is_exact(rewriter, shift, is_exact);
    let shifted = rewriter.result(shift);
    let new = TruncIOp::build(rewriter, ty, shifted);
    TruncIOp::set_overflow_flags(rewriter, new, flags);
    replace(rewriter, id, new)
}

/// An integer need not go through a wider float that holds it exactly. Rounding twice would differ from rounding once.
fn convert_directly(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TruncFOp>(id).filter(|op| op.roundingmode().is_none())?;
    let inner = op.operand(0).defining_op().filter(|inner| inner.is::<SIToFPOp>() || inner.is::<UIToFPOp>())?;
    let precision = op.operand(0).ty().element_type_or_self().float_format()?.precision();
    let source = inner.operand(0);
    (element_width(source.ty())? <= precision + u32::from(inner.is::<SIToFPOp>())).then_some(())?;
    let mut state = OpState::new(inner.name(), rewriter.location());
    state.operands.push(source.id());
    state.result_types.push(rewriter.op(id).result(0).ty());
    let new = rewriter.create(&state);
    replace(rewriter, id, new)
}
