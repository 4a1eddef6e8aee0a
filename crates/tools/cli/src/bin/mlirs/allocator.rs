//! mimalloc, but for large blocks, such as the arena of a model that is one function.
//!
//! Each of those is a mapping of huge pages: it is quicker to touch and to walk, grows with no copy, and goes back to the
//! system when it is freed. Huge pages for everything would add half to peak memory.

#![allow(unsafe_code, reason = "an allocator hands out raw memory")]

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::null_mut;

use mimalloc::MiMalloc;

const HUGE_PAGE_BYTES: usize = 2 << 20;
const LARGE_BYTES: usize = 3 << 20;
/// A multiple of the size of a page on every system.
const GRANULE_BYTES: usize = 64 << 10;

pub struct Allocator;

#[inline]
fn is_large(size: usize, alignment: usize) -> bool {
    size >= LARGE_BYTES && alignment <= HUGE_PAGE_BYTES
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

// SAFETY: a block's layout says which of the two made it, and each meets the contract for its own.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: by the caller's promise.
        if is_large(layout.size(), layout.align()) { map(layout.size()) } else { unsafe { MiMalloc.alloc(layout) } }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if is_large(layout.size(), layout.align()) {
            return map(layout.size());
        }
        // SAFETY: by the caller's promise.
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: by the caller's promise.
        unsafe {
            if is_large(layout.size(), layout.align()) {
                libc::munmap(block.cast(), mapped_size(layout.size()));
            } else {
                MiMalloc.dealloc(block, layout);
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let was_large = is_large(layout.size(), layout.align());
        let will_be_large = is_large(new_size, layout.align());
        // SAFETY: by the caller's promise, which covers the new layout too.
        unsafe {
            if !was_large && !will_be_large {
                return MiMalloc.realloc(block, layout, new_size);
            }
            if was_large
                && will_be_large
                && let Some(moved) = remap(block, layout.size(), new_size)
            {
                return moved;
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
        for length in [1_000, 800_000, 3_000_001, 900_000, 5_000_000, 10] {
            numbers.truncate(length);
            numbers.extend(numbers.len() as u32..length as u32);
            numbers.shrink_to_fit();
            assert!(numbers.iter().copied().eq(0..length as u32));
        }
        assert!(vec![0u64; 1 << 20].iter().all(|&number| number == 0));
    }
}
