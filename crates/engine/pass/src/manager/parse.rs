//! The text of a pipeline: `builtin.module(func.func(cse,canonicalize{top-down=false}))`.

use mlirs_ir::{Diagnostic, Result};

use super::{PassManager, PassRegistry};

/// How deep the brackets of a pipeline may nest.
const MAX_PIPELINE_DEPTH: usize = 128;

/// Splits at the separators that are outside all brackets and quotes, and checks that those balance.
pub(super) fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>> {
    let malformed = |why: String| Diagnostic::error(format!("{why} in the pass pipeline '{text}'"));
    let (mut parts, mut start, mut closers) = (Vec::new(), 0, Vec::new());
    for (offset, c) in text.char_indices() {
        match (c, closers.last()) {
            (_, Some(&closer)) if c == closer => drop(closers.pop()),
            (_, Some('"' | '\'')) => {}
            ('"' | '\'', _) => closers.push(c),
            ('(', _) => closers.push(')'),
            ('{', _) => closers.push('}'),
            (')' | '}', _) => return Err(malformed(format!("encountered extra closing '{c}'"))),
            (_, None) if is_separator(c) => {
                parts.push(&text[start..offset]);
                start = offset + c.len_utf8();
            }
            _ => {}
        }
        if closers.len() > MAX_PIPELINE_DEPTH {
            return Err(malformed(format!("nesting is deeper than the limit of {MAX_PIPELINE_DEPTH} levels")));
        }
    }
    if let Some(closer) = closers.last() {
        return Err(malformed(format!("missing closing '{closer}'")));
    }
    parts.push(&text[start..]);
    Ok(parts)
}

enum Element<'t> {
    Pass { name: &'t str, options: &'t str },
    Nested { anchor: &'t str, content: &'t str },
}

fn element(text: &str) -> Result<Element<'_>> {
    let Some(open) = text.find(['(', '{']) else { return Ok(Element::Pass { name: text, options: "" }) };
    let (name, is_nested) = (text[..open].trim(), text[open..].starts_with('('));
    let inside = text[open + 1..].strip_suffix(if is_nested { ')' } else { '}' });
    match inside.filter(|inside| !name.is_empty() && split_outside_brackets(inside, |_| false).is_ok()) {
        Some(content) if is_nested => Ok(Element::Nested { anchor: name, content }),
        Some(options) => Ok(Element::Pass { name, options }),
        None => Err(Diagnostic::error(format!("expected 'pass{{options}}' or 'op(passes)', but found '{text}'"))),
    }
}

impl PassManager {
    /// Reads a whole pipeline, which is wrapped in the name of the op that it runs on, or in `any`.
    pub fn parse(registry: &PassRegistry, text: &str) -> Result<Self> {
        let parts = split_outside_brackets(text, |c| c == ',')?;
        let (Element::Nested { anchor, content }, 1) = (element(parts[0].trim())?, parts.len()) else {
            let expected = "expected pass pipeline to be wrapped with the anchor operation type";
            return Err(Diagnostic::error(format!("{expected}, e.g. 'builtin.module(...)'")));
        };
        let mut manager = Self::on(anchor);
        manager.add_pipeline(registry, content)?;
        Ok(manager)
    }

    /// Adds the passes and nested pipelines of a comma-separated list.
    pub fn add_pipeline(&mut self, registry: &PassRegistry, text: &str) -> Result {
        if text.trim().is_empty() {
            return Ok(());
        }
        for part in split_outside_brackets(text, |c| c == ',')? {
            match element(part.trim())? {
                Element::Nested { anchor, content } => self.nest(anchor).add_pipeline(registry, content)?,
                Element::Pass { name, options } => {
                    if let Some((needed, anchor)) = registry.find(name)?.anchor().zip(self.anchor())
                        && needed != anchor
                    {
                        let message =
                            format!("the pass '{name}' is restricted to '{needed}', and cannot run on '{anchor}'");
                        return Err(Diagnostic::error(message).with_help(format!("nest it: {needed}({name})")));
                    }
                    self.add_named(registry, name, options)?;
                }
            }
        }
        Ok(())
    }
}
