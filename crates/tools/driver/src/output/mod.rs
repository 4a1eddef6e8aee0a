//! Writing the output, so that a failure never damages a file that is there.

mod draft;
mod system;

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use mlirs_source::Diagnostic;

use self::draft::Draft;

const BUFFER_BYTES: usize = 64 * 1024;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

enum Sink {
    /// Standard output, a device or a pipe, which gets the output as it is made.
    Stream(Box<dyn Write + Send>),
    File(Draft),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(draft) => draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(stream) = self { stream.flush() } else { Ok(()) }
    }
}

/// A buffered output. A regular file changes only on [`commit`](Self::commit); dropping this leaves it as it was.
///
/// It remembers its first write error for `commit` to report, so a writer need only stop when a write fails.
pub struct Output {
    sink: BufWriter<Sink>,
    name: String,
    failure: Option<io::Error>,
}

impl Output {
    /// The output to a file, or to standard output for `-`.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        if path == "-" {
            return Ok(Self::stdout());
        }
        let name = format!("'{}'", path.display());
        match open(path) {
            Ok(sink) => Ok(Self::new(sink, name)),
            Err(error) => Err(Diagnostic::error(format!("cannot open output file {name}: {error}"))),
        }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new(Sink::Stream(system::stdout()), "standard output".into())
    }

    /// The output that [`args::output`](crate::args::output) was given.
    pub fn for_argument(matches: &ArgMatches) -> Result<Self, Diagnostic> {
        matches.get_one::<PathBuf>("output").map_or_else(|| Ok(Self::stdout()), |path| Self::create(path))
    }

    /// Whether [`for_argument`](Self::for_argument) would write to a terminal.
    pub fn is_terminal(matches: &ArgMatches) -> bool {
        matches.get_one::<PathBuf>("output").is_none_or(|path| path == "-")
            && io::IsTerminal::is_terminal(&io::stdout())
    }

    /// Whether a write has failed, so that there is no use in making more output.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes with `write`, and commits.
    pub fn write_with(mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<(), Diagnostic> {
        if let Err(error) = write(&mut self) {
            self.failure.get_or_insert(error);
        }
        self.commit()
    }

    /// Finishes the output. That a pipe's reader has left is no error.
    pub fn commit(mut self) -> Result<(), Diagnostic> {
        let written = self.failure.take().map_or_else(|| self.sink.flush(), Err);
        let committed = written.and_then(|()| match self.sink.into_parts().0 {
            Sink::Stream(_) => Ok(()),
            Sink::File(draft) => draft.commit(),
        });
        match committed {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Diagnostic::error(format!("cannot write to {}: {error}", self.name)))
            }
            _ => Ok(()),
        }
    }

    fn new(sink: Sink, name: String) -> Self {
        Self { sink: BufWriter::with_capacity(BUFFER_BYTES, sink), name, failure: None }
    }

    #[cold]
    fn remember(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        self.failure.get_or_insert(error);
        kind.into()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes).map_err(|error| self.remember(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.remember(error))
    }
}

fn open(path: &Path) -> io::Result<Sink> {
    let target = follow_links(path);
    if target.is_symlink() && system::descriptor_appends(&target) == Some(true) {
        return Ok(Sink::Stream(Box::new(OpenOptions::new().append(true).open(target)?)));
    }
    // Opening also refuses a file that is read-only, which a rename would replace.
    let existing = match OpenOptions::new().write(true).open(&target) {
        Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Stream(Box::new(file))),
        Ok(file) => Some(file),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    Draft::new(target, existing).map(Sink::File)
}

/// The path that is no link, which need not exist, or else a link that stands for an open descriptor.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        if system::descriptor_appends(&path).is_some() {
            break;
        }
        path.pop();
        path.push(target);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, text: &str) {
        Output::create(path).unwrap().write_with(|out| out.write_all(text.as_bytes())).unwrap();
    }

    #[test]
    fn a_file_changes_only_on_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        write(&path, "old");
        let mut abandoned = Output::create(&path).unwrap();
        abandoned.write_all(&[b'x'; 2 * BUFFER_BYTES]).unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        symlink("target", &link).unwrap();
        write(&link, "first");
        fs::set_permissions(&target, fs::Permissions::from_mode(0o751)).unwrap();
        write(&link, "second");
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "second");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o751);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_an_error_even_if_the_writer_ignores_it() {
        let mut output = Output::create(Path::new("/dev/full")).unwrap();
        let _ = output.write_all(&[b'x'; 2 * BUFFER_BYTES]);
        assert!(output.commit().unwrap_err().message().starts_with("cannot write to '/dev/full'"));
    }
}
