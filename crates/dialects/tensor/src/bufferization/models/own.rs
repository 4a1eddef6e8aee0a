//! The models of the `bufferization` ops.

use super::super::buffers::{allocate, buffer_type, dynamic_sizes};
use super::super::{
    AllocTensorOp, AttachBufferizable, DeallocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp, memref,
};
use super::*;

pub(crate) fn attach(_: mlirs::Dialect) {
    AllocTensorOp::op_name().attach_bufferizable(&Allocation);
    MaterializeInDestinationOp::op_name().attach_bufferizable(&Materialization);
    ToTensorOp::op_name().attach_bufferizable(&Conversion);
    ToBufferOp::op_name().attach_bufferizable(&Conversion);
    DeallocTensorOp::op_name().attach_bufferizable(&Plain {
        uses: ignores_elements,
        ty: fresh_type,
        rewrite: |b, op| {
            let buffer = b.operand_buffer(op, 0)?;
            memref::DeallocOp::build(b.rewriter(), buffer);
            b.replace(op, &[])
        },
    });
}

struct Allocation;

impl Bufferizable for Allocation {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        only_reads(op, operand)
    }

    fn has_undefined_results(&self, op: Op<'_>) -> bool {
        AllocTensorOp(op).copy().is_none()
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let op = value.defining_op().map(AllocTensorOp);
        match (op.and_then(|op| op.attribute("memory_space")), op.and_then(|op| op.copy())) {
            (Some(space), _) => buffer_type(value.ty(), None, Some(space)),
            (None, Some(copy)) => buffer_type(value.ty(), None, types.of(copy)?.memory_space()),
            (None, None) => types.fresh(value),
        }
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let op = AllocTensorOp(b.op(id));
        if !op.is_used() {
            b.erase_op(id);
            return Ok(());
        }
        if op.result().ty().shape().is_none() {
            return Err(op.error("cannot allocate a buffer of unknown rank"));
        }
        let ty = b.types.of(op.result())?;
        let mut sizes = op.dynamic_sizes().ids();
        let source = op.copy().map(ValueId::from).map(|copy| b.buffer(copy)).transpose()?;
        if let Some(source) = source {
            sizes = dynamic_sizes(b, source, ty);
        }
        let alignment = b.options().buffer_alignment;
        let buffer = allocate(b, ty, &sizes, alignment);
        if let Some(source) = source {
            memref::CopyOp::build(b.rewriter(), source, buffer);
        }
        b.replace(id, &[buffer])
    }
}

struct Materialization;

impl Bufferizable for Materialization {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse { reads: operand == 0, ..updates_destination(op, operand) }.in_place()
    }

    fn is_elementwise(&self, _: Op<'_>, _: [usize; 2]) -> bool {
        true
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, op: OpId) -> Result {
        let destination = b.operand_buffer(op, 1)?;
        let source = b.operand_buffer(op, 0)?;
        memref::CopyOp::build(b.rewriter(), source, destination);
        let count = b.op(op).results().len();
        b.replace(op, &[destination][..count])
    }
}

/// The two conversions, which cancel once all else is done.
struct Conversion;

impl Bufferizable for Conversion {
    fn operand_use(&self, op: Op<'_>, _: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse::new(true, op.attribute("read_only").is_none())
    }

    fn is_writable(&self, value: Value<'_>, _: &Analysis<'_>) -> bool {
        value.defining_op().is_some_and(|op| op.attribute("writable").is_some())
    }

    fn bufferize(&self, _: &mut Bufferizer<'_>, _: OpId) -> Result {
        Ok(())
    }
}
