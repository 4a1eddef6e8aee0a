//! The text of a type or attribute whose syntax is not known, and what that text refers to.

use std::ops::Range;

use crate::{AttrKind, Attribute, Child, Extent, Instance, Name, Param, TypeKind};

/// What is kept of a type or attribute whose dialect is not loaded, or whose syntax is C++.
#[derive(Clone, Copy, Debug)]
pub struct KeptText {
    /// The text, with aliases written out.
    pub text: Name,
    /// An array of what the text names only within one file: a `dense_resource` for each resource, and the attribute
    /// of each [`Piece::DistinctId`] in order, or `unit` where that starts no attribute.
    pub embedded: Option<Attribute>,
}

/// A piece of kept text that may refer to something outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// `@a` or `@a::@b`, and the reference that it is.
    Symbol(Attribute),
    /// `#name` or `!name`, with no dot and no `<` after it.
    Alias,
    /// The word or string in `dense_resource<…>`.
    Resource,
    /// The number in `distinct[…]<`.
    DistinctId,
    /// Any other word or string. C++ syntax may read it as the name of a resource.
    Word,
}

impl KeptText {
    /// The text that `value` is kept as, if it is.
    pub fn of(value: Child) -> Option<Self> {
        match value {
            Child::Type(ty) => match *ty.kind() {
                TypeKind::Opaque { data, embedded, .. } => Some(Self { text: data, embedded }),
                TypeKind::Dialect(instance) => Self::of_instance(instance),
                _ => None,
            },
            Child::Attribute(attribute) => match *attribute.kind() {
                AttrKind::Opaque { data, embedded, .. } => Some(Self { text: data, embedded }),
                AttrKind::Dialect(instance) => Self::of_instance(instance),
                _ => None,
            },
            Child::Location(_) => None,
        }
    }

    /// The text that a dialect's type or attribute is kept as, if it is.
    pub fn of_instance(instance: Instance<'_>) -> Option<Self> {
        let text = instance.verbatim()?;
        Some(Self { text, embedded: instance.parameters().last().copied().and_then(Param::as_attribute) })
    }

    /// The items of [`embedded`](Self::embedded).
    pub fn embedded_items(self) -> &'static [Attribute] {
        self.embedded.and_then(Attribute::as_array).unwrap_or_default()
    }

    /// The pieces of `text`, in order, each with its place.
    pub fn pieces(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Piece)> {
        let mut scanner = Scanner { text, at: 0 };
        std::iter::from_fn(move || scanner.next_piece())
    }

    pub(crate) fn symbol_references(self) -> impl Iterator<Item = (Range<usize>, Attribute)> {
        Self::pieces(self.text.as_bytes()).filter_map(|(place, piece)| match piece {
            Piece::Symbol(reference) => Some((place, reference)),
            _ => None,
        })
    }

    /// The extent of what is kept as `text`, without its children.
    pub(crate) fn own_extent(text: Name) -> Extent {
        if text.as_bytes().contains(&b'@') { Extent::SYMBOL_LEAF } else { Extent::LEAF }
    }
}

struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

impl Scanner<'_> {
    fn next_piece(&mut self) -> Option<(Range<usize>, Piece)> {
        loop {
            let start = self.at;
            let piece = match *self.text.get(start)? {
                b'@' => self.symbol_reference().map(Piece::Symbol),
                b'#' | b'!' => self.alias(),
                byte if byte == b'"' || is_in_word(byte) => {
                    self.skip_word_or_string();
                    if let Some(found) = self.after_keyword(start) {
                        return Some(found);
                    }
                    Some(Piece::Word)
                }
                _ => None,
            };
            match piece {
                Some(piece) => return Some((start..self.at, piece)),
                None => self.at = self.at.max(start + 1),
            }
        }
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        self.at += self.text[self.at..].iter().take_while(|&&byte| test(byte)).count();
    }

    /// Goes past `token` and the spaces around it, if it is next.
    fn eat(&mut self, token: &[u8]) -> bool {
        let Some(rest) = self.text[self.at..].trim_ascii_start().strip_prefix(token) else { return false };
        self.at = self.text.len() - rest.trim_ascii_start().len();
        true
    }

    fn skip_word_or_string(&mut self) {
        if self.text.get(self.at) != Some(&b'"') {
            return self.skip_while(is_in_word);
        }
        self.at += 1;
        while let Some(&byte) = self.text.get(self.at) {
            self.at = self.text.len().min(self.at + if byte == b'\\' { 2 } else { 1 });
            if byte == b'"' {
                break;
            }
        }
    }

    fn alias(&mut self) -> Option<Piece> {
        self.at += 1;
        let start = self.at;
        self.skip_while(|byte| is_in_word(byte) || byte == b'-');
        // The minus of `#a->b` belongs to the arrow.
        if self.at > start && self.text[self.at - 1..].starts_with(b"->") {
            self.at -= 1;
        }
        let name = &self.text[start..self.at];
        let is_alias = !name.is_empty() && !name.contains(&b'.') && self.text.get(self.at) != Some(&b'<');
        is_alias.then_some(Piece::Alias)
    }

    /// What the word that has been read from `start` announces.
    fn after_keyword(&mut self, start: usize) -> Option<(Range<usize>, Piece)> {
        let end = self.at;
        let (open, close, piece): (&[u8], &[u8], _) = match &self.text[start..end] {
            b"dense_resource" => (b"<", b">", Piece::Resource),
            b"distinct" => (b"[", b"]", Piece::DistinctId),
            _ => return None,
        };
        if self.eat(open) {
            let first = self.at;
            self.skip_word_or_string();
            let place = first..self.at;
            let is_number = self.text.get(first).is_some_and(u8::is_ascii_digit);
            let is_whole = !place.is_empty() && self.eat(close);
            if is_whole && (piece == Piece::Resource || is_number && self.eat(b"<")) {
                return Some((place, piece));
            }
        }
        self.at = end;
        None
    }

    fn symbol_reference(&mut self) -> Option<Attribute> {
        let root = self.symbol_name()?;
        let mut nested = Vec::new();
        loop {
            let end = self.at;
            let step = if self.eat(b"::") { self.symbol_name() } else { None };
            let Some(name) = step else {
                self.at = end;
                return Some(Attribute::nested_symbol_ref(root, &nested));
            };
            nested.push(name);
        }
    }

    fn symbol_name(&mut self) -> Option<Name> {
        if self.text.get(self.at) != Some(&b'@') {
            return None;
        }
        self.at += 1;
        let start = self.at;
        self.skip_word_or_string();
        match &self.text[start..self.at] {
            [b'"', quoted @ .., b'"'] => Some(Name::new(unescape(quoted))),
            [] | [b'"', ..] => None,
            word => Some(Name::new(word)),
        }
    }
}

/// The bytes that the text between the quotes of a string stands for.
pub fn unescape(mut rest: &[u8]) -> Vec<u8> {
    let digit = |byte: u8| (byte as char).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, tail) = match rest {
            [] => return bytes,
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', byte @ (b'"' | b'\\'), tail @ ..] => (*byte, tail),
            [b'\\', high, low, tail @ ..] => (digit(*high) << 4 | digit(*low), tail),
            [byte, tail @ ..] => (*byte, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
}
