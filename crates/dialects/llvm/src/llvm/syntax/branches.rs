//! Lists of successors.

use mlirs::text::{Delimiter, OpDirective, OpParser, OpPrinter, Operand, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Block, BlockId, Result, Type, Values};

use super::super::{IndirectBrTargetsDirective, SwitchOpCasesDirective};

/// Operands, each with its type.
#[derive(Default)]
pub(super) struct Typed {
    pub operands: Vec<Operand>,
    pub types: Vec<Type>,
}

impl Typed {
    /// Reads `%a, %b : i32, f32)`.
    pub fn parse_rest(p: &mut OpParser<'_>) -> Result<Self> {
        let operands = p.operands()?;
        p.expect(":")?;
        let types = p.types()?;
        p.expect(")")?;
        Ok(Self { operands, types })
    }

    /// Adds one list to the operands at `index`, whose types are the next argument.
    pub fn add_to(self, arguments: &mut ParsedArguments<'_>, index: usize) {
        arguments.end_list(index, self.operands.len());
        self.operands.into_iter().for_each(|operand| arguments.push_operand(index, operand));
        self.types.into_iter().for_each(|ty| arguments.push_type(index + 1, ty));
    }

    /// Writes `%a, %b : i32, f32`, or nothing.
    pub fn print(p: &mut OpPrinter<'_>, values: Values<'_>) {
        if !values.is_empty() {
            p.operands(values);
            p.text(" : ");
            p.types(values.types());
        }
    }
}

pub(super) fn parse_target(p: &mut OpParser<'_>) -> Result<(BlockId, Typed)> {
    Ok((p.successor()?, if p.eat("(") { Typed::parse_rest(p)? } else { Typed::default() }))
}

pub(super) fn print_target(p: &mut OpPrinter<'_>, block: Block<'_>, values: Option<Values<'_>>) {
    p.successor(block);
    if let Some(values) = values.filter(|values| !Values::is_empty(*values)) {
        p.text("(");
        Typed::print(p, values);
        p.text(")");
    }
}

/// Reads a target into the successors at `index`, and the two arguments after them.
fn parse_listed_target(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, index: usize) -> Result {
    let (block, passed) = parse_target(p)?;
    arguments.push_successor(index, block);
    passed.add_to(arguments, index + 1);
    Ok(())
}

/// Writes the successors at `index` one to a line, each after what `label` writes.
fn print_targets(
    p: &mut OpPrinter<'_>,
    arguments: PrintedArguments<'_>,
    index: usize,
    mut label: impl FnMut(&mut OpPrinter<'_>),
) {
    let mut lists = arguments.lists(index + 1).into_iter();
    for (position, block) in arguments.successors(index).enumerate() {
        p.text(if position == 0 { "" } else { "," });
        p.newline();
        label(p);
        print_target(p, block, lists.next());
    }
}

impl OpDirective for SwitchOpCasesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = arguments.types(0).first().copied().filter(|ty| ty.is_integer());
        let mut cases = Vec::new();
        p.list(Delimiter::Square, |p| {
            let ty = ty.ok_or_else(|| p.error_at(p.name_mark(), "expected an integer type for the value"))?;
            cases.push(match ty.integer_width() {
                Some(65..) => p.attribute_of_type(Some(ty))?,
                _ => Attribute::integer(ty, p.integer::<i128>()? as i64),
            });
            p.expect(":")?;
            parse_listed_target(p, arguments, 2)
        })?;
        if let Some(ty) = ty.filter(|_| !cases.is_empty()) {
            let values =
                Type::vector(&[cases.len() as i64], ty).and_then(|ty| Attribute::dense(p.context(), ty, &cases));
            arguments.set_attribute(1, p.locate(p.name_mark(), values)?);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let mut cases = arguments.attribute(1).and_then(Attribute::as_dense).into_iter().flat_map(|it| it.values());
        p.text("[");
        print_targets(p, arguments, 2, |p| {
            p.text("  ");
            match cases.next().and_then(Attribute::as_wide_int) {
                Some(case) if case.width() > 64 => p.text(&case.to_decimal(true)),
                case => p.integer(case.and_then(|case| case.to_i64()).unwrap_or(0)),
            }
            p.text(": ");
        });
        p.newline();
        p.text("]");
    }
}

impl OpDirective for IndirectBrTargetsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        p.list(Delimiter::Square, |p| parse_listed_target(p, arguments, 0))
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.text("[");
        print_targets(p, arguments, 0, |_| {});
        if arguments.successors(0).next().is_some() {
            p.newline();
        }
        p.text("]");
    }
}
