//! What the types and constant operands of ops say.

use mlirs::dialects::quant::Storage;
use mlirs::pass::constant_value;
use mlirs::{DYNAMIC, Region, Signedness, Type, Value, Values};

use super::YieldOp;
use crate::elements::MAX_LIST_LENGTH;

/// The type of the elements of `ty`; for quantized ones, the integer type that stores them, unsigned if they are.
pub fn storage_type(ty: Type) -> Type {
    let element = ty.element_type_or_self();
    match Storage::of(element) {
        Some(storage) if storage.is_signed => storage.ty,
        Some(storage) => Type::integer_with(storage.width(), Signedness::Unsigned).unwrap_or(storage.ty),
        None => element,
    }
}

/// The entries of a constant shape, or of a short constant tensor of integers.
pub fn constant_integers(value: Value<'_>) -> Option<Vec<i64>> {
    let dense = constant_value(value)?.as_dense().filter(|dense| dense.len() <= MAX_LIST_LENGTH)?;
    dense.values().map(|element| element.as_wide_int()?.to_i64()).collect()
}

/// A constant zero point, read as signed. A float one is 0 or else -1.
pub fn zero_point(value: Value<'_>) -> Option<i64> {
    let element = constant_value(value)?.as_dense()?.get(0)?;
    match element.as_float() {
        Some(float) => Some(if float.is_zero() { 0 } else { -1 }),
        None => element.as_wide_int()?.to_i64(),
    }
}

pub(super) fn shape_of(value: Value<'_>) -> Option<&'static [i64]> {
    value.ty().shape()
}

/// One size of a tensor; unknown if it lacks that dimension.
pub(super) fn size_of(value: Value<'_>, dimension: usize) -> i64 {
    shape_of(value).and_then(|shape| shape.get(dimension).copied()).unwrap_or(DYNAMIC)
}

pub(super) fn element_of(value: Value<'_>) -> Type {
    value.ty().element_type_or_self()
}

/// A size that is not dynamic, wide enough that sums of products of two do not overflow.
pub(super) fn known(size: i64) -> Option<i128> {
    (size != DYNAMIC).then_some(size.into())
}

/// Whether both sizes are known, and not the same.
pub(super) fn differ(left: i64, right: i64) -> bool {
    left != DYNAMIC && right != DYNAMIC && left != right
}

/// Whether one tensor could have both shapes. `None` is unranked.
pub(super) fn are_compatible(left: Option<&[i64]>, right: Option<&[i64]>) -> bool {
    let (Some(left), Some(right)) = (left, right) else { return true };
    left.len() == right.len() && !left.iter().zip(right).any(|(&left, &right)| differ(left, right))
}

/// `numbers` with commas between, and `?` for a dynamic one.
pub(super) fn listed(numbers: &[i64]) -> String {
    let text = |&number: &i64| if number == DYNAMIC { "?".to_owned() } else { number.to_string() };
    numbers.iter().map(text).collect::<Vec<_>>().join(", ")
}

/// The numbers of an op's dense array attribute.
pub(super) fn numbers(array: mlirs::DenseArray<'_>) -> Vec<i64> {
    array.integers().collect()
}

/// What the `tosa.yield` of a region gives.
pub(super) fn yielded(region: Region<'_>) -> Option<Values<'_>> {
    Some(region.entry_block()?.last_op()?.downcast::<YieldOp>()?.operands())
}
