//! Messages about an input.

use std::fmt;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but is probably not what was meant.
    Warning,
    /// Information that a pass was asked for.
    Remark,
    /// More about another diagnostic.
    Note,
    /// A way out of an error. Unlike a note, `--verify-diagnostics` needs no expectation for it.
    Help,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
            Self::Help => "help",
        })
    }
}

/// A place in a file. Lines and columns count from 1, and columns are bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    file: Box<str>,
    line: u32,
    column: u32,
    length: u32,
}

impl Position {
    /// A point. The word that starts there is marked when it is rendered.
    pub fn new(file: &str, line: u32, column: u32) -> Self {
        Self { file: file.into(), line, column, length: 0 }
    }

    /// A span of `length` bytes from this point.
    pub fn with_length(self, length: u32) -> Self {
        Self { length, ..self }
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// The length in bytes, or 0 for a point.
    pub fn length(&self) -> u32 {
        self.length
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A message, where it applies, and its notes. It is one pointer wide, so a `Result` of it is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    message: String,
    position: Option<Position>,
    notes: Vec<Diagnostic>,
    followers: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic with no position yet.
    #[cold]
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Content { severity, message, position: None, notes: Vec::new(), followers: Vec::new() }))
    }

    /// An error with no position yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning with no position yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Sets the position, unless there is one already: the innermost caller knows best.
    pub fn at(mut self, position: impl Into<Option<Position>>) -> Self {
        if self.0.position.is_none() {
            self.0.position = position.into();
        }
        self
    }

    /// Adds a note. One without a position applies where the diagnostic does.
    pub fn with_note(mut self, position: impl Into<Option<Position>>, message: impl Into<String>) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).at(position));
        self
    }

    /// Adds a way out.
    pub fn with_help(mut self, message: impl Into<String>) -> Self {
        self.0.notes.push(Self::new(Severity::Help, message));
        self
    }

    /// Adds a separate diagnostic that the same failure gave, to be reported after this one.
    pub fn followed_by(mut self, mut next: Diagnostic) -> Self {
        let later = std::mem::take(&mut next.0.followers);
        self.0.followers.push(next);
        self.0.followers.extend(later);
        self
    }

    /// Puts `prefix` before the message.
    #[doc(hidden)]
    pub fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.insert_str(0, prefix);
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The message, without position or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it applies, if that is known.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// Its notes and helps.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// This diagnostic, then those that [follow](Self::followed_by) it.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        std::iter::once(self).chain(&self.0.followers)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(crate::Renderer::new().render(self).trim_end())
    }
}

/// The same as `Display`, so that `unwrap` and `main` show a readable message.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
