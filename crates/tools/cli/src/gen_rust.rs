//! `mlirs tblgen --gen-rust`: writes the code that a build script would generate.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches};
use mlirs_codegen::Generator;
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input};
use mlirs_source::Diagnostic;

pub fn options() -> [Arg; 2] {
    [
        Arg::new("dialect").long("dialect").value_name("NAME").help("The dialect to write, if the file has several"),
        args::switch("without-hooks", "With --gen-rust, ask for no Rust where the file asks for C++"),
    ]
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    // The generator's messages come with their source lines. If standard error is closed, the status still tells.
    let show = |message: &dyn std::fmt::Display| drop(writeln!(io::stderr(), "{message}"));
    let outcome = match generator(matches).map(|generator| generator.generate()) {
        Ok(Ok(generated)) => {
            generated.warnings().iter().for_each(|warning| show(warning));
            let code = generated.code().as_bytes();
            Output::for_argument(matches).and_then(|output| output.write_with(|out| out.write_all(code)))
        }
        Ok(Err(error)) => {
            show(&error);
            return ExitCode::FAILURE;
        }
        Err(error) => Err(error),
    };
    Reporter::new().finish(outcome)
}

fn generator(matches: &ArgMatches) -> Result<Generator, Diagnostic> {
    let path = input::path(matches);
    let loader = mlirs_ods::Loader::new().fallback(mlirs::dialects::embedded_td);
    let loader = if path == "-" { loader.source(input::read(path)?) } else { loader.file(path) };
    let mut generator = Generator::from_loader(loader, path.into());
    generator = matches.get_many::<PathBuf>("include").into_iter().flatten().fold(generator, Generator::include_dir);
    generator = matches.get_many::<String>("define").into_iter().flatten().fold(generator, Generator::define);
    generator = matches.get_one::<String>("dialect").into_iter().fold(generator, Generator::dialect);
    Ok(if matches.get_flag("without-hooks") { generator.without_hooks() } else { generator })
}
