//! `mlirs opt`: the driver, with every built-in dialect.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context};
use mlirs_driver::Opt;

pub fn tool() -> Opt {
    let passes = mlirs::lower::passes().into_iter().chain(mlirs::transforms::passes());
    passes.fold(Opt::new(Context::builder().built_in_dialects()), Opt::pass)
}

pub fn command() -> Command {
    tool().command()
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let status = tool().run(matches);
    if status == ExitCode::SUCCESS && io::stdout().flush().is_ok() {
        // The only exit handler is the allocator's, which gives back page by page what the system takes back anyway.
        signal_hook::low_level::exit(0);
    }
    status
}
