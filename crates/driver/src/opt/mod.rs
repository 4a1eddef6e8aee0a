//! The `opt` command: read, verify, transform, write.

mod flags;
mod job;
mod passes;
mod roundtrip;
mod timing;

use std::io::Write;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::pass::{PassInfo, PassRegistry};
use mlirs::{ContextBuilder, Diagnostic, Result, bytecode};

use self::flags::Flags;
use self::job::Job;
use self::passes::Pipeline;
use self::timing::Timer;
use crate::expectations::Expectations;
use crate::output::Output;
use crate::report::Reporter;
use crate::split::{self, Chunk};
use crate::{args, input, stack};

/// A tool like `mlirs opt`, with the dialects of your choice.
#[derive(Debug)]
pub struct Opt {
    context: ContextBuilder,
    passes: PassRegistry,
}

impl Opt {
    /// A tool that knows the dialects of `context`.
    pub fn new(context: ContextBuilder) -> Self {
        Self { context, passes: PassRegistry::new() }
    }

    /// Adds a pass to those that serve any dialect. It gets a flag, and may be named in a pipeline.
    pub fn pass(mut self, pass: PassInfo) -> Self {
        self.passes.register(pass);
        self
    }

    /// Runs the tool on the process's arguments. Return the status from `main`.
    pub fn main(self) -> ExitCode {
        stack::with_large_stack(|| match args::parse(self.command(), std::env::args_os()) {
            Ok(matches) => self.run(&matches),
            Err(status) => status,
        })
    }

    /// The flags, for parsing the process's arguments.
    #[doc(hidden)]
    pub fn command(&self) -> Command {
        let words: Vec<_> = std::env::args_os().collect();
        passes::add_flags(flags::command(), &self.passes, &words)
    }

    #[doc(hidden)]
    pub fn run(&self, matches: &ArgMatches) -> ExitCode {
        let mut reporter = Reporter::new();
        let mut timer = Timer::new();
        let outcome = self.process(matches, &mut reporter, &mut timer);
        if matches.get_flag("mlir-timing") {
            timer.report();
        }
        reporter.finish(outcome)
    }

    fn process(&self, matches: &ArgMatches, reporter: &mut Reporter, timer: &mut Timer) -> Result {
        let flags = Flags::new(matches);
        let context = crate::load::with_dialects(self.context.clone(), matches, reporter)?
            .allow_unregistered_dialects(matches.get_flag("allow-unregistered-dialect"))
            .multithreaded(!matches.get_flag("mlir-disable-threading"));
        if matches.get_flag("show-dialects") {
            let names: Vec<_> = context.dialect_names().collect();
            return Output::for_argument(matches)?
                .write_with(|out| writeln!(out, "Available Dialects: {}", names.join(",")));
        }
        if matches.get_flag("list-passes") {
            return Output::for_argument(matches)?
                .write_with(|out| out.write_all(passes::list(&self.passes).as_bytes()));
        }
        let pipeline = &Pipeline::new(matches, &self.passes)?;
        if flags.bytecode.is_some() && Output::is_terminal(matches) {
            let error = Diagnostic::error("refusing to write bytecode to a terminal");
            return Err(error.with_help("name a file with -o, or pipe the output"));
        }
        let file = input::map(input::path(matches))?;
        let is_text = !bytecode::is_bytecode(file.bytes());
        let file = if is_text { file.decoded()? } else { file };
        reporter.add_files(is_text.then_some(&file));
        let (chunks, warnings) = match flags.split_marker.as_ref().filter(|_| is_text) {
            Some(marker) => split::split(&file, marker),
            None => (vec![Chunk { source: file.clone(), origin: (0, 0) }], Vec::new()),
        };
        warnings.iter().for_each(|warning| reporter.report(warning));
        let expectations = flags.strictness.map(|strictness| Expectations::new(&file, strictness));
        let mut job =
            Job { flags: &flags, pipeline, reporter, expectations, timer, output: Output::for_argument(matches)? };
        for (index, chunk) in chunks.iter().enumerate() {
            if index > 0 {
                let _ = writeln!(job.output, "{}", flags.output_marker);
            }
            job.run(&context.clone().build(), chunk, index + 1 == chunks.len());
        }
        pipeline.report(job.timer);
        job.finish()
    }
}
