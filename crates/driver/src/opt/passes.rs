//! The flags that choose passes, and those that watch them run.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, ArgMatches, Command};
use mlirs::pass::{Observer, PassInfo, PassManager, PassRegistry};
use mlirs::text::{PrintOptions, print_op};
use mlirs::{Diagnostic, Module, Op, Result};

use super::timing::{Timer, banner};
use crate::args::{self, switch};

/// A run shows its progress once it has taken this long.
const PROGRESS_DELAY: Duration = Duration::from_secs(2);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

/// The id of a pass's flag, which cannot be that of another flag.
fn flag_id(pass: &PassInfo) -> String {
    format!("pass:{}", pass.name())
}

/// The passes that a command line names, or `None` if it asks for help or has a flag that may be a mistake.
fn passes_named(command: &Command, registry: &PassRegistry, words: &[OsString]) -> Option<Vec<&'static str>> {
    let mut named = Vec::new();
    for word in words.iter().map(|word| word.to_string_lossy()) {
        let name = word.trim_start_matches('-').split('=').next().unwrap_or_default();
        let is_flag = |arg: &Arg| arg.get_long() == Some(name) || arg.get_short().into_iter().eq(name.chars());
        if name == "help" {
            return None;
        }
        if word.starts_with('-') && !name.is_empty() && !command.get_arguments().any(is_flag) {
            named.push(registry.find(name).ok()?.name());
        }
    }
    Some(named)
}

/// Adds what `words` need. A flag for every pass would slow each start, so only help and mistakes get them all.
pub(super) fn add_flags(command: Command, registry: &PassRegistry, words: &[OsString]) -> Command {
    let pass_list = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).value_name("PASSES").value_delimiter(',').action(ArgAction::Append)
    };
    let pipeline = Arg::new("pass-pipeline").long("pass-pipeline").short('p').value_name("PIPELINE");
    let verify_each = Arg::new("verify-each").long("verify-each").value_name("BOOL").overrides_with("verify-each");
    let command = command.next_help_heading("Running passes").args([
        pipeline.help("Run a pipeline, such as 'builtin.module(func.func(cse))'"),
        switch("list-passes", "List the passes with their options, and stop"),
        switch("dump-pass-pipeline", "Print the pipeline before it runs"),
        verify_each
            .help("Verify the IR after each pass; true by default")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_parser(|text: &str| args::boolean(text).ok_or("expected true or false")),
        pass_list("mlir-print-ir-before", "Print the IR before these passes"),
        pass_list("mlir-print-ir-after", "Print the IR after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before each pass"),
        switch("mlir-print-ir-after-all", "Print the IR after each pass"),
        switch("mlir-print-ir-after-change", "After a pass, print the IR only if it has changed"),
        switch("mlir-print-ir-after-failure", "Print the IR after a pass that fails"),
        switch("mlir-print-ir-module-scope", "Print the whole module rather than the pass's op"),
        switch("mlir-pass-statistics", "Report what each pass did"),
    ]);
    // A pass that shares its name with a flag can still be named in a pipeline.
    let is_free = |pass: &&PassInfo| {
        pass.name() != "help" && command.get_arguments().all(|arg| arg.get_long() != Some(pass.name()))
    };
    let flag = |pass: &PassInfo| {
        let arg = Arg::new(flag_id(pass)).long(pass.name()).value_name("OPTIONS").hide(true);
        arg.action(ArgAction::Append).num_args(0..=1).require_equals(true).default_missing_value("")
    };
    if let Some(named) = passes_named(&command, registry, words) {
        return command.args(registry.passes().filter(|pass| named.contains(&pass.name())).map(flag));
    }
    let flags: Vec<Arg> = registry.passes().filter(is_free).map(flag).collect();
    let help = format!(
        "Passes run in the order given, as --NAME or --NAME=OPTIONS; --list-passes explains each:\n{}\n\n\
         Flags take one dash or two, as mlir-opt's do.",
        wrapped(flags.iter().filter_map(Arg::get_long))
    );
    command.args(flags).after_help(help)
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

/// Which passes to print the IR around.
struct Selection {
    is_all: bool,
    names: Vec<String>,
}

impl Selection {
    fn new(matches: &ArgMatches, registry: &PassRegistry, flag: &str) -> Result<Self> {
        let names: Vec<String> = matches.get_many(flag).into_iter().flatten().cloned().collect();
        names.iter().try_for_each(|name| registry.find(name).map(drop))?;
        Ok(Self { is_all: matches.get_flag(&format!("{flag}-all")), names })
    }

    fn is_empty(&self) -> bool {
        !self.is_all && self.names.is_empty()
    }

    fn contains(&self, pass: &PassInfo) -> bool {
        self.is_all || self.names.iter().any(|name| name == pass.name())
    }
}

/// The pipeline that the flags ask for, and how to watch it.
pub(super) struct Pipeline {
    manager: PassManager,
    before: Selection,
    after: Selection,
    only_changes: bool,
    shows_failures: bool,
    shows_module: bool,
    shows_statistics: bool,
}

fn manager(matches: &ArgMatches, registry: &PassRegistry) -> Result<PassManager> {
    let mut flags: Vec<(usize, &str, &String)> = Vec::new();
    for pass in registry.passes() {
        let id = flag_id(pass);
        let Ok(Some(options)) = matches.try_get_many::<String>(&id) else { continue };
        let positions = matches.indices_of(&id).into_iter().flatten();
        flags.extend(positions.zip(options).map(|(position, options)| (position, pass.name(), options)));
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
    let mut manager = PassManager::on(if matches.get_flag("no-implicit-module") { "any" } else { "builtin.module" });
    flags.into_iter().try_for_each(|(_, name, options)| manager.add_named(registry, name, options))?;
    Ok(manager)
}

impl Pipeline {
    pub fn new(matches: &ArgMatches, registry: &PassRegistry) -> Result<Self> {
        let mut manager = manager(matches, registry)?;
        manager.verify_each(matches.get_one("verify-each").copied().unwrap_or(true));
        if matches.get_flag("dump-pass-pipeline") {
            to_stderr(&format!("{manager}\n"));
        }
        Ok(Self {
            manager,
            before: Selection::new(matches, registry, "mlir-print-ir-before")?,
            after: Selection::new(matches, registry, "mlir-print-ir-after")?,
            only_changes: matches.get_flag("mlir-print-ir-after-change"),
            shows_failures: matches.get_flag("mlir-print-ir-after-failure"),
            shows_module: matches.get_flag("mlir-print-ir-module-scope"),
            shows_statistics: matches.get_flag("mlir-pass-statistics"),
        })
    }

    /// Runs the passes. `diagnose` gets their warnings and remarks.
    pub fn run(&self, module: &mut Module, print: &PrintOptions, diagnose: &mut dyn FnMut(&Diagnostic)) -> Result {
        if self.manager.is_empty() {
            return Ok(());
        }
        let mut watcher = Watcher { pipeline: self, print, diagnose, before: None };
        if !io::stderr().is_terminal() || watcher.watches_passes() {
            return self.manager.run_observed(module, &mut watcher);
        }
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let _running = running;
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || self.show_progress(&ended));
            self.manager.run_observed(module, &mut watcher)
        })
    }

    fn show_progress(&self, ended: &mpsc::Receiver<()>) {
        let (start, mut wait) = (Instant::now(), PROGRESS_DELAY);
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            to_stderr(&format!("{CLEAR_LINE}{} ({} s)\r", self.manager.progress(), start.elapsed().as_secs()));
            wait = PROGRESS_INTERVAL;
        }
        if wait == PROGRESS_INTERVAL {
            to_stderr(CLEAR_LINE);
        }
    }

    /// Adds the passes' times to `timer`, and prints their statistics if the flags ask for that.
    pub fn report(&self, timer: &mut Timer) {
        let mut text = banner("... Pass statistics report ...");
        let records = self.manager.records();
        for record in &records {
            let indent = "  ".repeat(record.depth);
            let _ = writeln!(text, "{indent}{}", record.title);
            for (name, count) in &record.statistics {
                let _ = writeln!(text, "{indent}  (S) {count} {name}");
            }
        }
        timer.add_passes(records);
        timer.add("Verifier", self.manager.verifier_time());
        if self.shows_statistics {
            to_stderr(&text);
        }
    }
}

/// If standard error is closed there is nobody to tell.
fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

struct Watcher<'a> {
    pipeline: &'a Pipeline,
    print: &'a PrintOptions,
    diagnose: &'a mut dyn FnMut(&Diagnostic),
    /// The op before the running pass, to tell whether that changes it.
    before: Option<String>,
}

fn snapshot(op: Op<'_>) -> String {
    print_op(op, &PrintOptions::new().generic(true).locations(true).local_scope(true))
}

impl Watcher<'_> {
    fn dump(&self, when: &str, pass: &PassInfo, op: Op<'_>, has_failed: bool) {
        let mut title = format!("{when} {}{} ({})", pass.title(), if has_failed { " Failed" } else { "" }, pass.name());
        let shown = if self.pipeline.shows_module { op.module().root() } else { op };
        if self.pipeline.shows_module {
            let symbol = op.symbol_name().map(|name| format!(": @{}", name.as_str())).unwrap_or_default();
            let _ = write!(title, " ('{}' operation{symbol})", op.name());
        }
        let options = if shown.parent().is_some() { self.print.clone().local_scope(true) } else { self.print.clone() };
        let text = print_op(shown, &if has_failed { options.generic(true) } else { options });
        to_stderr(&format!("// -----// IR Dump {title} //----- //\n{text}\n\n"));
    }
}

impl Observer for Watcher<'_> {
    fn watches_passes(&self) -> bool {
        !self.pipeline.before.is_empty() || !self.pipeline.after.is_empty() || self.pipeline.shows_failures
    }

    fn before_pass(&mut self, pass: &PassInfo, op: Op<'_>) {
        self.before = (self.pipeline.only_changes && self.pipeline.after.contains(pass)).then(|| snapshot(op));
        if self.pipeline.before.contains(pass) {
            self.dump("Before", pass, op, false);
        }
    }

    fn after_pass(&mut self, pass: &PassInfo, op: Op<'_>, has_failed: bool) {
        let is_selected = self.pipeline.after.contains(pass);
        let is_shown = match has_failed {
            true => is_selected || self.pipeline.shows_failures,
            false => is_selected && self.before.take().is_none_or(|before| before != snapshot(op)),
        };
        if is_shown {
            self.dump("After", pass, op, has_failed);
        }
    }

    fn print(&mut self, text: &str) {
        to_stderr(text);
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        (self.diagnose)(diagnostic);
    }
}
