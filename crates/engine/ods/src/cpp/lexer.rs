//! Splits C++ text into tokens.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or keyword, or a placeholder such as `$_self`.
    Word,
    Number,
    /// With its quotes.
    String,
    Punctuation,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// `>>` is not among them, because it also closes two templates.
const PAIRS: [&str; 16] =
    ["::", "->", "&&", "||", "==", "!=", "<=", ">=", "<<", "++", "--", "+=", "-=", "*=", "|=", "&="];

pub(super) fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let (kind, length) = match first {
            _ if first.is_whitespace() => (None, first.len_utf8()),
            '/' if rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => (None, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            'a'..='z' | 'A'..='Z' | '_' | '$' => (Some(Kind::Word), word_length(rest)),
            '0'..='9' => (Some(Kind::Number), number_length(rest)),
            '"' | '\'' => (Some(Kind::String), quoted_length(rest, first)),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Some(Kind::Punctuation), 2),
            _ => (Some(Kind::Punctuation), first.len_utf8()),
        };
        if let Some(kind) = kind {
            tokens.push(Token { kind, text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

fn word_length(text: &str) -> usize {
    1 + text.bytes().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

fn number_length(text: &str) -> usize {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let mut previous = 0;
    text.bytes()
        .take_while(|&byte| {
            let follows_exponent = !is_hex && matches!(std::mem::replace(&mut previous, byte), b'e' | b'E');
            byte.is_ascii_alphanumeric()
                || matches!(byte, b'.' | b'\'')
                || follows_exponent && matches!(byte, b'+' | b'-')
        })
        .count()
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (position, character) in text.char_indices().skip(1) {
        if character == quote && !is_escaped {
            return position + 1;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    text.len()
}

/// The text that a string literal stands for.
pub(super) fn string_value(literal: &str) -> Option<String> {
    let mut characters = literal.strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut value = String::new();
    while let Some(character) = characters.next() {
        value.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                escaped @ ('\\' | '"' | '\'') => escaped,
                _ => return None,
            },
            _ => character,
        });
    }
    Some(value)
}

pub(super) fn integer_value(literal: &str) -> Option<u64> {
    let literal = literal.to_ascii_lowercase().replace('\'', "");
    let digits = literal.trim_end_matches(['u', 'l']);
    match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(hex), _) => u64::from_str_radix(hex, 16).ok(),
        (_, Some(binary)) => u64::from_str_radix(binary, 2).ok(),
        _ => u64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

pub(super) fn float_value(literal: &str) -> Option<f64> {
    match literal.strip_suffix(['f', 'F']) {
        Some(single) => single.parse::<f32>().ok().map(f64::from),
        None => literal.parse().ok(),
    }
}
