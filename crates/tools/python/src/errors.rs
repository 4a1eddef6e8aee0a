//! Diagnostics and panics as Python's exceptions.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlirs::Diagnostic;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyTypeError};
use pyo3::prelude::*;

use crate::classes::host;
use crate::context::Context;

#[derive(IntoPyObject)]
struct Report {
    severity: String,
    position: Option<(String, u32, u32)>,
    message: String,
    notes: Vec<Report>,
}

impl Report {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self {
            severity: diagnostic.severity().to_string(),
            position: diagnostic.position().map(|at| (at.file().to_owned(), at.line(), at.column())),
            message: diagnostic.message().to_owned(),
            notes: diagnostic.notes().iter().map(Self::of).collect(),
        }
    }
}

/// An `MLIRError` that says `what` failed, and carries the diagnostics.
pub fn mlir_error(context: &Bound<'_, Context>, what: &str, diagnostic: &Diagnostic) -> PyErr {
    let reports: Vec<Report> = diagnostic.iter().map(Report::of).collect();
    let error = host(context.py(), "error").and_then(|make| make.call1((context, what, reports)));
    error.map_or_else(|error| error, PyErr::from_value)
}

/// Hands warnings and remarks to the context's handlers.
pub fn report(context: &Bound<'_, Context>, diagnostics: &[Diagnostic]) -> PyResult<()> {
    if diagnostics.is_empty() {
        return Ok(());
    }
    let reports: Vec<Report> = diagnostics.iter().flat_map(Diagnostic::iter).map(Report::of).collect();
    host(context.py(), "report")?.call1((context, reports)).map(drop)
}

/// Runs `work`, and gives the message of its panic if it has one. Code for a dialect may assume IR that is valid.
#[inline(always)]
pub fn catch<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(message_of)
}

#[cold]
fn message_of(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or("no reason was given").to_owned()
}

#[cold]
pub fn internal_error(message: String) -> PyErr {
    PyRuntimeError::new_err(format!("internal error in mlirs: {message}"))
}

#[cold]
pub fn expected(what: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {what}, not {name}")),
        Err(error) => error,
    }
}

/// The position that a Python index stands for.
pub fn position(index: isize, length: usize) -> PyResult<usize> {
    let found = if index < 0 { length.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
    found.filter(|&found| found < length).ok_or_else(|| PyIndexError::new_err("index out of range"))
}
