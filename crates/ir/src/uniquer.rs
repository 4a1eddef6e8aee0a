//! The process-wide tables behind handles. Entries never move or die, so reading one takes no lock.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;

const SHARDS: usize = 16;

static HASHER: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);

pub(crate) fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    HASHER.hash_one(key)
}

/// A poisoned lock only means that another thread panicked; these tables are never left half-updated.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A copy that lives as long as the tables.
pub(crate) fn persist<T: Copy>(items: &[T]) -> &'static [T] {
    Box::leak(items.into())
}

/// How big a type or attribute is once written out. Sharing makes this exponential in the input, so it is limited.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    depth: u32,
    size: u32,
}

impl Extent {
    pub(crate) const LEAF: Self = Self { depth: 1, size: 1 };

    /// The length of the longest chain of nested types and attributes.
    pub fn depth(self) -> u32 {
        self.depth
    }

    /// The number of nested types and attributes, counting each repetition; it saturates.
    pub fn size(self) -> u32 {
        self.size
    }

    pub(crate) fn enclose(&mut self, child: Self) {
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.size = self.size.saturating_add(child.size);
    }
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

pub(crate) struct Uniquer<T: 'static> {
    /// Entries whose handles are constants. Callers recognise these before they search.
    preset: &'static [T],
    entries: boxcar::Vec<T>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
}

impl<T> Uniquer<T> {
    pub(crate) const fn new(preset: &'static [T]) -> Self {
        Self { preset, entries: boxcar::Vec::new(), shards: [const { Mutex::new(HashTable::new()) }; SHARDS] }
    }

    #[inline]
    pub(crate) fn get(&self, handle: NonZeroU32) -> &T {
        let index = handle.get() as usize - 1;
        match self.preset.get(index) {
            Some(entry) => entry,
            None => &self.entries[index - self.preset.len()],
        }
    }

    /// Adds an entry that no search finds.
    pub(crate) fn push(&self, entry: T) -> NonZeroU32 {
        let handle = self.entries.push(entry) + self.preset.len() + 1;
        u32::try_from(handle).ok().and_then(NonZeroU32::new).expect("fewer than 2^32 types or attributes")
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<Slot>> {
        lock(&self.shards[(hash >> 60) as usize % SHARDS])
    }

    #[inline]
    pub(crate) fn find(&self, hash: u64, matches: impl Fn(&T) -> bool) -> Option<NonZeroU32> {
        let short = hash as u32;
        let shard = self.shard(hash);
        shard.find(spread(short), |slot| slot.hash == short && matches(self.get(slot.handle))).map(|slot| slot.handle)
    }

    /// The handle of the entry that `matches`, or else the one that `add` gives. `add` must not search this table.
    #[inline]
    pub(crate) fn intern(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
        add: impl FnOnce() -> NonZeroU32,
    ) -> NonZeroU32 {
        let short = hash as u32;
        let is_match = |slot: &Slot| slot.hash == short && matches(self.get(slot.handle));
        let mut shard = self.shard(hash);
        let entry = shard.entry(spread(short), is_match, |slot| spread(slot.hash));
        entry.or_insert_with(|| Slot { hash: short, handle: add() }).get().handle
    }

    /// Like [`intern`](Self::intern), but a new entry is published only if it passes `check`, which runs unlocked.
    pub(crate) fn intern_checked<E>(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
        check: impl FnOnce(NonZeroU32) -> Result<(), E>,
    ) -> Result<NonZeroU32, E> {
        if let Some(found) = self.find(hash, &matches) {
            return Ok(found);
        }
        let candidate = self.push(make());
        check(candidate)?;
        Ok(self.intern(hash, matches, || candidate))
    }
}
