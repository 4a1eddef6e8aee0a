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
    negative: bool,
    /// The number without its sign.
    text: &'a [u8],
}

/// Adds the digits from `at` on to `value`, and returns where they end.
#[inline(always)]
fn take_digits(text: &[u8], mut at: usize, value: &mut u64) -> usize {
    while let Some(digit @ b'0'..=b'9') = text.get(at) {
        *value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        at += 1;
    }
    at
}

impl<'a> Decimal<'a> {
    /// The number that `text` starts with.
    #[inline(always)]
    fn split(text: &'a [u8]) -> Option<Self> {
        let negative = text.first() == Some(&b'-');
        let (text, mut digits) = (&text[usize::from(negative)..], 0);
        let point = take_digits(text, 0, &mut digits);
        if point == 0 {
            return None;
        }
        let (mut end, mut fraction, mut written) = (point, &[][..], 0);
        if text.get(point) == Some(&b'.') {
            end = take_digits(text, point + 1, &mut digits);
            fraction = &text[point + 1..end];
        }
        if let [b'e' | b'E', sign, ..] = text[end..] {
            let mut at = end + 1 + usize::from(matches!(sign, b'+' | b'-'));
            while let Some(digit @ b'0'..=b'9') = text.get(at) {
                written = (written * 10 + i64::from(digit - b'0')).min(1 << 50);
                at += 1;
                end = at;
            }
            written = if sign == b'-' { -written } else { written };
        }
        let exponent = written - fraction.len() as i64;
        Some(Self { whole: &text[..point], fraction, exponent, digits, negative, text: &text[..end] })
    }

    #[inline(always)]
    fn round(&self, format: FloatFormat) -> Option<Float> {
        if format.width() > 64 {
            return Some(self.round_exactly(format).with_sign(self.negative));
        }
        let value = match exactly_scaled(self.digits, self.exponent) {
            Some(value) if self.whole.len() + self.fraction.len() <= 19 => value,
            _ => str::from_utf8(self.text).ok()?.parse().ok()?,
        };
        Some(Float::from_f64(format, f64::from_bits(value.to_bits() | u64::from(self.negative) << 63)))
    }

    fn length(&self) -> usize {
        usize::from(self.negative) + self.text.len()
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
        Decimal::split(text).filter(|decimal| decimal.length() == text.len())?.round(format)
    }

    /// As [`parse_decimal`](Self::parse_decimal), for a number with a point at the start of `text`. Also gives its length.
    #[inline(always)]
    #[doc(hidden)]
    pub fn parse_decimal_prefix(format: FloatFormat, text: &[u8]) -> Option<(Self, usize)> {
        let decimal = Decimal::split(text).filter(|decimal| decimal.text.get(decimal.whole.len()) == Some(&b'.'))?;
        Some((decimal.round(format)?, decimal.length()))
    }
}
