//! Handles that do not borrow their module.

use std::fmt;

/// What a key names.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Op,
    Value,
    Block,
    Region,
}

/// Stamps are unique in the process, and a slot that is used again gets a new one, so a key never names the wrong thing.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct Key {
    /// The slot's stamp above its arena's index. Keys are copied by the word, which stalls if it was written in halves.
    arena: u64,
    pub slot: u32,
}

impl Key {
    #[inline]
    pub fn new(body: u32, stamp: u32, slot: u32) -> Self {
        Self { arena: u64::from(stamp) << 32 | u64::from(body), slot }
    }

    #[inline]
    pub fn body(self) -> u32 {
        self.arena as u32
    }

    #[inline]
    pub fn stamp(self) -> u32 {
        (self.arena >> 32) as u32
    }
}

impl std::hash::Hash for Key {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.stamp()) << 32 | u64::from(self.slot));
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $id(pub(super) Key);

        impl $id {
            #[doc(hidden)]
            #[inline]
            pub fn arena_index(self) -> usize {
                self.0.body() as usize
            }

            #[doc(hidden)]
            #[inline]
            pub fn slot(self) -> usize {
                self.0.slot as usize
            }

            /// Tells apart the things that have had one place in storage. A later one has a greater stamp, which wraps.
            #[inline]
            pub fn stamp(self) -> u32 {
                self.0.stamp()
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}.{})", stringify!($id), self.0.body(), self.0.slot)
            }
        }
    )*};
}

impl ValueId {
    /// The result that comes `count` places after this one in the same op.
    #[doc(hidden)]
    #[inline]
    pub fn later_result(self, count: u32) -> Self {
        Self(Key { slot: self.0.slot + count, ..self.0 })
    }
}

ids! {
    /// Names an [`Op`](crate::Op).
    OpId;
    /// Names a [`Value`](crate::Value).
    ValueId;
    /// Names a [`Block`](crate::Block).
    BlockId;
    /// Names a [`Region`](crate::Region).
    RegionId;
}
