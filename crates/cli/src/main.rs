//! The `mlirs` command. Each subcommand is a module with a `command` and a `run`.

mod dialect;
mod gen_doc;
mod gen_rust;
mod opt;
#[cfg(feature = "jit")]
mod run;
mod tblgen;
mod translate;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use mlirs_driver::{args, stack};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A subcommand's name, its flags, and what runs it.
type Subcommand = (&'static str, fn() -> Command, fn(&ArgMatches) -> ExitCode);

const SUBCOMMANDS: &[Subcommand] = &[
    ("opt", opt::command, opt::run),
    ("translate", translate::command, translate::run),
    ("dialect", dialect::command, dialect::run),
    #[cfg(feature = "jit")]
    ("run", run::command, run::run),
    ("tblgen", tblgen::command, tblgen::run),
];

fn main() -> ExitCode {
    stack::with_large_stack(run)
}

fn run() -> ExitCode {
    // Describing the flags of the others would slow every start.
    let first = std::env::args_os().nth(1).unwrap_or_default();
    let named = SUBCOMMANDS.iter().find(|&&(name, ..)| first == name);
    let commands = named.map_or(SUBCOMMANDS, std::slice::from_ref).iter().map(|(_, command, _)| command());
    let command = Command::new("mlirs")
        .about("MLIR with no LLVM to install")
        .version(env!("CARGO_PKG_VERSION"))
        .propagate_version(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands);
    let matches = match args::parse(command, std::env::args_os()) {
        Ok(matches) => matches,
        Err(status) => return status,
    };
    let chosen = matches.subcommand().and_then(|(chosen, matches)| {
        SUBCOMMANDS.iter().find(|&&(name, ..)| name == chosen).map(|(.., run)| run(matches))
    });
    chosen.unwrap_or(ExitCode::FAILURE)
}
