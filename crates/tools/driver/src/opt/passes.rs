//! The flags that choose passes, and those that watch them run.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fmt::Write as _;

use clap::{Arg, ArgAction, ArgMatches, Command};
use mlirs::pass::{Observer, PassInfo, PassManager, PassRecord, PassRegistry};
use mlirs::text::{PrintOptions, Reproducer};
use mlirs::{Diagnostic, Module, Op, Result};

use super::dumps::{self, DumpFlags, Dumps};
use super::reproducers::{self, Reproducers};
use super::timing::{Timer, banner};
use crate::args::{optional_switch, switch, valued};
use crate::progress::Progress;
use crate::report::to_stderr;

/// What starts the id of a pass's flag, so that it cannot be that of another flag.
const PASS_ID_PREFIX: &str = "pass:";

fn pass_flag(name: &str) -> Arg {
    let arg = Arg::new(format!("{PASS_ID_PREFIX}{name}")).long(name.to_owned()).value_name("OPTIONS").hide(true);
    arg.action(ArgAction::Append).num_args(0..=1).require_equals(true).default_missing_value("")
}

/// The names of the flags in a command line that `command` does not have.
fn other_flags<'w>(command: &Command, words: &'w [OsString]) -> BTreeSet<&'w str> {
    let flags = words.iter().filter_map(|word| word.to_str()?.strip_prefix('-'));
    let names = flags.filter_map(|flag| flag.trim_start_matches('-').split('=').next());
    let is_known = |name: &str| {
        command.get_arguments().any(|arg| arg.get_long() == Some(name) || arg.get_short().into_iter().eq(name.chars()))
    };
    names.filter(|name| !name.is_empty() && !is_known(name)).collect()
}

/// Adds what `words` need. A flag for every pass would slow each start, so only help and mistakes get them all.
pub(super) fn add_flags(command: Command, registry: &PassRegistry, words: &[OsString]) -> Command {
    let pipeline = Arg::new("pass-pipeline").long("pass-pipeline").short('p').value_name("PIPELINE");
    let command = command
        .next_help_heading("Running passes")
        .args([
            pipeline.help("Run a pipeline, such as 'builtin.module(func.func(cse))'"),
            switch("list-passes", "List the passes with their options, and stop"),
            switch("dump-pass-pipeline", "Print the pipeline before it runs"),
            optional_switch("verify-each", "Verify the IR after each pass; true by default"),
            switch("mlir-pass-statistics", "Report what each pass did"),
            valued("mlir-pass-statistics-display", "SHAPE", "Nest that report, or merge passes of one name")
                .value_parser(["pipeline", "list"]),
        ])
        .args(dumps::flags())
        .args(reproducers::flags());
    // A pass that only MLIR has gets a flag too, so that the error can say so.
    let (missing, named): (Vec<_>, Vec<_>) =
        other_flags(&command, words).into_iter().partition(|name| registry.lacks(name));
    let command = command.args(missing.into_iter().map(pass_flag));
    if named.iter().all(|&name| name != "help" && registry.find(name).is_ok()) {
        return command.args(named.into_iter().map(pass_flag));
    }
    // A pass that shares its name with a flag can still be named in a pipeline.
    let is_free = |&name: &&str| name != "help" && command.get_arguments().all(|arg| arg.get_long() != Some(name));
    let flags: Vec<Arg> = registry.passes().map(PassInfo::name).filter(is_free).map(pass_flag).collect();
    let help = format!(
        "Passes run in the order given, as --NAME or --NAME=OPTIONS; --list-passes explains each:\n{}\n\n\
         Flags take one dash or two, as mlir-opt's do.",
        wrapped(flags.iter().filter_map(Arg::get_long))
    );
    command.args(flags).after_help(help)
}

/// Adds a flag for every pass, with its summary, for a manual or a shell's completions.
pub(super) fn add_described_flags(command: Command, registry: &PassRegistry) -> Command {
    let describe = |arg: Arg| match arg.get_id().as_str().strip_prefix(PASS_ID_PREFIX).map(|name| registry.find(name)) {
        Some(Ok(pass)) => arg.hide(false).help(pass.summary().to_owned()).help_heading("Passes"),
        _ => arg,
    };
    add_flags(command, registry, &["--help".into()]).after_help(None).mut_args(describe)
}

/// Words on indented lines.
fn wrapped<'a>(words: impl Iterator<Item = &'a str>) -> String {
    const WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() + 2 <= WIDTH) {
            Some(line) => *line += &format!("  {word}"),
            None => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}

/// The text of `--list-passes`.
pub(super) fn list(registry: &PassRegistry) -> String {
    let mut text = String::from("Passes:\n");
    for pass in registry.passes() {
        let _ = writeln!(text, "  --{:<40}- {}", pass.name(), pass.summary());
        for (option, help) in pass.options() {
            let _ = writeln!(text, "      {option:<38}-   {help}");
        }
    }
    text
}

/// The pipeline that the flags ask for, and how to watch it.
pub(super) struct Pipeline {
    manager: PassManager,
    dumps: DumpFlags,
    reproducers: Reproducers,
    shows_itself: bool,
    shows_statistics: bool,
    merges_statistics: bool,
}

fn manager(matches: &ArgMatches, registry: &PassRegistry, reproducer: Option<&Reproducer>) -> Result<PassManager> {
    let mut flags: Vec<(usize, &str, &String)> = Vec::new();
    for id in matches.ids().map(clap::Id::as_str) {
        let Some(name) = id.strip_prefix(PASS_ID_PREFIX) else { continue };
        let positions = matches.indices_of(id).into_iter().flatten();
        let options = matches.get_many::<String>(id).into_iter().flatten();
        flags.extend(positions.zip(options).map(|(position, options)| (position, name, options)));
    }
    flags.sort_unstable();
    if let Some(text) = matches.get_one::<String>("pass-pipeline") {
        return match flags.first() {
            None => PassManager::parse(registry, text),
            Some((_, name, _)) => {
                Err(Diagnostic::error("'-pass-pipeline' option can't be used with individual pass options")
                    .with_help(format!("put {name} in the pipeline")))
            }
        };
    }
    let mut manager = match reproducer {
        Some(reproducer) => PassManager::parse(registry, &reproducer.pipeline)?,
        None if matches.get_flag("no-implicit-module") => PassManager::new(),
        None => PassManager::on("builtin.module"),
    };
    flags.into_iter().try_for_each(|(_, name, options)| manager.add_named(registry, name, options))?;
    Ok(manager)
}

impl Pipeline {
    /// The passes of the flags follow those of `reproducer`; `--pass-pipeline` replaces them.
    pub fn new(matches: &ArgMatches, registry: &PassRegistry, reproducer: Option<&Reproducer>) -> Result<Self> {
        let mut manager = manager(matches, registry, reproducer)?;
        let by_default = reproducer.is_none_or(|reproducer| reproducer.verifies_each);
        let verifies_each = matches.get_one("verify-each").copied().unwrap_or(by_default);
        manager.verify_each(verifies_each);
        Ok(Self {
            dumps: DumpFlags::new(matches, registry)?,
            reproducers: Reproducers::new(matches, &manager, verifies_each),
            manager,
            shows_itself: matches.get_flag("dump-pass-pipeline"),
            shows_statistics: matches.get_flag("mlir-pass-statistics"),
            merges_statistics: matches.get_one::<String>("mlir-pass-statistics-display").is_some_and(|it| it == "list"),
        })
    }

    pub fn canonicalizes(&self) -> bool {
        self.manager.to_string().contains("canonicalize")
    }

    pub fn is_empty(&self) -> bool {
        self.manager.is_empty()
    }

    /// Runs the passes. `diagnose` gets their warnings and remarks.
    pub fn run(&self, module: &mut Module, print: &PrintOptions, diagnose: &mut dyn FnMut(&Diagnostic)) -> Result {
        if self.shows_itself {
            to_stderr(&format!(
                "Pass Manager with {} passes:\n{:#}\n\n",
                self.manager.step_texts().len(),
                self.manager
            ));
        }
        let reproducer = self.reproducers.before_pipeline(module, print)?;
        if self.manager.is_empty() {
            return Ok(());
        }
        let dumps = Dumps::new(&self.dumps, print);
        let mut watcher =
            Watcher { pipeline: self, print, diagnose, dumps, reproducer, has_failed: false, outcome: Ok(()) };
        match self.run_with_progress(module, &mut watcher) {
            Ok(()) => watcher.outcome,
            Err(error) => Err(self.reproducers.after_failure(error, &watcher.reproducer)),
        }
    }

    fn run_with_progress(&self, module: &mut Module, watcher: &mut Watcher<'_>) -> Result {
        if watcher.watches_passes() {
            return self.manager.run_observed(module, watcher);
        }
        Progress::during(|| self.manager.progress(), |_| self.manager.run_observed(module, watcher))
    }

    /// Adds the passes' times to `timer`, and prints their statistics if the flags ask for that.
    pub fn report(&self, timer: &mut Timer) {
        let records = self.manager.records();
        if self.shows_statistics {
            let rows = if self.merges_statistics { merged_statistics(&records) } else { statistics(&records) };
            to_stderr(&format!("{}{rows}\n", banner("... Pass statistics report ...")));
        }
        timer.add_passes(records);
        timer.add("Verifier", self.manager.verifier_time());
    }
}

fn statistics(records: &[PassRecord]) -> String {
    let mut text = String::new();
    for record in records {
        let indent = "  ".repeat(record.depth);
        let _ = writeln!(text, "{indent}{}", record.title);
        for (name, count) in &record.statistics {
            let _ = writeln!(text, "{indent}  (S) {count} {name}");
        }
    }
    text
}

fn merged_statistics(records: &[PassRecord]) -> String {
    let mut passes: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for record in records {
        for &(name, count) in &record.statistics {
            *passes.entry(&record.title).or_default().entry(name).or_default() += count;
        }
    }
    let mut text = String::new();
    for (title, counts) in passes {
        let _ = writeln!(text, "{title}");
        for (name, count) in counts {
            let _ = writeln!(text, "  (S) {count} {name}");
        }
    }
    text
}

struct Watcher<'a> {
    pipeline: &'a Pipeline,
    print: &'a PrintOptions,
    diagnose: &'a mut dyn FnMut(&Diagnostic),
    dumps: Dumps<'a>,
    /// What to save if the pipeline fails.
    reproducer: Vec<u8>,
    /// A nested pipeline goes on with its other ops after one has failed.
    has_failed: bool,
    /// The first failure to write a dump or a reproducer.
    outcome: Result,
}

impl Watcher<'_> {
    fn note(&mut self, outcome: Result) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }
}

impl Observer for Watcher<'_> {
    fn watches_passes(&self) -> bool {
        !self.pipeline.dumps.is_empty() || self.pipeline.reproducers.watches_passes()
    }

    fn before_pass(&mut self, pass: &PassInfo, op: Op<'_>) {
        let reproducers = &self.pipeline.reproducers;
        if reproducers.watches_passes() && !self.has_failed {
            let outcome = reproducers.before_pass(pass, op, self.print).map(|text| self.reproducer = text);
            self.note(outcome);
        }
        let outcome = self.dumps.before_pass(pass, op);
        self.note(outcome);
    }

    fn after_pass(&mut self, pass: &PassInfo, op: Op<'_>, has_failed: bool) {
        self.has_failed |= has_failed;
        let outcome = self.dumps.after_pass(pass, op, has_failed);
        self.note(outcome);
    }

    fn print(&mut self, text: &str) {
        to_stderr(text);
    }

    fn output(&mut self, text: &str) {
        self.note(
            crate::output::Output::stdout().write_with(|output| std::io::Write::write_all(output, text.as_bytes())),
        );
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        (self.diagnose)(diagnostic);
    }
}
