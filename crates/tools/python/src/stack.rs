//! A small stack that is changed through a shared reference, in a few instructions.

use std::cell::Cell;

/// More objects of one class than a walk has alive at once.
const CAPACITY: usize = 32;

pub struct Stack<T> {
    items: [Cell<Option<T>>; CAPACITY],
    length: Cell<usize>,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Stack<T> {
    pub const fn new() -> Self {
        Self { items: [const { Cell::new(None) }; _], length: Cell::new(0) }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.length.get() >= CAPACITY
    }

    /// It must not be full.
    #[inline(always)]
    pub fn push(&self, item: T) {
        debug_assert!(!self.is_full());
        let length = self.length.replace(self.length.get() + 1);
        // The place was empty.
        std::mem::forget(self.items[length % CAPACITY].replace(Some(item)));
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<T> {
        self.length.set(self.length.get().checked_sub(1)?);
        self.items[self.length.get() % CAPACITY].take()
    }
}
