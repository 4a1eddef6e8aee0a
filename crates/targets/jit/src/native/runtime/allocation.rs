//! Memory that the runtime holds for the program.

use std::alloc::{self, Layout};

use super::fail;

/// Zeroed memory on the heap.
pub(super) struct Allocation {
    pub(super) memory: *mut u8,
    layout: Layout,
}

impl Allocation {
    pub(super) fn new(size: usize, alignment: usize) -> Self {
        let allocation = Layout::from_size_align(size.max(1), alignment).ok().and_then(|layout| {
            // SAFETY: the size is not zero.
            let memory = unsafe { alloc::alloc_zeroed(layout) };
            (!memory.is_null()).then(|| Self { memory, layout })
        });
        allocation.unwrap_or_else(|| fail(&format!("cannot allocate {size} bytes for the program")))
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.memory, self.layout) }
    }
}
