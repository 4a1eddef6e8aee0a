//! Short ways to write an op's types. Each falls back to a function type, and the result is its last argument.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{ComplexType, Result, TupleType, Type};

use crate::stablehlo::types::element;
use crate::stablehlo::{
    ComplexTypeDirective, SelectTypeDirective, SharedTypeDirective, TupleTypeDirective, VariadicTypeDirective,
};

/// Reads a function type if one is next, and gives each argument one of its types.
fn parse_long_form(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result<bool> {
    if !p.is_at("(") {
        return Ok(false);
    }
    let mark = p.mark();
    let (inputs, results) = p.function_type()?;
    let count = arguments.count() - 1;
    if inputs.len() != count {
        return Err(p.error_at(mark, format!("{count} operands present, but expected {}", inputs.len())));
    }
    if results.len() != 1 {
        return Err(p.error_at(mark, "expected single output"));
    }
    push_types(arguments, inputs.iter().chain(results).copied());
    Ok(true)
}

fn push_types(arguments: &mut ParsedArguments<'_>, types: impl IntoIterator<Item = Type>) {
    for (index, ty) in types.into_iter().enumerate() {
        arguments.push_type(index, ty);
    }
}

/// Writes the result's type if `is_implied` holds of the operands' from `first` on, and else the function type.
fn print_result_or_all(
    p: &mut OpPrinter<'_>,
    arguments: PrintedArguments<'_>,
    first: usize,
    is_implied: impl Fn(Type, Type) -> bool,
) {
    let op = arguments.op();
    let result = op.result(0).ty();
    if !op.operands().types().skip(first).all(|operand| is_implied(operand, result)) {
        return p.functional_type(op.operands().types(), [result]);
    }
    for ty in op.operands().types().take(first) {
        p.ty(ty);
        p.text(", ");
    }
    p.ty(result);
}

impl OpDirective for SharedTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !parse_long_form(p, arguments)? {
            let count = arguments.count();
            push_types(arguments, std::iter::repeat_n(p.ty()?, count));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_result_or_all(p, arguments, 0, |operand, result| operand == result);
    }
}

impl OpDirective for SelectTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !parse_long_form(p, arguments)? {
            let mark = p.mark();
            let [pred, chosen] = p.types()?[..] else {
                return Err(p.error_at(mark, "expected functional type or list of two types"));
            };
            push_types(arguments, [pred, chosen, chosen, chosen]);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_result_or_all(p, arguments, 1, |operand, result| operand == result);
    }
}

fn tensor_of_parts(ty: Type) -> Option<Type> {
    ty.with_element_type(element(ty).downcast::<ComplexType>()?.element_type()).ok().filter(|_| ty.is_tensor())
}

impl OpDirective for ComplexTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !parse_long_form(p, arguments)? {
            let mark = p.mark();
            let result = p.ty()?;
            let part =
                tensor_of_parts(result).ok_or_else(|| p.error_at(mark, "expected tensor with complex element type"))?;
            push_types(arguments, [part, part, result]);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_result_or_all(p, arguments, 0, |operand, result| Some(operand) == tensor_of_parts(result));
    }
}

/// Reads a function type with one result for a variadic operand at `index` and the result after it.
fn parse_variadic_long_form(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, index: usize) -> Result {
    let mark = p.mark();
    let (inputs, &[result]) = p.function_type()? else { return Err(p.error_at(mark, "expected single output")) };
    inputs.iter().for_each(|&input| arguments.push_type(index, input));
    arguments.push_type(index + 1, result);
    Ok(())
}

impl OpDirective for TupleTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.is_at("(") {
            return parse_variadic_long_form(p, arguments, 0);
        }
        let mark = p.mark();
        let result = p.ty()?;
        let tuple: TupleType = result.downcast().ok_or_else(|| p.error_at(mark, "expected tuple type"))?;
        tuple.types().iter().for_each(|&member| arguments.push_type(0, member));
        arguments.push_type(1, result);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let members: Vec<Type> = arguments.op().operands().types().collect();
        let tuple = Type::tuple(&members);
        print_result_or_all(p, arguments, 0, |_, result| result == tuple);
    }
}

impl OpDirective for VariadicTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.is_at("(") {
            return parse_variadic_long_form(p, arguments, 1);
        }
        let ty = p.ty()?;
        for _ in 0..arguments.operands(0).len() {
            arguments.push_type(1, ty);
        }
        arguments.push_type(2, ty);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_result_or_all(p, arguments, 0, |operand, result| operand == result);
    }
}
