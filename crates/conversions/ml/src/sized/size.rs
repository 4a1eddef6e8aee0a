//! Arithmetic on sizes, which makes ops only where one is not yet known.

use std::ops::{Add, Div, Mul, Rem, Sub};

use mlirs::support::rewrite::Mixed;

use crate::common::{Emitter, Scalar};

#[derive(Clone, Copy)]
pub(crate) enum Size<'b> {
    Known(i64),
    Computed(Scalar<'b>),
}

impl From<i64> for Size<'_> {
    fn from(number: i64) -> Self {
        Self::Known(number)
    }
}

impl<'b> Size<'b> {
    pub fn known(self) -> Option<i64> {
        match self {
            Self::Known(number) => Some(number),
            Self::Computed(_) => None,
        }
    }

    pub fn is(self, number: i64) -> bool {
        self.known() == Some(number)
    }

    /// As an `index`.
    pub fn value(self, b: Emitter<'b>) -> Scalar<'b> {
        match self {
            Self::Known(number) => Scalar::index(b, number),
            Self::Computed(value) => value,
        }
    }

    pub fn combine(
        self,
        other: Self,
        fold: fn(i64, i64) -> i64,
        emit: fn(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
    ) -> Self {
        match (self, other) {
            (Self::Known(left), Self::Known(right)) => Self::Known(fold(left, right)),
            (Self::Computed(any), _) | (_, Self::Computed(any)) => {
                Self::Computed(emit(self.value(any.b), other.value(any.b)))
            }
        }
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), i64::max, Scalar::max)
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        self.combine(other.into(), i64::min, Scalar::min)
    }

    pub fn product(sizes: &[Self]) -> Self {
        sizes.iter().fold(Self::Known(1), |product, &size| product * size)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $neutral:expr, $fold:expr, $emit:expr;)*) => {$(
        impl<'b, T: Into<Size<'b>>> $trait<T> for Size<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let (other, neutral): (Self, Option<i64>) = (other.into(), $neutral);
                if neutral.is_some_and(|neutral| other.is(neutral)) { self } else { self.combine(other, $fold, $emit) }
            }
        }
    )*};
}

// A divisor that is not positive counts as 1: the program is wrong, and a later check of sizes says so.
operators! {
    Add add, Some(0), i64::saturating_add, |a, b| a + b;
    Sub sub, Some(0), i64::saturating_sub, |a, b| a - b;
    Mul mul, Some(1), i64::saturating_mul, |a, b| a * b;
    Div div, Some(1), |a, b| a / b.max(1), |a, b| a / b.max(1);
    Rem rem, None, |a, b| a % b.max(1), |a, b| a % b.max(1);
}

pub(crate) fn mixed(sizes: &[Size<'_>]) -> Vec<Mixed> {
    let each = |size: &Size<'_>| match *size {
        Size::Known(number) => Mixed::Static(number),
        Size::Computed(value) => Mixed::Dynamic(value.id),
    };
    sizes.iter().map(each).collect()
}

/// The sizes as a type states them.
pub(crate) fn numbers(sizes: &[Size<'_>]) -> Vec<i64> {
    Mixed::numbers(&mixed(sizes))
}
