//! Reading a `!dialect.name<…>` or `#dialect.name<…>` without first finding its end.
//!
//! Finding it means scanning the text once more for each level of nesting. It is only needed for syntax that may not
//! stop at its own `>`, for an attribute with a `: type` after it, and to word an error as MLIR does.

use mlirs_ir::{Child, Definition, Result, Type, is_same_text};

use crate::Parser;
use crate::format::{is_enclosed, parse_stripped_attribute, parse_stripped_type};

const RECENT_DEFINITIONS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Speculation {
    #[default]
    Allowed,
    /// Inside a symbol that is being read speculatively, which will start again if there is an error.
    Inside,
    /// A symbol had to start again. Giving up for good bounds how often that happens.
    GivenUp,
}

impl Parser<'_> {
    /// Reads the long symbol that starts here, or else nothing.
    #[inline(never)]
    pub(super) fn long_symbol(&mut self, expected: Option<Type>) -> Result<Option<Child>> {
        let (start, is_cacheable) = (self.lexer.start, self.open_types.is_empty());
        let rest = &self.lexer.text[start..];
        let known = is_cacheable.then(|| self.state.known.get_long(rest, expected)).flatten();
        if rest[0] == b'!' {
            self.state.dialect_hit_rate.note(known.is_some());
        }
        if let Some((length, value)) = known {
            let before = self.lexer.clone();
            self.lexer.resume_at(start + length);
            if !self.is_type_next(value) {
                return Ok(Some(value));
            }
            self.lexer = before;
            return Ok(None);
        }
        let alias_uses = self.state.alias_uses;
        let value = self.speculative_symbol(expected)?;
        if let Some(value) = value.filter(|_| is_cacheable && self.state.alias_uses == alias_uses) {
            self.state.known.insert(&rest[..self.lexer.previous_end - start], expected, value);
        }
        Ok(value)
    }

    /// Reads the type that starts here, of any length and without looking it up, or else nothing.
    pub(super) fn unscanned_type(&mut self) -> Result<Option<Type>> {
        let (start, line, comparisons) = (self.lexer.start, self.lexer.line, self.state.comparisons);
        let Some(Child::Type(ty)) = self.speculative_symbol(None)? else { return Ok(None) };
        // A scan may take a comment or a `>=` for a bracket, and whether that is an error must not depend on a cache.
        let text = || &self.lexer.text[start..self.lexer.previous_end];
        if self.state.comparisons == comparisons && (self.lexer.line == line || !text().contains(&b'/')) {
            return Ok(Some(ty));
        }
        self.state.scans_short_types = true;
        self.lexer.resume_at(start);
        Ok(None)
    }

    #[inline(always)]
    fn speculative_symbol(&mut self, expected: Option<Type>) -> Result<Option<Child>> {
        let Some(definition) = self.enclosed_definition().filter(|_| self.state.speculation != Speculation::GivenUp)
        else {
            return Ok(None);
        };
        let (before, outer) = (self.lexer.clone(), std::mem::replace(&mut self.state.speculation, Speculation::Inside));
        self.lexer.advance();
        let read = match definition.is_type() {
            true => parse_stripped_type(self, definition).map(Child::Type),
            false => parse_stripped_attribute(self, definition, expected).map(Child::Attribute),
        };
        if self.state.speculation == Speculation::Inside {
            self.state.speculation = outer;
        }
        match read {
            Ok(value) if self.lexer.byte(self.lexer.previous_end - 1) == b'>' && !self.is_type_next(value) => {
                Ok(Some(value))
            }
            Err(error) if outer == Speculation::Inside || self.state.is_too_deep => Err(error),
            _ => {
                (self.lexer, self.state.speculation) = (before, Speculation::GivenUp);
                Ok(None)
            }
        }
    }

    fn is_type_next(&self, value: Child) -> bool {
        matches!(value, Child::Attribute(_)) && self.is_at(":")
    }

    #[inline]
    fn enclosed_definition(&mut self) -> Option<Definition> {
        let (&sigil, name) = self.lexer.token().split_first()?;
        let is_named = |it: &&Definition| is_same_text(it.name().as_bytes(), name) && it.is_type() == (sigil == b'!');
        self.state.enclosed_definitions.iter().find(is_named).copied().or_else(|| self.find_enclosed(sigil, name))
    }

    #[inline(never)]
    fn find_enclosed(&mut self, sigil: u8, name: &[u8]) -> Option<Definition> {
        let name = str::from_utf8(name).ok()?;
        let definition = if sigil == b'!' { self.cx.type_definition(name) } else { self.cx.attribute_definition(name) };
        let definition = definition.filter(|&definition| is_enclosed(definition))?;
        self.state.enclosed_definitions.truncate(RECENT_DEFINITIONS - 1);
        self.state.enclosed_definitions.insert(0, definition);
        Some(definition)
    }
}
