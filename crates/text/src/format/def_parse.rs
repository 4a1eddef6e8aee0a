//! Reading a dialect's type or attribute.

use mlirs_ir::{Attribute, Definition, Diagnostic, Dialect, Param, Result, Type};
use mlirs_source::nearest_name;
use mlirs_spec::{CustomArgument, CustomDirective, DefElement, DefSyntax, OptionalGroup};
use smallvec::SmallVec;

use super::param::{self, ParamValue};
use super::verbatim::{self, Reach};
use crate::Parser;
use crate::hooks::{ParamDirectiveHook, RepeatableSyntax, SyntaxHook, TypeFallback, find_directive};

/// What of a definition's syntax only C++ knows.
struct Missing(Option<String>);

pub(super) fn missing(definition: Definition) -> Option<&'static str> {
    let hooks = definition.hooks();
    if hooks.get::<SyntaxHook<Type>>().is_some() || hooks.get::<SyntaxHook<Attribute>>().is_some() {
        return None;
    }
    let find = || match &definition.spec().syntax {
        DefSyntax::Custom => Missing(Some("hasCustomAssemblyFormat".to_owned())),
        DefSyntax::Format(elements) => Missing(missing_in(definition, elements)),
    };
    hooks.get_or_insert_with(find).0.as_deref()
}

fn missing_in(definition: Definition, elements: &[DefElement]) -> Option<String> {
    elements.iter().find_map(|element| match element {
        DefElement::Literal(_) | DefElement::Whitespace(_) => None,
        DefElement::Parameter { index, .. } => {
            let spec = &definition.spec().parameters[usize::from(*index)];
            (spec.has_cpp_syntax || !param::is_understood(&spec.kind))
                .then(|| format!("the syntax of the parameter '{}'", spec.name))
        }
        DefElement::Params(inner) | DefElement::Struct(inner) => missing_in(definition, inner),
        DefElement::Optional(group) => {
            missing_in(definition, &group.then).or_else(|| missing_in(definition, &group.otherwise))
        }
        DefElement::Custom(custom) => {
            directive(definition, custom).is_none().then(|| format!("custom<{}>", custom.name))
        }
    })
}

/// Whether the syntax is understood, and reads nothing after the `>` that closes it.
pub(crate) fn is_enclosed(definition: Definition) -> bool {
    let is = |element: Option<&DefElement>, text: &str| matches!(element, Some(DefElement::Literal(it)) if it == text);
    let has_brackets = match &definition.spec().syntax {
        DefSyntax::Format(elements) => is(elements.first(), "<") && is(elements.last(), ">"),
        DefSyntax::Custom => definition.dialect().hooks().get::<RepeatableSyntax>().is_some(),
    };
    has_brackets && definition.spec().mnemonic.is_some() && missing(definition).is_none()
}

pub(super) fn directive(definition: Definition, custom: &CustomDirective<DefElement>) -> Option<ParamDirectiveHook> {
    find_directive(definition.dialect(), &custom.name)
}

/// The parameter that an argument of a directive stands for.
pub(super) fn argument_index(argument: &CustomArgument<DefElement>) -> Option<usize> {
    match argument {
        CustomArgument::Bound(DefElement::Parameter { index, .. })
        | CustomArgument::Ref(DefElement::Parameter { index, .. }) => Some((*index).into()),
        _ => None,
    }
}

/// The parameters that an element binds.
pub(super) fn bound_parameters(element: &DefElement) -> SmallVec<[usize; 4]> {
    match element {
        DefElement::Parameter { index, .. } => smallvec::smallvec![(*index).into()],
        DefElement::Params(inner) | DefElement::Struct(inner) => inner.iter().flat_map(bound_parameters).collect(),
        DefElement::Custom(custom) => custom
            .arguments
            .iter()
            .filter(|argument| matches!(argument, CustomArgument::Bound(_)))
            .filter_map(argument_index)
            .collect(),
        _ => SmallVec::new(),
    }
}

pub(super) fn is_optional(definition: Definition, element: &DefElement) -> bool {
    bound_parameters(element).iter().all(|&index| definition.spec().parameters[index].is_optional)
}

/// Reads a mnemonic of `dialect` and what follows it.
pub(crate) fn parse_type_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Type> {
    match (optional_mnemonic(p, dialect, Dialect::type_definition), dialect.hooks().get::<TypeFallback>()) {
        (Some((definition, reach)), _) => parse_type(p, definition, reach),
        (None, Some(fallback)) => fallback.0(p),
        (None, None) => Err(unknown_mnemonic(p, dialect, "type", dialect.types())),
    }
}

/// Reads a mnemonic of `dialect` and what follows it.
pub(crate) fn parse_attribute_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Attribute> {
    match optional_mnemonic(p, dialect, Dialect::attribute_definition) {
        Some((definition, reach)) => parse_attribute(p, definition, reach),
        None => Err(unknown_mnemonic(p, dialect, "attribute", dialect.attributes())),
    }
}

pub(crate) fn parse_stripped_type(p: &mut Parser<'_>, definition: Definition) -> Result<Type> {
    p.nested(|p| parse_type(p, definition, Reach::Stripped))
}

pub(crate) fn parse_stripped_attribute(
    p: &mut Parser<'_>,
    definition: Definition,
    ty: Option<Type>,
) -> Result<Attribute> {
    let outer = std::mem::replace(&mut p.self_type, ty);
    let attribute = p.nested(|p| parse_attribute(p, definition, Reach::Stripped));
    p.self_type = outer;
    attribute
}

impl Parser<'_> {
    /// Reads what follows the mnemonic of a type, for syntax that has read or implied the mnemonic itself.
    pub fn type_parameters(&mut self, definition: Definition) -> Result<Type> {
        parse_stripped_type(self, definition)
    }

    /// Reads what follows the mnemonic of an attribute, or the whole attribute if it has its `#`.
    pub fn stripped_attribute(&mut self, definition: Definition) -> Result<Attribute> {
        if self.lexer.kind != crate::lexer::Kind::Hash {
            return parse_stripped_attribute(self, definition, None);
        }
        let (mark, attribute) = (self.mark(), self.attribute()?);
        let is_right = attribute.instance().is_some_and(|instance| instance.definition() == definition);
        if is_right { Ok(attribute) } else { Err(self.error_at(mark, "invalid kind of attribute specified")) }
    }
}

fn optional_mnemonic(
    p: &mut Parser<'_>,
    dialect: Dialect,
    find: fn(Dialect, &str) -> Option<Definition>,
) -> Option<(Definition, Reach)> {
    let reach = if p.lexer.byte(p.lexer.start.wrapping_sub(1)) == b'.' { Reach::Pretty } else { Reach::Enclosed };
    let definition =
        p.optional_keyword_as(|word| find(dialect, word).filter(|found| found.spec().mnemonic.is_some()))?;
    Some((definition, reach))
}

#[cold]
fn unknown_mnemonic(p: &Parser<'_>, dialect: Dialect, what: &str, all: &[Definition]) -> Diagnostic {
    if all.iter().all(|definition| definition.spec().mnemonic.is_none()) {
        return p.error(format!("dialect '{dialect}' provides no {what} parsing hook"));
    }
    let Some(word) = p.peek_keyword() else { return p.error("expected valid keyword") };
    // MLIR has two spaces before "type", and tests match them.
    let gap = if what == "type" { "  " } else { " " };
    let error = p.error(format!("unknown{gap}{what} `{word}` in dialect `{dialect}`"));
    match nearest_name(word, all.iter().filter_map(|definition| definition.spec().mnemonic.as_deref())) {
        Some(nearest) => error.with_help(format!("did you mean '{dialect}.{nearest}'?")),
        None => error,
    }
}

fn kept_text(p: &mut Parser<'_>, reach: Reach) -> Result<mlirs_ir::Name> {
    let start = if reach == Reach::Stripped { p.lexer.start } else { p.lexer.previous_end };
    verbatim::read(p, start, reach)
}

fn parse_type(p: &mut Parser<'_>, definition: Definition, reach: Reach) -> Result<Type> {
    let mark = p.mark();
    let ty = match definition.hooks().get::<SyntaxHook<Type>>() {
        Some(hook) => (hook.parse)(p),
        None if missing(definition).is_some() => Ok(definition.verbatim_type(kept_text(p, reach)?)),
        None => with_parameters(p, definition, Definition::get_type),
    };
    p.locate(mark, ty)
}

fn parse_attribute(p: &mut Parser<'_>, definition: Definition, reach: Reach) -> Result<Attribute> {
    let (mark, ty) = (p.mark(), p.self_type);
    let attribute = match definition.hooks().get::<SyntaxHook<Attribute>>() {
        Some(hook) => (hook.parse)(p),
        None if missing(definition).is_some() => Ok(definition.verbatim_attribute(kept_text(p, reach)?, ty)),
        None => with_parameters(p, definition, Definition::get_attribute),
    };
    p.locate(mark, attribute)
}

fn with_parameters<T>(
    p: &mut Parser<'_>,
    definition: Definition,
    get: fn(Definition, &mlirs_ir::Context, &[Param<'_>]) -> Result<T>,
) -> Result<T> {
    let spec = definition.spec();
    let mut reader = Reader { definition, values: SmallVec::new() };
    param::defaults(Some(p.cx), definition).iter().for_each(|default| reader.values.push(default.clone()));
    if let (Some(index), Some(ty)) = (spec.parameters.iter().position(|parameter| parameter.is_self_type), p.self_type)
    {
        reader.values[index] = Param::Type(ty).into();
    }
    if let DefSyntax::Format(elements) = &spec.syntax {
        reader.elements(p, elements)?;
    }
    let mut parameters = SmallVec::<[Param<'_>; 8]>::new();
    reader.values.iter().for_each(|value| parameters.push(value.as_param()));
    get(definition, p.cx, &parameters)
}

struct Reader {
    definition: Definition,
    values: SmallVec<[ParamValue; 8]>,
}

impl Reader {
    fn elements(&mut self, p: &mut Parser<'_>, elements: &'static [DefElement]) -> Result {
        elements.iter().try_for_each(|element| self.element(p, element))
    }

    fn element(&mut self, p: &mut Parser<'_>, element: &'static DefElement) -> Result {
        match element {
            DefElement::Literal(text) => p.expect(text),
            DefElement::Whitespace(_) => Ok(()),
            DefElement::Parameter { .. } if is_optional(self.definition, element) && param::is_at_end(p) => Ok(()),
            DefElement::Parameter { index, .. } => self.parameter(p, (*index).into()),
            DefElement::Params(inner) => self.params(p, inner),
            DefElement::Struct(inner) => self.fields(p, inner),
            DefElement::Optional(group) => self.optional_group(p, group),
            DefElement::Custom(custom) => self.custom(p, custom),
        }
    }

    fn parameter(&mut self, p: &mut Parser<'_>, index: usize) -> Result {
        let spec = &self.definition.spec().parameters[index];
        self.values[index] =
            param::parse(p, self.definition.dialect(), spec).map_err(|error| self.explain(p, error, index))?;
        Ok(())
    }

    #[cold]
    fn explain(&self, p: &Parser<'_>, error: Diagnostic, index: usize) -> Diagnostic {
        const MAX_CHAIN: usize = 8;
        let (owner, spec) = (self.definition.spec(), &self.definition.spec().parameters[index]);
        if error.iter().count() >= MAX_CHAIN {
            return error;
        }
        let name = &owner.def_name;
        let error = error.at(p.position(p.mark()));
        error.followed_by(
            p.error(format!("failed to parse {name} parameter '{}' which is to be a `{}`", spec.name, spec.cpp_type)),
        )
    }

    fn params(&mut self, p: &mut Parser<'_>, elements: &'static [DefElement]) -> Result {
        for (position, element) in elements.iter().enumerate() {
            if position > 0 && !p.eat(",") {
                let is_rest_optional = elements[position..].iter().all(|element| is_optional(self.definition, element));
                return if is_rest_optional { Ok(()) } else { p.expect(",") };
            }
            self.element(p, element)?;
        }
        Ok(())
    }

    fn fields(&mut self, p: &mut Parser<'_>, elements: &'static [DefElement]) -> Result {
        let definition = self.definition;
        let name_of = |element: &DefElement| {
            bound_parameters(element).first().map_or("", |&index| &definition.spec().parameters[index].name)
        };
        let optional_count = elements.iter().filter(|element| is_optional(definition, element)).count();
        if optional_count == elements.len() && p.peek_keyword().is_none() {
            return Ok(());
        }
        let mut is_seen = SmallVec::<[bool; 32]>::from_elem(false, elements.len());
        for count in 1.. {
            let key = p.optional_keyword().ok_or_else(|| p.error("expected a parameter name in struct"))?;
            p.expect("=")?;
            let Some(position) =
                elements.iter().position(|element| name_of(element) == key).filter(|&position| !is_seen[position])
            else {
                return Err(p.error(format!("duplicate or unknown struct parameter name: {key}")));
            };
            is_seen[position] = true;
            match &elements[position] {
                DefElement::Parameter { index, .. } => self.parameter(p, (*index).into())?,
                other => self.element(p, other).map_err(|error| match bound_parameters(other).first() {
                    Some(&index) => self.explain(p, error, index),
                    None => error,
                })?,
            }
            match optional_count {
                0 if count < elements.len() => p.expect(",")?,
                1.. if p.eat(",") => {}
                _ => break,
            }
        }
        match elements.iter().zip(is_seen).find(|&(element, is_seen)| !is_seen && !is_optional(definition, element)) {
            Some((element, _)) => Err(p.error(format!("struct is missing required parameter: {}", name_of(element)))),
            None => Ok(()),
        }
    }

    /// The group is present if its first element reads anything.
    fn optional_group(&mut self, p: &mut Parser<'_>, group: &'static OptionalGroup<DefElement>) -> Result {
        let first = group.then.iter().position(|element| !matches!(element, DefElement::Whitespace(_))).unwrap_or(0);
        let mark = p.mark();
        match &group.then[first] {
            DefElement::Literal(text) => drop(p.eat(text)),
            other => match self.element(p, other) {
                Err(_) if p.mark() == mark => {}
                result => result?,
            },
        }
        self.elements(p, if p.mark() == mark { &group.otherwise } else { &group.then[first + 1..] })
    }

    fn custom(&mut self, p: &mut Parser<'_>, custom: &CustomDirective<DefElement>) -> Result {
        let Some(hook) = directive(self.definition, custom) else {
            return Err(p.error(format!("custom<{}> is C++", custom.name)));
        };
        let indices = || custom.arguments.iter().map(argument_index);
        let mut values: SmallVec<[ParamValue; 4]> =
            indices().map(|index| index.map_or(Param::Absent.into(), |index| self.values[index].clone())).collect();
        (hook.parse)(p, &mut values)?;
        for (index, value) in indices().zip(values) {
            if let Some(index) = index {
                self.values[index] = value;
            }
        }
        Ok(())
    }
}
