//! The dimensions of vectors, and positions in them.

use std::fmt;

pub use mlirs::dialects::tensor::shape_of;
use mlirs::{Attribute, Type, VectorType};
use smallvec::SmallVec;

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim {
    /// How many lanes it has, or has at least if it is scalable.
    pub size: i64,
    /// Whether the size is multiplied by `vector.vscale`.
    pub is_scalable: bool,
}

impl Dim {
    /// A dimension of exactly one lane.
    pub const UNIT: Self = Self::fixed(1);

    /// A dimension that is not scalable.
    pub const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

pub(super) type Dims = SmallVec<[Dim; 4]>;

/// The dimensions of a vector; none for another type.
pub fn dims(ty: Type) -> SmallVec<[Dim; 4]> {
    let Some(vector) = ty.downcast::<VectorType>() else { return Dims::new() };
    let dim = |(at, &size): (usize, &i64)| Dim { size, is_scalable: vector.scalable_dims().get(at) == Some(&true) };
    vector.shape().iter().enumerate().map(dim).collect()
}

pub(super) fn rank(ty: Type) -> usize {
    shape_of(ty).len()
}

/// How many elements a vector has, leaving `vscale` aside; 1 for a scalar.
pub fn lane_count(ty: Type) -> i64 {
    shape_of(ty).iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// A vector type. It panics unless the sizes are positive and a vector can hold `element`.
#[track_caller]
pub fn vector_type(dims: &[Dim], element: Type) -> Type {
    let shape: SmallVec<[i64; 4]> = dims.iter().map(|dim| dim.size).collect();
    let scalable: SmallVec<[bool; 4]> = dims.iter().map(|dim| dim.is_scalable).collect();
    Type::scalable_vector(&shape, &scalable, element).expect("the parts are those of a vector")
}

/// As [`vector_type`], but `element` itself if there is no dimension.
#[track_caller]
pub fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_type(dims, element) }
}

/// How many elements come before `position`, row by row. Dimensions for which it has no number count as 0.
pub fn linearize(shape: &[i64], position: &[i64]) -> i64 {
    let step = |before: i64, (at, &size): (usize, &i64)| {
        before.saturating_mul(size).saturating_add(position.get(at).copied().unwrap_or(0))
    };
    shape.iter().enumerate().fold(0, step)
}

/// The position of the element that has so many `before` it.
pub fn delinearize(shape: &[i64], mut before: i64) -> Vec<i64> {
    let mut position = vec![0; shape.len()];
    for (number, &size) in position.iter_mut().zip(shape).rev() {
        *number = before % size;
        before /= size;
    }
    position
}

/// The numbers in an array of integer attributes, such as the offsets of a slice.
pub fn integers(list: &[Attribute]) -> Vec<i64> {
    list.iter().filter_map(|number| number.as_i64()).collect()
}

/// The first pair of dimensions that keeps `source` from being broadcast to `target`, which has at least its rank.
pub(super) fn broadcast_mismatch(source: &[Dim], target: &[Dim]) -> Option<(Dim, Dim)> {
    let pairs = source.iter().copied().zip(target[target.len() - source.len()..].iter().copied());
    pairs.into_iter().find(|&(from, to)| from != to && from != Dim::UNIT)
}

pub(super) fn can_broadcast(source: Type, target: Type) -> bool {
    target.is_vector() && rank(source) <= rank(target) && broadcast_mismatch(&dims(source), &dims(target)).is_none()
}

/// Whether a transposition moves only dimensions of one lane, so that the elements keep their order.
pub(super) fn keeps_order(source: Type, permutation: impl Iterator<Item = i64>) -> bool {
    let source = dims(source);
    permutation.filter(|&from| source[from as usize] != Dim::UNIT).is_sorted()
}
