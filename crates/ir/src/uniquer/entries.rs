//! Where uniqued things live. Each thread fills memory of its own, so what it makes together stays together.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use bumpalo::Bump;
use once_cell::race::OnceRef;

use super::{Entry, TABLE_COUNT, lock};

/// A [`FirstParent`](super::FirstParent) holds a handle beside its table's number.
pub(super) const HANDLE_BITS: u32 = 28;

const PAGE: usize = 2048;
const PAGES: usize = (1 << HANDLE_BITS) / PAGE;
/// How many handles a thread takes at a time. The first so many are left for presets.
const RUN: usize = 128;

/// For each table, the handles that this thread may give out.
struct Reserved([Cell<Range<usize>>; TABLE_COUNT]);

/// What threads that have ended did not give out.
static LEFT_OVER: Mutex<[Vec<Range<usize>>; TABLE_COUNT]> = Mutex::new([const { Vec::new() }; TABLE_COUNT]);

impl Drop for Reserved {
    fn drop(&mut self) {
        for (left_over, reserved) in lock(&LEFT_OVER).iter_mut().zip(&self.0) {
            left_over.extend(Some(reserved.take()).filter(|handles| !handles.is_empty()));
        }
    }
}

thread_local! {
    static RESERVED: Reserved = const { Reserved([const { Cell::new(0..0) }; TABLE_COUNT]) };
    static MEMORY: Cell<Option<&'static Memory>> = const { Cell::new(None) };
}

#[derive(Default)]
struct Memory {
    usual: Bump,
    apart: Bump,
}

#[inline(always)]
fn memories() -> &'static Memory {
    #[cold]
    fn start() -> &'static Memory {
        let memory = Box::leak(Box::default());
        MEMORY.set(Some(memory));
        memory
    }
    MEMORY.get().unwrap_or_else(start)
}

#[inline(always)]
fn memory() -> &'static Bump {
    &memories().usual
}

/// A copy that lives as long as the tables.
#[inline]
pub(crate) fn persist<T: Copy>(items: &[T]) -> &'static [T] {
    match items {
        [] => &[],
        [only] => std::slice::from_ref(memory().alloc(*only)),
        [first, second] => memory().alloc([*first, *second]),
        [first, second, third] => memory().alloc([*first, *second, *third]),
        _ => memory().alloc_slice_copy(items),
    }
}

/// As [`persist`], for items that hold slices themselves.
#[inline]
pub(crate) fn persist_each<T, U>(items: &[T], persist_item: impl Fn(&T) -> U) -> &'static [U] {
    memory().alloc_slice_fill_with(items.len(), |index| persist_item(&items[index]))
}

/// A value that lives as long as the tables, and is never dropped.
#[inline(always)]
pub(crate) fn persist_value<T>(value: T) -> &'static T {
    memory().alloc(value)
}

/// As [`persist_value`], for values that are read one after another without what was made between them.
#[inline]
pub(crate) fn persist_apart<T>(value: T) -> &'static T {
    memories().apart.alloc(value)
}

type Page<T> = [OnceRef<'static, T>; PAGE];

/// It starts as zeros, so it takes no room in the program's file.
pub(super) struct Entries<T: 'static> {
    pages: [OnceRef<'static, Page<T>>; PAGES],
    runs: AtomicUsize,
}

impl<T: Entry> Entries<T> {
    pub const fn new() -> Self {
        Self { pages: [const { OnceRef::new() }; PAGES], runs: AtomicUsize::new(0) }
    }

    #[inline]
    pub fn get(&self, handle: NonZeroU32) -> &'static T {
        let handle = handle.get() as usize;
        match T::presets().get(handle - 1) {
            Some(preset) => preset,
            None => self.slot(handle).get().expect("a handle is made after its entry"),
        }
    }

    #[inline]
    fn slot(&self, handle: usize) -> &OnceRef<'static, T> {
        &self.pages[handle / PAGE % PAGES].get().expect("a handle is made after its page")[handle % PAGE]
    }

    pub fn push(&self, entry: &'static T) -> NonZeroU32 {
        let take_one = |reserved: &Reserved| {
            let mut handles = reserved.0[T::TABLE as usize].take();
            if handles.is_empty() {
                handles = self.reserve();
            }
            reserved.0[T::TABLE as usize].set(handles.start + 1..handles.end);
            handles.start
        };
        let handle = RESERVED.try_with(take_one).unwrap_or_else(|_| self.reserve().start);
        let _ = self.slot(handle).set(entry);
        NonZeroU32::new(handle as u32).expect("handles start after the presets")
    }

    #[cold]
    fn reserve(&self) -> Range<usize> {
        let left_over = lock(&LEFT_OVER)[T::TABLE as usize].pop();
        left_over.unwrap_or_else(|| {
            let start = (self.runs.fetch_add(1, Ordering::Relaxed) + 1) * RUN;
            let page = self.pages.get(start / PAGE).expect("fewer than 2^28 types or attributes");
            page.get_or_init(|| Box::leak(Box::new([const { OnceRef::new() }; PAGE])));
            start..start + RUN
        })
    }
}
