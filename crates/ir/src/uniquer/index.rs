//! A hash set of handles that only grows. A search writes nothing and an insertion writes one word, so threads seldom
//! take a cache line from each other.

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use once_cell::race::OnceRef;

use super::lock;

const FIRST_SLOTS: usize = 1 << 11;
/// Each generation has four times the slots of the one before, which stays allocated: a thread may be reading it.
const GENERATIONS: usize = 11;
/// Probing does not wrap around. It has this many slots to run into, and one that runs out makes the set grow.
const MARGIN: usize = 256;
/// Only one entry in so many is counted, as chosen by its hash.
const SAMPLE: u32 = 16;

/// Any other slot holds a hash above a handle.
const EMPTY: u64 = 0;
/// Was empty when its generation was copied.
const CLOSED: u64 = 1 << 32;

type Slots = Box<[AtomicU64]>;

pub(super) struct Index {
    generations: [OnceRef<'static, Slots>; GENERATIONS],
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
fn home(hash: u32, slots: &[AtomicU64]) -> usize {
    ((u64::from(hash) * slots.len().saturating_sub(MARGIN) as u64) >> 32) as usize
}

impl Index {
    pub const fn new() -> Self {
        let growth = Growth { samples: AtomicUsize::new(0), is_underway: Mutex::new(()) };
        Self { generations: [const { OnceRef::new() }; GENERATIONS], current: AtomicUsize::new(0), growth }
    }

    #[inline]
    fn slots(&self, generation: usize) -> &'static [AtomicU64] {
        self.generations[generation].get().map_or(&[], |slots| slots)
    }

    /// It may miss an entry that another thread has just added.
    #[inline(always)]
    pub fn find(&self, hash: u32, matches: impl Fn(NonZeroU32) -> bool) -> Option<NonZeroU32> {
        let slots = self.slots(self.current.load(Acquire));
        for slot in slots.get(home(hash, slots)..)? {
            let held = slot.load(Acquire);
            let handle = NonZeroU32::new(held as u32)?;
            if (held >> 32) as u32 == hash && matches(handle) {
                return Some(handle);
            }
        }
        None
    }

    /// Adds `handle`, unless one that matches is there. Returns the one that stays.
    pub fn insert(&self, hash: u32, handle: NonZeroU32, matches: &dyn Fn(NonZeroU32) -> bool) -> NonZeroU32 {
        let new = u64::from(hash) << 32 | u64::from(handle.get());
        loop {
            let generation = self.current.load(Acquire);
            let slots = self.slots(generation);
            for slot in &slots[home(hash, slots)..] {
                let mut held = slot.load(Acquire);
                if held == EMPTY {
                    let Err(other) = slot.compare_exchange(EMPTY, new, AcqRel, Acquire) else {
                        if hash.is_multiple_of(SAMPLE) {
                            self.count_sample(generation);
                        }
                        return handle;
                    };
                    held = other;
                }
                match NonZeroU32::new(held as u32) {
                    Some(other) if (held >> 32) as u32 == hash && matches(other) => return other,
                    Some(_) => {}
                    None => break,
                }
            }
            let _alone = lock(&self.growth.is_underway);
            self.grow(generation);
        }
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
        let larger: Slots = (0..FIRST_SLOTS << (2 * generation)).map(|_| AtomicU64::new(EMPTY)).collect();
        for slot in self.slots(generation) {
            let held = match slot.load(Acquire) {
                EMPTY => slot.compare_exchange(EMPTY, CLOSED, AcqRel, Acquire),
                held => Err(held),
            };
            if let Err(held) = held {
                let mut probed = larger[home((held >> 32) as u32, &larger)..].iter();
                probed.find(|slot| slot.load(Relaxed) == EMPTY).expect("a larger table has room").store(held, Relaxed);
            }
        }
        let _ = self.generations[generation + 1].set(Box::leak(Box::new(larger)));
        self.current.store(generation + 1, Release);
    }
}

#[test]
fn threads_agree_on_one_handle_for_each_key() {
    const KEYS: u32 = 50_000;
    let index = Index::new();
    // A handle is its key and its thread. Pairs of keys share a hash, and the highest hashes are used.
    let intern = |thread: u32, key: u32| {
        let (hash, matches) = (!(key / 2).wrapping_mul(0x9E37_79B9), |handle: NonZeroU32| handle.get() / 8 == key);
        let candidate = NonZeroU32::new(key * 8 + thread).unwrap();
        index.find(hash, matches).unwrap_or_else(|| index.insert(hash, candidate, &matches))
    };
    let handles: Vec<Vec<_>> = std::thread::scope(|scope| {
        let start = |thread| scope.spawn(move || (0..KEYS).map(|key| intern(thread, key)).collect());
        [1, 2, 3, 4].map(start).map(|thread| thread.join().unwrap()).into()
    });
    assert!(handles.iter().all(|own| *own == handles[0]));
    assert!((0..KEYS).all(|key| intern(5, key) == handles[0][key as usize] && intern(5, key).get() / 8 == key));
}
