//! Reading a long `!dialect.name<…>` or `#dialect.name<…>` without first finding its end.
//!
//! Finding it means scanning the text once more for each level of nesting. It is only needed for syntax that may not
//! stop at its own `>`, for an attribute with a `: type` after it, and to word an error as MLIR does.

use mlirs_ir::{Child, Definition, Result, Type};

use crate::Parser;
use crate::format::{is_enclosed, parse_stripped_attribute, parse_stripped_type};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Haste {
    #[default]
    Allowed,
    /// Inside a symbol that is being read in haste, which will start again if there is an error.
    Inside,
    /// A symbol had to start again. Giving up for good bounds how often that happens.
    GivenUp,
}

impl Parser<'_> {
    /// Reads the symbol that starts here, or else nothing.
    #[inline(never)]
    pub(super) fn long_symbol(&mut self, expected: Option<Type>) -> Result<Option<Child>> {
        let (before, is_cacheable) = (self.lexer.clone(), self.open_types.is_empty());
        let rest = &self.lexer.text[before.start..];
        if is_cacheable && let Some((length, value)) = self.state.known.get_long(rest, expected) {
            self.lexer.resume_at(before.start + length);
            if !self.is_type_next(value) {
                return Ok(Some(value));
            }
            self.lexer = before;
            return Ok(None);
        }
        let Some(definition) = self.enclosed_definition().filter(|_| self.state.haste != Haste::GivenUp) else {
            return Ok(None);
        };
        let (outer, alias_uses) = (std::mem::replace(&mut self.state.haste, Haste::Inside), self.state.alias_uses);
        self.lexer.advance();
        let read = match definition.is_type() {
            true => parse_stripped_type(self, definition).map(Child::Type),
            false => parse_stripped_attribute(self, definition, expected).map(Child::Attribute),
        };
        if self.state.haste == Haste::Inside {
            self.state.haste = outer;
        }
        let text = &rest[..self.lexer.previous_end.saturating_sub(before.start)];
        match read {
            Ok(value) if text.ends_with(b">") && !self.is_type_next(value) => {
                if is_cacheable && self.state.alias_uses == alias_uses {
                    self.state.known.insert(text, expected, value);
                }
                Ok(Some(value))
            }
            Err(error) if outer == Haste::Inside => Err(error),
            _ => {
                (self.lexer, self.state.haste) = (before, Haste::GivenUp);
                Ok(None)
            }
        }
    }

    fn is_type_next(&self, value: Child) -> bool {
        matches!(value, Child::Attribute(_)) && self.is_at(":")
    }

    fn enclosed_definition(&self) -> Option<Definition> {
        let (&sigil, name) = self.lexer.token().split_first()?;
        let name = str::from_utf8(name).ok()?;
        let definition = if sigil == b'!' { self.cx.type_definition(name) } else { self.cx.attribute_definition(name) };
        definition.filter(|&definition| is_enclosed(definition))
    }
}
