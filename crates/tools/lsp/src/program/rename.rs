//! Renaming a value, block, symbol or alias. A name that would change what the text means is refused.

use gen_lsp_types::TextEdit;
use mlirs_text::tokens::{Kind, tokens};
use serde_json::{Value, json};

use super::chunk::Chunk;
use super::names::{Defined, Meaning};

/// What the editor is to offer for editing: the name without its sigil.
pub fn prepare(chunk: &Chunk, offset: usize) -> Option<Value> {
    let token = chunk.token_at(offset)?;
    let name = &chunk.names.at(token)?.name;
    Some(json!({"range": chunk.range_of(token), "placeholder": name[1..]}))
}

pub fn rename(chunk: &Chunk, offset: usize, new: &str) -> Result<Vec<TextEdit>, String> {
    let defined = chunk.token_at(offset).and_then(|token| chunk.names.at(token));
    let defined = defined.ok_or("only a value, block, symbol or alias that is defined here can be renamed")?;
    let sigil = &defined.name[..1];
    let bare = new.strip_prefix(sigil).unwrap_or(new);
    let name = format!("{sigil}{bare}");
    let is_valid = match defined.meaning {
        Meaning::Symbol { .. } => !bare.is_empty(),
        Meaning::Alias(_) => is_one_token(&name) && !name.contains('.'),
        Meaning::Value(_) | Meaning::Block => is_one_token(&name),
    };
    if !is_valid {
        return Err(format!("'{name}' is not a valid name"));
    }
    if name != defined.name && is_taken(chunk, defined, &name) {
        return Err(format!("'{name}' is already in use"));
    }
    let edit = |token: usize| {
        let is_string = chunk.tokens[token].kind == Kind::String;
        TextEdit { range: chunk.range_of(token), new_text: if is_string { quoted(bare) } else { written(&name) } }
    };
    Ok(chunk.names.occurrences(defined).map(edit).collect())
}

fn is_one_token(name: &str) -> bool {
    tokens(name.as_bytes(), 0).next().is_some_and(|token| token.kind != Kind::Invalid && token.span.len() == name.len())
}

fn quoted(text: &str) -> String {
    let escaped = |character: char| match character {
        '"' | '\\' | '\0'..' ' => format!("\\{:02X}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// A name with its sigil, as the text must have it.
pub fn written(name: &str) -> String {
    match name.strip_prefix('@') {
        Some(bare) if bare.starts_with('"') || !is_one_token(name) => format!("@{}", quoted(bare)),
        _ => name.into(),
    }
}

fn is_taken(chunk: &Chunk, defined: &Defined, name: &str) -> bool {
    let is_inside = |inner: usize, outer: usize| chunk.enclosing(inner).any(|region| region == outer);
    let own: Vec<usize> = match defined.meaning {
        Meaning::Value(value) => {
            let start = chunk.outline.values[value].start;
            chunk.outline.values.iter().filter(|it| it.start == start).map(|it| it.region).collect()
        }
        _ => return chunk.names.regions_with(name).any(|region| region == defined.region),
    };
    chunk.names.regions_with(name).any(|other| own.iter().any(|&own| is_inside(own, other) || is_inside(other, own)))
}
