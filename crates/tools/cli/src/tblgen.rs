//! `mlirs tblgen`: evaluates a `.td` file and writes its records.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, ArgMatches, Command};
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input};
use mlirs_source::Diagnostic;
use mlirs_tablegen::{Loader, Records};

pub fn command() -> Command {
    Command::new("tblgen")
        .about("Evaluate a TableGen file and write its records")
        .args([args::input(), args::output(), args::include_dirs(), args::macros()])
        .group(ArgGroup::new("action"))
        .args([
            args::switch("print-records", "Write every class and def as text (the default)").group("action"),
            args::switch("dump-json", "Write every def as JSON").group("action"),
            args::switch("gen-rust", "Write the typed Rust that mlirs-codegen generates").group("action"),
            args::switch("gen-doc", "Write a dialect's reference as Markdown").group("action"),
            args::switch("null-backend", "Only check the file").group("action"),
            args::switch("no-warn-on-unused-template-args", "Do not warn of template arguments that are never used"),
        ])
        .args(crate::gen_rust::options())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    if matches.get_flag("gen-rust") {
        return crate::gen_rust::run(matches);
    }
    if matches.get_flag("gen-doc") {
        return crate::gen_doc::run(matches);
    }
    let mut reporter = Reporter::new();
    let outcome = load(matches, &mut reporter).and_then(|records| write(matches, records));
    reporter.finish(outcome)
}

fn load(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Records, Diagnostic> {
    let mut loader = Loader::new().warn_of_unused_parameters(!matches.get_flag("no-warn-on-unused-template-args"));
    loader = loader.fallback(|path| mlirs_ods::embedded_file(path).or_else(|| mlirs::dialects::embedded_td(path)));
    let path = input::path(matches);
    loader = if path == "-" { loader.source(input::read(path)?) } else { loader.file(path) };
    loader = matches.get_many::<PathBuf>("include").into_iter().flatten().fold(loader, Loader::include_dir);
    loader = matches.get_many::<String>("define").into_iter().flatten().fold(loader, Loader::define);
    let loaded = loader.load();
    let messages = match &loaded {
        Ok(records) => {
            reporter.add_files(records.files());
            records.messages()
        }
        Err(error) => {
            reporter.add_files(error.files());
            error.messages()
        }
    };
    messages.iter().for_each(|message| reporter.report(message));
    Ok(loaded?)
}

fn write(matches: &ArgMatches, records: Records) -> Result<(), Diagnostic> {
    // The process ends next, which frees the records sooner than dropping them does.
    let records = std::mem::ManuallyDrop::new(records);
    Output::for_argument(matches)?.write_with(|out| {
        if matches.get_flag("dump-json") {
            records.write_json(out)
        } else if matches.get_flag("null-backend") {
            Ok(())
        } else {
            records.write_text(out)
        }
    })
}
