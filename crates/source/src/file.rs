//! Input bytes, and their decoding as text.

use std::any::Any;
use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use crate::Position;

/// Below this size a read is cheaper than a mapping.
const MAPPING_THRESHOLD: u64 = 64 * 1024;

/// A cheaply cloned slice of a buffer or of a mapped file.
#[derive(Clone)]
pub struct SharedBytes {
    owner: Arc<dyn Owner>,
    range: Range<usize>,
}

trait Owner: AsRef<[u8]> + Any + Send + Sync {}

impl<T: AsRef<[u8]> + Any + Send + Sync> Owner for T {}

impl SharedBytes {
    /// Shares all of `owner`.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let range = 0..owner.as_ref().len();
        Self { owner: Arc::new(owner), range }
    }

    /// Shares a part of these bytes, without copying.
    ///
    /// # Panics
    /// If `range` is out of bounds.
    #[track_caller]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let length = self[range.clone()].len();
        let start = self.range.start + range.start;
        Self { owner: self.owner.clone(), range: start..start + length }
    }
}

impl SharedBytes {
    /// Says that a part has been read, so that a mapped file need not keep it in memory. It can still be read.
    #[doc(hidden)]
    pub fn release(&self, range: Range<usize>) {
        let part = self.slice(range).range;
        if let Some(mapping) = (&*self.owner as &dyn Any).downcast_ref().filter(|_| !part.is_empty()) {
            crate::mapping::release(mapping, part);
        }
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}

impl From<Vec<u8>> for SharedBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl std::fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SharedBytes({} bytes)", self.range.len())
    }
}

/// A named input. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct SourceFile {
    name: Arc<str>,
    bytes: SharedBytes,
    first_line: u32,
}

impl SourceFile {
    /// Wraps bytes that are already in memory.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::shared(name, bytes.into().into())
    }

    /// Wraps bytes without copying them.
    pub fn shared(name: &str, bytes: SharedBytes) -> Self {
        Self { name: name.into(), bytes, first_line: 1 }
    }

    /// Reads or maps a file as it is. Call [`decoded`](Self::decoded) before treating it as text.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        let name = path.to_string_lossy();
        if metadata.is_file()
            && metadata.len() >= MAPPING_THRESHOLD
            && let Ok(mapping) = crate::mapping::map(&file)
        {
            return Ok(Self::shared(&name, SharedBytes::new(mapping)));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Self::new(&name, bytes))
    }

    /// The same file without a byte-order mark, with UTF-16 turned into UTF-8 and CRLF into LF.
    pub fn decoded(&self) -> Self {
        let bytes = match *self.bytes {
            [0xEF, 0xBB, 0xBF, ..] => self.bytes.slice(3..self.bytes.len()),
            [0xFF, 0xFE, ref rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, ref rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            [1..=127, 0, 1..=127, 0, ..] => from_utf16(&self.bytes, u16::from_le_bytes),
            [0, 1..=127, 0, 1..=127, ..] => from_utf16(&self.bytes, u16::from_be_bytes),
            _ => self.bytes.clone(),
        };
        Self { bytes: without_carriage_returns(bytes), ..self.clone() }
    }

    /// A part of the file, whose first line has the number `first_line`.
    #[doc(hidden)]
    pub fn part(&self, range: Range<usize>, first_line: u32) -> Self {
        Self { name: self.name.clone(), bytes: self.bytes.slice(range), first_line }
    }

    /// The name that diagnostics show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The content.
    pub fn bytes(&self) -> &SharedBytes {
        &self.bytes
    }

    /// The number of the first line: 1, unless this is a [`part`](Self::part).
    #[doc(hidden)]
    pub fn first_line(&self) -> u32 {
        self.first_line
    }

    /// The line and column of a span of bytes. This scans the file, so it is for errors only.
    pub fn position(&self, span: Range<usize>) -> Position {
        let before = &self.bytes[..span.start.min(self.bytes.len())];
        let line = self.first_line as usize + memchr::memchr_iter(b'\n', before).count();
        let column = before.len() - memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1) + 1;
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        Position::new(&self.name, narrow(line), narrow(column)).with_length(narrow(span.len()))
    }

    /// The text of a line, without its newline.
    pub fn line(&self, number: u32) -> Option<&[u8]> {
        let start = match number.checked_sub(self.first_line)? {
            0 => 0,
            skipped => memchr::memchr_iter(b'\n', &self.bytes).nth(skipped as usize - 1)? + 1,
        };
        let rest = &self.bytes[start..];
        Some(&rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())])
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> SharedBytes {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let mut text = String::from_utf16_lossy(&units);
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text.into_bytes().into()
}

fn without_carriage_returns(bytes: SharedBytes) -> SharedBytes {
    // A file with none so far was not saved with CRLF, and the lexers take a stray one for a space.
    const SAMPLE_BYTES: usize = 1 << 20;
    if memchr::memchr(b'\r', &bytes[..bytes.len().min(SAMPLE_BYTES)]).is_none() {
        return bytes;
    }
    let returns = memchr::memchr_iter(b'\r', &bytes).filter(|&at| bytes.get(at + 1) == Some(&b'\n'));
    let mut text = Vec::with_capacity(bytes.len());
    let mut start = 0;
    for at in returns {
        text.extend_from_slice(&bytes[start..at]);
        start = at + 1;
    }
    text.extend_from_slice(&bytes[start..]);
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_decode_to_the_clean_text() {
        let clean = "a é\nb\n";
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| "\u{feff}a é\r\nb\r\n".encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for saved in [b"\xEF\xBB\xBFa \xC3\xA9\nb\n".to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(&**SourceFile::new("f", saved).decoded().bytes(), clean.as_bytes());
        }
    }

    #[test]
    fn a_part_keeps_its_line_numbers() {
        let part = SourceFile::new("f", "one\ntwo\nthree\n").part(4..14, 2);
        assert_eq!(part.position(6..8).to_string(), "f:3:3");
        assert_eq!(part.line(3), Some(&b"three"[..]));
        assert_eq!(part.line(1), None);
    }
}
