//! Attributes: handles, their storage, and the builtin kinds.

mod build;
mod dense;
mod dictionary;
mod location;
mod name;
mod query;
mod resource;

use mlirs_number::Float;

pub(crate) use dense::LargeConstants;
pub use dense::{DenseArray, DenseElements, ElementBytes};
pub use dictionary::{Dictionary, NamedAttribute};
pub use location::{Location, LocationKind};
pub use name::{Name, is_same_text};
pub(crate) use resource::Resources;
pub use resource::{Blob, ExternalResources, ExternalValue, Resource};

use crate::instance::Newest;
use crate::uniquer::{Attributes, FirstParent, Handle, Key, Uniquer, hash_of, persist, persist_value};
use crate::{AffineMap, Child, Extent, Instance, IntegerSet, Type};

/// A uniqued attribute. Equal attributes have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute(pub(crate) Handle<Attributes>);

/// What an [`Attribute`] is, for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "fields are named as in MLIR's language reference")]
pub enum AttrKind<'a> {
    /// `unit`.
    Unit,
    /// `1 : i32` or `true`. The words are little-endian, zero above the type's width, and at least one.
    Integer { ty: Type, words: &'a [u64] },
    /// `1.0 : f32`.
    Float(&'a Float),
    /// `"text"`; its type is `none` unless one is written.
    String { bytes: &'a [u8], ty: Type },
    /// A type used as an attribute.
    Type(Type),
    /// `[1, "a"]`.
    Array(&'a [Attribute]),
    /// `{a = 1}`, sorted by name.
    Dictionary(&'a [NamedAttribute]),
    /// `@root::@nested`.
    SymbolRef { root: Name, nested: &'a [Name] },
    /// `affine_map<…>`.
    AffineMap(AffineMap<'a>),
    /// `affine_set<…>`.
    IntegerSet(IntegerSet<'a>),
    /// `strided<[4, 1], offset: ?>`.
    Strided { offset: i64, strides: &'a [i64] },
    /// `array<i32: 1, 2>`.
    DenseArray(DenseArray<'a>),
    /// `dense<[1, 2]> : tensor<2xi32>`.
    Dense(DenseElements<'a>),
    /// `dense<["a", "b"]> : tensor<2x!d.t>`. A splat has one value.
    DenseStrings { ty: Type, values: &'a [Name] },
    /// `dense_resource<name> : tensor<2xi32>`.
    DenseResource { ty: Type, resource: Resource },
    /// `sparse<indices, values> : tensor<2xi32>`; both parts are dense attributes.
    Sparse { ty: Type, indices: Attribute, values: Attribute },
    /// `distinct[0]<referenced>`, which equals no other attribute.
    Distinct(Attribute),
    /// `loc(…)`.
    Location(LocationKind<'a>),
    /// An attribute of a dialect that is not loaded, kept as text; its type is `none` unless one is written.
    /// `embedded` is an array of the resources and distinct attributes that the text names, if it names any.
    Opaque { dialect: Name, data: Name, ty: Type, embedded: Option<Attribute> },
    /// An attribute that a dialect defines.
    Dialect(Instance<'a>),
}

#[repr(align(8))]
pub(crate) struct AttrEntry {
    kind: AttrKind<'static>,
    extent: Extent,
    pub(crate) first_parent: FirstParent,
}

const fn leaf(kind: AttrKind<'static>) -> AttrEntry {
    let extent = if matches!(kind, AttrKind::Location(_)) { Extent::SPECIAL_LEAF } else { Extent::LEAF };
    AttrEntry { kind, extent, first_parent: FirstParent::new() }
}

pub(crate) const PRESET_COUNT: usize = 5;

pub(crate) const fn presets() -> [AttrEntry; PRESET_COUNT] {
    [
        leaf(AttrKind::Unit),
        leaf(AttrKind::Integer { ty: Type::I1, words: &[0] }),
        leaf(AttrKind::Integer { ty: Type::I1, words: &[1] }),
        leaf(AttrKind::Dictionary(&[])),
        leaf(AttrKind::Location(LocationKind::Unknown)),
    ]
}

pub(crate) static ATTRIBUTES: Uniquer<Attributes> = Uniquer::new();

impl Attribute {
    /// `unit`.
    pub const UNIT: Self = Self::preset(0);
    /// `false`.
    pub const FALSE: Self = Self::preset(1);
    /// `true`.
    pub const TRUE: Self = Self::preset(2);
    const EMPTY_DICTIONARY: Self = Self::preset(3);
    const UNKNOWN_LOCATION: Self = Self::preset(4);

    const fn preset(index: usize) -> Self {
        Self(Handle::<Attributes>::preset(index))
    }

    /// What this attribute is.
    #[inline]
    pub fn kind(self) -> &'static AttrKind<'static> {
        &self.0.get().kind
    }

    /// A small number for side tables. It differs from run to run, so nothing may be ordered by it.
    #[doc(hidden)]
    #[inline]
    pub fn index(self) -> usize {
        self.0.index()
    }

    #[doc(hidden)]
    #[inline]
    pub fn extent(self) -> Extent {
        self.0.get().extent
    }

    #[inline]
    pub(crate) fn first_parent(self) -> &'static FirstParent {
        &self.0.get().first_parent
    }

    /// Uniques a kind that is known to be valid and canonical.
    pub(crate) fn intern(kind: AttrKind<'_>) -> Self {
        Self::intern_inline(kind)
    }

    /// As [`intern`](Self::intern), compiled for one common kind alone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn intern_inline(kind: AttrKind<'_>) -> Self {
        match kind {
            AttrKind::Unit => Self::UNIT,
            AttrKind::Integer { ty: Type::I1, words } => Self::bool(words[0] != 0),
            AttrKind::Dictionary([]) => Self::EMPTY_DICTIONARY,
            AttrKind::Location(LocationKind::Unknown) => Self::UNKNOWN_LOCATION,
            _ => Self(ATTRIBUTES.intern(
                &kind,
                #[inline(always)]
                || AttrEntry::new(kind),
            )),
        }
    }

    /// A new handle that equals no other.
    pub(crate) fn unshared(kind: AttrKind<'_>) -> Self {
        Self(Handle::new(AttrEntry::new(kind)))
    }
}

impl Key<AttrEntry> for AttrKind<'_> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        match *self {
            Self::String { bytes, ty: Type::NONE } => hash_of(bytes),
            Self::Integer { ty, words: &[word] } => hash_of(&(word, ty)),
            _ => hash_of(self),
        }
    }

    #[inline(always)]
    fn matches(&self, entry: &AttrEntry) -> bool {
        match (*self, entry.kind) {
            (Self::String { bytes, ty }, AttrKind::String { bytes: other, ty: its }) => {
                ty == its && is_same_text(bytes, other)
            }
            (Self::Integer { ty, words: [word] }, AttrKind::Integer { ty: its, words: [other] }) => {
                ty == its && word == other
            }
            (Self::String { .. }, _) => false,
            _ => entry.kind == *self,
        }
    }

    #[inline(always)]
    fn newest_child(&self) -> Option<&'static FirstParent> {
        match *self {
            Self::Integer { .. } | Self::Float(_) | Self::String { .. } | Self::DenseArray(_) => None,
            Self::SymbolRef { root, .. } => Some(Attribute::from(root).first_parent()),
            Self::Dialect(instance) => instance.newest_child(),
            _ => {
                let mut newest = Newest::default();
                self.for_each_child(&mut |child| newest.consider(child));
                newest.first_parent()
            }
        }
    }
}

impl AttrEntry {
    #[inline(always)]
    pub(crate) fn new(kind: AttrKind<'_>) -> Self {
        use AttrKind as K;
        let mut extent = match kind {
            K::AffineMap(_) | K::IntegerSet(_) | K::Location(_) | K::Distinct(_) | K::DenseResource { .. } => {
                Extent::SPECIAL_LEAF
            }
            K::SymbolRef { .. } => Extent::SYMBOL_LEAF,
            K::Opaque { data, .. } => crate::KeptText::own_extent(data),
            K::Dialect(instance) => instance.own_extent(),
            _ => Extent::LEAF,
        };
        kind.for_each_child(&mut extent.encloser());
        let kind = match kind {
            K::Unit => K::Unit,
            K::Integer { ty, words } => K::Integer { ty, words: persist(words) },
            K::Float(&value) => K::Float(persist_value(value)),
            K::String { bytes, ty } => K::String { bytes: persist(bytes), ty },
            K::Type(ty) => K::Type(ty),
            K::Array(items) => K::Array(persist(items)),
            K::Dictionary(entries) => K::Dictionary(persist(entries)),
            K::SymbolRef { root, nested } => K::SymbolRef { root, nested: persist(nested) },
            K::AffineMap(AffineMap { dims, symbols, results }) => {
                K::AffineMap(AffineMap { dims, symbols, results: persist(results) })
            }
            K::IntegerSet(IntegerSet { dims, symbols, constraints }) => {
                K::IntegerSet(IntegerSet { dims, symbols, constraints: persist(constraints) })
            }
            K::Strided { offset, strides } => K::Strided { offset, strides: persist(strides) },
            K::DenseArray(array) => K::DenseArray(array.persist()),
            K::Dense(elements) => K::Dense(elements.persist()),
            K::DenseStrings { ty, values } => K::DenseStrings { ty, values: persist(values) },
            K::DenseResource { ty, resource } => K::DenseResource { ty, resource },
            K::Sparse { ty, indices, values } => K::Sparse { ty, indices, values },
            K::Distinct(referenced) => K::Distinct(referenced),
            K::Location(location) => K::Location(location.persist()),
            K::Opaque { dialect, data, ty, embedded } => K::Opaque { dialect, data, ty, embedded },
            K::Dialect(instance) => K::Dialect(instance.persist()),
        };
        Self { kind, extent, first_parent: FirstParent::new() }
    }
}

impl AttrKind<'_> {
    /// Visits the types, attributes and locations directly inside, in the order of the syntax. Names, a type of
    /// `none` that is not written, and a mutable part are left out.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_child(&self, visit: &mut impl FnMut(Child)) {
        match *self {
            Self::Unit | Self::SymbolRef { .. } | Self::AffineMap(_) | Self::IntegerSet(_) | Self::Strided { .. } => {}
            Self::String { ty: Type::NONE, .. } => {}
            Self::Opaque { ty, embedded, .. } => {
                embedded.into_iter().for_each(|array| visit(Child::Attribute(array)));
                if ty != Type::NONE {
                    visit(Child::Type(ty));
                }
            }
            Self::Integer { ty, .. }
            | Self::String { ty, .. }
            | Self::Type(ty)
            | Self::DenseStrings { ty, .. }
            | Self::DenseResource { ty, .. }
            | Self::Sparse { ty, .. } => visit(Child::Type(ty)),
            Self::Float(value) => visit(Child::Type(Type::float(value.format()))),
            Self::DenseArray(array) => visit(Child::Type(array.element_type())),
            Self::Dense(elements) => visit(Child::Type(elements.ty())),
            Self::Array(items) => items.iter().for_each(|&item| visit(Child::Attribute(item))),
            Self::Dictionary(entries) => entries.iter().for_each(|entry| visit(Child::Attribute(entry.value))),
            Self::Distinct(referenced) => visit(Child::Attribute(referenced)),
            Self::Location(location) => location.for_each_child(visit),
            Self::Dialect(instance) => instance.parameters().iter().for_each(|param| param.for_each_child(visit)),
        }
    }
}
