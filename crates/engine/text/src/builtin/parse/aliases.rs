//! Defining and using `#name` and `!name`.

use mlirs_ir::{Child, Location, Result};

use super::shown;
use crate::Parser;
use crate::builtin::print::alias_name;
use crate::lexer::Kind;
use crate::numbered::NumberedMap;

#[derive(Clone, Copy)]
pub(super) struct Alias {
    pub value: Child,
    /// How deep it nests other aliases.
    depth: u32,
    /// The bytes that a use of it prints as; none if it is printed through an alias again.
    size: u32,
}

/// A file with locations has an alias `#locN` for nearly every op.
pub(super) type Table<'s> = NumberedMap<'s, Alias>;

pub(super) const NUMBERED_PREFIX: &str = "#loc";

impl Default for Table<'_> {
    fn default() -> Self {
        Self::new(NUMBERED_PREFIX)
    }
}

impl Parser<'_> {
    /// Reads `#a = …`, `!a = …` or `{-# … #-}`, if one is next.
    pub(crate) fn file_level_definition(&mut self) -> Result<bool> {
        match self.lexer.kind {
            Kind::Hash => self.alias_definition("attribute", "in attribute alias definition")?,
            Kind::Bang => self.alias_definition("type", "in type alias definition")?,
            _ if self.is_at("{-#") => self.file_metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_definition(&mut self, what: &str, purpose: &str) -> Result {
        let name = self.lexer.token();
        if self.state.aliases.get(name).is_some() {
            return Err(self.error(format!("redefinition of {what} alias id '{}'", shown(&name[1..]))));
        }
        if name.contains(&b'.') {
            return Err(self.error(format!("{what} names with a '.' are reserved for dialect-defined names")));
        }
        self.lexer.advance();
        self.expect_for("=", purpose)?;
        let (start, expansion) = (self.lexer.start, self.state.expansion);
        (self.state.alias_depth, self.state.is_defining_alias) = (0, true);
        let value = match name[0] {
            b'!' => Child::Type(self.ty()?),
            _ if self.is_at("loc") => Child::Location(self.inline_location()?),
            _ => Location::try_from(self.attribute()?).map_or_else(Child::Attribute, Child::Location),
        };
        self.state.is_defining_alias = false;
        let size: u64 = match alias_name(value) {
            Some(_) => 0,
            None => (self.lexer.previous_end - start) as u64 + (self.state.expansion - expansion),
        };
        let (depth, size) = (self.state.alias_depth, size.try_into().unwrap_or(u32::MAX));
        self.state.aliases.get_or_insert_with(name, || Alias { value, depth, size });
        Ok(())
    }

    /// Reads the name of an alias.
    pub(super) fn alias(&mut self) -> Result<Child> {
        self.alias_named(self.lexer.token())
    }

    /// Reads the token that starts with the alias `name`.
    pub(super) fn alias_named(&mut self, name: &[u8]) -> Result<Child> {
        let Some(&alias) = self.state.aliases.get(name) else {
            self.lexer.advance();
            return Err(self.missing(format!("undefined symbol alias id '{}'", shown(&name[1..]))));
        };
        let depth = self.depth + alias.depth;
        if depth > self.nesting_limit {
            return Err(self.too_deep("aliases nest"));
        }
        self.lexer.advance();
        self.state.alias_uses += 1;
        self.state.alias_depth = self.state.alias_depth.max(depth);
        self.expand(alias.size.into()).map(|()| alias.value)
    }

    /// Reads an alias of a location inside another location. That is no deeper, as locations are walked by loops.
    pub(super) fn optional_location_alias(&mut self) -> Option<Location> {
        let &Alias { value: Child::Location(location), depth, .. } = self.state.aliases.get(self.lexer.token())? else {
            return None;
        };
        self.lexer.advance();
        self.state.alias_uses += 1;
        self.state.alias_depth = self.state.alias_depth.max(depth);
        Some(location)
    }
}
