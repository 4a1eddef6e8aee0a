//! Keeping the text of a type or attribute whose syntax is C++.

use mlirs_ir::{Name, Result};

use crate::lexer::Kind;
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

/// Reads the text that starts at `start`. Aliases in it are written out, since their definitions are not kept.
pub(super) fn read(p: &mut Parser<'_>, start: usize, reach: Reach) -> Result<Name> {
    let text = p.lexer.text;
    let is_bracket = |at: usize| matches!(text.get(at), Some(b'<' | b'(' | b'[' | b'{'));
    if reach == Reach::Pretty && text.get(start) != Some(&b'<') {
        return Ok(Name::new(""));
    }
    if reach == Reach::Stripped && !is_bracket(start) {
        let token = p.lexer.token();
        p.lexer.advance();
        return Ok(Name::new(token));
    }
    let (mut kept, mut copied, mut at, mut depth) = (Vec::new(), start, start, 0usize);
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
            Some(b'"' | b'#' | b'!') => {
                p.lexer.resume_at(at);
                let (kind, end) = (p.lexer.kind, p.lexer.end);
                let is_alias = !p.lexer.token().contains(&b'.') && text.get(end) != Some(&b'<');
                let expansion = match kind {
                    Kind::Hash if is_alias => p.attribute().ok().map(|attribute| attribute.to_string()),
                    Kind::Bang if is_alias => p.ty().ok().map(|ty| ty.to_string()),
                    _ => None,
                };
                if let Some(expansion) = expansion {
                    kept.extend_from_slice(&text[copied..at]);
                    kept.extend_from_slice(expansion.as_bytes());
                    copied = end;
                }
                at = end.max(at + 1);
            }
            Some(_) => (at, depth) = (at + 1, depth + usize::from(is_bracket(at))),
        }
    }
    kept.extend_from_slice(&text[copied..at]);
    p.lexer.resume_at(at);
    Ok(Name::new(mlirs_source::with_line_feeds(&kept)))
}
