//! Checked construction of builtin types.

use super::{DYNAMIC, Signedness, Type, TypeKind};
use crate::interfaces::TensorEncodingVerifier;
use crate::{AttrKind, Attribute, Diagnostic, Name, Result};

/// The widest integer type.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

fn require(holds: bool, message: &str) -> Result {
    if holds { Ok(()) } else { Err(Diagnostic::error(message)) }
}

impl Type {
    /// A signless integer type.
    pub fn integer(width: u32) -> Result<Self> {
        Self::integer_with(width, Signedness::Signless)
    }

    /// An integer type of any signedness.
    pub fn integer_with(width: u32, signedness: Signedness) -> Result<Self> {
        if width > MAX_INTEGER_WIDTH {
            return Err(Diagnostic::error(format!("integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")));
        }
        Ok(Self::intern(TypeKind::Integer { width, signedness }))
    }

    /// A complex type of integers or floats.
    pub fn complex(element: Type) -> Result<Self> {
        require(element.is_integer() || element.is_float(), "invalid element type for complex")?;
        Ok(Self::intern(TypeKind::Complex(element)))
    }

    /// A function type.
    pub fn function(inputs: &[Type], results: &[Type]) -> Self {
        Self::intern(TypeKind::Function { inputs, results })
    }

    /// A tuple type.
    pub fn tuple(elements: &[Type]) -> Self {
        Self::intern(TypeKind::Tuple(elements))
    }

    /// A vector type of fixed size.
    pub fn vector(shape: &[i64], element: Type) -> Result<Self> {
        Self::scalable_vector(shape, &smallvec::SmallVec::<[bool; 16]>::from_elem(false, shape.len()), element)
    }

    /// A vector type, with a flag for each dimension that says whether it is scalable.
    pub fn scalable_vector(shape: &[i64], scalable: &[bool], element: Type) -> Result<Self> {
        if !element.is_valid_vector_element() {
            return Err(Diagnostic::error("failed to verify 'elementType': VectorElementTypeInterface instance"));
        }
        if shape.iter().any(|&size| size <= 0) {
            let sizes: Vec<_> = shape.iter().map(i64::to_string).collect();
            let sizes = sizes.join(", ");
            return Err(Diagnostic::error(format!("vector types must have positive constant sizes but got {sizes}")));
        }
        require(shape.len() == scalable.len(), "number of dims must match the number of scalable flags")?;
        Ok(Self::intern(TypeKind::Vector { shape, scalable, element }))
    }

    /// A ranked tensor type.
    pub fn tensor(shape: &[i64], element: Type, encoding: Option<Attribute>) -> Result<Self> {
        require(is_valid_shape(shape), "invalid tensor dimension size")?;
        check_tensor_element(element)?;
        if let Some(encoding) = encoding
            && let Some(verify) = encoding.instance().and_then(|it| it.definition().hook::<TensorEncodingVerifier>())
        {
            verify(encoding, shape, element)?;
        }
        Ok(Self::intern(TypeKind::RankedTensor { shape, element, encoding }))
    }

    /// A tensor type of unknown rank.
    pub fn unranked_tensor(element: Type) -> Result<Self> {
        check_tensor_element(element)?;
        Ok(Self::intern(TypeKind::UnrankedTensor { element }))
    }

    /// A ranked memref type. An identity layout and memory space 0 are the same as none.
    pub fn memref(
        shape: &[i64],
        element: Type,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Result<Self> {
        require(element.is_valid_memref_element(), "invalid memref element type")?;
        require(is_valid_shape(shape), "invalid memref size")?;
        let layout = layout.map(|layout| checked_layout(layout, shape.len())).transpose()?.flatten();
        let memory_space = checked_memory_space(memory_space)?;
        Ok(Self::intern(TypeKind::MemRef { shape, element, layout, memory_space }))
    }

    /// A memref type of unknown rank.
    pub fn unranked_memref(element: Type, memory_space: Option<Attribute>) -> Result<Self> {
        require(element.is_valid_memref_element(), "invalid memref element type")?;
        Ok(Self::intern(TypeKind::UnrankedMemRef { element, memory_space: checked_memory_space(memory_space)? }))
    }

    /// A type of a dialect that is not loaded: `!dialect<data>`.
    pub fn opaque(dialect: &str, data: impl Into<Name>) -> Result<Self> {
        Self::from_kept_text(dialect, crate::KeptText { text: data.into(), embedded: None })
    }

    /// As [`opaque`](Self::opaque), for a reader that has resolved what the text names.
    pub fn from_kept_text(dialect: &str, kept: crate::KeptText) -> Result<Self> {
        let dialect = crate::registry::checked_namespace(dialect)?;
        Ok(Self::intern(TypeKind::Opaque { dialect, data: kept.text, embedded: kept.embedded }))
    }

    /// Whether a vector can hold this type.
    pub fn is_valid_vector_element(self) -> bool {
        self.is_int_or_index_or_float() || self.implements("VectorElementTypeInterface")
    }

    /// Whether a tensor can hold this type.
    pub fn is_valid_tensor_element(self) -> bool {
        use TypeKind::*;
        self.is_int_or_index_or_float()
            || matches!(self.kind(), Complex(_) | Vector { .. } | Opaque { .. } | Dialect(_))
    }

    /// Whether a memref can hold this type.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(Type::complex(Type::F32)?.is_valid_memref_element());
    /// assert!(!Type::tuple(&[]).is_valid_memref_element());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_valid_memref_element(self) -> bool {
        use TypeKind::*;
        self.is_int_or_index_or_float()
            || matches!(self.kind(), Complex(_) | Vector { .. } | MemRef { .. } | UnrankedMemRef { .. })
            || self.implements("MemRefElementTypeInterface")
    }
}

fn is_valid_shape(shape: &[i64]) -> bool {
    shape.iter().all(|&size| size >= 0 || size == DYNAMIC)
}

fn check_tensor_element(element: Type) -> Result {
    match element.is_valid_tensor_element() {
        true => Ok(()),
        false => Err(Diagnostic::error(format!("invalid tensor element type: '{element}'"))),
    }
}

fn checked_layout(layout: Attribute, rank: usize) -> Result<Option<Attribute>> {
    match layout.kind() {
        AttrKind::AffineMap(map) if map.dims as usize != rank => Err(Diagnostic::error(format!(
            "memref layout mismatch between rank and affine map: {rank} != {}",
            map.dims
        ))),
        AttrKind::AffineMap(map) => Ok((!map.is_identity()).then_some(layout)),
        AttrKind::Strided { strides, .. } => {
            require(strides.len() == rank, "expected the number of strides to match the rank").map(|()| Some(layout))
        }
        _ => require(layout.implements("MemRefLayoutAttrInterface"), "invalid memref layout").map(|()| Some(layout)),
    }
}

fn checked_memory_space(space: Option<Attribute>) -> Result<Option<Attribute>> {
    match space.map(Attribute::kind) {
        Some(AttrKind::Integer { words, .. }) => Ok(space.filter(|_| words.iter().any(|&word| word != 0))),
        None | Some(AttrKind::String { .. } | AttrKind::Dictionary(_) | AttrKind::Dialect(_)) => Ok(space),
        Some(_) => Err(Diagnostic::error("unsupported memory space Attribute")),
    }
}
