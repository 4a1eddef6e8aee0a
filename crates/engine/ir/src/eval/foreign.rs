//! Rust definitions of the C++ functions and classes that constraints name, and the report of those that lack one.

use mlirs_spec::{Class, Expr};

use super::Site;
use super::classes::{is_builtin_interface, unqualified};
use super::construct::keeps_text;
use super::value::Val;
use crate::{Attached, Attribute, Context, Dialect, Hook, Type};

crate::hook_kind! {
    CppFunction("definition of the C++") = dyn Fn(&Context, &Val<'_>) -> Option<Val<'static>> + Send + Sync;
}

fn type_of(argument: &Val<'_>) -> Option<Type> {
    if let Val::Value(value) = argument { Some(value.ty()) } else { argument.as_type() }
}

/// These follow the rules of [`attach_hook`](Self::attach_hook).
impl Dialect {
    /// Defines a C++ predicate on a type, such as `LLVM::isCompatibleType`, or the class test `isa<name>`.
    ///
    /// It serves this dialect's constraints, and those of any other that name it with this dialect's namespace.
    #[track_caller]
    pub fn define_type_predicate(self, name: &str, holds: impl Fn(Type) -> bool + Send + Sync + 'static) {
        self.define(name, move |_, argument| Some(Val::Bool(holds(type_of(argument)?))));
    }

    /// Defines a C++ predicate on an attribute, or the class test `isa<name>`.
    #[track_caller]
    pub fn define_attribute_predicate(self, name: &str, holds: impl Fn(Attribute) -> bool + Send + Sync + 'static) {
        self.define(name, move |_, argument| Some(Val::Bool(holds(argument.as_attribute()?))));
    }

    /// Defines a C++ function from a type to a type, such as `getI1SameShape`. `None` leaves its value unknown.
    #[track_caller]
    pub fn define_type_function(
        self,
        name: &str,
        apply: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'static,
    ) {
        self.define(name, move |cx, argument| Some(Val::Type(apply(cx, type_of(argument)?)?)));
    }

    #[track_caller]
    fn define(self, name: &str, function: impl Fn(&Context, &Val<'_>) -> Option<Val<'static>> + Send + Sync + 'static) {
        let name = name.trim_start_matches("::").trim_start_matches("mlir::");
        self.attach_hook::<CppFunction>(Attached::named(name, function));
    }
}

impl<'a> Site<'a> {
    /// The context's dialect that a C++ name is in: the one that is named as its namespace is.
    pub(super) fn dialect_of(self, name: &str) -> Option<Dialect> {
        let namespaces = name.rsplit("::").skip(1);
        namespaces.into_iter().find_map(|namespace| self.cx.dialect(&namespace.to_ascii_lowercase()))
    }

    /// The definition of `name`. Either may leave out namespaces that the other has.
    fn hook(self, name: &str) -> Option<&'a Hook<CppFunction>> {
        let extends =
            |long: &str, short: &str| long.strip_suffix(short).is_some_and(|it| it.is_empty() || it.ends_with("::"));
        let find_in = |dialect| {
            let mut defined = self.cx.dialect_hooks::<CppFunction>(dialect);
            defined.find(|hook| extends(hook.hook_name(), name) || extends(name, hook.hook_name()))
        };
        self.dialect.and_then(find_in).or_else(|| find_in(self.dialect_of(name)?))
    }

    pub(super) fn call_hook(self, name: &str, argument: &Val<'_>) -> Option<Val<'static>> {
        self.hook(name)?(self.cx, argument)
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
