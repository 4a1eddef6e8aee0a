//! The kind of an op, with what the engine asks of it most often worked out once.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock};

use hashbrown::HashMap;
use mlirs_spec::{Arity, OPERAND_SEGMENT_SIZES, OpSpec, RESULT_SEGMENT_SIZES, ValueSpec};

use super::contents::Borrowed;
use super::slots::Slots;
use super::{Conventional, Dialect};
use crate::uniquer::{keep, lock, persist, persist_each, persist_value};
use crate::{Attribute, Name};

/// The kind of an op, such as `arith.addi`, whether or not a dialect declares it.
#[derive(Clone, Copy)]
pub struct OpName(&'static OpData);

super::named_handle!(OpName, as_str);

/// The traits and interfaces that hot loops test.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct OpFlags {
    /// `Terminator`.
    pub is_terminator: bool,
    /// `IsolatedFromAbove`.
    pub is_isolated: bool,
    /// `NoTerminator`.
    pub needs_no_terminator: bool,
    /// `RegionKindInterface` or `HasOnlyGraphRegion`: some of its regions may be graphs.
    pub has_graph_regions: bool,
    /// `SymbolTable`.
    pub is_symbol_table: bool,
    /// `Symbol`.
    pub is_symbol: bool,
    /// `SymbolUserOpInterface`.
    pub uses_symbols: bool,
    /// `FunctionOpInterface`.
    pub is_function: bool,
    /// `DeclarationWhenEmpty`.
    pub is_declaration_when_empty: bool,
    /// `BranchOpInterface`.
    pub is_branch: bool,
    /// `RegionBranchOpInterface`.
    pub is_region_branch: bool,
    /// `CastOpInterface`.
    pub is_cast: bool,
    /// `ConstantLike`.
    pub is_constant: bool,
}

struct OpData {
    /// How many were made before it.
    index: usize,
    name: Name,
    text: &'static str,
    declaration: Option<(Dialect, Borrowed<OpSpec>)>,
    flags: OpFlags,
    property_names: &'static [Name],
    /// By [`Conventional`].
    conventional_slots: [Option<u16>; Conventional::ALL.len()],
    sorted_properties: OnceLock<&'static [usize]>,
    operands: Grouping,
    results: Grouping,
    hooks: Borrowed<Slots>,
}

static UNREGISTERED: LazyLock<Mutex<HashMap<Name, OpName>>> = LazyLock::new(Mutex::default);

/// How a flat list of values divides into the groups of the `.td`.
#[derive(Clone, Copy)]
enum Grouping {
    AllSingle,
    /// Only the last group, at this position, is not single.
    LastVariadic(usize),
    /// The groups that are not single share the rest equally.
    Shared,
    /// The property in this slot holds the sizes.
    Segments(usize),
}

impl Grouping {
    fn new(spec: &OpSpec, groups: &[ValueSpec], sizes: &str) -> Self {
        match spec.property_index(sizes) {
            Some(slot) => Self::Segments(slot),
            None if groups.iter().all(|group| group.arity == Arity::Single) => Self::AllSingle,
            None if groups.iter().rev().skip(1).all(|group| group.arity == Arity::Single) => {
                Self::LastVariadic(groups.len() - 1)
            }
            None => Self::Shared,
        }
    }

    /// Always within `0..total`, even for an op that is not valid.
    #[inline(always)]
    fn range(
        self,
        groups: impl FnOnce() -> &'static [ValueSpec],
        index: usize,
        total: usize,
        properties: &[Option<Attribute>],
    ) -> Range<usize> {
        match self {
            Self::AllSingle => index.min(total)..(index + 1).min(total),
            Self::LastVariadic(last) => index.min(total)..if index < last { (index + 1).min(total) } else { total },
            Self::Segments(slot) => segment(properties[slot], index, total),
            Self::Shared => equal_share(groups(), index, total),
        }
    }
}

/// The group at `index`, where each group's size is given.
#[inline(never)]
fn segment(sizes: Option<Attribute>, index: usize, total: usize) -> Range<usize> {
    let sizes = sizes.and_then(Attribute::as_dense_array).filter(|sizes| sizes.element_type() == crate::Type::I32);
    let mut group = 0..0;
    for (position, &size) in sizes.map_or(&[][..], |sizes| sizes.bytes().as_chunks().0).iter().enumerate() {
        group = group.end..total.min(group.end + i32::from_le_bytes(size).max(0) as usize);
        if position == index {
            return group;
        }
    }
    group.end..group.end
}

/// The group at `index`, where the variadic groups are all of one size.
#[inline(never)]
fn equal_share(groups: &[ValueSpec], index: usize, total: usize) -> Range<usize> {
    let variadic_in = |groups: &[ValueSpec]| groups.iter().filter(|group| group.arity != Arity::Single).count();
    let (variadic, before) = (variadic_in(groups), variadic_in(&groups[..index]));
    let size = total.saturating_sub(groups.len() - variadic) / variadic;
    let start = index - before + before * size;
    let length = if groups[index].arity == Arity::Single { 1 } else { size };
    start.min(total)..(start + length).min(total)
}

impl OpName {
    /// The op at `index` in the dialect's spec.
    pub(super) fn registered(dialect: Dialect, index: usize) -> Self {
        let declared = dialect.contents().map(|contents| &contents.declaration.spec.ops[index]);
        let hooks = dialect.contents().map(|contents| &contents.declaration.op_hooks[index]);
        let spec = declared.get();
        let native = |name: &str| spec.native_trait(name).is_some();
        let interface = |name: &str| spec.interface(name).is_some();
        let flags = OpFlags {
            is_terminator: native("IsTerminator"),
            is_isolated: native("IsIsolatedFromAbove"),
            needs_no_terminator: native("NoTerminator"),
            has_graph_regions: native("HasOnlyGraphRegion") || interface("RegionKindInterface"),
            is_symbol_table: native("SymbolTable"),
            is_symbol: interface("SymbolOpInterface"),
            uses_symbols: interface("SymbolUserOpInterface"),
            is_function: interface("FunctionOpInterface"),
            is_declaration_when_empty: native("DeclarationWhenEmpty"),
            is_branch: interface("BranchOpInterface"),
            is_region_branch: interface("RegionBranchOpInterface"),
            is_cast: interface("CastOpInterface"),
            is_constant: native("ConstantLike"),
        };
        Self(persist_value(OpData {
            declaration: Some((dialect, declared)),
            flags,
            property_names: persist_each(&spec.properties, |property| Name::new(&property.name)),
            conventional_slots: Conventional::ALL.map(|it| spec.property_index(it.name()).map(|slot| slot as u16)),
            operands: Grouping::new(spec, &spec.operands, OPERAND_SEGMENT_SIZES),
            results: Grouping::new(spec, &spec.results, RESULT_SEGMENT_SIZES),
            ..OpData::named(Name::new(&spec.name), hooks)
        }))
    }

    /// The name of an op that no dialect declares. Such an op is only ever in generic form.
    pub fn unregistered(name: impl Into<Name>) -> Self {
        let name = name.into();
        let make = || Self(persist_value(OpData::named(name, Borrowed::permanent(keep(Slots::new())))));
        *lock(&UNREGISTERED).entry(name).or_insert_with(make)
    }

    pub(crate) fn forget_unregistered() {
        lock(&UNREGISTERED).clear();
    }

    /// The full name.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    /// The full name, uniqued and byte for byte.
    pub fn as_name(self) -> Name {
        self.0.name
    }

    /// The name before the first dot.
    pub fn namespace(self) -> &'static str {
        self.dialect().map_or_else(|| self.0.text.split('.').next().unwrap_or_default(), Dialect::name)
    }

    /// The name after the namespace.
    pub fn short_name(self) -> &'static str {
        self.0.text.get(self.namespace().len() + 1..).unwrap_or_default()
    }

    /// The dialect that declares the op.
    #[inline]
    pub fn dialect(self) -> Option<Dialect> {
        Some(self.0.declaration.as_ref()?.0)
    }

    /// Whether a dialect declares the op.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.0.declaration.is_some()
    }

    /// Whether the op's `.td` declares the native trait or interface `name`, such as `IsCommutative`.
    pub fn implements(self, name: &str) -> bool {
        let _alive = self.dialect().map(Dialect::owner);
        self.spec().is_some_and(|spec| spec.native_trait(name).is_some() || spec.interface(name).is_some())
    }

    #[doc(hidden)]
    #[inline]
    pub fn spec(self) -> Option<&'static OpSpec> {
        Some(self.0.declaration.as_ref()?.1.get())
    }

    /// The traits and interfaces that are asked about most.
    #[inline]
    pub fn flags(self) -> &'static OpFlags {
        &self.0.flags
    }

    #[inline]
    pub(crate) fn own_hooks(self) -> &'static Slots {
        self.0.hooks.get()
    }

    /// A number that no other kind of op has. Those of one dialect are consecutive, for the most part.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.index
    }

    /// The position of the operand group that the `.td` calls `name`, for [`Op::operand_group`](crate::Op::operand_group).
    pub fn operand_group_index(self, name: &str) -> Option<usize> {
        let _alive = self.dialect().map(Dialect::owner);
        self.spec()?.operands.iter().position(|operand| operand.name == name)
    }

    /// The slot of the property `name`.
    #[inline]
    pub fn property_index(self, name: &str) -> Option<usize> {
        let _alive = self.dialect().map(Dialect::owner);
        self.spec()?.property_index(name)
    }

    /// How many memory effects the `.td` lists; `None` if it leaves them to code, or says nothing.
    pub fn declared_effect_count(self) -> Option<usize> {
        let _alive = self.dialect().map(Dialect::owner);
        Some(self.spec()?.effects.as_ref()?.len())
    }

    /// The names of the properties and attributes that its `.td` declares, in that order.
    #[inline]
    pub fn property_names(self) -> &'static [Name] {
        self.0.property_names
    }

    /// The slots in the order of their names.
    #[doc(hidden)]
    pub fn sorted_properties(self) -> &'static [usize] {
        self.0.sorted_properties.get_or_init(|| {
            let mut slots: Vec<usize> = (0..self.0.property_names.len()).collect();
            slots.sort_by_key(|&slot| self.0.property_names[slot]);
            persist(&slots)
        })
    }

    /// An unregistered op has one slot, for whatever stands between `<` and `>`.
    #[doc(hidden)]
    #[inline]
    pub fn property_count(self) -> usize {
        if self.is_registered() { self.0.property_names.len() } else { 1 }
    }

    /// Where the `.td`'s operand group `index` lies among `total` operands.
    #[doc(hidden)]
    #[inline]
    pub fn operand_range(self, index: usize, total: usize, properties: &[Option<Attribute>]) -> Range<usize> {
        self.0.operands.range(|| self.spec().map_or(&[], |spec| &spec.operands), index, total, properties)
    }

    /// Where the `.td`'s result group `index` lies among `total` results.
    #[doc(hidden)]
    #[inline]
    pub fn result_range(self, index: usize, total: usize, properties: &[Option<Attribute>]) -> Range<usize> {
        self.0.results.range(|| self.spec().map_or(&[], |spec| &spec.results), index, total, properties)
    }

    /// The slot of a property, under its name or the one that older releases of MLIR wrote.
    #[inline]
    pub fn property_slot(self, name: Name) -> Option<usize> {
        self.property_names().iter().position(|&declared| declared == name).or_else(|| match name.as_bytes() {
            b"operand_segment_sizes" => self.operand_segments_slot(),
            b"result_segment_sizes" => self.result_segments_slot(),
            _ => None,
        })
    }

    /// Whether a property also counts as one of the op's attributes. A native one does not, so a dictionary entry of its
    /// name is a discardable attribute.
    #[doc(hidden)]
    pub fn is_attribute_slot(self, slot: usize) -> bool {
        let _alive = self.dialect().map(Dialect::owner);
        self.spec().is_some_and(|spec| spec.properties[slot].native_kind.is_none())
            || [self.operand_segments_slot(), self.result_segments_slot()].contains(&Some(slot))
    }

    /// The slot of `operandSegmentSizes`.
    #[inline]
    pub fn operand_segments_slot(self) -> Option<usize> {
        if let Grouping::Segments(slot) = self.0.operands { Some(slot) } else { None }
    }

    /// The slot of `resultSegmentSizes`.
    pub fn result_segments_slot(self) -> Option<usize> {
        if let Grouping::Segments(slot) = self.0.results { Some(slot) } else { None }
    }

    #[doc(hidden)]
    #[inline]
    pub fn conventional_slot(self, attribute: Conventional) -> Option<usize> {
        self.0.conventional_slots[attribute as usize].map(usize::from)
    }
}

impl OpData {
    fn named(name: Name, hooks: Borrowed<Slots>) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        Self {
            index: COUNT.fetch_add(1, Ordering::Relaxed),
            name,
            text: name.as_str(),
            declaration: None,
            flags: OpFlags::default(),
            property_names: &[],
            conventional_slots: Default::default(),
            sorted_properties: OnceLock::new(),
            operands: Grouping::AllSingle,
            results: Grouping::AllSingle,
            hooks,
        }
    }
}
