//! The canonicalisation patterns of `memref`. Those for allocations, copies and sizes are here.

mod regroup;
mod scope;
mod views;

use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, Edit, InsertionPoint, OpId, SharedBuilder, Type, Value, ValueId};

use super::layout::{layout_attribute, sizes};
use super::*;
use mlirs::dialects::arith::{self, IndexCastOp};
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, remake, replace};

canonicalizers! {
    AllocOp => [settle_sizes, erase_unread_buffer],
    AllocaOp => [settle_sizes, erase_unread_buffer],
    ReallocOp => [erase_unread_buffer],
    CopyOp => [erase_idle_copy],
    DimOp => [load_size_from_shape],
}

fn index_constant(rewriter: &mut Rewriter<'_>, number: i64) -> ValueId {
    arith::constant(&SharedBuilder::new(rewriter), Attribute::integer(Type::INDEX, number))
}

/// Ends a pattern by replacing `op` with a cast of `value`.
fn replace_with_cast(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let cast = CastOp::build(rewriter, ty, value);
    replace(rewriter, op, cast)
}

/// As [`replace_with_cast`], but with no cast between equal types.
fn replace_with_buffer(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    if rewriter.value(value).ty() != rewriter.op(op).result(0).ty() {
        return replace_with_cast(rewriter, op, value);
    }
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// Moves the constants among the dynamic sizes, which are the operand group `group`, into the result's type.
fn settle_size_group(rewriter: &mut Rewriter<'_>, id: OpId, group: usize) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|op| !op.operand_group(group).is_empty())?;
    let old = op.result(0).ty();
    let mut shape = Mixed::joined(sizes(old).iter().copied(), op.operand_group(group));
    Mixed::settle(&mut shape, op, |size| size >= 0).then_some(())?;
    let ty =
        Type::memref(&Mixed::numbers(&shape), old.element_type()?, layout_attribute(old), old.memory_space()).ok()?;
    let operands = op.operands().ids();
    let new = remake(rewriter, id, &operands, &[ty]);
    rewriter.edit(new).set_operand_group(new, group, &Mixed::operands(&shape));
    replace_with_cast(rewriter, id, rewriter.result(new))
}

fn settle_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    settle_size_group(rewriter, id, 0)
}

/// A buffer that is only written and freed need not exist.
fn erase_unread_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let buffer = rewriter.op(id).result(0);
    buffer
        .uses()
        .all(|operand| operand.user().is::<DeallocOp>() || operand.user().is::<StoreOp>() && operand.index() == 1)
        .then_some(())?;
    let users: Vec<OpId> = buffer.users().map(OpId::from).collect();
    users.into_iter().chain([id]).for_each(|op| rewriter.erase_op(op));
    Some(())
}

/// A copy onto itself, or of no elements, does nothing.
fn erase_idle_copy(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_idle = op.operand(0) == op.operand(1) || op.operands().types().any(|ty| sizes(ty).contains(&0));
    is_idle.then(|| rewriter.erase_op(id))
}

/// The size of a `reshape` is in its shape buffer, which is read at once, before anything can change it.
fn load_size_from_shape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<DimOp>(id)?;
    let reshape = defined_by::<ReshapeOp>(op.source())?;
    let is_available = |index: Value<'_>| match index.block() == reshape.block() {
        true => index.defining_op().is_none_or(|maker| maker.is_before(*reshape)),
        false => {
            let (inner, outer) = (reshape.parent_region(), index.block().and_then(|block| block.region()));
            op.block() == reshape.block() || outer != inner && outer.zip(inner).is_some_and(|(a, b)| a.contains(b))
        }
    };
    let (shape, index) = is_available(op.index()).then(|| (reshape.shape().id(), op.index().id()))?;
    rewriter.set_insertion_point(InsertionPoint::After(reshape.id()));
    let mut size = LoadOp::build(rewriter, shape, &[index]);
    let loaded = rewriter.result(size);
    if rewriter.value(loaded).ty() != Type::INDEX {
        size = IndexCastOp::build(rewriter, Type::INDEX, loaded);
    }
    replace(rewriter, id, size)
}
