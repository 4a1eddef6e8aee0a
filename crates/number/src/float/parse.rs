//! Reading decimal numbers.

use num_bigint::BigUint;

use super::{Float, FloatFormat};
use crate::integer::big_from_decimal;

/// The powers of ten that an `f64` holds exactly.
const EXACT_POWERS: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = powers[i - 1] * 10.0;
        i += 1;
    }
    powers
};

/// No value halfway between two `f128`s has more significant digits, so later ones matter only in not being zero.
const DECISIVE_DIGITS: usize = 11_600;

/// Every format overflows above ten to this power, and underflows below its inverse.
const EXTREME_EXPONENT: i64 = 5_000;

/// `digits * 10^exponent`, where one correctly rounded operation gives it.
#[inline]
pub(super) fn exactly_scaled(digits: u64, exponent: i64) -> Option<f64> {
    let power = EXACT_POWERS.get(usize::try_from(exponent.unsigned_abs()).ok()?)?;
    let value = digits as i64 as f64;
    (digits <= 1 << 53).then(|| if exponent < 0 { value / power } else { value * power })
}

/// The parts of `whole.fraction e exponent`.
struct Decimal<'a> {
    whole: &'a [u8],
    fraction: &'a [u8],
    /// The power of ten of the last digit.
    exponent: i64,
    /// All the digits as one number. It has wrapped if there are more than 19.
    digits: u64,
}

impl<'a> Decimal<'a> {
    #[inline]
    fn split(text: &'a [u8]) -> Option<Self> {
        let mut digits = 0u64;
        let mut take_digits = |text: &'a [u8]| {
            let mut count = 0;
            while let Some(digit @ b'0'..=b'9') = text.get(count) {
                digits = digits.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
                count += 1;
            }
            text.split_at(count)
        };
        let (whole, rest) = take_digits(text);
        let (fraction, rest) = take_digits(rest.strip_prefix(b".").unwrap_or(rest));
        let number = |text: &[u8]| {
            let value = text.iter().try_fold(0i64, |value, digit| {
                digit.is_ascii_digit().then(|| (value * 10 + i64::from(digit - b'0')).min(1 << 50))
            });
            value.filter(|_| !text.is_empty())
        };
        let written = match rest {
            [] => 0,
            [b'e' | b'E', b'-', rest @ ..] => -number(rest)?,
            [b'e' | b'E', b'+', rest @ ..] | [b'e' | b'E', rest @ ..] => number(rest)?,
            _ => return None,
        };
        (!whole.is_empty()).then_some(Self { whole, fraction, exponent: written - fraction.len() as i64, digits })
    }

    fn round_exactly(&self, format: FloatFormat) -> Float {
        let mut digits: Vec<u8> = self.whole.iter().chain(self.fraction).copied().skip_while(|&d| d == b'0').collect();
        let magnitude = self.exponent + digits.len() as i64;
        if digits.is_empty() || magnitude < -EXTREME_EXPONENT {
            return Float::zero(format);
        }
        if magnitude > EXTREME_EXPONENT {
            return Float::infinity(format, false);
        }
        if digits.len() > DECISIVE_DIGITS {
            let is_above = digits.drain(DECISIVE_DIGITS..).any(|digit| digit != b'0');
            digits.push(b'0' + u8::from(is_above));
        }
        let exponent = (magnitude - digits.len() as i64) as i32;
        let (value, power) = (big_from_decimal(&digits), BigUint::from(5u8).pow(exponent.unsigned_abs()));
        if exponent < 0 {
            Float::round_ratio(format, false, value, &power, exponent)
        } else {
            Float::round_big(format, false, &(value * power), exponent).0
        }
    }
}

impl Float {
    /// Reads `-`?, digits, an optional fraction and an optional exponent; `None` if `text` is anything else.
    ///
    /// The number is rounded to `f64` and then to `format`, except that `f80` and `f128` are rounded directly.
    #[inline]
    pub fn parse_decimal(format: FloatFormat, text: &[u8]) -> Option<Self> {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let negative = unsigned.len() < text.len();
        let decimal = Decimal::split(unsigned)?;
        if format.width() > 64 {
            return Some(decimal.round_exactly(format).with_sign(negative));
        }
        let is_short = decimal.whole.len() + decimal.fraction.len() <= 19;
        let value = match exactly_scaled(decimal.digits, decimal.exponent) {
            Some(value) if is_short => value,
            _ => str::from_utf8(unsigned).ok()?.parse().ok()?,
        };
        Some(Self::from_f64(format, f64::from_bits(value.to_bits() | u64::from(negative) << 63)))
    }
}
