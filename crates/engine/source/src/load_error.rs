//! An error with the files that it points into.

use std::fmt;

use crate::{Diagnostic, Renderer, SourceFile};

/// Why files could not be loaded. It displays with its source lines.
#[derive(Clone)]
pub struct LoadError {
    diagnostic: Diagnostic,
    files: Vec<SourceFile>,
    messages: Vec<Diagnostic>,
}

impl LoadError {
    #[doc(hidden)]
    pub fn new(diagnostic: Diagnostic, files: Vec<SourceFile>, messages: Vec<Diagnostic>) -> Self {
        Self { diagnostic, files, messages }
    }

    /// The first error, [followed by](Diagnostic::iter) any others.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The warnings and `dump` notes that came before the error.
    pub fn messages(&self) -> &[Diagnostic] {
        &self.messages
    }

    /// The files that had been read, for a [`Renderer`].
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }
}

impl From<LoadError> for Diagnostic {
    fn from(error: LoadError) -> Self {
        error.diagnostic
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut renderer = Renderer::new();
        self.files.iter().for_each(|file| renderer.add_file(file.clone()));
        f.write_str(renderer.render(&self.diagnostic).trim_end())
    }
}

/// The same as `Display`, so that `unwrap` and `main` show a readable message.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
