//! Folds.

use mlirs::dialects::memref;
use mlirs::interfaces::structured::LoopNest;
use mlirs::pass::{AttachFolder, Folded};
use mlirs::support::numbers::Constants;
use mlirs::support::rewrite::defined_by;
use mlirs::{Attribute, Dialect, Op, Type, Value, ValueId};

use super::attributes::positions;
use super::relayout::padding_of;
use super::{BroadcastOp, IndexOp, MapOp, PackOp, ReduceOp, SoftmaxOp, TransposeOp, UnPackOp, structured_ops};

pub(super) fn attach(dialect: Dialect) {
    // Their verifiers compare the operands' shapes as they are written.
    let strict = [MapOp::op_name(), ReduceOp::op_name(), TransposeOp::op_name(), BroadcastOp::op_name()];
    for name in structured_ops(dialect).filter(|name| !strict.contains(name)).chain([SoftmaxOp::op_name()]) {
        name.attach_folder(skip_buffer_casts);
    }
    TransposeOp::op_name().attach_folder(idle_transposition);
    IndexOp::op_name().attach_folder(counter_of_one_round);
    PackOp::op_name().attach_folder(relaid_splat);
    UnPackOp::op_name().attach_folder(relaid_splat);
}

fn skip_buffer_casts(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let source_of = |(at, operand): (usize, Value<'_>)| {
        let source = defined_by::<memref::CastOp>(operand)?.source();
        (source.ty().shape().is_some() && source != operand).then(|| (at, source.id()))
    };
    let sources: Vec<(usize, ValueId)> = op.operands().enumerate().filter_map(source_of).collect();
    sources.first()?;
    Some(Folded::in_place(move |module, op| sources.into_iter().for_each(|(at, to)| module.set_operand(op, at, to))))
}

fn idle_transposition(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    (op.results().len() == 1 && positions(op, "permutation").is_sorted()).then(|| op.operand(0).into())
}

fn counter_of_one_round(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let parent = op.parent()?;
    let size = *LoopNest::of(parent)?.static_sizes(parent).get(op.downcast::<IndexOp>()?.dim() as usize)?;
    (size == 1).then(|| Attribute::integer(Type::INDEX, 0).into())
}

fn relaid_splat(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let element = constants[0]?.as_dense()?.splat_value()?;
    let ty = Some(op.result(0).ty()).filter(|ty| ty.has_static_shape())?;
    if padding_of(op).is_some() && constants[2] != Some(element) {
        return None;
    }
    Some(Attribute::dense(op.context(), ty, &[element]).ok()?.into())
}
