//! `mlirs fmt`: indents and spaces files of IR.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use mlirs::{BuiltInDialects, Context, Diagnostic, Result, SourceFile};
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, fmt, input, load};

pub fn command() -> Command {
    let files = Arg::new("files").value_name("FILE").action(ArgAction::Append).value_parser(value_parser!(PathBuf));
    Command::new("fmt")
        .about("Indent and space .mlir files, keeping their comments and names")
        .arg(files.default_value("-").help("The files to rewrite, or - for standard input and output"))
        .arg(args::switch("check", "Write nothing, and fail if a file is not formatted"))
        .args(load::file_flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = context(matches, &mut reporter).map(|cx| {
        for path in matches.get_many::<PathBuf>("files").into_iter().flatten() {
            if let Err(error) = format_file(&cx, path, matches.get_flag("check"), &mut reporter) {
                reporter.report(&error);
            }
        }
    });
    reporter.finish(outcome)
}

fn context(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Context> {
    let builder = Context::builder().built_in_dialects();
    match load::named_files(matches, reporter)? {
        Some(loader) => load::load(loader, builder, matches, reporter)?.into_builder().try_build(),
        None => builder.try_build(),
    }
}

fn format_file(cx: &Context, path: &Path, only_checks: bool, reporter: &mut Reporter) -> Result {
    if path.extension().is_some_and(|extension| ["td", "pdll", "toml"].iter().any(|other| extension == *other)) {
        return Err(Diagnostic::error(format!("'{}' is not a file of IR", path.display())));
    }
    let file = input::read(path)?;
    let formatted = fmt::format(cx, &file).inspect_err(|_| reporter.add_files(&file.decoded()))?;
    let is_unchanged = formatted == **file.bytes();
    if only_checks && !is_unchanged {
        let (old, new) = (file.decoded()?, SourceFile::new(file.name(), formatted).decoded()?);
        let at = old.bytes().iter().zip(new.bytes().iter()).take_while(|(old, new)| old == new).count();
        reporter.add_files([&old]);
        let error = Diagnostic::error("the file is not formatted").at(old.position(at..at));
        return Err(error.with_help("'mlirs fmt' without --check formats it"));
    }
    if only_checks || is_unchanged && path != "-" {
        return Ok(());
    }
    Output::create(path)?.write_with(|out| out.write_all(&formatted))
}
