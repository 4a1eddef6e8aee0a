//! The cases of a `switch`.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Block, Result, Type, Values, WideInt};

use super::SwitchOpCasesDirective;

// The directive's arguments. After each successor stand its operands, and then their types.
const FLAG_TYPE: usize = 0;
const DEFAULT: usize = 1;
const CASE_VALUES: usize = 4;
const CASES: usize = 5;

/// Reads `: ^label(operands : types)` into the arguments from `first` on, and gives the number of operands.
fn parse_target(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, first: usize) -> Result<usize> {
    p.expect(":")?;
    arguments.push_successor(first, p.successor()?);
    if !p.eat("(") {
        return Ok(0);
    }
    let operands = p.operands()?;
    operands.iter().for_each(|&operand| arguments.push_operand(first + 1, operand));
    p.expect(":")?;
    p.types()?.into_iter().for_each(|ty| arguments.push_type(first + 2, ty));
    p.expect(")")?;
    Ok(operands.len())
}

fn print_target(p: &mut OpPrinter<'_>, block: Block<'_>, operands: Values<'_>) {
    p.text(": ");
    p.successor(block);
    if !operands.is_empty() {
        p.text("(");
        p.operands(operands);
        p.text(" : ");
        p.types(operands.types());
        p.text(")");
    }
}

/// Reads a case for a flag of type `flag`, keeping the bits that fit.
fn parse_case(p: &mut OpParser<'_>, flag: Type) -> Result<Attribute> {
    let Some(width) = flag.integer_width() else {
        return Err(p.error_at(p.name_mark(), format!("operand #0 must be integer, but got '{flag}'")));
    };
    if width <= 64 {
        return Ok(Attribute::wide_integer(flag, &WideInt::from_u64(64, p.integer::<i128>()? as u64).truncate(width)));
    }
    let (mark, case) = (p.mark(), p.attribute_of_type(Some(flag))?);
    if case.ty() == Some(flag) && case.as_wide_int().is_some() {
        Ok(case)
    } else {
        Err(p.error_at(mark, "expected integer value"))
    }
}

impl OpDirective for SwitchOpCasesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let flag = arguments.types(FLAG_TYPE).first().copied().unwrap_or(Type::NONE);
        p.expect("default")?;
        parse_target(p, arguments, DEFAULT)?;
        let mut cases = Vec::new();
        while p.eat(",") {
            cases.push(parse_case(p, flag)?);
            let count = parse_target(p, arguments, CASES)?;
            arguments.end_list(CASES + 1, count);
        }
        if !cases.is_empty() {
            let ty = Type::vector(&[cases.len() as i64], flag)?;
            arguments.set_attribute(CASE_VALUES, Attribute::dense(p.context(), ty, &cases)?);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text("  default");
        arguments.successors(DEFAULT).for_each(|block| print_target(p, block, arguments.values(DEFAULT + 1)));
        let Some(cases) = arguments.attribute(CASE_VALUES).and_then(Attribute::as_dense) else { return };
        for ((case, block), operands) in cases.values().zip(arguments.successors(CASES)).zip(arguments.lists(CASES + 1))
        {
            p.text(",");
            p.newline();
            p.text("  ");
            match case.as_wide_int().and_then(|number| number.to_u64()) {
                Some(unsigned) => write!(p, "{unsigned}"),
                None => p.attribute_without_type(case),
            }
            print_target(p, block, operands);
        }
        p.newline();
    }
}
