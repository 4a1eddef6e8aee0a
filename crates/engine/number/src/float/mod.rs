//! Floating-point values: their bits, classes and conversions.

mod arithmetic;
mod format;
mod parse;
mod print;
mod round;

pub use format::FloatFormat;
use format::Specials;
pub use round::Rounding;

/// A value of some [`FloatFormat`]. Equality and hashing go by bits; [`compare`](Self::compare) goes by value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
pub struct Float {
    format: FloatFormat,
    bits: u128,
}

/// A value without its sign or encoding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Magnitude {
    /// `significand * 2^exponent`, perhaps zero.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

const fn low_bits(count: u32) -> u128 {
    if count == 0 { 0 } else { u128::MAX >> (128 - count) }
}

impl Float {
    /// The value with this encoding. Bits beyond the format's width are dropped.
    #[inline]
    pub const fn from_bits(format: FloatFormat, bits: u128) -> Self {
        Self { format, bits: bits & low_bits(format.width()) }
    }

    /// The encoding, zero-extended.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.bits
    }

    /// The format.
    #[inline]
    pub const fn format(self) -> FloatFormat {
        self.format
    }

    /// The nearest value to `value`, ties to even.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        let double = Self { format: FloatFormat::F64, bits: value.to_bits().into() };
        match format {
            FloatFormat::F64 => double,
            FloatFormat::F32 if !value.is_nan() => Self { format, bits: (value as f32).to_bits().into() },
            _ => double.convert(format).0,
        }
    }

    /// The nearest `f64`. It is exact for every format but `f80` and `f128`.
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F32 if !self.is_nan() => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.convert(FloatFormat::F64).0.bits as u64),
        }
    }

    /// Positive zero, or the smallest value of a format without zero.
    pub const fn zero(format: FloatFormat) -> Self {
        Self { format, bits: 0 }
    }

    /// An infinity, or what an overflow gives in a format without them: NaN, or else the largest value.
    pub fn infinity(format: FloatFormat, negative: bool) -> Self {
        match format.layout().specials {
            Specials::Ieee => Self::with_full_exponent(format, 0).with_sign(negative),
            Specials::None => Self::largest(format, negative),
            _ => Self::nan(format).with_sign(negative),
        }
    }

    /// The default quiet NaN, or zero in a format without NaN.
    pub fn nan(format: FloatFormat) -> Self {
        match format.layout().specials {
            Specials::Ieee => Self::with_full_exponent(format, 1 << (format.precision() - 2)),
            Specials::AllOnesIsNan => Self::from_bits(format, !format.sign_bit()),
            Specials::NegativeZeroIsNan => Self { format, bits: format.sign_bit() },
            Specials::None => Self::zero(format),
        }
    }

    /// The finite value that is farthest from zero.
    pub fn largest(format: FloatFormat, negative: bool) -> Self {
        let all_ones = Self::from_bits(format, !format.sign_bit()).bits;
        let bits = match format.layout().specials {
            Specials::Ieee => all_ones - (1 << format.mantissa_bits()),
            Specials::AllOnesIsNan => all_ones - 1,
            Specials::NegativeZeroIsNan | Specials::None => all_ones,
        };
        Self { format, bits }.with_sign(negative)
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> bool {
        self.magnitude() == Magnitude::Nan
    }

    /// Whether it is an infinity.
    pub fn is_infinite(self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether it is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { .. })
    }

    /// Whether it is zero, of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { significand: 0, .. })
    }

    /// Whether it is not zero and too small to have the format's full precision.
    pub fn is_subnormal(self) -> bool {
        let smallest_normal = 1 << (self.format.precision() - 1);
        matches!(self.magnitude(), Magnitude::Finite { significand, .. } if (1..smallest_normal).contains(&significand))
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    /// The same magnitude with the given sign, where the format has such a value.
    pub fn with_sign(self, negative: bool) -> Self {
        let sign = self.format.sign_bit();
        let unsigned = self.bits & !sign;
        if unsigned == 0 && self.format.layout().specials == Specials::NegativeZeroIsNan {
            return self;
        }
        Self { bits: if negative { unsigned | sign } else { unsigned }, ..self }
    }

    /// The nearest value in another format, ties to even, and whether information was lost.
    pub fn convert(self, format: FloatFormat) -> (Self, bool) {
        self.convert_rounding(format, Rounding::NearestEven)
    }

    /// The value in another format, and whether information was lost.
    pub fn convert_rounding(self, format: FloatFormat, rounding: Rounding) -> (Self, bool) {
        if format == self.format {
            return (self, false);
        }
        match self.magnitude() {
            Magnitude::Finite { significand, exponent } => {
                Self::round(format, self.is_negative(), significand, exponent, rounding)
            }
            Magnitude::Infinite => (Self::infinity(format, self.is_negative()), !format.has_infinity()),
            Magnitude::Nan => self.convert_nan(format),
        }
    }

    /// Keeps the sign and the leading bits of the payload, and makes the NaN quiet.
    fn convert_nan(self, format: FloatFormat) -> (Self, bool) {
        let nan = Self::nan(format).with_sign(self.is_negative());
        if !format.has_infinity() || !self.format.has_infinity() {
            return (nan, !format.has_nan() || self.format.has_infinity());
        }
        let payload = self.bits << (129 - self.format.precision());
        let kept = format.precision() - 1;
        (Self { format, bits: nan.bits | payload >> (128 - kept) }, payload << kept != 0)
    }

    fn with_full_exponent(format: FloatFormat, fraction: u128) -> Self {
        let leading_one = if format == FloatFormat::F80 { 1 << 63 } else { 0 };
        Self {
            format,
            bits: low_bits(format.layout().exponent_bits) << format.mantissa_bits() | leading_one | fraction,
        }
    }

    #[inline]
    fn magnitude(self) -> Magnitude {
        let (format, layout) = (self.format, self.format.layout());
        let unsigned = self.bits & !format.sign_bit();
        let biased = (unsigned >> format.mantissa_bits()) as i32;
        let mantissa = unsigned & low_bits(format.mantissa_bits());
        let leading_one = 1 << (layout.precision - 1);
        if format == FloatFormat::F80 && biased != 0 && mantissa & leading_one == 0 {
            return Magnitude::Nan;
        }
        match layout.specials {
            Specials::Ieee if biased == (1 << layout.exponent_bits) - 1 => {
                return if mantissa & (leading_one - 1) == 0 { Magnitude::Infinite } else { Magnitude::Nan };
            }
            Specials::AllOnesIsNan if unsigned == low_bits(layout.exponent_bits + format.mantissa_bits()) => {
                return Magnitude::Nan;
            }
            Specials::NegativeZeroIsNan if self.bits == format.sign_bit() => return Magnitude::Nan,
            _ => {}
        }
        let is_subnormal = biased == 0 && format != FloatFormat::F8E8M0FNU;
        let (significand, biased) = if is_subnormal { (mantissa, 1) } else { (mantissa | leading_one, biased) };
        Magnitude::Finite { significand, exponent: biased - layout.bias - (layout.precision as i32 - 1) }
    }
}
