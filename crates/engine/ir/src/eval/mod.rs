//! Evaluating the compiled C++ of ODS. Every answer may be unknown, which is `None`.

mod check;
mod classes;
mod construct;
mod evaluator;
mod foreign;
mod methods;
mod op_builder;
mod rules;
mod value;

use std::sync::OnceLock;

use mlirs_spec::{Class, ConstraintId, Expr};

pub(crate) use check::{Check, OpCheck};
pub(crate) use classes::unqualified;
pub use construct::KeepsText;
use evaluator::Evaluator;
pub use foreign::unknown_parts;
pub(crate) use methods::{class_name, element_or_self, shape_of};
pub(crate) use op_builder::run_builder;
pub use rules::{RuleSource, infer_result_types, transform_types};
pub use value::{List, Val};

pub use crate::verify::{missing_definition_checks, missing_op_checks};
use crate::{Attribute, Context, Definition, Dialect, Param, Type};

/// Where an expression is evaluated, which decides what its foreign names mean.
#[derive(Clone, Copy)]
struct Site<'a> {
    cx: &'a Context,
    /// The dialect whose `.td` it is from.
    dialect: Option<Dialect>,
}

impl<'a> Site<'a> {
    fn new(cx: &'a Context, dialect: Dialect) -> Self {
        Self { cx, dialect: Some(dialect) }
    }
}

/// Definitions of [`Expr::Foreign`] names, which come before those of dialects.
pub trait Functions {
    /// Whether it has a function of this name.
    fn defines(&self, name: &str) -> bool;

    /// Calls one. `None` is unknown.
    fn call<'a>(&'a self, name: &str, arguments: &[Val<'a>]) -> Option<Val<'a>>;
}

/// The value of an expression that stands outside any op's definition, such as in a pattern.
pub fn evaluate<'a>(
    cx: &'a Context,
    dialect: Dialect,
    expr: &'a Expr,
    subject: Option<Val<'a>>,
    locals: impl Iterator<Item = Val<'a>>,
    functions: &'a dyn Functions,
) -> Option<Val<'a>> {
    let mut evaluator = Evaluator::new(Site::new(cx, dialect), subject, None);
    evaluator.locals.extend(locals.map(Some));
    evaluator.functions = Some(functions);
    evaluator.value(expr)
}

/// Whether a type is of a class. It does not need the class's dialect.
pub fn type_is(cx: &Context, ty: Type, class: &Class) -> Option<bool> {
    Site { cx, dialect: None }.type_is(ty, class)
}

/// Whether an attribute is of a class.
pub fn attribute_is(cx: &Context, attribute: Attribute, class: &Class) -> Option<bool> {
    Site { cx, dialect: None }.attribute_is(attribute, class)
}

/// Whether a type or attribute is of a class that `dialect` names, whose hooks may define it.
pub fn child_is(cx: &Context, dialect: Dialect, child: crate::Child, class: &Class) -> Option<bool> {
    let site = Site::new(cx, dialect);
    match child {
        crate::Child::Type(ty) => site.type_is(ty, class),
        crate::Child::Attribute(attribute) => site.attribute_is(attribute, class),
        crate::Child::Location(location) => site.attribute_is(location.into(), class),
    }
}

/// Whether a type meets one of `dialect`'s constraints.
pub fn type_satisfies(cx: &Context, dialect: Dialect, id: ConstraintId, ty: Type) -> Option<bool> {
    Check::of(cx, dialect, id).of_type(cx, ty, None)
}

/// Whether an attribute meets one of `dialect`'s constraints.
pub fn attribute_satisfies(cx: &Context, dialect: Dialect, id: ConstraintId, attribute: Attribute) -> Option<bool> {
    Check::of(cx, dialect, id).of_attribute(cx, attribute, None)
}

/// The attribute that a default value gives.
pub fn constant_attribute(cx: &Context, dialect: Dialect, expr: &'static Expr) -> Option<Attribute> {
    Evaluator::new(Site::new(cx, dialect), None, None).value(expr)?.as_attribute()
}

/// The type that a builder call gives.
pub fn constant_type(cx: &Context, dialect: Dialect, expr: &'static Expr) -> Option<Type> {
    /// Types by the address of their expression. One that finds no room is evaluated each time.
    struct Known([OnceLock<(usize, Type)>; 128]);
    let known = cx.derived_for_dialect(dialect, || Known([const { OnceLock::new() }; _]));
    let address = std::ptr::from_ref(expr).addr();
    let first = ((address as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 57) as usize;
    let mut slots = known.0[first..].iter().take(8);
    if let Some(&(_, ty)) = slots.clone().map_while(OnceLock::get).find(|(key, _)| *key == address) {
        return Some(ty);
    }
    let ty = Evaluator::new(Site::new(cx, dialect), None, None).value(expr)?.as_type()?;
    slots.any(|slot| slot.set((address, ty)).is_ok());
    Some(ty)
}

/// The default of the parameter at `index` of a type or attribute, held as `Definition::get_type` wants it.
pub fn parameter_default(cx: &Context, definition: Definition, index: usize) -> Option<Param<'static>> {
    struct Defaults(Box<[OnceLock<Param<'static>>]>);
    let parameters = &definition.spec().parameters;
    let spec = parameters.get(index)?;
    let expr = spec.default.as_ref()?;
    let defaults = definition.derived(|| Defaults(parameters.iter().map(|_| OnceLock::new()).collect()));
    if let Some(&known) = defaults.0[index].get() {
        return Some(known);
    }
    let mut evaluator = Evaluator::new(Site::new(cx, definition.dialect()), None, None);
    let param = construct::Held::new(spec, &evaluator.value(expr)?)?.param().persist();
    Some(if evaluator.is_context_bound { param } else { *defaults.0[index].get_or_init(|| param) })
}

/// Whether region number `index` of a registered op is a graph, by what its `.td` says.
pub(crate) fn is_graph_region(op: crate::Op<'_>, index: usize) -> Option<bool> {
    let name = op.name();
    match &name.spec()?.is_graph_region {
        None => Some(false),
        Some(Expr::Bool(is_graph)) => Some(*is_graph),
        Some(expr) => {
            let site = Site::new(op.context(), name.dialect()?);
            Evaluator::new(site, Some(value::Val::count(index)), Some(op)).truth(expr)
        }
    }
}
