//! Diagnostics as text: `FILE:LINE:COL: error: …`, then the marked source line.

use std::fmt::Write;

use crate::{Diagnostic, Position, Severity, SourceFile};

/// How much of a long line is shown on each side of the mark.
const CONTEXT_BYTES: usize = 120;

/// Turns diagnostics into text, quoting the files that it is given.
#[derive(Clone, Debug, Default)]
pub struct Renderer {
    files: Vec<SourceFile>,
    colored: bool,
    hides_notes: bool,
}

impl Renderer {
    /// A renderer with no files and no colour.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to use ANSI colours.
    pub fn colored(self, colored: bool) -> Self {
        Self { colored, ..self }
    }

    /// Whether to show the notes of a diagnostic, as it does by default.
    pub fn notes(self, shows_notes: bool) -> Self {
        Self { hides_notes: !shows_notes, ..self }
    }

    /// Lets diagnostics in `file` show their source line.
    pub fn add_file(&mut self, file: SourceFile) {
        self.files.push(file);
    }

    /// The diagnostic with its notes and followers. Every line ends with a newline.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let mut out = String::new();
        for diagnostic in diagnostic.iter() {
            self.render_one(diagnostic, &mut out);
            for note in diagnostic.notes().iter().filter(|_| !self.hides_notes) {
                self.render_one(note, &mut out);
            }
        }
        out
    }

    fn render_one(&self, diagnostic: &Diagnostic, out: &mut String) {
        if let Some(position) = diagnostic.position() {
            self.paint(out, "1", &format!("{position}: "));
        }
        let color = match diagnostic.severity() {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note | Severity::Help => "1;36",
        };
        self.paint(out, color, &format!("{}: ", diagnostic.severity()));
        self.paint(out, "1", diagnostic.message());
        out.push('\n');
        if let Some(position) = diagnostic.position() {
            self.quote(position, out);
        }
    }

    fn quote(&self, position: &Position, out: &mut String) {
        let mut candidates = self.files.iter().filter(|file| file.name() == position.file());
        let Some(line) = candidates.find_map(|file| file.line(position.line())) else { return };
        let start = (position.column().saturating_sub(1) as usize).min(line.len());
        let length = match position.length() {
            0 => line[start..]
                .iter()
                .take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_.$%@^#!\"".contains(&byte))
                .count(),
            length => length as usize,
        };
        let (from, to) = (start.saturating_sub(CONTEXT_BYTES), line.len().min(start + CONTEXT_BYTES));
        let end = to.min(start + length);
        let before = format!("{}{}", if from > 0 { "..." } else { "" }, printable(&line[from..start]));
        let marked = printable(&line[start..end]);
        let _ =
            writeln!(out, "{before}{marked}{}{}", printable(&line[end..to]), if to < line.len() { "..." } else { "" });
        out.extend(before.chars().map(|c| if c == '\t' { '\t' } else { ' ' }));
        self.paint(out, "1;32", &format!("^{}", "~".repeat(marked.chars().count().saturating_sub(1))));
        out.push('\n');
        if line[from..to].contains(&0) {
            self.paint(out, "1;36", "help: ");
            out.push_str("the line has zero bytes, as UTF-16 without a byte-order mark does; save the file as UTF-8\n");
        }
    }

    fn paint(&self, out: &mut String, color: &str, text: &str) {
        let _ = if self.colored { write!(out, "\x1b[{color}m{text}\x1b[0m") } else { out.write_str(text) };
    }
}

/// Source text that cannot drive a terminal.
fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_the_span_under_its_line() {
        let file = SourceFile::new("a.mlir", "first\n\tfoo %bar, 1\n");
        let error = Diagnostic::error("bad").at(file.position(11..11)).with_help("try again");
        let mut renderer = Renderer::new();
        renderer.add_file(file);
        assert_eq!(renderer.render(&error), "a.mlir:2:6: error: bad\n\tfoo %bar, 1\n\t    ^~~~\nhelp: try again\n");
    }
}
