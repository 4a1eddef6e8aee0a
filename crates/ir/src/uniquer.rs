//! The process-wide tables behind handles. Entries never move or die, so reading one takes no lock.

use std::cell::Cell;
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

pub(crate) enum Table {
    Types,
    Attributes,
    AffineExpressions,
}

const RECENT_SLOTS: usize = 4096;

thread_local! {
    /// What this thread found last under each hash. Most searches end here, without a lock.
    static RECENT: [Cell<(u32, Option<NonZeroU32>)>; RECENT_SLOTS] = const { [const { Cell::new((0, None)) }; RECENT_SLOTS] };
}

pub(crate) struct Uniquer<T: 'static> {
    /// Tells this table's handles from the others' among the recent ones.
    id: u32,
    /// Entries whose handles are constants. Callers recognise these before they search.
    preset: &'static [T],
    entries: boxcar::Vec<T>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
}

impl<T> Uniquer<T> {
    pub(crate) const fn new(table: Table, preset: &'static [T]) -> Self {
        Self {
            id: table as u32,
            preset,
            entries: boxcar::Vec::new(),
            shards: [const { Mutex::new(HashTable::new()) }; SHARDS],
        }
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

    #[inline(always)]
    fn remembered(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
        search: impl FnOnce() -> Option<NonZeroU32>,
    ) -> Option<NonZeroU32> {
        let (index, tag) = ((hash >> 32) as usize % RECENT_SLOTS, hash as u32 & !3 | self.id);
        if let (known, Some(handle)) = RECENT.with(|recent| recent[index].get())
            && known == tag
            && matches(self.get(handle))
        {
            return Some(handle);
        }
        search().inspect(|&handle| RECENT.with(|recent| recent[index].set((tag, Some(handle)))))
    }

    #[inline]
    pub(crate) fn find(&self, hash: u64, matches: impl Fn(&T) -> bool) -> Option<NonZeroU32> {
        let short = hash as u32;
        let is_match = |slot: &Slot| slot.hash == short && matches(self.get(slot.handle));
        self.remembered(hash, &matches, || self.shard(hash).find(spread(short), is_match).map(|slot| slot.handle))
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
        let search = || {
            let mut shard = self.shard(hash);
            let entry = shard.entry(spread(short), is_match, |slot| spread(slot.hash));
            Some(entry.or_insert_with(|| Slot { hash: short, handle: add() }).get().handle)
        };
        self.remembered(hash, &matches, search).expect("the search adds what it does not find")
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
