//! The values that expressions have. C++ converts freely between an attribute and what it holds, and so do these.

use std::rc::Rc;

use crate::{AttrKind, Attribute, Block, Op, Param, Region, Signedness, Type, Value, Values};

/// The longest list that an expression may build or search. A shape can name far more elements than its file holds.
pub(super) const MAX_LIST_LENGTH: usize = 1 << 20;

#[derive(Clone)]
pub enum Val<'a> {
    Null,
    /// Something of which nothing is known but that it is there, such as an affine expression.
    Opaque,
    Bool(bool),
    /// Wide enough for `int64_t` and `uint64_t` alike.
    Int(i128),
    Float(f64),
    Str(&'a [u8]),
    Type(Type),
    Attribute(Attribute),
    Value(Value<'a>),
    Op(Op<'a>),
    Region(Region<'a>),
    Block(Block<'a>),
    List(List<'a>),
}

#[derive(Clone)]
pub enum List<'a> {
    Ints(&'a [i64]),
    Bools(&'a [bool]),
    Types(&'a [Type]),
    Attributes(&'a [Attribute]),
    Values(Values<'a>),
    TypesOf(Values<'a>),
    Repeated(usize, Rc<Val<'a>>),
    Owned(Rc<[Val<'a>]>),
}

impl<'a> List<'a> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Ints(items) => items.len(),
            Self::Bools(items) => items.len(),
            Self::Types(items) => items.len(),
            Self::Attributes(items) => items.len(),
            Self::Values(values) | Self::TypesOf(values) => values.len(),
            Self::Repeated(count, _) => *count,
            Self::Owned(items) => items.len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<Val<'a>> {
        Some(match self {
            Self::Ints(items) => Val::int(*items.get(index)?),
            Self::Bools(items) => Val::Bool(*items.get(index)?),
            Self::Types(items) => Val::Type(*items.get(index)?),
            Self::Attributes(items) => Val::Attribute(*items.get(index)?),
            Self::Values(values) => Val::Value(values.get(index)?),
            Self::TypesOf(values) => Val::Type(values.get(index)?.ty()),
            Self::Repeated(count, item) => (index < *count).then(|| Val::clone(item))?,
            Self::Owned(items) => items.get(index)?.clone(),
        })
    }

    /// Its elements, unless it is a repetition that is too long to walk.
    pub fn items(self) -> Option<impl Iterator<Item = Val<'a>> + use<'a>> {
        let is_endless = matches!(self, Self::Repeated(count, _) if count > MAX_LIST_LENGTH);
        (!is_endless).then(|| (0..).map_while(move |index| self.get(index)))
    }
}

impl<'a> FromIterator<Val<'a>> for Val<'a> {
    fn from_iter<I: IntoIterator<Item = Val<'a>>>(items: I) -> Self {
        Self::List(List::Owned(items.into_iter().collect()))
    }
}

impl<'a> Val<'a> {
    pub fn int(value: impl Into<i128>) -> Self {
        Self::Int(value.into())
    }

    pub fn count(value: usize) -> Self {
        Self::Int(value as i128)
    }

    pub fn nullable(attribute: Option<Attribute>) -> Self {
        attribute.map_or(Self::Null, Self::Attribute)
    }

    pub fn from_param(param: Param<'a>) -> Self {
        match param {
            Param::Absent => Self::Null,
            Param::Int(value) => Self::int(value),
            Param::String(text) => Self::Str(text.as_bytes()),
            Param::Type(ty) => Self::Type(ty),
            Param::Attribute(attribute) => Self::Attribute(attribute),
            Param::Ints(items) => Self::List(List::Ints(items)),
            Param::Types(items) => Self::List(List::Types(items)),
            Param::Attributes(items) => Self::List(List::Attributes(items)),
            Param::List(items) => items.iter().copied().map(Self::from_param).collect(),
        }
    }

    /// Whether this is `{}`, which C++ makes into an empty value of any type.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::List(List::Owned(items)) if items.is_empty())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null) || self.is_blank()
    }

    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Null => Some(false),
            Self::Bool(value) => Some(*value),
            Self::Int(value) => Some(*value != 0),
            Self::Float(value) => Some(*value != 0.0),
            // A `StringRef` or a range has no truth, but an `optional` that holds one has.
            _ => Some(true),
        }
    }

    /// An integer attribute is read as signed, unless its type is unsigned or `i1`.
    pub fn as_int(&self) -> Option<i128> {
        match self {
            Self::Bool(value) => Some(i128::from(*value)),
            Self::Int(value) => Some(*value),
            Self::Attribute(attribute) => {
                let ty = attribute.ty()?;
                let is_unsigned = ty == Type::I1 || ty.signedness() == Some(Signedness::Unsigned);
                if is_unsigned { self.zero_extended() } else { self.sign_extended() }
            }
            _ => self.is_blank().then_some(0),
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        self.as_int()?.try_into().ok()
    }

    pub fn as_index(&self) -> Option<usize> {
        self.as_int()?.try_into().ok()
    }

    pub fn sign_extended(&self) -> Option<i128> {
        match self {
            Self::Attribute(attribute) => attribute.as_wide_int()?.to_i64().map(i128::from),
            Self::Bool(value) => Some(-i128::from(*value)),
            _ => self.as_int(),
        }
    }

    pub fn zero_extended(&self) -> Option<i128> {
        match self {
            Self::Attribute(attribute) => attribute.as_u64().map(i128::from),
            // The width that a negative number had is not known.
            _ => self.as_int().filter(|&value| value >= 0),
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Attribute(attribute) if attribute.as_float().is_some() => Some(attribute.as_float()?.to_f64()),
            _ => self.as_int().map(|value| value as f64),
        }
    }

    pub fn as_str(&self) -> Option<&'a [u8]> {
        match self {
            Self::Str(text) => Some(text),
            Self::Attribute(attribute) => attribute.as_bytes(),
            _ => self.is_blank().then_some(&[]),
        }
    }

    pub fn as_type(&self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(*ty) } else { None }
    }

    pub fn as_attribute(&self) -> Option<Attribute> {
        if let Self::Attribute(attribute) = self { Some(*attribute) } else { None }
    }

    /// An attribute that may be null.
    pub fn as_nullable(&self) -> Option<Option<Attribute>> {
        if self.is_null() { Some(None) } else { self.as_attribute().map(Some) }
    }

    pub fn as_op(&self) -> Option<Op<'a>> {
        if let Self::Op(op) = self { Some(*op) } else { None }
    }

    /// What a `for` loop would walk.
    pub fn as_list(&self) -> Option<List<'a>> {
        Some(match self {
            Self::List(list) => list.clone(),
            Self::Region(region) => List::Owned(region.blocks().map(Self::Block).collect()),
            Self::Block(block) => List::Owned(block.ops().map(Self::Op).collect()),
            Self::Type(ty) => match ty.kind() {
                crate::TypeKind::Tuple(types) => List::Types(types),
                _ => return None,
            },
            Self::Attribute(attribute) => match *attribute.kind() {
                AttrKind::Array(items) => List::Attributes(items),
                AttrKind::DenseArray(array) => List::Owned(array.values().map(Self::unwrapped).collect()),
                AttrKind::Dense(elements) => match elements.splat_value() {
                    Some(value) => List::Repeated(elements.len().try_into().ok()?, Rc::new(Self::Attribute(value))),
                    None => List::Owned(elements.values().map(Self::Attribute).collect()),
                },
                _ => return None,
            },
            _ => return None,
        })
    }

    pub fn items(&self) -> Option<impl Iterator<Item = Val<'a>> + use<'a>> {
        self.as_list()?.items()
    }

    /// Each element converted. A lone value is a list of one, as it is for an `ArrayRef`.
    pub fn to_vec<T>(&self, convert: impl Fn(&Val<'a>) -> Option<T>) -> Option<Vec<T>> {
        match self {
            Self::List(list) => list.clone().items()?.map(|item| convert(&item)).collect(),
            _ => Some(vec![convert(self)?]),
        }
    }

    /// What an attribute holds, if that is a number, a text or a type.
    pub fn unwrapped(attribute: Attribute) -> Self {
        let whole = Self::Attribute(attribute);
        match *attribute.kind() {
            AttrKind::Unit => Self::Bool(true),
            AttrKind::Integer { ty: Type::I1, .. } => Self::Bool(attribute == Attribute::TRUE),
            AttrKind::Integer { .. } => whole.as_int().map_or(whole, Self::Int),
            AttrKind::Float(value) => Self::Float(value.to_f64()),
            AttrKind::String { bytes, .. } => Self::Str(bytes),
            AttrKind::Type(ty) => Self::Type(ty),
            _ => whole,
        }
    }

    pub fn equals(&self, other: &Self) -> Option<bool> {
        Some(match (self, other) {
            (Self::Type(left), Self::Type(right)) => left == right,
            (Self::Attribute(left), Self::Attribute(right)) => left == right,
            (Self::Value(left), Self::Value(right)) => left == right,
            (Self::Op(left), Self::Op(right)) => left == right,
            (Self::Block(left), Self::Block(right)) => left == right,
            (Self::Null, value) | (value, Self::Null) => matches!(value, Self::Null),
            (Self::List(list), value) | (value, Self::List(list)) => {
                let others = match value {
                    Self::Type(_) | Self::Int(_) => List::Repeated(1, Rc::new(value.clone())),
                    _ => value.as_list()?,
                };
                if list.len() != others.len() {
                    return Some(false);
                }
                return all(list.clone().items()?.zip(others.items()?).map(|(left, right)| left.equals(&right)));
            }
            (Self::Str(text), value) | (value, Self::Str(text)) => *text == value.as_str()?,
            (Self::Float(number), value) | (value, Self::Float(number)) => *number == value.as_float()?,
            // Whether the bits of a signless attribute are signed is for the number to say.
            (attribute @ Self::Attribute(_), number) | (number, attribute @ Self::Attribute(_)) => {
                let number = number.as_int()?;
                attribute.as_int()? == number || attribute.zero_extended() == Some(number)
            }
            _ => self.as_int()? == other.as_int()?,
        })
    }
}

/// True if all are, false if any is, and otherwise unknown. It stops at the first that is false.
pub(super) fn all(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for verdict in verdicts {
        match verdict {
            Some(true) => {}
            Some(false) => return Some(false),
            None => result = None,
        }
    }
    result
}

/// True if any is, false if all are, and otherwise unknown. It stops at the first that is true.
pub(super) fn any(verdicts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    all(verdicts.into_iter().map(|verdict| verdict.map(|holds| !holds))).map(|holds| !holds)
}
