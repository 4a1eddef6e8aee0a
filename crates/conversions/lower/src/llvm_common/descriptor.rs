//! The structs that stand for memrefs.

use mlirs::dialects::llvm;
use mlirs::dialects::memref::StridedLayout;
use mlirs::pass::ConversionRewriter;
use mlirs::{DYNAMIC, Type, ValueId};
use smallvec::{SmallVec, smallvec};

use super::{BuildLlvm, LlvmRewriter, types, unranked};
use crate::BuildOps;

const ALLOCATED: i64 = 0;
const ALIGNED: i64 = 1;
const OFFSET: i64 = 2;
const SIZES: i64 = 3;
const STRIDES: i64 = 4;

/// The strides of a row-major buffer, and how many elements it has.
pub(crate) fn row_major(rewriter: &mut ConversionRewriter<'_>, sizes: &[ValueId]) -> (Vec<ValueId>, ValueId) {
    let mut strides = Vec::new();
    let mut count = rewriter.index_constant(1);
    for &size in sizes.iter().rev() {
        strides.push(count);
        count = if strides.len() == 1 { size } else { rewriter.binary::<llvm::MulOp>(count, size) };
    }
    strides.reverse();
    (strides, count)
}

/// Each of `numbers` as a lowered index, with the next of `dynamic` for one that is not known.
pub(crate) fn mixed(
    rewriter: &mut ConversionRewriter<'_>,
    numbers: impl IntoIterator<Item = i64>,
    mut dynamic: &[ValueId],
) -> Vec<ValueId> {
    let each = |number: i64| match dynamic {
        [value, rest @ ..] if number == DYNAMIC => {
            dynamic = rest;
            rewriter.converted(*value)
        }
        _ => rewriter.index_constant(number),
    };
    numbers.into_iter().map(each).collect()
}

/// The position and the type of each number and pointer in the descriptor of `ty`, in order.
fn fields(ty: Type, index: Type) -> Vec<(SmallVec<[i64; 2]>, Type)> {
    let Some(shape) = ty.shape() else { return vec![(smallvec![0], index), (smallvec![1], types::pointer())] };
    let pointer = types::pointer_into(ty);
    let head = [(smallvec![ALLOCATED], pointer), (smallvec![ALIGNED], pointer), (smallvec![OFFSET], index)];
    let extents = |array: i64| (0..shape.len() as i64).map(move |dimension| (smallvec![array, dimension], index));
    head.into_iter().chain(extents(SIZES)).chain(extents(STRIDES)).collect()
}

/// A lowered memref. Each method makes the ops that read a part of it; what the type fixes is a constant.
///
/// A ranked one is a struct of the allocated pointer, the aligned pointer, the offset, the sizes and the strides. An
/// unranked one is a struct of the rank and a pointer to a ranked one. The type must be one that can be lowered.
#[derive(Clone, Copy, Debug)]
pub struct MemRefDescriptor {
    value: ValueId,
    ty: Type,
}

impl MemRefDescriptor {
    /// A lowered `value` that stands for a memref of type `ty`.
    pub fn new(value: ValueId, ty: Type) -> Self {
        Self { value, ty }
    }

    /// The descriptor of a value that has a memref type.
    pub fn of(rewriter: &mut ConversionRewriter<'_>, memref: ValueId) -> Self {
        Self { ty: rewriter.type_of(memref), value: rewriter.converted(memref) }
    }

    /// The descriptor of a memref of type `ty`, from each of its numbers and pointers in order.
    pub fn from_fields(rewriter: &mut ConversionRewriter<'_>, ty: Type, values: &[ValueId]) -> Self {
        let mut value = rewriter.make::<llvm::PoisonOp>(&[], rewriter.converted_type(ty));
        for ((position, _), &field) in fields(ty, rewriter.index_type()).iter().zip(values) {
            value = rewriter.insert(value, position, field);
        }
        Self { value, ty }
    }

    /// The types of the numbers and pointers in the descriptor of `ty`.
    pub fn field_types(rewriter: &ConversionRewriter<'_>, ty: Type) -> Vec<Type> {
        fields(ty, rewriter.index_type()).into_iter().map(|(_, ty)| ty).collect()
    }

    /// Each of its numbers and pointers, in order.
    pub fn fields(self, rewriter: &mut ConversionRewriter<'_>) -> Vec<ValueId> {
        let fields = fields(self.ty, rewriter.index_type());
        fields.iter().map(|(position, ty)| rewriter.extract(self.value, position, *ty)).collect()
    }

    /// The struct.
    pub fn value(self) -> ValueId {
        self.value
    }

    /// The memref type.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// The lowered type of an element.
    pub fn element_type(self, rewriter: &ConversionRewriter<'_>) -> Type {
        rewriter.converted_type(self.ty.element_type_or_self())
    }

    #[track_caller]
    fn layout(self) -> StridedLayout {
        StridedLayout::of(self.ty).expect("only a ranked memref has an offset and strides")
    }

    /// How many dimensions it has.
    pub fn rank(self, rewriter: &mut ConversionRewriter<'_>) -> ValueId {
        match self.ty.shape() {
            Some(shape) => rewriter.index_constant(shape.len() as i64),
            None => rewriter.extract(self.value, &[0], rewriter.index_type()),
        }
    }

    /// The pointer to free.
    pub fn allocated_pointer(self, rewriter: &mut ConversionRewriter<'_>) -> ValueId {
        self.pointer(rewriter, ALLOCATED)
    }

    /// The pointer from which the offset counts.
    pub fn aligned_pointer(self, rewriter: &mut ConversionRewriter<'_>) -> ValueId {
        self.pointer(rewriter, ALIGNED)
    }

    fn pointer(self, rewriter: &mut ConversionRewriter<'_>, field: i64) -> ValueId {
        let ty = types::pointer_into(self.ty);
        if self.ty.shape().is_some() {
            return rewriter.extract(self.value, &[field], ty);
        }
        let ranked = unranked::pointee(rewriter, self);
        let address = rewriter.advance_by(ranked, ty, field as i32);
        rewriter.load(address, ty)
    }

    fn number(self, rewriter: &mut ConversionRewriter<'_>, known: i64, position: &[i64]) -> ValueId {
        if known == DYNAMIC {
            rewriter.extract(self.value, position, rewriter.index_type())
        } else {
            rewriter.index_constant(known)
        }
    }

    fn numbers(self, rewriter: &mut ConversionRewriter<'_>, known: &[i64], array: i64) -> Vec<ValueId> {
        (0..).zip(known).map(|(dimension, &known)| self.number(rewriter, known, &[array, dimension])).collect()
    }

    /// How many elements come before the first. Panics if it is unranked.
    #[track_caller]
    pub fn offset(self, rewriter: &mut ConversionRewriter<'_>) -> ValueId {
        self.number(rewriter, self.layout().offset, &[OFFSET])
    }

    /// The size of each dimension. Panics if it is unranked.
    #[track_caller]
    pub fn sizes(self, rewriter: &mut ConversionRewriter<'_>) -> Vec<ValueId> {
        self.numbers(rewriter, self.ty.shape().expect("only a ranked memref has sizes"), SIZES)
    }

    /// The stride of each dimension. Panics if it is unranked.
    #[track_caller]
    pub fn strides(self, rewriter: &mut ConversionRewriter<'_>) -> Vec<ValueId> {
        self.numbers(rewriter, &self.layout().strides, STRIDES)
    }

    /// The address of an element, by indices that are lowered or not; with none, of the first. Panics if it is unranked.
    #[track_caller]
    pub fn element_address(self, rewriter: &mut ConversionRewriter<'_>, indices: &[ValueId]) -> ValueId {
        let layout = self.layout();
        let mut position = (layout.offset != 0).then(|| self.offset(rewriter));
        for (dimension, (&index, &stride)) in (0..).zip(indices.iter().zip(&layout.strides)) {
            let mut term = rewriter.converted(index);
            if stride != 1 {
                let stride = self.number(rewriter, stride, &[STRIDES, dimension]);
                term = rewriter.binary::<llvm::MulOp>(term, stride);
            }
            position = Some(position.map_or(term, |sum| rewriter.binary::<llvm::AddOp>(sum, term)));
        }
        let base = self.aligned_pointer(rewriter);
        position.map_or(base, |position| rewriter.advance(base, self.element_type(rewriter), position))
    }
}
