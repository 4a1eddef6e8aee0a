//! The host's ops for memory and waiting.

use mlirs::dialects::{arith, cf, gpu, memref, scf};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, InsertionPoint, OpId, Type, ValueId};

use super::runtime::error_start;
use super::{Lowered, Lowering};

/// Makes a loop from zero to `count`, goes inside it, and gives its counter.
pub(super) fn enter_loop(rewriter: &mut Rewriter<'_>, count: ValueId) -> ValueId {
    let ty = rewriter.type_of(count);
    let [zero, one] = [0, 1].map(|number| rewriter.arith_integer(ty, number));
    let op = scf::ForOp::build(rewriter, &[], zero, count, one, &[]);
    let body = rewriter.enter_new_block(rewriter.op(op).region(0).id(), &[ty]);
    let end = scf::YieldOp::build(rewriter, &[]);
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    rewriter.block(body).argument(0).id()
}

impl Lowering {
    pub(super) fn lower_host_op(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Lowered {
        let op = rewriter.op(id);
        if let Some(alloc) = op.downcast::<gpu::AllocOp>() {
            let (ty, sizes, symbols) =
                (alloc.memref().ty(), alloc.dynamic_sizes().ids(), alloc.symbol_operands().ids());
            let made = memref::AllocOp::build(rewriter, ty, &sizes, &symbols);
            return Ok(Some(vec![rewriter.result(made)]));
        }
        if let Some(buffer) = op.downcast().map(|op: gpu::DeallocOp<'_>| op.memref().id()) {
            memref::DeallocOp::build(rewriter, buffer);
        } else if let Some((from, to)) = op.downcast().map(|op: gpu::MemcpyOp<'_>| (op.src().id(), op.dst().id())) {
            check_same_shape(rewriter, from, to);
            memref::CopyOp::build(rewriter, from, to);
        } else if let Some((value, buffer)) =
            op.downcast().map(|op: gpu::MemsetOp<'_>| (op.value().id(), op.dst().id()))
        {
            if rewriter.type_of(value) != rewriter.type_of(buffer).element_type_or_self() {
                return Err(op.error("needs a value of the buffer's element type, to run on the CPU"));
            }
            fill(rewriter, buffer, value);
            rewriter.set_insertion_point(InsertionPoint::Before(id));
        } else {
            let is_registration = op.is::<gpu::HostRegisterOp>() || op.is::<gpu::HostUnregisterOp>();
            let has_nothing_to_do = is_registration || op.is::<gpu::WaitOp>() || op.is::<gpu::SetDefaultDeviceOp>();
            return Ok(has_nothing_to_do.then(Vec::new));
        }
        Ok(Some(Vec::new()))
    }
}

fn size_of(rewriter: &mut Rewriter<'_>, buffer: ValueId, dimension: usize) -> ValueId {
    let dimension = rewriter.arith_integer(Type::INDEX, dimension as i64);
    rewriter.make::<memref::DimOp>(&[buffer, dimension], Type::INDEX)
}

/// The verifier has compared the sizes that both types fix.
fn check_same_shape(rewriter: &mut Rewriter<'_>, from: ValueId, to: ValueId) {
    let [left, right] = [from, to].map(|buffer| rewriter.type_of(buffer).shape().unwrap_or_default());
    for dimension in (0..left.len()).filter(|&at| left[at] == DYNAMIC || right[at] == DYNAMIC) {
        let [left, right] = [from, to].map(|buffer| size_of(rewriter, buffer, dimension));
        let are_equal = arith::CmpIOp::build(rewriter, arith::CmpIPredicate::Eq, left, right);
        let are_equal = rewriter.result(are_equal);
        let start = error_start(rewriter.location());
        let message = format!("{start} 'gpu.memcpy' op has buffers whose sizes differ in dimension {dimension}");
        cf::AssertOp::build(rewriter, are_equal, message.as_str());
    }
}

fn fill(rewriter: &mut Rewriter<'_>, buffer: ValueId, value: ValueId) {
    let mut indices = Vec::new();
    for dimension in 0..rewriter.type_of(buffer).shape().unwrap_or_default().len() {
        let size = size_of(rewriter, buffer, dimension);
        indices.push(enter_loop(rewriter, size));
    }
    memref::StoreOp::build(rewriter, value, buffer, &indices);
}
