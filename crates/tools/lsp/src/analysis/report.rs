//! Turning the diagnostics of mlirs into the protocol's.

use std::collections::HashMap;
use std::rc::Rc;

use gen_lsp_types as lsp;
use mlirs::{Diagnostic, Position, Severity};

use crate::files::{Document, Files};
use crate::job::Diagnostics;
use crate::text::Text;

pub struct Report<'a> {
    files: &'a Files,
    by_name: HashMap<String, Option<(String, Rc<Text>)>>,
    found: Diagnostics,
}

impl<'a> Report<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, by_name: HashMap::new(), found: Diagnostics::new() }
    }

    pub fn finish(self) -> Diagnostics {
        self.found
    }

    /// Lets positions call a document `name`.
    pub fn also_call(&mut self, document: &Document, name: String) {
        self.by_name.insert(name, Some((document.uri.clone(), document.text.clone())));
    }

    fn locate(&mut self, position: &Position) -> Option<lsp::Location> {
        let file = self.by_name.entry(position.file().into()).or_insert_with(|| self.files.named(position.file()));
        let (uri, text) = file.as_ref()?;
        Some(lsp::Location { uri: uri.clone().into(), range: text.range_of(position) })
    }

    /// Adds a diagnostic and its followers, which come of checking the file `name`.
    pub fn add_all(&mut self, diagnostics: &Diagnostic, name: &str) {
        let start = Position::new(name, 1, 1);
        diagnostics.iter().for_each(|diagnostic| self.add(diagnostic, diagnostic.severity(), &start));
    }

    /// One that is in no file of the user's goes to the first note that is, or else to `otherwise`.
    pub fn add(&mut self, diagnostic: &Diagnostic, severity: Severity, otherwise: &Position) {
        let notes = diagnostic.notes();
        let mut positions = diagnostic.position().into_iter().chain(notes.iter().filter_map(Diagnostic::position));
        let Some(location) = positions.find_map(|it| self.locate(it)).or_else(|| self.locate(otherwise)) else {
            return;
        };
        let mut message = diagnostic.message().to_owned();
        let mut related = Vec::new();
        for note in notes {
            match note.position().and_then(|position| self.locate(position)) {
                Some(location) => {
                    related.push(lsp::DiagnosticRelatedInformation { location, message: note.message().into() });
                }
                None => message += &format!("\n{}: {}", note.severity(), note.message()),
            }
        }
        let severity = match severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
            _ => lsp::DiagnosticSeverity::Information,
        };
        self.found.entry(location.uri.0).or_default().push(lsp::Diagnostic {
            range: location.range,
            severity: Some(severity),
            source: Some("mlirs".into()),
            message: in_editor_terms(message).into(),
            related_information: (!related.is_empty()).then_some(related),
            ..lsp::Diagnostic::default()
        });
    }
}

/// Advice to pass a flag is of no use in an editor without this.
fn in_editor_terms(message: String) -> String {
    match () {
        _ if message.contains("--load-dialect") => {
            message + "\nhelp: in the editor, list the .td under 'dialects' in mlirs.toml"
        }
        _ if message.ends_with("with -I") => message + ", or under 'include' in mlirs.toml",
        _ => message,
    }
}
