//! The canonicalisation patterns of `shape`.

use hashbrown::HashSet;
use mlirs::dialects::tensor;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::{canonicalizers, defined_by, remake, take_regions};
use mlirs::{Attribute, Build, DYNAMIC, Edit, InsertionPoint, OpId, Type, Value, ValueId};

use super::fold::{broadcast, extents, materialize, rank, sizes};
use super::*;

canonicalizers! {
    AssumingOp => [inline_proven, drop_unused_results],
    AssumingAllOp => [flatten_witnesses, drop_repeats],
    BroadcastOp => [drop_repeats, drop_empty_shapes, skip_casts, join_constants, forward_only_shape],
    CstrBroadcastableOp => [drop_repeats, drop_empty_shapes, skip_casts],
    IsBroadcastableOp => [drop_repeats],
    ShapeOfOp => [shape_of_static, shape_of_source],
}

/// Gives `op` other operands, unless they are the same or too few.
fn set_operands(rewriter: &mut Rewriter<'_>, id: OpId, operands: &[ValueId]) -> Option<()> {
    let op = rewriter.op(id);
    let least = if op.is::<CstrBroadcastableOp>() { 2 } else { 1 };
    if operands.len() < least || op.operands().ids() == operands {
        return None;
    }
    rewriter.edit(id).set_operands(id, operands);
    Some(())
}

fn drop_repeats(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut seen = HashSet::new();
    let mut operands = rewriter.op(id).operands().ids();
    operands.retain(|&operand| seen.insert(operand));
    set_operands(rewriter, id, &operands)
}

fn drop_empty_shapes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let operands: Vec<ValueId> =
        rewriter.op(id).operands().filter(|&shape| rank(shape) != Some(0)).map(Value::id).collect();
    set_operands(rewriter, id, &operands)
}

/// A cast that only forgets the length of a shape says nothing.
fn skip_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = |shape: Value<'_>| {
        let cast = defined_by::<tensor::CastOp>(shape).filter(|_| shape.ty().shape() == Some(&[DYNAMIC]));
        cast.map(|cast| cast.operand(0)).filter(|source| source.ty().shape().is_some()).map_or(shape.id(), Value::id)
    };
    let operands: Vec<ValueId> = rewriter.op(id).operands().map(source).collect();
    set_operands(rewriter, id, &operands)
}

fn flatten_witnesses(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut operands = Vec::new();
    for witness in rewriter.op(id).operands().filter(|&witness| constant_value(witness) != Some(Attribute::TRUE)) {
        match defined_by::<AssumingAllOp>(witness).filter(|_| witness.has_one_use()) {
            Some(inner) => operands.extend(inner.inputs().ids()),
            None => operands.push(witness.id()),
        }
    }
    set_operands(rewriter, id, &operands)
}

fn constant_shape(rewriter: &mut Rewriter<'_>, sizes: &[i64]) -> Option<ValueId> {
    let value = extents(rewriter.context(), sizes).ok()?;
    let op = materialize(rewriter, value, value.ty()?)?;
    Some(rewriter.result(op))
}

fn join_constants(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (constants, others): (Vec<_>, Vec<_>) =
        rewriter.op(id).operands().partition(|&shape| constant_value(shape).is_some());
    if constants.len() < 2 {
        return None;
    }
    let joined = broadcast(constants.into_iter().map(|shape| sizes(constant_value(shape))))?;
    let mut operands: Vec<ValueId> = others.into_iter().map(Value::id).collect();
    operands.push(constant_shape(rewriter, &joined)?);
    set_operands(rewriter, id, &operands)
}

/// Whether a shape of type `from` can be cast to the type of the result of `op`.
fn can_replace(rewriter: &Rewriter<'_>, op: OpId, from: Type) -> bool {
    let to = rewriter.op(op).result(0).ty();
    from == to || from.is_tensor() && (to.is::<ShapeType>() || tensor::can_cast(from, to))
}

fn replace_by_shape(rewriter: &mut Rewriter<'_>, op: OpId, shape: ValueId) -> Option<()> {
    let (from, to) = (rewriter.value(shape).ty(), rewriter.op(op).result(0).ty());
    if !can_replace(rewriter, op, from) {
        return None;
    }
    let cast = if from.is_tensor() && !to.is_tensor() {
        let cast = FromExtentTensorOp::build(rewriter, shape);
        rewriter.result(cast)
    } else {
        tensor::cast(rewriter, to, shape)
    };
    rewriter.replace_op(op, &[cast]);
    Some(())
}

fn forward_only_shape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let &[shape] = &rewriter.op(id).operands().ids()[..] else { return None };
    replace_by_shape(rewriter, id, shape)
}

fn shape_of_static(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let sizes = rewriter.op(id).operand(0).ty().shape().filter(|sizes| !sizes.contains(&DYNAMIC))?;
    let shape = constant_shape(rewriter, sizes)?;
    replace_by_shape(rewriter, id, shape)
}

/// The shape of a value that was given one.
fn shape_of_source(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source =
        rewriter.op(id).operand(0).defining_op().filter(|op| op.is::<tensor::ReshapeOp>() || op.is::<WithOp>())?;
    let shape =
        Some(source.operand(1)).filter(|shape| shape.ty().element_type().is_none_or(|size| size == Type::INDEX))?;
    replace_by_shape(rewriter, id, shape.id())
}

fn inline_proven(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: AssumingOp<'_> = rewriter.view(id)?;
    let block = op.do_region().single_block().filter(|block| block.arguments().is_empty())?;
    if constant_value(op.witness()) != Some(Attribute::TRUE) {
        return None;
    }
    let (block, terminator) = (block.id(), block.last_op()?.id());
    rewriter.merge_block(block, InsertionPoint::Before(id), &[]);
    let results = rewriter.op(terminator).operands().ids();
    rewriter.erase_op(terminator);
    rewriter.replace_op(id, &results);
    Some(())
}

fn drop_unused_results(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let terminator = op.region(0).single_block()?.last_op()?;
    let used: Vec<Value<'_>> = op.results().filter(|result| result.is_used()).collect();
    if used.len() == op.results().len() {
        return None;
    }
    let types: Vec<Type> = used.iter().map(|result| result.ty()).collect();
    let yielded: Vec<ValueId> = used.iter().map(|result| terminator.operand(result.index()).id()).collect();
    let used: Vec<ValueId> = used.into_iter().map(Value::id).collect();
    let (terminator, operands) = (terminator.id(), op.operands().ids());
    rewriter.edit(terminator).set_operands(terminator, &yielded);
    let new = remake(rewriter, id, &operands, &types);
    take_regions(rewriter, id, new);
    for (old, new) in used.into_iter().zip(rewriter.op(new).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    rewriter.erase_op(id);
    Some(())
}
