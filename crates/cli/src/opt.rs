//! `mlirs opt`: the driver, with every built-in dialect.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context};
use mlirs_driver::Opt;

fn tool() -> Opt {
    mlirs::lower::passes().into_iter().fold(Opt::new(Context::builder().built_in_dialects()), Opt::pass)
}

pub fn command() -> Command {
    tool().command()
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    tool().run(matches)
}
