//! The uniform storage of a dialect's types and attributes: a definition, its parameters, and perhaps a mutable part.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::uniquer::{FirstParent, persist, persist_each, persist_value};
use crate::{Attribute, Definition, Extent, Location, Name, Type};

/// The value of one parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Param<'a> {
    /// An optional parameter that was left out. An array that was left out is empty instead.
    Absent,
    /// An integer, a `bool` or an enum. A `uint64_t` keeps its bits.
    Int(i64),
    /// A string.
    String(Name),
    /// A type.
    Type(Type),
    /// An attribute; also how an `APInt`, a float and an affine map are held.
    Attribute(Attribute),
    /// An array of integers, `bool`s or enums.
    Ints(&'a [i64]),
    /// An array of types.
    Types(&'a [Type]),
    /// An array of attributes.
    Attributes(&'a [Attribute]),
    /// Any other array.
    List(&'a [Param<'a>]),
}

/// Something directly inside a type or an attribute.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Child {
    Type(Type),
    Attribute(Attribute),
    Location(Location),
}

impl Child {
    #[inline(always)]
    pub fn extent(self) -> Extent {
        match self {
            Self::Type(ty) => ty.extent(),
            Self::Attribute(attribute) => attribute.extent(),
            Self::Location(location) => location.extent(),
        }
    }
}

/// Of the children so far, the one at the highest position.
#[derive(Default)]
pub(crate) struct Newest(u32, Option<&'static FirstParent>);

impl Newest {
    #[inline(always)]
    pub fn consider(&mut self, child: Child) {
        let (position, first_parent) = match child {
            Child::Type(ty) => (ty.0.position(), ty.first_parent()),
            Child::Attribute(attribute) => (attribute.0.position(), attribute.first_parent()),
            Child::Location(location) => match location.uniqued_attribute() {
                Some(attribute) => (attribute.0.position(), attribute.first_parent()),
                None => return,
            },
        };
        if position > self.0 {
            *self = Self(position, Some(first_parent));
        }
    }

    #[inline(always)]
    pub fn first_parent(self) -> Option<&'static FirstParent> {
        self.1
    }
}

impl<'a> Param<'a> {
    /// The integer, `bool` or enum.
    #[inline]
    pub fn as_int(self) -> Option<i64> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }

    /// The string.
    pub fn as_string(self) -> Option<Name> {
        if let Self::String(value) = self { Some(value) } else { None }
    }

    /// The type.
    #[inline]
    pub fn as_type(self) -> Option<Type> {
        if let Self::Type(value) = self { Some(value) } else { None }
    }

    /// The attribute.
    pub fn as_attribute(self) -> Option<Attribute> {
        if let Self::Attribute(value) = self { Some(value) } else { None }
    }

    /// The integers; none if this is anything else.
    pub fn as_ints(self) -> &'a [i64] {
        if let Self::Ints(values) = self { values } else { &[] }
    }

    /// The types; none if this is anything else.
    #[inline]
    pub fn as_types(self) -> &'a [Type] {
        if let Self::Types(values) = self { values } else { &[] }
    }

    /// The attributes; none if this is anything else.
    pub fn as_attributes(self) -> &'a [Attribute] {
        if let Self::Attributes(values) = self { values } else { &[] }
    }

    /// The items of a [`List`](Self::List); none if this is anything else.
    pub fn as_list(self) -> &'a [Param<'a>] {
        if let Self::List(values) = self { values } else { &[] }
    }

    /// Whether this is absent or an empty array.
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Absent | Self::Ints([]) | Self::Types([]) | Self::Attributes([]) | Self::List([]))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_child(self, visit: &mut impl FnMut(Child)) {
        match self {
            Self::Absent | Self::Int(_) | Self::String(_) | Self::Ints(_) => {}
            Self::Type(ty) => visit(Child::Type(ty)),
            Self::Attribute(attribute) => visit(Child::Attribute(attribute)),
            Self::Types(types) => types.iter().for_each(|&ty| visit(Child::Type(ty))),
            Self::Attributes(items) => items.iter().for_each(|&item| visit(Child::Attribute(item))),
            Self::List(items) => Self::for_each_listed_child(items, visit),
        }
    }

    #[cold]
    fn for_each_listed_child(items: &[Self], mut visit: &mut dyn FnMut(Child)) {
        items.iter().for_each(|item| item.for_each_child(&mut visit));
    }

    /// A copy that lives as long as the entries do.
    #[inline(always)]
    pub(crate) fn persist(self) -> Param<'static> {
        match self {
            Self::Absent => Param::Absent,
            Self::Int(value) => Param::Int(value),
            Self::String(value) => Param::String(value),
            Self::Type(value) => Param::Type(value),
            Self::Attribute(value) => Param::Attribute(value),
            Self::Ints(values) => Param::Ints(persist(values)),
            Self::Types(values) => Param::Types(persist(values)),
            Self::Attributes(values) => Param::Attributes(persist(values)),
            Self::List(values) => Param::List(persist_all(values)),
        }
    }
}

fn persist_all(params: &[Param<'_>]) -> &'static [Param<'static>] {
    persist_each(params, |param| param.persist())
}

/// A type or attribute of a dialect.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Instance<'a> {
    pub(crate) head: &'a Head,
    pub(crate) parameters: &'a [Param<'a>],
}

/// Most instances of a definition share one, which keeps every type and attribute small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    pub definition: Definition,
    pub mutable_part: Option<MutablePart>,
    pub verbatim: Option<Name>,
}

impl PartialEq for Instance<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_same = |pair: (&Param<'_>, &Param<'_>)| match pair {
            (Param::Type(own), Param::Type(other)) => own == other,
            (Param::Int(own), Param::Int(other)) => own == other,
            (own, other) => own == other,
        };
        (std::ptr::eq(self.head, other.head) || self.head == other.head)
            && self.parameters.len() == other.parameters.len()
            && self.parameters.iter().zip(other.parameters).all(is_same)
    }
}

impl Hash for Instance<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.head.definition, self.head.verbatim).hash(state);
        for param in self.parameters {
            match *param {
                Param::Type(ty) => ty.hash(state),
                Param::Int(value) => value.hash(state),
                _ => param.hash(state),
            }
        }
    }
}

impl<'a> Instance<'a> {
    /// What the dialect's `.td` says of it.
    #[inline]
    pub fn definition(self) -> Definition {
        self.head.definition
    }

    /// Its parameters in the order of the `.td`. If it is [`verbatim`](Self::verbatim), these are instead the type
    /// written after it and an array of the resources and distinct attributes that it names, each if there is one.
    #[inline]
    pub fn parameters(self) -> &'a [Param<'a>] {
        self.parameters
    }

    /// The parameter with this name in the `.td`.
    pub fn parameter(self, name: &str) -> Option<Param<'a>> {
        let _alive = self.head.definition.dialect().owner();
        let index = self.head.definition.spec().parameters.iter().position(|parameter| parameter.name == name)?;
        self.parameters.get(index).copied()
    }

    /// Its set-once part, if its definition has one and it does not leave out its name.
    #[inline]
    pub fn mutable_part(self) -> Option<MutablePart> {
        self.head.mutable_part
    }

    /// The text after its mnemonic, if its syntax is C++ and so was kept rather than understood.
    #[inline]
    pub fn verbatim(self) -> Option<Name> {
        self.head.verbatim
    }

    /// Without its children.
    #[inline]
    pub(crate) fn own_extent(self) -> Extent {
        let mut extent = if self.head.definition.allows_aliases() { Extent::SPECIAL_LEAF } else { Extent::LEAF };
        if let Some(text) = self.head.verbatim {
            extent.enclose(crate::KeptText::own_extent(text));
        }
        if self.head.mutable_part.is_some() { extent.with_mutable_part() } else { extent }
    }

    #[inline(always)]
    pub(crate) fn newest_child(self) -> Option<&'static FirstParent> {
        let mut newest = Newest::default();
        for &param in self.parameters {
            match param {
                Param::String(name) => newest.consider(Child::Attribute(name.into())),
                _ => param.for_each_child(&mut |child| newest.consider(child)),
            }
        }
        newest.first_parent()
    }

    pub(crate) fn attribute_type(self) -> Option<Type> {
        // C++ syntax may read the type after the attribute whether or not a parameter holds it.
        let slot = if self.head.verbatim.is_some() { 0 } else { self.head.definition.type_parameter()? };
        self.parameters.get(slot)?.as_type()
    }

    #[inline]
    pub(crate) fn persist(self) -> Instance<'static> {
        let head = match *self.head {
            Head { definition, mutable_part: None, verbatim: None } => definition.plain_head(),
            head => persist_value(head),
        };
        Instance { head, parameters: persist_all(self.parameters) }
    }
}

/// The part of a type or attribute that is outside its key and is set once. It is how a type can contain itself.
#[derive(Clone, Copy)]
pub struct MutablePart(&'static OnceLock<&'static [Param<'static>]>);

impl MutablePart {
    pub(crate) fn new() -> Self {
        Self(persist_value(OnceLock::new()))
    }

    /// One that is set to nothing, for an instance that has none.
    pub(crate) fn sealed() -> Self {
        static EMPTY: OnceLock<&[Param<'_>]> = OnceLock::new();
        EMPTY.get_or_init(|| &[]);
        Self(&EMPTY)
    }

    /// The content, once it is set.
    pub fn get(self) -> Option<&'static [Param<'static>]> {
        self.0.get().copied()
    }

    /// Sets the content. Setting the same again succeeds; anything else fails and gives what is there.
    pub fn set(self, content: &[Param<'_>]) -> Result<(), &'static [Param<'static>]> {
        content.iter().for_each(|param| param.for_each_child(&mut |child| child.extent().note_in_mutable_part()));
        let present = *self.0.get_or_init(|| persist_all(content));
        if present == content { Ok(()) } else { Err(present) }
    }
}

impl PartialEq for MutablePart {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for MutablePart {}

impl Hash for MutablePart {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// The content is left out, since it may lead back here.
impl std::fmt::Debug for MutablePart {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MutablePart").field("is_set", &self.get().is_some()).finish()
    }
}
