//! `mlirs run`: lowers a module, compiles it to machine code, and calls one of its functions.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use mlirs::jit::program::Outcome;
use mlirs::jit::{self, Compiler};
use mlirs::{BuiltInDialects, Context, Diagnostic, Module, ReadModule, Result};
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input, load};

pub fn command() -> Command {
    let entry = Arg::new("entry").short('e').long("entry-point").alias("e").value_name("NAME").default_value("main");
    let result = Arg::new("result").long("entry-point-result").value_parser(["void", "i32", "i64", "f32", "f64"]);
    let libraries = Arg::new("shared-libs").long("shared-libs").value_name("FILES").value_delimiter(',');
    let level = Arg::new("level").short('O').value_parser(["0", "1", "2", "3"]).overrides_with("level");
    Command::new("run")
        .about("Compile a module to machine code and run it, with your rights")
        .arg(args::input())
        .arg(entry.help("The function to call"))
        .arg(result.value_name("TYPE").help("What it must return; by default, whatever it does"))
        .arg(libraries.action(ArgAction::Append).value_parser(value_parser!(PathBuf)).help("Libraries to link against"))
        .arg(level.value_name("LEVEL").help("0 compiles sooner; the others all optimise, as the default does"))
        .arg(args::switch("check-async-leaks", "Fail if an async token, value or group is alive at the end"))
        .args(load::flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = execute(matches, &mut reporter);
    reporter.finish(outcome)
}

fn execute(matches: &ArgMatches, reporter: &mut Reporter) -> Result {
    let (builder, mut caveats) = load::with_dialects(Context::builder().built_in_dialects(), matches, reporter)?;
    let cx = builder.build();
    let file = input::read_argument(matches)?;
    reporter.add_files([&file]);
    let mut module = Module::parse_source(&cx, &file)?;
    caveats.inspect(&module, reporter)?;
    caveats.finish(reporter);
    mlirs::lower::to_llvm(&mut module)?;

    let text = |name| matches.get_one::<String>(name).map(String::as_str);
    let libraries = matches.get_many::<PathBuf>("shared-libs").into_iter().flatten();
    let compiler = libraries.fold(Compiler::new(), Compiler::shared_library).optimize(text("level") != Some("0"));
    let checks_leaks = matches.get_flag("check-async-leaks");
    let finish = move |result: Result<Option<Outcome>>| {
        Reporter::new().finish(result.and_then(|result| conclude(result, checks_leaks))) == ExitCode::SUCCESS
    };
    match jit::program::run(compiler, &module, text("entry").unwrap_or("main"), text("result"), finish)? {}
}

fn conclude(result: Option<Outcome>, checks_leaks: bool) -> Result {
    if let Some(result) = result {
        writeln!(io::stdout(), "{result}")
            .map_err(|error| Diagnostic::error(format!("cannot print the result: {error}")))?;
    }
    match jit::live_async_objects() {
        count @ 1.. if checks_leaks => Err(Diagnostic::error(format!("async objects alive at the end: {count}"))),
        _ => Ok(()),
    }
}
