//! A hash set of handles that only grows. A search writes nothing and an insertion writes one word, so threads seldom
//! take a cache line from each other.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, OnceLock};

use super::lock;
use super::storage::{Handle, PairCell};
use super::tables::Table;

const FIRST_SLOTS: usize = 1 << 11;
/// Each generation has four times the slots of the one before, which stays allocated: a thread may be reading it.
const GENERATIONS: usize = 11;
/// Probing does not wrap around. It has this many slots to run into, and one that runs out makes the set grow.
const MARGIN: usize = 256;
/// Only one entry in so many is counted, as chosen by its hash.
const SAMPLE: u32 = 16;

/// With no handle, it marks a slot that was empty when its generation was copied. Others have a hash and a handle.
const CLOSED: u32 = 1;

pub(super) struct Index<T: 'static> {
    generations: [OnceLock<&'static [PairCell<T>]>; GENERATIONS],
    /// The one in use. The first has no slots.
    current: AtomicUsize,
    growth: Growth,
}

/// Apart from what every search reads.
#[repr(align(128))]
struct Growth {
    samples: AtomicUsize,
    is_underway: Mutex<()>,
}

/// Where probing for `hash` starts. It rises with the hash, so a copy goes through both generations in order.
#[inline]
fn home<T>(hash: u32, slots: &[PairCell<T>]) -> usize {
    ((u64::from(hash) * slots.len().saturating_sub(MARGIN) as u64) >> 32) as usize
}

impl<T: Table> Index<T> {
    pub const fn new() -> Self {
        let growth = Growth { samples: AtomicUsize::new(0), is_underway: Mutex::new(()) };
        Self { generations: [const { OnceLock::new() }; GENERATIONS], current: AtomicUsize::new(0), growth }
    }

    #[inline]
    fn slots(&self, generation: usize) -> &'static [PairCell<T>] {
        self.generations[generation].get().map_or(&[], |slots| slots)
    }

    pub fn clear(&self) {
        self.slots(self.current.load(Acquire)).iter().for_each(PairCell::clear);
        self.growth.samples.store(0, Relaxed);
    }

    /// It may miss an entry that another thread has just added.
    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(Handle<T>) -> bool) -> Option<Handle<T>> {
        let slots = self.slots(self.current.load(Acquire));
        for slot in slots.get(home(hash, slots)..)? {
            let (held, handle) = slot.get();
            let handle = handle?;
            if held == hash && matches(handle) {
                return Some(handle);
            }
        }
        None
    }

    /// Adds `handle`, unless one that matches is there. Returns the one that stays.
    #[inline(never)]
    pub fn insert(&self, hash: u32, handle: Handle<T>, matches: &dyn Fn(Handle<T>) -> bool) -> Handle<T> {
        loop {
            let generation = self.current.load(Acquire);
            let slots = self.slots(generation);
            for slot in &slots[home(hash, slots)..] {
                if slot.set((hash, Some(handle))) {
                    if hash.is_multiple_of(SAMPLE) {
                        self.count_sample(generation);
                    }
                    return handle;
                }
                match slot.get() {
                    (held, Some(other)) if held == hash && matches(other) => return other,
                    (_, Some(_)) => {}
                    (_, None) => break,
                }
            }
            self.grow_or_wait(generation);
        }
    }

    #[cold]
    fn grow_or_wait(&self, generation: usize) {
        let _alone = lock(&self.growth.is_underway);
        self.grow(generation);
    }

    #[cold]
    fn count_sample(&self, generation: usize) {
        let count = (self.growth.samples.fetch_add(1, Relaxed) + 1) * SAMPLE as usize;
        if count > self.slots(generation).len() / 3 * 2
            && let Ok(_alone) = self.growth.is_underway.try_lock()
        {
            self.grow(generation);
        }
    }

    /// Does nothing if that generation is past. The caller holds the lock.
    #[cold]
    fn grow(&self, generation: usize) {
        if self.current.load(Acquire) != generation {
            return;
        }
        let larger = PairCell::many(FIRST_SLOTS << (2 * generation));
        for slot in self.slots(generation).iter().filter(|slot| !slot.set((CLOSED, None))) {
            let start = home(slot.get().0, larger);
            let vacant = larger[start..].iter_mut().find(|slot| slot.get().1.is_none());
            *vacant.expect("a larger table has room") = PairCell::new(slot.get());
        }
        let _ = self.generations[generation + 1].set(larger);
        self.current.store(generation + 1, Release);
    }
}

#[test]
fn threads_agree_on_one_handle_for_each_key() {
    use crate::types::TypeEntry;
    use crate::{Signedness, TypeKind};

    const KEYS: u32 = if cfg!(miri) { 1500 } else { 50_000 };
    let index = &Index::<super::Types>::new();
    let intern = move |key: u32| {
        let kind = TypeKind::Integer { width: key, signedness: Signedness::Signed };
        // Pairs of keys share a hash, and the highest hashes are used.
        let (hash, matches) = (!(key / 2).wrapping_mul(0x9E37_79B9), |handle| *crate::Type(handle).kind() == kind);
        index.find(hash, matches).unwrap_or_else(|| index.insert(hash, Handle::new(TypeEntry::new(kind)), &matches))
    };
    let handles = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(move || (0..KEYS).map(intern).collect::<Vec<_>>())).map(|it| it.join().unwrap())
    });
    assert!(handles.iter().all(|own| *own == handles[0]));
    assert!((0..KEYS).all(|key| intern(key) == handles[0][key as usize]));
    assert!((0..KEYS).all(|key| crate::Type(intern(key)).integer_width() == Some(key)));
}
