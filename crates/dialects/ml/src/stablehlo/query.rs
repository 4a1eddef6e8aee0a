//! Reading lists of numbers out of attributes and constants.

use mlirs::pass::constant_value;
use mlirs::{Attribute, Value};

use crate::elements::{MAX_LIST_LENGTH, is_unsigned};

/// The elements of a dense array or tensor of integers, in row-major order.
pub fn integers(attribute: Attribute) -> Option<Vec<i64>> {
    if let Some(array) = attribute.as_dense_array() {
        return Some(array.integers().collect());
    }
    let dense = attribute.as_dense().filter(|dense| !dense.is_splat() || dense.len() <= MAX_LIST_LENGTH)?;
    dense.values().map(integer).collect()
}

/// The elements of a tensor of integers, if a constant op gives it.
pub fn constant_integers(value: Value<'_>) -> Option<Vec<i64>> {
    integers(constant_value(value)?)
}

/// The number that an integer attribute stands for, by the signedness of its type.
pub(crate) fn integer(attribute: Attribute) -> Option<i64> {
    let bits = attribute.as_wide_int()?;
    if is_unsigned(attribute.ty()?) { i64::try_from(bits.to_u64()?).ok() } else { bits.to_i64() }
}
