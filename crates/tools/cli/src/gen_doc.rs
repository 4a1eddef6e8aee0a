//! `mlirs tblgen --gen-doc`: writes the Markdown reference of a file's dialects.

use std::process::ExitCode;

use clap::ArgMatches;
use mlirs::{Diagnostic, Result};
use mlirs_driver::input;
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_ods::{Loaded, LoadedDialect, Loader};

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = load(matches, &mut reporter).and_then(|loaded| {
        let text = reference(&loaded, matches.get_one::<String>("dialect"))?;
        Output::for_argument(matches)?.write_with(|out| std::io::Write::write_all(out, text.as_bytes()))
    });
    reporter.finish(outcome)
}

fn load(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Loaded> {
    let (path, mut loader) = (input::path(matches), Loader::new().fallback(mlirs::dialects::embedded_td));
    loader = if path == "-" { loader.source(input::read(path)?) } else { loader.file(path) };
    loader = matches.get_many::<std::path::PathBuf>("include").into_iter().flatten().fold(loader, Loader::include_dir);
    loader = matches.get_many::<String>("define").into_iter().flatten().fold(loader, Loader::define);
    let loaded = loader.load().inspect_err(|error| reporter.add_files(error.files()))?;
    reporter.add_files(&loaded.files);
    loaded.warnings.iter().for_each(|warning| reporter.report(warning));
    Ok(loaded)
}

fn reference(loaded: &Loaded, wanted: Option<&String>) -> Result<String> {
    if wanted.is_none() && !loaded.interfaces.is_empty() {
        return Ok(mlirs_codegen::interfaces_markdown(&loaded.interfaces));
    }
    let only_includes = !loaded.dialects.iter().any(|dialect| dialect.is_in_root);
    let is_wanted = |dialect: &&LoadedDialect| match wanted {
        Some(name) => dialect.spec.name == *name,
        None => dialect.is_in_root || only_includes && !dialect.spec.is_partial,
    };
    let pages: Vec<_> =
        loaded.dialects.iter().filter(is_wanted).map(|dialect| mlirs_codegen::markdown(&dialect.spec)).collect();
    match wanted {
        _ if !pages.is_empty() => Ok(pages.join("\n")),
        Some(name) => Err(Diagnostic::error(format!("the file defines no dialect '{name}'"))),
        None => Err(Diagnostic::error("the file defines no dialect and no interface")),
    }
}
