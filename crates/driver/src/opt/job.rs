//! Taking each input through `opt`.

use std::io::Write;

use mlirs::{Context, Diagnostic, Module, ParseOptions, Result, parse_module, write_op};

use super::flags::Flags;
use super::roundtrip;
use super::timing::Timer;
use crate::expectations::Expectations;
use crate::output::Output;
use crate::report::Reporter;
use crate::split::Chunk;

pub(super) struct Job<'a> {
    pub flags: &'a Flags,
    pub reporter: &'a mut Reporter,
    pub expectations: Option<Expectations>,
    pub timer: &'a mut Timer,
    pub output: Output,
}

impl Job<'_> {
    pub fn run(&mut self, cx: &Context, chunk: &Chunk, is_last: bool) {
        match self.process(cx, chunk) {
            // The process ends next, which frees the module sooner than dropping it does.
            Ok(module) if is_last => std::mem::forget(module),
            Ok(_) => {}
            Err(error) => self.diagnose(&error),
        }
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.observe(diagnostic),
            None => self.reporter.report(diagnostic),
        }
    }

    fn process(&mut self, cx: &Context, chunk: &Chunk) -> Result<Module> {
        let options = self.flags.parse.clone().origin(chunk.origin.0, chunk.origin.1);
        let parsed = self.timer.time("Parser", || parse_module(cx, &chunk.source, &options))?;
        parsed.warnings.iter().for_each(|warning| self.diagnose(warning));
        let module = parsed.module;
        if let Err(error) = self.timer.time("Verifier", || module.verify()) {
            return Err(if self.expectations.is_some() { error } else { placed_in_input(error, cx, chunk, options) });
        }
        if self.flags.checks_roundtrip {
            self.timer.time("Round trip", || roundtrip::check(&module, &self.flags.parse))?;
        }
        // `Output` keeps a write error until it is committed.
        let _ = self.timer.time("Output", || {
            write_op(module.root(), &self.flags.print, &mut self.output).and_then(|()| self.output.write_all(b"\n"))
        });
        Ok(module)
    }

    /// After a failure, standard output gets what was printed, but a file is left as it was.
    pub fn finish(mut self) -> Result {
        for error in self.expectations.take().map(Expectations::finish).unwrap_or_default() {
            self.reporter.report(&error);
        }
        if self.reporter.has_failed() {
            let _ = self.output.flush();
            return Ok(());
        }
        self.output.commit()
    }
}

/// An op's `loc(…)` may name another file, or none. The reader still needs the op's own line, so it is found by reading
/// the input again without those.
fn placed_in_input(error: Diagnostic, cx: &Context, chunk: &Chunk, options: ParseOptions) -> Diagnostic {
    if error.position().is_some_and(|position| position.file() == chunk.source.name()) {
        return error;
    }
    let again = parse_module(&cx.to_builder().build(), &chunk.source, &options.written_locations(false));
    match again.and_then(|parsed| parsed.module.verify()) {
        Err(placed) if error.position().is_none() => placed,
        Err(placed) => error.with_note(placed.position().cloned(), "the op is written here"),
        Ok(()) => error,
    }
}
