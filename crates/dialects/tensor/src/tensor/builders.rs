//! Builders that take indices as numbers or values, and work out the result's type.
//!
//! Each panics if it is given what would make no valid type, such as a negative size.

use std::ops::Range;

use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, OpId, Type, ValueId};

use super::*;
use crate::affine::index_value;
use mlirs::dialects::{arith, memref};
use mlirs::support::reassociation::{collapsed_shape, collapsed_size, group_attributes};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;

fn type_of(b: &(impl Build + ?Sized), value: ValueId) -> Type {
    b.module().value(value).ty()
}

/// A tensor type of `shape`, with the elements and encoding of `like`.
#[track_caller]
pub fn reshaped_type(like: Type, shape: &[i64]) -> Type {
    Type::tensor(shape, like.element_type_or_self(), encoding(like)).expect("the sizes of a tensor are not negative")
}

/// The size of a dimension of a tensor or a buffer, as a value: a `dim`, or what that folds to.
pub fn dim_value(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> ValueId {
    let index = index_value(rewriter, Mixed::Static(dimension as i64));
    let op = match type_of(rewriter, shaped).is_memref() {
        true => memref::DimOp::build(rewriter, shaped, index),
        false => DimOp::build(rewriter, shaped, index),
    };
    rewriter.fold_new(op)
}

/// As [`dim_value`], but a size that the type states is a number, and makes no op.
pub fn dim(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> Mixed {
    match shape_of(type_of(rewriter, shaped)).get(dimension) {
        Some(&size) if size != DYNAMIC => Mixed::Static(size),
        _ => Mixed::Dynamic(dim_value(rewriter, shaped, dimension)),
    }
}

/// The [`dim`] of each dimension of a ranked tensor or buffer.
pub fn dims(rewriter: &mut Rewriter<'_>, shaped: ValueId) -> Vec<Mixed> {
    (0..shape_of(type_of(rewriter, shaped)).len()).map(|dimension| dim(rewriter, shaped, dimension)).collect()
}

/// A `tensor.empty`.
#[track_caller]
pub fn empty(b: &mut impl Build, sizes: &[Mixed], element: Type) -> ValueId {
    let ty = Type::tensor(&Mixed::numbers(sizes), element, None).expect("the sizes and element make a tensor type");
    let op = EmptyOp::build(b, ty, &Mixed::operands(sizes));
    b.result(op)
}

/// A `tensor.empty` with the type and sizes of the ranked tensor `like`.
pub fn empty_like(rewriter: &mut Rewriter<'_>, like: ValueId) -> ValueId {
    let sizes = dims(rewriter, like);
    let op = EmptyOp::build(rewriter, type_of(rewriter, like), &Mixed::operands(&sizes));
    rewriter.result(op)
}

/// `value` as a `ty`: a `tensor.cast`, unless it is one already.
pub fn cast(b: &mut impl Build, ty: Type, value: ValueId) -> ValueId {
    if type_of(b, value) == ty {
        return value;
    }
    let op = CastOp::build(b, ty, value);
    b.result(op)
}

/// A `tensor.extract_slice` that keeps every dimension.
#[track_caller]
pub fn extract_slice(b: &mut (impl Build + ?Sized), source: ValueId, slice: &Slice) -> ValueId {
    extract_slice_as(b, reshaped_type(type_of(b, source), &Mixed::numbers(&slice.sizes)), source, slice)
}

/// A `tensor.extract_slice` of the type `ty`, which may leave out sizes of 1.
pub fn extract_slice_as(b: &mut (impl Build + ?Sized), ty: Type, source: ValueId, slice: &Slice) -> ValueId {
    let [offsets, sizes, strides] = &slice.operands();
    let [static_offsets, static_sizes, static_strides] = &slice.numbers();
    let op =
        ExtractSliceOp::build(b, ty, source, offsets, sizes, strides, static_offsets, static_sizes, static_strides);
    b.result(op)
}

/// A `tensor.insert_slice`.
pub fn insert_slice(b: &mut (impl Build + ?Sized), source: ValueId, dest: ValueId, slice: &Slice) -> ValueId {
    let [offsets, sizes, strides] = &slice.operands();
    let [static_offsets, static_sizes, static_strides] = &slice.numbers();
    let op =
        InsertSliceOp::build(b, source, dest, offsets, sizes, strides, static_offsets, static_sizes, static_strides);
    b.result(op)
}

/// A `tensor.parallel_insert_slice`.
pub fn parallel_insert_slice(b: &mut impl Build, source: ValueId, dest: ValueId, slice: &Slice) -> OpId {
    let [offsets, sizes, strides] = &slice.operands();
    let [static_offsets, static_sizes, static_strides] = &slice.numbers();
    ParallelInsertSliceOp::build(b, source, dest, offsets, sizes, strides, static_offsets, static_sizes, static_strides)
}

/// A `tensor.collapse_shape`.
#[track_caller]
pub fn collapse_shape(b: &mut impl Build, source: ValueId, groups: &[Range<usize>]) -> ValueId {
    let from = type_of(b, source);
    let ty = reshaped_type(from, &collapsed_shape(shape_of(from), groups));
    let op = CollapseShapeOp::build(b, ty, source, &group_attributes(groups));
    b.result(op)
}

/// A `tensor.expand_shape` to the type `ty`, whose sizes are `output`.
pub fn expand_shape(
    b: &mut impl Build,
    ty: Type,
    source: ValueId,
    groups: &[Range<usize>],
    output: &[Mixed],
) -> ValueId {
    let groups = group_attributes(groups);
    let op = ExpandShapeOp::build(b, ty, source, &groups, &Mixed::operands(output), &Mixed::numbers(output));
    b.result(op)
}

/// The sizes that `source`, a tensor or a buffer, has once it is expanded to `shape`. `None`, with no op made, if a
/// group has several dynamic sizes.
pub fn expanded_sizes(
    rewriter: &mut Rewriter<'_>,
    source: ValueId,
    shape: &[i64],
    groups: &[Range<usize>],
) -> Option<Vec<Mixed>> {
    let dynamic_in = |run: &Range<usize>| run.clone().filter(|&at| shape[at] == DYNAMIC);
    if groups.iter().any(|run| dynamic_in(run).count() > 1) {
        return None;
    }
    let collapsed = dims(rewriter, source);
    let mut sizes: Vec<Mixed> = shape.iter().copied().map(Mixed::Static).collect();
    for (run, total) in groups.iter().zip(collapsed) {
        let Some(at) = dynamic_in(run).next() else { continue };
        let others: Vec<i64> = shape[run.clone()].iter().copied().filter(|&size| size != DYNAMIC).collect();
        let total = index_value(rewriter, total);
        // Beside a size of 0, any size will do.
        let divisor = index_value(rewriter, Mixed::Static(collapsed_size(&others).max(1)));
        let quotient = arith::DivSIOp::build(rewriter, total, divisor);
        sizes[at] = Mixed::Dynamic(rewriter.fold_new(quotient));
    }
    Some(sizes)
}

/// The shape that `source` has once it is padded, as far as the static amounts show.
pub fn padded_shape(source: &[i64], low: &[i64], high: &[i64]) -> Vec<i64> {
    let total = |parts: [i64; 3]| match parts.contains(&DYNAMIC) {
        true => DYNAMIC,
        false => parts.into_iter().fold(0, i64::wrapping_add),
    };
    source.iter().zip(low).zip(high).map(|((&size, &low), &high)| total([size, low, high])).collect()
}

/// A `tensor.pad` of the type `ty` whose new elements are all `value`.
pub fn pad(
    rewriter: &mut Rewriter<'_>,
    ty: Type,
    source: ValueId,
    low: &[Mixed],
    high: &[Mixed],
    value: ValueId,
) -> ValueId {
    let op = pad_without_body(rewriter, ty, source, low, high);
    let point = rewriter.insertion_point();
    rewriter.enter_new_block(rewriter.op(op).region(0).id(), &vec![Type::INDEX; low.len()]);
    YieldOp::build(rewriter, value);
    rewriter.set_insertion_point(point);
    rewriter.result(op)
}

pub(super) fn pad_without_body(b: &mut impl Build, ty: Type, source: ValueId, low: &[Mixed], high: &[Mixed]) -> OpId {
    let operands = [low, high].map(Mixed::operands);
    PadOp::build(b, ty, source, &operands[0], &operands[1], &Mixed::numbers(low), &Mixed::numbers(high))
}

impl<'a> PadOp<'a> {
    /// How many elements it adds before the source, in each dimension.
    pub fn mixed_low(self) -> Vec<Mixed> {
        Mixed::list(self.static_low(), self.low())
    }

    /// How many elements it adds after the source, in each dimension.
    pub fn mixed_high(self) -> Vec<Mixed> {
        Mixed::list(self.static_high(), self.high())
    }

    /// The value of every new element, if that is a constant or comes from outside the region.
    pub fn constant_padding_value(self) -> Option<mlirs::Value<'a>> {
        let body = self.region().entry_block()?;
        let value = body.last_op()?.operands().first()?;
        (value.block() != Some(body) || mlirs::pass::constant_value(value).is_some()).then_some(value)
    }
}

impl ExpandShapeOp<'_> {
    /// The sizes of the result.
    pub fn mixed_output_shape(self) -> Vec<Mixed> {
        Mixed::list(self.static_output_shape(), self.output_shape())
    }
}

impl EmptyOp<'_> {
    /// The sizes of the result.
    pub fn mixed_sizes(self) -> Vec<Mixed> {
        Mixed::joined(shape_of(self.result().ty()).iter().copied(), self.dynamic_sizes())
    }
}

macro_rules! slice_accessors {
    ($($op:ident: $part:ident,)+) => {$(
        impl $op<'_> {
            /// The offsets, sizes and strides.
            pub fn slice(self) -> Slice {
                Slice {
                    offsets: Mixed::list(self.static_offsets(), self.offsets()),
                    sizes: Mixed::list(self.static_sizes(), self.sizes()),
                    strides: Mixed::list(self.static_strides(), self.strides()),
                }
            }

            /// For each dimension of the whole, whether the type of the part leaves it out.
            pub fn dropped_dimensions(self) -> Vec<bool> {
                self.slice().dropped_dimensions(shape_of(self.$part().ty()))
            }
        }
    )+};
}

slice_accessors! {
    ExtractSliceOp: result,
    InsertSliceOp: source,
    ParallelInsertSliceOp: source,
}
