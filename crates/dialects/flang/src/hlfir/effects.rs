//! Memory effects that depend on which operands are variables.

use mlirs::Op;
use mlirs::pass::{Effect, EffectKind};

use super::query::Entity;
use super::{AsExprOp, AssignOp, ExprType};
use mlirs::dialects::fir::effects::{Report, access};
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::{BoxCharType, RecordType};

pub(super) fn list<'a>(op: Op<'a>, report: Report<'_, 'a>) {
    use EffectKind::{Allocate, Free, Read, Write};
    for operand in op.operands() {
        let ty = operand.ty();
        if ty.pointee().is_some() || ty.is_descriptor() || ty.is::<BoxCharType>() {
            access(report, Read, operand);
        }
    }
    for result in op.results().filter(|result| result.ty().is::<ExprType>()) {
        report(Effect::new(Allocate, Some(result)));
    }
    if let Some(moved) = op.downcast::<AsExprOp<'_>>().filter(|op| op.must_free().is_some()) {
        report(Effect::new(Free, Some(moved.var())));
    }
    if let Some(assign) = op.downcast::<AssignOp<'_>>() {
        access(report, Write, assign.lhs());
        // Reallocation, finalisers and the assignment of components reach memory that no operand stands for.
        let lhs = Entity::of(assign.lhs().ty());
        if assign.realloc() || lhs.is_polymorphic || lhs.element.is::<RecordType>() {
            [Read, Write, Free, Allocate].into_iter().for_each(|kind| report(Effect::new(kind, None)));
        }
    }
}
