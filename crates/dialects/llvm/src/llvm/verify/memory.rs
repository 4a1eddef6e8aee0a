//! Addresses, and atomic accesses.

use mlirs::{DataLayout, Op, Result, Type, Verify};

use super::super::AtomicOrdering::{self, AcqRel, Acquire, Monotonic, NotAtomic, Release};
use super::super::types::{is_float, is_vector};
use super::super::{
    AllocaOp, ArrayType, AtomicBinOp, AtomicCmpXchgOp, AtomicRMWOp, FenceOp, GEPIndex, GEPNoWrapFlags, GEPOp,
    IntToPtrOp, LoadOp, PointerType, StoreOp, StructType, TargetExtType,
};
use super::require;

impl Verify for AllocaOp<'_> {
    fn verify(self) -> Result {
        let is_valid = self.elem_type().downcast().is_none_or(TargetExtType::supports_memory);
        require(*self, is_valid, "this target extension type cannot be used in alloca")
    }
}

impl Verify for GEPOp<'_> {
    fn verify(self) -> Result {
        let raw = self.raw_constant_indices();
        let dynamic = raw.integers().filter(|&index| index == Self::DYNAMIC_INDEX.into()).count();
        let message = "expected as many dynamic indices as specified in 'rawConstantIndices'";
        require(*self, dynamic == self.dynamic_indices().len(), message)?;
        require(
            *self,
            self.no_wrap_flags() != GEPNoWrapFlags::INBOUNDS_FLAG,
            "'inbounds_flag' cannot be used directly.",
        )?;
        let mut ty = self.elem_type();
        for (position, index) in self.indices().enumerate().skip(1) {
            ty = if let Some(record) = ty.downcast::<StructType>() {
                let GEPIndex::Constant(index) = index else {
                    return Err(self.error(format!("expected index {position} indexing a struct to be constant")));
                };
                let field = record.fields().get(index as usize);
                *field.ok_or_else(|| self.error(format!("index {position} indexing a struct is out of bounds")))?
            } else {
                let element =
                    ty.downcast().map(ArrayType::element_type).or(ty.element_type().filter(|_| ty.is_vector()));
                element.ok_or_else(|| self.error(format!("type '{ty}' cannot be indexed (index #{position})")))?
            };
        }
        Ok(())
    }
}

fn verify_dereferenceable(op: Op<'_>, is_promised: bool) -> Result {
    require(
        op,
        !is_promised || op.result(0).ty().is::<PointerType>(),
        "expected op to return a single LLVM pointer type",
    )
}

impl Verify for IntToPtrOp<'_> {
    fn verify(self) -> Result {
        verify_dereferenceable(*self, self.dereferenceable_attr().is_some())
    }
}

/// Whether a machine can move a value of this type in one step.
fn is_atomic_type(op: Op<'_>, ty: Type) -> bool {
    let bits = match ty.bit_width() {
        Some(bits) if ty.is_integer() || is_float(ty) => Some(bits.into()),
        _ if is_float(ty) || ty.is::<PointerType>() => DataLayout::at(op).of(ty).ok().map(|layout| layout.bits),
        _ => None,
    };
    bits.is_some_and(|bits: u64| bits >= 8 && bits.is_power_of_two())
}

/// What a load or a store says of itself.
struct Access {
    ty: Type,
    ordering: AtomicOrdering,
    is_aligned: bool,
    has_scope: bool,
}

impl Access {
    #[inline]
    fn verify(self, op: Op<'_>, unsupported: AtomicOrdering) -> Result {
        let Self { ty, ordering, is_aligned, has_scope } = self;
        match ordering {
            NotAtomic => require(op, !has_scope, "expected syncscope to be null for non-atomic access"),
            _ if !is_atomic_type(op, ty) => Err(op.error(format!("unsupported type '{ty}' for atomic access"))),
            _ if [unsupported, AcqRel].contains(&ordering) => {
                Err(op.error(format!("unsupported ordering '{ordering}'")))
            }
            _ => require(op, is_aligned, "expected alignment for atomic access"),
        }
    }
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        verify_dereferenceable(*self, self.dereferenceable_attr().is_some())?;
        let (is_aligned, has_scope) = (self.alignment_attr().is_some(), self.syncscope_attr().is_some());
        Access { ty: self.res().ty(), ordering: self.ordering(), is_aligned, has_scope }.verify(*self, Release)
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        let (is_aligned, has_scope) = (self.alignment_attr().is_some(), self.syncscope_attr().is_some());
        Access { ty: self.value().ty(), ordering: self.ordering(), is_aligned, has_scope }.verify(*self, Acquire)
    }
}

fn is_monotonic(ordering: AtomicOrdering) -> bool {
    ordering.value() >= Monotonic.value()
}

impl Verify for AtomicRMWOp<'_> {
    fn verify(self) -> Result {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let (op, ty) = (*self, self.val().ty());
        match self.bin_op() {
            Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum if is_vector(ty) => {
                require(op, !ty.is_scalable_vector(), "expected LLVM IR fixed vector type")?;
                require(
                    op,
                    is_float(ty.element_type_or_self()),
                    "expected LLVM IR floating point type for vector element",
                )
            }
            Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum => {
                require(op, is_float(ty), "expected LLVM IR floating point type")
            }
            Xchg => require(op, is_atomic_type(op, ty), "unexpected LLVM IR type for 'xchg' bin_op"),
            _ => require(op, matches!(ty.integer_width(), Some(8 | 16 | 32 | 64)), "expected LLVM IR integer type"),
        }?;
        require(op, is_monotonic(self.ordering()), "expected at least 'monotonic' ordering")
    }
}

impl Verify for AtomicCmpXchgOp<'_> {
    fn verify(self) -> Result {
        let (op, failure) = (*self, self.failure_ordering());
        require(op, is_atomic_type(op, self.val().ty()), "unexpected LLVM IR type")?;
        let are_monotonic = is_monotonic(self.success_ordering()) && is_monotonic(failure);
        require(op, are_monotonic, "ordering must be at least 'monotonic'")?;
        require(op, !matches!(failure, Release | AcqRel), "failure ordering cannot be 'release' or 'acq_rel'")
    }
}

impl Verify for FenceOp<'_> {
    fn verify(self) -> Result {
        let message = "can be given only acquire, release, acq_rel, and seq_cst orderings";
        require(*self, self.ordering().value() >= Acquire.value(), message)
    }
}
