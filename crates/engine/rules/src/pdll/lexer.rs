//! The tokens of PDLL.

use mlirs_source::{Diagnostic, Position, describe_character};

use crate::Result;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A name, a keyword or a number.
    Word(String),
    /// `"…"` or `[{…}]`.
    String(String),
    Punctuation(&'static str),
    End,
}

const PUNCTUATION: &[&str] = &["#include", "->", "=>", "(", ")", "{", "}", "[", "]", "<", ">", ",", ";", ":", ".", "="];

/// The tokens of a file, the last of which is its end.
pub(super) fn tokens(file: &str, text: &str) -> Result<Vec<(Token, Position)>> {
    let mut tokens = Vec::new();
    let (mut rest, mut line, mut column) = (text, 1, 1);
    while let Some(first) = rest.chars().next() {
        let position = || Position::new(file, line, column);
        let error = |message: &str| Diagnostic::error(message).at(position());
        let until = |is_past: fn(char) -> bool| rest.find(is_past).unwrap_or(rest.len());
        let (token, length) = if first.is_whitespace() {
            (None, until(|c| !c.is_whitespace()))
        } else if rest.starts_with("//") {
            (None, until(|c| c == '\n' || c == '\r'))
        } else if first.is_ascii_alphanumeric() || first == '_' {
            let length = until(|c| !c.is_ascii_alphanumeric() && c != '_');
            (Some(Token::Word(rest[..length].to_owned())), length)
        } else if let Some(code) = rest.strip_prefix("[{") {
            let length = code.find("}]").ok_or_else(|| error("expected '}]' to end this code"))?;
            (Some(Token::String(code[..length].to_owned())), length + 4)
        } else if first == '"' {
            let (text, length) = string(rest).map_err(error)?;
            (Some(Token::String(text)), length)
        } else {
            let known = PUNCTUATION.iter().find(|known| rest.starts_with(**known));
            let known = known
                .ok_or_else(|| error(&format!("unexpected character: {}", describe_character(rest.as_bytes()))))?;
            (Some(Token::Punctuation(known)), known.len())
        };
        tokens.extend(token.map(|token| (token, position())));
        let (passed, after) = rest.split_at(length);
        match passed.rfind('\n') {
            Some(last) => (line, column) = (line + passed.matches('\n').count() as u32, (length - last) as u32),
            None => column += length as u32,
        }
        rest = after;
    }
    tokens.push((Token::End, Position::new(file, line, column)));
    Ok(tokens)
}

/// The value and the length of the string literal that `text` starts with.
fn string(text: &str) -> std::result::Result<(String, usize), &'static str> {
    let mut value = Vec::new();
    let mut rest = &text.as_bytes()[1..];
    loop {
        let hex = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or_default() as u8;
        let (byte, after) = match rest {
            [b'"', after @ ..] => {
                let value = String::from_utf8(value).map_err(|_| "this string is not UTF-8")?;
                return Ok((value, text.len() - after.len()));
            }
            [] | [b'\n', ..] => return Err("expected '\"' in string literal"),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte @ (b'"' | b'\\'), after @ ..] => (*byte, after),
            [b'\\', high, low, after @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (hex(high) << 4 | hex(low), after)
            }
            [b'\\', ..] => return Err("unknown escape in string literal"),
            [byte, after @ ..] => (*byte, after),
        };
        value.push(byte);
        rest = after;
    }
}
