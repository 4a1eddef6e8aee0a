//! The variables of a data clause's ops.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Result, Type, Value};

use super::super::{DeviceVariableDirective, VariableDirective, is_pointer_like};
use crate::accomp::{parse_typed, pointee, print_typed};

/// The keyword for an address, and the one for any other variable.
type Keywords = [&'static str; 2];
const HOST: Keywords = ["varPtr", "var"];
const DEVICE: Keywords = ["accPtr", "accVar"];

fn parse_variable(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, [address, other]: Keywords) -> Result {
    if !p.eat(address) {
        p.expect(other)?;
    }
    p.expect("(")?;
    parse_typed(p, arguments, 0)?;
    p.expect(")")
}

fn print_variable(p: &mut OpPrinter<'_>, variable: Value<'_>, [address, other]: Keywords) {
    write!(p, "{}(", if is_pointer_like(variable.ty()) { address } else { other });
    print_typed(p, variable);
    p.text(")");
}

/// The `varType` that goes without saying.
fn implied_type(variable: Type) -> Option<Type> {
    if is_pointer_like(variable) { pointee(variable) } else { Some(variable) }
}

/// `varPtr(%x : !llvm.ptr) varType(f32)`
impl OpDirective for VariableDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        parse_variable(p, arguments, HOST)?;
        let mut held = arguments.types(1).first().copied().and_then(implied_type);
        if p.eat("varType") {
            p.expect("(")?;
            held = Some(p.ty()?);
            p.expect(")")?;
        }
        let held =
            held.ok_or_else(|| p.error("expected 'varType', since the address does not say what it points to"))?;
        arguments.set_attribute(2, held);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(variable) = arguments.values(0).first() else { return };
        print_variable(p, variable, HOST);
        if let Some(held) = arguments.attribute(2).and_then(Attribute::as_type)
            && Some(held) != implied_type(variable.ty())
        {
            p.text(" varType(");
            p.ty(held);
            p.text(")");
        }
    }
}

/// `accPtr(%x : !llvm.ptr)`
impl OpDirective for DeviceVariableDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        parse_variable(p, arguments, DEVICE)
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        arguments.values(0).for_each(|variable| print_variable(p, variable, DEVICE));
    }
}
