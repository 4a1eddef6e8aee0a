//! Showing diagnostics on standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use mlirs_source::{Diagnostic, Renderer, Severity, SourceFile};

/// Prints diagnostics, and remembers whether one was an error.
pub struct Reporter {
    renderer: Renderer,
    has_failed: bool,
}

impl Default for Reporter {
    fn default() -> Self {
        Self::new()
    }
}

impl Reporter {
    /// A reporter that uses colour on a terminal, unless `NO_COLOR` is set.
    pub fn new() -> Self {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
        Self { renderer: Renderer::new().colored(!is_refused && io::stderr().is_terminal()), has_failed: false }
    }

    /// Lets diagnostics in these files show their source line.
    pub fn add_files<'a>(&mut self, files: impl IntoIterator<Item = &'a SourceFile>) {
        files.into_iter().for_each(|file| self.renderer.add_file(file.clone()));
    }

    /// Prints a diagnostic with its notes and followers.
    pub fn report(&mut self, diagnostic: &Diagnostic) {
        self.has_failed |= diagnostic.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        // If standard error is closed there is nobody to tell, and the status still says it.
        let _ = io::stderr().write_all(self.renderer.render(diagnostic).as_bytes());
    }

    /// Whether an error has been reported.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Reports how a command ended, and gives its status: 1 after any error.
    pub fn finish(mut self, outcome: Result<(), Diagnostic>) -> ExitCode {
        if let Err(error) = outcome {
            self.report(&error);
            self.has_failed = true;
        }
        if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}
