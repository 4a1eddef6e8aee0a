//! `--config`, `--load-dialect`, `-I` and `-D`; and telling the user what a dialect that lacks its C++ could not check.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use mlirs::patterns::{PatternLoader, PatternSet};
use mlirs::{
    BuiltInDialects, Context, ContextBuilder, Diagnostic, DialectLoader, LoadedDialects, Module, Result, Severity,
    Unchecked,
};

use crate::config::{self, Config};
use crate::report::Reporter;
use crate::{args, input};

/// Past this many errors of `--strict`, more would only bury the first.
const MAX_STRICT_ERRORS: usize = 20;

/// The flags that say what to load.
pub fn file_flags() -> [Arg; 4] {
    let files =
        Arg::new("load-dialect").long("load-dialect").value_name("FILE.td").help("Load the dialects of this file");
    let files = files.action(ArgAction::Append).value_parser(value_parser!(PathBuf));
    let config = args::optional_value("config", "FILE", config::FILE_NAME, "Load the dialects that mlirs.toml lists");
    [files, config.value_parser(value_parser!(PathBuf)), args::include_dirs(), args::macros()]
}

/// The file of `--config`, or else an empty one.
fn config(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Config> {
    let Some(path) = matches.get_one::<PathBuf>("config") else { return Ok(Config::default()) };
    let file = input::read(path)?.decoded()?;
    Config::parse(&file).inspect_err(|_| reporter.add_files([&file]))
}

/// Those of `-I`, then those of `--config`.
fn include_dirs(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Vec<PathBuf>> {
    let given = matches.get_many::<PathBuf>("include").into_iter().flatten().cloned();
    Ok(given.chain(config(matches, reporter)?.include).collect())
}

/// The flags that [`with_dialects`] reads.
pub fn flags() -> impl Iterator<Item = Arg> {
    file_flags().into_iter().chain([args::switch("strict", "Refuse input that only a dialect's C++ could check")])
}

/// Adds the dialects that the [`flags`] name, and raises the nesting limit to what a command's [stack](crate::stack)
/// holds.
pub fn with_dialects(
    mut builder: ContextBuilder,
    matches: &ArgMatches,
    reporter: &mut Reporter,
) -> Result<(ContextBuilder, Caveats)> {
    let mut caveats = Caveats { is_strict: matches.get_flag("strict"), ..Caveats::default() };
    if let Some(loader) = named_files(matches, reporter)? {
        let loaded = load(loader, builder, matches, reporter)?;
        caveats.op_warnings = loaded.definition_warnings().to_vec();
        let is_general = |warning: &&Diagnostic| caveats.op_warnings.iter().all(|(_, other)| other != *warning);
        loaded.warnings().iter().filter(is_general).for_each(|warning| reporter.report(warning));
        caveats.has_loaded_patterns = !loaded.patterns().is_empty();
        builder = loaded.into_builder();
    }
    let built_in: BTreeSet<_> = Context::builder().built_in_dialects().dialect_names().map(String::from).collect();
    caveats.may_lack_checks = builder.dialect_names().any(|name| !built_in.contains(name));
    Ok((builder.nesting_limit(mlirs::text::MAX_NESTING), caveats))
}

/// A loader of the files that `--config` and `--load-dialect` name, if they name any.
pub fn named_files(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Option<DialectLoader>> {
    let mut files = config(matches, reporter)?.dialects;
    files.extend(matches.get_many::<PathBuf>("load-dialect").into_iter().flatten().cloned());
    Ok((!files.is_empty()).then(|| files.into_iter().fold(DialectLoader::new(), DialectLoader::file)))
}

/// A loader of patterns with the include folders, the macros of `-D`, and `--strict`.
pub fn pattern_loader(matches: &ArgMatches, reporter: &mut Reporter) -> Result<PatternLoader> {
    let mut loader = PatternLoader::new().strict(matches.get_flag("strict"));
    loader = include_dirs(matches, reporter)?.into_iter().fold(loader, PatternLoader::include_dir);
    Ok(matches.get_many::<String>("define").into_iter().flatten().fold(loader, PatternLoader::define))
}

/// Loads with the include folders and the macros of `-D`.
pub fn load(
    mut loader: DialectLoader,
    builder: ContextBuilder,
    matches: &ArgMatches,
    reporter: &mut Reporter,
) -> Result<LoadedDialects> {
    loader = include_dirs(matches, reporter)?.into_iter().fold(loader, DialectLoader::include_dir);
    loader = matches.get_many::<String>("define").into_iter().flatten().fold(loader, DialectLoader::define);
    let loaded = loader.load(builder).inspect_err(|error| reporter.add_files(error.files()))?;
    reporter.add_files(loaded.files());
    Ok(loaded)
}

/// What one run has to say of its dialects, once it knows which of their ops the input uses.
#[derive(Debug, Default)]
pub struct Caveats {
    is_strict: bool,
    /// Built-in dialects lack none, which spares most runs a walk.
    may_lack_checks: bool,
    /// By the name of the op, until the input uses it.
    op_warnings: Vec<(String, Diagnostic)>,
    unchecked_dialects: BTreeSet<String>,
    has_loaded_patterns: bool,
}

impl Caveats {
    /// Says which patterns `--canonicalize` skips. Under `--strict`, that is an error.
    pub fn inspect_patterns(&self, cx: &Context, reporter: &mut Reporter) -> Result {
        if !self.may_lack_checks && !self.has_loaded_patterns {
            return Ok(());
        }
        let infos: Vec<_> = cx.provided::<PatternSet>().flat_map(|set| set.describe(cx)).collect();
        if self.is_strict {
            let errors = infos.iter().filter_map(|info| info.skipped(Severity::Error)).take(MAX_STRICT_ERRORS);
            return errors.reduce(Diagnostic::followed_by).map_or(Ok(()), Err);
        }
        infos.iter().filter_map(|info| info.skipped(Severity::Warning)).for_each(|warning| reporter.report(&warning));
        Ok(())
    }

    /// Looks at a module that has been verified. Under `--strict`, what was not checked is an error.
    pub fn inspect(&mut self, module: &Module, reporter: &mut Reporter) -> Result {
        if !self.may_lack_checks {
            return Ok(());
        }
        if !self.op_warnings.is_empty() {
            let used: std::collections::HashSet<_> = module.walk().map(|op| op.name().as_str()).collect();
            let is_used = |name: &str| used.contains(name);
            for (_, warning) in self.op_warnings.extract_if(.., |(name, _)| is_used(name)) {
                reporter.report(&warning);
            }
        }
        let unchecked = module.unchecked();
        if self.is_strict {
            let errors = unchecked.iter().take(MAX_STRICT_ERRORS).map(Unchecked::to_error);
            return errors.reduce(Diagnostic::followed_by).map_or(Ok(()), Err);
        }
        self.unchecked_dialects.extend(unchecked.into_iter().map(|unchecked| unchecked.dialect));
        Ok(())
    }

    /// Prints one line if any module was not checked in full.
    pub fn finish(self, reporter: &mut Reporter) {
        if !self.unchecked_dialects.is_empty() {
            let names = Vec::from_iter(self.unchecked_dialects).join(", ");
            let message = format!("not checked: what only C++ verifies in {names}; --strict lists and refuses it");
            reporter.report(&Diagnostic::warning(message));
        }
    }
}
