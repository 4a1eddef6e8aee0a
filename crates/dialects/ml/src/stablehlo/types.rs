//! When two types may describe one value, given dynamic sizes, their bounds, and quantization.

use mlirs::dialects::quant::{Granularity, UniformType};
use mlirs::{ComplexType, DYNAMIC, Diagnostic, RankedTensorType, Result, TupleType, Type};

use super::TypeExtensionsAttr;

/// What is known of one dimension's size. Only a dynamic size has a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dim {
    pub size: i64,
    pub bound: i64,
}

impl Dim {
    pub const UNKNOWN: Self = Self::sized(DYNAMIC);

    pub const fn sized(size: i64) -> Self {
        Self { size, bound: DYNAMIC }
    }

    pub const fn bounded(bound: i64) -> Self {
        Self { size: DYNAMIC, bound }
    }

    pub fn is_static(self) -> bool {
        self.size != DYNAMIC
    }

    /// The size, or else the bound, or else `DYNAMIC`.
    pub fn limit(self) -> i64 {
        if self.is_static() { self.size } else { self.bound }
    }

    /// Applies a rising function to the size or the bound, whichever is known.
    pub fn map(self, function: impl FnOnce(i64) -> Result<i64>) -> Result<Self> {
        match self.limit() {
            DYNAMIC => Ok(self),
            size if self.is_static() => function(size).map(Self::sized),
            bound => function(bound).map(Self::bounded),
        }
    }

    /// All that the two say together, unless they contradict each other.
    pub fn meet(self, other: Self) -> Option<Self> {
        match (self.is_static(), other.is_static()) {
            (true, true) => (self.size == other.size).then_some(self),
            (true, false) => (other.bound == DYNAMIC || self.size <= other.bound).then_some(self),
            (false, true) => other.meet(self),
            (false, false) if self.bound == DYNAMIC => Some(other),
            (false, false) if other.bound == DYNAMIC => Some(self),
            (false, false) => Some(Self::bounded(self.bound.min(other.bound))),
        }
    }

    /// What holds whichever of the two is so.
    pub fn join(self, other: Self) -> Self {
        if self == other {
            return self;
        }
        if self.limit() == DYNAMIC || other.limit() == DYNAMIC {
            return Self::UNKNOWN;
        }
        Self::bounded(self.limit().max(other.limit()))
    }
}

/// The bound on each size of a tensor type, with `DYNAMIC` where there is none. It is empty for a type with no bounds.
pub fn bounds(ty: Type) -> &'static [i64] {
    let encoding = ty.downcast().and_then(RankedTensorType::encoding);
    encoding.and_then(|encoding| encoding.downcast()).map_or(&[], TypeExtensionsAttr::bounds)
}

/// The sizes of a ranked type; none for another.
pub(crate) fn shape(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

pub(crate) fn rank(ty: Type) -> usize {
    shape(ty).len()
}

pub(crate) fn element(ty: Type) -> Type {
    ty.element_type_or_self()
}

pub(crate) fn dims(ty: Type) -> Vec<Dim> {
    let bounds = bounds(ty);
    let dim = |(index, &size): (usize, &i64)| Dim { size, bound: bounds.get(index).copied().unwrap_or(DYNAMIC) };
    shape(ty).iter().enumerate().map(dim).collect()
}

pub(crate) fn tensor(dims: &[Dim], element: Type) -> Result<Type> {
    let sizes: Vec<i64> = dims.iter().map(|dim| dim.size).collect();
    let bounds: Vec<i64> = dims.iter().map(|dim| dim.bound).collect();
    let has_bounds = bounds.iter().any(|&bound| bound != DYNAMIC);
    Type::tensor(&sizes, element, has_bounds.then(|| TypeExtensionsAttr::get(&bounds).into()))
}

/// The type of each part of a complex number; any other type itself.
pub(crate) fn real_type(element: Type) -> Type {
    element.downcast().map_or(element, ComplexType::element_type)
}

/// The quantized type of `ty` or of its elements.
pub(crate) fn quantized(ty: Type) -> Option<UniformType> {
    element(ty).downcast()
}

/// The dimension along which the scale of `ty` or of its elements varies.
pub(crate) fn quantized_axis(ty: Type) -> Option<i64> {
    match quantized(ty)?.granularity() {
        Granularity::PerAxis(axis) => Some(axis),
        _ => None,
    }
}

/// How many bits one element of a tensor takes.
pub(crate) fn element_width(ty: Type) -> u32 {
    let element = element(ty);
    let stored = quantized(ty).map_or(real_type(element), |quantized| quantized.storage().ty);
    stored.bit_width().unwrap_or(0) * if element.is::<ComplexType>() { 2 } else { 1 }
}

pub(super) fn is_static_or_once_bounded(ty: Type) -> bool {
    let dynamic: Vec<Dim> = dims(ty).into_iter().filter(|dim| !dim.is_static()).collect();
    dynamic.len() <= 1 && dynamic.iter().all(|dim| dim.bound != DYNAMIC)
}

pub(crate) fn sizes_agree(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

pub(crate) fn shapes_agree(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| sizes_agree(left, right))
}

/// Whether two shaped types can have the same sizes at run time.
pub(crate) fn have_compatible_shapes(left: Type, right: Type) -> bool {
    let (Some(left_shape), Some(right_shape)) = (left.shape(), right.shape()) else { return true };
    shapes_agree(left_shape, right_shape) && dims(left).iter().zip(dims(right)).all(|(a, b)| a.meet(b).is_some())
}

/// Quantized elements may differ in their scales and zero points, and in which axis has them.
pub(crate) fn have_compatible_elements(left: Type, right: Type) -> bool {
    let (Some(left), Some(right)) = (quantized(left), quantized(right)) else { return element(left) == element(right) };
    left.storage() == right.storage()
        && left.expressed_type() == right.expressed_type()
        && quantized_axis(*left).is_some() == quantized_axis(*right).is_some()
}

/// Whether a value of one type may stand where the other is inferred: they differ at most in which sizes are known, and
/// in scales and zero points.
pub fn are_compatible(left: Type, right: Type) -> bool {
    if left == right {
        return true;
    }
    if let (Some(left), Some(right)) = (left.downcast::<TupleType>(), right.downcast::<TupleType>()) {
        return are_all_compatible(left.types(), right.types());
    }
    let is_same_kind = left.is_tensor() && right.is_tensor() || left.is_memref() && right.is_memref();
    is_same_kind && have_compatible_shapes(left, right) && have_compatible_elements(left, right)
}

pub(crate) fn are_all_compatible(left: &[Type], right: &[Type]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| are_compatible(left, right))
}

/// The type that says all that `types` do about one shape. It has the elements of the first.
pub(crate) fn most_specific(types: &[Type]) -> Result<Type> {
    let Some(&first) = types.first() else { return Err(Diagnostic::error("expected at least one operand")) };
    let mut ranked = types.iter().copied().filter(|ty| ty.shape().is_some());
    let Some(model) = ranked.next().filter(|_| types.iter().any(|&ty| ty != first)) else { return Ok(first) };
    let mut known = dims(model);
    for other in ranked {
        let met: Option<Vec<Dim>> = known.iter().zip(dims(other)).map(|(a, b)| a.meet(b)).collect();
        known = met
            .filter(|_| rank(other) == rank(model))
            .ok_or_else(|| Diagnostic::error(format!("requires compatible shapes, but got '{model}' and '{other}'")))?;
    }
    tensor(&known, element(first))
}
