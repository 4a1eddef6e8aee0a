//! `custom<port-list>`: `(in %a: i1, out b: i8)`, stored in a type such as `!x.ports<input a : i1, output b : i8>`.

use mlirs_ir::{Attribute, Child, Context, Dictionary, Name, Result, Type};
use mlirs_source::SourceFile;

use super::derived::portable_text;
use super::function::{are_inline_dictionaries, body_takes};
use super::implicit_name::implied_by;
use crate::lexer::is_word;
use crate::{Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments, parse_type};

const TYPE: usize = 0;
const DICTIONARIES: usize = 1;

pub(super) struct PortList;

#[derive(Clone, Copy)]
struct Direction {
    keyword: &'static str,
    /// Its keyword in the stored type.
    stored: &'static str,
    /// The type of the block argument, in which `${type}` is the port's; empty if there is no argument.
    argument: &'static str,
}

struct Port {
    direction: Direction,
    name: Name,
    ty: Type,
}

/// What the directive's strings say.
struct Scheme {
    type_name: &'static str,
    directions: Vec<Direction>,
}

impl Scheme {
    fn new(strings: impl Iterator<Item = &'static str>) -> Self {
        let strings: Vec<_> = strings.collect();
        let triples = strings[1..].chunks(3);
        let directions = triples.map(|it| Direction { keyword: it[0], stored: it[1], argument: it[2] }).collect();
        Self { type_name: strings[0], directions }
    }

    fn store(&self, cx: &Context, ports: &[Port]) -> Option<Type> {
        let entry = |port: &Port| {
            let name = match is_word(port.name.as_bytes()) {
                true => port.name.as_str().to_owned(),
                false => portable_text(Child::Attribute(port.name.into()))?,
            };
            Some(format!("{} {name} : {}", port.direction.stored, portable_text(Child::Type(port.ty))?))
        };
        let entries: Vec<_> = ports.iter().map(entry).collect::<Option<_>>()?;
        parse_type(cx, &format!("{}<{}>", self.type_name, entries.join(", "))).ok()
    }

    fn load(&self, cx: &Context, stored: Type) -> Option<Vec<Port>> {
        let text = portable_text(Child::Type(stored))?;
        let file = SourceFile::new("<string>", text.strip_prefix(self.type_name)?);
        let mut ports = Vec::new();
        let read = Parser::new(cx, &file).list(Delimiter::Angle, |p| {
            let found = self.directions.iter().find(|direction| p.eat(direction.stored));
            let direction = *found.ok_or_else(|| p.error("expected a port direction"))?;
            let name = p.keyword_or_string()?;
            p.expect(":")?;
            ports.push(Port { direction, name, ty: p.ty()? });
            Ok(())
        });
        read.ok().map(|()| ports)
    }
}

impl Port {
    fn has_argument(&self) -> bool {
        !self.direction.argument.is_empty()
    }

    fn argument_type(&self, cx: &Context) -> Option<Type> {
        match self.direction.argument {
            "${type}" => Some(self.ty),
            template => parse_type(cx, &template.replace("${type}", &portable_text(Child::Type(self.ty))?)).ok(),
        }
    }
}

impl OpDirective for PortList {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let scheme = Scheme::new((0..arguments.count()).filter_map(|index| arguments.code(index)));
        let (start, cx) = (p.mark(), p.context());
        let (mut ports, mut dictionaries, mut entry_arguments) = (Vec::new(), Vec::new(), Vec::new());
        p.list(Delimiter::Paren, |p| {
            let Some(&direction) = scheme.directions.iter().find(|direction| p.eat(direction.keyword)) else {
                let keywords: Vec<_> = scheme.directions.iter().map(|direction| direction.keyword).collect();
                return Err(p.error(format!("expected a port direction: {}", keywords.join(", "))));
            };
            let (mark, written) = (p.mark(), p.lexer.token());
            let argument = if direction.argument.is_empty() { None } else { Some(p.argument_name()?) };
            let name = if argument.is_some() && p.is_at(":") { implied_by(written) } else { p.keyword_or_string()? };
            p.expect(":")?;
            let Some(mut argument) = argument else {
                ports.push(Port { direction, name, ty: p.ty()? });
                dictionaries.push(p.optional_dictionary()?);
                if p.is_at("loc") {
                    return Err(p.error("a port with no block argument has nowhere to keep a location"));
                }
                return Ok(());
            };
            p.argument_tail(&mut argument, true)?;
            let port = Port { direction, name, ty: argument.ty };
            let ty = port.argument_type(cx).ok_or_else(|| p.error_at(mark, "cannot make the type of this argument"))?;
            ports.push(port);
            dictionaries.push(argument.attributes);
            entry_arguments.push(argument.with_type(ty));
            Ok(())
        })?;
        let refusal = || p.error_at(start, format!("cannot store these ports in a '{}'", scheme.type_name));
        arguments.set_attribute(TYPE, scheme.store(cx, &ports).ok_or_else(refusal)?);
        if dictionaries.iter().any(|dictionary| !dictionary.is_empty()) {
            let items: Vec<_> = dictionaries.into_iter().map(Attribute::from).collect();
            arguments.set_attribute(DICTIONARIES, Attribute::array(&items));
        }
        arguments.set_entry_arguments(entry_arguments);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let dictionaries = arguments.attribute(DICTIONARIES).and_then(Attribute::as_array).unwrap_or_default();
        let mut values = arguments.op().regions().take(1).flat_map(|body| body.arguments());
        p.text("(");
        p.separated(Self::ports(arguments).unwrap_or_default().into_iter().enumerate(), |p, (index, port)| {
            write!(p, "{} ", port.direction.keyword);
            let value = if port.has_argument() { values.next() } else { None };
            let start = p.out.len();
            match value {
                Some(value) => p.operand(value),
                None if !port.has_argument() => p.keyword_or_string(port.name.as_bytes()),
                None if is_word(port.name.as_bytes()) => write!(p, "%{}", port.name.as_str()),
                None => write!(p, "%{index}"),
            }
            if port.has_argument() && implied_by(&p.out[start..]) != port.name {
                p.text(" ");
                p.string(port.name.as_bytes());
            }
            p.text(" : ");
            p.ty(port.ty);
            let dictionary = dictionaries.get(index).and_then(|item| item.downcast()).unwrap_or(Dictionary::EMPTY);
            p.entries(dictionary.entries().iter().copied(), " {");
            if let Some(value) = value {
                p.trailing_location(value.location(), false);
            }
        });
        p.text(")");
    }
}

impl PortList {
    fn scheme(arguments: PrintedArguments<'_>) -> Scheme {
        Scheme::new((0..arguments.count()).filter_map(|index| arguments.code(index)))
    }

    fn ports(arguments: PrintedArguments<'_>) -> Option<Vec<Port>> {
        Self::scheme(arguments).load(arguments.op().context(), arguments.attribute(TYPE)?.as_type()?)
    }

    pub fn argument_names(arguments: PrintedArguments<'_>) -> Vec<Name> {
        Self::ports(arguments).into_iter().flatten().filter(Port::has_argument).map(|port| port.name).collect()
    }

    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        let Some(ports) = Self::ports(arguments) else { return false };
        let (op, cx) = (arguments.op(), arguments.op().context());
        let types = ports.iter().filter(|port| port.has_argument()).map(|port| port.argument_type(cx));
        types.collect::<Option<Vec<_>>>().is_some_and(|types| body_takes(op, &types))
            && Self::scheme(arguments).store(cx, &ports).map(Attribute::from) == arguments.attribute(TYPE)
            && are_inline_dictionaries(arguments.attribute(DICTIONARIES), ports.len())
    }
}
