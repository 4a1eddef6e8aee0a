//! The structs that stand for memrefs.
//!
//! A ranked one is `{allocated, aligned, offset, sizes[rank], strides[rank]}`. An unranked one is `{rank, pointer}`, and
//! points to a ranked one.

use crate::dialects::llvm;
use crate::dialects::memref::StridedLayout;
use mlirs_ir::{DYNAMIC, Result, Type, ValueId};

use crate::emitter::Emitter;
use crate::types::{self, WORD_BYTES};

pub(super) const ALLOCATED: i64 = 0;
pub(super) const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
pub(super) const SIZES: i64 = 3;
pub(super) const STRIDES: i64 = 4;

pub(super) fn pointer_type(memref: Type) -> Type {
    types::pointer_into(memref).expect("a rule runs only on types that can be lowered")
}

/// The position and the type of each number and pointer in the descriptor of `ty`, in order.
pub(crate) fn fields(ty: Type) -> Vec<(Vec<i64>, Type)> {
    let Some(shape) = ty.shape() else { return vec![(vec![0], Type::I64), (vec![1], types::pointer())] };
    let head = [(vec![ALLOCATED], pointer_type(ty)), (vec![ALIGNED], pointer_type(ty)), (vec![OFFSET], Type::I64)];
    let extents = |array: i64| (0..shape.len() as i64).map(move |index| (vec![array, index], Type::I64));
    head.into_iter().chain(extents(SIZES)).chain(extents(STRIDES)).collect()
}

/// The descriptor of a memref of type `ty`, from a value for each of its [`fields`].
pub(crate) fn build(e: &mut Emitter<'_>, ty: Type, values: &[ValueId]) -> ValueId {
    let empty = e.value("llvm.mlir.poison", &[], e.convert(ty));
    fields(ty).iter().zip(values).fold(empty, |built, ((position, _), &value)| e.insert(built, position, value))
}

/// The strides of a row-major buffer, and how many elements it has.
pub(super) fn row_major(e: &mut Emitter<'_>, sizes: &[ValueId]) -> (Vec<ValueId>, ValueId) {
    let (mut strides, mut count) = (Vec::new(), e.integer(Type::I64, 1));
    for &size in sizes.iter().rev() {
        strides.push(count);
        count = if strides.len() == 1 { size } else { e.binary("llvm.mul", count, size) };
    }
    strides.reverse();
    (strides, count)
}

/// Each of `numbers`, with the next of `dynamic` for one that is not known.
pub(super) fn mixed(e: &mut Emitter<'_>, numbers: impl IntoIterator<Item = i64>, dynamic: &[ValueId]) -> Vec<ValueId> {
    let mut dynamic = dynamic.iter();
    let each = |number: i64| match (number == DYNAMIC).then(|| dynamic.next()).flatten() {
        Some(&value) => e.lowered(value),
        None => e.integer(Type::I64, number),
    };
    numbers.into_iter().map(each).collect()
}

/// A lowered memref, from which fields are read when they are needed. What its type fixes is a constant.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub(super) value: ValueId,
    pub(super) ty: Type,
}

impl Descriptor {
    pub(super) fn of(e: &mut Emitter<'_>, memref: ValueId) -> Self {
        Self { ty: e.ty(memref), value: e.lowered(memref) }
    }

    pub(super) fn element(self, e: &Emitter<'_>) -> Type {
        e.convert(self.ty.element_type_or_self())
    }

    fn layout(self) -> StridedLayout {
        StridedLayout::of(self.ty).expect("a ranked memref that can be lowered has strides")
    }

    /// Where the ranked descriptor of an unranked memref is.
    pub(super) fn ranked(self, e: &mut Emitter<'_>) -> ValueId {
        e.extract(self.value, &[1], types::pointer())
    }

    pub(super) fn rank(self, e: &mut Emitter<'_>) -> ValueId {
        match self.ty.shape() {
            Some(shape) => e.integer(Type::I64, shape.len() as i64),
            None => e.extract(self.value, &[0], Type::I64),
        }
    }

    /// The field [`ALLOCATED`] or [`ALIGNED`].
    pub(super) fn pointer(self, e: &mut Emitter<'_>, field: i64) -> ValueId {
        let ty = pointer_type(self.ty);
        if self.ty.shape().is_some() {
            return e.extract(self.value, &[field], ty);
        }
        let ranked = self.ranked(e);
        let address = e.advance_by(ranked, ty, field as i32);
        e.value("llvm.load", &[address], ty)
    }

    fn number(self, e: &mut Emitter<'_>, known: i64, position: &[i64]) -> ValueId {
        if known == DYNAMIC { e.extract(self.value, position, Type::I64) } else { e.integer(Type::I64, known) }
    }

    fn numbers(self, e: &mut Emitter<'_>, known: &[i64], array: i64) -> Vec<ValueId> {
        (0..).zip(known).map(|(index, &known)| self.number(e, known, &[array, index])).collect()
    }

    pub(super) fn offset(self, e: &mut Emitter<'_>) -> ValueId {
        self.number(e, self.layout().offset, &[OFFSET])
    }

    pub(super) fn sizes(self, e: &mut Emitter<'_>) -> Vec<ValueId> {
        self.numbers(e, self.ty.shape().unwrap_or_default(), SIZES)
    }

    pub(super) fn strides(self, e: &mut Emitter<'_>) -> Vec<ValueId> {
        self.numbers(e, &self.layout().strides, STRIDES)
    }

    /// The address of an element; with no indices, of the first.
    pub(super) fn address(self, e: &mut Emitter<'_>, indices: &[ValueId]) -> ValueId {
        let layout = self.layout();
        let mut position = (layout.offset != 0).then(|| self.offset(e));
        for (dimension, (&index, &stride)) in (0..).zip(indices.iter().zip(&layout.strides)) {
            let mut term = e.lowered(index);
            if stride != 1 {
                let stride = self.number(e, stride, &[STRIDES, dimension]);
                term = e.binary("llvm.mul", term, stride);
            }
            position = Some(position.map_or(term, |sum| e.binary("llvm.add", sum, term)));
        }
        let base = self.pointer(e, ALIGNED);
        position.map_or(base, |position| e.advance(base, self.element(e), position))
    }

    /// The size of the elements of a contiguous memref.
    pub(super) fn bytes(self, e: &mut Emitter<'_>) -> ValueId {
        let element = e.size_of(self.element(e));
        self.sizes(e).into_iter().fold(element, |bytes, size| e.binary("llvm.mul", bytes, size))
    }

    /// The descriptor of the same memref with no rank, which points into the stack.
    pub(super) fn unranked(self, e: &mut Emitter<'_>) -> ValueId {
        if self.ty.shape().is_none() {
            return self.value;
        }
        let (rank, ranked) = (self.rank(e), e.spill(self.value));
        let ty = types::structure(e.module.context(), &[Type::I64, types::pointer()]);
        e.pack(ty.expect("a struct can hold these"), &[rank, ranked])
    }
}

/// How many words the descriptor of a memref of some rank has.
pub(super) fn word_count(e: &mut Emitter<'_>, rank: ValueId) -> ValueId {
    let (extents, head) = (e.binary("llvm.add", rank, rank), e.integer(Type::I64, SIZES));
    e.binary("llvm.add", extents, head)
}

/// The ranked descriptor that an unranked one points to: its address, its words and its bytes.
fn pointee(e: &mut Emitter<'_>, unranked: ValueId) -> [ValueId; 3] {
    let rank = e.extract(unranked, &[0], Type::I64);
    let (words, word) = (word_count(e, rank), e.integer(Type::I64, WORD_BYTES));
    [e.extract(unranked, &[1], types::pointer()), words, e.binary("llvm.mul", words, word)]
}

/// A function returns an unranked memref with its ranked descriptor on the heap, since its own stack ends.
pub(crate) fn move_to_heap(e: &mut Emitter<'_>, unranked: ValueId) -> Result<ValueId> {
    let [old, _, bytes] = pointee(e, unranked);
    let new = e.call_value("malloc", &[bytes], types::pointer())?;
    llvm::MemcpyOp::build(e, new, old, bytes, false);
    Ok(e.insert(unranked, &[1], new))
}

/// The caller moves it to its own stack.
pub(crate) fn move_to_stack(e: &mut Emitter<'_>, unranked: ValueId) -> Result<ValueId> {
    let [old, words, bytes] = pointee(e, unranked);
    let new = e.alloca(Type::I64, words);
    llvm::MemcpyOp::build(e, new, old, bytes, false);
    e.call("free", &[old], None)?;
    Ok(e.insert(unranked, &[1], new))
}
