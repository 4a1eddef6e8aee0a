//! Doing elementwise work before a broadcast or a transposition, and after an extraction.

use mlirs::pass::{Patterns, Rewriter, constant_value, is_memory_effect_free};
use mlirs::support::rewrite::defined_by;
use mlirs::{Attribute, Op, OpId, Value, ValueId};

use super::*;
use crate::building::{inverse, permuted, signed};

/// Adds the patterns that move broadcasts and transpositions after elementwise ops, and extractions before them.
pub fn add_sink_patterns(patterns: &mut Patterns) {
    patterns.add(before_transposition).add(before_broadcast);
    patterns.add_for(ExtractOp::op_name(), after_extraction);
}

fn is_plain(op: Op<'_>) -> bool {
    op.results().len() == 1
        && op.result(0).ty().is_vector()
        && is_elementwise(op)
        && is_memory_effect_free(op)
        && op.operands().types().all(Type::is_vector)
}

fn before_transposition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|&op| is_plain(op))?;
    let permutation = op.operands().find_map(defined_by::<TransposeOp>)?.permutation_attr();
    let source = |operand: Value<'_>| match defined_by::<TransposeOp>(operand) {
        Some(it) => (it.permutation_attr() == permutation).then(|| (it.vector().id(), false)),
        None => constant_value(operand).map(|_| (operand.id(), true)),
    };
    let sources: Vec<(ValueId, bool)> = op.operands().map(source).collect::<Option<_>>()?;
    let order: Vec<usize> = permutation?.as_dense_array()?.integers().map(|from| from as usize).collect();
    let ty = op.result(0).ty();
    let undo = inverse(&order);
    let undone = |(value, is_constant)| if is_constant { transpose(rewriter, value, &signed(&undo)) } else { value };
    let operands: Vec<ValueId> = sources.into_iter().map(undone).collect();
    let new = rewriter.make_like(id, &operands, &[vector_type(&permuted(&dims(ty), &undo), ty.element_type_or_self())]);
    let new = emit!(rewriter, TransposeOp(ty, rewriter.result(new), &signed(&order)));
    rewriter.replace_with(id, new)
}

fn before_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|&op| is_plain(op) && !op.is::<FMAOp>())?;
    let narrow = op.operands().find_map(defined_by::<BroadcastOp>)?.source().ty();
    let like = |ty: Type| {
        if narrow.is_vector() {
            vector_type(&dims(narrow), ty.element_type_or_self())
        } else {
            ty.element_type_or_self()
        }
    };
    let source = |operand: Value<'_>| -> Option<Result<ValueId, Attribute>> {
        if let Some(broadcast) = defined_by::<BroadcastOp>(operand) {
            return (broadcast.source().ty() == like(operand.ty())).then(|| Ok(broadcast.source().id()));
        }
        let element = constant_value(operand)?.as_dense()?.splat_value()?;
        Some(Err(if narrow.is_vector() {
            Attribute::dense(op.context(), like(operand.ty()), &[element]).ok()?
        } else {
            element
        }))
    };
    let sources: Vec<_> = op.operands().map(source).collect::<Option<_>>()?;
    let ty = op.result(0).ty();
    let operands: Vec<ValueId> =
        sources.into_iter().map(|source| source.unwrap_or_else(|value| rewriter.constant(value))).collect();
    let new = rewriter.make_like(id, &operands, &[like(ty)]);
    let new = emit!(rewriter, BroadcastOp(ty, rewriter.result(new)));
    rewriter.replace_with(id, new)
}

fn after_extraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op =
        rewriter.view::<ExtractOp>(id).filter(|op| op.dynamic_position().is_empty() && op.source().has_one_use())?;
    let inner = op.source().defining_op().filter(|&inner| is_plain(inner) && !inner.is::<FMAOp>())?;
    inner.operands().types().all(|ty| ty == inner.operand(0).ty()).then_some(())?;
    let position: Vec<i64> = op.static_position().integers().collect();
    let (ty, operands, inner) = (op.result().ty(), inner.operands().ids(), inner.id());
    rewriter.aim(inner);
    let parts: Vec<ValueId> =
        operands.into_iter().map(|operand| emit!(rewriter, ExtractOp(operand, &[], &position))).collect();
    let new = rewriter.make_like(inner, &parts, &[ty]);
    rewriter.replace_op_with(id, new);
    rewriter.erase_op(inner);
    Some(())
}
