//! The canonicalisation patterns of `index`.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{OpId, Type};

use super::*;
use mlirs::support::numbers::is_zero;
use mlirs::support::rewrite::{canonicalizers, defined_by, defined_like, remake, replace};

canonicalizers! {
    AddOp => [gather_constants],
    MulOp => [gather_constants],
    MaxSOp => [gather_constants],
    MaxUOp => [gather_constants],
    MinSOp => [gather_constants],
    MinUOp => [gather_constants],
    AndOp => [gather_constants],
    OrOp => [gather_constants],
    XOrOp => [gather_constants],
    CmpOp => [compare_without_subtracting],
}

/// `(x ∘ c) ∘ d` is `x ∘ (c ∘ d)`.
fn gather_constants(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_like(op.operand(0), op).filter(|&inner| inner != op)?;
    constant_value(inner.operand(1)).and(constant_value(op.operand(1)))?;
    let (variable, constants) = (inner.operand(0).id(), [inner.operand(1).id(), op.operand(1).id()]);
    let gathered = remake(rewriter, id, &constants, &[Type::INDEX]);
    let gathered = rewriter.fold_new(gathered);
    let new = remake(rewriter, id, &[variable, gathered], &[Type::INDEX]);
    replace(rewriter, id, new)
}

/// `a - b == 0` is `a == b`. An order would not survive a difference that wraps.
fn compare_without_subtracting(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op =
        rewriter.view::<CmpOp>(id).filter(|op| matches!(op.pred(), IndexCmpPredicate::Eq | IndexCmpPredicate::Ne))?;
    let (lhs, rhs) = match [op.lhs(), op.rhs()].map(|side| is_zero(constant_value(side))) {
        [_, true] => defined_by::<SubOp>(op.lhs()).map(|difference| (difference.lhs().id(), difference.rhs().id()))?,
        [true, _] => defined_by::<SubOp>(op.rhs()).map(|difference| (difference.rhs().id(), difference.lhs().id()))?,
        _ => return None,
    };
    rewriter.modify(id, |module| module.set_operands(id, &[lhs, rhs]));
    Some(())
}
