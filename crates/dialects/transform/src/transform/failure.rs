//! The two ways in which a step fails.

use std::fmt::Display;

use mlirs::{Diagnostic, Op};

/// Why a step did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The payload is still valid, so the schedule may go on or try something else.
    Silenceable(Diagnostic),
    /// The schedule is wrong or the payload may be damaged, so nothing more runs.
    Definite(Diagnostic),
}

/// What a step gives.
pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    /// A silenceable failure at `step`.
    pub fn silenceable(step: Op<'_>, message: impl Display) -> Self {
        Self::Silenceable(step.error(message))
    }

    /// A definite failure at `step`.
    pub fn definite(step: Op<'_>, message: impl Display) -> Self {
        Self::Definite(step.error(message))
    }

    /// The silenceable failure of `step`, whose work was refused with `reason`, an error at a payload op.
    pub fn refused(step: Op<'_>, reason: &Diagnostic) -> Self {
        Self::Silenceable(caused_by(step, reason))
    }

    /// Adds a note that shows the payload op concerned.
    #[must_use]
    pub fn on(self, payload: Op<'_>) -> Self {
        let note = |error: Diagnostic| {
            error.with_note(payload.location().position(), format!("when applied to this '{}'", payload.name()))
        };
        match self {
            Self::Silenceable(error) => Self::Silenceable(note(error)),
            Self::Definite(error) => Self::Definite(note(error)),
        }
    }

    /// The error to show.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Self::Silenceable(error) | Self::Definite(error) => error,
        }
    }
}

/// An error at `step` that quotes `reason`, and shows its places.
pub(super) fn caused_by(step: Op<'_>, reason: &Diagnostic) -> Diagnostic {
    let mut error = step.error(format_args!("failed to apply: {}", reason.message()));
    if let Some(position) = reason.position() {
        error = error.with_note(position.clone(), "when applied to this op");
    }
    reason.notes().iter().fold(error, |error, note| error.with_note(note.position().cloned(), note.message()))
}
