//! Questions about scalar, function and dialect types.

use mlirs_number::FloatFormat;

use super::{Signedness, Type, TypeKind};
use crate::Instance;

impl Type {
    /// Whether this is an integer type of any signedness. `index` is not.
    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer { .. })
    }

    /// Whether this is a signless integer type.
    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is a float type.
    pub fn is_float(self) -> bool {
        matches!(self.kind(), TypeKind::Float(_))
    }

    /// Whether this is an integer type or `index`.
    pub fn is_int_or_index(self) -> bool {
        matches!(self.kind(), TypeKind::Integer { .. } | TypeKind::Index)
    }

    /// Whether this is an integer type, `index` or a float type.
    pub fn is_int_or_index_or_float(self) -> bool {
        matches!(self.kind(), TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_))
    }

    /// An integer type's signedness.
    pub fn signedness(self) -> Option<Signedness> {
        match *self.kind() {
            TypeKind::Integer { signedness, .. } => Some(signedness),
            _ => None,
        }
    }

    /// An integer type's width.
    pub fn integer_width(self) -> Option<u32> {
        match *self.kind() {
            TypeKind::Integer { width, .. } => Some(width),
            _ => None,
        }
    }

    /// A float type's format.
    pub fn float_format(self) -> Option<FloatFormat> {
        match *self.kind() {
            TypeKind::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The width of an integer or float type.
    pub fn bit_width(self) -> Option<u32> {
        self.integer_width().or_else(|| Some(self.float_format()?.width()))
    }

    /// The width of this type's constants: its [`bit_width`](Self::bit_width), or 64 for `index`.
    pub fn constant_width(self) -> Option<u32> {
        if self == Self::INDEX { Some(64) } else { self.bit_width() }
    }

    /// A function type's inputs and results.
    pub fn as_function(self) -> Option<(&'static [Type], &'static [Type])> {
        match *self.kind() {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The definition and parameters of a dialect's type.
    #[inline]
    pub fn instance(self) -> Option<Instance<'static>> {
        match *self.kind() {
            TypeKind::Dialect(instance) => Some(instance),
            _ => None,
        }
    }

    /// Whether this is a dialect's type whose `.td` declares the interface or native trait `name`.
    pub fn implements(self, name: &str) -> bool {
        self.instance().is_some_and(|instance| instance.definition().implements(name))
    }

    /// This type as the typed wrapper `T`, if it is one.
    #[inline]
    pub fn downcast<T: TryFrom<Type>>(self) -> Option<T> {
        T::try_from(self).ok()
    }

    /// Whether this type is a `T`.
    #[inline]
    pub fn is<T: TryFrom<Type>>(self) -> bool {
        T::try_from(self).is_ok()
    }
}
