//! Splitting text into tokens.

use std::ops::Range;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The end of the text.
    End,
    /// Text that is no token.
    Invalid,
    /// An identifier or keyword: `i32`, `func.func`, `x4xf32`.
    Word,
    /// `@name` or `@"name"`.
    Symbol,
    /// `#name`.
    Hash,
    /// `%name`.
    Percent,
    /// `^name`.
    Caret,
    /// `!name`.
    Bang,
    /// Decimal or `0x…`, with no sign.
    Integer,
    /// With a point, and no sign.
    Float,
    /// With its quotes and escapes.
    String,
    /// One character, or `->`, `...`, `{-#`, `#-}`.
    Punctuation,
    /// `// …`, which the lexer itself skips.
    Comment,
}

const WORD_START: u8 = 1;
const WORD: u8 = 2;
const SUFFIX: u8 = 4;
const PUNCTUATION: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD_START | WORD | SUFFIX,
            b'0'..=b'9' | b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            b':' | b',' | b'(' | b')' | b'}' | b'[' | b']' | b'<' | b'>' | b'=' | b'+' | b'*' | b'?' | b'|' => {
                PUNCTUATION
            }
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
pub(crate) fn is_in_word(byte: u8) -> bool {
    CLASSES[byte as usize] & WORD != 0
}

/// Whether the lexer reads `text` as one word.
pub(crate) fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| CLASSES[first as usize] & WORD_START != 0)
        && text.iter().all(|&byte| is_in_word(byte))
}

/// A cursor that is always on one token.
#[derive(Clone)]
pub(crate) struct Lexer<'s> {
    pub text: &'s [u8],
    pub kind: Kind,
    /// The token if it is one byte, else zero.
    pub only: u8,
    pub start: usize,
    pub end: usize,
    /// Where the token before this one ended.
    pub previous_end: usize,
    /// The current token's line. Tracking it here spares a search for each op's location.
    pub line: u32,
    line_start: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s [u8], first_line: u32) -> Self {
        let mut lexer =
            Self { text, kind: Kind::End, only: 0, start: 0, end: 0, previous_end: 0, line: first_line, line_start: 0 };
        lexer.advance();
        lexer
    }

    #[inline]
    pub fn token(&self) -> &'s [u8] {
        &self.text[self.start..self.end]
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub fn column(&self) -> u32 {
        (self.start - self.line_start + 1) as u32
    }

    /// The byte at `offset`, or zero past the end.
    #[inline]
    pub fn byte(&self, offset: usize) -> u8 {
        self.text.get(offset).copied().unwrap_or(0)
    }

    /// Goes on from `offset`, which may be behind, ahead, or inside a token.
    pub fn resume_at(&mut self, offset: usize) {
        let newlines = |range: Range<usize>| memchr::memchr_iter(b'\n', &self.text[range]).count() as u32;
        let line = match offset {
            _ if offset < self.line_start => self.line - newlines(offset..self.line_start),
            _ if offset > self.end => self.line.saturating_add(newlines(self.end..offset)),
            _ => self.line,
        };
        if line != self.line {
            self.line = line;
            self.line_start = memchr::memrchr(b'\n', &self.text[..offset]).map_or(0, |newline| newline + 1);
        }
        self.resume_on_line(offset);
    }

    /// Goes to the token at `offset`, whose line is known.
    pub fn jump(&mut self, offset: usize, line: u32) {
        (self.line, self.line_start) =
            (line, memchr::memrchr(b'\n', &self.text[..offset]).map_or(0, |newline| newline + 1));
        self.resume_on_line(offset);
    }

    /// As [`resume_at`](Self::resume_at), for an offset on the current line.
    #[inline]
    pub fn resume_on_line(&mut self, offset: usize) {
        self.end = offset;
        self.advance();
    }

    #[inline(always)]
    fn skip_class(&self, mut at: usize, class: u8) -> usize {
        while let Some(eight) = self.text.get(at..).and_then(<[u8]>::first_chunk::<8>) {
            if let Some(length) = eight.iter().position(|&byte| CLASSES[byte as usize] & class == 0) {
                return at + length;
            }
            at += 8;
        }
        while CLASSES[self.byte(at) as usize] & class != 0 {
            at += 1;
        }
        at
    }

    #[inline]
    fn skip_digits(&self, mut at: usize) -> usize {
        while self.byte(at).is_ascii_digit() {
            at += 1;
        }
        at
    }

    /// Moves to the next token.
    #[inline(never)]
    pub fn advance(&mut self) {
        self.previous_end = self.end;
        let mut at = self.end;
        // The commoner a token, the sooner it is read, with fewer registers to save.
        let Some(&[first, second]) = self.text.get(at..).and_then(<[u8]>::first_chunk) else {
            return self.advance_from(at);
        };
        let byte = if first == b' ' { second } else { first };
        at += usize::from(first == b' ');
        match CLASSES[byte as usize] {
            PUNCTUATION => (self.kind, self.only, self.start, self.end) = (Kind::Punctuation, byte, at, at + 1),
            class if class & WORD_START != 0 => self.word_at(at, byte),
            _ => self.other_token_at(at, byte),
        }
    }

    #[inline(always)]
    fn set_token(&mut self, (kind, end): (Kind, usize), start: usize, first: u8) {
        (self.kind, self.only, self.start, self.end) = (kind, if end == start + 1 { first } else { 0 }, start, end);
    }

    #[inline(never)]
    fn word_at(&mut self, at: usize, first: u8) {
        self.set_token((Kind::Word, self.skip_class(at + 1, WORD)), at, first);
    }

    #[inline(never)]
    fn other_token_at(&mut self, mut at: usize, mut first: u8) {
        if first == b'\n' {
            at = self.start_line(at + 1);
            first = self.byte(at);
        }
        let token = match first {
            b'%' => self.suffixed(Kind::Percent, at),
            b'!' => self.suffixed(Kind::Bang, at),
            b'1'..=b'9' => match self.skip_digits(at + 1) {
                end if self.byte(end) == b'.' => return self.advance_from(at),
                end => (Kind::Integer, end),
            },
            b'a'..=b'z' => return self.word_at(at, first),
            _ => return self.advance_from(at),
        };
        self.set_token(token, at, first);
    }

    /// Counts the line that starts at `at`, and skips most of its indentation.
    #[inline(always)]
    fn start_line(&mut self, mut at: usize) -> usize {
        (self.line, self.line_start) = (self.line.saturating_add(1), at);
        while let Some(&word) = self.text.get(at..).and_then(<[u8]>::first_chunk) {
            let spaces = (u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() / 8;
            at += spaces as usize;
            if spaces < 8 {
                break;
            }
        }
        at
    }

    #[inline(never)]
    fn advance_from(&mut self, mut at: usize) {
        let (kind, end) = loop {
            let byte = self.byte(at);
            let class = CLASSES[byte as usize];
            if class & PUNCTUATION != 0 {
                break (Kind::Punctuation, at + 1);
            }
            if class & WORD_START != 0 {
                break (Kind::Word, self.skip_class(at + 1, WORD));
            }
            match byte {
                b'%' => break self.suffixed(Kind::Percent, at),
                b'\n' => at = self.start_line(at + 1),
                b' ' | b'\t' | b'\r' => at += 1,
                b'!' => break self.suffixed(Kind::Bang, at),
                b'^' => break self.suffixed(Kind::Caret, at),
                b'0'..=b'9' => break self.number(at),
                b'-' => break (Kind::Punctuation, at + 1 + usize::from(self.byte(at + 1) == b'>')),
                b'{' => break (Kind::Punctuation, at + if self.text[at..].starts_with(b"{-#") { 3 } else { 1 }),
                b'#' if self.text[at..].starts_with(b"#-}") => break (Kind::Punctuation, at + 3),
                b'#' => break self.suffixed(Kind::Hash, at),
                b'"' => break self.string(Kind::String, at + 1),
                b'@' if self.byte(at + 1) == b'"' => break self.string(Kind::Symbol, at + 2),
                b'@' if CLASSES[self.byte(at + 1) as usize] & WORD_START != 0 => {
                    break (Kind::Symbol, self.skip_class(at + 2, WORD));
                }
                b'/' if self.byte(at + 1) == b'/' => {
                    at = memchr::memchr2(b'\n', b'\r', &self.text[at..]).map_or(self.text.len(), |length| at + length);
                }
                b'/' => break (Kind::Punctuation, at + 1),
                b'.' if self.text[at..].starts_with(b"...") => break (Kind::Punctuation, at + 3),
                0 if at >= self.text.len() => break (Kind::End, at),
                0 => at += 1,
                _ => break (Kind::Invalid, at + 1),
            }
        };
        self.set_token((kind, end), at, self.byte(at));
    }

    #[inline(always)]
    pub fn suffixed(&self, kind: Kind, sigil: usize) -> (Kind, usize) {
        let first = sigil + 1;
        let end =
            if self.byte(first).is_ascii_digit() { self.skip_digits(first) } else { self.skip_class(first, SUFFIX) };
        (if end == first { Kind::Invalid } else { kind }, end)
    }

    #[inline]
    fn number(&self, start: usize) -> (Kind, usize) {
        if self.byte(start) == b'0' && self.byte(start + 1) == b'x' && self.byte(start + 2).is_ascii_hexdigit() {
            return (
                Kind::Integer,
                start + 2 + self.text[start + 2..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count(),
            );
        }
        let mut end = self.skip_digits(start + 1);
        if self.byte(end) != b'.' {
            return (Kind::Integer, end);
        }
        end = self.skip_digits(end + 1);
        if matches!(self.byte(end), b'e' | b'E') {
            let digits = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if self.byte(digits).is_ascii_digit() {
                end = self.skip_digits(digits);
            }
        }
        (Kind::Float, end)
    }

    /// An invalid string ends where its fault is.
    #[inline(never)]
    fn string(&self, kind: Kind, mut at: usize) -> (Kind, usize) {
        loop {
            let Some(length) = memchr::memchr3(b'"', b'\\', b'\n', &self.text[at..]) else {
                return (Kind::Invalid, self.text.len());
            };
            at += length;
            match (self.text[at], self.byte(at + 1)) {
                (b'"', _) => return (kind, at + 1),
                (b'\\', b'"' | b'\\' | b'n' | b't') => at += 2,
                (b'\\', high) if high.is_ascii_hexdigit() && self.byte(at + 2).is_ascii_hexdigit() => at += 3,
                _ => return (Kind::Invalid, at),
            }
        }
    }

    /// Where and why the current token is invalid.
    #[cold]
    pub fn fault(&self) -> (usize, String) {
        let (offset, message) = match self.token() {
            [b'"', ..] | [b'@', b'"', ..] if self.byte(self.end) == b'\\' => {
                (self.end, "unknown escape in string literal")
            }
            [b'"', ..] | [b'@', b'"', ..] => {
                (self.end - usize::from(self.token().ends_with(b"\r")), "expected '\"' in string literal")
            }
            b"@" => (self.end, "@ identifier expected to start with letter or '_'"),
            b"#" => (self.start, "invalid attribute name"),
            b"%" => (self.start, "invalid SSA name"),
            b"^" => (self.start, "invalid block name"),
            b"!" => (self.start, "invalid type identifier"),
            b"." => (self.end, "expected three consecutive dots for an ellipsis"),
            _ => {
                let character = mlirs_source::describe_character(&self.text[self.start..]);
                return (self.start, format!("unexpected character: {character}"));
            }
        };
        (offset, message.to_owned())
    }
}

/// The content of a string token, quotes included in `token`.
pub(crate) fn unescape(token: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    let quoted = &token[1..token.len() - 1];
    if memchr::memchr(b'\\', quoted).is_none() { quoted.into() } else { mlirs_ir::unescape(quoted).into() }
}
