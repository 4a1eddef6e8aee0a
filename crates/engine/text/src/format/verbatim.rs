//! Keeping the text of a type or attribute whose syntax is C++.

use mlirs_ir::{KeptText, Result};

use crate::{Mark, Parser};

/// How far the text reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// `!dialect.mnemonic<…>`: one bracketed group, if it follows at once.
    Pretty,
    /// `!dialect<mnemonic …>`: up to the closing bracket.
    Enclosed,
    /// In a format, with no prefix: one bracketed group or one token.
    Stripped,
}

/// Reads the text that starts at `start`.
pub(super) fn read(p: &mut Parser<'_>, start: usize, reach: Reach) -> Result<KeptText> {
    let text = p.lexer.text;
    let is_bracket = |at: usize| matches!(text.get(at), Some(b'<' | b'(' | b'[' | b'{'));
    if reach == Reach::Pretty && text.get(start) != Some(&b'<') {
        return p.kept_text(start..start);
    }
    if reach == Reach::Stripped && !is_bracket(start) {
        let token = p.lexer.span();
        p.lexer.advance();
        return p.kept_text(token);
    }
    let (mut at, mut depth) = (start, 0usize);
    loop {
        match text.get(at) {
            None => return Err(p.error_at(Mark(start), "unbalanced '<' character in pretty dialect name")),
            Some(b'-') if text.get(at + 1) == Some(&b'>') => at += 2,
            Some(b'>' | b')' | b']' | b'}') if depth == 0 => break,
            Some(b'>' | b')' | b']' | b'}') => {
                (at, depth) = (at + 1, depth - 1);
                if depth == 0 && reach != Reach::Enclosed {
                    break;
                }
            }
            Some(b'"') => {
                p.lexer.resume_at(at);
                at = p.lexer.end.max(at + 1);
            }
            Some(_) => (at, depth) = (at + 1, depth + usize::from(is_bracket(at))),
        }
    }
    p.lexer.resume_at(at);
    p.kept_text(start..at)
}
