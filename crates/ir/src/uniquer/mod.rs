//! The process-wide tables behind handles. Entries never move or die, so reading one takes no lock.
//!
//! A search tries the [`FirstParent`] of a child, and then a shared hash table. It takes no lock either.

mod entries;
mod hash;
mod index;

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::entries::{Entries, HANDLE_BITS};
pub(crate) use self::entries::{persist, persist_apart, persist_each, persist_value};
pub(crate) use self::hash::{hash_of, random_key};
use self::index::Index;

/// A poisoned lock only means that another thread panicked; these tables are never left half-updated.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub(crate) enum Table {
    Types,
    Attributes,
    AffineExpressions,
    Shells,
}

const TABLE_COUNT: usize = 4;

/// What a table holds.
pub(crate) trait Entry: Sized + 'static {
    const TABLE: Table;

    /// The entries whose handles are constants, counting from 1. No search finds them, so callers recognise them first.
    #[inline(always)]
    fn presets() -> &'static [Self] {
        &[]
    }

    #[inline(always)]
    fn persist(self) -> &'static Self {
        persist_value(self)
    }
}

/// The first entry that was made with this one as its newest child. That entry is in no hash table.
///
/// Most new entries hold something that has just been made, and so is in the cache, which a large table is not.
pub(crate) struct FirstParent(AtomicU32);

impl FirstParent {
    pub(crate) const fn none() -> Self {
        Self(AtomicU32::new(0))
    }
}

/// What an entry is found by.
pub(crate) trait Key<T> {
    fn hash(&self) -> u64;

    fn matches(&self, entry: &T) -> bool;

    /// Equal keys must give the same child.
    fn newest_child(&self) -> Option<&'static FirstParent>;
}

pub(crate) struct Uniquer<T: 'static> {
    entries: Entries<T>,
    index: Index,
}

/// Where a new entry is to be filed.
#[derive(Clone, Copy)]
enum Place {
    Child(&'static FirstParent),
    Index(u32),
}

#[inline(always)]
fn index_hash<T>(key: &impl Key<T>) -> u32 {
    (key.hash() >> 32) as u32
}

impl<T: Entry> Uniquer<T> {
    pub(crate) const fn new() -> Self {
        Self { entries: Entries::new(), index: Index::new() }
    }

    #[inline]
    pub(crate) fn get(&self, handle: NonZeroU32) -> &'static T {
        self.entries.get(handle)
    }

    /// Adds an entry that no search finds.
    #[inline(always)]
    pub(crate) fn push(&self, entry: T) -> NonZeroU32 {
        self.entries.push(T::persist(entry))
    }

    #[inline(always)]
    fn matching_parent(&self, first_parent: u32, key: &impl Key<T>) -> Option<NonZeroU32> {
        let handle = NonZeroU32::new(first_parent & ((1 << HANDLE_BITS) - 1))?;
        (first_parent >> HANDLE_BITS == T::TABLE as u32 && key.matches(self.get(handle))).then_some(handle)
    }

    #[inline(always)]
    fn search(&self, key: &impl Key<T>) -> Result<NonZeroU32, Place> {
        if let Some(child) = key.newest_child() {
            let first_parent = child.0.load(Ordering::Acquire);
            if first_parent == 0 {
                return Err(Place::Child(child));
            }
            if let Some(handle) = self.matching_parent(first_parent, key) {
                return Ok(handle);
            }
        }
        let hash = index_hash(key);
        self.index
            .find(
                hash,
                #[inline(always)]
                |handle| key.matches(self.get(handle)),
            )
            .ok_or(Place::Index(hash))
    }

    /// Lets searches find `handle`, unless another thread was first with the same key. Returns the one that they find.
    #[inline]
    fn publish(&self, place: Place, handle: NonZeroU32, key: &impl Key<T>) -> NonZeroU32 {
        match place {
            Place::Index(hash) => self.index.insert(hash, handle, &|other| key.matches(self.get(other))),
            Place::Child(child) => {
                let tagged = (T::TABLE as u32) << HANDLE_BITS | handle.get();
                let filed = child.0.compare_exchange(0, tagged, Ordering::AcqRel, Ordering::Acquire);
                filed.map_or_else(|_| self.publish_late(handle, key), |_| handle)
            }
        }
    }

    #[cold]
    fn publish_late(&self, handle: NonZeroU32, key: &impl Key<T>) -> NonZeroU32 {
        self.search(key).unwrap_or_else(|place| self.publish(place, handle, key))
    }

    /// The handle of the entry that matches `key`, which is made if there is none.
    #[inline(always)]
    pub(crate) fn intern(&self, key: &impl Key<T>, make: impl FnOnce() -> T) -> NonZeroU32 {
        self.search(key).unwrap_or_else(|place| self.publish(place, self.push(make()), key))
    }

    /// Like [`intern`](Self::intern), but a new entry is published only if it passes `check`.
    #[inline(always)]
    pub(crate) fn intern_checked<E>(
        &self,
        key: &impl Key<T>,
        make: impl FnOnce() -> T,
        check: impl FnOnce(NonZeroU32) -> Result<(), E>,
    ) -> Result<NonZeroU32, E> {
        self.search(key).or_else(|place| {
            let candidate = self.push(make());
            check(candidate).map(|()| self.publish(place, candidate, key))
        })
    }
}
