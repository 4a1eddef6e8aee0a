//! Lists of types and operands that a plain format cannot say.

use mlirs_ir::{Attribute, Result};

use super::plain_string;
use crate::lexer::{Kind, Lexer};
use crate::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};

/// `i32, i32 -> i1`, with no arrow unless there are both operands and results.
pub(super) struct TypesToTypes;

impl OpDirective for TypesToTypes {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let has_operands = arguments.has_operands(0);
        if has_operands {
            p.types()?.into_iter().for_each(|ty| arguments.push_type(0, ty));
        }
        let first = match p.eat("->") {
            true => Some(p.ty()?),
            false if has_operands => None,
            false => p.optional_type()?,
        };
        let Some(first) = first else { return Ok(()) };
        arguments.push_type(1, first);
        while p.eat(",") {
            arguments.push_type(1, p.ty()?);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let (operands, results) = (arguments.values(0), arguments.values(1));
        p.types(operands.types());
        if !operands.is_empty() && !results.is_empty() {
            p.text(" -> ");
        }
        p.types(results.types());
    }
}

/// The type that all of a group of operands have.
pub(super) struct OneType;

impl OpDirective for OneType {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = p.ty()?;
        (0..arguments.operands(0).len()).for_each(|_| arguments.push_type(0, ty));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.types(arguments.values(0).types().take(1));
    }
}

impl OneType {
    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        let mut types = arguments.values(0).types();
        types.next().is_some_and(|first| types.all(|ty| ty == first))
    }
}

/// Lists of one length, written row by row up to a closing bracket: `a: %x: i1, b: %y: i8`. The first argument
/// separates rows; if it is empty, each has its own line.
pub(super) struct ZippedList;

fn expect_tokens(p: &mut OpParser<'_>, text: &str) -> Result {
    let mut lexer = Lexer::new(text.as_bytes(), 1);
    while !matches!(lexer.kind, Kind::End | Kind::Invalid) {
        p.expect(&text[lexer.span()])?;
        lexer.advance();
    }
    Ok(())
}

impl OpDirective for ZippedList {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut columns = vec![Vec::new(); arguments.count()];
        let mut separator = "";
        while ![")", "]", "}", ">"].iter().any(|bracket| p.is_at(bracket)) {
            expect_tokens(p, separator)?;
            separator = arguments.code(0).unwrap_or_default();
            for (index, column) in columns.iter_mut().enumerate().skip(1) {
                match arguments.code(index) {
                    Some(text) => expect_tokens(p, text)?,
                    None if arguments.is_type(index) => arguments.push_type(index, p.ty()?),
                    None if !arguments.is_attribute(index) => arguments.push_operand(index, p.operand()?),
                    None if p.lexer.kind == Kind::Symbol => column.push(p.attribute()?),
                    None => column.push(p.keyword_or_string()?.into()),
                }
            }
        }
        for (index, column) in columns.iter().enumerate() {
            arguments.set_attribute(index, Attribute::array(column));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let separator = arguments.code(0).unwrap_or_default();
        let rows = Self::lengths(arguments).next().flatten().unwrap_or(0);
        for row in 0..rows {
            if separator.is_empty() {
                p.newline();
                p.text("  ");
            } else if row > 0 {
                p.text(separator);
            }
            for index in 1..arguments.count() {
                p.text(arguments.code(index).unwrap_or_default());
                match arguments.values(index).get(row) {
                    Some(value) if arguments.is_type(index) => p.ty(value.ty()),
                    Some(value) => p.operand(value),
                    None => {}
                }
                if let Some(&item) = arguments.attribute(index).and_then(|array| array.as_array()?.get(row)) {
                    match plain_string(item) {
                        Some(name) => p.keyword_or_string(name.as_bytes()),
                        None => p.attribute(item),
                    }
                }
            }
        }
        if separator.is_empty() {
            p.newline();
        }
    }
}

impl ZippedList {
    /// The length of each list; `None` for an array that is absent, or has more than names and symbols.
    fn lengths(arguments: PrintedArguments<'_>) -> impl Iterator<Item = Option<usize>> {
        let is_name = |&item: &Attribute| plain_string(item).or(item.as_flat_symbol_ref()).is_some();
        (1..arguments.count()).filter(move |&index| arguments.code(index).is_none()).map(move |index| {
            if !arguments.is_attribute(index) {
                return Some(arguments.values(index).len());
            }
            let items = arguments.attribute(index)?.as_array()?;
            items.iter().all(is_name).then_some(items.len())
        })
    }

    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        let mut lengths = Self::lengths(arguments);
        lengths.next().flatten().is_some_and(|first| lengths.all(|length| length == Some(first)))
    }
}
