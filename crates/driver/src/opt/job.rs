//! Taking each input through `opt`.

use std::io::Write;

use mlirs::text::{ParseOptions, parse_module, write_op};
use mlirs::{Context, Diagnostic, Location, Module, Result, bytecode};

use super::flags::Flags;
use super::passes::Pipeline;
use super::roundtrip;
use super::timing::Timer;
use crate::expectations::Expectations;
use crate::input::placed_in_input;
use crate::output::Output;
use crate::report::Reporter;
use crate::split::Chunk;

pub(super) struct Job<'a> {
    pub flags: &'a Flags,
    pub pipeline: &'a Pipeline,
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

    /// mlir-opt drops most such things without a word, so tests written for it have no expectation for them.
    fn warn_of_loss(&mut self, warning: &Diagnostic) {
        match &mut self.expectations {
            Some(expectations) => expectations.observe_optional(warning),
            None => self.reporter.report(warning),
        }
    }

    fn process(&mut self, cx: &Context, chunk: &Chunk) -> Result<Module> {
        let options = self.flags.parse.clone().origin(chunk.origin.0, chunk.origin.1);
        let module = self.read(cx, chunk, &options);
        chunk.source.check_unchanged()?;
        let mut module = module?;
        if let Err(error) = self.timer.time("Verifier", || module.verify()) {
            return Err(if self.expectations.is_some() {
                error
            } else {
                placed_in_input(error, cx, &chunk.source, options, |module| module.verify())
            });
        }
        if self.flags.checks_roundtrip {
            self.timer.time("Round trip", || roundtrip::check(&module, &self.flags.parse))?;
        }
        let (pipeline, print) = (self.pipeline, &self.flags.print);
        pipeline.run(&mut module, print, &mut |diagnostic| self.diagnose(diagnostic))?;
        self.write(&module)?;
        Ok(module)
    }

    fn read(&mut self, cx: &Context, chunk: &Chunk, options: &ParseOptions) -> Result<Module> {
        if bytecode::is_bytecode(chunk.source.bytes()) {
            let mut module = self.timer.time("Parser", || bytecode::read(cx, &chunk.source))?;
            let is_implicit = module.root().location() == Location::file(chunk.source.name(), 0, 0);
            if is_implicit && !self.flags.has_implicit_module {
                drop_implicit_module(&mut module)?;
            }
            return Ok(module);
        }
        let parsed = self.timer.time("Parser", || parse_module(cx, &chunk.source, options))?;
        parsed.warnings.iter().for_each(|warning| self.warn_of_loss(warning));
        Ok(parsed.module)
    }

    fn write(&mut self, module: &Module) -> Result {
        let written = self.timer.time("Output", || match &self.flags.bytecode {
            Some(options) => bytecode::write(module, options, &mut self.output),
            None => write_op(module.root(), &self.flags.print, &mut self.output)
                .and_then(|()| self.output.write_all(b"\n"))
                .map(|()| Vec::new())
                .map_err(|error| Diagnostic::error(error.to_string())),
        });
        // `Output` keeps a write error until it is committed, and knows which ones to report.
        if !self.output.has_failed() {
            written?.iter().for_each(|warning| self.warn_of_loss(warning));
        }
        Ok(())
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

/// Makes the one op in a module that a reader added the root.
pub(super) fn drop_implicit_module(module: &mut Module) -> Result {
    let body = module.body();
    let only = body.first_op().filter(|op| op.next().is_none()).map(|op| op.id());
    let several = || format!("source must contain a single top-level operation, found: {}", body.ops().count());
    module.set_root(only.ok_or_else(|| module.root().location().error(several()))?);
    Ok(())
}
