//! A table of values by their Rust type, which is how crates that the IR does not know store things in it.
#![allow(unsafe_code, reason = "a checked downcast is a virtual call, and passes look in here several times an op")]

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};

use once_cell::race::OnceBox;

const CHAINS: usize = 16;

pub(super) type Erased = Box<dyn Any + Send + Sync>;

/// Values are added and never removed, so reading takes no lock. Those of one type stay in the order they came.
#[derive(Default)]
pub(crate) struct Slots([OnceBox<Slot>; CHAINS]);

struct Slot {
    /// The type of `value`.
    key: TypeId,
    value: Erased,
    rest: OnceBox<Slot>,
}

impl Slot {
    #[inline(always)]
    fn value<T: Any>(&self) -> Option<&T> {
        if self.key != TypeId::of::<T>() {
            return None;
        }
        // SAFETY: `push` took the key from the value itself.
        Some(unsafe { &*std::ptr::from_ref(&*self.value).cast::<T>() })
    }
}

/// A `TypeId` is a hash already. Taking it as it is lets the compiler choose the chain.
struct Unmixed(u64);

impl Hasher for Unmixed {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _bytes: &[u8]) {}

    #[inline(always)]
    fn write_u64(&mut self, bits: u64) {
        self.0 = bits;
    }
}

impl Slots {
    pub const fn new() -> Self {
        Self([const { OnceBox::new() }; CHAINS])
    }

    #[inline(always)]
    fn chain(&self, key: TypeId) -> &OnceBox<Slot> {
        let mut hasher = Unmixed(0);
        key.hash(&mut hasher);
        &self.0[hasher.finish() as usize % CHAINS]
    }

    /// The first `T`.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let mut slot = self.chain(TypeId::of::<T>()).get()?;
        loop {
            if let Some(value) = slot.value() {
                return Some(value);
            }
            slot = slot.rest.get()?;
        }
    }

    pub fn all<T: Any>(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.chain(TypeId::of::<T>()).get(), |slot| slot.rest.get()).filter_map(Slot::value)
    }

    /// The first `T`, made now if there is none. Threads that race may each make one, but all get the same.
    #[inline]
    pub fn get_or_insert_with<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        match self.get() {
            Some(value) => value,
            None => self.insert_first(make),
        }
    }

    #[cold]
    fn insert_first<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.push(Box::new(make()));
        self.get().expect("it was just added")
    }

    pub(super) fn push(&self, value: Erased) {
        let key = Any::type_id(&*value);
        let mut new = Box::new(Slot { key, value, rest: OnceBox::new() });
        let mut end = self.chain(key);
        while let Err(refused) = end.set(new) {
            new = refused;
            end = &end.get().expect("it refused a value, so it has one").rest;
        }
    }
}
