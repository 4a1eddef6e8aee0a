//! Sorted sets of named attributes.

use std::fmt;

use smallvec::SmallVec;

use super::{AttrKind, Attribute, Name};

/// An entry of a [`Dictionary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedAttribute {
    /// The key.
    pub name: Name,
    /// The value.
    pub value: Attribute,
}

impl NamedAttribute {
    /// Pairs a name with a value.
    pub fn new(name: impl Into<Name>, value: impl Into<Attribute>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// A dictionary attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dictionary(Attribute);

impl Dictionary {
    /// `{}`.
    pub const EMPTY: Self = Self(Attribute::EMPTY_DICTIONARY);

    /// A dictionary of entries in any order. Of two with one name, the later stays.
    pub fn new(entries: &[NamedAttribute]) -> Self {
        let mut sorted = SmallVec::<[NamedAttribute; 16]>::new();
        if !entries.is_sorted_by(|a, b| a.name < b.name) {
            sorted.extend_from_slice(entries);
            sorted.sort_by_key(|entry| entry.name);
            if sorted.windows(2).any(|pair| pair[0].name == pair[1].name) {
                sorted.dedup_by(|later, kept| (later.name == kept.name).then(|| *kept = *later).is_some());
            }
        }
        Self(Attribute::intern_inline(AttrKind::Dictionary(if sorted.is_empty() { entries } else { &sorted })))
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(self) -> &'static [NamedAttribute] {
        match *self.0.kind() {
            AttrKind::Dictionary(entries) => entries,
            _ => &[],
        }
    }

    /// Whether there is no entry.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The value under `name`.
    pub fn get(self, name: &str) -> Option<Attribute> {
        let entries = self.entries();
        let index = entries.binary_search_by(|entry| entry.name.as_bytes().cmp(name.as_bytes())).ok()?;
        Some(entries[index].value)
    }

    /// A copy in which `name` has this value, or none.
    pub fn with(self, name: impl Into<Name>, value: Option<Attribute>) -> Self {
        let name = name.into();
        let others = self.entries().iter().copied().filter(|entry| entry.name != name);
        Self::new(&others.chain(value.map(|value| NamedAttribute { name, value })).collect::<Vec<_>>())
    }
}

impl From<Dictionary> for Attribute {
    fn from(dictionary: Dictionary) -> Self {
        dictionary.0
    }
}

impl TryFrom<Attribute> for Dictionary {
    type Error = Attribute;

    fn try_from(attribute: Attribute) -> Result<Self, Attribute> {
        matches!(attribute.kind(), AttrKind::Dictionary(_)).then_some(Self(attribute)).ok_or(attribute)
    }
}

impl fmt::Display for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
