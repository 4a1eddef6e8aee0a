//! The process-wide tables behind handles. Entries never move, and only [`reclaim`](crate::reclaim) frees them, so
//! reading one takes no lock.
//!
//! A search tries the [`FirstParent`] of a child, and then a shared hash table. It takes no lock either.

mod hash;
mod index;
mod kept;
mod storage;
mod tables;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::hash::{hash_of, random_key};
use self::index::Index;
pub(crate) use self::kept::{KeptCell, keep};
pub(crate) use self::storage::{Handle, free_all, persist, persist_each, persist_value, prefetch_before};
use self::tables::Table;
pub(crate) use self::tables::{AffineExpressions, Attributes, Shells, Types};

/// A poisoned lock only means that another thread panicked; these tables are never left half-updated.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first entry that was made with this one as its newest child. That entry is in no hash table.
///
/// Most new entries hold something that has just been made, and so is in the cache, which a large table is not.
pub(crate) type FirstParent = storage::AnyHandleCell;

/// What an entry is found by.
pub(crate) trait Key<T> {
    fn hash(&self) -> u64;

    fn matches(&self, entry: &T) -> bool;

    /// Equal keys must give the same child.
    fn newest_child(&self) -> Option<&'static FirstParent>;
}

pub(crate) struct Uniquer<T: 'static>(Index<T>);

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

impl<T: Table> Uniquer<T> {
    pub(crate) const fn new() -> Self {
        Self(Index::new())
    }

    /// Forgets the entries that are filed by their hash. No other thread may be using the table.
    pub(crate) fn clear(&self) {
        self.0.clear();
    }

    #[inline(always)]
    fn search(&self, key: &impl Key<T::Entry>) -> Result<Handle<T>, Place> {
        if let Some(child) = key.newest_child() {
            match child.get::<T>() {
                None => return Err(Place::Child(child)),
                Some(Some(parent)) if key.matches(parent.get()) => return Ok(parent),
                Some(_) => {}
            }
        }
        let hash = index_hash(key);
        self.0
            .find(
                hash,
                #[inline(always)]
                |handle| key.matches(handle.get()),
            )
            .ok_or(Place::Index(hash))
    }

    /// Lets searches find `handle`, unless another thread was first with the same key. Returns the one that they find.
    #[inline]
    fn publish(&self, place: Place, handle: Handle<T>, key: &impl Key<T::Entry>) -> Handle<T> {
        match place {
            Place::Index(hash) => self.0.insert(hash, handle, &|other| key.matches(other.get())),
            Place::Child(child) if child.set(handle) => handle,
            Place::Child(_) => self.publish_late(handle, key),
        }
    }

    #[cold]
    fn publish_late(&self, handle: Handle<T>, key: &impl Key<T::Entry>) -> Handle<T> {
        self.search(key).unwrap_or_else(|place| self.publish(place, handle, key))
    }

    /// The handle of the entry that matches `key`, which is made if there is none.
    #[inline(always)]
    pub(crate) fn intern(&self, key: &impl Key<T::Entry>, make: impl FnOnce() -> T::Entry) -> Handle<T> {
        match self.search(key) {
            Ok(found) => found,
            Err(place) => self.publish(place, Handle::new(make()), key),
        }
    }

    /// Like [`intern`](Self::intern), but a new entry is published only if it passes `check`.
    #[inline(always)]
    pub(crate) fn intern_checked<E>(
        &self,
        key: &impl Key<T::Entry>,
        make: impl FnOnce() -> T::Entry,
        check: impl FnOnce(Handle<T>) -> Result<(), E>,
    ) -> Result<Handle<T>, E> {
        self.search(key).or_else(|place| {
            let candidate = Handle::new(make());
            check(candidate).map(|()| self.publish(place, candidate, key))
        })
    }
}
