//! Interned strings: names and string values alike.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;

use super::values::spread;

/// An interned string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub u32);

/// Where a symbol is in [`Symbols::text`].
struct Entry {
    start: usize,
    end: usize,
    is_utf8: bool,
}

#[derive(Default)]
pub(crate) struct Symbols {
    entries: Vec<Entry>,
    text: String,
    /// The exact bytes of those that are not UTF-8. TableGen strings are bytes, and `!substr` can cut a character.
    raw: foldhash::HashMap<Symbol, Box<[u8]>>,
    /// Each with half of its hash.
    table: HashTable<(u32, Symbol)>,
    hasher: foldhash::fast::RandomState,
}

impl Symbols {
    pub fn intern(&mut self, bytes: &[u8]) -> Symbol {
        let hash = self.hash(bytes);
        if let Some(symbol) = self.find_hashed(hash, bytes) {
            return symbol;
        }
        let symbol = Symbol(self.entries.len() as u32);
        let start = self.text.len();
        let text = str::from_utf8(bytes);
        match text {
            Ok(text) => self.text.push_str(text),
            Err(_) => {
                self.text.push_str(&String::from_utf8_lossy(bytes));
                self.raw.insert(symbol, bytes.into());
            }
        }
        self.entries.push(Entry { start, end: self.text.len(), is_utf8: text.is_ok() });
        self.table.insert_unique(spread(hash), (hash, symbol), |&(hash, _)| spread(hash));
        symbol
    }

    pub fn find(&self, bytes: &[u8]) -> Option<Symbol> {
        self.find_hashed(self.hash(bytes), bytes)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        let entry = &self.entries[symbol.0 as usize];
        &self.text[entry.start..entry.end]
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = &self.entries[symbol.0 as usize];
        if entry.is_utf8 { &self.text.as_bytes()[entry.start..entry.end] } else { &self.raw[&symbol] }
    }

    pub fn memory(&self) -> usize {
        self.text.len() + self.entries.len() * (size_of::<Entry>() + size_of::<(u32, Symbol)>())
    }

    fn hash(&self, bytes: &[u8]) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(bytes);
        hasher.finish() as u32
    }

    fn find_hashed(&self, hash: u32, bytes: &[u8]) -> Option<Symbol> {
        let is_equal = |&(known, symbol): &(u32, Symbol)| known == hash && self.bytes(symbol) == bytes;
        self.table.find(spread(hash), is_equal).map(|&(_, symbol)| symbol)
    }
}

/// A map from symbols, as a plain array.
pub(crate) struct SymbolMap<T>(Vec<Option<T>>);

impl<T> Default for SymbolMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> SymbolMap<T> {
    pub fn get(&self, symbol: Symbol) -> Option<T> {
        let (slots, index) = (self.0.as_slice(), symbol.0 as usize);
        if index < slots.len() { slots[index] } else { None }
    }

    pub fn insert(&mut self, symbol: Symbol, value: T) {
        let index = symbol.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        self.0[index] = Some(value);
    }
}
