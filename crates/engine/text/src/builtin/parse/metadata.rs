//! `{-# … #-}`: the resources of a file.

use mlirs_ir::{Blob, ExternalResources, ExternalValue, Name, Resource, Result};

use super::shown;
use crate::builtin::hex;
use crate::lexer::{Kind, unescape};
use crate::{Mark, Parser};

impl Parser<'_> {
    /// Reads the name of a resource. Its content may come later in the file.
    pub(super) fn resource(&mut self) -> Result<Resource> {
        let name = self.optional_name().ok_or_else(|| self.error("expected identifier key for 'resource' entry"))?;
        self.resource_named(name)
    }

    pub(super) fn resource_named(&mut self, name: Name) -> Result<Resource> {
        // Making one takes its name in the context, which the main parser must be the first to do.
        if self.state.is_ahead {
            return Err(self.error("a resource is left to the main parser"));
        }
        Ok(*self.state.resources.entry(name).or_insert_with(|| Resource::new(self.cx, name)))
    }

    pub(super) fn file_metadata(&mut self) -> Result {
        self.lexer.advance();
        self.list_until("#-}", |p| {
            let mark = p.mark();
            let key =
                p.optional_keyword().ok_or_else(|| p.error("expected identifier key in file metadata dictionary"))?;
            p.expect(":")?;
            match key {
                "dialect_resources" => p.resource_groups(Self::dialect_resources),
                "external_resources" => p.resource_groups(Self::external_resources),
                _ => Err(p.error_at(mark, format!("unknown key '{key}' in file metadata dictionary"))),
            }
        })
    }

    fn resource_groups(&mut self, read_entries: fn(&mut Self, Name, Mark) -> Result) -> Result {
        self.expect("{")?;
        self.list_until("}", |p| {
            let mark = p.mark();
            let name = p.optional_name().ok_or_else(|| p.error("expected identifier key for 'resource' entry"))?;
            p.expect(":")?;
            p.expect("{")?;
            read_entries(p, name, mark)
        })
    }

    fn dialect_resources(&mut self, dialect: Name, mark: Mark) -> Result {
        let dialect = dialect.as_str();
        if self.cx.dialect(dialect).is_none() {
            return Err(self.error_at(mark, format!("dialect '{dialect}' is unknown")));
        }
        if dialect != "builtin" {
            return Err(self.error(format!("unexpected 'resource' section for dialect '{dialect}'")));
        }
        self.list_until("}", |p| {
            let (mark, resource) = (p.mark(), p.resource()?);
            p.expect(":")?;
            let blob = p.blob(resource.name())?;
            match resource.set_blob(p.cx, blob) {
                true => Ok(()),
                false => Err(p.error_at(mark, format!("redefinition of resource '{}'", resource.name()))),
            }
        })
    }

    fn external_resources(&mut self, owner: Name, _: Mark) -> Result {
        let mut entries = Vec::new();
        self.list_until("}", |p| {
            let key =
                p.optional_name().ok_or_else(|| p.error("expected identifier key for 'external_resources' entry"))?;
            p.expect(":")?;
            let value = if p.lexer.token().starts_with(b"\"0x") {
                ExternalValue::Blob(p.blob(key)?)
            } else if let Some(flag) = p.optional_keyword_as(|word| word.parse().ok()) {
                ExternalValue::Bool(flag)
            } else {
                ExternalValue::String(
                    p.optional_string().ok_or_else(|| p.error(format!("expected string value for key '{key}'")))?,
                )
            };
            entries.push((key, value));
            Ok(())
        })?;
        let groups = &mut self.state.external_resources;
        let position = *self.state.external_owners.entry(owner).or_insert_with(|| {
            groups.push(ExternalResources { owner, entries: Vec::new() });
            groups.len() - 1
        });
        groups[position].entries.append(&mut entries);
        Ok(())
    }

    /// Reads a hexadecimal string whose first four bytes are the alignment.
    fn blob(&mut self, key: Name) -> Result<Blob> {
        let refuse =
            |detail: &str| self.error(format!("expected hex string blob for key '{}'{detail}", shown(key.as_bytes())));
        let bytes = (self.lexer.kind == Kind::String).then(|| hex::decode(&unescape(self.lexer.token()))).flatten();
        let bytes = mlirs_source::SharedBytes::from(bytes.ok_or_else(|| refuse(""))?);
        let header = bytes.first_chunk().ok_or_else(|| refuse(" to encode alignment in first 4 bytes"))?;
        let alignment = u32::from_le_bytes(*header);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(refuse(&format!(
                " to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            )));
        }
        self.lexer.advance();
        Ok(Blob::new(bytes.slice(4..bytes.len()), alignment))
    }
}
