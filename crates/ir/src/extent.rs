//! What is known of a type or attribute without a walk, worked out from its children when it is made.

/// A tuple of more elements than this is printed through an alias.
#[doc(hidden)]
pub const MAX_INLINE_TUPLE: usize = 16;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent(u32);

const NOT_PLAIN: u32 = 1 << 31;

impl Extent {
    pub(crate) const LEAF: Self = Self(1);

    /// Of something with no children yet.
    pub(crate) const fn leaf(is_plain: bool) -> Self {
        if is_plain { Self::LEAF } else { Self(1 | NOT_PLAIN) }
    }

    /// The number of nested types and attributes, counting each repetition; it saturates. Sharing makes this
    /// exponential in the input, so it is limited.
    #[inline]
    pub fn size(self) -> u32 {
        self.0 & !NOT_PLAIN
    }

    /// Whether its text is sure to be the same everywhere: nothing in it may have an alias or a mutable part, is
    /// distinct, or is a resource.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.0 & NOT_PLAIN == 0
    }

    #[inline]
    pub(crate) fn enclose(&mut self, child: Self) {
        self.0 = (self.size() + child.size()).min(!NOT_PLAIN) | (self.0 | child.0) & NOT_PLAIN;
    }
}
