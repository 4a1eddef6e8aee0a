//! Type-erased slots on a dialect, op, type or attribute, through which other crates extend it.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// Holds at most one value of each Rust type. Values are added once and never removed, so reading takes no lock.
#[doc(hidden)]
#[derive(Default)]
pub struct Hooks(OnceLock<Box<Slot>>);

struct Slot {
    key: TypeId,
    value: Box<dyn Any + Send + Sync>,
    rest: Hooks,
}

impl Hooks {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let mut slot = self.0.get()?;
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
        let mut new = Box::new(Slot { key, value, rest: Hooks::default() });
        let mut hooks = self;
        while let Err(refused) = hooks.0.set(new) {
            let taken = hooks.0.get().expect("it refused a value, so it has one");
            if taken.key == key {
                return false;
            }
            (hooks, new) = (&taken.rest, refused);
        }
        true
    }
}
