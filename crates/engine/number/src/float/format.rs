//! The floating-point formats and their bit layouts.

use std::fmt;

/// A binary floating-point format.
///
/// In a name, `E` and `M` count the exponent and mantissa bits, `F` means no infinities, `N` an unusual or absent
/// NaN, `UZ` no negative zero, and `U` no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(clippy::upper_case_acronyms)]
pub enum FloatFormat {
    /// 4 bits, finite only.
    F4E2M1FN,
    /// 6 bits with 2 of exponent, finite only.
    F6E2M3FN,
    /// 6 bits with 3 of exponent, finite only.
    F6E3M2FN,
    /// 8 bits with 5 of exponent, by IEEE 754's rules.
    F8E5M2,
    /// 8 bits with 4 of exponent, by IEEE 754's rules.
    F8E4M3,
    /// 8 bits with 4 of exponent; all ones is NaN.
    F8E4M3FN,
    /// 8 bits with 5 of exponent; the sign bit alone is NaN.
    F8E5M2FNUZ,
    /// 8 bits with 4 of exponent; the sign bit alone is NaN.
    F8E4M3FNUZ,
    /// As [`F8E4M3FNUZ`](Self::F8E4M3FNUZ), with a bias of 11.
    F8E4M3B11FNUZ,
    /// 8 bits with 3 of exponent, by IEEE 754's rules.
    F8E3M4,
    /// 8 bits of exponent: powers of two and NaN, with no sign and no zero.
    F8E8M0FNU,
    /// The upper half of an `f32`.
    BF16,
    /// IEEE 754 half precision.
    F16,
    /// 19 bits: the range of `f32` with the precision of `f16`.
    TF32,
    /// IEEE 754 single precision.
    F32,
    /// IEEE 754 double precision.
    F64,
    /// The x87 extended format.
    F80,
    /// IEEE 754 quadruple precision.
    F128,
}

/// Which bit patterns are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    Ieee,
    AllOnesIsNan,
    NegativeZeroIsNan,
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    keyword: &'static str,
    width: u32,
    pub exponent_bits: u32,
    /// Significant bits, the leading one included.
    pub precision: u32,
    pub bias: i32,
    pub specials: Specials,
}

const LAYOUTS: [Layout; 18] = {
    use Specials::*;
    const fn row(
        keyword: &'static str,
        [width, exponent_bits, precision]: [u32; 3],
        bias: i32,
        specials: Specials,
    ) -> Layout {
        Layout { keyword, width, exponent_bits, precision, bias, specials }
    }
    [
        row("f4E2M1FN", [4, 2, 2], 1, None),
        row("f6E2M3FN", [6, 2, 4], 1, None),
        row("f6E3M2FN", [6, 3, 3], 3, None),
        row("f8E5M2", [8, 5, 3], 15, Ieee),
        row("f8E4M3", [8, 4, 4], 7, Ieee),
        row("f8E4M3FN", [8, 4, 4], 7, AllOnesIsNan),
        row("f8E5M2FNUZ", [8, 5, 3], 16, NegativeZeroIsNan),
        row("f8E4M3FNUZ", [8, 4, 4], 8, NegativeZeroIsNan),
        row("f8E4M3B11FNUZ", [8, 4, 4], 11, NegativeZeroIsNan),
        row("f8E3M4", [8, 3, 5], 3, Ieee),
        row("f8E8M0FNU", [8, 8, 1], 127, AllOnesIsNan),
        row("bf16", [16, 8, 8], 127, Ieee),
        row("f16", [16, 5, 11], 15, Ieee),
        row("tf32", [19, 8, 11], 127, Ieee),
        row("f32", [32, 8, 24], 127, Ieee),
        row("f64", [64, 11, 53], 1023, Ieee),
        row("f80", [80, 15, 64], 16383, Ieee),
        row("f128", [128, 15, 113], 16383, Ieee),
    ]
};

impl FloatFormat {
    /// Every format, narrowest first. A format's position here is `format as usize`.
    pub const ALL: [Self; 18] = {
        use FloatFormat::*;
        [
            F4E2M1FN,
            F6E2M3FN,
            F6E3M2FN,
            F8E5M2,
            F8E4M3,
            F8E4M3FN,
            F8E5M2FNUZ,
            F8E4M3FNUZ,
            F8E4M3B11FNUZ,
            F8E3M4,
            F8E8M0FNU,
            BF16,
            F16,
            TF32,
            F32,
            F64,
            F80,
            F128,
        ]
    };

    /// Its name in text, such as `bf16`.
    pub const fn keyword(self) -> &'static str {
        self.layout().keyword
    }

    /// The format with this [`keyword`](Self::keyword).
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        Self::ALL.into_iter().rev().find(|format| format.keyword() == keyword)
    }

    /// Its size in bits.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the implied leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }

    /// Whether it has a sign bit.
    pub const fn is_signed(self) -> bool {
        !matches!(self, Self::F8E8M0FNU)
    }

    /// Whether it has infinities.
    pub const fn has_infinity(self) -> bool {
        matches!(self.layout().specials, Specials::Ieee)
    }

    /// Whether it has a NaN.
    pub const fn has_nan(self) -> bool {
        !matches!(self.layout().specials, Specials::None)
    }

    #[inline]
    pub(super) const fn layout(self) -> Layout {
        LAYOUTS[self as usize]
    }

    /// The stored bits below the exponent. Only `f80` stores its leading one.
    #[inline]
    pub(super) const fn mantissa_bits(self) -> u32 {
        if matches!(self, Self::F80) { 64 } else { self.precision() - 1 }
    }

    #[inline]
    pub(super) const fn sign_bit(self) -> u128 {
        if self.is_signed() { 1 << (self.width() - 1) } else { 0 }
    }
}

impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.keyword())
    }
}
