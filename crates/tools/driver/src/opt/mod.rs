//! The `opt` command: read, verify, transform, write.

mod dumps;
mod flags;
mod job;
mod passes;
mod reproducers;
mod roundtrip;
mod timing;

use std::io::Write;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::pass::{PassInfo, PassRegistry};
use mlirs::patterns::PatternLoader;
use mlirs::text::PrintOptions;
use mlirs::{ContextBuilder, Diagnostic, Result};

use self::flags::Flags;
use self::job::Job;
use self::passes::Pipeline;
use self::timing::Timer;
use crate::batch::Batch;
use crate::output::Output;
use crate::report::Reporter;
use crate::{args, stack};

/// A tool like `mlirs opt`, with the dialects of your choice.
#[derive(Debug)]
pub struct Opt {
    context: ContextBuilder,
    passes: PassRegistry,
}

impl Opt {
    /// A tool that knows the dialects and passes of `context`.
    pub fn new(context: ContextBuilder) -> Self {
        Self { passes: PassRegistry::with_extensions(&context.extensions()), context }
            .pass(dumps::print_ir(PrintOptions::new()))
            .pass(PatternLoader::new().pass())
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

    /// The flags, with one for every pass.
    #[doc(hidden)]
    pub fn whole_command(&self) -> Command {
        passes::add_described_flags(flags::command(), &self.passes)
    }

    #[doc(hidden)]
    pub fn run(&self, matches: &ArgMatches) -> ExitCode {
        let mut reporter = Reporter::for_flags(matches);
        let mut timer = Timer::new();
        let outcome = self.process(matches, &mut reporter, &mut timer);
        timer.report(matches);
        reporter.finish(outcome)
    }

    fn process(&self, matches: &ArgMatches, reporter: &mut Reporter, timer: &mut Timer) -> Result {
        let flags = Flags::new(matches);
        let (context, mut caveats) = crate::load::with_dialects(self.context.clone(), matches, reporter)?;
        let context = context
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
        let mut passes = self.passes.clone();
        // The tool's author may have given the name to a pass of their own.
        if passes.find("print-ir").is_ok_and(|pass| pass.title() == "PrintIRPass") {
            passes.register(dumps::print_ir(flags.print.clone()));
        }
        if passes.find("apply-patterns").is_ok_and(|pass| pass.title() == "ApplyPatterns") {
            passes.register(crate::load::pattern_loader(matches, reporter)?.pass());
        }
        let pipeline = Pipeline::new(matches, &passes, None)?;
        if flags.bytecode.is_some() && Output::is_terminal(matches) {
            let error = Diagnostic::error("refusing to write bytecode to a terminal");
            return Err(error.with_help("name a file with -o, or pipe the output"));
        }
        let checked = context.clone().try_build()?;
        if pipeline.canonicalizes() {
            caveats.inspect_patterns(&checked, reporter)?;
        }
        drop(checked);
        let mut job =
            Job { matches, flags: &flags, passes: &passes, pipeline: &pipeline, caveats: &mut caveats, timer };
        let outcome = Batch::run(matches, reporter, |batch, chunk| job.run(batch, &context.clone().build(), chunk));
        if !flags.runs_reproducer {
            pipeline.report(timer);
        }
        caveats.finish(reporter);
        outcome
    }
}
