//! Typed wrappers of the builtin shaped types. Each derefs and converts to [`Type`], and `ty.downcast()` gives it back.

use super::{Type, TypeKind, field};
use crate::{Attribute, Result};

/// `vector<4x[8]xf32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VectorType(Type);

crate::__wrapper!(VectorType, Type, |ty| matches!(ty.kind(), TypeKind::Vector { .. }));

impl VectorType {
    /// The type of fixed size, if each size is positive and a vector can hold `element`.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(VectorType::get(&[4], Type::F32).is_ok());
    /// assert!(VectorType::get(&[0], Type::F32).is_err());
    /// ```
    pub fn get(shape: &[i64], element: Type) -> Result<Self> {
        Type::vector(shape, element).map(Self)
    }

    /// The size of each dimension.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(VectorType::get(&[4], Type::F32)?.shape(), [4]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn shape(self) -> &'static [i64] {
        field!(self, Vector { shape, .. } => shape)
    }

    /// The type of each element.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(VectorType::get(&[4], Type::F32)?.element_type(), Type::F32);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn element_type(self) -> Type {
        field!(self, Vector { element, .. } => element)
    }

    /// Whether each dimension is scalable.
    ///
    /// ```
    /// # use mlirs::*;
    /// let ty = Type::scalable_vector(&[4, 8], &[false, true], Type::F32)?;
    /// assert_eq!(ty.downcast::<VectorType>().unwrap().scalable_dims(), [false, true]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn scalable_dims(self) -> &'static [bool] {
        field!(self, Vector { scalable, .. } => scalable)
    }
}

/// `tensor<?x4xf32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RankedTensorType(Type);

crate::__wrapper!(RankedTensorType, Type, |ty| matches!(ty.kind(), TypeKind::RankedTensor { .. }));

impl RankedTensorType {
    /// The type, if the shape is valid and a tensor can hold `element`.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(RankedTensorType::get(&[DYNAMIC, 4], Type::F32, None).is_ok());
    /// assert!(RankedTensorType::get(&[4], Type::NONE, None).is_err());
    /// ```
    pub fn get(shape: &[i64], element: Type, encoding: Option<Attribute>) -> Result<Self> {
        Type::tensor(shape, element, encoding).map(Self)
    }

    /// The size of each dimension; [`DYNAMIC`](crate::DYNAMIC) stands for `?`.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(RankedTensorType::get(&[2, 3], Type::F32, None)?.shape(), [2, 3]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn shape(self) -> &'static [i64] {
        field!(self, RankedTensor { shape, .. } => shape)
    }

    /// The type of each element.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(RankedTensorType::get(&[2, 3], Type::F32, None)?.element_type(), Type::F32);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn element_type(self) -> Type {
        field!(self, RankedTensor { element, .. } => element)
    }

    /// The attribute after its element type.
    pub fn encoding(self) -> Option<Attribute> {
        field!(self, RankedTensor { encoding, .. } => encoding)
    }
}

/// `memref<?xf32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemRefType(Type);

crate::__wrapper!(MemRefType, Type, |ty| matches!(ty.kind(), TypeKind::MemRef { .. }));

impl MemRefType {
    /// The type, if its parts are valid together. An identity layout and memory space 0 are the same as none.
    ///
    /// ```
    /// # use mlirs::*;
    /// let strided = Attribute::strided(0, &[2]);
    /// assert_eq!(MemRefType::get(&[4], Type::F32, Some(strided), None)?.layout(), Some(strided));
    /// assert!(MemRefType::get(&[4, 4], Type::F32, Some(strided), None).is_err());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn get(
        shape: &[i64],
        element: Type,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Result<Self> {
        Type::memref(shape, element, layout, memory_space).map(Self)
    }

    /// The size of each dimension; [`DYNAMIC`](crate::DYNAMIC) stands for `?`.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(MemRefType::get(&[8], Type::F32, None, None)?.shape(), [8]);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn shape(self) -> &'static [i64] {
        field!(self, MemRef { shape, .. } => shape)
    }

    /// The type of each element.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(MemRefType::get(&[8], Type::F32, None, None)?.element_type(), Type::F32);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn element_type(self) -> Type {
        field!(self, MemRef { element, .. } => element)
    }

    /// Its layout; `None` for the identity.
    pub fn layout(self) -> Option<Attribute> {
        field!(self, MemRef { layout, .. } => layout)
    }
}
