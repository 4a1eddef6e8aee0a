//! Types: handles, their storage, and the builtin kinds.

mod build;
mod query;
mod shaped;
mod shaped_wrappers;
mod wrappers;

use mlirs_number::FloatFormat;

pub use build::MAX_INTEGER_WIDTH;
pub use shaped::{DYNAMIC, element_count};
pub use shaped_wrappers::{MemRefType, RankedTensorType, VectorType};
pub use wrappers::{ComplexType, FunctionType, IntegerType, OpaqueType, TupleType};

use crate::instance::Newest;
use crate::uniquer::{FirstParent, Handle, Key, Types, Uniquer, hash_of, persist};
use crate::{Attribute, Child, Extent, Instance, MAX_INLINE_TUPLE, Name};

/// Reads from the kind that a wrapper is known to have.
macro_rules! field {
    ($wrapper:expr, $kind:ident $fields:tt => $value:expr) => {
        match *$wrapper.0.kind() {
            TypeKind::$kind $fields => $value,
            _ => unreachable!("a wrapper is made only from its own kind"),
        }
    };
}
use field;

/// A uniqued type. Equal types have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(crate) Handle<Types>);

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// What a [`Type`] is, for matching. A size of [`DYNAMIC`] in a shape is written `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "fields are named as in MLIR's language reference")]
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui1`.
    Integer { width: u32, signedness: Signedness },
    /// `index`.
    Index,
    /// `f32` and the other formats.
    Float(FloatFormat),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(Type),
    /// `(i32) -> f32`.
    Function { inputs: &'a [Type], results: &'a [Type] },
    /// `tuple<i32, f32>`.
    Tuple(&'a [Type]),
    /// `vector<4x[8]xf32>`, with one flag in `scalable` for each dimension.
    Vector { shape: &'a [i64], scalable: &'a [bool], element: Type },
    /// `tensor<?x4xf32>`.
    RankedTensor { shape: &'a [i64], element: Type, encoding: Option<Attribute> },
    /// `tensor<*xf32>`.
    UnrankedTensor { element: Type },
    /// `memref<?xf32>`. The identity layout and the default memory space are `None`.
    MemRef { shape: &'a [i64], element: Type, layout: Option<Attribute>, memory_space: Option<Attribute> },
    /// `memref<*xf32>`.
    UnrankedMemRef { element: Type, memory_space: Option<Attribute> },
    /// A type of a dialect that is not loaded, kept as text. `embedded` is an array of the resources and distinct
    /// attributes that the text names, if it names any.
    Opaque { dialect: Name, data: Name, embedded: Option<Attribute> },
    /// A type that a dialect defines.
    Dialect(Instance<'a>),
}

#[repr(align(8))]
pub(crate) struct TypeEntry {
    kind: TypeKind<'static>,
    extent: Extent,
    pub(crate) first_parent: FirstParent,
}

const INTEGER_PRESETS: [u32; 5] = [1, 8, 16, 32, 64];
const FIRST_FLOAT: usize = INTEGER_PRESETS.len() + 2;
pub(crate) const PRESET_COUNT: usize = FIRST_FLOAT + FloatFormat::ALL.len();

pub(crate) const fn presets() -> [TypeEntry; PRESET_COUNT] {
    let mut entries =
        [const { TypeEntry { kind: TypeKind::None, extent: Extent::LEAF, first_parent: FirstParent::new() } }; _];
    let mut index = 0;
    while index < INTEGER_PRESETS.len() {
        entries[index].kind = TypeKind::Integer { width: INTEGER_PRESETS[index], signedness: Signedness::Signless };
        index += 1;
    }
    entries[index].kind = TypeKind::Index;
    index = FIRST_FLOAT;
    while index < entries.len() {
        entries[index].kind = TypeKind::Float(FloatFormat::ALL[index - FIRST_FLOAT]);
        index += 1;
    }
    entries
}

pub(crate) static TYPES: Uniquer<Types> = Uniquer::new();

impl Type {
    /// `i1`.
    pub const I1: Self = Self::preset(0);
    /// `i8`.
    pub const I8: Self = Self::preset(1);
    /// `i16`.
    pub const I16: Self = Self::preset(2);
    /// `i32`.
    pub const I32: Self = Self::preset(3);
    /// `i64`.
    pub const I64: Self = Self::preset(4);
    /// `index`.
    pub const INDEX: Self = Self::preset(5);
    /// `none`.
    pub const NONE: Self = Self::preset(6);
    /// `bf16`.
    pub const BF16: Self = Self::float(FloatFormat::BF16);
    /// `f16`.
    pub const F16: Self = Self::float(FloatFormat::F16);
    /// `f32`.
    pub const F32: Self = Self::float(FloatFormat::F32);
    /// `f64`.
    pub const F64: Self = Self::float(FloatFormat::F64);

    const fn preset(index: usize) -> Self {
        Self(Handle::<Types>::preset(index))
    }

    /// The float type of a format.
    pub const fn float(format: FloatFormat) -> Self {
        Self::preset(FIRST_FLOAT + format as usize)
    }

    /// What this type is.
    #[inline]
    pub fn kind(self) -> &'static TypeKind<'static> {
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
    pub(crate) fn intern(kind: TypeKind<'_>) -> Self {
        match kind {
            TypeKind::Integer { width, signedness: Signedness::Signless } => {
                if let Some(index) = INTEGER_PRESETS.iter().position(|&preset| preset == width) {
                    return Self::preset(index);
                }
            }
            TypeKind::Index => return Self::INDEX,
            TypeKind::None => return Self::NONE,
            TypeKind::Float(format) => return Self::float(format),
            _ => {}
        }
        Self(TYPES.intern(&kind, || TypeEntry::new(kind)))
    }
}

impl Key<TypeEntry> for TypeKind<'_> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        if let Self::Dialect(instance) = self { hash_of(instance) } else { hash_of(self) }
    }

    #[inline(always)]
    fn matches(&self, entry: &TypeEntry) -> bool {
        match (self, &entry.kind) {
            (Self::Dialect(own), TypeKind::Dialect(other)) => own == other,
            (Self::Dialect(_), _) => false,
            _ => entry.kind == *self,
        }
    }

    #[inline(always)]
    fn newest_child(&self) -> Option<&'static FirstParent> {
        match *self {
            Self::Dialect(instance) => instance.newest_child(),
            _ => {
                let mut newest = Newest::default();
                self.for_each_child(&mut |child| newest.consider(child));
                newest.first_parent()
            }
        }
    }
}

impl TypeEntry {
    #[inline(always)]
    pub(crate) fn new(kind: TypeKind<'_>) -> Self {
        use TypeKind::*;
        let mut extent = match kind {
            Tuple(elements) if elements.len() > MAX_INLINE_TUPLE => Extent::SPECIAL_LEAF,
            Opaque { data, .. } => crate::KeptText::own_extent(data),
            Dialect(instance) => instance.own_extent(),
            _ => Extent::LEAF,
        };
        kind.for_each_child(&mut extent.encloser());
        extent.note_in_ops();
        let kind = match kind {
            Integer { width, signedness } => Integer { width, signedness },
            Index => Index,
            Float(format) => Float(format),
            None => None,
            Complex(element) => Complex(element),
            Function { inputs, results } => Function { inputs: persist(inputs), results: persist(results) },
            Tuple(elements) => Tuple(persist(elements)),
            Vector { shape, scalable, element } => {
                Vector { shape: persist(shape), scalable: persist(scalable), element }
            }
            RankedTensor { shape, element, encoding } => RankedTensor { shape: persist(shape), element, encoding },
            UnrankedTensor { element } => UnrankedTensor { element },
            MemRef { shape, element, layout, memory_space } => {
                MemRef { shape: persist(shape), element, layout, memory_space }
            }
            UnrankedMemRef { element, memory_space } => UnrankedMemRef { element, memory_space },
            Opaque { dialect, data, embedded } => Opaque { dialect, data, embedded },
            Dialect(instance) => Dialect(instance.persist()),
        };
        Self { kind, extent, first_parent: FirstParent::new() }
    }
}

impl TypeKind<'_> {
    /// Visits the types and attributes directly inside, in the order of the syntax. A mutable part is left out.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_child(&self, visit: &mut impl FnMut(Child)) {
        let mut with_attributes = |element: Type, attributes: [Option<Attribute>; 2]| {
            visit(Child::Type(element));
            attributes.into_iter().flatten().for_each(|attribute| visit(Child::Attribute(attribute)));
        };
        match *self {
            Self::Integer { .. } | Self::Index | Self::Float(_) | Self::None => {}
            Self::Opaque { embedded, .. } => embedded.into_iter().for_each(|array| visit(Child::Attribute(array))),
            Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor { element } => {
                visit(Child::Type(element))
            }
            Self::Function { inputs, results } => inputs.iter().chain(results).for_each(|&ty| visit(Child::Type(ty))),
            Self::Tuple(elements) => elements.iter().for_each(|&ty| visit(Child::Type(ty))),
            Self::RankedTensor { element, encoding, .. } => with_attributes(element, [encoding, None]),
            Self::MemRef { element, layout, memory_space, .. } => with_attributes(element, [layout, memory_space]),
            Self::UnrankedMemRef { element, memory_space } => with_attributes(element, [memory_space, None]),
            Self::Dialect(instance) => {
                for param in instance.parameters() {
                    param.for_each_child(visit);
                }
            }
        }
    }
}
