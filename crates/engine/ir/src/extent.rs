//! What is known of a type or attribute without a walk, worked out from its children when it is made.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Child;

/// A tuple of more elements than this is printed through an alias.
#[doc(hidden)]
pub const MAX_INLINE_TUPLE: usize = 16;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(u32);

/// Something in it may have an alias, is distinct, or is a resource.
const SPECIAL: u32 = 1 << 31;
/// Something in it has a mutable part, whose content does not count towards the rest.
const MUTABLE: u32 = 1 << 30;
/// Something in it may refer to a symbol.
const SYMBOL: u32 = 1 << 29;
const SIZE: u32 = SYMBOL - 1;

static IS_ANY_MUTABLE_PART_SPECIAL: AtomicBool = AtomicBool::new(false);
static IS_ANY_TYPE_OR_SHELL_SPECIAL: AtomicBool = AtomicBool::new(false);

impl Extent {
    pub(crate) const LEAF: Self = Self(1);
    pub(crate) const SPECIAL_LEAF: Self = Self(1 | SPECIAL);
    pub(crate) const SYMBOL_LEAF: Self = Self(1 | SYMBOL);

    pub(crate) fn with_mutable_part(self) -> Self {
        Self(self.0 | MUTABLE)
    }

    /// Must be called on what goes into a mutable part, before it does.
    pub(crate) fn note_in_mutable_part(self) {
        if self.0 & SPECIAL != 0 {
            IS_ANY_MUTABLE_PART_SPECIAL.store(true, Relaxed);
        }
    }

    /// Must be called on each new type and shell.
    #[inline]
    pub(crate) fn note_in_ops(self) {
        if self.0 & SPECIAL != 0 && !IS_ANY_TYPE_OR_SHELL_SPECIAL.load(Relaxed) {
            IS_ANY_TYPE_OR_SHELL_SPECIAL.store(true, Relaxed);
        }
    }

    /// Whether the types and attributes of every op so far are [plain](Self::is_plain).
    pub fn are_all_ops_plain() -> bool {
        !IS_ANY_TYPE_OR_SHELL_SPECIAL.load(Relaxed) && !IS_ANY_MUTABLE_PART_SPECIAL.load(Relaxed)
    }

    /// The number of nested types and attributes, counting each repetition; it saturates. Sharing makes this
    /// exponential in the input, so it is limited.
    #[inline]
    pub fn size(self) -> u32 {
        self.0 & SIZE
    }

    /// Whether anything in it has a mutable part.
    #[inline]
    pub fn is_mutable(self) -> bool {
        self.0 & MUTABLE != 0
    }

    /// Whether anything in it, outside mutable parts, may refer to a symbol.
    #[inline]
    pub(crate) fn may_hold_symbol(self) -> bool {
        self.0 & SYMBOL != 0
    }

    /// Whether it is sure that nothing in it has an alias, is distinct, or is a resource.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.0 & SPECIAL == 0 && !(self.is_mutable() && IS_ANY_MUTABLE_PART_SPECIAL.load(Relaxed))
    }

    /// Encloses each child that it is given.
    #[inline]
    pub(crate) fn encloser(&mut self) -> impl FnMut(Child) {
        #[inline(always)]
        |child| self.enclose(child.extent())
    }

    #[inline]
    pub(crate) fn enclose(&mut self, child: Self) {
        self.0 = (self.size() + child.size()).min(SIZE) | (self.0 | child.0) & !SIZE;
    }
}
