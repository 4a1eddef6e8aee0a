//! `--split-input-file`: one file as many independent inputs.

use memchr::{memchr_iter, memmem, memrchr};
use mlirs_source::{Diagnostic, SourceFile};

/// What separates inputs unless another marker is given. It also goes between their outputs, on a line of its own.
pub const DEFAULT_MARKER: &str = "// -----";

/// A marker that differs only in this many last bytes is taken for a slip.
const NEAR_MISS_BYTES: usize = 2;

/// One input of a split file.
#[derive(Clone, Debug)]
pub struct Chunk {
    /// Its text, under the whole file's name, and with the lines and columns that it has there.
    pub source: SourceFile,
    /// The line and column that mlir-opt gives its implicit module: 0:0 for the first chunk, else the marker's end.
    pub origin: (u32, u32),
}

/// Splits `file` at each `marker`, wherever in a line it is. Also gives a warning for each near miss.
pub fn split(file: &SourceFile, marker: &str) -> (Vec<Chunk>, Vec<Diagnostic>) {
    let (text, marker) = (&**file.bytes(), marker.as_bytes());
    let stem = if marker.len() > NEAR_MISS_BYTES { &marker[..marker.len() - NEAR_MISS_BYTES] } else { marker };
    let (mut chunks, mut warnings) = (Vec::new(), Vec::new());
    let (mut start, mut line) = (0, file.first_line());
    for at in memmem::find_iter(text, stem).filter(|_| !marker.is_empty()) {
        let end = at + marker.len();
        if at < start {
            continue;
        }
        // As in mlir-opt, a marker counts only if something other than `0` follows it.
        if text[at..].starts_with(marker) && text.get(end).is_some_and(|&next| next != b'0') {
            chunks.push(chunk(file, start..at, line));
            line += memchr_iter(b'\n', &text[start..end]).count() as u32;
            start = end;
        } else {
            let rest = file.part(start..text.len(), line);
            let position = rest.position(at - start..at - start + stem.len());
            warnings.push(Diagnostic::warning("near miss with file split marker").at(position));
        }
    }
    chunks.push(chunk(file, start..text.len(), line));
    (chunks, warnings)
}

/// The parts of a text for a tool that no flag tells to split it: each but the first starts at a line that has the usual
/// marker, alone or before a comment. A longer rule of dashes is only a comment.
pub fn ranges(text: &[u8]) -> Vec<std::ops::Range<usize>> {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let line_starts = memmem::find_iter(text, DEFAULT_MARKER).filter_map(|at| {
        let start = at - text[..at].iter().rev().take_while(is_blank).count();
        let rest = &text[at + DEFAULT_MARKER.len()..];
        let rest = &rest[rest.iter().take_while(is_blank).count()..];
        (text[..start].ends_with(b"\n") && matches!(rest, [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..])).then_some(start)
    });
    let bounds: Vec<usize> = std::iter::once(0).chain(line_starts).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn chunk(file: &SourceFile, range: std::ops::Range<usize>, line: u32) -> Chunk {
    if range.start == 0 {
        return Chunk { source: file.part(range, line), origin: (0, 0) };
    }
    let text = file.bytes();
    let indent = range.start - memrchr(b'\n', &text[..range.start]).map_or(0, |newline| newline + 1);
    let source = match &text[range.clone()] {
        [] | [b'\n', ..] | [b'\r', b'\n', ..] => file.part(range, line),
        // Text on the marker's own line keeps its columns.
        content => {
            let padded = [&vec![b' '; indent], content].concat();
            let length = padded.len();
            SourceFile::new(file.name(), padded).part(0..length, line)
        }
    };
    Chunk { source, origin: (line, indent as u32 + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_keep_their_place_in_the_file() {
        let file = SourceFile::new("f", "a\n// -----\nb\n// ----\n  // ----- c\n// -----\n");
        let (chunks, warnings) = split(&file, DEFAULT_MARKER);
        let texts: Vec<_> = chunks.iter().map(|chunk| str::from_utf8(chunk.source.bytes()).unwrap().trim()).collect();
        assert_eq!(texts, ["a", "b\n// ----", "c", ""]);
        assert_eq!(chunks.iter().map(|chunk| chunk.origin).collect::<Vec<_>>(), [(0, 0), (2, 9), (5, 11), (6, 9)]);
        assert_eq!(chunks[1].source.position(1..1).to_string(), "f:3:1");
        assert_eq!(chunks[2].source.position(11..11).to_string(), "f:5:12");
        assert_eq!(
            warnings.iter().map(|w| w.to_string()).collect::<Vec<_>>(),
            ["f:4:1: warning: near miss with file split marker"]
        );
    }

    #[test]
    fn an_empty_marker_splits_nothing() {
        assert_eq!(split(&SourceFile::new("f", "a\n// -----\nb\n"), "").0.len(), 1);
    }
}
