//! The tokens of one file.

use super::token::{KEYWORDS, Token};
use crate::error::{Error, Result, bail};
use crate::sources::Loc;
use crate::store::{Operator, Symbols};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    IfDef,
    IfNotDef,
    Else,
    EndIf,
}

pub(super) enum Scanned {
    Token(Token),
    Directive(Directive),
}

pub(super) struct Scanner<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// The location of the start of `text`.
    pub start: Loc,
}

pub(super) fn is_identifier(text: &[u8]) -> bool {
    matches!(text, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]) && Scanner { text, at: 0, start: Loc(0) }.word() == text
}

impl<'a> Scanner<'a> {
    pub fn loc(&self) -> Loc {
        Loc(self.start.0 + self.at as u32)
    }

    /// The byte `ahead` bytes from here, or 0 after the end.
    pub fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.text.len() { self.text[self.at + ahead] } else { 0 }
    }

    pub fn next(&mut self, symbols: &mut Symbols) -> Result<(Scanned, Loc)> {
        let starts_line = self.at == 0;
        let starts_line = self.skip_blanks()? || starts_line;
        let loc = self.loc();
        if starts_line && let Some(directive) = self.directive() {
            return Ok((Scanned::Directive(directive), loc));
        }
        match self.token(symbols) {
            Ok(token) => Ok((Scanned::Token(token), loc)),
            Err(error) => Err(error.at(loc)),
        }
    }

    /// Skips white space and comments, and tells whether a line ended among them.
    pub fn skip_blanks(&mut self) -> Result<bool> {
        let mut has_newline = false;
        while self.at < self.text.len() {
            match self.text[self.at] {
                b' ' | b'\t' => self.at += 1,
                b'\n' | b'\r' => {
                    self.at += 1;
                    has_newline = true;
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => self.skip_block_comment()?,
                _ => break,
            }
        }
        Ok(has_newline)
    }

    /// Goes to the line's terminator.
    pub fn skip_line(&mut self) {
        self.at = memchr::memchr2(b'\n', b'\r', &self.text[self.at..]).map_or(self.text.len(), |end| self.at + end);
    }

    pub fn skip_block_comment(&mut self) -> Result<()> {
        let (opening, mut depth) = (self.loc(), 0);
        while self.at < self.text.len() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => depth += 1,
                (b'*', b'/') => depth -= 1,
                _ => {
                    self.at += 1;
                    continue;
                }
            }
            self.at += 2;
            if depth == 0 {
                return Ok(());
            }
        }
        bail!(at opening, "unterminated comment")
    }

    /// Takes a preprocessor directive, if one is next.
    pub fn directive(&mut self) -> Option<Directive> {
        if self.peek(0) != b'#' {
            return None;
        }
        let mut ahead = Scanner { at: self.at + 1, ..*self };
        let directive = match ahead.word() {
            b"define" => Directive::Define,
            b"ifdef" => Directive::IfDef,
            b"ifndef" => Directive::IfNotDef,
            b"else" => Directive::Else,
            b"endif" => Directive::EndIf,
            _ => return None,
        };
        matches!((ahead.peek(0), ahead.peek(1)), (0 | b' ' | b'\t' | b'\n' | b'\r', _) | (b'/', b'/' | b'*')).then(
            || {
                self.at = ahead.at;
                directive
            },
        )
    }

    /// Takes letters, digits and underscores.
    pub fn word(&mut self) -> &'a [u8] {
        let (text, start) = (self.text, self.at);
        let mut end = start;
        while end < text.len() && matches!(text[end], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') {
            end += 1;
        }
        self.at = end;
        &text[start..end]
    }

    fn token(&mut self, symbols: &mut Symbols) -> Result<Token> {
        if self.at == self.text.len() {
            return Ok(Token::End);
        }
        Ok(match (self.peek(0), self.peek(1)) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => self.identifier(symbols),
            (b'0'..=b'9', _) | (b'-' | b'+', b'0'..=b'9') => match self.number()? {
                Some(number) => number,
                None => self.identifier(symbols),
            },
            (b'"', _) => self.string(symbols)?,
            (b'[', b'{') => self.code(symbols)?,
            (b'!', _) => self.bang()?,
            (b'$', b'a'..=b'z' | b'A'..=b'Z' | b'_') => {
                self.at += 1;
                Token::DagName(symbols.intern(self.word()))
            }
            (b'$', _) => bail!("invalid variable name"),
            (b'.', b'.') if self.peek(2) == b'.' => {
                self.at += 3;
                Token::Ellipsis
            }
            (b'.', b'.') => bail!("invalid '..' punctuation"),
            (mark @ (b'(' | b')' | b'+'..=b'.' | b':'..=b'?' | b'[' | b']' | b'{' | b'}' | b'#'), _) => {
                self.at += 1;
                Token::Punctuation(mark)
            }
            _ => bail!("unexpected character: {}", mlirs_source::describe_character(&self.text[self.at..])),
        })
    }

    fn identifier(&mut self, symbols: &mut Symbols) -> Token {
        let symbol = symbols.intern(self.word());
        let index = symbol.0 as usize;
        if index < KEYWORDS.len() { Token::Keyword(KEYWORDS[index].0) } else { Token::Identifier(symbol) }
    }

    /// `None` for an identifier that starts with digits, such as `2d`.
    fn number(&mut self) -> Result<Option<Token>> {
        let sign = self.peek(0);
        let (radix, prefix) = match (sign, self.peek(1), self.peek(2)) {
            (b'0', b'x', digit) if digit.is_ascii_hexdigit() => (16, 2),
            (b'0', b'b', b'0' | b'1') => (2, 2),
            (b'-' | b'+', ..) => (10, 1),
            _ => (10, 0),
        };
        let (mut length, mut magnitude) = (prefix, Some(0_u64));
        while let Some(digit) = (self.peek(length) as char).to_digit(radix) {
            magnitude = magnitude.and_then(|so_far| so_far.checked_mul(radix.into())?.checked_add(digit.into()));
            length += 1;
        }
        if prefix == 0 && matches!(self.peek(length), b'a'..=b'z' | b'A'..=b'Z' | b'_') {
            return Ok(None);
        }
        self.at += length;
        Ok(Some(match magnitude {
            Some(magnitude) if radix == 2 => Token::Binary(magnitude as i64, (length - prefix) as u32),
            Some(magnitude) if sign != b'-' => Token::Int(magnitude as i64),
            Some(magnitude) if magnitude <= 1 << 63 => Token::Int((magnitude as i64).wrapping_neg()),
            _ => bail!("number out of range"),
        }))
    }

    fn string(&mut self, symbols: &mut Symbols) -> Result<Token> {
        let text = self.text;
        let mut unescaped = Vec::new();
        self.at += 1;
        loop {
            let start = self.at;
            while self.at < text.len() && !matches!(text[self.at], b'"' | b'\\' | b'\n' | b'\r') {
                self.at += 1;
            }
            if unescaped.is_empty() && self.peek(0) == b'"' {
                self.at += 1;
                return Ok(Token::String(symbols.intern(&text[start..self.at - 1])));
            }
            unescaped.extend_from_slice(&text[start..self.at]);
            match (self.peek(0), self.peek(1)) {
                (b'"', _) => {
                    self.at += 1;
                    return Ok(Token::String(symbols.intern(&unescaped)));
                }
                (b'\\', quoted @ (b'\\' | b'\'' | b'"')) => unescaped.push(quoted),
                (b'\\', b't') => unescaped.push(b'\t'),
                (b'\\', b'n') => unescaped.push(b'\n'),
                (b'\\', _) => bail!(at self.loc(), "invalid escape in string literal"),
                (0, _) => bail!("end of file in string literal"),
                _ => bail!("end of line in string literal"),
            }
            self.at += 2;
        }
    }

    fn code(&mut self, symbols: &mut Symbols) -> Result<Token> {
        let rest = &self.text[self.at + 2..];
        let Some(length) = memchr::memchr_iter(b'}', rest).find(|&at| rest.get(at + 1) == Some(&b']')) else {
            bail!("unterminated code block");
        };
        self.at += length + 4;
        Ok(Token::Code(symbols.intern(&mlirs_source::with_line_feeds(&rest[..length]))))
    }

    fn bang(&mut self) -> Result<Token> {
        self.at += 1;
        let name = std::str::from_utf8(self.word()).unwrap_or_default();
        Operator::from_name(name).map(Token::Bang).ok_or_else(|| {
            Error::new(format!("unknown operator '!{name}'")).suggest(name, Operator::NAMES.iter().copied())
        })
    }
}
