//! Taking one part of the input through `opt`.

use std::io::Write;

use clap::ArgMatches;
use mlirs::pass::PassRegistry;
use mlirs::text::{PrintOptions, Reproducer, write_op};
use mlirs::{Context, Diagnostic, Module, Result, bytecode};

use super::flags::Flags;
use super::passes::Pipeline;
use super::roundtrip;
use super::timing::Timer;
use crate::batch::Batch;
use crate::split::Chunk;

pub(super) struct Job<'a> {
    pub matches: &'a ArgMatches,
    pub flags: &'a Flags,
    pub passes: &'a PassRegistry,
    pub pipeline: &'a Pipeline,
    pub caveats: &'a mut crate::load::Caveats,
    pub timer: &'a mut Timer,
}

impl Job<'_> {
    pub fn run(&mut self, batch: &mut Batch<'_>, cx: &Context, chunk: &Chunk) -> Result {
        let mut module = self.timer.time("Parser", || batch.read(cx, chunk))?;
        if let Err(error) = self.timer.time("Verifier", || module.verify()) {
            // Only the generic form is safe on invalid IR: passes and bytecode rely on the verifier.
            if self.flags.prints_invalid && self.pipeline.is_empty() && self.flags.bytecode.is_none() {
                return self.write(batch, &module, &self.flags.print.clone().generic(true));
            }
            return Err(batch.placed_in_input(error, cx, chunk, Module::verify));
        }
        self.caveats.inspect(&module, batch.reporter)?;
        if self.flags.checks_roundtrip {
            self.timer.time("Round trip", || roundtrip::check(&module, &batch.parse_options(chunk)))?;
        }
        if !self.pipeline.is_empty() {
            // What a pass writes to standard output follows the earlier chunks. `Output` keeps an error for later.
            let _ = batch.output.flush();
        }
        let diagnose = &mut |diagnostic: &Diagnostic| batch.diagnose(diagnostic);
        if self.flags.runs_reproducer {
            let pipeline = Pipeline::new(self.matches, self.passes, Some(&Reproducer::take(&mut module)?))?;
            let outcome = pipeline.run(&mut module, &self.flags.print, diagnose);
            pipeline.report(self.timer);
            outcome?;
        } else {
            self.pipeline.run(&mut module, &self.flags.print, diagnose)?;
        }
        self.write(batch, &module, &self.flags.print)?;
        batch.discard(module);
        Ok(())
    }

    fn write(&mut self, batch: &mut Batch<'_>, module: &Module, print: &PrintOptions) -> Result {
        let written = self.timer.time("Output", || match &self.flags.bytecode {
            Some(options) => bytecode::write(module, options, &mut batch.output),
            None => write_op(module.root(), print, &mut batch.output)
                .and_then(|()| batch.output.write_all(b"\n"))
                .map(|()| Vec::new())
                .map_err(|error| Diagnostic::error(error.to_string())),
        });
        // `Output` keeps a write error until it is committed, and knows which ones to report.
        if !batch.output.has_failed() {
            written?.iter().for_each(|warning| batch.warn(warning));
        }
        Ok(())
    }
}
