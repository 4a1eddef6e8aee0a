//! Hashing an op's shell and types. The verifier and the printer do it for every op, so it reads the records directly.

use std::sync::LazyLock;

use super::Op;
use super::arena::{UseRecord, ValueRecord};
use crate::Type;

/// A randomly keyed 64-bit hash, built a word at a time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    /// The same throughout the process.
    #[inline]
    fn default() -> Self {
        static KEY: LazyLock<u64> = LazyLock::new(crate::uniquer::random_key);
        Self(*KEY)
    }
}

impl Fingerprint {
    /// Adds a word.
    #[inline(always)]
    pub fn with(self, word: u64) -> Self {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// Adds a type.
    #[inline(always)]
    pub fn with_type(self, ty: Type) -> Self {
        self.with(ty.0.position().into())
    }

    /// Adds the op's shell, and the types of its operands and results.
    #[inline(always)]
    pub fn with_op(self, op: Op<'_>) -> Self {
        let (operands, results) = op.value_records();
        let mut print = self.with(op.shell().address() ^ (operands.len() as u64) << 48);
        for operand in operands {
            print = print.with_type(op.data.values[operand.target as usize].ty);
        }
        results.iter().fold(print, |print, result| print.with_type(result.ty))
    }

    /// The hash so far.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }
}

impl<'a> Op<'a> {
    #[inline(always)]
    fn value_records(self) -> (&'a [UseRecord], &'a [ValueRecord]) {
        let record = self.record();
        (
            &self.data.uses[record.first_operand as usize..][..record.operand_count as usize],
            &self.data.values[record.first_result as usize..][..record.shell.0.result_count as usize],
        )
    }

    /// Whether these are the types of its operands, then of its results.
    #[doc(hidden)]
    #[inline]
    pub fn has_types(self, types: &[Type]) -> bool {
        let (operands, results) = self.value_records();
        let Some((given, made)) = types.split_at_checked(operands.len()) else { return false };
        made.len() == results.len()
            && operands.iter().zip(given).all(|(operand, &ty)| self.data.values[operand.target as usize].ty == ty)
            && results.iter().zip(made).all(|(result, &ty)| result.ty == ty)
    }
}
