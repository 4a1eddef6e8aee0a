//! Type-erased slots on a dialect, op, type or attribute, through which other crates extend it.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

const CHAINS: usize = 16;

/// Holds at most one value of each Rust type. Values are added once and never removed, so reading takes no lock.
#[doc(hidden)]
#[derive(Default)]
pub struct Hooks([Chain; CHAINS]);

#[derive(Default)]
struct Chain(OnceLock<Box<Slot>>);

struct Slot {
    key: TypeId,
    value: Box<dyn Any + Send + Sync>,
    rest: Chain,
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

impl Hooks {
    #[inline(always)]
    fn chain(&self, key: TypeId) -> &Chain {
        let mut hasher = Unmixed(0);
        key.hash(&mut hasher);
        &self.0[hasher.finish() as usize % CHAINS]
    }

    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let mut slot = self.chain(TypeId::of::<T>()).0.get()?;
        while slot.key != TypeId::of::<T>() {
            slot = slot.rest.0.get()?;
        }
        slot.value.downcast_ref()
    }

    /// Adds `value`. Returns `false`, and keeps the earlier one, if there is a `T` already.
    pub fn insert<T: Any + Send + Sync>(&self, value: T) -> bool {
        self.insert_erased(TypeId::of::<T>(), Box::new(value))
    }

    /// The `T`, made now if there is none: a place to cache what is derived from a spec.
    #[inline]
    pub fn get_or_insert_with<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.get().unwrap_or_else(|| {
            self.insert(make());
            self.get().expect("just inserted")
        })
    }

    fn insert_erased(&self, key: TypeId, value: Box<dyn Any + Send + Sync>) -> bool {
        let mut new = Box::new(Slot { key, value, rest: Chain::default() });
        let mut chain = self.chain(key);
        while let Err(refused) = chain.0.set(new) {
            let taken = chain.0.get().expect("it refused a value, so it has one");
            if taken.key == key {
                return false;
            }
            (chain, new) = (&taken.rest, refused);
        }
        true
    }
}
