//! An allocator for each size of block. Page faults would otherwise be a tenth of a usual job.
//!
//! Small blocks are mimalloc's. Its pages for medium ones stay mostly empty, so those are the system allocator's. Both
//! get their pages in batches. A large block, such as the arena of a model that is one function, is a mapping of huge
//! pages, which grows with no copy. Huge pages for everything are slower in a virtual machine that has given them back.

#![allow(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mimalloc::MiMalloc;

const HUGE_PAGE_BYTES: usize = 2 << 20;
const MEDIUM_BYTES: usize = 10 << 10;
const LARGE_BYTES: usize = 3 << 20;
/// A multiple of the size of a page on every system. mimalloc gives one to each size of small block.
const GRANULE_BYTES: usize = 64 << 10;

pub struct Allocator;

#[derive(Clone, Copy)]
enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    #[inline]
    fn of(bytes: usize, alignment: usize) -> Self {
        match bytes {
            ..MEDIUM_BYTES => Self::Small,
            LARGE_BYTES.. if alignment <= HUGE_PAGE_BYTES => Self::Large,
            _ => Self::Medium,
        }
    }
}

/// Asks in one call for the pages from a new block to the end of its granule, unless that has been done. It takes half as
/// long as a fault on each.
#[inline]
fn populated(block: *mut u8, size: usize) -> *mut u8 {
    /// A guess is enough: granules that are 1 GiB apart share a flag.
    static IS_POPULATED: [AtomicBool; 1 << 14] = [const { AtomicBool::new(false) }; _];

    #[cold]
    fn populate(block: *mut u8, end: usize, is_populated: &AtomicBool) {
        const PAGE_BYTES: usize = 4 << 10;
        // Most sizes are so rare that they never fill more.
        let is_rare = end - block.addr() < MEDIUM_BYTES && end % GRANULE_BYTES < 2 * PAGE_BYTES;
        if !block.is_null() && !is_rare && end - block.addr() < LARGE_BYTES {
            is_populated.store(true, Relaxed);
            let start = block.map_addr(|address| address - address % PAGE_BYTES);
            let length = (end + 1).next_multiple_of(GRANULE_BYTES) - start.addr();
            // SAFETY: this advice changes no content, and is refused for what is not mapped.
            unsafe { libc::madvise(start.cast(), length, libc::MADV_POPULATE_WRITE) };
        }
    }

    let end = block.addr() + size;
    let is_populated = &IS_POPULATED[end / GRANULE_BYTES % IS_POPULATED.len()];
    if !is_populated.load(Relaxed) {
        populate(block, end, is_populated);
    }
    block
}

fn mapped_size(size: usize) -> usize {
    size.next_multiple_of(GRANULE_BYTES)
}

/// Zeros that start on a huge page, or null. The last part, which fills none, has small pages.
#[cold]
fn map(size: usize) -> *mut u8 {
    let size = mapped_size(size);
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: the mapping is new, and only its margins are unmapped.
    unsafe {
        let whole =
            libc::mmap(null_mut(), size + HUGE_PAGE_BYTES, access, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0);
        if whole == libc::MAP_FAILED {
            return null_mut();
        }
        let margin = whole.addr().wrapping_neg() % HUGE_PAGE_BYTES;
        let start = whole.add(margin);
        if margin > 0 {
            libc::munmap(whole, margin);
        }
        libc::munmap(start.add(size), HUGE_PAGE_BYTES - margin);
        libc::madvise(start, size, libc::MADV_HUGEPAGE);
        start.cast()
    }
}

/// Moves the pages of a large block to a mapping of the new size. It leaves the block if it cannot.
///
/// # Safety
/// `block` is a live block of `size` bytes from [`map`].
#[cold]
unsafe fn remap(block: *mut u8, size: usize, new_size: usize) -> Option<*mut u8> {
    let target = map(new_size);
    if target.is_null() {
        return None;
    }
    let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
    // SAFETY: both mappings are ours, and they are apart.
    let moved = unsafe { libc::mremap(block.cast(), mapped_size(size), mapped_size(new_size), flags, target) };
    // A failure may already have unmapped the target, so that is not ours to unmap any more.
    (moved != libc::MAP_FAILED).then_some(moved.cast())
}

// SAFETY: a block's layout says which of the three made it, and each meets the contract for its own.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: by the caller's promise.
        unsafe {
            match Size::of(layout.size(), layout.align()) {
                Size::Small => populated(MiMalloc.alloc(layout), layout.size()),
                Size::Medium => populated(System.alloc(layout), layout.size()),
                Size::Large => map(layout.size()),
            }
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: by the caller's promise.
        unsafe {
            match Size::of(layout.size(), layout.align()) {
                Size::Small => MiMalloc.alloc_zeroed(layout),
                Size::Medium => System.alloc_zeroed(layout),
                Size::Large => map(layout.size()),
            }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: by the caller's promise.
        unsafe {
            match Size::of(layout.size(), layout.align()) {
                Size::Small => MiMalloc.dealloc(block, layout),
                Size::Medium => System.dealloc(block, layout),
                Size::Large => _ = libc::munmap(block.cast(), mapped_size(layout.size())),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: by the caller's promise, which covers the new layout too.
        unsafe {
            match (Size::of(layout.size(), layout.align()), Size::of(new_size, layout.align())) {
                (Size::Small, Size::Small) => return populated(MiMalloc.realloc(block, layout, new_size), new_size),
                (Size::Medium, Size::Medium) => return populated(System.realloc(block, layout, new_size), new_size),
                (Size::Large, Size::Large) if let Some(moved) = remap(block, layout.size(), new_size) => return moved,
                _ => {}
            }
            let new = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !new.is_null() {
                new.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            new
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_vector_keeps_its_content_as_it_grows_and_shrinks() {
        let mut numbers: Vec<u32> = Vec::new();
        for length in [1_000, 9_000, 400_000, 800_000, 3_000_001, 900_000, 5_000_000, 70_000, 10] {
            numbers.truncate(length);
            numbers.extend(numbers.len() as u32..length as u32);
            numbers.shrink_to_fit();
            assert!(numbers.iter().copied().eq(0..length as u32));
        }
        for length in [100, 1 << 14, 1 << 20] {
            assert!(vec![0u64; length].iter().all(|&number| number == 0));
        }
    }
}
