//! Errors while they travel up the evaluator, collecting the chain of instantiations.

use mlirs_source::{Diagnostic, Severity};

use crate::sources::{Loc, Sources};

/// How many notes of a long chain are shown at each of its ends.
const NOTES_PER_END: usize = 5;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) struct Error(Box<Content>);

struct Content {
    message: String,
    loc: Option<Loc>,
    notes: Vec<(Loc, String)>,
    declaration: Option<(Loc, String)>,
    help: Option<String>,
}

/// Returns an error with a formatted message, and a location if `at LOC,` comes first.
macro_rules! bail {
    (at $loc:expr, $($format:tt)*) => { return Err($crate::error::Error::new(format!($($format)*)).at($loc)) };
    ($($format:tt)*) => { return Err($crate::error::Error::new(format!($($format)*))) };
}
pub(crate) use bail;

/// A file that could not be decoded has no locations, so its position goes in the message.
impl From<Diagnostic> for Error {
    fn from(error: Diagnostic) -> Self {
        let place = error.position().map(|position| format!("cannot read {position}: ")).unwrap_or_default();
        Self::new(place + error.message())
    }
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Content { message: message.into(), loc: None, notes: Vec::new(), declaration: None, help: None }))
    }

    /// Sets the location, unless there is one: the innermost caller knows best.
    pub fn at(mut self, loc: Loc) -> Self {
        self.0.loc.get_or_insert(loc);
        self
    }

    /// Adds a note unless it would point at the same place again, or takes its location as the error's own if there is none yet.
    pub fn note(mut self, loc: Loc, message: impl Into<String>) -> Self {
        match self.0.loc {
            None => self.0.loc = Some(loc),
            Some(own) if own == loc && self.0.notes.is_empty() => {}
            Some(_) if self.0.notes.last().is_some_and(|last| last.0 == loc) => {}
            Some(_) => self.0.notes.push((loc, message.into())),
        }
        self
    }

    /// Points at a related declaration, which is no part of the chain that led to the error.
    pub fn declared(mut self, loc: Loc, message: impl Into<String>) -> Self {
        self.0.declaration = Some((loc, message.into()));
        self
    }

    pub fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into();
        self
    }

    /// Suggests the candidate that `name` is probably a slip for.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        self.help(mlirs_source::nearest_name(name, candidates).map(|nearest| format!("did you mean '{nearest}'?")))
    }

    pub fn into_diagnostic(self, sources: &Sources) -> Diagnostic {
        let Content { message, loc, mut notes, declaration, help } = *self.0;
        let mut diagnostic = Diagnostic::new(Severity::Error, message).at(loc.map(|loc| sources.position(loc)));
        if let Some((loc, message)) = declaration {
            diagnostic = diagnostic.with_note(sources.position(loc), message);
        }
        let outermost = notes.last().map(|note| note.0).or(loc);
        let includes = std::iter::successors(outermost, |&loc| sources.included_at(loc)).skip(1);
        notes.extend(includes.map(|loc| (loc, "included from here".into())));
        let omitted = NOTES_PER_END..notes.len().saturating_sub(NOTES_PER_END);
        for (index, (loc, message)) in notes.into_iter().enumerate() {
            if !omitted.contains(&index) || omitted.len() == 1 {
                diagnostic = diagnostic.with_note(sources.position(loc), message);
            } else if index == omitted.start {
                diagnostic = diagnostic.with_note(None, format!("{} more steps are not shown", omitted.len()));
            }
        }
        help.into_iter().fold(diagnostic, Diagnostic::with_help)
    }
}
