//! Taking the parts of an input file to one output, and holding their diagnostics against what the file expects.

use std::io::Write;

use clap::{Arg, ArgMatches};
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{Context, Diagnostic, Location, Module, Result, bytecode};

use crate::args::{optional_value, switch};
use crate::expectations::{Expectations, Strictness};
use crate::input;
use crate::output::Output;
use crate::progress::Progress;
use crate::report::Reporter;
use crate::split::{self, Chunk, DEFAULT_MARKER};

/// Past this many, more would only bury the first.
const MAX_PARSE_ERRORS: usize = 20;

/// One run of a tool on a file.
pub struct Batch<'a> {
    /// Where diagnostics go that no comment is to expect.
    pub reporter: &'a mut Reporter,
    /// Where the result of each part goes.
    pub output: Output,
    expectations: Option<Expectations>,
    has_implicit_module: bool,
    is_last: bool,
}

impl<'a> Batch<'a> {
    /// The flags that [`run`](Self::run) reads, beside the input and the output.
    pub fn flags() -> [Arg; 4] {
        [
            switch("no-implicit-module", "Do not put top-level ops in a module"),
            optional_value(
                "split-input-file",
                "MARKER",
                DEFAULT_MARKER,
                "Handle each part between `// -----` by itself",
            ),
            optional_value("output-split-marker", "MARKER", DEFAULT_MARKER, "What goes between their outputs"),
            optional_value("verify-diagnostics", "WHICH", "all", "Check diagnostics against expected-* comments")
                .value_parser(["all", "only-expected", "true", "1", "false", "0"])
                .hide_possible_values(true),
        ]
    }

    /// Calls `process` for each part. After a failure, standard output gets what was written, but a file is left as it
    /// was.
    pub fn run(
        matches: &ArgMatches,
        reporter: &'a mut Reporter,
        mut process: impl FnMut(&mut Self, &Chunk) -> Result,
    ) -> Result {
        let text = |name: &str| matches.get_one::<String>(name).map(String::as_str);
        let file = input::map(input::path(matches))?;
        let is_text = !bytecode::is_bytecode(file.bytes());
        let file = if is_text { file.decoded()? } else { file };
        reporter.add_files(is_text.then_some(&file));
        let (chunks, warnings) = match text("split-input-file").filter(|_| is_text) {
            Some("") => split::split(&file, DEFAULT_MARKER),
            Some(marker) => split::split(&file, marker),
            None => (vec![Chunk { source: file.clone(), origin: (0, 0) }], Vec::new()),
        };
        warnings.iter().for_each(|warning| reporter.report(warning));
        let expectations = match text("verify-diagnostics") {
            None | Some("false" | "0") => None,
            Some("only-expected") => Some(Expectations::new(&file, Strictness::OnlyExpected)),
            Some(_) => Some(Expectations::new(&file, Strictness::All)),
        };
        let has_implicit_module = !matches.get_flag("no-implicit-module");
        let output = Output::for_argument(matches)?;
        let mut batch = Self { reporter, output, expectations, has_implicit_module, is_last: false };
        for (index, chunk) in chunks.iter().enumerate() {
            if index > 0 {
                let _ = writeln!(batch.output, "{}", text("output-split-marker").unwrap_or(DEFAULT_MARKER));
            }
            batch.is_last = index + 1 == chunks.len();
            if let Err(error) = process(&mut batch, chunk) {
                // What is wrong with a file that has changed is only a symptom.
                file.check_unchanged()?;
                batch.diagnose(&error);
            }
        }
        batch.finish()
    }

    fn finish(mut self) -> Result {
        for error in self.expectations.take().map(Expectations::finish).unwrap_or_default() {
            self.reporter.report(&error);
        }
        if self.reporter.has_failed() {
            let _ = self.output.flush();
            return Ok(());
        }
        self.output.commit()
    }

    /// Reports a diagnostic, or holds it against the file's expectations.
    pub fn diagnose(&mut self, diagnostic: &Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.observe(diagnostic),
            None => self.reporter.report(diagnostic),
        }
    }

    /// For a warning that MLIR does not give, so that tests written for it have no expectation.
    pub fn warn(&mut self, warning: &Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.observe_optional(warning),
            None => self.reporter.report(warning),
        }
    }

    /// How the text of a part is read.
    pub fn parse_options(&self, chunk: &Chunk) -> ParseOptions {
        ParseOptions::new().implicit_module(self.has_implicit_module).origin(chunk.origin.0, chunk.origin.1)
    }

    /// Reads a part, and does not verify it.
    pub fn read(&mut self, cx: &Context, chunk: &Chunk) -> Result<Module> {
        Progress::during(|| "reading".into(), |progress| self.read_with(cx, chunk, progress))
    }

    fn read_with(&mut self, cx: &Context, chunk: &Chunk, progress: &Progress) -> Result<Module> {
        let module = if bytecode::is_bytecode(chunk.source.bytes()) {
            let mut module = bytecode::read(cx, &chunk.source)?;
            let is_implicit = module.root().location() == Location::file(chunk.source.name(), 0, 0);
            if is_implicit && !self.has_implicit_module {
                drop_implicit_module(&mut module)?;
            }
            module
        } else {
            // Tests that are written for MLIR expect the parser's first error alone.
            let limit = if self.expectations.is_some() { 1 } else { MAX_PARSE_ERRORS };
            let parsed = parse_module(cx, &chunk.source, &self.parse_options(chunk).error_limit(limit))?;
            progress.end();
            parsed.warnings.iter().for_each(|warning| self.warn(warning));
            parsed.module
        };
        chunk.source.check_unchanged()?;
        Ok(module)
    }

    /// An op's `loc(…)` may name another file, or none. The reader of an error from `check` still needs the op's own
    /// line, so that is found by reading the part again without those.
    pub fn placed_in_input(
        &self,
        error: Diagnostic,
        cx: &Context,
        chunk: &Chunk,
        check: impl FnOnce(&Module) -> Result,
    ) -> Diagnostic {
        let is_placed = error.position().is_some_and(|position| position.file() == chunk.source.name());
        if is_placed || self.expectations.is_some() || bytecode::is_bytecode(chunk.source.bytes()) {
            return error;
        }
        let cx = cx.to_builder().build();
        let options = self.parse_options(chunk).written_locations(false);
        match parse_module(&cx, &chunk.source, &options).and_then(|parsed| check(&parsed.module)) {
            Err(placed) if error.position().is_none() => placed,
            Err(placed) => error.with_note(placed.position().cloned(), "the op is written here"),
            Ok(()) => error,
        }
    }

    /// Frees a part's module. The process ends after the last, which frees it sooner than dropping it does.
    pub fn discard(&self, module: Module) {
        if self.is_last {
            std::mem::forget(module);
        }
    }
}

/// Makes the one op in a module that a reader added the root.
pub(crate) fn drop_implicit_module(module: &mut Module) -> Result {
    let body = module.body();
    let only = body.first_op().filter(|op| op.next().is_none()).map(|op| op.id());
    let several = || format!("source must contain a single top-level operation, found: {}", body.ops().count());
    module.set_root(only.ok_or_else(|| module.root().location().error(several()))?);
    Ok(())
}
