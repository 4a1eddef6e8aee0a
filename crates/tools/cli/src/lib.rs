//! The `mlirs` command. Each subcommand is a module with a `command` and a `run`.

mod dialect;
mod fmt;
mod gen_doc;
mod gen_rust;
#[cfg(feature = "lsp")]
mod lsp;
mod manual;
#[cfg(feature = "jit")]
mod npy;
mod opt;
#[cfg(feature = "jit")]
mod run;
mod summary;
mod tblgen;
mod translate;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs_driver::{args, stack};

/// A subcommand's name, its flags, and what runs it.
type Subcommand = (&'static str, fn() -> Command, fn(&ArgMatches) -> ExitCode);

const SUBCOMMANDS: &[Subcommand] = &[
    ("opt", opt::command, opt::run),
    ("translate", translate::command, translate::run),
    ("dialect", dialect::command, dialect::run),
    #[cfg(feature = "jit")]
    ("run", run::command, run::run),
    ("summary", summary::command, summary::run),
    ("fmt", fmt::command, fmt::run),
    #[cfg(feature = "lsp")]
    ("lsp", lsp::command, lsp::run),
    ("tblgen", tblgen::command, tblgen::run),
    ("completions", manual::completions_command, manual::write_completions),
    ("man", manual::man_command, manual::write_man_pages),
];

/// The names of MLIR's tools, and the subcommand that a link of that name runs.
const TOOL_NAMES: &[(&str, &str)] =
    &[("mlir-opt", "opt"), ("mlir-translate", "translate"), ("mlir-runner", "run"), ("mlir-cpu-runner", "run")];

/// The command line, with `mlirs opt` in place of `mlir-opt` or `mlir-opt-22`, and so on.
fn with_subcommand(mut words: Vec<OsString>) -> Vec<OsString> {
    let program = words.first().and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or_default();
    let program = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    if let Some(&(_, subcommand)) = TOOL_NAMES.iter().find(|&&(name, _)| name == program) {
        words.splice(..1, ["mlirs".into(), subcommand.into()]);
    }
    words
}

/// Runs a command line, whose first word is the program's name. It may exit, and it takes over some signals.
pub fn main(words: Vec<OsString>) -> ExitCode {
    let words = with_subcommand(words);
    stack::with_large_stack(|| run(words.clone()))
}

fn command(subcommands: &[Subcommand]) -> Command {
    Command::new("mlirs")
        .about("MLIR with no LLVM to install")
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands.iter().map(|(_, command, _)| command()))
}

fn run(words: Vec<OsString>) -> ExitCode {
    // Describing the flags of the others would slow every start.
    let first = words.get(1).cloned().unwrap_or_default();
    let named = SUBCOMMANDS.iter().find(|&&(name, ..)| first == name);
    let command = command(named.map_or(SUBCOMMANDS, std::slice::from_ref));
    let matches = match args::parse(command, words) {
        Ok(matches) => matches,
        Err(status) => return status,
    };
    let chosen = matches.subcommand().and_then(|(chosen, matches)| {
        SUBCOMMANDS.iter().find(|&&(name, ..)| name == chosen).map(|(.., run)| run(matches))
    });
    chosen.unwrap_or(ExitCode::FAILURE)
}
