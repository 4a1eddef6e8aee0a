//! `mlirs completions` and `mlirs man`: the command's own definition, for a shell and for `man`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use mlirs::Diagnostic;
use mlirs_driver::args;
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;

pub fn completions_command() -> Command {
    let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    Command::new("completions")
        .about("Print a script that completes commands, flags and passes")
        .args([shell, args::output()])
}

pub fn write_completions(matches: &ArgMatches) -> ExitCode {
    let shell = *matches.get_one::<Shell>("shell").expect("the shell is required");
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole_command(), "mlirs", &mut script);
    Reporter::new()
        .finish(Output::for_argument(matches).and_then(|output| output.write_with(|to| to.write_all(&script))))
}

pub fn man_command() -> Command {
    let folder = Arg::new("folder").value_name("DIR").required(true).value_parser(value_parser!(PathBuf));
    Command::new("man").about("Write a man page for each command").arg(folder.help("Where to put them"))
}

pub fn write_man_pages(matches: &ArgMatches) -> ExitCode {
    let folder = matches.get_one::<PathBuf>("folder").expect("the folder is required");
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(whole_command(), folder));
    let failure = |error| Diagnostic::error(format!("cannot write man pages to '{}': {error}", folder.display()));
    Reporter::new().finish(written.map_err(failure))
}

/// With a flag for every pass, which a normal start leaves out.
fn whole_command() -> Command {
    crate::command(crate::SUBCOMMANDS).mut_subcommand("opt", |_| crate::opt::tool().whole_command())
}
