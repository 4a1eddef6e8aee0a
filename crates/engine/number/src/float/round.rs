//! Rounding an exact value into a format.

use num_bigint::BigUint;

use super::{Float, FloatFormat, low_bits};

/// Which neighbour stands for a value that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// The nearer one; on a tie, the one whose last bit is zero.
    NearestEven,
    /// The nearer one; on a tie, the one farther from zero.
    NearestAway,
    /// The one nearer to zero.
    TowardZero,
    /// The greater one.
    Upward,
    /// The lesser one.
    Downward,
}

impl Rounding {
    fn is_toward_zero(self, negative: bool) -> bool {
        self == Self::TowardZero || self == if negative { Self::Upward } else { Self::Downward }
    }

    /// `significand / 2^count` as an integer, and whether that is inexact.
    pub(super) fn drop_bits(self, negative: bool, significand: u128, count: u32) -> (u128, bool) {
        let kept = significand.checked_shr(count).unwrap_or(0);
        let dropped = significand & low_bits(count.min(128));
        if dropped == 0 {
            return (kept, false);
        }
        let half = 1u128.checked_shl(count - 1).unwrap_or(u128::MAX);
        let up = match self {
            Self::NearestEven => dropped > half || (dropped == half && kept & 1 == 1),
            Self::NearestAway => dropped >= half,
            _ => !self.is_toward_zero(negative),
        };
        (kept + u128::from(up), true)
    }
}

/// More bits than any format keeps, so that the last one can stand for all that were cut off.
const WORKING_BITS: u64 = 120;

impl Float {
    /// Rounds `significand * 2^exponent`, and says whether the result is inexact.
    pub(super) fn round(
        format: FloatFormat,
        negative: bool,
        significand: u128,
        exponent: i32,
        rounding: Rounding,
    ) -> (Self, bool) {
        let is_scale = format == FloatFormat::F8E8M0FNU;
        if significand == 0 {
            return (Self::zero(format).with_sign(negative), is_scale);
        }
        let layout = format.layout();
        let fraction_bits = layout.precision as i32 - 1;
        let least_normal = i32::from(!is_scale) - layout.bias;
        let mut leading = (exponent + significand.ilog2() as i32).max(least_normal);
        let (mut kept, inexact) = match leading - fraction_bits - exponent {
            excess @ 1.. => rounding.drop_bits(negative, significand, excess as u32),
            excess => (significand << -excess, false),
        };
        if kept >> layout.precision != 0 {
            kept >>= 1;
            leading += 1;
        }
        let biased = if kept >> fraction_bits == 0 { 0 } else { (leading + layout.bias) as u128 };
        let bits = biased << format.mantissa_bits() | kept & low_bits(format.mantissa_bits());
        if biased >> layout.exponent_bits != 0 || bits > Self::largest(format, false).bits {
            let limit = if rounding.is_toward_zero(negative) { Self::largest } else { Self::infinity };
            return (limit(format, negative), true);
        }
        (Self { format, bits }.with_sign(negative), inexact || (negative && is_scale))
    }

    /// Rounds `significand * 2^exponent` to nearest.
    pub(super) fn round_big(format: FloatFormat, negative: bool, significand: &BigUint, exponent: i32) -> (Self, bool) {
        let excess = significand.bits().saturating_sub(WORKING_BITS);
        let sticky = significand.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let leading = to_u128(&(significand >> excess)) | u128::from(sticky);
        Self::round(format, negative, leading, exponent + excess as i32, Rounding::NearestEven)
    }

    /// Rounds `numerator / denominator * 2^exponent` to nearest.
    pub(super) fn round_ratio(
        format: FloatFormat,
        negative: bool,
        numerator: BigUint,
        denominator: &BigUint,
        exponent: i32,
    ) -> Self {
        let scale = (denominator.bits() + WORKING_BITS).saturating_sub(numerator.bits());
        let numerator = numerator << scale;
        let mut quotient = &numerator / denominator;
        if &quotient * denominator != numerator {
            quotient.set_bit(0, true);
        }
        Self::round_big(format, negative, &quotient, exponent - scale as i32).0
    }
}

/// The low 128 bits.
pub(super) fn to_u128(value: &BigUint) -> u128 {
    value.iter_u64_digits().zip([0, 64]).map(|(word, shift)| u128::from(word) << shift).sum()
}
