//! The files of one evaluation, and compact locations in them.

use std::path::PathBuf;
use std::sync::OnceLock;

use mlirs_source::{Position, SourceFile};

/// An offset into the concatenation of all inclusions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loc(pub u32);

pub(crate) struct File {
    pub source: SourceFile,
    /// Where it is on disk, unless it is in memory.
    pub path: Option<PathBuf>,
    pub is_root: bool,
    line_starts: OnceLock<Vec<u32>>,
}

/// One reading of a file. A file that is included twice has two ranges of locations.
#[derive(Clone, Copy)]
struct Inclusion {
    start: u32,
    file: usize,
    included_at: Option<Loc>,
}

#[derive(Default)]
pub(crate) struct Sources {
    pub files: Vec<File>,
    inclusions: Vec<Inclusion>,
    end: u32,
}

impl Sources {
    pub fn add_file(&mut self, source: SourceFile, path: Option<PathBuf>) -> crate::error::Result<usize> {
        let source = source.decoded()?;
        self.files.push(File { source, path, is_root: false, line_starts: OnceLock::new() });
        Ok(self.files.len() - 1)
    }

    /// Gives a reading of `file` its locations, and returns the first. `None` if they have run out.
    pub fn include(&mut self, file: usize, included_at: Option<Loc>) -> Option<Loc> {
        let start = self.end;
        self.end = start.checked_add(u32::try_from(self.files[file].source.bytes().len() + 1).ok()?)?;
        self.inclusions.push(Inclusion { start, file, included_at });
        Some(Loc(start))
    }

    pub fn inclusion_count(&self) -> usize {
        self.inclusions.len()
    }

    /// The file of a location, and the offset in it.
    pub fn locate(&self, loc: Loc) -> (&File, usize) {
        let inclusion = self.inclusion(loc);
        (&self.files[inclusion.file], (loc.0 - inclusion.start) as usize)
    }

    /// The `include` through which a location was reached.
    pub fn included_at(&self, loc: Loc) -> Option<Loc> {
        self.inclusion(loc).included_at
    }

    pub fn line_and_column(&self, loc: Loc) -> (u32, u32) {
        let (file, offset) = self.locate(loc);
        let starts = file.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', file.source.bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let line = starts.partition_point(|&start| start as usize <= offset) - 1;
        (file.source.first_line() + line as u32, offset as u32 - starts[line] + 1)
    }

    pub fn position(&self, loc: Loc) -> Position {
        let (line, column) = self.line_and_column(loc);
        Position::new(self.locate(loc).0.source.name(), line, column)
    }

    fn inclusion(&self, loc: Loc) -> Inclusion {
        self.inclusions[self.inclusions.partition_point(|inclusion| inclusion.start <= loc.0) - 1]
    }
}
