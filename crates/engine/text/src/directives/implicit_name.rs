//! `custom<ImplicitSSAName>`: a string attribute that the name of the op's result stands for.

use mlirs_ir::{Attribute, Name, Op, Result};

use crate::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};

/// What `%name` says of a name: nothing, if it is a number.
pub(super) fn implied_by(written: &[u8]) -> Name {
    let name = written.strip_prefix(b"%").unwrap_or_default();
    Name::new(if name.first().is_some_and(u8::is_ascii_digit) { &[] } else { name })
}

fn is_implied(p: &mut OpPrinter<'_>, op: Op<'_>, name: Attribute) -> bool {
    let start = p.out.len();
    if let Some(result) = op.results().first() {
        p.value_name(result, false);
    }
    let implied = implied_by(&p.out[start..]);
    p.out.truncate(start);
    name == Attribute::from(implied)
}

/// `name "x"`, or nothing.
pub(super) struct AsKeyword;

impl OpDirective for AsKeyword {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let name = if p.eat("name") { p.string()? } else { implied_by(p.first_result_name()) };
        arguments.set_attribute(0, name);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if let Some(name) = arguments.attribute(0)
            && !is_implied(p, arguments.op(), name)
        {
            p.text(" name ");
            p.attribute(name);
        }
    }
}

impl AsKeyword {
    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        arguments.attribute(0).and_then(super::plain_string).is_some()
    }
}

/// `attr-dict`, which may leave out `name`.
pub(super) struct InDictionary;

impl OpDirective for InDictionary {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let state = arguments.state();
        p.attr_dict(state)?;
        if state.attribute("name").is_none() {
            state.set_attribute("name", implied_by(p.first_result_name()));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let op = arguments.op();
        let elides_name = op.attribute("name").is_some_and(|name| is_implied(p, op, name));
        crate::format::print_attr_dict_except(p, op, if elides_name { "name" } else { "" });
    }
}

impl InDictionary {
    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        arguments.op().attribute("name").is_some()
    }
}
