//! Definitions, references, and the symbols of a document.

use gen_lsp_types::{DocumentSymbol, Location, SymbolKind};
use mlirs::Position;
use serde_json::{Value, json};

use super::chunk::Chunk;
use super::names::{Defined, Meaning};
use crate::files::Files;

/// Deeper symbols are listed beside their parents: clients limit the depth of a message.
const MAX_SYMBOL_DEPTH: usize = 24;

/// That of a name, or the `def` of an op, type or attribute of a loaded dialect.
pub fn definition(chunk: &Chunk, offset: usize, uri: &str, files: &Files) -> Option<Location> {
    let token = chunk.token_at(offset)?;
    if let Some(defined) = chunk.names.at(token) {
        return Some(Location { uri: uri.to_owned().into(), range: chunk.range_of(defined.token) });
    }
    let (dialect, origin) = match chunk.op_named_by(token) {
        Some(op) => (op.kind?.dialect()?, op.kind?.spec()?.origin),
        None => chunk.definition_named_by(token).map(|it| (it.dialect(), it.spec().origin))?,
    };
    let file = (origin.line > 0).then(|| dialect.spec().file_of(origin))?;
    let (uri, text) = files.named(file)?;
    Some(Location { uri: uri.into(), range: text.range_of(&Position::new(file, origin.line, origin.column)) })
}

pub fn references(chunk: &Chunk, offset: usize, uri: &str, with_definition: bool) -> Option<Vec<Location>> {
    let defined = chunk.names.at(chunk.token_at(offset)?)?;
    let tokens = chunk.names.occurrences(defined).filter(|&token| with_definition || token != defined.token);
    Some(tokens.map(|token| Location { uri: uri.to_owned().into(), range: chunk.range_of(token) }).collect())
}

pub fn highlights(chunk: &Chunk, offset: usize) -> Value {
    let defined = chunk.token_at(offset).and_then(|token| chunk.names.at(token));
    let tokens = defined.into_iter().flat_map(|defined| chunk.names.occurrences(defined));
    tokens.map(|token| json!({"range": chunk.range_of(token)})).collect()
}

/// The symbols and aliases, nested as they are written.
pub fn symbols(chunk: &Chunk) -> Vec<DocumentSymbol> {
    let mut flat: Vec<_> = chunk.names.defined.iter().filter_map(|defined| symbol(chunk, defined)).collect();
    flat.sort_by_key(|symbol| (symbol.range.start.line, symbol.range.start.character));
    let mut roots = Vec::new();
    for symbol in flat {
        nest(&mut roots, symbol, 0);
    }
    roots
}

fn nest(siblings: &mut Vec<DocumentSymbol>, symbol: DocumentSymbol, depth: usize) {
    let end = |symbol: &DocumentSymbol| (symbol.range.end.line, symbol.range.end.character);
    match siblings.last_mut().filter(|last| end(&symbol) <= end(last) && depth < MAX_SYMBOL_DEPTH) {
        Some(parent) => nest(parent.children.get_or_insert_default(), symbol, depth + 1),
        None => siblings.push(symbol),
    }
}

#[allow(deprecated, reason = "the field `deprecated` must be given")]
fn symbol(chunk: &Chunk, defined: &Defined) -> Option<DocumentSymbol> {
    let (span, kind, detail) = match defined.meaning {
        Meaning::Value(_) | Meaning::Block => return None,
        Meaning::Alias(alias) => {
            let kind = if defined.name.starts_with('!') { SymbolKind::TypeParameter } else { SymbolKind::Constant };
            (&chunk.outline.aliases[alias], kind, None)
        }
        Meaning::Symbol { op } => {
            let op = &chunk.outline.ops[op];
            let kind = match op.kind.map(|kind| kind.flags()) {
                Some(flags) if flags.is_function => SymbolKind::Function,
                Some(flags) if flags.is_symbol_table => SymbolKind::Module,
                _ => SymbolKind::Variable,
            };
            (&op.span, kind, op.kind.map(|kind| kind.as_str().to_owned()))
        }
    };
    Some(DocumentSymbol {
        name: defined.name.clone(),
        detail,
        kind,
        tags: None,
        deprecated: None,
        range: chunk.text.range(span.clone()),
        selection_range: chunk.range_of(defined.token),
        children: None,
    })
}
