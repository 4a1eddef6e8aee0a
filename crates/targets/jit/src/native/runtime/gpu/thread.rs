//! What a thread of a kernel calls: to ask where it is, and to wait for others.

use std::cell::{Cell, RefCell};

use corosensei::Yielder;
use smallvec::SmallVec;

use super::block::{Block, Descriptor};
use super::{Site, coordinates, stop};

/// The numbers of the calls that led to an op, and then its own. Ops are numbered in the order of the text.
pub(super) type Position = SmallVec<[usize; 4]>;

/// Folds the value at the second address into that at the first.
pub(super) type Combine = unsafe extern "C" fn(*mut u8, *const u8);

/// Where a suspended thread has a value, and wants its result.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) address: *mut u8,
    pub(super) bytes: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Barrier,
    BlockReduce {
        slot: Slot,
        combine: Combine,
    },
    /// Only waits for the lanes that are behind.
    Converge,
    /// The first `width` lanes must take part. With no `source`, it reads the first lane that does.
    Exchange {
        slot: Slot,
        source: Option<usize>,
        width: usize,
    },
    SubgroupReduce {
        slot: Slot,
        combine: Combine,
        size: usize,
        stride: usize,
    },
}

pub(super) struct Wait {
    pub(super) site: Site,
    pub(super) position: Position,
    pub(super) operation: Operation,
}

pub(super) struct Thread<'a> {
    pub(super) block: &'a Block<'a>,
    pub(super) id: [usize; 3],
    pub(super) number: usize,
    calls: RefCell<Position>,
    yielder: &'a Yielder<(), Wait>,
}

thread_local! {
    /// Null unless a kernel's code is running.
    static CURRENT: Cell<*const Thread<'static>> = const { Cell::new(std::ptr::null()) };
}

/// The body of a thread's coroutine.
pub(super) fn run(block: &Block<'_>, number: usize, yielder: &Yielder<(), Wait>) {
    let id = coordinates(number, block.launch.sizes.block);
    let thread = Thread { block, id, number, calls: RefCell::default(), yielder };
    CURRENT.set((&raw const thread).cast());
    block.launch.run_thread();
    CURRENT.set(std::ptr::null());
}

pub(super) fn is_in_kernel() -> bool {
    !CURRENT.get().is_null()
}

fn with_current<R>(work: impl FnOnce(&Thread<'_>) -> R) -> Option<R> {
    // SAFETY: a thread is current only while its coroutine, which holds it, is running.
    unsafe { CURRENT.get().as_ref() }.map(work)
}

pub(super) fn query<R>(site: Site, ask: impl FnOnce(&Thread<'_>) -> R) -> R {
    with_current(ask).unwrap_or_else(|| stop(&site.error("runs on the host, but has a meaning only in a kernel")))
}

impl Thread<'_> {
    fn wait(&self, site: Site, number: usize, operation: Operation) {
        let mut position = self.calls.borrow().clone();
        position.push(number);
        let this = CURRENT.replace(std::ptr::null());
        self.yielder.suspend(Wait { site, position, operation });
        CURRENT.set(this);
    }
}

/// Buffer 0 is the one that the launch sized.
pub(super) extern "C" fn shared(site: Site, buffer: usize, bytes: usize) -> *const Descriptor {
    query(site, |thread| {
        let bytes = if buffer == 0 { thread.block.launch.sizes.shared_bytes } else { bytes };
        thread.block.shared_buffer(buffer, bytes)
    })
}

pub(super) extern "C" fn barrier(site: Site, number: usize) {
    query(site, |thread| thread.wait(site, number, Operation::Barrier));
}

/// A negative `source` is the first lane that takes part.
pub(super) extern "C" fn exchange(
    site: Site,
    number: usize,
    address: *mut u8,
    bytes: usize,
    source: i64,
    width: usize,
) {
    let operation = Operation::Exchange { slot: Slot { address, bytes }, source: source.try_into().ok(), width };
    query(site, |thread| thread.wait(site, number, operation));
}

/// A `size` of zero is the whole block.
pub(super) extern "C" fn reduce(
    site: Site,
    number: usize,
    address: *mut u8,
    bytes: usize,
    combine: Combine,
    size: usize,
    stride: usize,
) {
    let slot = Slot { address, bytes };
    let operation = match size {
        0 => Operation::BlockReduce { slot, combine },
        _ => Operation::SubgroupReduce { slot, combine, size, stride },
    };
    query(site, |thread| thread.wait(site, number, operation));
}

// The host may run the same code, for as long as it passes by the ops that need a kernel.

pub(super) extern "C" fn converge(site: Site, number: usize) {
    with_current(|thread| thread.wait(site, number, Operation::Converge));
}

pub(super) extern "C" fn enter(number: usize) {
    with_current(|thread| thread.calls.borrow_mut().push(number));
}

pub(super) extern "C" fn leave() {
    with_current(|thread| thread.calls.borrow_mut().pop());
}
