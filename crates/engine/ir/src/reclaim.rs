//! Giving back the memory of small types and attributes, which otherwise stay for the life of the process.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Held by each context and loaded dialect, so that [`reclaim`] can tell when one is left.
pub(crate) struct InUse(());

impl InUse {
    pub fn new() -> Self {
        IN_USE.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        IN_USE.fetch_sub(1, Release);
    }
}

/// Frees every type, attribute and name, so that a process that runs for days, and keeps meeting new ones, stays the
/// same size. Returns `false`, and does nothing, while a context or a loaded dialect is alive.
///
/// Handles are `Copy` and lend `&'static` references, so nothing can tell which are still held. That is why they are
/// not freed by default, and why this is `unsafe`. Compiled dialects and their hooks go on working.
///
/// # Safety
/// No other thread may be using mlirs during the call. Afterwards, nothing may be used that was made before it and is
/// or holds a handle: a [`Type`](crate::Type), [`Attribute`](crate::Attribute), [`Name`](crate::Name),
/// [`Location`](crate::Location), [`OpName`](crate::OpName), [`Dialect`](crate::Dialect) and the like, a reference that
/// one of them gave, or a pattern set, pass manager or closure with one in it. Constants such as `Type::I32` are exempt.
pub unsafe fn reclaim() -> bool {
    if IN_USE.load(Acquire) > 0 {
        return false;
    }
    crate::OpName::forget_unregistered();
    crate::attributes::LargeConstants::forget_all();
    crate::types::TYPES.clear();
    crate::attributes::ATTRIBUTES.clear();
    crate::affine::EXPRESSIONS.clear();
    crate::module::SHELLS.clear();
    // SAFETY: no table finds an entry any more, and the caller holds none.
    unsafe { crate::uniquer::free_all() };
    true
}
