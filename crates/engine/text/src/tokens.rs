//! A text as its tokens and comments, for tools that do not read it as IR.

use std::ops::Range;

pub use crate::lexer::Kind;
use crate::lexer::Lexer;

/// A token or a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// The tokens and comments of `text` from `start` on. Only spaces, line ends and NULs lie between them.
pub fn tokens(text: &[u8], start: usize) -> impl Iterator<Item = Token> + Clone + '_ {
    let mut lexer = Lexer::new(text, 1);
    lexer.resume_on_line(start);
    let mut at = start;
    std::iter::from_fn(move || {
        if let Some(spaces) = text[at..lexer.start].iter().position(|&byte| byte == b'/') {
            let start = at + spaces;
            at = memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length);
            return Some(Token { kind: Kind::Comment, span: start..at });
        }
        if lexer.kind == Kind::End {
            return None;
        }
        let token = Token { kind: lexer.kind, span: lexer.span() };
        at = lexer.end;
        lexer.advance();
        Some(token)
    })
}

/// The name in `@name`, `@"name"` or `"name"`, which is a valid token.
pub fn name_in(token: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    match token.strip_prefix(b"@").unwrap_or(token) {
        quoted @ [b'"', .., b'"'] => crate::lexer::unescape(quoted),
        bare => bare.into(),
    }
}
