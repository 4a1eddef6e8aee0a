//! The pipeline pane: flags of `mlirs opt`, the text of a pipeline, or both, with comments.
//!
//! Each pass is kept apart, with its place, so that it can run by itself and its errors can be underlined.

use std::ops::Range;

use mlirs::pass::{PassManager, PassRegistry};
use mlirs::text::PrintOptions;
use mlirs::{Diagnostic, Position, Result, SourceFile};

use crate::File;

const ROOT: &str = "builtin.module";
/// As for `--pass-pipeline`.
const MAX_DEPTH: usize = 128;
/// The page keeps the IR after each.
const MAX_PASSES: usize = 500;

/// One pass, and the kinds of op that lead to those that it runs on.
pub(crate) struct Scheduled<'t> {
    pub anchors: Vec<&'t str>,
    pub name: &'t str,
    options: &'t str,
    pub position: Position,
}

impl Scheduled<'_> {
    pub fn manager(&self, registry: &PassRegistry) -> Result<PassManager> {
        let mut manager = PassManager::on(ROOT);
        let nested = self.anchors.iter().fold(&mut manager, |outer, anchor| outer.nest(anchor));
        nested.add_named(registry, self.name, self.options).map_err(|error| error.at(self.position.clone()))?;
        Ok(manager)
    }
}

/// What the pane asks for, up to its first error.
#[derive(Default)]
pub(crate) struct Pipeline<'t> {
    pub passes: Vec<Scheduled<'t>>,
    pub allows_unregistered: bool,
    pub prints_locations: bool,
    prints_generic: bool,
    pub error: Option<Diagnostic>,
}

impl<'t> Pipeline<'t> {
    pub fn read(file: &'t File) -> Self {
        let mut reader = Reader { text: &file.text, source: file.source(), pipeline: Self::default() };
        let error = reader.list(0..file.text.len(), &mut Vec::new()).err();
        Self { error, ..reader.pipeline }
    }

    pub fn print_options(&self) -> PrintOptions {
        PrintOptions::new().generic(self.prints_generic).locations(self.prints_locations)
    }
}

struct Reader<'t> {
    text: &'t str,
    source: SourceFile,
    pipeline: Pipeline<'t>,
}

impl<'t> Reader<'t> {
    fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.source.position(span))
    }

    /// Reads the items in `span`. Commas, spaces and a shell's `\` part them.
    fn list(&mut self, span: Range<usize>, anchors: &mut Vec<&'t str>) -> Result {
        let mut at = span.start;
        while let Some(next) = self.text[at..span.end].chars().next() {
            if let Some(end) = self.comment_end(at..span.end) {
                at = end;
            } else if next.is_whitespace() || next == ',' || next == '\\' {
                at += next.len_utf8();
            } else {
                let end = self.item_end(at..span.end)?;
                self.item(at..end, anchors)?;
                at = end;
            }
        }
        Ok(())
    }

    fn comment_end(&self, span: Range<usize>) -> Option<usize> {
        let rest = &self.text[span.clone()];
        (rest.starts_with("//") || rest.starts_with('#')).then(|| span.start + rest.find('\n').unwrap_or(rest.len()))
    }

    /// Where the item that starts `span` ends: at the first separator outside brackets and quotes.
    fn item_end(&self, span: Range<usize>) -> Result<usize> {
        let is_flag = self.text[span.start..].starts_with('-');
        let mut open: Vec<(char, usize)> = Vec::new();
        let mut at = span.start;
        while let Some(next) = self.text[at..span.end].chars().next() {
            let closer = open.last().map(|&(closer, _)| closer);
            if let Some(end) = self.comment_end(at..span.end).filter(|_| closer == Some(')')) {
                at = end;
                continue;
            }
            match (next, closer) {
                _ if closer == Some(next) => drop(open.pop()),
                (_, Some('"' | '\'')) => {}
                ('"' | '\'', _) => open.push((next, at)),
                ('(', _) => open.push((')', at)),
                ('{', _) => open.push(('}', at)),
                (')' | '}', _) => return Err(self.error(at..at + 1, format!("encountered extra closing '{next}'"))),
                // A flag's options may hold a list.
                (',', None) if is_flag && self.text[span.start..at].contains('=') => {}
                (_, None) if next == ',' || next.is_whitespace() => return Ok(at),
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return Err(self.error(at..at + 1, format!("nesting is deeper than the limit of {MAX_DEPTH} levels")));
            }
            at += next.len_utf8();
        }
        match open.pop() {
            Some((closer, start)) => Err(self.error(start..start + 1, format!("missing closing '{closer}'"))),
            None => Ok(at),
        }
    }

    fn item(&mut self, span: Range<usize>, anchors: &mut Vec<&'t str>) -> Result {
        let text = &self.text[span.clone()];
        let name_end = text.find(['=', '(', '{']).map_or(span.end, |offset| span.start + offset);
        let name = self.text[span.start..name_end].trim_start_matches('-');
        let rest = &self.text[name_end..span.end];
        let is_between = |open: char, close: char| rest.starts_with(open) && rest.ends_with(close);
        let value = if rest.is_empty() {
            name_end..name_end
        } else if rest.starts_with('=') {
            self.unquoted(name_end + 1..span.end)
        } else if is_between('(', ')') || is_between('{', '}') {
            name_end + 1..span.end - 1
        } else {
            return Err(self.error(span, format!("expected 'pass{{options}}' or 'op(passes)', but found '{text}'")));
        };

        if rest.starts_with('(') || name == "pass-pipeline" || name == "p" {
            if name.is_empty() || anchors.len() >= MAX_DEPTH {
                return Err(self.error(span, format!("expected an op's name, in at most {MAX_DEPTH} levels")));
            }
            // A flag adds a level with no name, so that the limit counts it.
            anchors.push(if rest.starts_with('(') { name } else { "" });
            self.list(value, anchors)?;
            anchors.pop();
            return Ok(());
        }
        match (name, rest) {
            ("allow-unregistered-dialect", "") => self.pipeline.allows_unregistered = true,
            ("mlir-print-debuginfo", "") => self.pipeline.prints_locations = true,
            ("mlir-print-op-generic", "") => self.pipeline.prints_generic = true,
            _ => return self.pass(name, span.start..name_end, value, anchors),
        }
        Ok(())
    }

    fn pass(&mut self, name: &'t str, span: Range<usize>, options: Range<usize>, anchors: &[&'t str]) -> Result {
        if self.pipeline.passes.len() == MAX_PASSES {
            return Err(self.error(span, format!("the pipeline is longer than the limit of {MAX_PASSES} passes")));
        }
        let mut anchors: Vec<_> = anchors.iter().copied().filter(|anchor| !anchor.is_empty()).collect();
        // As in `--pass-pipeline`, the outermost name is that of the module itself.
        if anchors.first().is_some_and(|&outermost| outermost == ROOT || outermost == "any") {
            anchors.remove(0);
        }
        let position = self.source.position(span);
        self.pipeline.passes.push(Scheduled { anchors, name, options: &self.text[options], position });
        Ok(())
    }

    /// `span` without the quotes that a shell would take off.
    fn unquoted(&self, span: Range<usize>) -> Range<usize> {
        let text = &self.text[span.clone()];
        let encloses = |quote: char| {
            text.strip_prefix(quote).and_then(|text| text.strip_suffix(quote)).is_some_and(|text| !text.contains(quote))
        };
        if encloses('\'') || encloses('"') { span.start + 1..span.end - 1 } else { span }
    }
}
