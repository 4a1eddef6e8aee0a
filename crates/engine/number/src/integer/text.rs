//! Reading and writing integers.

use std::fmt;

use num_bigint::BigUint;

use super::WideInt;

/// The value of ASCII digits. Long runs are halved, as reading digit by digit takes quadratic time.
pub(crate) fn big_from_decimal(digits: &[u8]) -> BigUint {
    if digits.len() <= 2048 {
        return BigUint::parse_bytes(digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    ((big_from_decimal(high) * BigUint::from(5u8).pow(low.len() as u32)) << low.len()) + big_from_decimal(low)
}

impl WideInt {
    /// Reads decimal digits, or `0x` and hexadecimal digits. `None` if `text` is anything else, or if its value needs
    /// more than `width` bits.
    pub fn parse_unsigned(width: u32, text: &[u8]) -> Option<Self> {
        let (digits, radix) = text.strip_prefix(b"0x").map_or((text, 10), |digits| (digits, 16));
        if digits.is_empty() || !digits.iter().all(|&digit| char::from(digit).is_digit(radix)) {
            return None;
        }
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        let small = digits.iter().try_fold(0u64, |value, &digit| {
            value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
        });
        if let Some(value) = small {
            return (64 - value.leading_zeros() <= width).then(|| Self::from_u64(width, value));
        }
        // Each digit after the first adds more than three bits.
        if digits.len() - 1 > width as usize / 3 {
            return None;
        }
        let value = if radix == 10 { big_from_decimal(digits) } else { BigUint::parse_bytes(digits, radix)? };
        (value.bits() <= width.into()).then(|| Self::from_big(width, &value))
    }

    /// Appends the signed or the unsigned value in decimal.
    #[doc(hidden)]
    pub fn print(&self, signed: bool, out: &mut Vec<u8>) {
        if signed && self.is_negative() {
            out.push(b'-');
            return self.wrapping_neg().print(false, out);
        }
        match self.to_u64() {
            Some(value) => out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes()),
            None => out.extend_from_slice(self.to_big().to_str_radix(10).as_bytes()),
        }
    }

    /// The signed or the unsigned value in decimal.
    pub fn to_decimal(&self, signed: bool) -> String {
        let mut text = Vec::new();
        self.print(signed, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl fmt::Debug for WideInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.to_decimal(true), self.width)
    }
}
