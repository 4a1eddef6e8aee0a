//! Diagnostics as an editor wants them.

use std::collections::HashSet;

use mlirs::{Diagnostic, Position, Severity};
use serde::Serialize;

use crate::{Files, Pane};

/// More would only bury the first.
const MAX_PROBLEMS: usize = 100;

/// A span in a pane, in UTF-16 code units, as JavaScript counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Place {
    pub pane: Pane,
    pub from: usize,
    pub to: usize,
}

/// One diagnostic.
#[derive(Debug, Serialize)]
pub struct Problem {
    /// `error`, `warning` or `info`.
    pub severity: &'static str,
    /// The message, then a line for each note.
    pub message: String,
    /// What to underline.
    pub place: Place,
}

/// A module that the text leaves out is at line 0, which is no place to show.
fn position_of(diagnostic: &Diagnostic) -> Option<&Position> {
    diagnostic.position().filter(|position| position.line() > 0)
}

/// Gathers the problems of a run.
pub(crate) struct Problems<'f> {
    files: &'f Files,
    list: Vec<Problem>,
    seen: HashSet<(String, Option<Position>)>,
}

impl<'f> Problems<'f> {
    pub fn new(files: &'f Files) -> Self {
        Self { files, list: Vec::new(), seen: HashSet::new() }
    }

    /// Adds a diagnostic and those that follow it. One that points into no pane goes at the start of `pane`.
    pub fn add(&mut self, diagnostic: &Diagnostic, pane: Pane) {
        self.add_or(diagnostic, Place { pane, from: 0, to: 0 });
    }

    /// As [`add`](Self::add), with `fallback` for one that points into no pane.
    pub fn add_or(&mut self, diagnostic: &Diagnostic, fallback: Place) {
        for diagnostic in diagnostic.iter() {
            if self.list.len() == MAX_PROBLEMS {
                self.list.push(Problem {
                    severity: "info",
                    message: format!("only the first {MAX_PROBLEMS} messages are shown"),
                    place: fallback,
                });
            }
            let key = (diagnostic.message().to_owned(), diagnostic.position().cloned());
            if self.list.len() < MAX_PROBLEMS && self.seen.insert(key) {
                self.list.push(self.problem(diagnostic, fallback));
            }
        }
    }

    pub fn has_error_at(&self, place: Place) -> bool {
        self.list.iter().any(|problem| problem.place == place && problem.severity == "error")
    }

    pub fn finish(self) -> Vec<Problem> {
        self.list
    }

    fn problem(&self, diagnostic: &Diagnostic, fallback: Place) -> Problem {
        let place_of = |diagnostic: &Diagnostic| self.place(position_of(diagnostic)?);
        let own = place_of(diagnostic);
        let mut message = match position_of(diagnostic).filter(|_| own.is_none()) {
            Some(position) => format!("{position}: {}", diagnostic.message()),
            None => diagnostic.message().to_owned(),
        };
        for note in diagnostic.notes() {
            let position = position_of(note).filter(|&position| Some(position) != diagnostic.position());
            let position = position.map(|position| format!("{position}: ")).unwrap_or_default();
            message += &format!("\n{position}{}: {}", note.severity(), note.message());
        }
        let severity = match diagnostic.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "info",
        };
        let place = own.or_else(|| diagnostic.notes().iter().find_map(place_of)).unwrap_or(fallback);
        Problem { severity, message, place }
    }

    /// Where a position is, if that is in a pane. A point stands for the word that starts there.
    pub fn place(&self, position: &Position) -> Option<Place> {
        let (pane, file) = self.files.iter().find(|(_, file)| file.name == position.file())?;
        let text = file.text.as_str();
        let lines_before = (position.line() as usize).saturating_sub(1);
        let line_start: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
        let line = text[line_start..].split('\n').next().unwrap_or_default();
        let column = line.floor_char_boundary((position.column() as usize).saturating_sub(1));
        let rest = &line[column..];
        let length = match position.length() {
            0 => rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$%@^#!\"".contains(c)).unwrap_or(rest.len()),
            length => rest.ceil_char_boundary(length as usize),
        };
        let from = text[..line_start + column].encode_utf16().count();
        Some(Place { pane, from, to: from + rest[..length].encode_utf16().count() })
    }
}
