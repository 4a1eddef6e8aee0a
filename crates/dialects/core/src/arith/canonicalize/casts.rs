//! Joining casts, and moving them past bitwise ops.

use mlirs::WideInt;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Build, Op, OpId, OpName, OpState, Type, ValueId};

use super::super::fold::overflow_flags;
use super::super::*;
use super::compare::invert_comparison;
use mlirs::support::numbers::{Number, element_width};
use mlirs::support::rewrite::{canonicalizers, defined_by, defined_like, replace};

canonicalizers! {
    AndIOp => [extend_afterwards],
    OrIOp => [extend_afterwards],
    XOrIOp => [invert_comparison, extend_afterwards],
    ExtSIOp => [extend_with_zeros],
    TruncIOp => [shift_in_zeros, extend_less],
    TruncFOp => [convert_directly],
    IndexCastOp => [cancel_index_casts, skip_sign_extension],
    IndexCastUIOp => [cancel_index_casts, skip_zero_extension],
    BitcastOp => [join_bitcasts],
}

fn build_plain(rewriter: &mut Rewriter<'_>, name: OpName, operands: &[ValueId], ty: Type) -> OpId {
    let mut state = OpState::new(name, rewriter.location());
    state.operands = operands.into();
    state.result_types.push(ty);
    rewriter.create(&state)
}

/// Replaces the cast `id` with a cast of kind `name` from `source`.
fn recast(rewriter: &mut Rewriter<'_>, id: OpId, name: OpName, source: ValueId) -> Option<()> {
    let new = build_plain(rewriter, name, &[source], rewriter.op(id).result(0).ty());
    replace(rewriter, id, new)
}

fn is_extension(op: &Op<'_>) -> bool {
    op.is::<ExtUIOp>() || op.is::<ExtSIOp>()
}

/// If both operands are extended in the same way from the same type: that way, and their sources.
pub(super) fn narrow_operands(op: Op<'_>) -> Option<(OpName, [ValueId; 2])> {
    let lhs = op.operand(0).defining_op().filter(is_extension)?;
    let rhs = defined_like(op.operand(1), lhs)?;
    (lhs.operand(0).ty() == rhs.operand(0).ty()).then(|| (lhs.name(), [lhs.operand(0).id(), rhs.operand(0).id()]))
}

/// A bitwise op on two extensions is the extension of that op.
fn extend_afterwards(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (extension, sources) = narrow_operands(rewriter.op(id))?;
    let narrow = build_plain(rewriter, rewriter.op(id).name(), &sources, rewriter.value(sources[0]).ty());
    recast(rewriter, id, extension, rewriter.result(narrow))
}

/// What was extended with zeros has no sign to extend.
fn extend_with_zeros(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let inner = defined_by::<ExtUIOp>(rewriter.op(id).operand(0))?;
    recast(rewriter, id, inner.name(), inner.operand(0).id())
}

/// An extension that is partly cut off again is a shorter one.
fn extend_less(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = op.operand(0).defining_op().filter(is_extension)?;
    let source = Some(inner.operand(0)).filter(|from| element_width(from.ty()) < element_width(op.result(0).ty()))?;
    recast(rewriter, id, inner.name(), source.id())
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
    recast(rewriter, id, inner.name(), source.id())
}

/// A cast there and back changes nothing, unless it cuts bits off on the way.
fn cancel_index_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_like(op.operand(0), op)?.operand(0);
    let is_lossless = element_width(op.operand(0).ty()) >= element_width(source.ty());
    let source = (is_lossless && source.ty() == op.result(0).ty() && source != op.result(0)).then(|| source.id())?;
    rewriter.replace_op(id, &[source]);
    Some(())
}

fn skip_sign_extension(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = defined_by::<ExtSIOp>(rewriter.op(id).operand(0))?.operand(0).id();
    recast(rewriter, id, IndexCastOp::op_name(), source)
}

fn skip_zero_extension(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = defined_by::<ExtUIOp>(rewriter.op(id).operand(0))?.operand(0).id();
    recast(rewriter, id, IndexCastUIOp::op_name(), source)
}

fn join_bitcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_like(op.operand(0), op).filter(|&inner| inner != op)?.operand(0).id();
    recast(rewriter, id, BitcastOp::op_name(), source)
}
