//! Evaluating the compiled C++ of ODS. Every answer may be unknown, which is `None`.

use mlirs_spec::{Class, ConstraintId, Expr};

use crate::{Attribute, Context, Dialect, Inference, Param, Result, Type};

/// Whether a type is of a class. It does not need the class's dialect.
pub fn type_is(_cx: &Context, _ty: Type, _class: &Class) -> Option<bool> {
    None
}

/// Whether an attribute is of a class.
pub fn attribute_is(_cx: &Context, _attribute: Attribute, _class: &Class) -> Option<bool> {
    None
}

/// Whether an attribute meets one of `dialect`'s constraints.
pub fn attribute_satisfies(_cx: &Context, _dialect: Dialect, _id: ConstraintId, _attribute: Attribute) -> Option<bool> {
    None
}

/// The attribute that a default value gives.
pub fn constant_attribute(_cx: &Context, _dialect: Dialect, _expr: &'static Expr) -> Option<Attribute> {
    None
}

/// The type that a builder call gives.
pub fn constant_type(_cx: &Context, _dialect: Dialect, _expr: &'static Expr) -> Option<Type> {
    None
}

/// The default of the parameter at `index` of a type or attribute, held as `Definition::get_type` wants it.
pub fn parameter_default(_cx: &Context, _definition: crate::Definition, _index: usize) -> Option<Param<'static>> {
    None
}

/// The `$_self` of a [`TypeRule`](mlirs_spec::TypeRule).
#[derive(Clone, Copy, Debug)]
pub enum RuleSource<'a> {
    /// The type of a single value, or of a typed attribute.
    Type(Type),
    /// The types of a variadic group.
    Types(&'a [Type]),
    /// A property whose attribute has no type, such as a type attribute.
    Attribute(Attribute),
}

/// Appends the type or types that a rule's transform gives. `None` if that is unknown or the source does not suit it.
pub fn transform_types(
    _cx: &Context,
    _dialect: Dialect,
    _transform: &'static Expr,
    _source: RuleSource<'_>,
    _out: &mut Vec<Type>,
) -> Option<()> {
    None
}

/// Appends an op's result types, from its `result_rules` or its inference hook. `Ok(false)` if it has neither.
pub fn infer_result_types(_op: Inference<'_>, _out: &mut Vec<Type>) -> Result<bool> {
    Ok(false)
}

impl Dialect {
    /// Defines a C++ predicate on a type, such as `LLVM::isCompatibleType`, or the class test `isa<name>`, for the
    /// constraints of every dialect.
    pub fn define_type_predicate(self, _name: &'static str, _holds: fn(Type) -> bool) {}

    /// Defines a C++ predicate on an attribute, or the class test `isa<name>`.
    pub fn define_attribute_predicate(self, _name: &'static str, _holds: fn(Attribute) -> bool) {}

    /// Defines a C++ function from a type to a type, such as `getI1SameShape`.
    pub fn define_type_function(self, _name: &'static str, _apply: fn(&Context, Type) -> Option<Type>) {}
}
