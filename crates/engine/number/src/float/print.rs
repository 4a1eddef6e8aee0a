//! Writing floats with the digits that LLVM gives them.
//!
//! Those are neither the shortest nor always the nearest digits. The exact decimal expansion is first cut to a length
//! that is estimated from its size in bits, and only what is then left over is rounded, half up. So `0.7 : f32` has
//! the six digits `699999`, which do not read back, and it is written `0.699999988`.

use std::fmt;

use num_bigint::BigUint;

use super::parse::exactly_scaled;
use super::round::to_u128;
use super::{Float, FloatFormat, Magnitude};

const SHORT_DIGITS: u32 = 6;

/// The most zeros that the long form writes in place of an exponent.
const MAX_PADDING: i32 = 3;

const LEAST_POWER: i32 = -310;
const GREATEST_POWER: i32 = 1074;

/// The leading 128 bits of each power of five that printing an `f64` needs, rounded down.
static POWERS_OF_FIVE: [u128; (GREATEST_POWER - LEAST_POWER + 1) as usize] = {
    const WORDS: usize = 44;
    const fn leading_bits(number: &[u64; WORDS]) -> u128 {
        let mut top = WORDS - 1;
        while number[top] == 0 {
            top -= 1;
        }
        let zeros = number[top].leading_zeros();
        ((number[top] as u128) << 64 | number[top - 1] as u128) << zeros | (number[top - 2] as u128) >> (64 - zeros)
    }
    let mut table = [0; _];
    let (mut number, mut power) = ([0; WORDS], 0);
    number[2] = 1;
    while power <= GREATEST_POWER {
        table[(power - LEAST_POWER) as usize] = leading_bits(&number);
        let (mut carry, mut i) = (0, 0);
        while i < WORDS {
            carry += number[i] as u128 * 5;
            number[i] = carry as u64;
            carry >>= 64;
            i += 1;
        }
        power += 1;
    }
    (number, power) = ([0; WORDS], 0);
    number[WORDS - 1] = 1;
    while power >= LEAST_POWER {
        table[(power - LEAST_POWER) as usize] = leading_bits(&number);
        let (mut rest, mut i) = (0, WORDS);
        while i > 0 {
            i -= 1;
            rest = rest << 64 | number[i] as u128;
            number[i] = (rest / 5) as u64;
            rest %= 5;
        }
        power -= 1;
    }
    table
};

const POWERS_OF_TEN: [u64; 20] = {
    let mut powers = [1; 20];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = powers[i - 1] * 10;
        i += 1;
    }
    powers
};

/// `factor * 5^power` as `product * 2^exponent`, where the product has 127 or 128 bits and is less than 2 too small.
#[inline]
fn times_power_of_five(factor: u64, power: i32) -> Option<(u128, i32)> {
    let five = *POWERS_OF_FIVE.get(usize::try_from(power - LEAST_POWER).ok()?)?;
    let zeros = factor.leading_zeros();
    let factor = u128::from(factor << zeros);
    let product = factor * (five >> 64) + ((factor * u128::from(five as u64)) >> 64);
    // The multiplier is log2(5) * 2^19.
    let log2 = ((i64::from(power) * 1_217_359) >> 19) as i32;
    Some((product, log2 - 63 - zeros as i32))
}

/// How many decimal digits are cut, unrounded, from an expansion of `bits` bits.
#[inline]
fn digits_to_cut(bits: u32, precision: u32) -> i32 {
    (bits.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196) as i32
}

/// The cut expansion of `odd * 2^exponent`, as digits and a power of ten; `None` if 128 bits cannot settle it.
#[inline]
fn cut_quickly(odd: u64, exponent: i32, precision: u32) -> Option<(u64, i32)> {
    let (expansion, scale) = times_power_of_five(odd, -exponent.min(0))?;
    if expansion.leading_zeros() != expansion.wrapping_add(2).leading_zeros() {
        return None;
    }
    let bits = (128 - expansion.leading_zeros() as i32 + scale + exponent.max(0)) as u32;
    let power = exponent.min(0) + digits_to_cut(bits, precision);
    let (product, scale) = times_power_of_five(odd, -power)?;
    let shift = u32::try_from(power - exponent - scale).ok()?;
    let digits = product.checked_shr(shift)?;
    if digits == product.wrapping_add(2) >> shift {
        return Some((digits.try_into().ok()?, power));
    }
    // A multiple of a power of ten lands just under its quotient, as negative powers of five are inexact.
    let whole = (exponent >= 0 && bits <= 128).then(|| u128::from(odd) << exponent)?;
    Some(((whole / 10u128.checked_pow(power as u32)?).try_into().ok()?, power))
}

#[cold]
fn cut_exactly(odd: u128, exponent: i32, precision: u32) -> (u128, i32) {
    let expansion = if exponent < 0 {
        BigUint::from(5u8).pow(exponent.unsigned_abs()) * odd
    } else {
        BigUint::from(odd) << exponent
    };
    let cut = digits_to_cut(expansion.bits() as u32, precision);
    (to_u128(&(expansion / BigUint::from(10u8).pow(cut as u32))), exponent.min(0) + cut)
}

/// At most `precision` digits for `significand * 2^exponent`, which is not zero, and the power of ten of the last.
#[inline]
fn decimal_digits(significand: u128, exponent: i32, precision: u32) -> (u128, i32) {
    let zeros = significand.trailing_zeros();
    let (odd, exponent) = (significand >> zeros, exponent + zeros as i32);
    if let (Ok(odd), ..=17) = (u64::try_from(odd), precision)
        && let Some((mut digits, mut power)) = cut_quickly(odd, exponent, precision)
    {
        let mut dropped = 0;
        while digits >= POWERS_OF_TEN[precision as usize] {
            (digits, dropped, power) = (digits / 10, digits % 10, power + 1);
        }
        return ((digits + u64::from(dropped >= 5)).into(), power);
    }
    let (mut digits, mut power) = cut_exactly(odd, exponent, precision);
    let mut dropped = 0;
    while digits >= 10u128.pow(precision) {
        (digits, dropped, power) = (digits / 10, digits % 10, power + 1);
    }
    (digits + u128::from(dropped >= 5), power)
}

impl Float {
    /// Appends the value as MLIR writes it, and says whether that is in hexadecimal.
    ///
    /// The form is `1.500000e+00` if that reads back as the same value, or else as many digits as the format needs.
    /// Infinities, NaNs and whole numbers that would then look like integers are written as their bits, `0x7FC00000`.
    #[doc(hidden)]
    pub fn print(self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let Magnitude::Finite { significand, exponent } = self.magnitude() {
            if self.is_negative() {
                out.push(b'-');
            }
            if significand == 0 {
                out.extend_from_slice(b"0.000000e+00");
                return false;
            }
            if self.print_short(significand, exponent, out) || self.print_long(significand, exponent, out) {
                return false;
            }
        }
        out.truncate(start);
        out.extend_from_slice(b"0x");
        let nibbles = (self.bits | 1).ilog2() / 4 + 1;
        out.extend((0..nibbles).rev().map(|i| b"0123456789ABCDEF"[(self.bits >> (4 * i)) as usize & 15]));
        true
    }

    #[inline]
    fn print_short(self, significand: u128, exponent: i32, out: &mut Vec<u8>) -> bool {
        let (digits, mut power) = decimal_digits(significand, exponent, SHORT_DIGITS);
        let mut digits = digits as u32;
        let quick = exactly_scaled(digits.into(), power.into()).filter(|&value| match self.format {
            // Rounding twice goes wrong only from halfway between two `f32`s.
            FloatFormat::F32 => value.to_bits() as u32 & 0x1FFF_FFFF != 0x1000_0000,
            format => format.width() <= 64,
        });
        if quick.is_some_and(|value| Self::from_f64(self.format, value) != self.abs()) {
            return false;
        }
        while digits < 1_000_000 {
            (digits, power) = (digits * 10, power - 1);
        }
        let power = power + SHORT_DIGITS as i32;
        let digit = |place: u32| b'0' + (digits / place % 10) as u8;
        let sign = if power < 0 { b'-' } else { b'+' };
        let start = out.len();
        let [a, b, c, d, e, f] = [1_000_000, 100_000, 10_000, 1000, 100, 10].map(digit);
        out.extend_from_slice(&[a, b'.', b, c, d, e, f, b'0', b'e', sign]);
        match power.unsigned_abs() {
            small @ ..100 => out.extend_from_slice(&[b'0' + (small / 10) as u8, b'0' + (small % 10) as u8]),
            large => out.extend_from_slice(itoa::Buffer::new().format(large).as_bytes()),
        }
        let reads_back = quick.is_some() || self.is_nearest_to(&out[start..]);
        if !reads_back {
            out.truncate(start);
        }
        reads_back
    }

    fn is_nearest_to(self, text: &[u8]) -> bool {
        if self.format != FloatFormat::F32 {
            return Self::parse_decimal(self.format, text) == Some(self.abs());
        }
        let value = str::from_utf8(text).ok().and_then(|text| text.parse::<f32>().ok());
        value.is_some_and(|value| u128::from(value.to_bits()) == self.abs().bits)
    }

    /// Fails if the text would have no point.
    fn print_long(self, significand: u128, exponent: i32, out: &mut Vec<u8>) -> bool {
        let precision = 2 + self.format.precision() * 59 / 196;
        let (digits, power) = decimal_digits(significand, exponent, precision);
        let mut buffer = itoa::Buffer::new();
        let padded = match u64::try_from(digits) {
            Ok(digits) => buffer.format(digits),
            Err(_) => buffer.format(digits),
        };
        let whole_digits = padded.len() as i32 + power;
        let digits = padded.trim_end_matches('0').as_bytes();
        let trailing_zeros = whole_digits - digits.len() as i32;
        if trailing_zeros > MAX_PADDING || whole_digits > precision as i32 || whole_digits <= -MAX_PADDING {
            out.extend_from_slice(&[digits[0], b'.']);
            out.extend_from_slice(if digits.len() == 1 { b"0" } else { &digits[1..] });
            out.extend_from_slice(if whole_digits > 0 { b"E+" } else { b"E-" });
            out.extend_from_slice(itoa::Buffer::new().format((whole_digits - 1).unsigned_abs()).as_bytes());
        } else if trailing_zeros >= 0 {
            return false;
        } else if whole_digits > 0 {
            let (whole, fraction) = digits.split_at(whole_digits as usize);
            out.extend_from_slice(whole);
            out.push(b'.');
            out.extend_from_slice(fraction);
        } else {
            out.extend_from_slice(&b"0.00"[..(2 - whole_digits) as usize]);
            out.extend_from_slice(digits);
        }
        true
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.print(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_big_integers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for exponent in -1074..=971 {
            for precision in [6, 9, 17, 6, 9, 17] {
                let odd = rng.u64(..1 << 53) >> rng.u32(..53) | 1;
                let (digits, power) = cut_quickly(odd, exponent, precision).unwrap();
                assert_eq!((digits.into(), power), cut_exactly(odd.into(), exponent, precision), "{odd} {exponent}");
            }
        }
    }
}
