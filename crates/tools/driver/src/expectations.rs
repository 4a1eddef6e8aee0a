//! `--verify-diagnostics`: holding diagnostics against the `expected-error {{…}}` comments of their file.

use std::collections::HashMap;

use mlirs_source::{Diagnostic, Position, Severity, SourceFile, translate_posix_regex};
use regex_lite::Regex;

const PREFIX: &str = "expected-";
const SEVERITIES: [(&str, Severity); 4] = [
    ("error", Severity::Error),
    ("warning", Severity::Warning),
    ("note", Severity::Note),
    ("remark", Severity::Remark),
];

/// Which diagnostics need an expectation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// All of them, and their notes.
    All,
    /// None: it is enough that the expected ones occur.
    OnlyExpected,
}

/// The line on which a diagnostic is expected.
#[derive(Clone, Copy)]
enum Place {
    Offset(i64),
    /// The nearest line above that has no expectation of its own.
    Above,
    Below,
    /// The diagnostic has no position.
    Unknown,
}

/// An expectation as it is written.
struct Comment<'a> {
    severity: Severity,
    is_regex: bool,
    place: Place,
    text: &'a str,
}

struct Expectation {
    severity: Severity,
    text: String,
    regex: Option<Regex>,
    written_at: Position,
    is_met: bool,
}

/// The expectations of one file, and what has been held against them.
///
/// With `--split-input-file`, give it the whole file: chunks keep their line numbers.
pub struct Expectations {
    file: String,
    strictness: Strictness,
    all: Vec<Expectation>,
    /// Indices into `all`, by the line of the expected diagnostic.
    by_line: HashMap<Option<i64>, Vec<usize>>,
    failures: Vec<Diagnostic>,
}

impl Expectations {
    /// Reads the expectations in `file`.
    pub fn new(file: &SourceFile, strictness: Strictness) -> Self {
        let name = file.name();
        let mut this =
            Self { file: name.into(), strictness, all: Vec::new(), by_line: HashMap::new(), failures: Vec::new() };
        let (mut last_plain_line, mut awaiting_line) = (0, Vec::new());
        for (line, number) in String::from_utf8_lossy(file.bytes()).split('\n').zip(file.first_line()..) {
            let line = line.trim_end();
            let found = line.match_indices(PREFIX).find_map(|(at, _)| Some((at, parse(&line[at + PREFIX.len()..])?)));
            let Some((column, comment)) = found else {
                last_plain_line = i64::from(number);
                if !awaiting_line.is_empty() {
                    this.by_line.entry(Some(last_plain_line)).or_default().append(&mut awaiting_line);
                }
                continue;
            };
            let written_at = Position::new(name, number, column as u32 + 1).with_length((line.len() - column) as u32);
            let regex = match comment.is_regex.then(|| compile(comment.text)).transpose() {
                Ok(regex) => regex,
                Err(error) => {
                    this.failures.push(error.at(written_at));
                    continue;
                }
            };
            match comment.place {
                Place::Below => &mut awaiting_line,
                Place::Above => this.by_line.entry(Some(last_plain_line)).or_default(),
                Place::Offset(offset) => this.by_line.entry(Some(offset.saturating_add(number.into()))).or_default(),
                Place::Unknown => this.by_line.entry(None).or_default(),
            }
            .push(this.all.len());
            let Comment { severity, text, .. } = comment;
            this.all.push(Expectation { severity, text: text.into(), regex, written_at, is_met: false });
        }
        this
    }

    /// Holds a diagnostic, its notes and its followers against the expectations.
    pub fn observe(&mut self, diagnostic: &Diagnostic) {
        for diagnostic in diagnostic.iter() {
            self.observe_one(diagnostic, diagnostic.position());
            for note in diagnostic.notes().iter().filter(|note| note.severity() != Severity::Help) {
                // MLIR does not say which pass failed, so a test need not expect that.
                let strictness = self.strictness;
                if note.position().is_none() && note.message().starts_with("the pass '") {
                    self.strictness = Strictness::OnlyExpected;
                }
                self.observe_one(note, note.position().or(diagnostic.position()));
                self.strictness = strictness;
            }
        }
    }

    /// As [`observe`](Self::observe), for a diagnostic that needs no expectation.
    pub fn observe_optional(&mut self, diagnostic: &Diagnostic) {
        let strictness = std::mem::replace(&mut self.strictness, Strictness::OnlyExpected);
        self.observe(diagnostic);
        self.strictness = strictness;
    }

    /// Whether a diagnostic is expected, whatever its notes and followers. That it is not is no failure.
    pub fn accepts(&mut self, diagnostic: &Diagnostic) -> bool {
        let failures = self.failures.len();
        self.observe_one(diagnostic, diagnostic.position());
        let is_expected = self.failures.len() == failures;
        for note in diagnostic.notes().iter().filter(|note| note.severity() != Severity::Help) {
            self.observe_one(note, note.position().or(diagnostic.position()));
        }
        self.failures.truncate(failures);
        is_expected
    }

    /// An error for each malformed expectation, each unexpected diagnostic, and each expectation that was not met.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        for Expectation { severity, text, written_at, .. } in self.all.into_iter().filter(|expected| !expected.is_met) {
            self.failures
                .push(Diagnostic::error(format!("expected {severity} \"{text}\" was not produced")).at(written_at));
        }
        self.failures
    }

    fn observe_one(&mut self, diagnostic: &Diagnostic, position: Option<&Position>) {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let is_here = position.is_none_or(|position| position.file() == self.file);
        let candidates = self.by_line.get(&position.map(|position| position.line().into())).filter(|_| is_here);
        let (mut met, mut near_miss) = (None, None);
        for &index in candidates.into_iter().flatten() {
            let expected = &self.all[index];
            if !expected
                .regex
                .as_ref()
                .map_or_else(|| message.contains(&expected.text), |regex| regex.is_match(message))
            {
                continue;
            } else if expected.severity != severity {
                near_miss = Some(expected);
            } else if !expected.is_met {
                met = Some(index);
                break;
            } else {
                // One expectation can take many diagnostics, but one that still waits comes first.
                met = met.or(Some(index));
            }
        }
        let failure = match (met, near_miss) {
            (Some(index), _) => return self.all[index].is_met = true,
            _ if self.strictness == Strictness::OnlyExpected => return,
            (None, Some(expected)) => {
                Diagnostic::error(format!("'{severity}' diagnostic emitted when expecting a '{}'", expected.severity))
                    .at(expected.written_at.clone())
            }
            (None, None) => Diagnostic::error(format!("unexpected {severity}: {message}")).at(position.cloned()),
        };
        self.failures.push(failure);
    }
}

/// Reads `error-re @+1 {{text}}`, which has to end its line.
fn parse(line: &str) -> Option<Comment<'_>> {
    let (rest, severity) =
        SEVERITIES.iter().find_map(|&(name, severity)| Some((line.strip_prefix(name)?, severity)))?;
    let (rest, is_regex) = rest.strip_prefix("-re").map_or((rest, false), |rest| (rest, true));
    let (place, text) = rest.strip_suffix("}}")?.split_once("{{")?;
    let place = match place.trim_matches(' ') {
        "" => Place::Offset(0),
        "@above" => Place::Above,
        "@below" => Place::Below,
        "@unknown" => Place::Unknown,
        offset => {
            Place::Offset(offset.strip_prefix('@').filter(|offset| offset.starts_with(['+', '-']))?.parse().ok()?)
        }
    };
    Some(Comment { severity, is_regex, place, text })
}

/// In the text of a `-re` expectation, only what is in `{{…}}` is a regular expression.
fn compile(mut text: &str) -> Result<Regex, Diagnostic> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (regex, rest) =
            rest.split_once("}}").ok_or_else(|| Diagnostic::error("found start of regex with no end '}}'"))?;
        pattern += &format!("{}({})", regex_lite::escape(literal), translate_posix_regex(regex));
        text = rest;
    }
    pattern += &regex_lite::escape(text);
    Regex::new(&pattern).map_err(|error| Diagnostic::error(format!("invalid regex: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(line: u32, message: &str) -> Diagnostic {
        Diagnostic::error(message).at(Position::new("f", line, 1))
    }

    fn failures(text: &str, strictness: Strictness, diagnostics: &[Diagnostic]) -> Vec<String> {
        let mut expectations = Expectations::new(&SourceFile::new("f", text), strictness);
        diagnostics.iter().for_each(|diagnostic| expectations.observe(diagnostic));
        expectations.finish().iter().map(Diagnostic::to_string).collect()
    }

    #[test]
    fn every_way_to_name_a_line() {
        let text = "// expected-error @below {{one}}\n// expected-error@+1{{two}}\nop // plain\n\
                    // expected-error @-1 {{three}}\n// expected-note @above {{why}}  \n\
                    op // expected-error-re {{a (b) {{[0-9]+|x}} c}}\n// expected-error @unknown {{lost}}\n";
        let diagnostics = [
            error(3, "one").with_note(None, "this is why").with_help("needs no expectation"),
            error(3, "the two").followed_by(error(3, "three")),
            error(6, "a (b) 42 c"),
            Diagnostic::error("lost"),
        ];
        assert_eq!(failures(text, Strictness::All, &diagnostics), [""; 0]);
    }

    #[test]
    fn each_mismatch_is_reported() {
        let text = "// expected-warning {{w}}\n// expected-error {{e}} trailing\n// expected-error-re {{a {{b}}\n";
        let diagnostics = [error(1, "w"), error(2, "e").with_note(None, "n")];
        let malformed = "f:3:4: error: found start of regex with no end '}}'";
        let missing = "f:1:4: error: expected warning \"w\" was not produced";
        assert_eq!(
            failures(text, Strictness::All, &diagnostics),
            [
                malformed,
                "f:1:4: error: 'error' diagnostic emitted when expecting a 'warning'",
                "f:2:1: error: unexpected error: e",
                "f:2:1: error: unexpected note: n",
                missing,
            ]
        );
        assert_eq!(failures(text, Strictness::OnlyExpected, &diagnostics), [malformed, missing]);
    }
}
