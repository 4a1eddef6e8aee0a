//! The models of the `tensor` ops.

use mlirs::{InsertionPoint, TypeKind};

use super::super::buffers::{buffer_type, cast, fully_dynamic_type};
use super::super::{AttachBufferizable, memref, shape_of, tensor};
use super::*;
use crate::affine::index_value;
use mlirs::dialects::affine::make_composed_folded_apply;
use mlirs::interfaces::affine::{Map, symbol};
use mlirs::support::reassociation::{group_attributes, groups};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;

pub(crate) fn attach(_: mlirs::Dialect) {
    let models: [(_, &'static Plain); 13] = [
        (tensor::CastOp::op_name(), &Plain { uses: passes_on, ty: view_type, rewrite: view }),
        (tensor::ExpandShapeOp::op_name(), &Plain { uses: passes_on, ty: view_type, rewrite: view }),
        (tensor::CollapseShapeOp::op_name(), &Plain { uses: may_copy, ty: view_type, rewrite: view }),
        (tensor::ReshapeOp::op_name(), &Plain { uses: reshapes, ty: view_type, rewrite: view }),
        (tensor::ExtractSliceOp::op_name(), &Plain { uses: slices, ty: view_type, rewrite: view }),
        (tensor::DimOp::op_name(), &Plain { uses: ignores_elements, ty: fresh_type, rewrite: dim }),
        (tensor::RankOp::op_name(), &Plain { uses: ignores_elements, ty: fresh_type, rewrite: rank }),
        (tensor::ExtractOp::op_name(), &Plain { uses: only_reads, ty: fresh_type, rewrite: extract }),
        (tensor::InsertOp::op_name(), &Plain { uses: updates_destination, ty: destination_type, rewrite: insert }),
        (tensor::InsertSliceOp::op_name(), &Plain { uses: inserts, ty: destination_type, rewrite: insert_slice }),
        (tensor::ParallelInsertSliceOp::op_name(), &Plain { uses: shares, ty: fresh_type, rewrite: insert_slice }),
        (tensor::FromElementsOp::op_name(), &Plain { uses: only_reads, ty: fresh_type, rewrite: from_elements }),
        (tensor::ConcatOp::op_name(), &Plain { uses: only_reads, ty: joined_type, rewrite: concat }),
    ];
    for (name, model) in models {
        name.attach_bufferizable(model);
    }
    tensor::EmptyOp::op_name().attach_bufferizable(&Empty);
    #[cfg(feature = "linalg")]
    super::filled::attach();
}

fn may_copy(op: Op<'_>, operand: usize) -> OperandUse {
    OperandUse { reads: true, ..passes_on(op, operand) }
}

fn reshapes(op: Op<'_>, operand: usize) -> OperandUse {
    if operand == 0 { passes_on(op, operand) } else { only_reads(op, operand) }
}

fn slices(op: Op<'_>, _: usize) -> OperandUse {
    OperandUse::default().aliased_by(op.result(0), Aliasing::Unknown)
}

fn inserts(op: Op<'_>, operand: usize) -> OperandUse {
    let covers = operand == 1 && typed::<tensor::InsertSliceOp>(op).slice().covers(shape_of(op.operand(1).ty()), op);
    OperandUse { reads: !covers, ..updates_destination(op, operand) }
}

/// Every thread writes to the one shared tensor.
fn shares(_: Op<'_>, operand: usize) -> OperandUse {
    OperandUse::new(operand == 0, operand == 1)
}

/// The type of the view that `op` makes of a buffer of the type `source`; `None` if that must first be made dense.
fn view_of(op: Op<'_>, source: Type) -> Option<Type> {
    let result = op.result(0).ty();
    let space = source.memory_space();
    if op.is::<tensor::ExtractSliceOp>() {
        return memref::subview_type(source, &Slice::of(op)?, shape_of(result));
    }
    if op.is::<tensor::CastOp>() {
        return match *source.kind() {
            TypeKind::MemRef { layout, .. } => buffer_type(result, layout, space).ok(),
            _ => fully_dynamic_type(result, space).ok(),
        };
    }
    if op.is::<tensor::ReshapeOp>() {
        return buffer_type(result, None, space).ok().filter(|_| memref::is_identity_layout(source));
    }
    if op.is::<tensor::ExpandShapeOp>() {
        return memref::expanded_type(source, shape_of(result), &groups(op));
    }
    memref::collapsed_type(source, &groups(op))
}

fn view_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    let Some(op) = value.defining_op() else { return types.unknown(value) };
    let source = types.of(op.operand(0))?;
    match view_of(op, source) {
        Some(ty) => Ok(ty),
        None => {
            let dense = buffer_type(source, None, source.memory_space())?;
            view_of(op, dense).ok_or_else(|| op.error(format_args!("cannot be a view of '{source}'")))
        }
    }
}

fn subview(b: &mut Bufferizer<'_>, source: ValueId, slice: &Slice, shape: &[i64]) -> Result<ValueId> {
    let whole = b.value(source).ty();
    let ty = memref::subview_type(whole, slice, shape)
        .ok_or_else(|| b.location().error(format!("cannot take a slice of '{whole}'")))?;
    let [offsets, sizes, strides] = &slice.operands();
    let [static_offsets, static_sizes, static_strides] = &slice.numbers();
    let rewriter = b.rewriter();
    let op = memref::SubViewOp::build(
        rewriter,
        ty,
        source,
        offsets,
        sizes,
        strides,
        static_offsets,
        static_sizes,
        static_strides,
    );
    Ok(b.result(op))
}

fn view(b: &mut Bufferizer<'_>, id: OpId) -> Result {
    let mut buffers = operand_buffers(b, id)?;
    let ty = view_type(b.op(id).result(0), &b.types)?;
    let from = b.value(buffers[0]).ty();
    if view_of(b.op(id), from).is_none() {
        let source = b.op(id).operand(0).id();
        let copy = b.allocate_tensor(source, true)?;
        buffers[0] = b.buffer(copy)?;
    }
    let source = buffers[0];
    let op = b.op(id);
    let runs = group_attributes(&groups(op));
    let new = if let Some(slice) = Slice::of(op) {
        let part = subview(b, source, &slice, shape_of(ty))?;
        return b.replace(id, &[part]);
    } else if op.is::<tensor::CastOp>() {
        let same = cast(b, ty, source);
        return b.replace(id, &[same]);
    } else if let Some(expansion) = op.downcast::<tensor::ExpandShapeOp>() {
        let sizes = expansion.mixed_output_shape();
        memref::ExpandShapeOp::build(b.rewriter(), ty, source, &runs, &Mixed::operands(&sizes), &Mixed::numbers(&sizes))
    } else if op.is::<tensor::ReshapeOp>() {
        memref::ReshapeOp::build(b.rewriter(), ty, source, buffers[1])
    } else {
        memref::CollapseShapeOp::build(b.rewriter(), ty, source, &runs)
    };
    replace_by(b, id, new)
}

fn dim(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let operands = operand_buffers(b, op)?;
    let new = memref::DimOp::build(b.rewriter(), operands[0], operands[1]);
    replace_by(b, op, new)
}

fn rank(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let source = b.operand_buffer(op, 0)?;
    let new = memref::RankOp::build(b.rewriter(), source);
    replace_by(b, op, new)
}

fn extract(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let operands = operand_buffers(b, op)?;
    let new = memref::LoadOp::build(b.rewriter(), operands[0], &operands[1..]);
    replace_by(b, op, new)
}

fn insert(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let operands = operand_buffers(b, op)?;
    memref::StoreOp::build(b.rewriter(), operands[0], operands[1], &operands[2..]);
    b.replace(op, &operands[1..2])
}

fn insert_slice(b: &mut Bufferizer<'_>, id: OpId) -> Result {
    let op = b.op(id);
    let slice = Slice::of(op).unwrap_or_default();
    let shape = shape_of(op.operand(0).ty());
    let count = op.results().len();
    // A thread's insertion stands in a terminator.
    if let Some(terminator) = op.parent().filter(|_| count == 0).map(OpId::from) {
        b.set_insertion_point(InsertionPoint::Before(terminator));
    }
    let whole = b.operand_buffer(id, 1)?;
    let source = b.operand_buffer(id, 0)?;
    let part = subview(b, whole, &slice, shape)?;
    memref::CopyOp::build(b.rewriter(), source, part);
    b.replace(id, &[whole][..count])
}

/// A new buffer for the result of `op`.
fn result_buffer(b: &mut Bufferizer<'_>, op: OpId) -> Result<ValueId> {
    let result = b.result(op);
    let tensor = b.allocate_tensor(result, false)?;
    b.buffer(tensor)
}

fn from_elements(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let shape = shape_of(b.op(op).result(0).ty());
    let elements = b.op(op).operands().ids();
    let buffer = result_buffer(b, op)?;
    let longest = shape.iter().copied().max().filter(|_| !elements.is_empty()).unwrap_or(0);
    let numbers: Vec<ValueId> = (0..longest).map(|at| index_value(b.rewriter(), Mixed::Static(at))).collect();
    for (mut position, element) in elements.into_iter().enumerate() {
        let mut indices = vec![element; shape.len()];
        for (index, &size) in indices.iter_mut().zip(shape).rev() {
            *index = numbers[position % size as usize];
            position /= size as usize;
        }
        memref::StoreOp::build(b.rewriter(), element, buffer, &indices);
    }
    b.replace(op, &[buffer])
}

/// A new buffer, in the memory space of the first operand's.
pub(super) fn joined_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    let Some(op) = value.defining_op() else { return types.fresh(value) };
    buffer_type(value.ty(), None, types.of(op.operand(0))?.memory_space())
}

fn concat(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let axis = typed::<tensor::ConcatOp>(b.op(op)).dim() as usize;
    let whole = result_buffer(b, op)?;
    let mut slice = Slice::from_origin(tensor::dims(b, whole));
    let sum = Map::new(0, 2, [symbol(0) + symbol(1)]);
    let inputs = b.op(op).operands().ids();
    for (at, input) in inputs.into_iter().enumerate() {
        let source = b.buffer(input)?;
        if at > 0 {
            slice.offsets[axis] = make_composed_folded_apply(b, &sum, &[slice.offsets[axis], slice.sizes[axis]]);
        }
        slice.sizes[axis] = tensor::dim(b, source, axis);
        let part = subview(b, whole, &slice, &Mixed::numbers(&slice.sizes))?;
        memref::CopyOp::build(b.rewriter(), source, part);
    }
    b.replace(op, &[whole])
}

struct Empty;

impl Bufferizable for Empty {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        ignores_elements(op, operand)
    }

    fn has_undefined_results(&self, _: Op<'_>) -> bool {
        true
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        types.fresh(value)
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let op = b.op(id);
        if !op.is_used() {
            b.erase_op(id);
            return Ok(());
        }
        let ty = b.types.fresh(op.result(0))?;
        let sizes = op.operands().ids();
        let alignment = b.options().buffer_alignment;
        let buffer = super::super::buffers::allocate(b, ty, &sizes, alignment);
        b.replace(id, &[buffer])
    }
}
