//! DWARF's keywords, ranges, and the members of a type for alias analysis.

use mlirs::text::{CustomSyntax, Delimiter, ParamDirective, ParamValue, Parser, Printer};
use mlirs::{Attribute, Param, Result, Type};

use super::super::dwarf::{self, Constants};
use super::super::{
    ConstantRangeAttr, DIExpressionElemAttr, DwarfConventionDirective, DwarfEncodingDirective, DwarfLanguageDirective,
    DwarfTagDirective, TBAAMemberAttr, TBAAMembersDirective,
};

fn parse_constant(p: &mut Parser<'_>, constants: &Constants, what: &str) -> Result<u32> {
    let mark = p.mark();
    if p.peek_keyword().is_none() {
        // Bytecode can hold a number that has no name, which is then printed as it is.
        match p.optional_integer::<u32>() {
            Ok(Some(value)) if constants.name(value).is_none() => return Ok(value),
            _ => p.rewind(mark),
        }
    }
    let name = p.keyword()?;
    constants.value(name).ok_or_else(|| p.error_at(mark, format!("invalid debug info debug info {what} name: {name}")))
}

fn print_constant(p: &mut Printer<'_>, constants: &Constants, value: i64) {
    match u32::try_from(value).ok().and_then(|value| constants.name(value)) {
        Some(name) => p.text(name),
        None => p.integer(value),
    }
}

macro_rules! constants {
    ($($directive:ident: $constants:ident, $what:literal;)*) => {$(
        impl ParamDirective for $directive {
            fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
                values[0] = Param::Int(parse_constant(p, &dwarf::$constants, $what)?.into()).into();
                Ok(())
            }

            fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
                print_constant(p, &dwarf::$constants, values[0].as_int().unwrap_or(0));
            }
        }
    )*};
}

constants! {
    DwarfTagDirective: TAGS, "tag";
    DwarfEncodingDirective: ENCODINGS, "encoding";
    DwarfLanguageDirective: LANGUAGES, "language";
    DwarfConventionDirective: CONVENTIONS, "calling convention";
}

/// The second argument of a conversion is an encoding.
fn is_encoding(opcode: u32, position: usize) -> bool {
    position == 1 && dwarf::OPERATIONS.name(opcode) == Some("DW_OP_LLVM_convert")
}

impl CustomSyntax for DIExpressionElemAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let opcode = parse_constant(p, &dwarf::OPERATIONS, "operation encoding").map_err(|error| {
            error.followed_by(
                p.error("failed to parse LLVM_DIExpressionElemAttr parameter 'opcode' which is to be a `unsigned`"),
            )
        })?;
        let mut arguments = Vec::new();
        if p.eat("(") {
            p.separated(|p| {
                let argument = match p.peek_keyword().filter(|_| is_encoding(opcode, arguments.len())) {
                    Some(name) => {
                        let encoding = p.optional_keyword_as(|name| dwarf::ENCODINGS.value(name));
                        encoding
                            .ok_or_else(|| p.error(format!("encountered unknown attribute encoding \"{name}\"")))?
                            .into()
                    }
                    None => {
                        p.integer::<i128>().map_err(|error| error.followed_by(p.error("expected integer operand")))?
                            as i64
                    }
                };
                arguments.push(argument);
                Ok(())
            })?;
            p.expect(")")?;
        }
        Ok(Self::get(opcode, &arguments))
    }

    fn print(self, p: &mut Printer<'_>) {
        print_constant(p, &dwarf::OPERATIONS, self.opcode().into());
        if !self.arguments().is_empty() {
            p.text("(");
            p.separated(self.arguments().iter().enumerate(), |p, (position, &argument)| {
                match is_encoding(self.opcode(), position) {
                    true => print_constant(p, &dwarf::ENCODINGS, argument),
                    false => write!(p, "{}", argument as u64),
                }
            });
            p.text(")");
        }
    }
}

impl ParamDirective for TBAAMembersDirective {
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
        let mut members = Vec::new();
        p.list(Delimiter::Brace, |p| p.stripped_attribute(TBAAMemberAttr::definition()).map(|it| members.push(it)))?;
        values[0] = ParamValue::Attributes(members);
        Ok(())
    }

    fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
        p.text("{");
        p.separated(values[0].as_attributes().iter().copied(), Printer::stripped_attribute);
        p.text("}");
    }
}

impl CustomSyntax for ConstantRangeAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let (mark, written) = (p.mark(), p.ty()?);
        let width = written.integer_width().ok_or_else(|| {
            p.error_at(mark, format!("invalid kind of type specified: expected builtin.integer, but found '{written}'"))
        })?;
        let ty = Type::integer(width)?;
        let bound = |p: &mut Parser<'_>| -> Result<Attribute> {
            p.expect(",")?;
            let mark = p.mark();
            let bound = match width {
                ..=64 => Attribute::integer(ty, p.integer::<i128>()? as i64),
                _ => p.attribute_of_type(Some(ty))?,
            };
            if bound.as_wide_int().is_some() { Ok(bound) } else { Err(p.error_at(mark, "expected integer value")) }
        };
        let (lower, upper) = (bound(p)?, bound(p)?);
        p.expect(">")?;
        Self::get(lower, upper)
    }

    fn print(self, p: &mut Printer<'_>) {
        if let (Some(lower), Some(upper)) = (self.lower().as_wide_int(), self.upper().as_wide_int()) {
            write!(p, "<i{}, {}, {}>", lower.width(), lower.to_decimal(true), upper.to_decimal(true));
        }
    }
}
