//! Giving the result of one op a buffer of its own, ahead of bufferization.

use mlirs::dialects::bufferization::{AllocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp};
use mlirs::dialects::linalg::slice_of;
use mlirs::dialects::vector::{MaskOp, TransferWriteOp};
use mlirs::dialects::{memref, scf, tensor};
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::{defined_by, remake};
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, InsertionPoint, Op, OpId, Result, Type, ValueId};

use super::build_copy;
use super::destination_style::{adds_nothing, dynamic_sizes, write_padding};
use super::tiles::init_positions;
use crate::building::{Shorthand, emit};

/// The op that copies a tensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CopyKind {
    /// `bufferization.materialize_in_destination`.
    #[default]
    Materialize,
    /// `memref.copy`.
    Memref,
    /// `linalg.copy`.
    Linalg,
}

/// How [`bufferize_to_allocation`] works.
#[derive(Clone, Debug, Default)]
pub struct AllocationOptions {
    /// The memory space of the buffer.
    pub memory_space: Option<Attribute>,
    /// How the old content gets there.
    pub copy: CopyKind,
    /// Whether the buffer is on the stack.
    pub is_on_stack: bool,
    /// Whether the op stays on tensors, with one of the new buffer as its destination.
    pub is_destination_only: bool,
    /// Whether the buffer is freed at the end of the block.
    pub deallocates: bool,
}

fn set_flags(rewriter: &mut Rewriter<'_>, op: OpId, flags: &[&str]) {
    flags.iter().for_each(|&flag| rewriter.module_mut().set_attribute(op, flag, Some(Attribute::UNIT)));
}

fn allocate(rewriter: &mut Rewriter<'_>, like: ValueId, options: &AllocationOptions) -> ValueId {
    let ty = Type::memref(rewriter.shape(like), rewriter.element(like), None, options.memory_space);
    let ty = ty.expect("the type was checked");
    let sizes = dynamic_sizes(rewriter, like);
    if options.is_on_stack {
        return emit!(rewriter, memref::AllocaOp(ty, &sizes, &[]));
    }
    let buffer = emit!(rewriter, memref::AllocOp(ty, &sizes, &[]));
    if let Some(block) = rewriter.value(buffer).block().filter(|_| options.deallocates) {
        let end = block.terminator().map_or(InsertionPoint::End(block.id()), |end| InsertionPoint::Before(end.id()));
        let point = rewriter.insertion_point();
        rewriter.set_insertion_point(end);
        memref::DeallocOp::build(rewriter, buffer);
        rewriter.set_insertion_point(point);
    }
    buffer
}

/// A buffer, of any strides, through which a tensor is read.
fn buffer_of(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> ValueId {
    let shape = rewriter.shape(tensor);
    let layout = Attribute::strided(DYNAMIC, &vec![DYNAMIC; shape.len()]);
    let ty = Type::memref(shape, rewriter.element(tensor), Some(layout), None).expect("the elements were checked");
    let op = ToBufferOp::build(rewriter, ty, tensor);
    set_flags(rewriter, op, &["read_only"]);
    rewriter.result(op)
}

fn tensor_of(rewriter: &mut Rewriter<'_>, buffer: ValueId, ty: Type) -> ValueId {
    let op = ToTensorOp::build(rewriter, ty, buffer);
    set_flags(rewriter, op, &["restrict", "writable"]);
    rewriter.result(op)
}

fn copy_into(rewriter: &mut Rewriter<'_>, tensor: ValueId, buffer: ValueId, kind: CopyKind) {
    if kind == CopyKind::Materialize {
        let op = MaterializeInDestinationOp::build(rewriter, None, tensor, buffer);
        return set_flags(rewriter, op, &["writable"]);
    }
    let source = buffer_of(rewriter, tensor);
    match kind {
        CopyKind::Linalg => build_copy(rewriter, source, buffer),
        _ => memref::CopyOp::build(rewriter, source, buffer),
    };
}

/// The position of the one operand of which the one tensor result of `op` is a new version.
fn destination_of(op: Op<'_>) -> Option<usize> {
    let mut tensors = op.results().filter(|result| result.ty().is_tensor());
    let result = tensors.next().filter(|_| tensors.next().is_none())?.index();
    if op.is::<scf::ForOp>() || op.is::<scf::ForallOp>() {
        return Some(op.operands().len() - op.results().len() + result);
    }
    init_positions(op).first().copied()
}

/// Has `id`, whose destination is the operand at `at`, write to `buffer`.
fn write_to(rewriter: &mut Rewriter<'_>, id: OpId, at: usize, buffer: ValueId, copy: CopyKind) {
    let op = rewriter.op(id);
    let mut operands = op.operands().ids();
    operands[at] = buffer;
    if op.is::<tensor::InsertOp>() {
        memref::StoreOp::build(rewriter, operands[0], buffer, &operands[2..]);
    } else if let Some(slice) = Slice::of(op) {
        let part = memref::subview_type(rewriter.ty(buffer), &slice, rewriter.shape(operands[0]));
        let part = part.expect("a new buffer has strides");
        let ([offsets, sizes, strides], [a, b, c]) = (slice.operands(), slice.numbers());
        let part = emit!(rewriter, memref::SubViewOp(part, buffer, &offsets, &sizes, &strides, &a, &b, &c));
        copy_into(rewriter, operands[0], part, copy);
    } else {
        for operand in operands.iter_mut() {
            if rewriter.ty(*operand).is_tensor() {
                *operand = buffer_of(rewriter, *operand);
            }
        }
        remake(rewriter, id, &operands, &[]);
    }
}

/// Gives the result of `id` a new buffer, and gives that. Unless the options say otherwise, the op then works on it.
///
/// The op is a `tensor.pad`, a `bufferization.alloc_tensor`, or an op with one destination, which may be masked.
pub fn bufferize_to_allocation(rewriter: &mut Rewriter<'_>, id: OpId, options: &AllocationOptions) -> Result<ValueId> {
    let outer = rewriter.op(id);
    let op = outer.downcast::<MaskOp>().and_then(MaskOp::masked_op).unwrap_or(outer);
    let can_be_buffer = |ty: Type| {
        !ty.is_tensor()
            || ty
                .shape()
                .is_some_and(|shape| Type::memref(shape, ty.element_type_or_self(), None, options.memory_space).is_ok())
    };
    let is_new = op.is::<tensor::PadOp>() || op.is::<AllocTensorOp>();
    let at = destination_of(op);
    if !is_new && at.is_none() || !op.operands().types().chain(op.results().types()).all(can_be_buffer) {
        return Err(op.error("cannot be given a buffer: it needs one ranked tensor result that has a destination"));
    }
    let is_known = is_structured(op)
        || op.is::<tensor::InsertOp>()
        || op.is::<tensor::InsertSliceOp>()
        || op.is::<TransferWriteOp>();
    if !is_new && !is_known && !options.is_destination_only {
        return Err(op.error("can only have its destination bufferized"));
    }
    let (inner, result) = (op.id(), outer.result(0).id());
    let ty = rewriter.ty(result);
    let pad = op.downcast::<tensor::PadOp>().map(|pad| (pad.source().id(), pad.mixed_low(), adds_nothing(pad)));
    let copied = op.downcast::<AllocTensorOp>().and_then(|op| op.copy()).map(ValueId::from);
    rewriter.aim(id);

    let buffer = match at.filter(|_| !is_new) {
        None => {
            let buffer = allocate(rewriter, result, options);
            if let Some((source, low, adds_nothing)) = pad {
                if !adds_nothing {
                    write_padding(rewriter, id, buffer);
                }
                let place = Slice::contiguous(low, tensor::dims(rewriter, source));
                let part = slice_of(rewriter, buffer, &place);
                copy_into(rewriter, source, part, options.copy);
            }
            copied.into_iter().for_each(|source| copy_into(rewriter, source, buffer, options.copy));
            buffer
        }
        Some(at) => {
            let destination = rewriter.op(inner).operand(at).id();
            let buffer = allocate(rewriter, destination, options);
            if defined_by::<tensor::EmptyOp>(rewriter.value(destination)).is_none() {
                copy_into(rewriter, destination, buffer, options.copy);
            }
            if options.is_destination_only {
                let tensor = tensor_of(rewriter, buffer, rewriter.ty(destination));
                rewriter.set_operand(inner, at, tensor);
                return Ok(buffer);
            }
            if inner != id {
                let mask = MaskOp::build(rewriter, &[], rewriter.op(id).operand(0).id(), None);
                rewriter.enter_new_block(rewriter.op(mask).region(0).id(), &[]);
                write_to(rewriter, inner, at, buffer, options.copy);
                mlirs::dialects::vector::YieldOp::build(rewriter, &[]);
                rewriter.aim(id);
            } else {
                write_to(rewriter, inner, at, buffer, options.copy);
            }
            buffer
        }
    };
    let tensor = tensor_of(rewriter, buffer, ty);
    rewriter.replace_op(id, &[tensor]);
    Ok(buffer)
}
