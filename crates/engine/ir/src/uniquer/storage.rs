//! Memory that is freed only all at once, and 32-bit handles into it.
//!
//! A `Handle<T>` is made only for a `T` that has been written, which then never moves or is borrowed mutably. It reaches
//! another thread only as any value does, or through the atomics here, which release and acquire.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::offset_of;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, AtomicUsize};

use super::tables::{Attributes, PRESETS, Presets, Table, Types};
use super::{kept, lock};

/// A position counts units of this many bytes, through the chunks in order.
const UNIT: usize = 8;
const POSITION_BITS: u32 = 30;
/// The size of a huge page.
const CHUNK_BYTES: usize = 2 << 20;
const CHUNK: usize = CHUNK_BYTES / UNIT;
/// How much a thread takes at a time.
const RUN: usize = (64 << 10) / UNIT;
/// A longer slice gets an allocation of its own.
const MAX_SLICE_BYTES: usize = 4 << 10;
/// The first chunk is never allocated, but ends with the presets.
const PRESETS_START: usize = CHUNK - size_of::<Presets>() / UNIT;

/// For each chunk, its address less the bytes of those before it.
static ORIGINS: [AtomicPtr<u8>; (1 << POSITION_BITS) / CHUNK] = {
    let mut origins = [const { AtomicPtr::new(std::ptr::null_mut()) }; _];
    origins[0] = AtomicPtr::new((&raw const PRESETS).cast::<u8>().cast_mut().wrapping_sub(PRESETS_START * UNIT));
    origins
};

#[inline(always)]
fn address(position: usize) -> *mut u8 {
    ORIGINS[position / CHUNK % ORIGINS.len()].load(Relaxed).wrapping_add(position * UNIT)
}

const CACHE_LINE: usize = 64;

/// Asks for the memory at any address to be brought into the cache.
#[inline(always)]
fn prefetch(address: *const u8) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: every x86-64 has this instruction, and it reads nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Prefetches what was stored just before `item`: about as much as so many entries take.
#[inline]
pub(crate) fn prefetch_before<T>(item: &T, entries: usize) {
    let end = std::ptr::from_ref(item).cast::<u8>();
    (0..=entries).for_each(|line| prefetch(end.wrapping_sub(line * CACHE_LINE)));
}

/// What one thread writes into. Shells are read one after another, so they have a lane to themselves.
#[derive(Clone, Copy)]
pub(crate) enum Lane {
    Usual,
    Shells,
}

/// The positions that no thread holds.
struct Free {
    /// The start of those that were never given out.
    next: usize,
    /// The end of the last chunk.
    allocated: usize,
    left_over: Vec<Range<usize>>,
}

static FREE: Mutex<Free> = Mutex::new(Free { next: CHUNK, allocated: CHUNK, left_over: Vec::new() });

/// How often everything has been freed. What a thread took before the last time is no longer its own.
static ERA: AtomicUsize = AtomicUsize::new(0);

struct GiveBack;

impl Drop for GiveBack {
    fn drop(&mut self) {
        let rests = HELD.with(|held| held.each_ref().map(|held| held.replace(Run::NONE)));
        let current = rests.into_iter().filter(|rest| rest.era == ERA.load(Relaxed));
        lock(&FREE).left_over.extend(current.map(|rest| rest.start..rest.end));
    }
}

/// The positions that a thread may fill. They are in one chunk.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    era: usize,
}

impl Run {
    const NONE: Self = Self { start: 0, end: 0, era: 0 };
}

thread_local! {
    /// For each lane.
    static HELD: [Cell<Run>; 2] = const { [const { Cell::new(Run::NONE) }; 2] };
    static AT_EXIT: GiveBack = const { GiveBack };
}

/// The position of `bytes` that nothing else will use, which are at most [`MAX_SLICE_BYTES`].
#[inline(always)]
fn reserve(lane: Lane, bytes: usize) -> usize {
    HELD.with(|held| {
        let length = bytes.div_ceil(UNIT);
        let era = ERA.load(Relaxed);
        let mut run = held[lane as usize].get();
        if run.start + length > run.end || run.era != era {
            let Range { start, end } = new_run(length);
            run = Run { start, end, era };
        }
        held[lane as usize].set(Run { start: run.start + length, ..run });
        run.start
    })
}

#[cold]
fn new_run(least: usize) -> Range<usize> {
    let _ = AT_EXIT.try_with(|_| ());
    let mut free = lock(&FREE);
    if let Some(run) = std::iter::from_fn(|| free.left_over.pop()).find(|run| run.len() >= least) {
        return run;
    }
    let start = free.next;
    let origin = ORIGINS.get(start / CHUNK).expect("types and attributes take less than 8 GiB");
    if start == free.allocated {
        free.allocated += CHUNK;
        // A small job would spend longer clearing a huge page than it saves in faults.
        origin.store(allocate(CHUNK, start > 2 * CHUNK).wrapping_sub(start * UNIT), Relaxed);
    }
    free.next += RUN;
    start..start + RUN
}

/// Frees every entry and kept value. The chunks stay, to be filled again.
///
/// # Safety
/// No other thread is using the storage, and no handle but a preset, or reference into it, is used again.
pub(crate) unsafe fn free_all() {
    // SAFETY: as the caller promises.
    unsafe { kept::free() };
    PRESETS.types.iter().for_each(|entry| entry.first_parent.0.store(0, Relaxed));
    PRESETS.attributes.iter().for_each(|entry| entry.first_parent.0.store(0, Relaxed));
    let mut free = lock(&FREE);
    if cfg!(debug_assertions) {
        // A handle that was wrongly held then fails in a test, rather than finding its old entry.
        for start in (CHUNK..free.next).step_by(RUN) {
            // SAFETY: the run is allocated, and nothing refers to it.
            unsafe { address(start).write_bytes(0xA5, RUN * UNIT) };
        }
    }
    free.next = CHUNK;
    free.left_over.clear();
    ERA.fetch_add(1, Relaxed);
}

/// Zeros that are aligned to a unit and are never freed.
fn allocate(units: usize, wants_huge_pages: bool) -> *mut u8 {
    #[cfg(all(target_os = "linux", not(miri)))]
    if wants_huge_pages && let Ok(mapping) = memmap2::MmapMut::map_anon(units * UNIT) {
        let _ = mapping.advise(memmap2::Advice::HugePage);
        return std::mem::ManuallyDrop::new(mapping).as_mut_ptr();
    }
    let _ = wants_huge_pages;
    let zeros = vec![0u64; units + 1].leak().as_mut_ptr().cast::<u8>();
    zeros.wrapping_add(zeros.addr().wrapping_neg() % UNIT)
}

/// Moves `value` into the storage, and returns its position. It is never dropped.
#[inline(always)]
fn place<T>(lane: Lane, value: T) -> usize {
    const { assert!(align_of::<T>() <= UNIT && size_of::<T>() > 0 && size_of::<T>() <= MAX_SLICE_BYTES) };
    let position = reserve(lane, size_of::<T>());
    let address = address(position);
    // Publishing an entry waits for every earlier write, so the lines that come next are fetched in good time.
    prefetch(address.wrapping_add(8 * CACHE_LINE));
    prefetch(address.wrapping_add(9 * CACHE_LINE));
    // SAFETY: the memory is allocated, aligned to a unit, large enough, and this thread's alone.
    unsafe { address.cast::<T>().write(value) };
    position
}

/// A value that lives as long as the entries do.
#[inline(always)]
pub(crate) fn persist_value<T>(value: T) -> &'static T {
    // SAFETY: a `T` has just been written there, and nothing writes there again.
    unsafe { &*address(place(Lane::Usual, value)).cast() }
}

/// A copy that lives as long as the entries do.
#[inline(always)]
pub(crate) fn persist<T: Copy + Send + Sync>(items: &[T]) -> &'static [T] {
    persist_each(items, |&item| item)
}

/// As [`persist`], for items that hold slices themselves.
#[inline]
pub(crate) fn persist_each<T, U: Send + Sync>(items: &[T], persist_item: impl Fn(&T) -> U) -> &'static [U] {
    const { assert!(align_of::<U>() <= UNIT && size_of::<U>() > 0) };
    if !(1..=MAX_SLICE_BYTES / size_of::<U>()).contains(&items.len()) {
        return if items.is_empty() { &[] } else { kept::keep(items.iter().map(persist_item).collect::<Box<[U]>>()) };
    }
    let start = address(reserve(Lane::Usual, items.len() * size_of::<U>())).cast::<U>();
    for (index, item) in items.iter().enumerate() {
        // SAFETY: as in `place`, with room for every item.
        unsafe { start.add(index).write(persist_item(item)) };
    }
    // SAFETY: all have been written, and nothing writes there again.
    unsafe { std::slice::from_raw_parts(start, items.len()) }
}

/// The position of an entry of the table `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle<T>(NonZeroU32, PhantomData<T>);

impl<T: Table> Handle<T> {
    const fn at(position: u32) -> Option<Self> {
        match NonZeroU32::new(position) {
            Some(position) => Some(Self(position, PhantomData)),
            None => None,
        }
    }

    const fn preset_at(offset: usize, index: usize, count: usize) -> Self {
        assert!(index < count && align_of::<Presets>() == UNIT && align_of::<T::Entry>() == UNIT);
        Self::at((PRESETS_START + (offset + index * size_of::<T::Entry>()) / UNIT) as u32).unwrap()
    }

    #[inline(always)]
    pub fn new(entry: T::Entry) -> Self {
        Self::at(place(T::LANE, entry) as u32).expect("the first chunk is not given out")
    }

    #[inline(always)]
    pub fn get(self) -> &'static T::Entry {
        // SAFETY: see the top of this file. Entries are `Sync`.
        unsafe { &*address(self.0.get() as usize).cast() }
    }

    /// Entries that one thread makes have rising positions, for the most part.
    #[inline(always)]
    pub fn position(self) -> u32 {
        self.0.get()
    }

    /// A small number, above zero, that no other entry of the table has.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0.get() - PRESETS_START as u32) as usize / size_of::<T::Entry>().div_ceil(UNIT) + 1
    }
}

impl Handle<Types> {
    pub const fn preset(index: usize) -> Self {
        Self::preset_at(offset_of!(Presets, types), index, Presets::TYPE_COUNT)
    }
}

impl Handle<Attributes> {
    pub const fn preset(index: usize) -> Self {
        Self::preset_at(offset_of!(Presets, attributes), index, Presets::ATTRIBUTE_COUNT)
    }
}

/// A handle of any table, set once.
pub(crate) struct AnyHandleCell(AtomicU32);

impl AnyHandleCell {
    pub const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// `None` if it is not set, and `Some(None)` if the handle is of another table.
    #[inline(always)]
    pub fn get<T: Table>(&self) -> Option<Option<Handle<T>>> {
        let bits = self.0.load(Acquire);
        (bits != 0).then(|| Handle::at(bits % (1 << POSITION_BITS)).filter(|_| bits >> POSITION_BITS == T::TAG))
    }

    /// Returns whether it was not set before.
    #[inline(always)]
    pub fn set<T: Table>(&self, handle: Handle<T>) -> bool {
        self.0.compare_exchange(0, T::TAG << POSITION_BITS | handle.position(), AcqRel, Acquire).is_ok()
    }
}

/// A number and perhaps a handle, set once. It starts as zero and no handle.
#[repr(transparent)]
pub(crate) struct PairCell<T>(AtomicU64, PhantomData<T>);

pub(crate) type Pair<T> = (u32, Option<Handle<T>>);

impl<T: Table> PairCell<T> {
    /// So many that are not set.
    pub fn many(count: usize) -> &'static mut [Self] {
        // SAFETY: the memory is new, aligned and large enough, and zero is a valid `AtomicU64`.
        unsafe { std::slice::from_raw_parts_mut(allocate(count, count >= CHUNK).cast(), count) }
    }

    #[inline(always)]
    pub fn new((number, handle): Pair<T>) -> Self {
        Self(AtomicU64::new(u64::from(number) << 32 | u64::from(handle.map_or(0, Handle::position))), PhantomData)
    }

    #[inline(always)]
    pub fn get(&self) -> Pair<T> {
        let bits = self.0.load(Acquire);
        ((bits >> 32) as u32, Handle::at(bits as u32))
    }

    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    /// Returns whether it was not set before.
    #[inline(always)]
    pub fn set(&self, pair: Pair<T>) -> bool {
        self.0.load(Relaxed) == 0 && self.0.compare_exchange(0, Self::new(pair).0.into_inner(), AcqRel, Acquire).is_ok()
    }
}

#[test]
fn what_threads_persist_stays_whole() {
    let fill = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let make = |_| {
            let length = if rng.u8(..) == 0 { rng.usize(..3000) } else { rng.usize(..40) };
            let items: Vec<u16> = std::iter::repeat_with(|| rng.u16(..)).take(length).collect();
            (persist(&items), persist_value((length, seed)), items)
        };
        (0..if cfg!(miri) { 300 } else { 20_000 }).map(make).collect::<Vec<_>>()
    };
    // The second round fills what the threads of the first left over.
    let round =
        |seeds: [u64; 3]| seeds.map(|seed| std::thread::spawn(move || (seed, fill(seed)))).map(|it| it.join().unwrap());
    for (seed, made) in [round([1, 2, 3]), round([4, 5, 6])].into_iter().flatten() {
        assert!(made.iter().all(|(slice, value, items)| slice == items && **value == (items.len(), seed)));
    }
}
