//! Printing the IR around passes.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use mlirs::pass::{PassContext, PassInfo, PassRegistry};
use mlirs::text::{PrintOptions, print_op};
use mlirs::{Diagnostic, Op, OpId, Result};

use crate::args::{switch, valued};
use crate::output::Output;
use crate::report::to_stderr;

pub(super) fn flags() -> [Arg; 8] {
    let pass_list = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).value_name("PASSES").value_delimiter(',').action(ArgAction::Append)
    };
    [
        pass_list("mlir-print-ir-before", "Print the IR before these passes"),
        pass_list("mlir-print-ir-after", "Print the IR after these passes"),
        switch("mlir-print-ir-before-all", "Print the IR before each pass"),
        switch("mlir-print-ir-after-all", "Print the IR after each pass"),
        switch("mlir-print-ir-after-change", "After a pass, print the IR only if it has changed"),
        switch("mlir-print-ir-after-failure", "Print the IR after a pass that fails"),
        switch("mlir-print-ir-module-scope", "Print the whole module rather than the pass's op"),
        valued("mlir-print-ir-tree-dir", "DIR", "Write each such dump to a file under this folder")
            .value_parser(value_parser!(PathBuf)),
    ]
}

/// `--print-ir`, which prints as the flags say.
pub(super) fn print_ir(print: PrintOptions) -> PassInfo {
    PassInfo::configurable("print-ir", "Print the IR to standard error", move |options| {
        let label = options.text("label").filter(|label| !label.is_empty());
        let label = label.map(|label| format!(" {label}")).unwrap_or_default();
        let print = print.clone().local_scope(true);
        Ok(move |cx: &mut PassContext<'_>| -> Result {
            cx.print(format!("// -----// IR Dump{label} //----- //\n{}\n", print_op(cx.op(), &print)));
            Ok(())
        })
    })
    .option("label", "What the heading calls this dump")
    .titled("PrintIRPass")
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

/// The dumps that the flags ask for.
pub(super) struct DumpFlags {
    before: Selection,
    after: Selection,
    only_changes: bool,
    shows_failures: bool,
    shows_module: bool,
    folder: Option<PathBuf>,
}

impl DumpFlags {
    pub fn new(matches: &ArgMatches, registry: &PassRegistry) -> Result<Self> {
        Ok(Self {
            before: Selection::new(matches, registry, "mlir-print-ir-before")?,
            after: Selection::new(matches, registry, "mlir-print-ir-after")?,
            only_changes: matches.get_flag("mlir-print-ir-after-change"),
            shows_failures: matches.get_flag("mlir-print-ir-after-failure"),
            shows_module: matches.get_flag("mlir-print-ir-module-scope"),
            folder: matches.get_one("mlir-print-ir-tree-dir").cloned(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && !self.shows_failures
    }
}

/// The dumps of one run of a pipeline.
pub(super) struct Dumps<'a> {
    flags: &'a DumpFlags,
    print: &'a PrintOptions,
    /// The op before the running pass, to tell whether that changes it.
    before: Option<String>,
    /// The number in the name of each op's last file.
    file_numbers: HashMap<OpId, usize>,
}

fn snapshot(op: Op<'_>) -> String {
    print_op(op, &PrintOptions::new().generic(true).locations(true).local_scope(true))
}

impl<'a> Dumps<'a> {
    pub fn new(flags: &'a DumpFlags, print: &'a PrintOptions) -> Self {
        Self { flags, print, before: None, file_numbers: HashMap::new() }
    }

    pub fn before_pass(&mut self, pass: &PassInfo, op: Op<'_>) -> Result {
        self.before = (self.flags.only_changes && self.flags.after.contains(pass)).then(|| snapshot(op));
        if self.flags.before.contains(pass) { self.dump("Before", pass, op, false) } else { Ok(()) }
    }

    pub fn after_pass(&mut self, pass: &PassInfo, op: Op<'_>, has_failed: bool) -> Result {
        let is_selected = self.flags.after.contains(pass);
        let is_shown = match has_failed {
            true => is_selected || self.flags.shows_failures,
            false => is_selected && self.before.take().is_none_or(|before| before != snapshot(op)),
        };
        if is_shown { self.dump("After", pass, op, has_failed) } else { Ok(()) }
    }

    fn dump(&mut self, when: &str, pass: &PassInfo, op: Op<'_>, has_failed: bool) -> Result {
        let mut title = format!("{when} {}{} ({})", pass.title(), if has_failed { " Failed" } else { "" }, pass.name());
        let shown = if self.flags.shows_module { op.module().root() } else { op };
        if self.flags.shows_module {
            let symbol = op.symbol_name().map(|name| format!(": @{}", name.as_str())).unwrap_or_default();
            let _ = write!(title, " ('{}' operation{symbol})", op.name());
        }
        let options = if shown.parent().is_some() { self.print.clone().local_scope(true) } else { self.print.clone() };
        let text = print_op(shown, &if has_failed { options.generic(true) } else { options });
        let text = format!("// -----// IR Dump {title} //----- //\n{text}\n\n");
        let Some(folder) = &self.flags.folder else {
            to_stderr(&text);
            return Ok(());
        };
        Output::create(&self.next_path(folder, pass, op)?)?.write_with(|out| out.write_all(text.as_bytes()))
    }

    /// Makes a folder for `op` inside one for each op around it. The file's name has a number for each of those.
    fn next_path(&mut self, root: &Path, pass: &PassInfo, op: Op<'_>) -> Result<PathBuf> {
        self.file_numbers.entry(op.id()).and_modify(|number| *number += 1).or_default();
        let nesting: Vec<Op<'_>> = std::iter::once(op).chain(op.ancestors()).collect();
        let mut folder = root.to_owned();
        let mut numbers = String::new();
        for op in nesting.into_iter().rev() {
            let symbol = op.symbol_name().map_or("no-symbol-name".into(), |name| name.to_string());
            let name = format!("{}_{symbol}", op.name().as_str().replace('.', "_"));
            folder.push(name.replace(['/', '\\', '\0'], "_"));
            let _ = write!(numbers, "{}_", self.file_numbers.entry(op.id()).or_default());
        }
        std::fs::create_dir_all(&folder)
            .map_err(|error| Diagnostic::error(format!("cannot make the folder '{}': {error}", folder.display())))?;
        Ok(folder.join(format!("{numbers}{}.mlir", pass.name())))
    }
}
