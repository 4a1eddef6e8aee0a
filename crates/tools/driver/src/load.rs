//! `--load-dialect`, `-I` and `-D`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use mlirs::{ContextBuilder, DialectLoader, LoadedDialects, Result};

use crate::args;
use crate::report::Reporter;

/// The flags that [`with_dialects`] reads.
pub fn flags() -> [Arg; 3] {
    let files =
        Arg::new("load-dialect").long("load-dialect").value_name("FILE.td").help("Load the dialects of this file");
    [files.action(ArgAction::Append).value_parser(value_parser!(PathBuf)), args::include_dirs(), args::macros()]
}

/// Adds the dialects that the [`flags`] name.
pub fn with_dialects(builder: ContextBuilder, matches: &ArgMatches, reporter: &mut Reporter) -> Result<ContextBuilder> {
    let Some(files) = matches.get_many::<PathBuf>("load-dialect") else { return Ok(builder) };
    let loader = files.fold(DialectLoader::new(), DialectLoader::file);
    Ok(load(loader, builder, matches, reporter)?.into_builder())
}

/// Loads with the folders of `-I` and the macros of `-D`, and reports the warnings.
pub fn load(
    mut loader: DialectLoader,
    builder: ContextBuilder,
    matches: &ArgMatches,
    reporter: &mut Reporter,
) -> Result<LoadedDialects> {
    loader = matches.get_many::<PathBuf>("include").into_iter().flatten().fold(loader, DialectLoader::include_dir);
    loader = matches.get_many::<String>("define").into_iter().flatten().fold(loader, DialectLoader::define);
    let loaded = loader.load(builder).inspect_err(|error| reporter.add_files(error.files()))?;
    reporter.add_files(loaded.files());
    loaded.warnings().iter().for_each(|warning| reporter.report(warning));
    Ok(loaded)
}
