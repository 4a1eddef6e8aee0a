//! What `fir`'s ops must satisfy beyond their `.td`.

mod arrays;
mod boxes;
mod control;
mod memory;
mod symbols;
mod values;
mod variables;

use mlirs::{Op, Result, Type, Value};

use super::query::FortranType;
#[allow(unused_imports, reason = "only `hlfir` uses it")]
pub(crate) use variables::Declaration;

/// Returns an error of `$op` unless a condition holds.
macro_rules! require {
    ($op:expr, $holds:expr, $($message:tt)+) => {
        match $holds {
            true => {}
            false => return Err($op.error(format_args!($($message)+))),
        }
    };
}
pub(crate) use require;

/// The integer that an `arith.constant` gives.
pub(crate) fn constant_integer(value: Value<'_>) -> Option<i64> {
    value.defining_op().filter(|op| op.is::<mlirs::dialects::arith::ConstantOp<'_>>())?.attribute("value")?.as_i64()
}

/// How many lengths must be given for a scalar of this type.
fn missing_length_count(scalar: Type) -> usize {
    scalar.length_parameter_count() + usize::from(scalar.has_dynamic_length())
}

/// Checks that `count` lengths complete an array, or its address. A descriptor holds its own.
fn check_lengths(op: Op<'_>, array: Type, count: usize) -> Result {
    let mut scalar = array.without_array();
    while let Some(pointee) = scalar.pointee() {
        scalar = pointee.without_array();
    }
    require!(op, count == missing_length_count(scalar), "invalid type parameters");
    Ok(())
}
