//! Between offsets in a text and the protocol's positions, which count UTF-16 units and end a line at a lone CR too.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use gen_lsp_types as lsp;
use mlirs::{SharedBytes, SourceFile};

const BYTE_ORDER_MARK: &str = "\u{feff}";

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

/// A position past the end of its line, or of the text, stands for that end.
pub fn offset_at(text: &str, position: lsp::Position) -> usize {
    let Some(start) = line_starts(text).nth(position.line as usize) else { return text.len() };
    let mut units = 0;
    let is_reached = |&(_, character): &(usize, char)| {
        units += character.len_utf16();
        units > position.character as usize || matches!(character, '\n' | '\r')
    };
    text[start..].char_indices().find(is_reached).map_or(text.len(), |(length, _)| start + length)
}

/// The one span of `old` that must be replaced to give `new`, and what takes its place.
pub fn difference<'a>(old: &str, new: &'a str) -> (Range<usize>, &'a str) {
    const BLOCK: usize = 256;
    fn same<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).count()
    }
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let skipped = BLOCK * same(a.chunks_exact(BLOCK), b.chunks_exact(BLOCK));
    let start = old.floor_char_boundary(skipped + same(a[skipped..].iter(), b[skipped..].iter()));
    let (a, b) = (&a[start..], &b[start..]);
    let skipped = BLOCK * same(a.rchunks_exact(BLOCK), b.rchunks_exact(BLOCK));
    let kept = skipped + same(a[..a.len() - skipped].iter().rev(), b[..b.len() - skipped].iter().rev());
    let end = old.ceil_char_boundary(old.len() - kept);
    (start..end, &new[start..new.len() - (old.len() - end)])
}

/// Lends a shared text as bytes.
struct Shared(Arc<String>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

/// A text that does not change.
pub struct Text {
    content: Arc<String>,
    /// With spaces for a byte-order mark, so that the parsers' offsets are those of `content`.
    bytes: SharedBytes,
    index: OnceCell<Index>,
}

struct Index {
    line_starts: Vec<usize>,
    /// The starts of lines as mlirs counts them.
    after_line_feeds: Vec<usize>,
    /// The end of each character beyond ASCII, and by how much the bytes up to there outnumber the units.
    surplus: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(content: String) -> Self {
        let content = Arc::new(content);
        let bytes = match content.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) => format!("   {rest}").into_bytes().into(),
            None => SharedBytes::new(Shared(content.clone())),
        };
        Self { content, bytes, index: OnceCell::new() }
    }

    /// By the number that mlirs gives it.
    pub fn start_of_line(&self, line: u32) -> Option<usize> {
        self.index().after_line_feeds.get(line.checked_sub(1)? as usize).copied()
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn bytes(&self) -> &SharedBytes {
        &self.bytes
    }

    pub fn source(&self, name: &str) -> SourceFile {
        SourceFile::shared(name, self.bytes.clone())
    }

    /// A span that cuts a character takes all of it.
    pub fn slice(&self, span: Range<usize>) -> &str {
        &self.content[self.content.floor_char_boundary(span.start)..self.content.ceil_char_boundary(span.end)]
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut surplus = Vec::new();
            let mut total = 0;
            if !self.content.is_ascii() {
                for (at, character) in self.content.char_indices().filter(|(_, character)| !character.is_ascii()) {
                    total += character.len_utf8() - character.len_utf16();
                    surplus.push((at + character.len_utf8(), total));
                }
            }
            let line_feeds = memchr::memchr_iter(b'\n', &self.bytes);
            let after_line_feeds: Vec<usize> = std::iter::once(0).chain(line_feeds.map(|at| at + 1)).collect();
            let line_starts = match memchr::memchr(b'\r', &self.bytes) {
                Some(_) => line_starts(&self.content).collect(),
                None => after_line_feeds.clone(),
            };
            Index { line_starts, after_line_feeds, surplus }
        })
    }

    fn position(&self, offset: usize) -> lsp::Position {
        let Index { line_starts, surplus, .. } = self.index();
        let units_before = |offset: usize| {
            offset - surplus[..surplus.partition_point(|&(end, _)| end <= offset)].last().map_or(0, |&(_, total)| total)
        };
        let line = line_starts.partition_point(|&start| start <= offset) - 1;
        lsp::Position { line: line as u32, character: (units_before(offset) - units_before(line_starts[line])) as u32 }
    }

    pub fn range(&self, span: Range<usize>) -> lsp::Range {
        let start = self.position(self.content.floor_char_boundary(span.start));
        lsp::Range { start, end: self.position(self.content.ceil_char_boundary(span.end)) }
    }

    /// What to underline for a diagnostic's position: never more than its line, and something unless that is empty.
    pub fn range_of(&self, position: &mlirs::Position) -> lsp::Range {
        let bytes: &[u8] = &self.bytes;
        let line = self.index().after_line_feeds.get(position.line().saturating_sub(1) as usize);
        let line_start = line.copied().unwrap_or(bytes.len());
        let rest = &bytes[line_start..];
        let line = rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end();
        let at = (position.column().saturating_sub(1) as usize).min(line.len());
        let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.%^@!#".contains(byte);
        let before = line[..at].iter().rev().take_while(is_in_name).count();
        let span = match line.get(at) {
            Some(_) if position.length() > 0 => at..line.len().min(at + position.length() as usize),
            Some(b'"') => at..memchr::memchr(b'"', &line[at + 1..]).map_or(line.len(), |length| at + length + 2),
            Some(byte) if is_in_name(&byte) => at..at + line[at..].iter().take_while(is_in_name).count(),
            Some(byte) if before == 0 && !byte.is_ascii_whitespace() => at..at + 1,
            // Something is missing after what ends here.
            _ => at.saturating_sub(before.max(1))..at,
        };
        self.range(line_start + span.start..line_start + span.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_and_every_kind_of_line_end() {
        let text = Text::new("\u{feff}a\r\n\u{1f980}é b\rc\nd".into());
        for (letter, line, character) in [('a', 0, 1), ('b', 1, 4), ('c', 2, 0), ('d', 3, 0)] {
            let (offset, position) = (text.as_str().find(letter).unwrap(), lsp::Position { line, character });
            assert_eq!(text.position(offset), position);
            assert_eq!(offset_at(text.as_str(), position), offset);
        }
    }

    #[test]
    fn positions_out_of_range_are_clamped() {
        let at = |line, character| offset_at("\u{1f980}\r\nb", lsp::Position { line, character });
        assert_eq!([at(0, 1), at(0, 99), at(1, 99), at(9, 0)], [0, 4, 7, 7]);
    }
}
