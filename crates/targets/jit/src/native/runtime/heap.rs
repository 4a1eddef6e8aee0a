//! The allocator of lowered `memref.alloc`s. It never gives null, and it knows which buffers a call has made.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::io::Write;

use hashbrown::HashSet;

use super::{address, flush_output};

unsafe extern "C" {
    fn _longjmp(buffer: *mut c_void, status: c_int) -> !;
}

pub(in crate::native) fn function(name: &str) -> Option<usize> {
    Some(match name {
        "malloc" => address!(allocate),
        "aligned_alloc" => address!(allocate_aligned),
        "free" => address!(free),
        _ => return None,
    })
}

thread_local! {
    /// That of the innermost call on this thread.
    static CURRENT: Cell<*const Heap> = const { Cell::new(std::ptr::null()) };
}

/// The buffers of one call on this thread.
pub(crate) struct Heap {
    live: RefCell<HashSet<usize>>,
    /// Room for a `jmp_buf`, if a failure is to jump there.
    jump: Option<UnsafeCell<[u64; 32]>>,
    refused_bytes: Cell<usize>,
    outer: *const Heap,
}

impl Heap {
    /// It serves this thread until it is dropped. If it recovers, the code must call `setjmp` before it allocates.
    pub(crate) fn enter(recovers: bool) -> Box<Self> {
        let jump = recovers.then(UnsafeCell::default);
        let heap = Box::new(Self { live: RefCell::default(), jump, refused_bytes: Cell::new(0), outer: CURRENT.get() });
        CURRENT.set(&raw const *heap);
        heap
    }

    pub(crate) fn jump_buffer(&self) -> *mut c_void {
        self.jump.as_ref().map_or(std::ptr::null_mut(), |jump| jump.get().cast())
    }

    /// Frees those of `buffers` that the call made, once each.
    ///
    /// # Safety
    /// Nothing uses them again.
    pub(crate) unsafe fn release(&self, buffers: &[usize]) {
        for &buffer in buffers {
            if self.live.borrow_mut().remove(&buffer) {
                // SAFETY: it came from `malloc`, and has not been freed.
                unsafe { libc::free(std::ptr::with_exposed_provenance_mut(buffer)) };
            }
        }
    }

    /// Frees every buffer of the call, and gives the size of the allocation that failed.
    ///
    /// # Safety
    /// Nothing uses them again, and no other thread or library has freed one.
    pub(crate) unsafe fn abandon(&self) -> usize {
        let all: Vec<usize> = self.live.borrow().iter().copied().collect();
        // SAFETY: by the caller's promise.
        unsafe { self.release(&all) };
        self.refused_bytes.get()
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        CURRENT.set(self.outer);
    }
}

fn current<'a>() -> Option<&'a Heap> {
    // SAFETY: a heap is current only while it lives, which is longer than any code that it serves.
    unsafe { CURRENT.get().as_ref() }
}

fn checked(buffer: *mut c_void, bytes: usize) -> *mut c_void {
    match current() {
        Some(heap) if !buffer.is_null() => drop(heap.live.borrow_mut().insert(buffer.expose_provenance())),
        None if !buffer.is_null() => {}
        Some(heap) if heap.jump.is_some() => {
            heap.refused_bytes.set(bytes);
            // SAFETY: the wrapper has filled the buffer, and no frame between there and here has anything to drop.
            unsafe { _longjmp(heap.jump_buffer(), 1) }
        }
        _ => {
            flush_output();
            let _ = writeln!(std::io::stderr(), "error: {}", crate::kernel::refusal(bytes));
            // SAFETY: `_exit` has no preconditions.
            unsafe { libc::_exit(1) }
        }
    }
    buffer
}

extern "C" fn allocate(bytes: usize) -> *mut c_void {
    // SAFETY: `malloc` takes any size.
    checked(unsafe { libc::malloc(bytes.max(1)) }, bytes)
}

extern "C" fn allocate_aligned(alignment: usize, bytes: usize) -> *mut c_void {
    // SAFETY: it gives null for what it cannot do.
    checked(unsafe { libc::aligned_alloc(alignment, bytes.max(alignment)) }, bytes)
}

unsafe extern "C" fn free(buffer: *mut c_void) {
    if let Some(heap) = current() {
        heap.live.borrow_mut().remove(&buffer.addr());
    }
    // SAFETY: the program frees what it has allocated.
    unsafe { libc::free(buffer) }
}
