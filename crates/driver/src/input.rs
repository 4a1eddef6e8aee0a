//! Reading the input file.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{Context, Module};
use mlirs_source::{Diagnostic, SourceFile};

/// What diagnostics call standard input.
pub const STDIN_NAME: &str = "<stdin>";

/// Reads a file, or standard input for `-`, as it is. Call [`SourceFile::decoded`] once it is known to be text.
pub fn read(path: &Path) -> Result<SourceFile, Diagnostic> {
    let read = if path == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| SourceFile::new(STDIN_NAME, bytes))
    } else {
        SourceFile::open(path)
    };
    read.map_err(|error| Diagnostic::error(format!("cannot open input file '{}': {error}", path.display())))
}

/// The path that [`args::input`](crate::args::input) was given.
pub fn path(matches: &ArgMatches) -> &Path {
    matches.get_one::<PathBuf>("input").map_or(Path::new("-"), PathBuf::as_path)
}

/// Reads the file that [`args::input`](crate::args::input) was given.
pub fn read_argument(matches: &ArgMatches) -> Result<SourceFile, Diagnostic> {
    read(path(matches))
}

/// An op's `loc(…)` may name another file, or none. The reader of an error from `check` still needs the op's own line,
/// so that is found by reading the input again without those.
pub fn placed_in_input(
    error: Diagnostic,
    cx: &Context,
    file: &SourceFile,
    options: ParseOptions,
    check: impl FnOnce(Module) -> Result<(), Diagnostic>,
) -> Diagnostic {
    if error.position().is_some_and(|position| position.file() == file.name()) {
        return error;
    }
    let cx = cx.to_builder().build();
    match parse_module(&cx, file, &options.written_locations(false)).and_then(|parsed| check(parsed.module)) {
        Err(placed) if error.position().is_none() => placed,
        Err(placed) => error.with_note(placed.position().cloned(), "the op is written here"),
        Ok(()) => error,
    }
}
