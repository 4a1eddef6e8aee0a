//! The checks on each op.

mod arithmetic;
mod masks;
mod memory;
mod parts;

/// Refuses `op` with a message, unless the condition holds.
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}
use require;

/// The width of a number or a pointer. Data layouts are not asked.
fn bit_width(element: mlirs::Type) -> i128 {
    element.constant_width().unwrap_or(64).into()
}

/// The bits in one row of the last dimension.
fn row_bits(vector: mlirs::Type) -> i128 {
    bit_width(vector.element_type_or_self()) * i128::from(*super::shape_of(vector).last().unwrap_or(&1))
}
