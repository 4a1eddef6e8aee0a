//! The wrappers of types and attributes.

use mlirs_spec::DefSpec;

use super::layout::{Code, call, slice};
use super::names::{Namespace, snake_case};
use super::{ALLOW, Scope, docs};

/// Methods of every wrapper, and of the traits that it may have.
const RESERVED: &str = "get definition mutable_part cx verify parse print clone into deref eq hash fmt to_string";

/// A type or an attribute.
#[derive(Clone, Copy)]
pub(super) struct Def<'a> {
    pub spec: &'a DefSpec,
    pub wrapper: &'a str,
    pub index: usize,
    pub is_type: bool,
}

pub(super) fn all<'a>(scope: &'a Scope) -> impl Iterator<Item = Def<'a>> {
    let list = |specs: &'a [DefSpec], names: &'a [String], is_type| {
        specs.iter().zip(names).enumerate().map(move |(index, (spec, wrapper))| Def { spec, wrapper, index, is_type })
    };
    list(&scope.spec.types, &scope.items.types, true).chain(list(
        &scope.spec.attributes,
        &scope.items.attributes,
        false,
    ))
}

impl Def<'_> {
    pub fn noun(self) -> &'static str {
        if self.is_type { "type" } else { "attribute" }
    }

    pub fn write(self, code: &mut Code, scope: &Scope) {
        let Self { spec, wrapper, index, is_type } = self;
        let (sigil, handle) = if is_type { ('!', "Type") } else { ('#', "Attribute") };
        code.gap();
        docs::write(code, &docs::code_span(&format!("{sigil}{}", spec.name)), &spec.docs);
        code.line("#[derive(Clone, Copy, PartialEq, Eq, Hash)]");
        code.line("#[allow(dead_code, clippy::style)]");
        code.line(format!("pub struct {wrapper}(_mlirs::{handle});"));
        code.gap();
        code.line(format!("_rt::{}_wrapper!({wrapper}, {index});", self.noun()));
        code.gap();
        code.line(ALLOW);
        let mut namespace = Namespace::new(RESERVED);
        let names: Vec<_> = spec.parameters.iter().map(|it| namespace.claim(snake_case(&it.name))).collect();
        code.block(format!("impl {wrapper}"), |code| {
            self.write_get(code, scope, &names);
            for (index, (parameter, name)) in spec.parameters.iter().zip(&names).enumerate() {
                code.gap();
                docs::write_parts(code, &format!("The {}", docs::code_span(&parameter.name)), &parameter.summary, "");
                let read = format!("_rt::parameter(self.0.instance(), {index})");
                super::op::accessor(code, name, &scope.parameter_type(parameter).read, &read);
            }
            if spec.is_mutable {
                code.gap();
                code.line("/// The part that is outside its key, and is set once.");
                super::op::accessor(
                    code,
                    "mutable_part",
                    "_mlirs::MutablePart",
                    "_rt::mutable_part(self.0.instance())",
                );
            }
        });
    }

    fn write_get(self, code: &mut Code, scope: &Scope, names: &[String]) {
        let spec = self.spec;
        let arguments = spec.parameters.iter().zip(names).map(|(it, name)| scope.parameter_type(it).argument(name));
        let (mut parameters, values): (Vec<_>, Vec<_>) = arguments.unzip();
        let cx = if spec.is_mutable { "Some(cx)" } else { "None" };
        if spec.is_mutable {
            parameters.insert(0, "cx: &_mlirs::Context".into());
        }
        let is_fallible =
            spec.has_verifier || !spec.predicates.is_empty() || spec.parameters.iter().any(|it| scope.is_checked(it));
        code.line(match (names.is_empty(), is_fallible) {
            (true, _) => format!("/// The {}.", self.noun()),
            (false, true) => format!("/// The {} with these parameters, if they are valid.", self.noun()),
            (false, false) => format!("/// The {} with these parameters.", self.noun()),
        });
        code.line("#[inline]");
        code.function("pub fn get", &parameters, if is_fallible { "_mlirs::Result<Self>" } else { "Self" }, |code| {
            let arguments = [cx.into(), "Self::definition()".into(), slice(values.into_iter().map(Into::into))];
            code.assignment("let made", &call(&format!("_rt::get_{}", self.noun()), arguments));
            code.line(if is_fallible { "made.map(Self)" } else { "Self(_rt::valid(made))" });
        });
    }
}
