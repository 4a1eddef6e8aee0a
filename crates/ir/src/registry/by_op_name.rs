//! A value for each kind of op, for what is read so often that a search of its [`Hooks`](super::Hooks) shows.

use once_cell::race::OnceRef;

use crate::OpName;

/// Kinds of op beyond so many are served from their hooks.
const SLOTS: usize = 4096;

/// There may be only one for each `T`.
#[doc(hidden)]
pub struct ByOpName<T: 'static>([OnceRef<'static, T>; SLOTS]);

impl<T: Send + Sync> ByOpName<T> {
    #[allow(clippy::new_without_default, reason = "it is made only as a static")]
    pub const fn new() -> Self {
        Self([const { OnceRef::new() }; SLOTS])
    }

    #[inline]
    pub fn get_or_insert_with(&self, name: OpName, make: fn(OpName) -> T) -> &'static T {
        self.0.get(name.index()).and_then(OnceRef::get).unwrap_or_else(|| self.search_hooks(name, make))
    }

    #[cold]
    fn search_hooks(&self, name: OpName, make: fn(OpName) -> T) -> &'static T {
        let value = name.hooks().get_or_insert_with(|| make(name));
        self.0.get(name.index()).map(|slot| slot.set(value));
        value
    }
}
