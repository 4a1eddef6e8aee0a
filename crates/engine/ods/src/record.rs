//! Reading the fields of ODS records, and reporting on them.

use mlirs_source::{Diagnostic, Severity};
use mlirs_spec::{Docs, Origin};
use mlirs_tablegen::{Record, Value};

use crate::format::Problem;

/// Parts are numbered in 16 bits, and many checks compare each with the others.
const MAX_PARTS: usize = 4096;

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

pub(crate) trait OdsRecord<'a>: Copy {
    fn record(self) -> Record<'a>;

    /// A string field without surrounding space; empty if it is missing or unset.
    fn text(self, field: &str) -> &'a str {
        self.record().string(field).unwrap_or_default().trim()
    }

    /// A string field, if it says anything.
    fn stated(self, field: &str) -> Option<&'a str> {
        Some(self.text(field)).filter(|text| !text.is_empty())
    }

    fn flag(self, field: &str) -> bool {
        self.record().bit(field).unwrap_or(false)
    }

    /// Where it is defined: for a def in a multiclass, at the outermost `defm`. Its file is added to `files`.
    fn origin(self, files: &mut Vec<String>) -> Origin {
        let position = self.record().instantiated_at().last().unwrap_or_else(|| self.record().position());
        let file = files.iter().position(|file| file == position.file()).unwrap_or_else(|| {
            files.push(position.file().to_owned());
            files.len() - 1
        });
        Origin { file: file as u32, line: position.line(), column: position.column() }
    }

    fn docs(self) -> Docs {
        Docs { summary: self.text("summary").into(), description: self.description() }
    }

    fn description(self) -> String {
        dedent(self.record().string("description").unwrap_or_default())
    }

    /// This record, then the one that it wraps through `field`, and so on.
    fn chain(self, field: &'static str) -> impl Iterator<Item = Record<'a>> {
        // A def may name itself, so the walk is bounded.
        std::iter::successors(Some(self.record()), move |record| record.def(field)).take(64)
    }

    /// The values and names in a dag field, whose operator must be `operator`.
    fn entries(self, field: &str, operator: &str) -> Result<Vec<(Value<'a>, &'a str)>> {
        let Some(dag) = self.record().dag(field) else { return Ok(Vec::new()) };
        if dag.operator().map(Record::name) != Some(operator) {
            return Err(self.error_in(field, format!("'{field}' must have '{operator}' directive")));
        }
        if dag.len() > MAX_PARTS {
            return Err(self.error_in(field, format!("'{field}' has more entries than the limit of {MAX_PARTS}")));
        }
        Ok(dag.args().map(|(value, name)| (value, name.unwrap_or_default())).collect())
    }

    fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.record().position())
    }

    fn error_in(self, field: &str, message: impl Into<String>) -> Diagnostic {
        let position = self.record().field(field).map_or_else(|| self.record().position(), |field| field.position());
        with_origin(Diagnostic::error(message).at(position), self.record())
    }

    /// Locates a problem with the record's `assemblyFormat`.
    fn format_diagnostic(self, severity: Severity, problem: Problem) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, problem.message);
        if let Some(field) = self.record().field("assemblyFormat") {
            let position = field.position_in_string(problem.span.start);
            let culprit = field.value().as_str().and_then(|text| text.get(problem.span.clone())).unwrap_or_default();
            diagnostic = if problem.span == (0..0) {
                diagnostic.at(field.position())
            } else if position == field.position() {
                // The format is put together from pieces, so its text is nowhere in the file.
                diagnostic.at(position).with_note(None, format!("at '{culprit}' in '{}'", self.text("assemblyFormat")))
            } else {
                diagnostic.at(position.with_length(culprit.len() as u32))
            };
        }
        with_origin(problem.help.into_iter().fold(diagnostic, Diagnostic::with_help), self.record())
    }
}

impl<'a> OdsRecord<'a> for Record<'a> {
    fn record(self) -> Record<'a> {
        self
    }
}

/// Points at the def too, if the fault is in what it inherits.
fn with_origin(diagnostic: Diagnostic, record: Record) -> Diagnostic {
    let origin = record.position();
    match diagnostic.position() {
        Some(position) if position.file() == origin.file() && position.line() >= origin.line() => diagnostic,
        _ => diagnostic.with_note(origin, format!("in the definition of '{}'", record.name())),
    }
}

/// Text without its surrounding blank lines and the indentation that its lines share.
fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    // The first line follows `[{`, so its indentation says nothing.
    let shared = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    let lines: Vec<_> = text.lines().map(|line| line[shared.min(indentation(line))..].trim_end()).collect();
    lines.join("\n").trim().into()
}
