//! What can be written at the cursor. The editor narrows the list as the user types.

use gen_lsp_types::{CompletionItem, CompletionItemKind as ItemKind, CompletionItemTextEdit, TextEdit};
use mlirs::{Definition, Dialect, OpName};

use super::chunk::Chunk;
use super::hover::types_of;
use super::names::{Defined, Meaning, symbol_scopes};
use super::rename::written;

const BUILTIN_TYPES: &str = "i1 i8 i16 i32 i64 index f16 bf16 f32 f64 none tensor memref vector complex tuple";
const BUILTIN_ATTRIBUTES: &str =
    "true false unit dense dense_resource sparse array affine_map affine_set strided distinct loc";

/// A label, its kind, and a few words on it.
type Offer = (String, ItemKind, Option<String>);

pub fn complete(chunk: &Chunk, offset: usize) -> Vec<CompletionItem> {
    let comment = chunk.comments[..chunk.comments.partition_point(|comment| comment.span.start < offset)].last();
    if comment.is_some_and(|comment| offset <= comment.span.end) {
        return Vec::new();
    }
    let before = &chunk.text.as_str()[..offset];
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_$.".contains(character);
    let with_sigil = before.trim_end_matches(|it| is_in_word(it) || it == '-').strip_suffix(['%', '^', '@', '!', '#']);
    let (before, typed) = before.split_at(with_sigil.unwrap_or(before.trim_end_matches(is_in_word)).len());
    let region = chunk.region_at(offset);
    let offers = match typed.chars().next() {
        Some('%') => values(chunk, region, before.len()),
        Some('^') => named(chunk, [region], '^', ItemKind::Reference),
        Some('@') => named(chunk, symbol_scopes(chunk, region), '@', ItemKind::Function),
        Some('!') => definitions(chunk, '!', ItemKind::Class, Dialect::types),
        Some('#') => definitions(chunk, '#', ItemKind::Constant, Dialect::attributes),
        Some('0'..='9') => Vec::new(),
        _ if is_before_op_name(before) || chunk.token_at(offset).is_some_and(|it| chunk.op_named_by(it).is_some()) => {
            ops(chunk, region, typed)
        }
        _ => keywords(BUILTIN_TYPES, ItemKind::Class).chain(keywords(BUILTIN_ATTRIBUTES, ItemKind::Keyword)).collect(),
    };
    let range = chunk.text.range(before.len()..offset);
    let item = |(label, kind, detail): Offer| CompletionItem {
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: label.clone() })),
        label,
        kind: Some(kind),
        detail: detail.filter(|detail| !detail.is_empty()),
        ..CompletionItem::default()
    };
    let mut items: Vec<_> = offers.into_iter().map(item).collect();
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items.dedup_by(|a, b| a.label == b.label);
    items
}

/// Whether the line so far is empty, or names results.
fn is_before_op_name(before: &str) -> bool {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    let line = line.strip_suffix('"').unwrap_or(line).trim_start_matches('\u{feff}').trim();
    let is_result = |name: &str| name.trim().starts_with('%') && !name.contains(['=', '(']);
    line.is_empty() || line.strip_suffix('=').is_some_and(|results| results.split(',').all(is_result))
}

fn keywords(words: &'static str, kind: ItemKind) -> impl Iterator<Item = Offer> {
    words.split(' ').map(move |word| (word.into(), kind, None))
}

/// Those that are defined above `start`, and that no isolated op cuts off.
fn values(chunk: &Chunk, region: usize, start: usize) -> Vec<Offer> {
    let regions = std::iter::successors(Some(region), |&region| {
        let owner = chunk.owner_of(region)?;
        (!owner.kind.is_some_and(|kind| kind.flags().is_isolated)).then_some(owner.region)
    });
    let ops = &chunk.outline.ops;
    let is_offered = |defined: &&Defined| {
        let at = chunk.tokens[defined.token].span.start;
        let op = ops[..ops.partition_point(|op| op.span.start <= at)].last();
        let is_own_result = op.is_some_and(|op| at < op.name.start && start < op.span.end);
        matches!(defined.meaning, Meaning::Value(_)) && at < start && !is_own_result
    };
    let defined = regions.flat_map(|region| chunk.names.in_region(region)).filter(is_offered);
    defined.map(|defined| (defined.name.clone(), ItemKind::Variable, types_of(chunk, defined))).collect()
}

fn named(chunk: &Chunk, regions: impl IntoIterator<Item = usize>, sigil: char, kind: ItemKind) -> Vec<Offer> {
    let defined = regions.into_iter().flat_map(|region| chunk.names.in_region(region));
    defined
        .filter(|defined| defined.name.starts_with(sigil))
        .map(|defined| (written(&defined.name), kind, None))
        .collect()
}

/// The aliases, and the types or attributes of every dialect.
fn definitions(chunk: &Chunk, sigil: char, kind: ItemKind, of: fn(Dialect) -> &'static [Definition]) -> Vec<Offer> {
    let dialects = chunk.cx.dialect_names().filter(|&name| name != "builtin").filter_map(|name| chunk.cx.dialect(name));
    let definitions = dialects.flat_map(of).filter(|definition| definition.spec().mnemonic.is_some());
    let offers = definitions.map(|it| (format!("{sigil}{}", it.name()), kind, Some(it.spec().docs.summary.clone())));
    offers.chain(named(chunk, [0], sigil, kind)).collect()
}

/// After a dot, the ops of that dialect. Before it, the dialects and the ops that need no prefix here.
fn ops(chunk: &Chunk, region: usize, typed: &str) -> Vec<Offer> {
    let offers = |dialect: &str, label: fn(OpName) -> &'static str| {
        let ops = chunk.cx.dialect(dialect).map_or(&[][..], Dialect::ops);
        ops.iter().map(move |&op| (label(op).into(), ItemKind::Method, op.spec().map(|spec| spec.docs.summary.clone())))
    };
    if let Some((dialect, _)) = typed.split_once('.') {
        return offers(dialect, OpName::as_str).collect();
    }
    let dialects = chunk.cx.dialect_names().map(|name| (name.into(), ItemKind::Module, None));
    dialects.chain(offers(chunk.outline.regions[region].default_dialect, OpName::short_name)).collect()
}
