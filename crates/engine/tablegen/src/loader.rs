//! The entry point: which files to evaluate, and where their includes are.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use mlirs_source::{LoadError, SharedBytes, SourceFile};

use crate::Records;
use crate::eval::Evaluator;
use crate::limits::STACK_BYTES;

type Fallback = dyn Fn(&str) -> Option<&'static str> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Root {
    Path(PathBuf),
    Source(SourceFile),
}

/// Evaluates `.td` files. Several roots are evaluated together, as if one file included each in turn.
///
/// `include "NAME"` looks in the working directory, in each [include folder](Self::include_dir), in the
/// [fallback](Self::fallback), and last beside the including file.
#[derive(Clone, Default)]
pub struct Loader {
    pub(crate) roots: Vec<Root>,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) macros: Vec<String>,
    /// By canonical path.
    pub(crate) unsaved: Vec<(PathBuf, SharedBytes)>,
    pub(crate) fallback: Option<Arc<Fallback>>,
    pub(crate) warns_of_unused_parameters: bool,
}

impl Loader {
    /// A loader with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a root file on disk.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.roots.push(Root::Path(path.into()));
        self
    }

    /// Adds a root file that is in memory.
    pub fn source(mut self, source: SourceFile) -> Self {
        self.roots.push(Root::Source(source));
        self
    }

    /// Adds root text, which diagnostics call `name`.
    pub fn text(self, name: &str, text: &str) -> Self {
        self.source(SourceFile::new(name, text))
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Reads `content` wherever the file at `path` would be read, as an editor does for one that is not saved.
    pub fn unsaved(mut self, path: impl Into<PathBuf>, content: SharedBytes) -> Self {
        let path = path.into();
        self.unsaved.push((path.canonicalize().unwrap_or(path), content));
        self
    }

    /// Supplies the text of includes that no include folder has. Such a file's name is the one in the `include`.
    pub fn fallback(mut self, files: impl Fn(&str) -> Option<&'static str> + Send + Sync + 'static) -> Self {
        self.fallback = Some(Arc::new(files));
        self
    }

    /// Whether a template parameter that is never used gives a [warning](Records::messages). By default it does not.
    pub fn warn_of_unused_parameters(mut self, warn: bool) -> Self {
        self.warns_of_unused_parameters = warn;
        self
    }

    /// Evaluates the roots, on a thread of its own so that deep recursion does not depend on the caller's stack.
    pub fn load(&self) -> Result<Records, LoadError> {
        std::thread::scope(|scope| {
            match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.evaluate()) {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                // A target with no threads, such as WebAssembly.
                Err(_) => self.evaluate(),
            }
        })
    }

    fn evaluate(&self) -> Result<Records, LoadError> {
        let mut evaluator = Evaluator::default();
        let outcome = crate::parser::parse(self, &mut evaluator);
        let Evaluator { store, sources, messages, .. } = evaluator;
        match outcome {
            Ok(()) => Ok(Records { store, sources, messages }),
            Err(error) => {
                let diagnostic = error.into_diagnostic(&sources);
                Err(LoadError::new(diagnostic, sources.files.into_iter().map(|file| file.source).collect(), messages))
            }
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("include_dirs", &self.include_dirs)
            .field("macros", &self.macros)
            .finish_non_exhaustive()
    }
}
