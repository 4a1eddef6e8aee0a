//! Where uniqued things live. Each thread fills memory of its own, so what it makes together stays together.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use bumpalo::Bump;

use super::{TABLE_COUNT, Table, lock};

const CHUNK: usize = 128;

/// A [`FirstParent`](super::FirstParent) holds a handle beside its table's number.
pub(super) const HANDLE_BITS: u32 = 30;

/// For each table, the positions that this thread may fill.
struct Reserved([Cell<Range<usize>>; TABLE_COUNT]);

/// What threads that have ended did not fill.
static LEFT_OVER: Mutex<[Vec<Range<usize>>; TABLE_COUNT]> = Mutex::new([const { Vec::new() }; TABLE_COUNT]);

impl Drop for Reserved {
    fn drop(&mut self) {
        for (left_over, reserved) in lock(&LEFT_OVER).iter_mut().zip(&self.0) {
            left_over.extend(Some(reserved.take()).filter(|positions| !positions.is_empty()));
        }
    }
}

thread_local! {
    static RESERVED: Reserved = const { Reserved([const { Cell::new(0..0) }; TABLE_COUNT]) };
    static PAYLOADS: &'static Bump = Box::leak(Box::default());
}

/// A copy that lives as long as the tables.
#[inline]
pub(crate) fn persist<T: Copy>(items: &[T]) -> &'static [T] {
    if items.is_empty() { &[] } else { PAYLOADS.with(|&payloads| payloads).alloc_slice_copy(items) }
}

/// As [`persist`], for items that hold slices themselves.
#[inline]
pub(crate) fn persist_each<T: Copy>(items: impl ExactSizeIterator<Item = T>) -> &'static [T] {
    PAYLOADS.with(|&payloads| payloads).alloc_slice_fill_iter(items)
}

pub(super) struct Entries<T: 'static> {
    /// Entries whose handles are constants. Callers recognise these before they search.
    preset: &'static [T],
    chunks: boxcar::Vec<Box<[OnceLock<T>; CHUNK]>>,
}

impl<T> Entries<T> {
    pub const fn new(preset: &'static [T]) -> Self {
        Self { preset, chunks: boxcar::Vec::new() }
    }

    #[inline]
    pub fn get(&self, handle: NonZeroU32) -> &T {
        let index = handle.get() as usize - 1;
        match index.checked_sub(self.preset.len()) {
            None => &self.preset[index],
            Some(position) => self.slot(position).get().expect("a handle is made after its entry"),
        }
    }

    #[inline]
    fn slot(&self, position: usize) -> &OnceLock<T> {
        &self.chunks[position / CHUNK][position % CHUNK]
    }

    #[inline]
    pub fn push(&self, table: Table, entry: T) -> NonZeroU32 {
        let take_one = |reserved: &Reserved| {
            let mut positions = reserved.0[table as usize].take();
            if positions.is_empty() {
                positions = self.reserve(table);
            }
            reserved.0[table as usize].set(positions.start + 1..positions.end);
            positions.start
        };
        let position = RESERVED.try_with(take_one).unwrap_or_else(|_| self.reserve(table).start);
        let _ = self.slot(position).set(entry);
        NonZeroU32::MIN.saturating_add((position + self.preset.len()) as u32)
    }

    #[cold]
    fn reserve(&self, table: Table) -> Range<usize> {
        let left_over = lock(&LEFT_OVER)[table as usize].pop();
        left_over.unwrap_or_else(|| {
            let start = self.chunks.push(Box::new([const { OnceLock::new() }; CHUNK])) * CHUNK;
            assert!(start + CHUNK + self.preset.len() < 1 << HANDLE_BITS, "fewer than 2^30 types or attributes");
            start..start + CHUNK
        })
    }
}
