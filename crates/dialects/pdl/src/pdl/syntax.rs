//! The element of a range type, the attributes of `pdl.operation`, and result types that may go unwritten.

use mlirs::text::{CustomSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments, Printer};
use mlirs::{Attribute, Result, Type};

use super::*;

/// `<value>`
impl CustomSyntax for RangeType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let mark = p.mark();
        let element: Type = match p.keyword()? {
            "attribute" => AttributeType::get().into(),
            "operation" => OperationType::get().into(),
            "type" => TypeType::get().into(),
            "value" => ValueType::get().into(),
            "range" => return Err(p.error_at(mark, "element of pdl.range cannot be another range")),
            other => return Err(p.error_at(mark, format!("invalid 'pdl' type: `{other}'"))),
        };
        p.expect(">")?;
        Self::get(element)
    }

    fn print(self, p: &mut Printer<'_>) {
        let mnemonic = self.element_type().instance().map_or("", |instance| instance.definition().short_name());
        write!(p, "<{mnemonic}>");
    }
}

/// `{"name" = %attribute, …}`, or nothing.
impl OpDirective for OperationOpAttributesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut names = Vec::new();
        let mut has_more = p.eat("{");
        while has_more {
            names.push(Attribute::from(p.string()?));
            p.expect("=")?;
            arguments.push_operand(0, p.operand()?);
            has_more = p.eat(",");
        }
        if !names.is_empty() {
            p.expect("}")?;
        }
        arguments.set_attribute(1, Attribute::array(&names));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let names = arguments.attribute(1).and_then(Attribute::as_array).unwrap_or_default();
        for (index, (&name, value)) in names.iter().zip(arguments.values(0)).enumerate() {
            p.text(if index == 0 { " {" } else { ", " });
            p.attribute(name);
            p.text(" = ");
            p.operand(value);
        }
        if !names.is_empty() {
            p.text("}");
        }
    }
}

/// `: type`, for a range with no argument to tell its type.
impl OpDirective for RangeTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = match arguments.types(0).first().map(|&first| element_or_self(first)) {
            Some(element) if is_handle(element) => RangeType::get(element)?.into(),
            Some(other) => return Err(p.error_at(p.name_mark(), format!("expected a pdl type, but got '{other}'"))),
            None => {
                p.expect(":")?;
                p.ty()?
            }
        };
        arguments.push_type(1, ty);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if arguments.op().operands().is_empty() {
            p.text(": ");
            p.ty(arguments.op().result(0).ty());
        }
    }
}

/// `-> type`, for one group of results.
impl OpDirective for ResultsValueTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = if arguments.attribute(0).is_some() {
            p.expect("->")?;
            p.ty()?
        } else {
            RangeType::get(ValueType::get().into())?.into()
        };
        arguments.push_type(1, ty);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if arguments.attribute(0).is_some() {
            p.text(" -> ");
            p.ty(arguments.op().result(0).ty());
        }
    }
}
