//! The process-wide tables behind handles. Entries never move or die, so reading one takes no lock.
//!
//! A search tries three places: what this thread found last, the [`FirstParent`] of a child, and a shared hash table.

mod entries;

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

use self::entries::{Entries, HANDLE_BITS};
pub(crate) use self::entries::{persist, persist_each};

const SHARDS: usize = 64;

static HASHER: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);

#[inline]
pub(crate) fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    HASHER.hash_one(key)
}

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

/// A handle, and enough of its hash to grow the table without reading its entry.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    handle: NonZeroU32,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Each has a cache line to itself.
#[repr(align(64))]
struct Shard(Mutex<HashTable<Slot>>);

const RECENT_SLOTS: usize = 4096;

thread_local! {
    /// What this thread found last under each hash. Most searches end here, without a lock.
    static RECENT: [Cell<(u32, Option<NonZeroU32>)>; RECENT_SLOTS] = const { [const { Cell::new((0, None)) }; RECENT_SLOTS] };
}

pub(crate) struct Uniquer<T: 'static> {
    table: Table,
    entries: Entries<T>,
    shards: [Shard; SHARDS],
}

impl<T> Uniquer<T> {
    /// The handles of `preset` count from 1. No search finds those.
    pub(crate) const fn new(table: Table, preset: &'static [T]) -> Self {
        Self { table, entries: Entries::new(preset), shards: [const { Shard(Mutex::new(HashTable::new())) }; SHARDS] }
    }

    #[inline]
    pub(crate) fn get(&self, handle: NonZeroU32) -> &T {
        self.entries.get(handle)
    }

    /// Adds an entry that no search finds.
    #[inline]
    pub(crate) fn push(&self, entry: T) -> NonZeroU32 {
        self.entries.push(self.table, entry)
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<Slot>> {
        lock(&self.shards[(hash >> 56) as usize % SHARDS].0)
    }

    fn recent_place(&self, hash: u64) -> (usize, u32) {
        ((hash >> 32) as usize % RECENT_SLOTS, hash as u32 & !3 | self.table as u32)
    }

    #[inline(always)]
    fn recent(&self, hash: u64, key: &impl Key<T>) -> Option<NonZeroU32> {
        let (index, tag) = self.recent_place(hash);
        let (known, handle) = RECENT.with(|recent| recent[index].get());
        let handle = handle?;
        (known == tag && key.matches(self.get(handle))).then_some(handle)
    }

    fn remember(&self, hash: u64, handle: NonZeroU32) -> NonZeroU32 {
        let (index, tag) = self.recent_place(hash);
        RECENT.with(|recent| recent[index].set((tag, Some(handle))));
        handle
    }

    fn matching_parent(&self, first_parent: u32, key: &impl Key<T>) -> Option<NonZeroU32> {
        let handle = NonZeroU32::new(first_parent & ((1 << HANDLE_BITS) - 1));
        handle.filter(|&handle| first_parent >> HANDLE_BITS == self.table as u32 && key.matches(self.get(handle)))
    }

    fn find(&self, hash: u64, key: &impl Key<T>) -> Option<NonZeroU32> {
        let first_parent = key.newest_child().map(|child| child.0.load(Ordering::Acquire));
        if first_parent == Some(0) {
            return None;
        }
        first_parent.and_then(|parent| self.matching_parent(parent, key)).or_else(|| {
            let is_match = |slot: &Slot| slot.hash == hash as u32 && key.matches(self.get(slot.handle));
            self.shard(hash).find(spread(hash as u32), is_match).map(|slot| slot.handle)
        })
    }

    #[inline(never)]
    fn find_or_add(&self, hash: u64, key: &impl Key<T>, add: impl Fn() -> NonZeroU32) -> NonZeroU32 {
        let mut added = None;
        if let Some(FirstParent(child)) = key.newest_child() {
            let mut first_parent = child.load(Ordering::Acquire);
            if first_parent == 0 {
                let handle = *added.insert(add());
                let tagged = (self.table as u32) << HANDLE_BITS | handle.get();
                match child.compare_exchange(0, tagged, Ordering::AcqRel, Ordering::Acquire) {
                    Ok(_) => return handle,
                    Err(other) => first_parent = other,
                }
            }
            if let Some(handle) = self.matching_parent(first_parent, key) {
                return handle;
            }
        }
        let is_match = |slot: &Slot| slot.hash == hash as u32 && key.matches(self.get(slot.handle));
        let mut shard = self.shard(hash);
        let entry = shard.entry(spread(hash as u32), is_match, |slot| spread(slot.hash));
        entry.or_insert_with(|| Slot { hash: hash as u32, handle: added.unwrap_or_else(add) }).get().handle
    }

    /// The handle of the entry that matches `key`, which is made if there is none. `make` must not search this table.
    #[inline]
    pub(crate) fn intern(&self, key: &impl Key<T>, make: impl Fn() -> T) -> NonZeroU32 {
        let hash = key.hash();
        self.recent(hash, key).unwrap_or_else(|| self.remember(hash, self.find_or_add(hash, key, || self.push(make()))))
    }

    /// Like [`intern`](Self::intern), but a new entry is published only if it passes `check`, which runs unlocked.
    #[inline]
    pub(crate) fn intern_checked<E>(
        &self,
        key: &impl Key<T>,
        make: impl FnOnce() -> T,
        check: impl FnOnce(NonZeroU32) -> Result<(), E>,
    ) -> Result<NonZeroU32, E> {
        let hash = key.hash();
        if let Some(found) = self.recent(hash, key).or_else(|| Some(self.remember(hash, self.find(hash, key)?))) {
            return Ok(found);
        }
        let candidate = self.push(make());
        check(candidate)?;
        Ok(self.remember(hash, self.find_or_add(hash, key, || candidate)))
    }
}
