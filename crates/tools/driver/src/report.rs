//! Showing diagnostics on standard error.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Arg, ArgMatches};
use mlirs_source::{Diagnostic, Renderer, Severity, SourceFile};

use crate::args::{optional_switch, switch, valued};

/// If standard error is closed there is nobody to tell, and the status still says it.
pub(crate) fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints diagnostics, and remembers whether one was an error.
pub struct Reporter {
    renderer: Renderer,
    hidden: &'static [Severity],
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
        let renderer = Renderer::new().colored(!is_refused && io::stderr().is_terminal());
        Self { renderer, hidden: &[], has_failed: false }
    }

    /// The flags that [`for_flags`](Self::for_flags) reads.
    pub fn flags() -> [Arg; 5] {
        [
            optional_switch("color", "Colour diagnostics; by default, only on a terminal"),
            valued("mlir-diagnostic-verbosity-level", "LEAST", "The least severe diagnostics to show")
                .value_parser(["errors", "warnings", "remarks"]),
            switch("mlir-disable-diagnostic-notes", "Show no notes"),
            // These change only what MLIR adds to a diagnostic, so tests that pass them run unchanged.
            switch("mlir-print-op-on-diagnostic", "").hide(true),
            switch("mlir-print-stacktrace-on-diagnostic", "").hide(true),
        ]
    }

    /// A reporter as its [`flags`](Self::flags) ask.
    pub fn for_flags(matches: &ArgMatches) -> Self {
        let mut renderer = Self::new().renderer.notes(!matches.get_flag("mlir-disable-diagnostic-notes"));
        if let Some(&is_colored) = matches.get_one("color") {
            renderer = renderer.colored(is_colored);
        }
        let hidden: &[Severity] = match matches.get_one::<String>("mlir-diagnostic-verbosity-level").map(String::as_str)
        {
            Some("errors") => &[Severity::Warning, Severity::Remark],
            Some("warnings") => &[Severity::Remark],
            _ => &[],
        };
        Self { renderer, hidden, has_failed: false }
    }

    /// Lets diagnostics in these files show their source line.
    pub fn add_files<'a>(&mut self, files: impl IntoIterator<Item = &'a SourceFile>) {
        files.into_iter().for_each(|file| self.renderer.add_file(file.clone()));
    }

    /// Prints a diagnostic with its notes and followers.
    pub fn report(&mut self, diagnostic: &Diagnostic) {
        self.has_failed |= diagnostic.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        if diagnostic.iter().any(|diagnostic| !self.hidden.contains(&diagnostic.severity())) {
            to_stderr(&self.renderer.render(diagnostic));
        }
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
