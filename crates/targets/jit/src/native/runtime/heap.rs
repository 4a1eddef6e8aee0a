//! The allocator of lowered `memref.alloc`s. It never gives null, and it knows which buffers a call has made. So a call
//! that fails can be ended, and the process go on.

use std::cell::{Cell, UnsafeCell};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::Write;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use hashbrown::HashSet;

use super::team::{self, Body};
use super::utilities::print;
use super::{address, flush_output, lock};
use crate::failure::Failure;

/// A smaller buffer is seldom in new pages, and a larger one may never be filled.
const POPULATED_BYTES: Range<usize> = 512 << 10..128 << 20;

unsafe extern "C" {
    fn _setjmp(buffer: *mut c_void) -> c_int;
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
    /// Shared with the threads that run its parallel loops.
    live: Arc<Mutex<HashSet<usize>>>,
    /// Room for a `jmp_buf`, if a failure is to jump there.
    jump: Option<UnsafeCell<[u64; 32]>>,
    failure: Cell<Option<Failure>>,
    outer: *const Heap,
}

impl Heap {
    /// It serves this thread until it is dropped. If it recovers, the code must call `setjmp` before it allocates.
    pub(crate) fn enter(recovers: bool) -> Box<Self> {
        let jump = recovers.then(UnsafeCell::default);
        let heap = Box::new(Self { live: Arc::default(), jump, failure: Cell::new(None), outer: CURRENT.get() });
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
            if lock(&self.live).remove(&buffer) {
                // SAFETY: it came from `malloc`, and has not been freed.
                unsafe { libc::free(std::ptr::with_exposed_provenance_mut(buffer)) };
            }
        }
    }

    /// Frees every buffer of the call, and gives what ended it early.
    ///
    /// # Safety
    /// Nothing uses them again, and no other thread or library has freed one.
    pub(crate) unsafe fn abandon(&self) -> Option<Failure> {
        let all: Vec<usize> = lock(&self.live).iter().copied().collect();
        // SAFETY: by the caller's promise.
        unsafe { self.release(&all) };
        self.failure.take()
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        CURRENT.set(self.outer);
    }
}

/// A call's heap, for the threads of one of its parallel loops. A failure ends the call only once they have all stopped.
pub(super) struct SharedHeap {
    live: Option<Arc<Mutex<HashSet<usize>>>>,
    recovers: bool,
    failure: OnceLock<Failure>,
}

impl SharedHeap {
    pub(super) fn of_caller() -> Self {
        let live = current().map(|heap| heap.live.clone());
        Self { live, recovers: current().is_some_and(|heap| heap.jump.is_some()), failure: OnceLock::new() }
    }

    /// Runs iterations on this thread, unless one has failed.
    ///
    /// # Safety
    /// They are sound to run.
    pub(super) unsafe fn run(&self, body: Body, range: Range<usize>, captures: *const c_void) {
        if self.failure.get().is_some() {
            return;
        }
        // SAFETY: by the caller's promise.
        let Some(live) = self.live.clone() else { return unsafe { body(range.start, range.end, captures) } };
        let jump = self.recovers.then(UnsafeCell::default);
        let heap = Heap { live, jump, failure: Cell::new(None), outer: CURRENT.get() };
        CURRENT.set(&raw const heap);
        // SAFETY: by the caller's promise, and the buffer is null or has room.
        unsafe { call_with_jump(range.start, range.end, captures, body, heap.jump_buffer()) };
        if let Some(failure) = heap.failure.take() {
            self.failure.get_or_init(|| failure);
        }
    }

    /// Passes a failure on to the caller's heap.
    pub(super) fn finish(self) {
        let Self { live, failure, .. } = self;
        drop(live);
        if let Some(failure) = failure.into_inner() {
            end_call(failure);
        }
    }
}

/// Calls `body`, and also returns after a `longjmp` to `jump` if that is not null. Rust itself cannot call `setjmp`.
#[unsafe(naked)]
unsafe extern "C" fn call_with_jump(begin: usize, end: usize, captures: *const c_void, body: Body, jump: *mut c_void) {
    std::arch::naked_asm!(
        "test r8, r8",
        "jnz 2f",
        "jmp rcx",
        "2:",
        "push rdi; push rsi; push rdx; push rcx; push r8",
        "mov rdi, r8",
        "call {setjmp}@PLT",
        "test eax, eax",
        "jnz 3f",
        "mov rdi, [rsp + 32]; mov rsi, [rsp + 24]; mov rdx, [rsp + 16]",
        "call [rsp + 8]",
        "3:",
        "add rsp, 40",
        "ret",
        setjmp = sym _setjmp,
    )
}

fn current<'a>() -> Option<&'a Heap> {
    // SAFETY: a heap is current only while it lives, which is longer than any code that it serves.
    unsafe { CURRENT.get().as_ref() }
}

fn checked(buffer: *mut c_void, bytes: usize) -> *mut c_void {
    if buffer.is_null() {
        end_call(Failure::Allocation { bytes });
    }
    if let Some(heap) = current() {
        lock(&heap.live).insert(buffer.expose_provenance());
    }
    if POPULATED_BYTES.contains(&bytes) {
        populate(buffer.expose_provenance(), bytes);
    }
    buffer
}

/// Has the team ask for the pages of a buffer, if they are new. Faults would take twice as long, and tiles that share
/// a page would each take one.
fn populate(start: usize, bytes: usize) {
    const PAGE_BYTES: usize = 4 << 10;
    const BATCH_PAGES: usize = 64;
    let first_page = start.div_ceil(PAGE_BYTES);
    let page_count = (start + bytes) / PAGE_BYTES - first_page;
    let page = |index: usize| std::ptr::with_exposed_provenance_mut((first_page + index) * PAGE_BYTES);
    let mut state = 0;
    // SAFETY: the page is in the buffer, and there is room for its state.
    if unsafe { libc::mincore(page(page_count - 1), PAGE_BYTES, &mut state) } == 0 && state & 1 == 0 {
        team::for_each_range(page_count, 2 * BATCH_PAGES, &|pages| {
            // SAFETY: this advice changes no content.
            unsafe { libc::madvise(page(pages.start), pages.len() * PAGE_BYTES, libc::MADV_POPULATE_WRITE) };
        });
    }
}

fn end_call(failure: Failure) -> ! {
    match current() {
        Some(heap) if heap.jump.is_some() => {
            heap.failure.set(Some(failure));
            // SAFETY: the wrapper has filled the buffer, and no frame between there and here has anything to drop.
            unsafe { _longjmp(heap.jump_buffer(), 1) }
        }
        _ => {
            // As in MLIR, the message of an assertion goes to standard output.
            if let Failure::Assertion { message } = &failure {
                print(&format!("{message}\n"));
            }
            flush_output();
            if let Failure::Allocation { .. } = failure {
                let _ = writeln!(std::io::stderr(), "error: {failure}");
            }
            // SAFETY: `_exit` has no preconditions.
            unsafe { libc::_exit(1) }
        }
    }
}

pub(super) unsafe extern "C" fn fail_assertion(message: *const c_char) -> ! {
    // SAFETY: the lowering passes the address of a constant that ends in a zero.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned();
    end_call(Failure::Assertion { message })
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
        lock(&heap.live).remove(&buffer.addr());
    }
    // SAFETY: the program frees what it has allocated.
    unsafe { libc::free(buffer) }
}
