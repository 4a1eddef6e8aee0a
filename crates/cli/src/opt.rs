//! `mlirs opt`: the driver, with every built-in dialect.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context};
use mlirs_driver::Opt;

fn tool() -> Opt {
    Opt::new(Context::builder().built_in_dialects())
}

pub fn command() -> Command {
    tool().command()
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    tool().run(matches)
}
