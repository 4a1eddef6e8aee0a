//! Command lines as LLVM's tools take them: long flags with one dash or two, and `--switch=false`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

/// The flags of MLIR's tools that mlirs has nothing behind.
const UNIMPLEMENTED_FLAGS: &str = "convert-debug-rec-to-intrinsics deserialize-spirv dump-object-file \
    elide-resource-data-from-bytecode export-smtlib host-supports-jit import-llvm import-wasm irdl-file irdl-to-cpp \
    load-dialect-plugin load-pass-plugin log-actions-to log-mlir-actions-filter march mattr mlir-debug-counter \
    mlir-enable-debugger-hook mlir-print-debug-counter mlir-to-cpp object-filename remark-format remark-policy \
    remarks-filter remarks-filter-analyse remarks-filter-failed remarks-filter-missed remarks-filter-passed \
    remarks-output-file serialize-spirv";

/// A flag that is on or off. Read it with [`ArgMatches::get_flag`].
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue).overrides_with(name)
}

/// A flag with a value. If it is repeated, the last counts.
pub fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).value_name(value).overrides_with(name)
}

/// A flag whose value may be left out: `--name` or `--name=VALUE`.
pub fn optional_value(name: &'static str, value: &'static str, default: &'static str, help: &'static str) -> Arg {
    valued(name, value, help).num_args(0..=1).require_equals(true).default_missing_value(default)
}

/// A truth value that has a meaning of its own when it is not given. Read it as an `Option<&bool>`.
pub fn optional_switch(name: &'static str, help: &'static str) -> Arg {
    optional_value(name, "BOOL", "true", help).value_parser(|text: &str| boolean(text).ok_or("expected true or false"))
}

/// The input file, for [`input::read_argument`](crate::input::read_argument).
pub fn input() -> Arg {
    let help = "The input file, or - for standard input";
    Arg::new("input").value_name("FILE").help(help).default_value("-").value_parser(value_parser!(PathBuf))
}

/// `-o FILE`, for [`Output::for_argument`](crate::output::Output::for_argument).
pub fn output() -> Arg {
    let help = "The output file, or - for standard output";
    Arg::new("output").short('o').value_name("FILE").help(help).default_value("-").value_parser(value_parser!(PathBuf))
}

/// `-I DIR`, as many `PathBuf`s under the id `include`.
pub fn include_dirs() -> Arg {
    let arg = Arg::new("include").short('I').value_name("DIR").help("Search this folder for .td includes");
    arg.action(ArgAction::Append).value_parser(value_parser!(PathBuf))
}

/// `-D NAME`, as many `String`s under the id `define`.
pub fn macros() -> Arg {
    Arg::new("define").short('D').value_name("NAME").help("Define a .td preprocessor macro").action(ArgAction::Append)
}

/// Parses a command line whose first word is the program. For help or a mistake, prints it and gives the exit status.
pub fn parse(command: Command, words: impl IntoIterator<Item = OsString>) -> Result<ArgMatches, ExitCode> {
    let words = normalize(&command, words);
    command.try_get_matches_from(words).map_err(|error| {
        let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let is_unimplemented = UNIMPLEMENTED_FLAGS.split(' ').any(|name| flag.strip_prefix("--") == Some(name));
        if error.kind() == ErrorKind::UnknownArgument && is_unimplemented {
            crate::report::to_stderr(&format!("error: MLIR's flag '{flag}' is not implemented\n"));
            return ExitCode::FAILURE;
        }
        if error.print().is_err() || error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    })
}

/// Rewrites a command line in the spelling that `clap` knows.
pub fn normalize(mut command: &Command, words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.into_iter();
    let mut normal: Vec<OsString> = words.next().into_iter().collect();
    while let Some(word) = words.next() {
        let text = word.to_str().unwrap_or_default();
        if text == "--" {
            normal.extend(std::iter::once(word).chain(words));
            break;
        }
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(|flag| !flag.is_empty()) else {
            command = command.find_subcommand(text).unwrap_or(command);
            normal.push(word);
            continue;
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let is_named =
            |arg: &&Arg| arg.get_long() == Some(name) || arg.get_all_aliases().is_some_and(|all| all.contains(&name));
        let short = command.get_arguments().find(|arg| arg.get_short().is_some_and(|short| name.starts_with(short)));
        let (spelled, arg) = match command.get_arguments().find(is_named) {
            Some(arg) => (format!("--{flag}"), Some(arg)),
            None if name.len() == 1 => (format!("-{flag}"), short),
            // Only capitals take their value attached, as in `-Idir`, so that `-opt` is not `-o pt`.
            None if short.is_some() && flag.as_bytes()[0].is_ascii_uppercase() => (format!("-{flag}"), None),
            None if matches!(name, "help-hidden" | "help-list" | "help-list-hidden") => ("--help".into(), None),
            None => (format!("--{flag}"), None),
        };
        let is_switch = arg.is_some_and(|arg| matches!(arg.get_action(), ArgAction::SetTrue));
        match value.and_then(boolean).filter(|_| is_switch) {
            Some(is_on) => {
                let bare = OsString::from(format!("--{name}"));
                normal.retain(|earlier| *earlier != bare);
                normal.extend(is_on.then_some(bare));
            }
            None => normal.push(spelled.into()),
        }
        if value.is_none() && arg.is_some_and(|arg| arg.get_action().takes_values() && !arg.is_require_equals_set()) {
            normal.extend(words.next());
        }
    }
    normal
}

/// The spellings of a truth value that LLVM's tools take.
pub fn boolean(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" | "TRUE" => Some(true),
        "0" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_llvm_spellings() {
        let tool = Command::new("tool").args([input(), output(), include_dirs(), switch("fast", "")]);
        let command = Command::new("main").subcommand(tool.arg(Arg::new("level").long("level")));
        for (written, normal) in [
            ("-fast -level=3 -", "--fast --level=3 -"),
            ("-fast=1", "--fast"),
            ("--fast x -fast=false", "x"),
            ("--fast=maybe", "--fast=maybe"),
            ("-Idir --Idir -I dir --I=dir --o out", "-Idir -Idir -I dir -I=dir -o out"),
            ("-opt -help -h", "--opt --help -h"),
            ("-level -fast -- -fast", "--level -fast -- -fast"),
        ] {
            let words = |line: &str| format!("main tool {line}").split(' ').map(OsString::from).collect::<Vec<_>>();
            assert_eq!(normalize(&command, words(written)), words(normal));
        }
    }
}
