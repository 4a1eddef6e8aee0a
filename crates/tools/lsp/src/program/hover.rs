//! What there is to say of the thing under the cursor, in Markdown.

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind};
use mlirs::{Definition, OpName};
use mlirs_text::tokens::Kind;

use super::chunk::Chunk;
use super::names::{Defined, Meaning};

/// Of a type or a definition that is quoted.
const MAX_QUOTE_BYTES: usize = 1000;

pub fn hover(chunk: &Chunk, offset: usize) -> Option<Hover> {
    let token = chunk.token_at(offset)?;
    let value = match (chunk.names.at(token), chunk.op_named_by(token)) {
        (Some(defined), _) => code("mlir", &name(chunk, token, defined)?),
        (None, Some(named)) => op(named.kind?)?,
        (None, None) => definition(chunk.definition_named_by(token)?),
    };
    let contents = Contents::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(chunk.range_of(token)) })
}

pub fn shortened(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_QUOTE_BYTES);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

/// A block of code, with a fence that nothing in it can close.
fn code(language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// A value's type, or the text that defines anything else.
fn name(chunk: &Chunk, token: usize, defined: &Defined) -> Option<String> {
    let line_from = |start: usize| {
        let line = chunk.text.slice(start..chunk.text.as_str().len()).lines().next().unwrap_or_default();
        shortened(line.trim_end_matches([' ', '{']))
    };
    Some(match defined.meaning {
        Meaning::Value(value) => {
            let types = &chunk.outline.values[value].types;
            let is_numbered = chunk.tokens.get(token + 1).is_some_and(|next| next.kind == Kind::Hash);
            match chunk.token(token + 1).get(1..).filter(|_| is_numbered).and_then(|digits| digits.parse().ok()) {
                Some(number) => {
                    format!("{}#{number} : {}", defined.name, shortened(&types.get::<usize>(number)?.to_string()))
                }
                None => format!("{} : {}", defined.name, types_of(chunk, defined)?),
            }
        }
        Meaning::Block => line_from(chunk.tokens[defined.token].span.start),
        Meaning::Symbol { op } => line_from(chunk.outline.ops[op].span.start),
        Meaning::Alias(alias) => shortened(chunk.text.slice(chunk.outline.aliases[alias].clone())),
    })
}

/// `None` if it is no value, or its op does not parse.
pub fn types_of(chunk: &Chunk, defined: &Defined) -> Option<String> {
    let Meaning::Value(value) = defined.meaning else { return None };
    let types: Vec<_> = chunk.outline.values[value].types.iter().map(ToString::to_string).collect();
    (!types.is_empty()).then(|| shortened(&types.join(", ")))
}

fn op(name: OpName) -> Option<String> {
    let (spec, dialect) = (name.spec()?, name.dialect()?);
    let description = mlirs::op_descriptions(dialect).remove(name.as_str()).unwrap_or_default();
    let parts = spec.parts().map(|part| {
        let constraint = &dialect.spec().constraint(spec.part_constraint(part)).summary;
        [spec.part_name(part).to_owned(), spec.part_kind(part), constraint.clone()]
    });
    Some(page(name.as_str(), &spec.docs, &description, parts.collect(), spec.format_text()))
}

fn definition(definition: Definition) -> String {
    let spec = definition.spec();
    let name = format!("{}{}", if definition.is_type() { '!' } else { '#' }, definition.name());
    let parameters = spec.parameters.iter().map(|it| [it.name.clone(), "parameter".into(), it.cpp_type.clone()]);
    page(&name, &spec.docs, &spec.docs.description, parameters.collect(), spec.format_text())
}

/// A summary and a description are Markdown already. Each part is a name, a kind and a constraint.
fn page(
    name: &str,
    docs: &mlirs_spec::Docs,
    description: &str,
    parts: Vec<[String; 3]>,
    format: Option<String>,
) -> String {
    let [first, second] = [0, 1].map(|column| parts.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let rows = parts.iter().map(|[name, kind, constraint]| format!("{name:first$}  {kind:second$}  {constraint}"));
    let table = rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n");
    let sections = [
        code("mlir", name),
        docs.summary.clone(),
        if table.is_empty() { table } else { code("text", &table) },
        format.filter(|it| !it.is_empty()).map(|it| format!("Syntax:\n\n{}", code("text", &it))).unwrap_or_default(),
        description.trim().to_owned(),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
}
