//! `mlirs lsp`: the language server, with every built-in dialect.

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs::{BuiltInDialects, Context};
use mlirs_driver::args;

pub fn command() -> Command {
    Command::new("lsp")
        .about("Serve an editor over standard input and output, with the dialects of its mlirs.toml")
        .arg(args::switch("allow-unregistered-dialect", "Accept the generic form of dialects that are not loaded"))
        // Some clients add it.
        .arg(args::switch("stdio", "").hide(true))
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let allows_unregistered = matches.get_flag("allow-unregistered-dialect");
    mlirs_lsp::serve(Context::builder().built_in_dialects().allow_unregistered_dialects(allows_unregistered))
}
