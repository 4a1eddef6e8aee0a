//! A dialect.

use std::any::Any;
use std::sync::OnceLock;

use mlirs_spec::DialectSpec;

use super::contents::{Borrowed, Contents, DialectOwner, Positions};
use super::hook::Stored;
use super::slots::Slots;
use super::{Definition, Hook, HookKind, OpName, StaticDialect};
use crate::Name;
use crate::uniquer::{persist, persist_value};

/// A set of ops, types and attributes under one namespace.
///
/// One that was loaded at run time is freed with the last context that has it. After that its handles still give their
/// names, and anything else panics.
#[derive(Clone, Copy)]
pub struct Dialect(pub(super) &'static DialectData);

super::named_handle!(Dialect, name);

pub(super) struct DialectData {
    name: &'static str,
    contents: Borrowed<Contents>,
    compiled: Option<&'static StaticDialect>,
    /// Set at once; it is apart only because members refer back to their dialect.
    members: OnceLock<Members>,
}

struct Members {
    ops: &'static [OpName],
    types: &'static [Definition],
    attributes: &'static [Definition],
}

impl Dialect {
    pub(super) fn new(contents: Borrowed<Contents>, compiled: Option<&'static StaticDialect>) -> Self {
        let name = Name::new(&contents.get().declaration.spec.name).as_str();
        let dialect = Self(persist_value(DialectData { name, contents, compiled, members: OnceLock::new() }));
        dialect.members();
        dialect
    }

    /// A dialect that lasts as long as the owner, or a clone of it.
    #[doc(hidden)]
    pub fn load(spec: DialectSpec) -> (Self, DialectOwner) {
        let (contents, owner) = Borrowed::loaded(spec);
        (Self::new(contents, None), owner)
    }

    #[inline]
    fn members(self) -> &'static Members {
        self.0.members.get_or_init(|| {
            let spec = self.spec();
            let ops: Vec<_> = (0..spec.ops.len()).map(|index| OpName::registered(self, index)).collect();
            let count = spec.types.len() + spec.attributes.len();
            let definitions: Vec<_> = (0..count).map(|index| Definition::new(self, index)).collect();
            let (types, attributes) = persist(&definitions).split_at(spec.types.len());
            Members { ops: persist(&ops), types, attributes }
        })
    }

    pub(super) fn contents(self) -> &'static Borrowed<Contents> {
        &self.0.contents
    }

    /// A piece of the spec as text that a handle may give out, since it outlives a loaded dialect.
    pub(super) fn lasting(self, text: &'static str) -> &'static str {
        if self.is_loaded() { Name::new(text).as_str() } else { text }
    }

    /// The namespace, such as `arith`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether it was loaded at run time rather than compiled in.
    pub fn is_loaded(self) -> bool {
        self.0.contents.is_loaded()
    }

    /// Whether it was loaded, and has gone with its last owner.
    pub fn is_freed(self) -> bool {
        self.0.contents.is_freed()
    }

    pub(crate) fn compiled(self) -> Option<&'static StaticDialect> {
        self.0.compiled
    }

    /// Keeps the dialect from being freed for as long as the result lives.
    #[inline]
    #[track_caller]
    pub fn owner(self) -> DialectOwner {
        self.0.contents.owner()
    }

    #[doc(hidden)]
    #[inline]
    pub fn spec(self) -> &'static DialectSpec {
        &self.0.contents.get().declaration.spec
    }

    #[inline]
    pub(super) fn own_hooks(self) -> &'static Slots {
        &self.0.contents.get().declaration.hooks
    }

    /// The hooks of a kind that is [for types](HookKind::IS_FOR_TYPES).
    #[doc(hidden)]
    pub fn hooks<K: HookKind>(self) -> impl Iterator<Item = &'static Hook<K>> {
        self.own_hooks().all::<Stored<K>>().map(|stored| &stored.0)
    }

    /// A value that is worked out once, and is the same in every context.
    #[doc(hidden)]
    #[inline]
    pub fn derived<T: Any + Send + Sync>(self, make: impl FnOnce() -> T) -> &'static T {
        self.0.contents.get().derived.get_or_insert_with(make)
    }

    /// Its ops, in the order of the `.td`.
    #[inline]
    pub fn ops(self) -> &'static [OpName] {
        self.members().ops
    }

    /// Its types, in the order of the `.td`.
    #[inline]
    pub fn types(self) -> &'static [Definition] {
        self.members().types
    }

    /// Its attributes, in the order of the `.td`.
    #[inline]
    pub fn attributes(self) -> &'static [Definition] {
        self.members().attributes
    }

    #[inline]
    #[track_caller]
    fn position(self, name: &str, among: impl FnOnce(&Contents) -> &Positions) -> Option<usize> {
        let _alive = self.owner();
        among(self.0.contents.get()).get(name).copied()
    }

    /// The op with this name, given without the namespace.
    #[track_caller]
    pub fn op(self, name: &str) -> Option<OpName> {
        Some(self.ops()[self.position(name, |contents| &contents.ops)?])
    }

    /// The type with this mnemonic.
    #[track_caller]
    pub fn type_definition(self, mnemonic: &str) -> Option<Definition> {
        Some(self.types()[self.position(mnemonic, |contents| &contents.types)?])
    }

    /// The attribute with this mnemonic.
    #[track_caller]
    pub fn attribute_definition(self, mnemonic: &str) -> Option<Definition> {
        Some(self.attributes()[self.position(mnemonic, |contents| &contents.attributes)?])
    }
}
