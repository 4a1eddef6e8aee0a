//! Integer and float literals.

use mlirs_ir::{Attribute, Float, FloatFormat, Result, Signedness, Type, WideInt};

use crate::lexer::Kind;
use crate::{Mark, Parser};

/// The value of an integer token, if it fits.
#[inline]
pub(crate) fn small_integer<T: TryFrom<u64>>(token: &[u8]) -> Option<T> {
    if token.len() < 20 && token.get(1) != Some(&b'x') {
        return token.iter().fold(0, |value: u64, digit| value * 10 + u64::from(digit & 15)).try_into().ok();
    }
    large_integer(token)?.try_into().ok()
}

fn large_integer(token: &[u8]) -> Option<u64> {
    let (digits, radix) = token.strip_prefix(b"0x").map_or((token, 10), |digits| (digits, 16));
    let push = |value: u64, &digit: &u8| value.checked_mul(radix)?.checked_add(char::from(digit).to_digit(16)?.into());
    digits.iter().try_fold(0, push)
}

fn is_zero(decimal: &[u8]) -> bool {
    Float::parse_decimal(FloatFormat::F64, decimal).is_some_and(Float::is_zero)
}

/// A token that stands for a value, and the minus sign before it. Its type comes later.
#[derive(Clone, Copy)]
pub(super) struct Literal<'s> {
    pub is_negative: bool,
    pub kind: Kind,
    pub token: &'s [u8],
    pub mark: Mark,
}

/// Whether a type's positive literals must leave the sign bit clear. A signless type takes both readings.
pub(super) fn is_signed(ty: Type) -> bool {
    ty == Type::INDEX || ty.signedness() == Some(Signedness::Signed)
}

impl Literal<'_> {
    pub fn is_number(self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Float)
    }

    /// The usual integer: one that is not negative, and fits a type of up to 64 bits whatever its signedness.
    #[inline]
    pub fn as_plain_integer(self, width: u32) -> Option<u64> {
        let is_plain = self.kind == Kind::Integer && !self.is_negative && (1..=64).contains(&width);
        is_plain.then(|| small_integer(self.token))?.filter(|value: &u64| value >> (width - 1) == 0)
    }

    pub fn is_bool(self) -> bool {
        !self.is_negative && matches!(self.token, b"true" | b"false")
    }
}

impl<'s> Parser<'s> {
    /// Reads a minus sign, if one is next, and looks at the token after it.
    #[inline]
    pub(super) fn peek_literal(&mut self) -> Literal<'s> {
        let is_negative = self.eat("-");
        Literal { is_negative, kind: self.lexer.kind, token: self.lexer.token(), mark: self.mark() }
    }

    /// Reads a float literal, with its sign and with no type.
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        let literal = self.peek_literal();
        self.float_value(literal, format).inspect(|_| self.lexer.advance())
    }

    pub(super) fn float_value(&self, literal: Literal<'_>, format: FloatFormat) -> Result<Float> {
        let refuse = |message: &str| self.error_at(literal.mark, message);
        match literal.kind {
            Kind::Float => match Float::parse_decimal(format, literal.token) {
                Some(value) if !literal.is_negative => Ok(value),
                Some(value) if format.is_signed() || is_zero(literal.token) => Ok(-value),
                _ => Err(refuse(&format!("floating point value not valid for specified type: '{format}' has no sign"))),
            },
            Kind::Integer if !literal.token.starts_with(b"0x") => {
                Err(refuse("unexpected decimal integer literal for a floating point value")
                    .with_note(self.position(literal.mark), "add a trailing dot to make the literal a float"))
            }
            Kind::Integer if literal.is_negative => {
                Err(refuse("hexadecimal float literal should not have a leading minus"))
            }
            Kind::Integer => {
                let bits = WideInt::parse_unsigned(format.width(), literal.token)
                    .ok_or_else(|| refuse("hexadecimal float constant out of range for type"))?;
                Ok(Float::from_bits(format, bits.words().iter().rfold(0, |bits, &word| bits << 64 | u128::from(word))))
            }
            _ => Err(refuse("expected floating point literal")),
        }
    }

    /// An integer token's value in an integer type or `index`; `None` if it does not fit.
    pub(super) fn integer_value(&mut self, literal: Literal<'_>, ty: Type) -> Result<Option<WideInt>> {
        let width = ty.constant_width().unwrap_or(0);
        let magnitude = if width <= 64 {
            let fits = |value: &u64| 64 - value.leading_zeros() <= width;
            small_integer(literal.token).filter(fits).map(|value| WideInt::from_u64(width, value))
        } else {
            self.expand(u64::from(width / 8))?;
            WideInt::parse_unsigned(width, literal.token)
        };
        Ok(match literal.is_negative {
            true => magnitude.map(|magnitude| magnitude.wrapping_neg()).filter(WideInt::is_negative),
            false => magnitude.filter(|value| !(value.is_negative() && is_signed(ty))),
        })
    }

    pub(super) fn number_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let literal = self.peek_literal();
        if !literal.is_number() {
            return Err(self.missing("expected constant integer or floating point value"));
        }
        self.lexer.advance();
        let is_float = literal.kind == Kind::Float;
        let ty = self.given_or_written_type(ty)?.unwrap_or(if is_float { Type::F64 } else { Type::I64 });
        if let Some(value) = ty.integer_width().and_then(|width| literal.as_plain_integer(width)) {
            return Ok(Attribute::integer(ty, value as i64));
        }
        if let Some(format) = ty.float_format() {
            return self.float_value(literal, format).map(Attribute::float);
        }
        if is_float {
            return Err(self.error("floating point value not valid for specified type"));
        }
        let message = if !ty.is_int_or_index() {
            "integer literal not valid for specified type"
        } else if literal.is_negative && ty.signedness() == Some(Signedness::Unsigned) {
            "negative integer literal not valid for unsigned integer type"
        } else if let Some(value) = self.integer_value(literal, ty)? {
            return Ok(Attribute::wide_integer(ty, &value));
        } else {
            "integer constant out of range for attribute"
        };
        Err(self.error_at(literal.mark, message))
    }

    /// Reads an integer token that fits `T`, if one is next.
    pub(super) fn optional_small_integer<T: TryFrom<u64>>(&mut self) -> Option<T> {
        (self.lexer.kind == Kind::Integer).then(|| small_integer(self.lexer.token()))?.inspect(|_| self.lexer.advance())
    }
}
