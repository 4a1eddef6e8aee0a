//! Checked construction of builtin attributes.

use mlirs_number::{Float, WideInt};

use super::{AttrKind, Attribute, Name, Resource};
use crate::{AffineMap, Diagnostic, IntegerSet, Result, Type};

impl Attribute {
    /// `true` or `false`.
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// An integer of an integer type or `index`; `value` is sign-extended or truncated to its width.
    ///
    /// # Panics
    /// If `ty` is any other type.
    #[track_caller]
    pub fn integer(ty: Type, value: i64) -> Self {
        match integer_width(ty) {
            width @ 1..=64 => {
                Self::intern_inline(AttrKind::Integer { ty, words: &[value as u64 & (u64::MAX >> (64 - width))] })
            }
            width => Self::wide_integer(ty, &WideInt::from_i64(width, value)),
        }
    }

    /// An integer of any width.
    ///
    /// # Panics
    /// Unless `ty` is an integer type or `index`, and as wide as `value`.
    #[track_caller]
    pub fn wide_integer(ty: Type, value: &WideInt) -> Self {
        assert!(integer_width(ty) == value.width(), "a {}-bit value cannot have type '{ty}'", value.width());
        let words = value.words();
        Self::intern(AttrKind::Integer { ty, words: if words.is_empty() { &[0] } else { words } })
    }

    /// A float, whose format is its type.
    pub fn float(value: Float) -> Self {
        Self::intern(AttrKind::Float(&value))
    }

    /// A string.
    pub fn string(text: impl AsRef<[u8]>) -> Self {
        Name::new(text).into()
    }

    /// A string with a type: `"text" : !d.t`.
    pub fn typed_string(bytes: &[u8], ty: Type) -> Self {
        if ty == Type::NONE { Self::string(bytes) } else { Self::intern(AttrKind::String { bytes, ty }) }
    }

    /// An array of attributes.
    pub fn array(items: &[Attribute]) -> Self {
        Self::intern_inline(AttrKind::Array(items))
    }

    /// `@name`.
    pub fn symbol_ref(name: impl Into<Name>) -> Self {
        Self::nested_symbol_ref(name.into(), &[])
    }

    /// `@root::@nested`.
    pub fn nested_symbol_ref(root: Name, nested: &[Name]) -> Self {
        Self::intern(AttrKind::SymbolRef { root, nested })
    }

    /// An affine map.
    pub fn affine_map(map: AffineMap<'_>) -> Self {
        Self::intern(AttrKind::AffineMap(map))
    }

    /// An integer set.
    pub fn integer_set(set: IntegerSet<'_>) -> Self {
        Self::intern(AttrKind::IntegerSet(set))
    }

    /// A strided memref layout; [`DYNAMIC`](crate::DYNAMIC) stands for `?`.
    pub fn strided(offset: i64, strides: &[i64]) -> Self {
        Self::intern(AttrKind::Strided { offset, strides })
    }

    /// A new attribute that refers to `referenced` and equals no other.
    pub fn distinct(referenced: Attribute) -> Self {
        Self::unshared(AttrKind::Distinct(referenced))
    }

    /// An attribute of a dialect that is not loaded: `#dialect<data> : ty`.
    pub fn opaque(dialect: &str, data: impl Into<Name>, ty: Type) -> Result<Self> {
        Self::from_kept_text(dialect, crate::KeptText { text: data.into(), embedded: None }, ty)
    }

    /// As [`opaque`](Self::opaque), for a reader that has resolved what the text names.
    pub fn from_kept_text(dialect: &str, kept: crate::KeptText, ty: Type) -> Result<Self> {
        let dialect = crate::registry::checked_namespace(dialect)?;
        Ok(Self::intern(AttrKind::Opaque { dialect, data: kept.text, ty, embedded: kept.embedded }))
    }

    /// Elements that are strings: one for each, or one for all.
    pub fn dense_strings(ty: Type, values: &[Name]) -> Result<Self> {
        let count = super::dense::checked_count(ty)?;
        if values.len() != 1 && values.len() as u64 != count {
            return Err(Diagnostic::error(format!("{} strings cannot fill '{ty}'", values.len())));
        }
        let is_splat = values.len() > 1 && values.iter().all(|&value| value == values[0]);
        Ok(Self::intern(AttrKind::DenseStrings { ty, values: if is_splat { &values[..1] } else { values } }))
    }

    /// Elements whose bytes are in a resource.
    pub fn dense_resource(ty: Type, resource: Resource) -> Result<Self> {
        match ty.is_shaped() {
            true => Ok(Self::intern(AttrKind::DenseResource { ty, resource })),
            false => Err(Diagnostic::error("`dense_resource` expected a shaped type")),
        }
    }

    /// Elements that are zero except at `indices`, a dense `N x rank` tensor of `i64`, where they are `values`.
    pub fn sparse(ty: Type, indices: Attribute, values: Attribute) -> Result<Self> {
        super::dense::checked_count(ty)?;
        let shape = ty.shape().unwrap_or_default();
        let (Some(coordinates), Some(value_shape)) = (indices.as_dense(), values.ty().and_then(Type::shape)) else {
            return Err(Diagnostic::error("sparse indices and values must be dense elements"));
        };
        if coordinates.element_type() != Type::I64
            || !matches!(values.kind(), AttrKind::Dense(_) | AttrKind::DenseStrings { .. })
        {
            return Err(Diagnostic::error("sparse elements need dense values and dense 'i64' indices"));
        }
        let &[count] = value_shape else {
            return Err(Diagnostic::error("expected 1-d tensor for sparse element values"));
        };
        let index_shape = coordinates.ty().shape().unwrap_or_default();
        if index_shape != [count, shape.len() as i64] && (index_shape != [count] || shape.len() != 1) {
            return Err(Diagnostic::error(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({index_shape:?}); \
                 inferred shape of values literal ({value_shape:?})"
            )));
        }
        let bytes = coordinates.bytes();
        let stored: Vec<i64> = bytes.as_chunks().0.iter().map(|&chunk| i64::from_le_bytes(chunk)).collect();
        let stored = if coordinates.is_splat() { stored.repeat(shape.len()) } else { stored };
        for (number, index) in stored.chunks(shape.len().max(1)).enumerate() {
            if index.iter().zip(shape).any(|(at, &size)| !(0..size).contains(at)) {
                return Err(Diagnostic::error(format!(
                    "sparse index #{number} is not contained within the value shape, with index={index:?}, and type='{ty}'"
                )));
            }
        }
        Ok(Self::intern(AttrKind::Sparse { ty, indices, values }))
    }
}

#[track_caller]
fn integer_width(ty: Type) -> u32 {
    match ty.constant_width() {
        Some(width) if !ty.is_float() => width,
        _ => panic!("an integer attribute cannot have type '{ty}'"),
    }
}

impl From<Type> for Attribute {
    fn from(ty: Type) -> Self {
        Self::intern_inline(AttrKind::Type(ty))
    }
}
