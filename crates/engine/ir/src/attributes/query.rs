//! Reading attributes without a `match`.

use mlirs_number::{Float, WideInt};

use super::{AttrKind, Attribute, DenseArray, DenseElements, Name};
use crate::{AffineMap, Instance, Signedness, Type};

impl Attribute {
    /// The type of a typed attribute, such as `i32` for `1 : i32`.
    pub fn ty(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Integer { ty, .. }
            | AttrKind::String { ty, .. }
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. }
            | AttrKind::Opaque { ty, .. } => Some(ty),
            AttrKind::Float(value) => Some(Type::float(value.format())),
            AttrKind::Dense(elements) => Some(elements.ty()),
            AttrKind::Dialect(instance) => instance.attribute_type(),
            _ => None,
        }
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        (self == Self::TRUE || self == Self::FALSE).then_some(self == Self::TRUE)
    }

    /// An integer's value, if it fits. It is sign-extended unless its type is unsigned, so `true` is -1.
    pub fn as_i64(self) -> Option<i64> {
        let AttrKind::Integer { ty, words } = *self.kind() else { return None };
        match ty.constant_width()? {
            _ if ty.signedness() == Some(Signedness::Unsigned) => self.as_u64()?.try_into().ok(),
            0 => Some(0),
            width @ 1..=64 => Some((words[0] << (64 - width)) as i64 >> (64 - width)),
            _ => self.as_wide_int()?.to_i64(),
        }
    }

    /// An integer's bits read as unsigned, if they fit.
    pub fn as_u64(self) -> Option<u64> {
        match self.kind() {
            AttrKind::Integer { words: [low, high @ ..], .. } if high.iter().all(|&word| word == 0) => Some(*low),
            _ => None,
        }
    }

    /// An integer's value at its own width.
    pub fn as_wide_int(self) -> Option<WideInt> {
        let AttrKind::Integer { ty, words } = *self.kind() else { return None };
        Some(WideInt::from_words(ty.constant_width()?, words))
    }

    /// A float's value.
    pub fn as_float(self) -> Option<Float> {
        match *self.kind() {
            AttrKind::Float(&value) => Some(value),
            _ => None,
        }
    }

    /// A string's content.
    #[inline]
    pub fn as_bytes(self) -> Option<&'static [u8]> {
        match *self.kind() {
            AttrKind::String { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    /// A string, without the type that it may have.
    pub fn as_name(self) -> Option<Name> {
        match *self.kind() {
            AttrKind::String { ty: Type::NONE, .. } => Some(Name(self)),
            AttrKind::String { bytes, .. } => Some(Name::new(bytes)),
            _ => None,
        }
    }

    /// The type that a type attribute holds.
    pub fn as_type(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// An array's items.
    pub fn as_array(self) -> Option<&'static [Attribute]> {
        match *self.kind() {
            AttrKind::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The name in `@name`; `None` for a nested reference.
    pub fn as_flat_symbol_ref(self) -> Option<Name> {
        match *self.kind() {
            AttrKind::SymbolRef { root, nested: [] } => Some(root),
            _ => None,
        }
    }

    /// An affine map attribute's map.
    pub fn as_affine_map(self) -> Option<AffineMap<'static>> {
        match *self.kind() {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    /// The content of `array<…>`.
    #[inline]
    pub fn as_dense_array(self) -> Option<DenseArray<'static>> {
        match *self.kind() {
            AttrKind::DenseArray(array) => Some(array),
            _ => None,
        }
    }

    /// The content of a numeric `dense<…>`.
    pub fn as_dense(self) -> Option<DenseElements<'static>> {
        match *self.kind() {
            AttrKind::Dense(elements) => Some(elements),
            _ => None,
        }
    }

    /// The definition and parameters of a dialect's attribute.
    #[inline]
    pub fn instance(self) -> Option<Instance<'static>> {
        match *self.kind() {
            AttrKind::Dialect(instance) => Some(instance),
            _ => None,
        }
    }

    /// Whether this is a dialect's attribute whose `.td` declares the interface or native trait `name`.
    pub fn implements(self, name: &str) -> bool {
        self.instance().is_some_and(|instance| instance.definition().implements(name))
    }

    /// This attribute as the typed wrapper `T`, if it is one.
    #[inline]
    pub fn downcast<T: TryFrom<Attribute>>(self) -> Option<T> {
        T::try_from(self).ok()
    }

    /// Whether this attribute is a `T`.
    #[inline]
    pub fn is<T: TryFrom<Attribute>>(self) -> bool {
        T::try_from(self).is_ok()
    }
}
