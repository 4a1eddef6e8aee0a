//! Reading the input file.

mod exported;
#[cfg(unix)]
mod mapping;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use mlirs_source::{Diagnostic, SourceFile};

/// What diagnostics call standard input.
pub const STDIN_NAME: &str = "<stdin>";

/// Reads a file, or standard input for `-`, as it is. Call [`SourceFile::decoded`] once it is known to be text.
pub fn read(path: &Path) -> Result<SourceFile, Diagnostic> {
    let file = if path == "-" { read_stdin() } else { SourceFile::open(path) };
    file.map_err(|error| unreadable(path, &error))
}

/// As [`read`], but a large file is mapped. Call [`SourceFile::check_unchanged`] on each part when it has been read.
///
/// Of a file that JAX's `Exported.serialize` wrote, it gives the module.
pub fn map(path: &Path) -> Result<SourceFile, Diagnostic> {
    map_whole(path).map(exported::unwrapped)
}

fn map_whole(path: &Path) -> Result<SourceFile, Diagnostic> {
    if path == "-" {
        return read(path);
    }
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    #[cfg(unix)]
    if let Some(bytes) = mapping::map(&file, &name) {
        return Ok(SourceFile::shared(&name, bytes));
    }
    read_all(&name, file).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot open input file '{}': {error}", path.display()))
}

fn read_all(name: &str, mut reader: impl Read) -> io::Result<SourceFile> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(SourceFile::new(name, bytes))
}

fn read_stdin() -> io::Result<SourceFile> {
    let stdin = io::stdin();
    // `Stdin` takes a descriptor that is not open for reading for an empty file.
    #[cfg(unix)]
    let stdin = File::from(std::os::fd::AsFd::as_fd(&stdin).try_clone_to_owned()?);
    read_all(STDIN_NAME, stdin)
}

/// The path that [`args::input`](crate::args::input) was given.
pub fn path(matches: &ArgMatches) -> &Path {
    matches.get_one::<PathBuf>("input").map_or(Path::new("-"), PathBuf::as_path)
}

/// Reads the file that [`args::input`](crate::args::input) was given.
pub fn read_argument(matches: &ArgMatches) -> Result<SourceFile, Diagnostic> {
    read(path(matches))
}
