//! Buffer types for tensors, and the ops that allocate, cast and copy buffers.

use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, DYNAMIC, OpId, Result, Type, ValueId};

use super::*;
use crate::affine::index_value;
use memref::StridedLayout;
use mlirs::support::rewrite::{Mixed, defined_by};

/// The alignment of new buffers, in bytes, unless an option gives another.
pub(super) const DEFAULT_ALIGNMENT: u32 = 64;

/// A memref type with the shape and elements of `like`. An unranked one has no layout.
#[track_caller]
pub(super) fn buffer_type(like: Type, layout: Option<Attribute>, space: Option<Attribute>) -> Result<Type> {
    match like.shape() {
        Some(shape) => Type::memref(shape, like.element_type_or_self(), layout, space),
        None => Type::unranked_memref(like.element_type_or_self(), space),
    }
}

/// A memref type with the shape and elements of `like`, to which a buffer of any strides can be cast.
pub(super) fn fully_dynamic_type(like: Type, space: Option<Attribute>) -> Result<Type> {
    buffer_type(like, Some(Attribute::strided(DYNAMIC, &vec![DYNAMIC; shape_of(like).len()])), space)
}

/// A `dim` for each size of `shaped` that is dynamic in the type `ty`.
pub(super) fn dynamic_sizes(rewriter: &mut Rewriter<'_>, shaped: ValueId, ty: Type) -> Vec<ValueId> {
    let dynamic = shape_of(ty).iter().enumerate().filter(|(_, size)| **size == DYNAMIC);
    dynamic.map(|(at, _)| size_query(rewriter, shaped, at)).collect()
}

/// A `dim` of a tensor or a buffer, unfolded.
pub(super) fn size_query(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> ValueId {
    let index = index_value(rewriter, Mixed::Static(dimension as i64));
    let op = match rewriter.value(shaped).ty().is_memref() {
        true => memref::DimOp::build(rewriter, shaped, index),
        false => tensor::DimOp::build(rewriter, shaped, index),
    };
    rewriter.result(op)
}

/// A `memref.alloc`. An `alignment` of 0 is left out.
pub(super) fn allocate(rewriter: &mut Rewriter<'_>, ty: Type, sizes: &[ValueId], alignment: u32) -> ValueId {
    let op = memref::AllocOp::build(rewriter, ty, sizes, &[]);
    if alignment != 0 {
        rewriter.module_mut().set_attribute(op, "alignment", Some(Attribute::integer(Type::I64, i64::from(alignment))));
    }
    rewriter.result(op)
}

/// `buffer` as a `ty`: a `memref.cast`, unless it is one already.
pub(super) fn cast(rewriter: &mut Rewriter<'_>, ty: Type, buffer: ValueId) -> ValueId {
    if rewriter.value(buffer).ty() == ty {
        return buffer;
    }
    let op = memref::CastOp::build(rewriter, ty, buffer);
    rewriter.result(op)
}

/// Whether a cast between two ranked types is valid, and assumes nothing about the layout.
fn is_safe_cast(from: Type, to: Type) -> bool {
    let numbers = |ty| StridedLayout::of(ty).map(|layout| layout.strides.into_iter().chain([layout.offset]));
    let Some((before, after)) = numbers(from).zip(numbers(to)) else { return false };
    memref::are_cast_compatible(from, to) && before.zip(after).all(|(from, to)| from != DYNAMIC || to == DYNAMIC)
}

/// `buffer` as a `ty`: itself, a cast, or else a copy. `None`, with no op made, if none of those will do.
pub(super) fn cast_or_copy(rewriter: &mut Rewriter<'_>, ty: Type, buffer: ValueId, alignment: u32) -> Option<ValueId> {
    let from = rewriter.value(buffer).ty();
    if from == ty || is_safe_cast(from, ty) || ty.shape().is_none() && memref::are_cast_compatible(from, ty) {
        return Some(cast(rewriter, ty, buffer));
    }
    if from.shape()?.len() != ty.shape()?.len() || from.element_type() != ty.element_type() {
        return None;
    }
    let dense = buffer_type(ty, None, ty.memory_space()).ok()?;
    let is_static = StridedLayout::of(ty).is_some_and(|it| it.offset != DYNAMIC && !it.strides.contains(&DYNAMIC));
    let allocated = if is_static { ty } else { Some(dense).filter(|&dense| dense == ty || is_safe_cast(dense, ty))? };
    let sizes = dynamic_sizes(rewriter, buffer, ty);
    let copy = allocate(rewriter, allocated, &sizes, alignment);
    memref::CopyOp::build(rewriter, buffer, copy);
    Some(cast(rewriter, ty, copy))
}

/// Replaces a `to_buffer` of a `to_tensor` with the first buffer.
pub(super) fn fold_round_trip(rewriter: &mut Rewriter<'_>, to_buffer: OpId, alignment: u32) -> Option<()> {
    let op = rewriter.op(to_buffer);
    let buffer = defined_by::<ToTensorOp>(op.operand(0))?.buffer().id();
    let own = op.result(0);
    (own.id() != buffer).then_some(())?;
    let buffer = cast_or_copy(rewriter, own.ty(), buffer, alignment)?;
    rewriter.replace_op(to_buffer, &[buffer]);
    Some(())
}
