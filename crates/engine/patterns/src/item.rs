//! What a pattern binds to a name.

use std::sync::Arc;

use mlirs_ir::eval::Val;
use mlirs_ir::{Attribute, Location, Module, Name, OpId, Type, ValueId, Values};

/// Something that a pattern has matched or made: an argument or the result of a native function.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// An optional operand or attribute that is absent, or no result.
    Null,
    /// An op.
    Op(OpId),
    /// A value.
    Value(ValueId),
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A location.
    Location(Location),
    /// A truth value.
    Bool(bool),
    /// An integer, or the case of an enum.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// A text.
    String(Name),
    /// A range, or several results.
    List(Arc<[Item]>),
}

impl Item {
    /// The op, if it is one.
    pub fn as_op(&self) -> Option<OpId> {
        if let Self::Op(op) = self { Some(*op) } else { None }
    }

    /// The value, if it is one.
    pub fn as_value(&self) -> Option<ValueId> {
        if let Self::Value(value) = self { Some(*value) } else { None }
    }

    /// The type, if it is one.
    pub fn as_type(&self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(*ty) } else { None }
    }

    /// The attribute, if it is one.
    pub fn as_attribute(&self) -> Option<Attribute> {
        if let Self::Attribute(attribute) = self { Some(*attribute) } else { None }
    }

    /// The elements of a list, nothing for null, and otherwise the item alone.
    pub fn elements(&self) -> &[Item] {
        match self {
            Self::List(items) => items,
            Self::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn of_values(values: Values<'_>) -> Self {
        Self::List(values.map(|value| Self::Value(value.id())).collect())
    }

    /// What it is, for an error.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Null => "nothing",
            Self::Op(_) => "an op",
            Self::Value(_) => "a value",
            Self::Type(_) => "a type",
            Self::Attribute(_) => "an attribute",
            Self::Location(_) => "a location",
            Self::Bool(_) => "a truth value",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::String(_) => "a string",
            Self::List(_) => "a list",
        }
    }

    pub(crate) fn to_val<'a>(&self, module: &'a Module) -> Val<'a> {
        match *self {
            Self::Null => Val::Null,
            Self::Op(op) => module.get_op(op).map_or(Val::Null, Val::Op),
            Self::Value(value) => module.get_value(value).map_or(Val::Null, Val::Value),
            Self::Type(ty) => Val::Type(ty),
            Self::Attribute(attribute) => Val::Attribute(attribute),
            Self::Location(location) => Val::Attribute(location.into()),
            Self::Bool(value) => Val::Bool(value),
            Self::Int(value) => Val::int(value),
            Self::Float(value) => Val::Float(value),
            Self::String(text) => Val::Str(text.as_bytes()),
            Self::List(ref items) => items.iter().map(|item| item.to_val(module)).collect(),
        }
    }

    pub(crate) fn from_val(value: &Val<'_>) -> Option<Self> {
        Some(match *value {
            Val::Null => Self::Null,
            Val::Bool(value) => Self::Bool(value),
            Val::Int(value) => Self::Int(value.try_into().ok()?),
            Val::Float(value) => Self::Float(value),
            Val::Str(text) => Self::String(Name::new(text)),
            Val::Type(ty) => Self::Type(ty),
            Val::Attribute(attribute) => Self::Attribute(attribute),
            Val::Value(value) => Self::Value(value.id()),
            Val::Op(op) => Self::Op(op.id()),
            Val::List(_) => Self::List(value.items()?.map(|item| Self::from_val(&item)).collect::<Option<_>>()?),
            Val::Opaque | Val::Region(_) | Val::Block(_) => return None,
        })
    }

    /// The arguments of a native function, which has no use for `$_builder` and `$_loc`.
    pub(crate) fn from_arguments(arguments: &[Val<'_>]) -> Option<Vec<Self>> {
        arguments.iter().filter(|value| !matches!(value, Val::Opaque)).map(Self::from_val).collect()
    }
}
