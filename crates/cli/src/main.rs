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

/// A subcommand's flags, and what runs it.
type Subcommand = (fn() -> Command, fn(&ArgMatches) -> ExitCode);

const SUBCOMMANDS: &[Subcommand] = &[
    (opt::command, opt::run),
    (translate::command, translate::run),
    (dialect::command, dialect::run),
    #[cfg(feature = "jit")]
    (run::command, run::run),
    (tblgen::command, tblgen::run),
];

fn main() -> ExitCode {
    stack::with_large_stack(run)
}

fn run() -> ExitCode {
    let commands: Vec<Command> = SUBCOMMANDS.iter().map(|(command, _)| command()).collect();
    let names: Vec<String> = commands.iter().map(|command| command.get_name().to_owned()).collect();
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
    let mut subcommands = names.iter().zip(SUBCOMMANDS);
    subcommands.find_map(|(name, (_, run))| matches.subcommand_matches(name).map(run)).unwrap_or(ExitCode::FAILURE)
}
