//! Read-only views of values.

use std::fmt;

use crate::store::{Kind, Val};
use crate::{Record, Records};

/// What a field, a list element or a dag argument holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// A `bits<N>`, least significant first.
    Bits(List<'a>),
    /// An `int`.
    Int(i64),
    /// A `string` or a `code`.
    String(&'a str),
    /// A `list`.
    List(List<'a>),
    /// A reference to a def.
    Def(Record<'a>),
    /// A `dag`.
    Dag(Dag<'a>),
    /// An expression with no value. It occurs in classes, in fields declared with `field`, and as a bit of a `bits`.
    Unresolved,
}

impl<'a> Value<'a> {
    pub(crate) fn new(records: &'a Records, value: Val) -> Self {
        let store = &records.store;
        match store.values.kind(value) {
            Kind::Unset => Self::Unset,
            Kind::Bit(bit) => Self::Bit(bit),
            Kind::Int(int) => Self::Int(int),
            Kind::String(text) | Kind::Code(text) => Self::String(store.symbols.text(text)),
            Kind::Bits => Self::Bits(List { records, items: store.values.items(value) }),
            Kind::List => Self::List(List { records, items: store.values.items(value) }),
            Kind::Def(def) => Self::Def(records.view(def)),
            Kind::Dag => Self::Dag(Dag { records, items: store.values.items(value) }),
            _ => Self::Unresolved,
        }
    }

    /// Whether it is `?`.
    pub fn is_unset(self) -> bool {
        matches!(self, Self::Unset)
    }

    /// The text of a `string` or a `code`.
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The number in an `int`, a `bit`, or a `bits` of at most 64 bits that are all set.
    pub fn as_int(self) -> Option<i64> {
        match self {
            Self::Int(int) => Some(int),
            Self::Bit(bit) => Some(bit.into()),
            Self::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0, |int, bit| Some(int << 1 | bit.as_int()?))
            }
            _ => None,
        }
    }

    /// Whether its [number](Self::as_int) is not zero.
    pub fn as_bit(self) -> Option<bool> {
        self.as_int().map(|int| int != 0)
    }

    /// The elements of a `list`.
    pub fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The def that it refers to.
    pub fn as_def(self) -> Option<Record<'a>> {
        if let Self::Def(def) = self { Some(def) } else { None }
    }

    /// The `dag`.
    pub fn as_dag(self) -> Option<Dag<'a>> {
        if let Self::Dag(dag) = self { Some(dag) } else { None }
    }
}

/// A sequence of values.
#[derive(Clone, Copy)]
pub struct List<'a> {
    records: &'a Records,
    items: &'a [Val],
}

impl<'a> List<'a> {
    /// The number of elements.
    pub fn len(self) -> usize {
        self.items.len()
    }

    /// Whether it has no elements.
    pub fn is_empty(self) -> bool {
        self.items.is_empty()
    }

    /// The element at `index`.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        Some(Value::new(self.records, *self.items.get(index)?))
    }

    /// The elements.
    pub fn iter(self) -> Elements<'a> {
        Elements { records: self.records, items: self.items.iter() }
    }
}

impl<'a> IntoIterator for List<'a> {
    type Item = Value<'a>;
    type IntoIter = Elements<'a>;

    fn into_iter(self) -> Elements<'a> {
        self.iter()
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

/// An iterator over a [`List`].
#[derive(Clone, Debug)]
pub struct Elements<'a> {
    records: &'a Records,
    items: std::slice::Iter<'a, Val>,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        Some(Value::new(self.records, *self.items.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl DoubleEndedIterator for Elements<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(Value::new(self.records, *self.items.next_back()?))
    }
}

impl ExactSizeIterator for Elements<'_> {}

/// `(operator value:$name, …)`.
#[derive(Clone, Copy)]
pub struct Dag<'a> {
    records: &'a Records,
    /// Pairs of a value and its name, the operator's first.
    items: &'a [Val],
}

impl<'a> Dag<'a> {
    /// The operator, which is a def unless it is unset.
    pub fn operator(self) -> Option<Record<'a>> {
        Value::new(self.records, self.items[0]).as_def()
    }

    /// The name after the operator, without its `$`.
    pub fn operator_name(self) -> Option<&'a str> {
        Value::new(self.records, self.items[1]).as_str()
    }

    /// The number of arguments.
    pub fn len(self) -> usize {
        self.items.len() / 2 - 1
    }

    /// Whether it has no arguments.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Each argument's value, and its name without the `$`.
    pub fn args(self) -> impl DoubleEndedIterator<Item = (Value<'a>, Option<&'a str>)> + ExactSizeIterator + Clone {
        let view = move |value| Value::new(self.records, value);
        self.items[2..].as_chunks().0.iter().map(move |&[value, name]| (view(value), view(name).as_str()))
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.operator())?;
        f.debug_list().entries(self.args()).finish()
    }
}
