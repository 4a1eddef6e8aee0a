//! The syntax of `fir`'s attributes.

use mlirs::text::{CustomSyntax, Delimiter, Parser, Printer};
use mlirs::{Attribute, Diagnostic, Float, FloatFormat, Result};

use super::{FortranVariableFlagsAttr, FortranVariableFlagsEnum, RealAttr};

impl CustomSyntax for FortranVariableFlagsAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut flags = FortranVariableFlagsEnum::empty();
        p.list(Delimiter::Angle, |p| {
            let word = p.keyword()?;
            let unknown = |_| Diagnostic::error(format!("Unknown fortran variable attribute: {word}"));
            flags |= word.parse().map_err(unknown)?;
            Ok(())
        })?;
        Ok(Self::get(flags))
    }

    fn print(self, p: &mut Printer<'_>) {
        write!(p, "<{}>", self.flags());
    }
}

/// The format that Flang gives a KIND of REAL by default.
fn real_format(kind: u32) -> FloatFormat {
    match kind {
        2 => FloatFormat::F16,
        3 => FloatFormat::BF16,
        8 => FloatFormat::F64,
        10 => FloatFormat::F80,
        16 => FloatFormat::F128,
        _ => FloatFormat::F32,
    }
}

/// `<4, 1.5>`, or with the bits of the value, `<4, i x3FC00000>`.
impl CustomSyntax for RealAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let kind = p.integer()?;
        p.expect(",")?;
        let format = real_format(kind);
        let value = if p.eat("i") {
            let bits = p.optional_keyword_as(|word| {
                let bits = u128::from_str_radix(word.strip_prefix('x')?, 16).ok()?;
                (128 - bits.leading_zeros() <= format.width()).then_some(bits)
            });
            Float::from_bits(format, bits.ok_or_else(|| p.error("expected real constant '>'"))?)
        } else {
            p.float(format)?
        };
        p.expect(">")?;
        Ok(Self::get(kind, Attribute::float(value)))
    }

    fn print(self, p: &mut Printer<'_>) {
        write!(p, "<{}, i x{:X}>", self.f_kind(), self.value().as_float().map_or(0, Float::bits));
    }
}
