//! `--bufferization-mark-manual`: before tensors get buffers, marks the buffers that a program has already as its own
//! to free, so that deallocation frees only those of tensors.

use mlirs::dialects::async_;
use mlirs::pass::{PassContext, Rewriter};
use mlirs::{Attribute, Module, Op, OpId, Result};

use super::super::buffers::{DEFAULT_ALIGNMENT, cast_or_copy};
use super::super::func::{CallIndirectOp, FuncOp};
use super::super::models::functions::{dictionaries, set_dictionaries, signature};
use super::super::one_shot::manual_copy;
use super::super::{DeallocTensorOp, MANUAL_DEALLOCATION, ToBufferOp, memref};

pub(super) fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let ops: Vec<OpId> = module.op(root).walk().map(OpId::from).collect();
    let has_tasks = ops.iter().any(|&id| is_task(module.op(id)));
    for id in ops {
        let op = module.op(id);
        if op.is::<FuncOp>() {
            mark_results(module, id);
        } else if op.is::<DeallocTensorOp>() {
            module.erase_op(id);
        } else if op.is::<ToBufferOp>() && has_tasks {
            detach(module, id)?;
        } else if manages_buffers(op) {
            module.set_attribute(id, MANUAL_DEALLOCATION, Some(Attribute::UNIT));
        }
    }
    Ok(())
}

fn is_task(op: Op<'_>) -> bool {
    op.is::<async_::ExecuteOp>() || op.is::<async_::FuncOp>()
}

fn manages_buffers(op: Op<'_>) -> bool {
    op.is::<memref::AllocOp>()
        || op.is::<memref::DeallocOp>()
        || op.is::<memref::ReallocOp>()
        || op.is::<CallIndirectOp>() && op.results().types().any(|ty| ty.is_memref())
        || is_task(op)
}

fn mark_results(module: &mut Module, function: OpId) {
    let (_, results) = signature(module.op(function));
    let mut attributes = dictionaries(module.op(function), "res_attrs", results.len());
    for (attributes, _) in attributes.iter_mut().zip(results).filter(|(_, ty)| ty.is_memref()) {
        *attributes = attributes.with(MANUAL_DEALLOCATION, Some(Attribute::UNIT));
    }
    set_dictionaries(module, function, "res_attrs", &attributes);
}

/// A task may hold the buffer of a `to_buffer` for longer than its block lasts, so that buffer becomes the program's.
fn detach(module: &mut Module, to_buffer: OpId) -> Result {
    let rewriter = &mut Rewriter::before(module, to_buffer);
    let ty = rewriter.op(to_buffer).result(0).ty();
    let copy = manual_copy(rewriter, rewriter.op(to_buffer).operand(0).id())?;
    let Some(buffer) = cast_or_copy(rewriter, ty, copy, DEFAULT_ALIGNMENT) else {
        return Err(rewriter.op(to_buffer).error("gives a buffer of a type that cannot be kept for a task"));
    };
    if let Some(other) = rewriter.value(buffer).defining_op().filter(|op| op.is::<memref::AllocOp>()).map(Op::id) {
        rewriter.module_mut().set_attribute(other, MANUAL_DEALLOCATION, Some(Attribute::UNIT));
    }
    rewriter.replace_op(to_buffer, &[buffer]);
    Ok(())
}
