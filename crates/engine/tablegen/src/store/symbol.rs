//! Interned strings: names and string values alike.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;

/// An interned string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub u32);

struct Entry {
    text: Box<str>,
    /// The exact bytes, when they are not UTF-8. TableGen strings are bytes, and `!substr` can cut a character.
    raw: Option<Box<[u8]>>,
    hash: u64,
}

impl Entry {
    fn bytes(&self) -> &[u8] {
        match &self.raw {
            Some(raw) => raw,
            None => self.text.as_bytes(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Symbols {
    entries: Vec<Entry>,
    table: HashTable<Symbol>,
    hasher: foldhash::fast::RandomState,
    total_bytes: usize,
}

impl Symbols {
    pub fn intern(&mut self, bytes: &[u8]) -> Symbol {
        let hash = self.hash(bytes);
        if let Some(symbol) = self.find_hashed(hash, bytes) {
            return symbol;
        }
        let symbol = Symbol(self.entries.len() as u32);
        self.total_bytes += bytes.len() + size_of::<Entry>();
        self.entries.push(match std::str::from_utf8(bytes) {
            Ok(text) => Entry { text: text.into(), raw: None, hash },
            Err(_) => Entry { text: String::from_utf8_lossy(bytes).into(), raw: Some(bytes.into()), hash },
        });
        self.table.insert_unique(hash, symbol, |symbol| self.entries[symbol.0 as usize].hash);
        symbol
    }

    pub fn find(&self, bytes: &[u8]) -> Option<Symbol> {
        self.find_hashed(self.hash(bytes), bytes)
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        &self.entries[symbol.0 as usize].text
    }

    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        self.entries[symbol.0 as usize].bytes()
    }

    pub fn memory(&self) -> usize {
        self.total_bytes
    }

    fn hash(&self, bytes: &[u8]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(bytes);
        hasher.finish()
    }

    fn find_hashed(&self, hash: u64, bytes: &[u8]) -> Option<Symbol> {
        self.table.find(hash, |&symbol| self.bytes(symbol) == bytes).copied()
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
