//! Having a structured op work on dense copies of the subviews that it is given.

use mlirs::dialects::arith;
use mlirs::dialects::linalg::{build_fill, slice_of};
use mlirs::dialects::memref::{self, SubViewOp};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, DataLayout, InsertionPoint, OpId, Result, Type, ValueId};

use super::{build_copy, nest_of};
use crate::building::{Shorthand, emit, zero_of};

/// How [`promote`] works.
#[derive(Clone, Debug, Default)]
pub struct PromoteOptions {
    /// The positions of the operands to promote; all if it is empty.
    pub operands: Vec<usize>,
    /// For each operand, whether the op works on all of its buffer, which is then zeroed first.
    pub uses_full_tile: Vec<bool>,
    /// The same, for the operands past the end of that list.
    pub uses_full_tiles_by_default: bool,
    /// Whether a buffer has the size of its subview, rather than the greatest that the subview can have.
    pub uses_original_size: bool,
    /// Whether the buffers are on the stack.
    pub is_on_stack: bool,
    /// The memory space of the buffers.
    pub memory_space: Option<Attribute>,
    /// The alignment of the buffers, in bytes.
    pub alignment: Option<i64>,
}

/// A new buffer of bytes, all of it as elements, and the part of that which has the sizes of a subview.
#[derive(Clone, Copy)]
struct Promoted {
    bytes: ValueId,
    full: ValueId,
    partial: ValueId,
}

fn multiply(rewriter: &mut Rewriter<'_>, left: ValueId, right: ValueId) -> ValueId {
    let product = arith::MulIOp::build(rewriter, left, right);
    rewriter.fold_new(product)
}

fn allocate_for(rewriter: &mut Rewriter<'_>, view: ValueId, width: i64, options: &PromoteOptions) -> Promoted {
    let slice = Slice::of(rewriter.op(rewriter.definition(view))).expect("it is a subview");
    let dropped = slice.dropped_dimensions(rewriter.shape(view));
    let range =
        |at: usize| [slice.offsets[at], slice.sizes[at], slice.strides[at]].map(|index| rewriter.index(index))[1];
    let sizes: Vec<ValueId> = (0..dropped.len()).map(range).collect();
    let mut full_sizes = Vec::new();
    let mut own_sizes = Vec::new();
    for size in mlirs::support::slices::kept(&sizes, &dropped) {
        let mut bounds = ValueBounds::new(rewriter.module());
        let expr = bounds.index(rewriter.value(size));
        let bound = bounds.range(expr).1.filter(|&bound| bound >= 0 && !options.uses_original_size);
        drop(bounds);
        full_sizes.push(bound.map_or(size, |bound| rewriter.index(bound)));
        own_sizes.push(Mixed::Dynamic(crate::tensor::dim_value(rewriter, view, own_sizes.len())));
    }
    let zero = rewriter.index(0);
    let one = rewriter.index(1);
    let count = full_sizes.iter().fold(one, |count, &size| multiply(rewriter, count, size));
    let known = index_of(rewriter.value(count)).and_then(|count| count.checked_mul(width)).filter(|&bytes| bytes >= 0);
    let dynamic = Vec::from_iter(known.is_none().then(|| {
        let width = rewriter.index(width);
        multiply(rewriter, width, count)
    }));
    let space = options.memory_space;
    let ty = Type::memref(&[known.unwrap_or(DYNAMIC)], Type::I8, None, space).expect("the memory space was checked");
    let allocation = match options.is_on_stack {
        true => memref::AllocaOp::build(rewriter, ty, &dynamic, &[]),
        false => memref::AllocOp::build(rewriter, ty, &dynamic, &[]),
    };
    let alignment = options.alignment.map(|bytes| Attribute::integer(Type::I64, bytes));
    rewriter.module_mut().set_attribute(allocation, "alignment", alignment);
    let bytes = rewriter.result(allocation);
    let ty = Type::memref(&vec![DYNAMIC; full_sizes.len()], rewriter.element(view), None, space).expect("as above");
    let full = emit!(rewriter, memref::ViewOp(ty, bytes, zero, &full_sizes));
    let partial = slice_of(rewriter, full, &Slice::from_origin(own_sizes));
    Promoted { bytes, full, partial }
}

/// Copies those operands of `id` that are subviews into new buffers, has it work on those, and copies its destinations
/// back.
pub fn promote(rewriter: &mut Rewriter<'_>, id: OpId, options: &PromoteOptions) -> Result {
    let op = rewriter.op(id);
    let nest = nest_of(op)?;
    let is_chosen = |at: &usize| options.operands.is_empty() || options.operands.contains(at);
    let chosen =
        (0..op.operands().len()).filter(is_chosen).filter(|&at| defined_by::<SubViewOp>(op.operand(at)).is_some());
    let views: Vec<(usize, ValueId)> = chosen.map(|at| (at, op.operand(at).id())).collect();
    if views.is_empty() || op.operands().types().any(Type::is_tensor) {
        return Err(op.error("cannot be promoted: it must work on buffers, of which a chosen one is a subview"));
    }
    if Type::memref(&[], Type::I8, None, options.memory_space).is_err()
        || options.alignment.is_some_and(|bytes| bytes < 1 || bytes.count_ones() != 1)
    {
        return Err(op.error("cannot be promoted: the memory space or the alignment is not valid"));
    }
    let is_full = |at: usize| options.uses_full_tile.get(at).copied().unwrap_or(options.uses_full_tiles_by_default);
    let mut layout = DataLayout::at(op);
    let mut widths = Vec::new();
    for &(at, view) in &views {
        let element = rewriter.element(view);
        let has_zero = zero_of(complex_part(element).unwrap_or(element)).is_some();
        let width = layout.of(element).ok().filter(|_| has_zero || !is_full(at));
        let width = width.ok_or_else(|| op.error(format_args!("cannot be promoted: its elements are '{element}'")))?;
        widths.push(width.stride() as i64);
    }

    rewriter.aim(id);
    let mut promoted = Vec::new();
    for (&(at, view), width) in views.iter().zip(widths) {
        let buffer = allocate_for(rewriter, view, width, options);
        promoted.push(buffer);
        if !is_full(at) {
            continue;
        }
        let element = rewriter.element(buffer.full);
        let mut zero = rewriter.zero(complex_part(element).unwrap_or(element)).expect("it was checked above");
        if complex_part(element).is_some() {
            zero = emit!(rewriter, mlirs::dialects::complex::CreateOp(element, zero, zero));
        }
        build_fill(rewriter, zero, buffer.full);
    }
    for (&(at, view), buffer) in views.iter().zip(&promoted) {
        build_copy(rewriter, view, buffer.partial);
        rewriter.set_operand(id, at, if is_full(at) { buffer.full } else { buffer.partial });
    }
    rewriter.set_insertion_point(InsertionPoint::After(id));
    for (&(_, view), buffer) in views.iter().zip(&promoted).filter(|((at, _), _)| *at >= nest.input_count) {
        build_copy(rewriter, buffer.partial, view);
    }
    for buffer in promoted.iter().filter(|_| !options.is_on_stack) {
        memref::DeallocOp::build(rewriter, buffer.bytes);
    }
    Ok(())
}

fn complex_part(ty: Type) -> Option<Type> {
    ty.downcast::<mlirs::ComplexType>().map(mlirs::ComplexType::element_type)
}
