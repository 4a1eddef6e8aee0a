//! What vectors, tensors and memrefs have in common.

use super::{Type, TypeKind};
use crate::{Attribute, Diagnostic, Result};

/// A size, stride or offset that is known only at run time.
pub const DYNAMIC: i64 = i64::MIN;

/// The product of a shape's sizes; `None` if one is dynamic or the product overflows.
pub fn element_count(shape: &[i64]) -> Option<i64> {
    if shape.contains(&DYNAMIC) {
        return None;
    }
    if shape.contains(&0) {
        return Some(0);
    }
    shape.iter().try_fold(1i64, |product, &size| product.checked_mul(size))
}

impl Type {
    /// Whether this is a vector type.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { .. })
    }

    /// Whether this is a vector type with a scalable dimension.
    pub fn is_scalable_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
    }

    /// Whether this is a tensor type, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. })
    }

    /// Whether this is a memref type, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether this is a vector, tensor or memref type.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.element_type().is_some()
    }

    /// The element type of a vector, tensor or memref.
    pub fn element_type(self) -> Option<Type> {
        match *self.kind() {
            TypeKind::Vector { element, .. }
            | TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The element type of a shaped type; any other type itself.
    pub fn element_type_or_self(self) -> Type {
        self.element_type().unwrap_or(self)
    }

    /// The shape of a ranked vector, tensor or memref.
    #[inline]
    pub fn shape(self) -> Option<&'static [i64]> {
        match *self.kind() {
            TypeKind::Vector { shape, .. } | TypeKind::RankedTensor { shape, .. } | TypeKind::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// Whether this type has a shape with no dynamic size.
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of elements in a static shape, if it fits.
    pub fn element_count(self) -> Option<i64> {
        element_count(self.shape()?)
    }

    /// A memref's memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute> {
        match *self.kind() {
            TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => memory_space,
            _ => None,
        }
    }

    /// The same container of another element type. For a type that is not shaped, `element` itself.
    pub fn with_element_type(self, element: Type) -> Result<Type> {
        match *self.kind() {
            TypeKind::Vector { shape, scalable, .. } => Self::scalable_vector(shape, scalable, element),
            TypeKind::RankedTensor { shape, encoding, .. } => Self::tensor(shape, element, encoding),
            TypeKind::UnrankedTensor { .. } => Self::unranked_tensor(element),
            TypeKind::MemRef { shape, layout, memory_space, .. } => Self::memref(shape, element, layout, memory_space),
            TypeKind::UnrankedMemRef { memory_space, .. } => Self::unranked_memref(element, memory_space),
            _ => Ok(element),
        }
    }

    /// The same kind of container with another shape.
    pub fn with_shape(self, shape: &[i64]) -> Result<Type> {
        match *self.kind() {
            TypeKind::Vector { scalable, element, .. } if scalable.len() == shape.len() => {
                Self::scalable_vector(shape, scalable, element)
            }
            TypeKind::Vector { element, .. } => Self::vector(shape, element),
            TypeKind::RankedTensor { element, encoding, .. } => Self::tensor(shape, element, encoding),
            TypeKind::UnrankedTensor { element } => Self::tensor(shape, element, None),
            TypeKind::MemRef { element, layout, memory_space, .. } => {
                Self::memref(shape, element, layout, memory_space)
            }
            TypeKind::UnrankedMemRef { element, memory_space } => Self::memref(shape, element, None, memory_space),
            _ => Err(Diagnostic::error(format!("'{self}' has no shape"))),
        }
    }
}
