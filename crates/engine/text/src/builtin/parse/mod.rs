//! Reading builtin syntax.

mod affine;
mod aliases;
mod attributes;
mod dense;
mod dialect;
mod kept;
mod known;
mod location;
mod metadata;
mod numbers;
mod speculation;
mod types;

use hashbrown::HashMap;
pub(crate) use location::{ForwardAlias, TrailingLocation};
use mlirs_ir::{Attribute, Definition, ExternalResources, Name, Resource, Result};
pub(crate) use numbers::small_integer;

use crate::Parser;
use crate::hit_rate::HitRate;

/// Aliases and wide integers can stand for far more than their text. All told, a file may expand to this many bytes…
pub const MAX_EXPANSION_BYTES: u64 = 64 << 20;
/// …and this many times its own size.
pub const MAX_EXPANSION_FACTOR: u64 = 256;

/// Aliases, distinct ids, resources and caches of one parse.
#[derive(Default)]
pub(crate) struct ParseState<'s> {
    /// By name, with its `#` or `!`.
    aliases: aliases::Table<'s>,
    /// How many times an alias has been used. Text that uses one is not cached, so that each use counts to the limits.
    alias_uses: usize,
    /// The deepest nesting that the aliases in the current definition reach.
    alias_depth: u32,
    /// How many `>=`, `<=` and `==` have been read.
    comparisons: usize,
    pub expansion: u64,
    /// How often syntax has gone back, and so may have looked far ahead.
    pub rewinds: usize,
    is_defining_alias: bool,
    /// Whether this reads a later part of the file, ahead of the main parser.
    is_ahead: bool,
    recent_dictionaries: Vec<attributes::RecentDictionary>,
    dictionary_hit_rate: HitRate,
    known: known::KnownTexts<'s>,
    /// Of looking up builtin's types and those of dialects in `known`.
    builtin_hit_rate: HitRate,
    dialect_hit_rate: HitRate,
    /// Whether a short type was read speculatively that had to be read again.
    scans_short_types: bool,
    /// Whether the nesting limit was reached. Reading again would only reach it more slowly.
    pub is_too_deep: bool,
    /// The last few whose symbols can be read speculatively.
    enclosed_definitions: Vec<Definition>,
    /// A buffer to use again.
    spare_bytes: Vec<u8>,
    speculation: speculation::Speculation,
    pub distinct: HashMap<u64, Attribute>,
    pub resources: HashMap<Name, Resource>,
    external_resources: Vec<ExternalResources>,
    /// Positions in `external_resources`.
    external_owners: HashMap<Name, usize>,
    /// The names of the resources that the file ends with, once text that is kept has asked for them.
    defined_resources: Option<hashbrown::HashSet<Name>>,
}

impl ParseState<'_> {
    /// The definitions so far, for a parser of a later part of the file.
    pub fn definitions(&self) -> Self {
        Self { aliases: self.aliases.clone(), distinct: self.distinct.clone(), is_ahead: true, ..Self::default() }
    }

    /// Grows with whatever text does, besides making ops, that a parser of the text after it must know.
    pub fn effect_count(&self) -> usize {
        self.aliases.len() + self.distinct.len() + self.resources.len()
    }

    /// Lets the same distinct ids stand for new attributes from here on.
    pub fn forget_distinct(&mut self) {
        if !self.distinct.is_empty() {
            (self.distinct, self.known, self.recent_dictionaries) = Default::default();
        }
    }
}

impl Parser<'_> {
    /// The `external_resources` so far.
    pub(crate) fn take_external_resources(&mut self) -> Vec<ExternalResources> {
        std::mem::take(&mut self.state.external_resources)
    }

    /// Undoes what a type or attribute that failed may have left behind.
    pub(crate) fn forget_failure(&mut self) {
        self.self_type = None;
        self.open_types.clear();
        self.state.is_defining_alias = false;
        self.state.speculation = speculation::Speculation::GivenUp;
    }

    /// As [`expand`](Self::expand), but past the limit it counts nothing.
    #[inline]
    pub(crate) fn try_expand(&mut self, bytes: u64) -> bool {
        let fits =
            self.state.expansion + bytes <= MAX_EXPANSION_BYTES + MAX_EXPANSION_FACTOR * self.lexer.text.len() as u64;
        self.state.expansion += if fits { bytes } else { 0 };
        fits
    }

    /// Counts work or memory that is not bounded by the length of the text that asks for it.
    #[inline]
    pub(crate) fn expand(&mut self, bytes: u64) -> Result {
        if self.try_expand(bytes) {
            return Ok(());
        }
        Err(self.missing(format!(
            "types and attributes expand past the limit of {} MiB plus {MAX_EXPANSION_FACTOR} times the input's size",
            MAX_EXPANSION_BYTES >> 20
        )))
    }

    /// Reads items with commas between them, and `close`. The opening bracket has been read.
    #[inline]
    fn list_until(&mut self, close: &str, item: impl FnMut(&mut Self) -> Result) -> Result {
        if !self.is_at(close) {
            self.separated(item)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.missing(format!("expected ',' or '{close}'"))) }
    }
}

/// Source text, for a message.
fn shown(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(text)
}
