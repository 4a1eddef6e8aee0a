//! Semantic tokens.

use gen_lsp_types::Position;
use mlirs_text::tokens::Kind;

use super::chunk::Chunk;
use super::names::Meaning;

/// In the order of [`Class`].
pub const TOKEN_TYPES: [&str; 11] = [
    "keyword",
    "variable",
    "parameter",
    "label",
    "function",
    "type",
    "enumMember",
    "property",
    "number",
    "string",
    "comment",
];
pub const TOKEN_MODIFIERS: [&str; 1] = ["definition"];

#[derive(Clone, Copy)]
enum Class {
    Op,
    Result,
    Argument,
    Block,
    Symbol,
    Type,
    Attribute,
    Key,
    Number,
    String,
    Comment,
}

/// Five numbers for each token, as the protocol has them.
pub fn semantic_tokens<'a>(chunks: impl Iterator<Item = &'a Chunk>) -> Vec<u32> {
    let mut data = Vec::new();
    let mut last = Position::default();
    for chunk in chunks {
        let code = chunk.tokens.iter().enumerate().filter_map(|(index, token)| {
            let is_definition = chunk.names.at(index).is_some_and(|defined| defined.token == index);
            Some((&token.span, classify(chunk, index)?, is_definition))
        });
        let mut all: Vec<_> = code.chain(chunk.comments.iter().map(|it| (&it.span, Class::Comment, false))).collect();
        all.sort_by_key(|(span, ..)| span.start);
        for (span, class, is_definition) in all {
            let gen_lsp_types::Range { start, end } = chunk.text.range(span.clone());
            // A string may hold a CR.
            if start.line != end.line {
                continue;
            }
            let right = start.character - if start.line == last.line { last.character } else { 0 };
            data.extend([
                start.line - last.line,
                right,
                end.character - start.character,
                class as u32,
                is_definition.into(),
            ]);
            last = start;
        }
    }
    data
}

fn classify(chunk: &Chunk, token: usize) -> Option<Class> {
    Some(match chunk.tokens[token].kind {
        Kind::Word | Kind::String if chunk.op_named_by(token).is_some() => Class::Op,
        Kind::Word if chunk.token(token + 1) == "=" => Class::Key,
        Kind::Word if is_builtin_type(chunk.token(token)) => Class::Type,
        Kind::Percent if is_argument(chunk, token) => Class::Argument,
        Kind::Percent => Class::Result,
        Kind::Caret => Class::Block,
        Kind::Symbol => Class::Symbol,
        Kind::Bang => Class::Type,
        Kind::Hash => Class::Attribute,
        Kind::Integer | Kind::Float => Class::Number,
        Kind::String => Class::String,
        _ => return None,
    })
}

/// A result is named before its op's name, and an argument anywhere else.
fn is_argument(chunk: &Chunk, token: usize) -> bool {
    let Some(Meaning::Value(value)) = chunk.names.at(token).map(|defined| defined.meaning) else { return false };
    let (start, ops) = (chunk.outline.values[value].start, &chunk.outline.ops);
    ops[..ops.partition_point(|op| op.span.start <= start)].last().is_none_or(|op| start > op.name.start)
}

/// Also with the end of a shape before it, as the lexer has the `x8xf32` of `4x8xf32`.
fn is_builtin_type(word: &str) -> bool {
    let word = word.trim_start_matches(|character: char| character == 'x' || character.is_ascii_digit());
    let width = ["i", "si", "ui", "f", "bf", "tf"].iter().filter_map(|prefix| word.strip_prefix(prefix));
    width.into_iter().any(|width| width.starts_with(|character: char| character.is_ascii_digit()))
        || matches!(word, "index" | "none" | "tensor" | "memref" | "vector" | "complex" | "tuple")
}
