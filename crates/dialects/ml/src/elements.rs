//! What `stablehlo` and `tosa` both take integers to mean.

use mlirs::{Signedness, Type};

/// Lists of sizes are short. A longer constant, which a splat makes cheap to write, is left unread.
pub(crate) const MAX_LIST_LENGTH: u64 = 1 << 12;

/// Booleans count as unsigned, and other signless integers as signed.
pub(crate) fn is_unsigned(element: Type) -> bool {
    element == Type::I1 || element.signedness() == Some(Signedness::Unsigned)
}
