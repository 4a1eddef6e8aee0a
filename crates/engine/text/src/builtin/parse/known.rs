//! Types and attributes by their text, since the same few are written over and over. It is a cache of bounded size.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use mlirs_ir::{Child, Type, is_same_text};

/// A longer text is found by this many of its first bytes, so its end need not be known.
pub(super) const MAX_SHORT: usize = 96;
const MAX_TEXTS: usize = 7000;

enum Text<'s> {
    /// A copy in [`KnownTexts::copies`], since the input's pages are given back as it is read.
    Short {
        start: u32,
        length: u8,
    },
    Long(&'s [u8]),
}

struct Known<'s> {
    hash: u64,
    text: Text<'s>,
    /// What type was expected of an attribute.
    ty: Option<Type>,
    value: Child,
}

#[derive(Default)]
pub(super) struct KnownTexts<'s> {
    table: HashTable<Known<'s>>,
    hasher: DefaultHashBuilder,
    copies: Vec<u8>,
}

impl<'s> KnownTexts<'s> {
    #[inline]
    fn hash(&self, text: &[u8]) -> u64 {
        self.hasher.hash_one(&text[..text.len().min(MAX_SHORT + 1)])
    }

    #[inline]
    pub fn get(&self, text: &[u8], ty: Option<Type>) -> Option<Child> {
        let is_match = |known: &Known<'_>| match known.text {
            _ if known.ty != ty => false,
            Text::Short { start, length } => is_same_text(&self.copies[start as usize..][..length.into()], text),
            Text::Long(known) => known == text,
        };
        self.table.find(self.hash(text), is_match).map(|known| known.value)
    }

    /// The long text that `rest` starts with, by its length.
    pub fn get_long(&self, rest: &[u8], ty: Option<Type>) -> Option<(usize, Child)> {
        let hash = self.hash(rest);
        match self.table.find(hash, |known| (known.hash, known.ty) == (hash, ty))? {
            &Known { text: Text::Long(text), value, .. } if rest.starts_with(text) => Some((text.len(), value)),
            _ => None,
        }
    }

    /// Takes the place of a long text that starts the same.
    pub fn insert(&mut self, text: &'s [u8], ty: Option<Type>, value: Child) {
        if self.table.len() >= MAX_TEXTS {
            self.table.clear();
            self.copies.clear();
        }
        let hash = self.hash(text);
        let text = if text.len() > MAX_SHORT {
            Text::Long(text)
        } else {
            self.copies.extend_from_slice(text);
            Text::Short { start: (self.copies.len() - text.len()) as u32, length: text.len() as u8 }
        };
        let entry = self.table.entry(hash, |known| (known.hash, known.ty) == (hash, ty), |known| known.hash);
        entry.insert(Known { hash, text, ty, value });
    }
}
