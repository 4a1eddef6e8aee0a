//! Reading a dialect's type or attribute.

use mlirs_ir::{Attribute, Definition, Diagnostic, Dialect, Param, Result, Type};
use mlirs_source::nearest_name;
use mlirs_spec::{DefElement, DefSyntax};
use smallvec::SmallVec;

use super::def_plan::{Action, DefPlan, Directive, Group, Step};
use super::param::{self, ParamValue};
use super::verbatim::{self, Reach};
use crate::Parser;
use crate::hooks::{CacheableSyntax, SyntaxHook, TypeFallback};

/// What of a definition's syntax only C++ knows.
pub(super) fn missing(definition: Definition) -> Option<&'static str> {
    if definition.hook::<SyntaxHook<Type>>().is_some() || definition.hook::<SyntaxHook<Attribute>>().is_some() {
        return None;
    }
    DefPlan::of(definition).missing.as_deref()
}

/// Whether the syntax is understood, and reads nothing after the `>` that closes it.
pub(crate) fn is_enclosed(definition: Definition) -> bool {
    let is = |element: Option<&DefElement>, text: &str| matches!(element, Some(DefElement::Literal(it)) if it == text);
    let has_brackets = match &definition.spec().syntax {
        DefSyntax::Format(elements) => is(elements.first(), "<") && is(elements.last(), ">"),
        DefSyntax::Custom => definition.hook::<CacheableSyntax>().is_some(),
    };
    has_brackets && definition.spec().mnemonic.is_some() && missing(definition).is_none()
}

/// Reads a mnemonic of `dialect` and what follows it.
pub(crate) fn parse_type_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Type> {
    if let Some((definition, reach)) = optional_mnemonic(p, dialect, Dialect::type_definition) {
        return parse_type(p, definition, reach);
    }
    match p.cx.dialect_hook::<TypeFallback>(dialect) {
        Some(fallback) => fallback(p),
        None => Err(unknown_mnemonic(p, dialect, "type", dialect.types())),
    }
}

/// Reads a mnemonic of `dialect` and what follows it.
pub(crate) fn parse_attribute_body(p: &mut Parser<'_>, dialect: Dialect) -> Result<Attribute> {
    match optional_mnemonic(p, dialect, Dialect::attribute_definition) {
        Some((definition, reach)) => parse_attribute(p, definition, reach),
        None => Err(unknown_mnemonic(p, dialect, "attribute", dialect.attributes())),
    }
}

#[inline]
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

fn kept_text(p: &mut Parser<'_>, definition: Definition, reach: Reach) -> Result<mlirs_ir::KeptText> {
    let start = if reach == Reach::Stripped { p.lexer.start } else { p.lexer.previous_end };
    let mut kept = verbatim::read(p, start, reach)?;
    if definition.spec().ignores_spaces {
        kept.text = mlirs_ir::Name::new(mlirs_spec::without_spaces(kept.text.as_bytes()));
    }
    Ok(kept)
}

fn parse_type(p: &mut Parser<'_>, definition: Definition, reach: Reach) -> Result<Type> {
    let mark = p.mark();
    let ty = match definition.hook::<SyntaxHook<Type>>() {
        Some(hook) => hook.parse(p),
        None => match DefPlan::of(definition) {
            plan if plan.missing.is_some() => Ok(definition.verbatim_type(kept_text(p, definition, reach)?)),
            plan => with_parameters(p, definition, plan, Definition::get_type),
        },
    };
    p.locate(mark, ty)
}

fn parse_attribute(p: &mut Parser<'_>, definition: Definition, reach: Reach) -> Result<Attribute> {
    let (mark, ty) = (p.mark(), p.self_type);
    let attribute = match definition.hook::<SyntaxHook<Attribute>>() {
        Some(hook) => hook.parse(p),
        None => match DefPlan::of(definition) {
            plan if plan.missing.is_some() => Ok(definition.verbatim_attribute(kept_text(p, definition, reach)?, ty)),
            plan => with_parameters(p, definition, plan, Definition::get_attribute),
        },
    };
    p.locate(mark, attribute)
}

/// The usual few parameters fit arrays, which cost less to fill than vectors.
const FEW: usize = 3;

#[inline]
fn with_parameters<T>(
    p: &mut Parser<'_>,
    definition: Definition,
    plan: &'static DefPlan,
    get: fn(Definition, &mlirs_ir::Context, &[Param<'_>]) -> Result<T>,
) -> Result<T> {
    let defaults = param::defaults(Some(p.cx), definition);
    if defaults.len() > FEW {
        let mut values: SmallVec<[ParamValue; 16]> = defaults.into();
        Reader { definition, values: &mut values }.format(p, plan)?;
        let parameters: SmallVec<[Param<'_>; 16]> = values.iter().map(ParamValue::as_param).collect();
        return get(definition, p.cx, &parameters);
    }
    let mut values = [const { ParamValue::Single(Param::Absent) }; FEW];
    for (value, default) in values.iter_mut().zip(defaults) {
        value.clone_from(default);
    }
    Reader { definition, values: &mut values }.format(p, plan)?;
    get(definition, p.cx, &values.each_ref().map(ParamValue::as_param)[..defaults.len()])
}

struct Reader<'a> {
    definition: Definition,
    values: &'a mut [ParamValue],
}

impl Reader<'_> {
    #[inline]
    fn format(&mut self, p: &mut Parser<'_>, plan: &'static DefPlan) -> Result {
        if let (Some(index), Some(ty)) = (plan.self_type, p.self_type) {
            self.values[index] = Param::Type(ty).into();
        }
        self.steps(p, &plan.steps)
    }

    fn steps(&mut self, p: &mut Parser<'_>, steps: &'static [Step]) -> Result {
        for step in steps {
            match &step.action {
                Action::Literal(text) => p.expect(text)?,
                Action::Whitespace(_) => {}
                Action::Parameter { .. } if step.is_optional && param::is_at_end(p) => {}
                Action::Parameter { index, .. } => self.parameter(p, *index)?,
                Action::Params(inner) => self.params(p, inner)?,
                Action::Struct(inner) => self.fields(p, inner)?,
                Action::Optional(group) => self.optional_group(p, group)?,
                Action::Custom(directive) => self.custom(p, directive)?,
            }
        }
        Ok(())
    }

    fn step(&mut self, p: &mut Parser<'_>, step: &'static Step) -> Result {
        self.steps(p, std::slice::from_ref(step))
    }

    #[inline]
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

    #[inline(never)]
    fn params(&mut self, p: &mut Parser<'_>, steps: &'static [Step]) -> Result {
        for (position, step) in steps.iter().enumerate() {
            if position > 0 && !p.eat(",") {
                return if steps[position..].iter().all(|step| step.is_optional) { Ok(()) } else { p.expect(",") };
            }
            self.step(p, step)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn fields(&mut self, p: &mut Parser<'_>, steps: &'static [Step]) -> Result {
        let specs = &self.definition.spec().parameters;
        let name_of = |step: &Step| step.bound.first().map_or("", |&index| &specs[index].name);
        let optional_count = steps.iter().filter(|step| step.is_optional).count();
        if optional_count == steps.len() && p.peek_keyword().is_none() {
            return Ok(());
        }
        let mut is_seen = SmallVec::<[bool; 32]>::from_elem(false, steps.len());
        for count in 1.. {
            let key = p.optional_keyword().ok_or_else(|| p.error("expected a parameter name in struct"))?;
            p.expect("=")?;
            let Some(position) = steps.iter().position(|step| name_of(step) == key).filter(|&at| !is_seen[at]) else {
                return Err(p.error(format!("duplicate or unknown struct parameter name: {key}")));
            };
            is_seen[position] = true;
            let step = &steps[position];
            match step.action {
                Action::Parameter { index, .. } => self.parameter(p, index)?,
                _ => self.step(p, step).map_err(|error| match step.bound.first() {
                    Some(&index) => self.explain(p, error, index),
                    None => error,
                })?,
            }
            match optional_count {
                0 if count < steps.len() => p.expect(",")?,
                1.. if p.eat(",") => {}
                _ => break,
            }
        }
        match steps.iter().zip(is_seen).find(|&(step, is_seen)| !is_seen && !step.is_optional) {
            Some((step, _)) => Err(p.error(format!("struct is missing required parameter: {}", name_of(step)))),
            None => Ok(()),
        }
    }

    /// The group is present if its first element reads anything.
    #[inline(never)]
    fn optional_group(&mut self, p: &mut Parser<'_>, group: &'static Group) -> Result {
        let first = group.then.iter().position(|step| !matches!(step.action, Action::Whitespace(_))).unwrap_or(0);
        let mark = p.mark();
        match group.then[first].action {
            Action::Literal(text) => drop(p.eat(text)),
            _ => match self.step(p, &group.then[first]) {
                Err(_) if p.mark() == mark => {}
                result => result?,
            },
        }
        self.steps(p, if p.mark() == mark { &group.otherwise } else { &group.then[first + 1..] })
    }

    #[inline]
    fn custom(&mut self, p: &mut Parser<'_>, directive: &Directive) -> Result {
        match (directive.hook, &*directive.arguments) {
            (Some(hook), &[Some(only)]) => (hook.parse)(p, &mut self.values[only..=only]),
            _ => self.custom_on_copies(p, directive),
        }
    }

    #[inline(never)]
    fn custom_on_copies(&mut self, p: &mut Parser<'_>, directive: &Directive) -> Result {
        let Some(hook) = directive.hook else { return Err(p.error(format!("custom<{}> is C++", directive.name))) };
        let copy = |index: &Option<usize>| index.map_or(Param::Absent.into(), |index| self.values[index].clone());
        let mut values: SmallVec<[ParamValue; 4]> = directive.arguments.iter().map(copy).collect();
        (hook.parse)(p, &mut values)?;
        for (&index, value) in directive.arguments.iter().zip(values) {
            if let Some(index) = index {
                self.values[index] = value;
            }
        }
        Ok(())
    }
}
