//! Each thread's copy of a module's thread-local globals.
//!
//! The copies hang on a POSIX key. Rust's own thread-locals end before `atexit` handlers and key destructors run, and
//! both may use C's.

use std::ffi::c_void;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::allocation::Allocation;
use super::fail;

/// POSIX calls a key's destructor in at least this many rounds, if the key keeps getting a value.
const DESTRUCTOR_ROUNDS: u32 = 4;

static KEY: LazyLock<libc::pthread_key_t> = LazyLock::new(|| {
    let mut key = 0;
    // SAFETY: `key` may be written, and the key will only hold lists of copies.
    if unsafe { libc::pthread_key_create(&raw mut key, Some(end_thread)) } != 0 {
        fail("the process has no key left for thread-locals");
    }
    key
});

/// The block of memory that holds a module's thread-locals.
#[derive(Clone, Copy)]
pub(in crate::native) struct ThreadLocals {
    /// Unlike an address, it is never reused by a later module.
    id: usize,
    first_values: usize,
    size: usize,
    alignment: usize,
}

/// A node of a thread's list.
struct ThreadCopy {
    next: *mut ThreadCopy,
    id: usize,
    rounds: u32,
    allocation: Allocation,
}

impl ThreadLocals {
    pub(in crate::native) fn new(first_values: usize, size: usize, alignment: usize) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), first_values, size, alignment }
    }

    /// What [`thread_copy`] takes.
    pub(in crate::native) fn arguments(self) -> [usize; 4] {
        [self.id, self.first_values, self.size, self.alignment]
    }

    /// Frees this thread's copy.
    ///
    /// # Safety
    /// Nothing uses it again.
    pub(in crate::native) unsafe fn free_copy(self) {
        let mut first = first_copy();
        let mut link = &raw mut first;
        // SAFETY: the list belongs to this thread, and owns its nodes.
        unsafe {
            while !(*link).is_null() && (**link).id != self.id {
                link = &raw mut (**link).next;
            }
            if !(*link).is_null() {
                *link = Box::from_raw(*link).next;
            }
        }
        set_first_copy(first);
    }
}

fn first_copy() -> *mut ThreadCopy {
    // SAFETY: the key exists.
    unsafe { libc::pthread_getspecific(*KEY) }.cast()
}

fn set_first_copy(copy: *mut ThreadCopy) {
    // SAFETY: the key exists.
    if unsafe { libc::pthread_setspecific(*KEY, copy.cast()) } != 0 {
        fail("cannot allocate a thread's thread-locals");
    }
}

/// # Safety
/// `first_values` points to `size` bytes.
pub(in crate::native) unsafe extern "C" fn thread_copy(
    id: usize,
    first_values: *const u8,
    size: usize,
    alignment: usize,
) -> *mut u8 {
    let mut next = first_copy();
    // SAFETY: the list belongs to this thread, and owns its nodes.
    while let Some(copy) = unsafe { next.as_ref() } {
        if copy.id == id {
            return copy.allocation.memory;
        }
        next = copy.next;
    }
    let allocation = Allocation::new(size, alignment);
    let memory = allocation.memory;
    // SAFETY: both have `size` bytes, and the copy is new.
    unsafe { first_values.copy_to_nonoverlapping(memory, size) };
    set_first_copy(Box::into_raw(Box::new(ThreadCopy { next: first_copy(), id, rounds: 1, allocation })));
    memory
}

/// Waits for the last round, since the destructors of the program's own keys may use its thread-locals.
unsafe extern "C" fn end_thread(first: *mut c_void) {
    let mut next = first.cast::<ThreadCopy>();
    // SAFETY: the key held a list of copies, which owns its nodes.
    unsafe {
        if (*next).rounds < DESTRUCTOR_ROUNDS {
            (*next).rounds += 1;
            return set_first_copy(next);
        }
        while !next.is_null() {
            next = Box::from_raw(next).next;
        }
    }
}
