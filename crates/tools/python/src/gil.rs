//! State that the GIL guards.
#![allow(unsafe_code)]

use std::ops::Deref;

/// Lets a Python object or a static hold an `Rc` or a cell. Atomics and locks would be a large part of a walk's cost.
///
/// Whoever holds one must use and drop it only while attached to the interpreter: never in the closure of a
/// [job](crate::job::run), unless that attaches again.
#[derive(Clone, Default)]
pub struct Gil<T>(pub T);

// SAFETY: the module demands the GIL, so attached threads run one at a time, and each sees what the last one wrote.
unsafe impl<T> Send for Gil<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Gil<T> {}

impl<T> Deref for Gil<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
