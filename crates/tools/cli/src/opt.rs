//! `mlirs opt`: the driver, with every built-in dialect.

use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context};
use mlirs_driver::Opt;

pub fn tool() -> &'static Opt {
    static TOOL: LazyLock<Opt> = LazyLock::new(|| {
        let passes = mlirs::lower::passes().into_iter().chain(mlirs::transforms::passes());
        passes.fold(Opt::new(Context::builder().built_in_dialects()), Opt::pass)
    });
    &TOOL
}

pub fn command() -> Command {
    tool().command()
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    tool().run(matches)
}
