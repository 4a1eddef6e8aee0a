//! The buffers that each thread has to itself, which go on its stack.

use mlirs::dialects::{gpu, memref};
use mlirs::pass::Rewriter;
use mlirs::{Op, OpId, Result, Type};

use super::runtime::Runtime;
use super::workgroup::{device_ops, is_shared, kernel_arguments};

/// What NVIDIA's devices allow, and half of the stack that the runtime gives a thread.
const MAX_BYTES: i64 = 512 << 10;

/// The types of the private buffers of a launch or a function.
fn buffers(op: Op<'_>) -> Vec<Type> {
    let declared = kernel_arguments(op).into_iter().flat_map(|arguments| arguments.private.types());
    let allocated = op.walk().filter(|inner| inner.is::<memref::AllocaOp>()).map(|inner| inner.result(0).ty());
    declared.chain(allocated.filter(|&ty| !is_shared(ty))).collect()
}

/// Refuses the buffers that a thread's stack has no room for.
pub(super) fn check(rewriter: &Rewriter<'_>, runtime: &mut Runtime, root: OpId) -> Result {
    for id in device_ops(rewriter.op(root)) {
        let op = rewriter.op(id);
        if !op.flags().is_function && !op.is::<gpu::LaunchOp>() {
            continue;
        }
        let declared = kernel_arguments(op).map(|arguments| arguments.private);
        if let Some(ty) = declared.and_then(|buffers| buffers.types().find(|ty| !ty.has_static_shape())) {
            return Err(op.error(format!("has a private buffer of unknown size, '{ty}'")));
        }
        let mut total: i64 = 0;
        for ty in buffers(op) {
            let stride = runtime.stride(runtime.stored_type(rewriter, id, ty.element_type_or_self())?)?;
            total = total.saturating_add(ty.element_count().unwrap_or(0).saturating_mul(stride));
        }
        if total > MAX_BYTES {
            return Err(op.error(format!("has {total} bytes of private buffers, but the limit is {MAX_BYTES}")));
        }
    }
    Ok(())
}
