//! Compiles the languages of rewrite patterns to [`PatternSpec`]s, which `mlirs-patterns` runs.
//!
//! This crate is internal to mlirs. C++ that is not understood is no error here: it stays in the spec as unknown.

pub mod drr;
pub mod graph;
pub mod pdll;

use std::path::Path;

use mlirs_source::{Diagnostic, Position};
use mlirs_spec::PatternSpec;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// How large a pattern may grow. Shared dags and inlined functions can double it with each line.
const MAX_STEPS: usize = 4096;
/// How deeply its dags, expressions and calls may nest.
const MAX_DEPTH: usize = 100;

/// A pattern with no steps. One with no name is called by its place.
fn new_pattern(name: Option<&str>, position: &Position) -> PatternSpec {
    let file = Path::new(position.file()).file_name().unwrap_or_default().to_string_lossy();
    PatternSpec {
        name: name.map_or_else(|| format!("{file}:{}", position.line()), String::from),
        file: position.file().to_owned(),
        line: position.line(),
        column: position.column(),
        ..PatternSpec::default()
    }
}

/// The names of a snippet's locals.
fn locals(arguments: impl Iterator<Item = String>) -> Vec<String> {
    arguments.chain(["$_builder".to_owned(), "$_loc".to_owned()]).collect()
}

fn too_large() -> String {
    format!("the pattern exceeds the limit of {MAX_STEPS} steps or {MAX_DEPTH} levels")
}
