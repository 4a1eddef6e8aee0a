//! Reading bytes, numbers and sections, with every length checked.

use std::fmt::Display;
use std::ops::Range;

use mlirs_ir::{Diagnostic, Result};

use crate::format::{HAS_ALIGNMENT, PADDING};

/// A position in a part of the file. Offsets count from the start of the file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'f> {
    file: &'f [u8],
    end: usize,
    pub offset: usize,
}

impl<'f> Cursor<'f> {
    #[inline]
    pub fn new(file: &'f [u8], span: Range<usize>) -> Self {
        Self { file, end: span.end, offset: span.start }
    }

    #[inline]
    pub fn rest(self) -> &'f [u8] {
        &self.file[self.offset..self.end]
    }

    pub fn span(self) -> Range<usize> {
        self.offset..self.end
    }

    pub fn is_empty(self) -> bool {
        self.offset == self.end
    }

    #[cold]
    pub fn error(self, message: impl Display) -> Diagnostic {
        Diagnostic::error(format!("at byte {}: {message}", self.offset))
    }

    pub fn expect_end(self, what: &str) -> Result {
        if self.is_empty() { Ok(()) } else { Err(self.error(format_args!("expected the end of {what}"))) }
    }

    #[inline]
    pub fn byte(&mut self, what: &str) -> Result<u8> {
        Ok(self.take(1, what)?[0])
    }

    #[inline]
    pub fn take(&mut self, length: usize, what: &str) -> Result<&'f [u8]> {
        let Some(bytes) = self.rest().get(..length) else { return Err(self.truncated(length, what)) };
        self.offset += length;
        Ok(bytes)
    }

    #[cold]
    fn truncated(self, length: usize, what: &str) -> Diagnostic {
        self.error(format_args!("expected {what} ({length} bytes), but only {} remain", self.rest().len()))
    }

    pub fn part(&mut self, length: usize, what: &str) -> Result<Self> {
        let start = self.offset;
        self.take(length, what)?;
        Ok(Self::new(self.file, start..self.offset))
    }

    /// The trailing zeros of the first byte count the bytes that follow it.
    #[inline(always)]
    pub fn number(&mut self, what: &str) -> Result<u64> {
        if let Some(&word) = self.file[self.offset..].first_chunk::<8>() {
            let length = word[0].trailing_zeros() + 1;
            if length <= 8 && self.offset + length as usize <= self.end {
                self.offset += length as usize;
                return Ok(u64::from_le_bytes(word) << (64 - 8 * length) >> (64 - 7 * length));
            }
        }
        self.rare_number(what)
    }

    #[cold]
    #[inline(never)]
    fn rare_number(&mut self, what: &str) -> Result<u64> {
        let length = self.rest().first().map_or(1, |first| first.trailing_zeros() as usize + 1);
        let bits = self.take(length, what)?.iter().rfold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
        Ok((bits >> length.min(8)) as u64)
    }

    pub fn signed(&mut self, what: &str) -> Result<i64> {
        let zigzag = self.number(what)?;
        Ok((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    #[inline(always)]
    pub fn flagged(&mut self, what: &str) -> Result<(u64, bool)> {
        self.number(what).map(|bits| (bits >> 1, bits & 1 != 0))
    }

    /// A count of things that take at least a byte each, so that it is safe to allocate for.
    #[inline(always)]
    pub fn count(&mut self, what: &str) -> Result<usize> {
        let count = self.number(what)?;
        self.checked_count(count, what)
    }

    #[inline]
    pub fn checked_count(&self, count: u64, what: &str) -> Result<usize> {
        if count <= (self.end - self.offset) as u64 { Ok(count as usize) } else { Err(self.too_many(count, what)) }
    }

    #[cold]
    #[inline(never)]
    fn too_many(&self, count: u64, what: &str) -> Diagnostic {
        self.error(format_args!(
            "expected {what}, but {count} is more than the {} bytes that remain",
            self.rest().len()
        ))
    }

    #[inline(always)]
    pub fn index(&mut self, length: usize, what: &str) -> Result<usize> {
        let index = self.number(what)?;
        self.checked_index(index, length, what)
    }

    #[inline]
    pub fn checked_index(&self, index: u64, length: usize, what: &str) -> Result<usize> {
        if index < length as u64 { Ok(index as usize) } else { Err(self.out_of_range(index, length, what)) }
    }

    #[cold]
    #[inline(never)]
    fn out_of_range(&self, index: u64, length: usize, what: &str) -> Diagnostic {
        self.error(format_args!("expected {what} below {length}, but found {index}"))
    }

    /// Reads an alignment, and gives it once it is known to be a power of two.
    pub fn alignment(&mut self) -> Result<u32> {
        let alignment = self.number("an alignment")?;
        let valid = u32::try_from(alignment).ok().filter(|alignment| alignment.is_power_of_two());
        valid.ok_or_else(|| {
            self.error(format_args!("expected an alignment that is a power of two, but found {alignment}"))
        })
    }

    pub fn skip_padding(&mut self, alignment: u32) -> Result {
        let start = *self;
        let padding = self.take(self.offset.next_multiple_of(alignment as usize) - self.offset, "padding")?;
        if padding.iter().all(|&byte| byte == PADDING) {
            Ok(())
        } else {
            Err(start.error("expected padding of 0xCB bytes"))
        }
    }

    /// A section's id and content.
    pub fn section(&mut self) -> Result<(u8, Self)> {
        let id = self.byte("a section id")?;
        let length = self.number("a section length")?;
        if id & HAS_ALIGNMENT != 0 {
            let alignment = self.alignment()?;
            self.skip_padding(alignment)?;
        }
        Ok((id & !HAS_ALIGNMENT, self.part(length.try_into().unwrap_or(usize::MAX), "a section")?))
    }
}
