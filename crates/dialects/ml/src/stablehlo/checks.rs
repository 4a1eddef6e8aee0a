//! Checks that many ops share.

use mlirs::{Attribute, DenseArray, Op, Region, Result, Type};

use super::types::{Dim, dims, have_compatible_elements, have_compatible_shapes, most_specific, rank};

/// Returns an error about `$op` unless the condition holds.
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

pub(crate) fn list(array: DenseArray<'_>) -> Vec<i64> {
    array.integers().collect()
}

/// `dimension` as an index below `count`.
pub(crate) fn axis(op: Op<'_>, name: &str, dimension: i64, count: usize) -> Result<usize> {
    let index = usize::try_from(dimension).ok().filter(|&index| index < count);
    index.ok_or_else(|| op.error(format_args!("expects {name} to be in range [0, {count}), got: {dimension}")))
}

/// For each index below `count`, whether `dimensions` has it. None may be there twice.
pub(crate) fn axis_set(op: Op<'_>, name: &str, dimensions: &[i64], count: usize) -> Result<Vec<bool>> {
    let mut is_listed = vec![false; count];
    for &dimension in dimensions {
        let is_repeated = std::mem::replace(&mut is_listed[axis(op, name, dimension, count)?], true);
        require!(op, !is_repeated, "has duplicated dimension in {name}: {dimension}");
    }
    Ok(is_listed)
}

/// The dimensions of `ty` that are not in a set.
pub(crate) fn other_dims(ty: Type, is_listed: &[bool]) -> Vec<Dim> {
    dims(ty).into_iter().zip(is_listed).filter(|(_, is_listed)| !**is_listed).map(|(dim, _)| dim).collect()
}

pub(crate) fn check_length(op: Op<'_>, name: &str, length: usize, expected: usize) -> Result {
    require!(op, length == expected, "expects {name} to have {expected} elements, but got {length}");
    Ok(())
}

pub(crate) fn check_scalar(op: Op<'_>, name: &str, ty: Type) -> Result {
    require!(op, rank(ty) == 0, "{name} should be a rank-0 tensor, but got '{ty}'");
    Ok(())
}

/// A computed size, which must fit a type.
pub(crate) fn size(op: Op<'_>, size: i128) -> Result<i64> {
    let fitting = i64::try_from(size).ok().filter(|&size| size >= 0);
    fitting.ok_or_else(|| op.error(format_args!("gives a dimension the invalid size {size}")))
}

pub(crate) fn check_same_elements(op: Op<'_>, types: impl IntoIterator<Item = Type>) -> Result {
    let mut types = types.into_iter();
    let Some(first) = types.next() else { return Ok(()) };
    require!(
        op,
        types.all(|ty| have_compatible_elements(first, ty)),
        "requires compatible element types for all operands and results"
    );
    Ok(())
}

/// The one shape that several tensors have, on the elements of the first.
pub(crate) fn common_shape(op: Op<'_>, name: &str, types: &[Type]) -> Result<Type> {
    require!(op, !types.is_empty(), "expects at least one of {name}");
    let common = most_specific(types).ok().filter(|&it| types.iter().all(|&ty| have_compatible_shapes(it, ty)));
    common.ok_or_else(|| op.error(format_args!("expects all {name} to have compatible shapes")))
}

/// The types that a region of one block returns. Its ops may not have been verified.
pub(crate) fn returned_types(op: Op<'_>, region: Region<'_>) -> Result<Vec<Type>> {
    let end = region.entry_block().and_then(|block| block.last_op());
    let end = end.ok_or_else(|| op.error("expects a non-empty block"))?;
    Ok(end.operands().types().collect())
}

/// Whether `types` is one tensor of a single boolean.
pub(crate) fn is_one_predicate(types: &[Type]) -> bool {
    matches!(types, &[ty] if ty.is_tensor() && ty.shape() == Some(&[]) && ty.element_type() == Some(Type::I1))
}

/// The shape of a tensor attribute.
pub(crate) fn shape_of_attribute(attribute: Attribute) -> &'static [i64] {
    attribute.ty().and_then(Type::shape).unwrap_or_default()
}
