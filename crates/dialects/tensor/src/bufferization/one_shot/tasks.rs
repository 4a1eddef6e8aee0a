//! Tensors that a task uses from outside. The task may run after the ops that follow it, which may overwrite or free
//! their buffers, so it gets a copy of its own.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::async_::ExecuteOp;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Attribute, Block, Build, InsertionPoint, Module, Op, OpId, OpState, Result, Value, ValueId};

use super::super::buffers::{DEFAULT_ALIGNMENT, allocate, buffer_type, dynamic_sizes};
use super::super::{MANUAL_DEALLOCATION, MaterializeInDestinationOp, ToTensorOp, memref};

pub(super) fn copy_captures(module: &mut Module, root: OpId) -> Result {
    let tasks: Vec<OpId> = module.op(root).walk().of::<ExecuteOp>().map(|task| task.id()).collect();
    for task in tasks {
        let uses = captures(module.op(task));
        let mut copies = HashMap::new();
        for (user, position, tensor) in uses {
            if !copies.contains_key(&tensor) {
                copies.insert(tensor, copy_into(module, task, tensor)?);
            }
            module.set_operand(user, position, copies[&tensor]);
        }
    }
    Ok(())
}

/// Each use in `task` of a tensor from outside that is not a constant.
fn captures(task: Op<'_>) -> Vec<(OpId, usize, ValueId)> {
    let mut inner_blocks = HashSet::new();
    let mut found = Vec::new();
    for op in task.walk() {
        inner_blocks.extend(op.regions().flat_map(|region| region.blocks()).map(Block::id));
        let is_outside = |value: Value<'_>| value.block().is_some_and(|block| !inner_blocks.contains(&block.id()));
        for (position, value) in op.operands().enumerate() {
            if value.ty().is_tensor() && is_outside(value) && constant_value(value).is_none() {
                found.push((op.id(), position, value.id()));
            }
        }
    }
    found
}

/// A buffer with the elements of `tensor`, which deallocation leaves alone.
pub(in super::super) fn manual_copy(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> Result<ValueId> {
    let ty = rewriter.value(tensor).ty();
    if ty.shape().is_none() {
        return Err(rewriter.location().error("a tensor of unknown rank cannot be copied for a task"));
    }
    let sizes = dynamic_sizes(rewriter, tensor, ty);
    let buffer = allocate(rewriter, buffer_type(ty, None, None)?, &sizes, DEFAULT_ALIGNMENT);
    if let Some(allocation) = rewriter.value(buffer).defining_op().map(Op::id) {
        rewriter.module_mut().set_attribute(allocation, MANUAL_DEALLOCATION, Some(Attribute::UNIT));
    }
    let mut state = OpState::new(MaterializeInDestinationOp::op_name(), rewriter.location());
    state.operands.extend([tensor, buffer]);
    state.set_attribute("writable", Attribute::UNIT);
    rewriter.create(&state);
    Ok(buffer)
}

/// Copies `tensor` before `task`, which frees the copy when it ends. Gives the copy as a tensor in the task.
fn copy_into(module: &mut Module, task: OpId, tensor: ValueId) -> Result<ValueId> {
    let rewriter = &mut Rewriter::before(module, task);
    let buffer = manual_copy(rewriter, tensor)?;
    let body = rewriter.op(task).region(0).entry_block().expect("a valid task has a block");
    let end = body.last_op().expect("a valid task has a terminator").id();

    rewriter.set_insertion_point(InsertionPoint::Start(body.id()));
    let mut state = OpState::new(ToTensorOp::op_name(), rewriter.location());
    state.operands.push(buffer);
    state.result_types.push(rewriter.value(tensor).ty());
    state.set_attribute("restrict", Attribute::UNIT);
    state.set_attribute("writable", Attribute::UNIT);
    let copy = rewriter.create(&state);

    rewriter.set_insertion_point(InsertionPoint::Before(end));
    let free = memref::DeallocOp::build(rewriter, buffer);
    rewriter.module_mut().set_attribute(free, MANUAL_DEALLOCATION, Some(Attribute::UNIT));
    Ok(rewriter.result(copy))
}
