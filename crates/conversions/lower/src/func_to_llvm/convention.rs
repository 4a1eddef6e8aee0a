//! How functions pass memrefs and several results.

use mlirs::dialects::memref::StridedLayout;
use mlirs::pass::ConversionRewriter;
use mlirs::{Build, DYNAMIC, Op, Result, Type, ValueId};
use smallvec::{SmallVec, smallvec};

use crate::building::Operands;
use crate::llvm_common::{mixed, types};
use crate::{LlvmRewriter, MemRefDescriptor};

pub(crate) const BARE_POINTERS: &str = "llvm.bareptr";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    /// A memref is passed field by field, and returned as its descriptor.
    Descriptors,
    /// A memref is its aligned pointer, and its type says the rest.
    BarePointers,
}

impl Convention {
    /// That of a function, or with `None` of an indirect call.
    pub(super) fn of(rewriter: &ConversionRewriter<'_>, function: Option<Op<'_>>) -> Self {
        let is_marked = function.is_some_and(|function| function.discardable_attributes().get(BARE_POINTERS).is_some());
        if is_marked || rewriter.options().uses_bare_pointers { Self::BarePointers } else { Self::Descriptors }
    }

    pub(super) fn is_bare(self, ty: Type) -> bool {
        self == Self::BarePointers && ty.is_memref()
    }

    /// Refuses a function or a call that has a type which cannot be passed in this way.
    pub(super) fn check(self, op: Op<'_>, types: impl Iterator<Item = Type>) -> Result {
        for ty in types.filter(|&ty| self.is_bare(ty)) {
            if static_numbers(ty).is_none_or(|numbers| numbers.contains(&DYNAMIC)) {
                let error = op.error(format!("cannot pass '{ty}' as a bare pointer ('{BARE_POINTERS}')"));
                return Err(error.with_note(None, "its sizes, strides and offset must all be static"));
            }
        }
        Ok(())
    }

    pub(super) fn parameter_types(self, rewriter: &ConversionRewriter<'_>, ty: Type) -> SmallVec<[Type; 4]> {
        if self == Self::Descriptors && ty.is_memref() {
            return MemRefDescriptor::field_types(rewriter, ty).into();
        }
        smallvec![self.result_type(rewriter, ty)]
    }

    pub(super) fn result_type(self, rewriter: &ConversionRewriter<'_>, ty: Type) -> Type {
        if self.is_bare(ty) { types::pointer_into(ty) } else { rewriter.converted_type(ty) }
    }

    /// The one type that a function returns for `results`.
    pub(super) fn packed_type(self, rewriter: &ConversionRewriter<'_>, results: &[Type]) -> Result<Option<Type>> {
        if results.len() < 2 {
            return Ok(results.first().map(|&ty| self.result_type(rewriter, ty)));
        }
        let lowered: Vec<Type> = results.iter().map(|&ty| self.result_type(rewriter, ty)).collect();
        match types::structure(rewriter.context(), &lowered) {
            None => Err(rewriter.location().error("these results cannot be returned together in the llvm dialect")),
            packed => Ok(packed),
        }
    }

    /// The arguments that stand for a lowered value whose type was `ty`.
    pub(super) fn spread(self, rewriter: &mut ConversionRewriter<'_>, value: ValueId, ty: Type) -> Operands {
        match self {
            _ if !ty.is_memref() => smallvec![value],
            Self::Descriptors => MemRefDescriptor::new(value, ty).fields(rewriter).into(),
            Self::BarePointers => smallvec![MemRefDescriptor::new(value, ty).aligned_pointer(rewriter)],
        }
    }

    /// One lowered value for each of `inputs`, from the parameters of a function.
    pub(super) fn gather(
        self,
        rewriter: &mut ConversionRewriter<'_>,
        mut parameters: &[ValueId],
        inputs: &[Type],
    ) -> Vec<ValueId> {
        let mut values = Vec::with_capacity(inputs.len());
        for &ty in inputs {
            let (own, rest) = parameters.split_at(self.parameter_types(rewriter, ty).len());
            parameters = rest;
            values.push(match self {
                _ if !ty.is_memref() => own[0],
                Self::Descriptors => MemRefDescriptor::from_fields(rewriter, ty, own).value(),
                Self::BarePointers => descriptor_at(rewriter, own[0], ty),
            });
        }
        values
    }
}

/// The offset, the sizes and the strides that a ranked type states.
fn static_numbers(ty: Type) -> Option<Vec<i64>> {
    let layout = StridedLayout::of(ty)?;
    Some([&[layout.offset], ty.shape()?, &layout.strides].concat())
}

/// The descriptor of a memref that came as a bare pointer.
pub(super) fn descriptor_at(rewriter: &mut ConversionRewriter<'_>, pointer: ValueId, ty: Type) -> ValueId {
    let numbers = mixed(rewriter, static_numbers(ty).expect("the type has been checked"), &[]);
    MemRefDescriptor::from_fields(rewriter, ty, &[&[pointer; 2], &numbers[..]].concat()).value()
}
