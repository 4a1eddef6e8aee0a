//! Locations.

use mlirs_ir::{Attribute, Child, Location, LocationKind, Name, Result};
use smallvec::SmallVec;

use super::aliases::NUMBERED_PREFIX;
use crate::lexer::Kind;
use crate::numbered::number_after;
use crate::{Delimiter, Mark, Parser};

/// A `loc(…)` after an op or argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    Deferred(ForwardAlias),
}

/// The alias in a `loc(#alias)`, which is not yet defined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForwardAlias {
    mark: Mark,
    /// That of `#locN`, which spares going back to its text.
    number: Option<u32>,
}

impl Parser<'_> {
    /// Reads `loc(…)`, if it is next.
    #[inline]
    pub(crate) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        if self.eat("loc") { self.location_or_forward_alias().map(Some) } else { Ok(None) }
    }

    fn location_or_forward_alias(&mut self) -> Result<TrailingLocation> {
        self.expect_for("(", "in location")?;
        let (mark, name) = (self.mark(), self.lexer.token());
        let location = if self.lexer.kind == Kind::Hash && !name.contains(&b'.') {
            self.lexer.advance();
            let forward =
                || TrailingLocation::Deferred(ForwardAlias { mark, number: number_after(NUMBERED_PREFIX, name) });
            self.aliased_location(name, mark)?.map_or_else(forward, TrailingLocation::Known)
        } else {
            TrailingLocation::Known(self.location()?)
        };
        self.expect_for(")", "in location").map(|()| location)
    }

    /// What a deferred alias means, once the whole file has been read.
    pub(crate) fn deferred_location(&mut self, ForwardAlias { mark: alias, number }: ForwardAlias) -> Result<Location> {
        if let Some(Child::Location(location)) =
            number.and_then(|number| Some(self.state.aliases.get_near(number)?.value))
        {
            return Ok(location);
        }
        let name = crate::lexer::Lexer::new(&self.lexer.text[alias.0..], 1).token();
        self.aliased_location(name, alias)?
            .ok_or_else(|| self.error_at(alias, "operation location alias was never defined"))
    }

    fn aliased_location(&self, name: &[u8], mark: Mark) -> Result<Option<Location>> {
        match self.state.aliases.get(name).map(|alias| alias.value) {
            Some(Child::Location(location)) => Ok(Some(location)),
            Some(Child::Attribute(other)) => {
                Err(self.error_at(mark, format!("expected location, but found '{other}'")))
            }
            Some(Child::Type(_)) | None => Ok(None),
        }
    }

    pub(super) fn inline_location(&mut self) -> Result<Location> {
        self.lexer.advance();
        self.expect_for("(", "in inline location")?;
        let location = self.location()?;
        self.expect_for(")", "in inline location").map(|()| location)
    }

    fn location(&mut self) -> Result<Location> {
        if let Some(name) = self.optional_string() {
            return if self.eat(":") { self.file_location(name) } else { self.named_location(name) };
        }
        if self.lexer.kind == Kind::Hash {
            if let Some(location) = self.optional_location_alias() {
                return Ok(location);
            }
            let attribute = self.dialect_attribute_or_alias(None)?;
            return attribute
                .try_into()
                .map_err(|other: Attribute| self.error(format!("expected location attribute, but got {other}")));
        }
        if self.eat("callsite") {
            self.nested(Self::call_site_location)
        } else if self.eat("fused") {
            self.nested(Self::fused_location)
        } else if self.eat("unknown") {
            Ok(Location::UNKNOWN)
        } else {
            Err(self.missing("expected location instance"))
        }
    }

    fn file_location(&mut self, file: Name) -> Result<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.lexer.kind == Kind::Integer { self.coordinate("line")? } else { line };
        if !self.eat(":") {
            return Err(self.missing("expected either integer or `:` post `to` in FileLineColRange"));
        }
        let end_column = self.coordinate("column")?;
        Ok(Location::new(LocationKind::File { file, line, column, end_line, end_column }))
    }

    fn coordinate(&mut self, which: &str) -> Result<u32> {
        self.optional_small_integer()
            .ok_or_else(|| self.missing(format!("expected integer {which} number in FileLineColRange")))
    }

    fn named_location(&mut self, name: Name) -> Result<Location> {
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.nested(Self::location)?;
            self.expect_for(")", "after child location of NameLoc")?;
        }
        Ok(Location::new(LocationKind::Name { name, child }))
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.expect_for("(", "in callsite location")?;
        let callee = self.location()?;
        if !self.eat("at") {
            return Err(self.missing("expected 'at' in callsite location"));
        }
        let caller = self.location()?;
        self.expect_for(")", "in callsite location")?;
        Ok(Location::call_site(callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attribute()?);
            self.expect_for(">", "after fused location metadata")?;
        }
        let mut parts = SmallVec::<[Location; 4]>::new();
        self.list_for(Delimiter::Square, "in fused location", |p| p.location().map(|part| parts.push(part)))?;
        let fused = Location::fused(&parts, metadata);
        if let LocationKind::Fused { locations, .. } = fused.kind() {
            // Fusing copies the parts of a part.
            self.expand(size_of_val(locations) as u64)?;
        }
        Ok(fused)
    }
}
