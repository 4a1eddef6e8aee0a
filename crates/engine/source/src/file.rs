//! Input bytes, and their decoding as text.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::{Diagnostic, Position, SharedBytes};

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

    /// Reads a file as it is. Call [`decoded`](Self::decoded) before treating it as text.
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self::new(&path.to_string_lossy(), std::fs::read(path)?))
    }

    /// The same file without a byte-order mark. If the mark is UTF-16's, the text is turned into UTF-8, and must be
    /// well formed.
    pub fn decoded(&self) -> Result<Self, Diagnostic> {
        let Some((encoding, mark_length)) = Encoding::for_bom(&self.bytes) else { return Ok(self.clone()) };
        let content = self.bytes.view(mark_length..self.bytes.len());
        if encoding == UTF_8 {
            return Ok(Self { bytes: content, ..self.clone() });
        }
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length_without_replacement(content.len());
        let mut text = String::with_capacity(room.unwrap_or(usize::MAX));
        let (outcome, _) = decoder.decode_to_string_without_replacement(&content, &mut text, true);
        self.check_unchanged()?;
        let end = text.len();
        let file = Self { bytes: text.into_bytes().into(), ..self.clone() };
        if outcome != DecoderResult::InputEmpty {
            let message = format!("malformed {}: half of a character is missing", encoding.name());
            return Err(Diagnostic::error(message).at(file.position(end..end)));
        }
        Ok(file)
    }

    /// Fails if this is a [mapped](SharedBytes::mapped) file that has changed. What was read from it is then void.
    pub fn check_unchanged(&self) -> Result<(), Diagnostic> {
        if self.bytes.has_changed() {
            return Err(Diagnostic::error(format!("the input file '{}' changed while it was being read", self.name)));
        }
        Ok(())
    }

    /// A part of the file, whose first line has the number `first_line`.
    #[doc(hidden)]
    pub fn part(&self, range: Range<usize>, first_line: u32) -> Self {
        Self { name: self.name.clone(), bytes: self.bytes.view(range), first_line }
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
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }
}

/// `text` with LF for each CRLF. A reader calls it on source text that it keeps, and takes any other CR for a space.
pub fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\r', text).is_none() {
        return text.into();
    }
    let is_kept = |&at: &usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_decode_to_the_clean_text() {
        let clean = "a é\nb\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| "\u{feff}a é\nb\n".encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for saved in [b"\xEF\xBB\xBFa \xC3\xA9\nb\n".to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(&**SourceFile::new("f", saved).decoded().unwrap().bytes(), clean.as_bytes());
        }
    }

    #[test]
    fn malformed_utf16_is_an_error_at_its_place() {
        for end in [&b"\x00\xD8y\0"[..], b"\x00\xDC", b"\x3D\xD8", b"y"] {
            let error = SourceFile::new("f", [b"\xFF\xFEa\0\n\0x\0", end].concat()).decoded().unwrap_err();
            assert_eq!(error.to_string(), "f:2:2: error: malformed UTF-16LE: half of a character is missing");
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
