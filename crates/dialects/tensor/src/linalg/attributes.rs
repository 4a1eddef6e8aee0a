//! The lists that ops keep in attributes.

use mlirs::interfaces::affine::Map;
use mlirs::{Attribute, Op};
use smallvec::SmallVec;

pub(super) fn maps_attribute(maps: &[Map]) -> Attribute {
    Attribute::array(&maps.iter().map(Map::to_attribute).collect::<SmallVec<[Attribute; 8]>>())
}

/// The numbers in the attribute `name`.
pub(super) fn integers(op: Op<'_>, name: &str) -> Vec<i64> {
    op.attribute(name).and_then(Attribute::as_dense_array).into_iter().flat_map(|array| array.integers()).collect()
}

/// The dimensions in the attribute `name` of a valid op.
pub(super) fn positions(op: Op<'_>, name: &str) -> Vec<usize> {
    integers(op, name).into_iter().map(|position| position as usize).collect()
}
