//! Uniqued strings.

use std::fmt;

use super::{AttrKind, Attribute};
use crate::Type;

/// A string attribute with no type: the name of an attribute, a symbol or a file. It may hold any bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(pub(super) Attribute);

impl Name {
    /// Uniques a string.
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        fn unique(bytes: &[u8]) -> Name {
            Name(Attribute::intern_inline(AttrKind::String { bytes, ty: Type::NONE }))
        }
        unique(text.as_ref())
    }

    /// The exact content.
    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        self.0.as_bytes().unwrap_or_default()
    }

    /// The content as text, with U+FFFD for what is not UTF-8.
    pub fn as_str(self) -> &'static str {
        let bytes = self.as_bytes();
        str::from_utf8(bytes).unwrap_or_else(|_| Self::new(&*String::from_utf8_lossy(bytes)).as_str())
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<Name> for Attribute {
    #[inline]
    fn from(name: Name) -> Self {
        name.0
    }
}

impl TryFrom<Attribute> for Name {
    type Error = Attribute;

    fn try_from(attribute: Attribute) -> Result<Self, Attribute> {
        attribute.as_name().ok_or(attribute)
    }
}

impl PartialEq<&str> for Name {
    #[inline]
    fn eq(&self, text: &&str) -> bool {
        self.as_bytes() == text.as_bytes()
    }
}

/// Names are ordered by their bytes.
impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let (own, others) = (self.as_bytes(), other.as_bytes());
        own.first().cmp(&others.first()).then_with(|| own.cmp(others))
    }
}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.as_bytes()))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&String::from_utf8_lossy(self.as_bytes()), f)
    }
}

impl AsRef<[u8]> for Name {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// `==` for names. Most are short, and a call would cost more than the comparison.
#[doc(hidden)]
#[inline(always)]
pub fn is_same_text(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len()
        && match left.len() {
            ..4 => left.iter().zip(right).all(|(left, right)| left == right),
            4..=8 => left.first_chunk::<4>() == right.first_chunk() && left.last_chunk::<4>() == right.last_chunk(),
            9..=16 => left.first_chunk::<8>() == right.first_chunk() && left.last_chunk::<8>() == right.last_chunk(),
            _ => left == right,
        }
}
