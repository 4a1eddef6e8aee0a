//! Cranelift's frames have a fixed size, so each call of a function keeps its other allocas in a list on the heap.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::allocation::Allocation;

pub(in crate::native) struct Alloca {
    previous: *mut Alloca,
    /// Its key in [`Register::live`], if it is there.
    number: Option<u64>,
    _allocation: Allocation,
}

/// The allocas that a `longjmp` may pass over. Their lists start in stack frames, which it leaves unreadable.
#[derive(Default)]
struct Register {
    next_number: u64,
    live: BTreeMap<u64, *mut Alloca>,
}

thread_local!(static REGISTER: RefCell<Register> = RefCell::default());

/// Does nothing while the thread ends, or in a signal handler that interrupted another use.
fn with_register<T>(work: impl FnOnce(&mut Register) -> T) -> Option<T> {
    REGISTER.try_with(|register| register.try_borrow_mut().ok().map(|mut register| work(&mut register))).ok()?
}

pub(in crate::native) extern "C" fn push<const IS_REGISTERED: bool>(
    list: &mut *mut Alloca,
    count: usize,
    size: usize,
    alignment: usize,
) -> *mut u8 {
    let allocation = Allocation::new(count.saturating_mul(size), alignment);
    let memory = allocation.memory;
    let alloca = Box::into_raw(Box::new(Alloca { previous: *list, number: None, _allocation: allocation }));
    *list = alloca;
    if IS_REGISTERED {
        let number = with_register(|register| {
            register.live.insert(register.next_number, alloca);
            register.next_number += 1;
            register.next_number - 1
        });
        // SAFETY: it was just made.
        unsafe { (*alloca).number = number };
    }
    memory
}

/// Frees the allocas that are newer than `keep`.
///
/// # Safety
/// The list was built by [`push`].
pub(in crate::native) unsafe extern "C" fn pop(list: &mut *mut Alloca, keep: *mut Alloca) {
    while *list != keep && !list.is_null() {
        // SAFETY: the list owns its nodes, and this one is unlinked at once.
        let alloca = unsafe { Box::from_raw(*list) };
        *list = alloca.previous;
        alloca.number.and_then(|number| with_register(|register| register.live.remove(&number)));
    }
}

/// What [`unwind`] takes, as of now.
pub(in crate::native) extern "C" fn mark() -> u64 {
    with_register(|register| register.next_number).unwrap_or(u64::MAX)
}

/// Frees the allocas that were made after `mark`. `list` is that of the function in which `setjmp` returned.
///
/// # Safety
/// The list was built by [`push`], and every other function that this thread has called since the mark has ended.
pub(in crate::native) unsafe extern "C" fn unwind(list: Option<&mut *mut Alloca>, mark: u64) {
    if let Some(list) = list {
        // SAFETY: the list owns its nodes.
        while let Some(alloca) = unsafe { list.as_ref() }.filter(|alloca| alloca.number >= Some(mark)) {
            let previous = alloca.previous;
            // SAFETY: by the caller's promise.
            unsafe { pop(list, previous) };
        }
    }
    for alloca in with_register(|register| register.live.split_off(&mark)).unwrap_or_default().into_values() {
        // SAFETY: the list that owned it is gone.
        drop(unsafe { Box::from_raw(alloca) });
    }
}
