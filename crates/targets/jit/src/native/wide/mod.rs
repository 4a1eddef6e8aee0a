//! A code generator for AVX2 and AVX-512, since Cranelift's vectors have only 128 bits.
//! It also does better on scalar loops over buffers, since it takes their addresses apart.
//!
//! It takes Cranelift IR with wider types, and knows the instructions that numeric kernels are made of. For a function
//! with any other it gives `None`, and Cranelift compiles that one with narrow vectors.
//!
//! One pass selects instructions, shares those that repeat and lifts them out of loops. `regalloc2` assigns registers.

mod addresses;
mod allocate;
mod control;
mod division;
mod emit;
mod encode;
mod instruction;
mod permute;
mod scalars;
mod select;
mod vectors;

use cranelift_codegen::ir::{self, ExternalName, UserExternalName};

use super::backend::{Code, Target};

/// What Cranelift IR has no instruction for. It is written as a call, whose signature has the types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intrinsic {
    /// `(a, b, bits)`: the lanes of `b` whose bit is set in a constant, and the others of `a`.
    Blend,
    /// The low lanes as another type, which is not a narrower integer. Integers are signed.
    Convert,
    /// The low lanes as wider integers, filled with zeros.
    ExtendUnsigned,
    FromHalf,
    /// `(address, mask)`. The other lanes are zero.
    MaskedLoad,
    /// `(address, mask, value)`.
    MaskedStore,
    /// `a > b ? a : b`.
    Max,
    /// `a < b ? a : b`.
    Min,
    /// `(source, indices)`: for each byte of the result, a constant gives one of the source, or [`ANY_BYTE`].
    Permute,
    /// These three have an amount for each lane.
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    ToHalf,
}

/// The index for a byte whose value does not matter.
pub(super) const ANY_BYTE: u8 = 0x80;

impl Intrinsic {
    const NAMESPACE: u32 = u32::MAX;
    const ALL: [Self; 13] = [
        Self::Blend,
        Self::Convert,
        Self::ExtendUnsigned,
        Self::FromHalf,
        Self::MaskedLoad,
        Self::MaskedStore,
        Self::Max,
        Self::Min,
        Self::Permute,
        Self::ShiftLeft,
        Self::ShiftRight,
        Self::ShiftRightSigned,
        Self::ToHalf,
    ];

    pub(super) fn name(self) -> UserExternalName {
        UserExternalName::new(Self::NAMESPACE, self as u32)
    }
}

enum Callee {
    Intrinsic(Intrinsic),
    Function(Target),
}

impl Callee {
    fn of(function: &ir::Function, callee: ir::FuncRef) -> Option<Self> {
        let ExternalName::User(name) = function.dfg.ext_funcs[callee].name else { return None };
        let name = &function.params.user_named_funcs()[name];
        if name.namespace != Intrinsic::NAMESPACE {
            return Some(Self::Function(Target::named(name)));
        }
        Intrinsic::ALL.into_iter().find(|intrinsic| intrinsic.name() == *name).map(Self::Intrinsic)
    }
}

/// Compiles a function, unless it has an instruction or a type that only Cranelift knows.
pub(super) fn compile(function: &mut ir::Function, name: Target, has_avx512: bool) -> Option<Code> {
    function.dfg.resolve_all_aliases();
    let program = select::select(function, has_avx512)?;
    let allocation = allocate::allocate(&program)?;
    emit::emit(&program, &allocation, name)
}
