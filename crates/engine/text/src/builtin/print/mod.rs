//! Writing builtin syntax.

mod affine;
mod aliases;
mod attributes;
mod collect;
mod dense;
mod location;
mod metadata;
mod types;

use std::ops::Range;

pub(crate) use aliases::Aliases;
pub(super) use aliases::alias_name;
pub(crate) use collect::AliasCollector;
use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Attribute, Child, Resource};

use crate::Printer;
use crate::payoff::Payoff;

/// With no aliases to share them, a type or attribute of more parts than this is not written out.
pub const MAX_UNALIASED_PARTS: u32 = 1 << 24;

/// The cache of rendered text holds entries up to this long, and starts again when it has this much.
const MAX_CACHED_LENGTH: usize = 1 << 14;
const MAX_CACHE_BYTES: usize = 1 << 19;

enum Mode<'p> {
    Collecting(&'p mut AliasCollector),
    Printing(&'p Aliases),
}

/// One printer's aliases, distinct ids, used resources, and cache of rendered types and attributes.
pub(crate) struct PrintState<'p> {
    mode: Mode<'p>,
    /// How many aliases may be used: while one is being defined, only those before it.
    defined_aliases: u32,
    has_left_out: bool,
    /// Whether it is known that there is no alias.
    writes_all_in_full: bool,
    pub distinct_ids: HashMap<Attribute, usize>,
    pub resources: Vec<Resource>,
    known_resources: HashSet<Resource>,
    rendered: HashMap<Child, Range<u32>>,
    rendered_text: Vec<u8>,
    payoff: Payoff,
}

impl<'p> PrintState<'p> {
    fn new(mode: Mode<'p>) -> Self {
        Self {
            writes_all_in_full: matches!(mode, Mode::Printing(it) if it.is_complete() && it.positions.is_empty()),
            mode,
            defined_aliases: u32::MAX,
            has_left_out: false,
            distinct_ids: HashMap::new(),
            resources: Vec::new(),
            known_resources: HashSet::new(),
            rendered: HashMap::new(),
            rendered_text: Vec::new(),
            payoff: Payoff::default(),
        }
    }

    pub fn collecting(collector: &'p mut AliasCollector) -> Self {
        Self::new(Mode::Collecting(collector))
    }

    pub fn printing(aliases: &'p Aliases) -> Self {
        Self::new(Mode::Printing(aliases))
    }

    #[inline]
    pub fn is_collecting(&self) -> bool {
        matches!(self.mode, Mode::Collecting(_))
    }

    #[inline]
    pub fn collector(&mut self) -> Option<&mut AliasCollector> {
        match &mut self.mode {
            Mode::Collecting(collector) => Some(collector),
            Mode::Printing(_) => None,
        }
    }

    /// Fails if something was too large to be written out.
    pub fn check_complete(&self) -> std::io::Result<()> {
        match self.has_left_out {
            true => Err(std::io::Error::other(format!(
                "a type or attribute is over the limit of {MAX_UNALIASED_PARTS} parts when written without aliases"
            ))),
            false => Ok(()),
        }
    }

    fn forget_rendered(&mut self) {
        self.rendered.clear();
        self.rendered_text.clear();
    }
}

/// A location is the same thing whether or not it is used as an attribute.
#[inline]
fn key(attribute: Attribute) -> Child {
    attribute.try_into().map_or_else(Child::Attribute, Child::Location)
}

impl Printer<'_> {
    /// Deals with `value` unless it is to be written out in full: collects it, or writes its alias.
    #[inline]
    fn stands_in_for(&mut self, value: Child, has_type: bool) -> bool {
        !self.state.writes_all_in_full && self.may_stand_in_for(value, has_type)
    }

    fn may_stand_in_for(&mut self, value: Child, has_type: bool) -> bool {
        let Mode::Printing(aliases) = self.state.mode else {
            self.collect(value, has_type);
            return true;
        };
        if aliases.is_complete() {
            return !value.extent().is_plain() && aliases.write(value, self.state.defined_aliases, &mut self.out);
        }
        let is_too_large = value.extent().size() > MAX_UNALIASED_PARTS;
        if is_too_large {
            self.state.has_left_out = true;
            write!(self, "<<not shown: over the limit of {MAX_UNALIASED_PARTS} parts without aliases>>");
        }
        is_too_large
    }

    /// Repeats the text that `value` had before, or else has `write` render it.
    #[inline]
    fn cached(&mut self, value: Child, write: impl Fn(&mut Self)) {
        if self.open_types.is_empty() && !self.state.is_collecting() && self.state.payoff.is_worth_trying() {
            self.through_cache(value, &write);
        } else {
            write(self);
        }
    }

    #[inline(never)]
    fn through_cache(&mut self, value: Child, write: &dyn Fn(&mut Self)) {
        let known = self.state.rendered.get(&value);
        self.state.payoff.note(known.is_some());
        if let Some(range) = known {
            return self.out.extend_from_slice(&self.state.rendered_text[range.start as usize..range.end as usize]);
        }
        let start = self.out.len();
        write(self);
        let text = &self.out[start..];
        // Text of several lines depends on the indentation.
        if text.len() <= MAX_CACHED_LENGTH && memchr::memchr(b'\n', text).is_none() {
            if self.state.rendered_text.len() > MAX_CACHE_BYTES {
                self.state.forget_rendered();
            }
            let offset = self.state.rendered_text.len() as u32;
            self.state.rendered_text.extend_from_slice(text);
            self.state.rendered.insert(value, offset..offset + text.len() as u32);
        }
    }

    /// Writes `!dialect.body`, or `!dialect<body>` if the body is not a name with perhaps one `<…>` after it.
    fn dialect_symbol(&mut self, sigil: u8, dialect: &[u8], write_body: impl FnOnce(&mut Self)) {
        self.out.push(sigil);
        self.out.extend_from_slice(dialect);
        let dot = self.out.len();
        self.out.push(b'.');
        write_body(self);
        let body = &self.out[dot + 1..];
        let name = body.iter().position(|&byte| !crate::lexer::is_in_word(byte) || byte == b'$').unwrap_or(body.len());
        if !(body.first().is_some_and(u8::is_ascii_alphabetic) && matches!(body[name..], [] | [b'<', .., b'>'])) {
            self.out[dot] = b'<';
            self.out.push(b'>');
        }
    }
}
