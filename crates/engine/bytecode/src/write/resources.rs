//! The resource sections. Blobs go straight from where they are to the output.

use std::io::{self, Read, Write};

use mlirs_ir::{Diagnostic, ExternalValue, Module, Name, Result};
use mlirs_source::SharedBytes;

use super::buffer::Buffer;
use super::entries::{BUILTIN, Entries};
use crate::format::{HAS_ALIGNMENT, PADDING, resource, section};

/// An alignment costs up to that many bytes of padding, however small its blob is.
const MAX_ALIGNMENT: u32 = 1 << 21;

/// One resource: its header, its padding, and its blob.
struct Piece(Buffer, usize, Option<SharedBytes>);

pub(super) struct ResourceSections {
    pub offsets: Buffer,
    pieces: Vec<Piece>,
    size: usize,
    alignment: u32,
}

impl ResourceSections {
    pub fn new(module: &Module, entries: &mut Entries) -> Result<Self> {
        let mut sections = Self { offsets: Buffer::default(), pieces: Vec::new(), size: 0, alignment: 1 };
        sections.offsets.size(module.external_resources().len());
        for group in module.external_resources() {
            sections.offsets.size(entries.strings.number(group.owner));
            sections.offsets.size(group.entries.len());
            group.entries.iter().try_for_each(|(key, value)| sections.add(entries, *key, Some(value.clone())))?;
        }
        let used = entries.resources.items.clone();
        if !used.is_empty() {
            sections.offsets.size(BUILTIN);
            sections.offsets.size(used.len());
            used.iter().try_for_each(|resource| {
                sections.add(entries, resource.name(), resource.blob().map(ExternalValue::Blob))
            })?;
        }
        Ok(sections)
    }

    fn add(&mut self, entries: &mut Entries, key: Name, value: Option<ExternalValue>) -> Result {
        let mut piece = Piece(Buffer::default(), 0, None);
        let kind = match value {
            None => resource::BLOB,
            Some(ExternalValue::Bool(flag)) => {
                piece.0.byte(flag.into());
                resource::BOOL
            }
            Some(ExternalValue::String(text)) => {
                piece.0.size(entries.strings.number(text));
                resource::STRING
            }
            Some(ExternalValue::Blob(blob)) => {
                let alignment = blob.alignment().max(1);
                if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
                    return Err(Diagnostic::error(format!(
                        "the alignment of resource '{key}' is not a power of two within the limit of {MAX_ALIGNMENT}"
                    )));
                }
                self.alignment = self.alignment.max(alignment);
                piece.0.number(alignment.into());
                piece.0.size(blob.bytes().len());
                (piece.1, piece.2) = (padding(self.size + piece.0.0.len(), alignment), Some(blob.bytes().clone()));
                resource::BLOB
            }
        };
        let size = piece.0.0.len() + piece.1 + piece.2.as_ref().map_or(0, |bytes| bytes.len());
        self.offsets.size(entries.strings.number(key));
        self.offsets.size(size);
        self.offsets.byte(kind);
        self.size += size;
        self.pieces.push(piece);
        Ok(())
    }

    /// Writes the section of content, which starts `offset` bytes into the file.
    pub fn write_data(&self, offset: usize, writer: &mut dyn Write) -> io::Result<()> {
        let is_aligned = self.alignment > 1;
        let mut header = Buffer(vec![section::RESOURCES | if is_aligned { HAS_ALIGNMENT } else { 0 }]);
        header.size(self.size);
        if is_aligned {
            header.number(self.alignment.into());
        }
        let gap = padding(offset + header.0.len(), self.alignment);
        for Piece(header, gap, blob) in std::iter::once(&Piece(header, gap, None)).chain(&self.pieces) {
            writer.write_all(&header.0)?;
            io::copy(&mut io::repeat(PADDING).take(*gap as u64), writer)?;
            writer.write_all(blob.as_deref().unwrap_or_default())?;
        }
        Ok(())
    }
}

fn padding(offset: usize, alignment: u32) -> usize {
    offset.next_multiple_of(alignment as usize) - offset
}
