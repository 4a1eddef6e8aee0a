//! Guessing where ops and regions start and end in text that does not parse, from the shape and indentation of lines.

use mlirs_ir::{Context, OpName};

use crate::lexer::{Kind, Lexer};

fn after<'s>(lexer: &Lexer<'s>) -> Lexer<'s> {
    let mut next = lexer.clone();
    next.advance();
    next
}

pub(super) fn starts_line(lexer: &Lexer<'_>) -> bool {
    lexer.previous_end == 0 || lexer.text[lexer.previous_end..lexer.start].contains(&b'\n')
}

fn leading_blanks(line: &[u8]) -> usize {
    line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// That of the token's line.
pub(super) fn indentation(lexer: &Lexer<'_>) -> usize {
    leading_blanks(&lexer.text[lexer.start + 1 - (lexer.column() as usize).max(1)..])
}

/// Whether a `}` with this indentation ends the more deeply indented lines that follow the token's own.
pub(super) fn is_closed_at(lexer: &Lexer<'_>, indentation: usize) -> bool {
    for line in lexer.text[lexer.start..].split(|&byte| byte == b'\n').skip(1) {
        let blanks = leading_blanks(line);
        match line.get(blanks) {
            None | Some(b'\r' | b'/' | b'^') => {}
            Some(_) if blanks > indentation => {}
            Some(&first) => return first == b'}' && blanks == indentation,
        }
    }
    false
}

/// The start of an op: `%a, %b:2 = name`.
pub(super) struct Head<'s> {
    pub results: Vec<&'s [u8]>,
    pub has_equals: bool,
    /// At what should be the op's name.
    pub name: Lexer<'s>,
}

impl<'s> Head<'s> {
    pub fn at(start: &Lexer<'s>) -> Self {
        // Each line of a long list of operands is looked at in turn, so the look ahead is bounded.
        const MAX_RESULTS: usize = 1024;
        let mut lexer = start.clone();
        let mut results = Vec::new();
        while lexer.kind == Kind::Percent && results.len() < MAX_RESULTS {
            results.push(lexer.token());
            lexer.advance();
            if lexer.only == b':' && after(&lexer).kind == Kind::Integer {
                lexer = after(&after(&lexer));
            }
            if lexer.only != b',' {
                break;
            }
            lexer.advance();
        }
        let has_equals = lexer.only == b'=' && !results.is_empty();
        if has_equals {
            lexer.advance();
        }
        Self { results, has_equals, name: lexer }
    }

    pub fn has_name(&self) -> bool {
        matches!(self.name.kind, Kind::Word | Kind::String) && (self.has_equals || self.results.is_empty())
    }

    pub fn kind(&self, cx: &Context, default_dialect: &str) -> Option<OpName> {
        let name = str::from_utf8(self.name.token()).ok().filter(|_| self.has_name())?.trim_matches('"');
        if name.contains('.') { cx.op_name(name) } else { cx.dialect(default_dialect)?.op(name) }
    }

    /// Whether little else looks like this.
    pub fn is_convincing(&self, cx: &Context, default_dialect: &str) -> bool {
        if !self.has_name() {
            return false;
        }
        let next = after(&self.name).only;
        if self.name.kind == Kind::String {
            return next == b'(';
        }
        !matches!(next, b'=' | b',') && (self.name.token().contains(&b'.') || self.kind(cx, default_dialect).is_some())
    }
}

/// Whether `#a =`, `!a =` or `{-#` is next.
pub(super) fn is_at_definition(lexer: &Lexer<'_>) -> bool {
    lexer.token() == b"{-#" || matches!(lexer.kind, Kind::Hash | Kind::Bang) && after(lexer).only == b'='
}

/// Whether the token is a `{` that ends its line, and that ops follow rather than the entries of a dictionary.
pub(super) fn opens_region(lexer: &Lexer<'_>) -> bool {
    let first = after(lexer);
    if lexer.only != b'{' || !starts_line(&first) {
        return false;
    }
    match first.kind {
        Kind::Caret | Kind::Percent => true,
        Kind::String => after(&first).only == b'(',
        Kind::Word => !matches!(after(&first).only, b'=' | b',' | b':'),
        _ => false,
    }
}
