//! Variables and expressions seen alike.

use mlirs::{DYNAMIC, Type};

use super::ExprType;
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::{BoxCharType, BoxProcType, LLVMPointerType, LogicalType, VectorType};

/// What Fortran knows of a variable or an expression, however it is held.
#[derive(Clone, Copy)]
pub(super) struct Entity {
    pub element: Type,
    /// Empty for a scalar, and for an array whose rank is assumed.
    pub extents: &'static [i64],
    pub is_array: bool,
    pub is_polymorphic: bool,
}

impl Entity {
    pub fn of(ty: Type) -> Self {
        let data = ty.data();
        match data.downcast::<ExprType>() {
            Some(expr) => Self {
                element: expr.element_type(),
                extents: expr.shape(),
                is_array: !expr.shape().is_empty(),
                is_polymorphic: expr.polymorphic(),
            },
            None => Self {
                element: data.without_array(),
                extents: data.extents().unwrap_or_default(),
                is_array: data.extents().is_some(),
                is_polymorphic: ty.is_polymorphic(),
            },
        }
    }

    pub fn rank(self) -> usize {
        self.extents.len()
    }

    /// Whether the extents that both know are equal.
    pub fn may_conform_to(self, other: Self) -> bool {
        self.extents.iter().zip(other.extents).all(|(&one, &other)| one == other || one == DYNAMIC || other == DYNAMIC)
    }
}

/// Whether a value of this type tells all about a variable: its address, bounds and lengths.
pub(super) fn is_variable(ty: Type) -> bool {
    match ty.pointee() {
        Some(data) => !ty.is::<LLVMPointerType>() && !data.has_dynamic_size(),
        None => ty.is_descriptor() || ty.is::<BoxCharType>() || ty.is::<VectorType>(),
    }
}

pub(super) fn is_value(ty: Type) -> bool {
    let is_string_function = matches!(
        ty.tuple_members(),
        Some(&[procedure, length]) if procedure.is::<BoxProcType>() && length.is_fortran_integer()
    );
    ty.is_trivial() || ty.is::<ExprType>() || ty.is::<BoxProcType>() || is_string_function
}

pub(super) fn is_i1(ty: Type) -> bool {
    ty.integer_width() == Some(1)
}

/// Whether it can be the MASK argument of an intrinsic.
pub(super) fn is_mask(ty: Type) -> bool {
    !ty.is_descriptor_address() && (is_i1(ty.data()) || Entity::of(ty).element.is::<LogicalType>())
}
