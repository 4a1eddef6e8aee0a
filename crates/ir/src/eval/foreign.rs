//! Rust definitions of the C++ functions and classes that constraints name, and the report of those that lack one.

use mlirs_spec::{Class, Expr};

use super::Site;
use super::classes::{is_builtin_interface, unqualified};
use super::construct::keeps_text;
use super::value::Val;
use crate::{Attribute, Context, Dialect, Type};

#[derive(Clone, Copy)]
enum Hook {
    TypePredicate(fn(Type) -> bool),
    AttributePredicate(fn(Attribute) -> bool),
    TypeFunction(fn(&Context, Type) -> Option<Type>),
}

#[derive(Default)]
struct Defined(boxcar::Vec<(&'static str, Hook)>);

impl Dialect {
    /// Defines a C++ predicate on a type, such as `LLVM::isCompatibleType`, or the class test `isa<name>`.
    ///
    /// It serves this dialect's constraints, and those of any other that name it with this dialect's namespace.
    pub fn define_type_predicate(self, name: &'static str, holds: fn(Type) -> bool) {
        self.define(name, Hook::TypePredicate(holds));
    }

    /// Defines a C++ predicate on an attribute, or the class test `isa<name>`.
    pub fn define_attribute_predicate(self, name: &'static str, holds: fn(Attribute) -> bool) {
        self.define(name, Hook::AttributePredicate(holds));
    }

    /// Defines a C++ function from a type to a type, such as `getI1SameShape`. `None` leaves its value unknown.
    pub fn define_type_function(self, name: &'static str, apply: fn(&Context, Type) -> Option<Type>) {
        self.define(name, Hook::TypeFunction(apply));
    }

    fn define(self, name: &'static str, hook: Hook) {
        self.hooks()
            .get_or_insert_with(Defined::default)
            .0
            .push((name.trim_start_matches("::").trim_start_matches("mlir::"), hook));
    }

    /// The definition of `name`. Either may leave out namespaces that the other has.
    fn hook(self, name: &str) -> Option<Hook> {
        let extends =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| it.is_empty() || it.ends_with("::"));
        let mut defined = self.hooks().get::<Defined>()?.0.iter().map(|(_, entry)| *entry);
        defined.find(|(known, _)| extends(known, name) || extends(name, known)).map(|(_, hook)| hook)
    }
}

impl Site<'_> {
    /// The context's dialect that a C++ name is in: the one that is named as its namespace is.
    pub(super) fn dialect_of(self, name: &str) -> Option<Dialect> {
        let namespaces = name.rsplit("::").skip(1);
        namespaces.into_iter().find_map(|namespace| self.cx.dialect(&namespace.to_ascii_lowercase()))
    }

    fn hook(self, name: &str) -> Option<Hook> {
        self.dialect.and_then(|dialect| dialect.hook(name)).or_else(|| self.dialect_of(name)?.hook(name))
    }

    pub(super) fn call_hook(self, name: &str, argument: &Val<'_>) -> Option<Val<'static>> {
        let ty = || if let Val::Value(value) = argument { Some(value.ty()) } else { argument.as_type() };
        Some(match self.hook(name)? {
            Hook::TypePredicate(holds) => Val::Bool(holds(ty()?)),
            Hook::AttributePredicate(holds) => Val::Bool(holds(argument.as_attribute()?)),
            Hook::TypeFunction(apply) => Val::Type(apply(self.cx, ty()?)?),
        })
    }

    /// What is missing to give this node a value, whatever its children have.
    fn gap(self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Unknown(text) => Some(text.clone()),
            Expr::Foreign(name, arguments) if arguments.len() != 1 || self.hook(name).is_none() => {
                Some(format!("{name}()"))
            }
            Expr::Isa(class, value) | Expr::DynCast(class, value) => {
                let (name, is_known) = match class {
                    Class::Foreign(name) => (name, self.foreign_definition(name).is_some()),
                    Class::Implements(name) => (
                        name,
                        value.reads_op() || is_builtin_interface(name) || self.has_implementer(unqualified(name)),
                    ),
                    _ => return None,
                };
                (!is_known && self.hook(name).is_none()).then(|| format!("isa<{name}>"))
            }
            Expr::Get(class @ (Class::Type(name) | Class::Attribute(name)), arguments) => {
                let is_buildable = self.definition(class).is_some_and(|definition| {
                    let parameters = &definition.spec().parameters;
                    (parameters.is_empty() || !keeps_text(definition))
                        && parameters
                            .get(arguments.len()..)
                            .is_some_and(|rest| rest.iter().all(|spec| spec.is_optional))
                });
                (!is_buildable).then(|| format!("a builder of '{name}'"))
            }
            _ => None,
        }
    }
}

/// The C++ that `expr` needs and that nothing defines, each piece once: `isFoo()`, `isa<FooType>`, or text that is not
/// understood. If there is none, its value is known wherever C++ would define it.
pub fn unknown_parts(cx: &Context, dialect: Dialect, expr: &Expr) -> Vec<String> {
    let mut gaps = Vec::new();
    expr.any(&mut |node| {
        let gap = Site::new(cx, dialect).gap(node).filter(|gap| !gaps.contains(gap));
        gaps.extend(gap);
        false
    });
    gaps
}
