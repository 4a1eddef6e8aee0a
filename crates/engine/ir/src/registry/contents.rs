//! The bulk of a dialect, which for a loaded one is freed with its last owner while its `Copy` handles may live on.
//!
//! A handle reaches the contents through a [`Borrowed`], which panics once they are gone. A reference from it is good
//! only while some [`DialectOwner`] is, so the engine keeps to one rule: it uses one either under a context, which owns
//! every dialect that it has touched, or under an owner that it takes for the call. No documented method returns one.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::sync::{Arc, Weak};

use hashbrown::HashMap;
use mlirs_spec::DialectSpec;

use super::slots::Slots;
use crate::reclaim::InUse;
use crate::uniquer::keep;

/// A spec, and the hooks that are the dialect's own. It holds no handle.
pub(super) struct Declaration {
    pub spec: DialectSpec,
    pub hooks: Slots,
    pub op_hooks: Box<[Slots]>,
    /// Of the types, then of the attributes.
    pub definition_hooks: Box<[Slots]>,
}

fn slots(count: usize) -> Box<[Slots]> {
    (0..count).map(|_| Slots::default()).collect()
}

impl Declaration {
    pub fn new(spec: DialectSpec) -> Arc<Self> {
        let op_hooks = slots(spec.ops.len());
        let definition_hooks = slots(spec.types.len() + spec.attributes.len());
        Arc::new(Self { spec, hooks: Slots::default(), op_hooks, definition_hooks })
    }
}

/// From a name without its namespace to a position in the spec.
pub(super) type Positions = HashMap<&'static str, usize>;

pub(super) struct Contents {
    /// What is worked out for types and attributes. It refers to the declaration, so it is dropped first.
    pub derived: Slots,
    pub definition_derived: Box<[Slots]>,
    pub ops: Positions,
    pub types: Positions,
    pub attributes: Positions,
    pub declaration: Arc<Declaration>,
    _in_use: Option<InUse>,
}

impl Contents {
    fn new(declaration: Arc<Declaration>, in_use: Option<InUse>) -> Self {
        // SAFETY: the maps are beside the `Arc` whose names they borrow, and are dropped before it.
        let spec: &'static DialectSpec = unsafe { &*std::ptr::from_ref(&declaration.spec) };
        let positions = |names: &mut dyn Iterator<Item = &'static str>| -> Positions {
            names
                .enumerate()
                .map(|(index, name)| (name.get(spec.name.len() + 1..).unwrap_or_default(), index))
                .collect()
        };
        Self {
            derived: Slots::default(),
            definition_derived: slots(declaration.definition_hooks.len()),
            ops: positions(&mut spec.ops.iter().map(|op| op.name.as_str())),
            types: positions(&mut spec.types.iter().map(|def| def.name.as_str())),
            attributes: positions(&mut spec.attributes.iter().map(|def| def.name.as_str())),
            declaration,
            _in_use: in_use,
        }
    }
}

/// Behind a second pointer, since a `Weak` keeps the allocation of its `Arc`.
struct Shared(Arc<Contents>);

/// Keeps a dialect that was loaded at run time from being freed. A context and its builder each are such an owner.
#[derive(Clone)]
pub struct DialectOwner(#[allow(dead_code, reason = "it is held, not read")] Option<Arc<Shared>>);

impl std::fmt::Debug for DialectOwner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("DialectOwner")
    }
}

/// A part of some [`Contents`].
pub(super) struct Borrowed<T: 'static> {
    part: NonNull<T>,
    /// `None` if the dialect is compiled in.
    owner: Option<&'static Weak<Shared>>,
}

// SAFETY: it stands for a `&T`.
unsafe impl<T: Sync> Send for Borrowed<T> {}
// SAFETY: likewise.
unsafe impl<T: Sync> Sync for Borrowed<T> {}

impl Borrowed<Contents> {
    pub fn compiled(declaration: Arc<Declaration>) -> Self {
        Self::permanent(keep(Contents::new(declaration, None)))
    }

    pub fn loaded(spec: DialectSpec) -> (Self, DialectOwner) {
        let owner = Arc::new(Shared(Arc::new(Contents::new(Declaration::new(spec), Some(InUse::new())))));
        let contents = Self { part: NonNull::from(&*owner.0), owner: Some(keep(Arc::downgrade(&owner))) };
        (contents, DialectOwner(Some(owner)))
    }
}

impl<T> Borrowed<T> {
    pub fn permanent(part: &'static T) -> Self {
        Self { part: NonNull::from(part), owner: None }
    }

    pub fn map<U>(&self, select: impl FnOnce(&T) -> &U) -> Borrowed<U> {
        Borrowed { part: NonNull::from(select(self.get())), owner: self.owner }
    }

    pub fn is_loaded(&self) -> bool {
        self.owner.is_some()
    }

    pub fn is_freed(&self) -> bool {
        self.owner.is_some_and(|owner| owner.strong_count() == 0)
    }

    #[inline]
    #[track_caller]
    pub fn get(&self) -> &'static T {
        if self.is_freed() {
            freed();
        }
        // SAFETY: the contents are there now, and the rule at the top of this file keeps them while this is used.
        unsafe { self.part.as_ref() }
    }

    #[inline]
    #[track_caller]
    pub fn owner(&self) -> DialectOwner {
        match self.owner.map(Weak::upgrade) {
            Some(None) => freed(),
            owner => DialectOwner(owner.flatten()),
        }
    }
}

#[cold]
#[track_caller]
fn freed() -> ! {
    panic!("a loaded dialect was used after the last context that had it was dropped")
}
