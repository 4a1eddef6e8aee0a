//! `mlirs summary`: what is in a module, and whether it would run.

mod facts;
mod show;

use std::io::Write;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context, Module, ReadModule, Result};
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input, load};

use self::facts::Summary;

pub fn command() -> Command {
    Command::new("summary")
        .about("Show a module's entry points, ops, parameters and FLOPs, and what 'run' would refuse")
        .args([args::input(), args::output(), args::switch("json", "Write JSON")])
        .args(load::flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = summarize(matches, &mut reporter);
    reporter.finish(outcome)
}

fn summarize(matches: &ArgMatches, reporter: &mut Reporter) -> Result {
    let (builder, mut caveats) = load::with_dialects(Context::builder().built_in_dialects(), matches, reporter)?;
    let cx = builder.allow_unregistered_dialects(true).build();
    let file = input::map(input::path(matches))?;
    reporter.add_files([&file]);
    let module = Module::parse_source(&cx, &file);
    file.check_unchanged()?;
    let module = module?;
    caveats.inspect(&module, reporter)?;
    caveats.finish(reporter);
    let summary = Summary::of(module);
    let text = if matches.get_flag("json") { show::json(&summary) } else { show::text(&summary) };
    Output::for_argument(matches)?.write_with(|out| out.write_all(text.as_bytes()))
}
