//! `!dialect.name<…>`, `#dialect<…>` and their like: finding their text, and handing it to the dialect.

use std::ops::Range;

use mlirs_ir::{Attribute, Child, Dialect, Result, Type};
use smallvec::SmallVec;

use super::known::MAX_SHORT;
use super::shown;
use crate::lexer::Kind;
use crate::{Mark, Parser};

/// The text of a dialect's type or attribute.
struct Symbol<'s> {
    start: usize,
    text: &'s [u8],
    /// What the dialect reads: all that follows the dot, or else what is in the brackets.
    body: Range<usize>,
}

impl<'s> Symbol<'s> {
    fn dialect_name(&self) -> &'s str {
        str::from_utf8(&self.text[1..self.body.start - 1 - self.start]).unwrap_or_default()
    }

    fn body_text(&self) -> &'s [u8] {
        &self.text[self.body.start - self.start..self.body.end - self.start]
    }

    /// Where an error about it as a whole goes.
    fn mark(&self) -> Mark {
        Mark(if self.body.end == self.start + self.text.len() { self.body.start } else { self.start })
    }
}

/// What starts at a `!` or `#`.
enum Found<'s> {
    Alias,
    Symbol(Symbol<'s>),
    /// It has been read.
    Value(Child),
}

static IS_STRUCTURAL: [bool; 256] = {
    let (mut table, bytes, mut index) = ([false; 256], b"<[({>])}\"\n\0", 0);
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

impl<'s> Parser<'s> {
    #[inline]
    pub(super) fn dialect_type_or_alias(&mut self) -> Result<Type> {
        let quick = match self.lexer.byte(self.lexer.end) {
            b'<' if self.state.scans_short_types || self.state.dialect_hit_rate.is_worth_trying() => None,
            b'<' => self.unscanned_type()?,
            _ => self.known_bare_type(),
        };
        quick.map_or_else(|| self.scanned_type_or_alias(), Ok)
    }

    #[inline]
    fn known_bare_type(&mut self) -> Option<Type> {
        let Child::Type(ty) = self.state.known.get(self.lexer.token(), None)? else { return None };
        self.lexer.advance();
        Some(ty)
    }

    #[inline(never)]
    fn scanned_type_or_alias(&mut self) -> Result<Type> {
        let symbol = match self.dialect_symbol(None)? {
            Found::Symbol(symbol) => symbol,
            found => {
                let value = if let Found::Value(value) = found { value } else { self.alias()? };
                let Child::Type(ty) = value else { unreachable!("only types start with a '!'") };
                return Ok(ty);
            }
        };
        // Inside a recursive type, the same text may mean something else.
        let is_cacheable = self.open_types.is_empty() || !symbol.text.ends_with(b">");
        let known = is_cacheable.then(|| self.state.known.get(symbol.text, None)).flatten();
        self.state.dialect_hit_rate.note(known.is_some());
        if let Some(Child::Type(ty)) = known {
            return Ok(ty);
        }
        let alias_uses = self.state.alias_uses;
        let ty = match self.symbol_dialect(&symbol, "type")? {
            Some(dialect) => self.symbol_body(&symbol, |p| crate::format::parse_type_body(p, dialect))?,
            None => {
                let kept = self.kept_text(symbol.body.clone())?;
                self.locate(symbol.mark(), Type::from_kept_text(symbol.dialect_name(), kept))?
            }
        };
        if is_cacheable && self.state.alias_uses == alias_uses {
            self.state.known.insert(symbol.text, None, Child::Type(ty));
        }
        Ok(ty)
    }

    pub(super) fn dialect_attribute_or_alias(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let value = match self.dialect_symbol(expected)? {
            Found::Symbol(symbol) => Child::Attribute(self.dialect_attribute(&symbol, expected)?),
            Found::Alias => self.alias()?,
            Found::Value(value) => value,
        };
        let attribute = match value {
            Child::Attribute(attribute) => attribute,
            Child::Location(location) => location.into(),
            Child::Type(ty) => ty.into(),
        };
        match expected.and_then(|expected| Some((expected, attribute.ty()?))) {
            Some((expected, found)) if expected != found => {
                Err(self
                    .error(format!("attribute type different than expected: expected '{expected}', but got '{found}'")))
            }
            _ => Ok(attribute),
        }
    }

    fn dialect_attribute(&mut self, symbol: &Symbol<'s>, expected: Option<Type>) -> Result<Attribute> {
        let (mark, written) = (self.mark(), self.given_or_written_type(None)?);
        let attribute = self.dialect_attribute_of_type(symbol, written.or(expected))?;
        match (written, attribute.ty().unwrap_or(Type::NONE)) {
            (Some(written), Type::NONE) if written != Type::NONE => {
                Err(self.error_at(mark, format!("attribute has no type, so ': {written}' is not read")))
            }
            (Some(written), own) if written != own => Err(self.error_at(
                mark,
                format!("attribute type different than expected: expected '{written}', but got '{own}'"),
            )),
            _ => Ok(attribute),
        }
    }

    fn dialect_attribute_of_type(&mut self, symbol: &Symbol<'s>, ty: Option<Type>) -> Result<Attribute> {
        let is_cacheable = self.open_types.is_empty();
        if is_cacheable && let Some(Child::Attribute(attribute)) = self.state.known.get(symbol.text, ty) {
            return Ok(attribute);
        }
        let alias_uses = self.state.alias_uses;
        let attribute = match self.symbol_dialect(symbol, "attribute")? {
            Some(dialect) => {
                let outer = std::mem::replace(&mut self.self_type, ty);
                let attribute = self.symbol_body(symbol, |p| crate::format::parse_attribute_body(p, dialect));
                self.self_type = outer;
                attribute?
            }
            None => {
                let kept = self.kept_text(symbol.body.clone())?;
                let opaque = Attribute::from_kept_text(symbol.dialect_name(), kept, ty.unwrap_or(Type::NONE));
                self.locate(symbol.mark(), opaque)?
            }
        };
        if is_cacheable && self.state.alias_uses == alias_uses {
            self.state.known.insert(symbol.text, ty, Child::Attribute(attribute));
        }
        Ok(attribute)
    }

    /// Skips a dialect's type or attribute; reads nothing if an alias is next.
    #[inline]
    fn dialect_symbol(&mut self, expected: Option<Type>) -> Result<Found<'s>> {
        let (start, mut end) = (self.lexer.start, self.lexer.end);
        let dot = self.lexer.token().iter().position(|&byte| byte == b'.');
        let body = if self.lexer.byte(end) == b'<' {
            let open = end;
            end = match self.skip_brackets(open, start + MAX_SHORT)? {
                Some(end) => end,
                None => match self.long_symbol(expected)? {
                    Some(value) => return Ok(Found::Value(value)),
                    None => self.skip_brackets(open, usize::MAX)?.unwrap_or(open),
                },
            };
            dot.map_or(open + 1..end - 1, |dot| start + dot + 1..end)
        } else if let Some(dot) = dot {
            self.lexer.advance();
            start + dot + 1..end
        } else {
            return Ok(Found::Alias);
        };
        Ok(Found::Symbol(Symbol { start, text: &self.lexer.text[start..end], body }))
    }

    /// Goes past the `>` that matches the `<` at `open`, and returns where that ends, unless that is after `limit`.
    fn skip_brackets(&mut self, open: usize, limit: usize) -> Result<Option<usize>> {
        let text = self.lexer.text;
        let (mut openers, mut at, mut blamed, mut has_newline) = (SmallVec::<[u8; 16]>::new(), open, open, false);
        loop {
            at += text[at..].iter().position(|&byte| IS_STRUCTURAL[byte as usize]).unwrap_or(text.len() - at);
            if at >= limit {
                return Ok(None);
            }
            match (self.lexer.byte(at), openers.last()) {
                (opener @ (b'<' | b'[' | b'(' | b'{'), _) => openers.push(opener),
                (b'>', _) if text[at - 1] == b'-' => {}
                (b'>', Some(b'<')) | (b']', Some(b'[')) | (b')', Some(b'(')) | (b'}', Some(b'{')) => {
                    openers.pop();
                }
                (b'\n', _) => has_newline = true,
                (b'"', _) => {
                    let string = crate::lexer::Lexer::new(&text[at..], 1);
                    if string.kind != Kind::String {
                        let (offset, message) = string.fault();
                        return Err(self.error_at(Mark(at + offset), message));
                    }
                    (blamed, at) = (at, at + string.end - 1);
                }
                (_, opener) => {
                    let opener = char::from(*opener.unwrap_or(&b'<'));
                    return Err(
                        self.error_at(Mark(blamed), format!("unbalanced '{opener}' character in pretty dialect name"))
                    );
                }
            }
            at += 1;
            if openers.is_empty() {
                break;
            }
        }
        if has_newline {
            self.lexer.resume_at(at)
        } else {
            self.lexer.resume_on_line(at)
        }
        // Each level of nesting scans all those inside it again.
        self.expand((at - open) as u64 / 4).map(|()| Some(at))
    }

    /// The dialect that reads the symbol; `None` if it is kept as text.
    fn symbol_dialect(&self, symbol: &Symbol<'_>, what: &str) -> Result<Option<Dialect>> {
        let name = symbol.dialect_name();
        let dialect = self.cx.dialect(name);
        if dialect.is_some_and(|dialect| self.is_beyond_spec(symbol, dialect)) {
            return Ok(None);
        }
        if dialect.is_some() || self.cx.allows_unregistered(name) {
            return Ok(dialect);
        }
        let error = self.error_at(symbol.mark(), format!("{what} created with unregistered dialect '{name}'"));
        Err(error.with_help(match mlirs_source::nearest_name(name, self.cx.dialect_names()) {
            Some(nearest) => format!("did you mean '{nearest}'?"),
            None => "load the dialect with --load-dialect, or accept it with --allow-unregistered-dialect".to_owned(),
        }))
    }

    /// Whether the symbol is not in its dialect's `.td`, and that is known to leave some out.
    fn is_beyond_spec(&self, symbol: &Symbol<'_>, dialect: Dialect) -> bool {
        let (spec, is_type) = (dialect.spec(), symbol.text[0] == b'!');
        let has_foreign = if is_type { spec.has_foreign_types } else { spec.has_foreign_attributes };
        // Builtin's types and attributes have no mnemonics, but this module reads them all.
        if !(has_foreign || spec.is_partial && self.cx.allows_unregistered_dialects()) || dialect.name() == "builtin" {
            return false;
        }
        let mut words = symbol
            .body_text()
            .trim_ascii_start()
            .split(|&byte| !byte.is_ascii_alphanumeric() && !b"_$.".contains(&byte));
        let mnemonic = words.next().and_then(|word| str::from_utf8(word).ok()).unwrap_or_default();
        if is_type { dialect.type_definition(mnemonic) } else { dialect.attribute_definition(mnemonic) }.is_none()
    }

    /// Goes back to read the symbol's body, and then on from where the parser was.
    fn symbol_body<T>(&mut self, symbol: &Symbol<'_>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let after = self.lexer.clone();
        self.lexer.resume_at(symbol.body.start);
        let value = self.nested(read);
        let value = self.locate(symbol.mark(), value)?;
        if self.lexer.start < symbol.body.end {
            let rest = shown(&self.lexer.text[self.lexer.start..symbol.body.end.min(self.lexer.start + 40)]);
            return Err(self.error(format!("dialect '{}' does not read '{rest}'", symbol.dialect_name())));
        }
        self.lexer = after;
        Ok(value)
    }
}
