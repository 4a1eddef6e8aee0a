//! Attributes that are written as `<name = [1, 2], other = 3>`.

use mlirs::text::{Delimiter, Parser, Printer};
use mlirs::{Attribute, Definition, Param, Result};

/// The name of a parameter, and whether it is a list or one integer.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    List(&'static str),
    Integer(&'static str),
}

impl Field {
    fn name(self) -> &'static str {
        let (Self::List(name) | Self::Integer(name)) = self;
        name
    }
}

/// Implements `CustomSyntax` for an attribute whose parameters are these fields, left out where empty or zero.
macro_rules! syntax_of_fields {
    ($attribute:ident: $fields:expr) => {
        impl mlirs::text::CustomSyntax for $attribute {
            fn parse(p: &mut mlirs::text::Parser<'_>) -> mlirs::Result<Self> {
                p.expect("<")?;
                $crate::stablehlo::syntax::fields::parse_fields(p, Self::definition(), &$fields).map(Self)
            }

            fn print(self, p: &mut mlirs::text::Printer<'_>) {
                p.text("<");
                $crate::stablehlo::syntax::fields::print_fields(p, self.into(), &$fields, false);
                p.text(">");
            }
        }
    };
}
pub(crate) use syntax_of_fields;

/// Reads `[1, 2]`.
pub(super) fn parse_integers(p: &mut Parser<'_>) -> Result<Vec<i64>> {
    let mut numbers = Vec::new();
    p.list(Delimiter::Square, |p| p.integer().map(|number| numbers.push(number)))?;
    Ok(numbers)
}

pub(super) fn print_integers(p: &mut Printer<'_>, numbers: impl IntoIterator<Item = i64>) {
    p.text("[");
    p.separated(numbers, Printer::integer);
    p.text("]");
}

/// Reads `name = …` for any of `names`, in any order and perhaps with a comma after the last, and then `>`.
pub(super) fn parse_named(
    p: &mut Parser<'_>,
    names: &[&str],
    mut parse_value: impl FnMut(&mut Parser<'_>, usize) -> Result,
) -> Result {
    let mut is_seen = vec![false; names.len()];
    while !p.eat(">") {
        let mark = p.mark();
        let Some(index) = p.optional_keyword_as(|word| names.iter().position(|&name| name == word)) else {
            return Err(p.error(format!("expected one of: `{}`", names.join("`, `"))));
        };
        if std::mem::replace(&mut is_seen[index], true) {
            return Err(p.error_at(mark, format!("duplicated `{}` entry", names[index])));
        }
        p.expect("=")?;
        parse_value(p, index)?;
        if !p.eat(",") {
            return p.expect(">");
        }
    }
    Ok(())
}

/// Reads the fields and the `>` after them.
pub(crate) fn parse_fields(p: &mut Parser<'_>, definition: Definition, fields: &[Field]) -> Result<Attribute> {
    let names: Vec<&str> = fields.iter().map(|field| field.name()).collect();
    let mut values = vec![Vec::new(); fields.len()];
    parse_named(p, &names, |p, index| {
        values[index] = match fields[index] {
            Field::List(_) => parse_integers(p)?,
            Field::Integer(_) => vec![p.integer()?],
        };
        Ok(())
    })?;
    let mut parameters = Vec::new();
    for (field, numbers) in fields.iter().zip(&values) {
        parameters.push(match field {
            Field::List(_) => Param::Ints(numbers),
            Field::Integer(_) => Param::Int(numbers.first().copied().unwrap_or(0)),
        });
    }
    definition.get_attribute(p.context(), &parameters)
}

pub(crate) fn print_fields(p: &mut Printer<'_>, attribute: Attribute, fields: &[Field], shows_defaults: bool) {
    let parameters = attribute.instance().map_or(&[][..], |instance| instance.parameters());
    let is_shown = |value: Param<'_>| shows_defaults || value.as_int().map_or(!value.is_empty(), |number| number != 0);
    p.separated(fields.iter().zip(parameters).filter(|(_, value)| is_shown(**value)), |p, (field, value)| {
        p.text(field.name());
        p.text(" = ");
        match value.as_int() {
            Some(number) => p.integer(number),
            None => print_integers(p, value.as_ints().iter().copied()),
        }
    });
}
