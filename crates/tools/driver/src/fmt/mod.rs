//! Indenting and spacing a file of IR.
//!
//! It works on tokens, so comments and names stay, and no dialect is needed. Every token keeps its line, so that
//! `expected-error @+2` and its like still hold. Text that a dialect may keep letter for letter is not touched.

mod layout;
mod spacing;

use mlirs::{Context, Diagnostic, Result, SourceFile, bytecode};

use self::layout::Layout;
use crate::split;

/// The formatted content of `file`, in the file's own encoding. It fails if brackets or quotes do not match.
pub fn format(cx: &Context, file: &SourceFile) -> Result<Vec<u8>> {
    if bytecode::is_bytecode(file.bytes()) {
        return Err(Diagnostic::error(format!("'{}' is bytecode, not text", file.name())));
    }
    let decoded = file.decoded()?;
    let text: &[u8] = decoded.bytes();
    let keeps_syntax_as_text = keeps_syntax_as_text(cx);
    let mut out = Vec::with_capacity(text.len());
    for chunk in split::ranges(text) {
        match Layout::new(cx, &text[chunk.clone()], keeps_syntax_as_text).run() {
            Ok(formatted) => out.extend(formatted),
            // It is a test of that very error.
            Err(_) if memchr::memmem::find(&text[chunk.clone()], b"expected-error").is_some() => {
                out.extend(&text[chunk]);
            }
            Err((offset, message)) => {
                let at = chunk.start + offset;
                return Err(Diagnostic::error(message).at(decoded.position(at..at)));
            }
        }
    }
    out.truncate(out.trim_ascii_end().len());
    if !out.is_empty() {
        let first_end = memchr::memchr(b'\n', text).map_or(&[][..], |at| &text[..at]);
        out.extend(if first_end.ends_with(b"\r") { &b"\r\n"[..] } else { b"\n" });
    }
    Ok(encoded_like(file.bytes(), out))
}

/// Whether a loaded type or attribute has its syntax in C++.
fn keeps_syntax_as_text(cx: &Context) -> bool {
    let loaded = cx.extensions().filter(|extension| extension.compiled_dialect().is_none());
    let dialects = loaded.filter_map(|extension| cx.dialect(extension.name())).filter(|dialect| dialect.is_loaded());
    let mut definitions = dialects.flat_map(|dialect| dialect.types().iter().chain(dialect.attributes()));
    definitions.any(|&definition| mlirs_text::missing_syntax(definition).is_some())
}

fn encoded_like(original: &[u8], text: Vec<u8>) -> Vec<u8> {
    let unit_bytes = match original {
        [0xEF, 0xBB, 0xBF, ..] => return [&original[..3], &text].concat(),
        [0xFF, 0xFE, ..] => u16::to_le_bytes,
        [0xFE, 0xFF, ..] => u16::to_be_bytes,
        _ => return text,
    };
    std::iter::once(0xFEFF).chain(String::from_utf8_lossy(&text).encode_utf16()).flat_map(unit_bytes).collect()
}
