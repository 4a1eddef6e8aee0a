//! IEEE 754 arithmetic, rounding to nearest with ties to even. Both operands of an operation have one format.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, BigUint, Sign};

use super::Magnitude::{Finite, Infinite};
use super::{Float, FloatFormat, Rounding};
use crate::WideInt;

impl Float {
    /// The order by value, or `None` if either is a NaN. The two zeros are equal.
    ///
    /// # Panics
    /// If the formats differ, as do the arithmetic operators.
    #[track_caller]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        assert_eq!(self.format, other.format, "the operands have different formats");
        let rank = |value: Self| {
            let magnitude = value.abs().bits as i128;
            (!value.is_nan()).then_some(if value.is_negative() { -magnitude } else { magnitude })
        };
        Some(rank(self)?.cmp(&rank(other)?))
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        self.with_sign(false)
    }

    /// The lesser value, where -0 is less than +0; NaN if either is.
    pub fn minimum(self, other: Self) -> Self {
        self.nan_operand(other).unwrap_or_else(|| self.min_number(other))
    }

    /// The greater value, where -0 is less than +0; NaN if either is.
    pub fn maximum(self, other: Self) -> Self {
        self.nan_operand(other).unwrap_or_else(|| self.max_number(other))
    }

    /// The lesser value, where -0 is less than +0; NaN only if both are.
    pub fn min_number(self, other: Self) -> Self {
        self.choose(other, Ordering::Less)
    }

    /// The greater value, where -0 is less than +0; NaN only if both are.
    pub fn max_number(self, other: Self) -> Self {
        self.choose(other, Ordering::Greater)
    }

    /// The value rounded to a whole number, in the same format.
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        let Finite { significand, exponent: exponent @ ..0 } = self.magnitude() else { return self };
        let (whole, _) = rounding.drop_bits(self.is_negative(), significand, exponent.unsigned_abs());
        Self::round(self.format, self.is_negative(), whole, 0, rounding).0
    }

    /// The nearest value to an integer, and whether it is inexact.
    pub fn from_integer(format: FloatFormat, value: &WideInt, signed: bool) -> (Self, bool) {
        let negative = signed && value.is_negative();
        let magnitude = if negative { value.wrapping_neg().to_big() } else { value.to_big() };
        Self::round_big(format, negative, &magnitude, 0)
    }

    /// The value rounded toward zero, or `None` if it is not finite or does not fit.
    pub fn to_integer(self, width: u32, signed: bool) -> Option<WideInt> {
        let Finite { significand, exponent } = self.magnitude() else { return None };
        let significand = BigUint::from(significand);
        let whole = if exponent < 0 { significand >> -exponent } else { significand << exponent };
        if whole.bits() == 0 {
            return Some(WideInt::zero(width));
        }
        let negative = self.is_negative();
        if whole.bits() > width.into() || (negative && !signed) {
            return None;
        }
        let magnitude = WideInt::from_big(width, &whole);
        let value = if negative { magnitude.wrapping_neg() } else { magnitude };
        (!signed || value.is_negative() == negative).then_some(value)
    }

    fn choose(self, other: Self, wanted: Ordering) -> Self {
        match self.compare(other) {
            None if self.is_nan() => other,
            None => self,
            Some(order) if order.then(other.is_negative().cmp(&self.is_negative())) == wanted => self,
            Some(_) => other,
        }
    }

    /// The first operand that is a NaN, made quiet.
    #[track_caller]
    fn nan_operand(self, other: Self) -> Option<Self> {
        assert_eq!(self.format, other.format, "the operands have different formats");
        let nan = [self, other].into_iter().find(|operand| operand.is_nan())?;
        Some(Self { bits: nan.bits | Self::nan(nan.format).bits, ..nan })
    }

    /// Settles NaNs, and uses the processor where that is exact: an `f64` result rounds to a format of up to 25
    /// significant bits as the true result would.
    #[track_caller]
    fn operate(self, other: Self, native: fn(f64, f64) -> f64, wide: fn(Self, Self) -> Option<Self>) -> Self {
        if let Some(nan) = self.nan_operand(other) {
            return nan;
        }
        let result = if self.format.width() <= 64 {
            let result = native(self.to_f64(), other.to_f64());
            (!result.is_nan()).then(|| Self::from_f64(self.format, result))
        } else {
            wide(self, other)
        };
        result.unwrap_or_else(|| Self::nan(self.format))
    }

    /// Two finite values as integer multiples of one power of two, and its exponent.
    fn aligned(self, other: Self) -> Option<(BigInt, BigInt, i32)> {
        let (Finite { significand: a, exponent: m }, Finite { significand: b, exponent: n }) =
            (self.magnitude(), other.magnitude())
        else {
            return None;
        };
        let signed = |value: Self, magnitude: BigInt| if value.is_negative() { -magnitude } else { magnitude };
        let unit = m.min(n);
        Some((signed(self, BigInt::from(a) << (m - unit)), signed(other, BigInt::from(b) << (n - unit)), unit))
    }

    fn wide_add(self, other: Self) -> Option<Self> {
        let Some((a, b, exponent)) = self.aligned(other) else {
            return (self != -other).then_some(if self.is_infinite() { self } else { other });
        };
        let sum = a + b;
        let negative = sum.sign() == Sign::Minus || (self.is_negative() && other.is_negative());
        Some(Self::round_big(self.format, negative, sum.magnitude(), exponent).0)
    }

    fn wide_mul(self, other: Self) -> Option<Self> {
        let negative = self.is_negative() != other.is_negative();
        match (self.magnitude(), other.magnitude()) {
            (Finite { significand: a, exponent: m }, Finite { significand: b, exponent: n }) => {
                Some(Self::round_big(self.format, negative, &(BigUint::from(a) * b), m + n).0)
            }
            _ if self.is_zero() || other.is_zero() => None,
            _ => Some(Self::infinity(self.format, negative)),
        }
    }

    fn wide_div(self, other: Self) -> Option<Self> {
        let negative = self.is_negative() != other.is_negative();
        match (self.magnitude(), other.magnitude()) {
            (Finite { significand: a, exponent: m }, Finite { significand: b @ 1.., exponent: n }) => {
                Some(Self::round_ratio(self.format, negative, a.into(), &b.into(), m - n))
            }
            (Infinite, Infinite) => None,
            (_, Infinite) => Some(Self::zero(self.format).with_sign(negative)),
            _ if self.is_zero() => None,
            _ => Some(Self::infinity(self.format, negative)),
        }
    }

    fn wide_rem(self, other: Self) -> Option<Self> {
        if self.is_infinite() || other.is_zero() {
            return None;
        }
        let Some((a, b, exponent)) = self.aligned(other) else { return Some(self) };
        Some(Self::round_big(self.format, self.is_negative(), (a % b).magnitude(), exponent).0)
    }
}

impl Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.is_negative())
    }
}

macro_rules! operators {
    ($($(#[$doc:meta])* $name:ident::$method:ident by $wide:expr;)*) => {$(
        $(#[$doc])*
        impl $name for Float {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                self.operate(other, <f64 as $name>::$method, $wide)
            }
        }
    )*};
}

operators! {
    Add::add by Self::wide_add;
    Sub::sub by |a, b| a.wide_add(-b);
    Mul::mul by Self::wide_mul;
    Div::div by Self::wide_div;
    /// The remainder of a division that rounds toward zero, as C's `fmod`.
    Rem::rem by Self::wide_rem;
}
