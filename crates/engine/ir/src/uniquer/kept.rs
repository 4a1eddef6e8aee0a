//! Values that the tables' entries refer to, and that are too large for their storage or need dropping.
#![allow(unsafe_code)]

use std::any::Any;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Arc, Mutex};

use super::lock;

static KEPT: Mutex<Vec<Arc<dyn Any + Send + Sync>>> = Mutex::new(Vec::new());
static CELLS: Mutex<Vec<&'static AtomicPtr<()>>> = Mutex::new(Vec::new());

/// A value that lives as long as the tables' entries do.
pub(crate) fn keep<T: Any + Send + Sync>(value: T) -> &'static T {
    let value = Arc::new(value);
    let address = Arc::as_ptr(&value);
    lock(&KEPT).push(value);
    // SAFETY: only `free` drops it, after which no reference is used.
    unsafe { &*address }
}

/// # Safety
/// Nothing that was kept is used again.
pub(super) unsafe fn free() {
    for cell in std::mem::take(&mut *lock(&CELLS)) {
        cell.store(std::ptr::null_mut(), Relaxed);
    }
    let kept = std::mem::take(&mut *lock(&KEPT));
    // Later values may refer to earlier ones.
    kept.into_iter().rev().for_each(drop);
}

/// For a `static` that refers to an entry or a kept value: it is set once, and emptied when those are freed.
pub(crate) struct KeptCell<T: 'static>(AtomicPtr<()>, std::marker::PhantomData<&'static T>);

impl<T: Sync> KeptCell<T> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()), std::marker::PhantomData)
    }

    #[inline]
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: it is null, or a `&'static T` that `get_or_init` stored.
        unsafe { self.0.load(Acquire).cast::<T>().as_ref() }
    }

    /// Threads that race may each call `make`, but all get the same value.
    pub fn get_or_init(&'static self, make: impl FnOnce() -> &'static T) -> &'static T {
        if self.get().is_none() {
            let made = std::ptr::from_ref(make()).cast_mut().cast();
            if self.0.compare_exchange(std::ptr::null_mut(), made, AcqRel, Acquire).is_ok() {
                lock(&CELLS).push(&self.0);
            }
        }
        self.get().expect("it has been set")
    }
}
