//! The flags of `opt`, under mlir-opt's names.

use clap::{Arg, ArgMatches, Command, value_parser};
use mlirs::bytecode::{self, WriteOptions};
use mlirs::text::{ParseOptions, PrintOptions};

use crate::args::{self, switch};
use crate::expectations::Strictness;
use crate::split::DEFAULT_MARKER;

/// A flag whose value may be left out: `--name` or `--name=VALUE`.
fn optional_value(name: &'static str, value: &'static str, default: &'static str, help: &'static str) -> Arg {
    let arg = Arg::new(name).long(name).help(help).value_name(value).overrides_with(name);
    arg.num_args(0..=1).require_equals(true).default_missing_value(default)
}

fn number(name: &'static str, help: &'static str) -> Arg {
    let arg = Arg::new(name).long(name).help(help).value_name("N").overrides_with(name);
    arg.value_parser(value_parser!(i64)).allow_negative_numbers(true)
}

pub(super) fn command() -> Command {
    Command::new("opt")
        .about("Read, verify, transform and print MLIR")
        .args([args::input(), args::output()])
        .args(crate::load::flags())
        .args([
            switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
            switch("no-implicit-module", "Do not put top-level ops in a module"),
            switch("show-dialects", "List the dialects and stop"),
            switch("mlir-disable-threading", "Use one thread"),
            switch("mlir-timing", "Report where the time went"),
        ])
        .next_help_heading("Output")
        .args([
            switch("emit-bytecode", "Write bytecode rather than text"),
            number("emit-bytecode-version", "Write this version of it, 0 to 6")
                .value_parser(value_parser!(u64).range(..=bytecode::VERSION))
                .requires("emit-bytecode"),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-print-local-scope", "Use no aliases"),
            number("mlir-elide-elementsattrs-if-larger", "Leave out constants of over N elements"),
            number(
                "mlir-print-elementsattrs-with-hex-if-larger",
                "Print constants of over N elements in hex; -1 for never",
            )
            .hide(true),
        ])
        .next_help_heading("Testing")
        .args([
            optional_value(
                "split-input-file",
                "MARKER",
                DEFAULT_MARKER,
                "Handle each part between `// -----` by itself",
            ),
            optional_value("output-split-marker", "MARKER", DEFAULT_MARKER, "What goes between their outputs"),
            optional_value("verify-diagnostics", "WHICH", "all", "Check diagnostics against expected-* comments")
                .value_parser(["all", "only-expected", "true", "1", "false", "0"])
                .hide_possible_values(true),
            switch("verify-roundtrip", "Check that the printed IR reads back the same"),
            // These change only what mlir-opt adds to a diagnostic, so tests that pass them run unchanged.
            switch("mlir-print-op-on-diagnostic", "").hide(true),
            switch("mlir-print-stacktrace-on-diagnostic", "").hide(true),
        ])
}

/// What the flags ask for.
pub(super) struct Flags {
    pub parse: ParseOptions,
    pub has_implicit_module: bool,
    pub print: PrintOptions,
    /// Present if the output is bytecode.
    pub bytecode: Option<WriteOptions>,
    pub split_marker: Option<String>,
    pub output_marker: String,
    pub strictness: Option<Strictness>,
    pub checks_roundtrip: bool,
}

impl Flags {
    pub fn new(matches: &ArgMatches) -> Self {
        let text = |name: &str| matches.get_one::<String>(name).map(String::as_str);
        let limit = |name: &str| matches.get_one::<i64>(name).map(|&limit| u64::try_from(limit).unwrap_or(u64::MAX));
        let mut print = PrintOptions::new()
            .generic(matches.get_flag("mlir-print-op-generic"))
            .locations(matches.get_flag("mlir-print-debuginfo"))
            .local_scope(matches.get_flag("mlir-print-local-scope"));
        if let Some(limit) = limit("mlir-elide-elementsattrs-if-larger") {
            print = print.elide_elements_above(limit);
        }
        if let Some(threshold) = limit("mlir-print-elementsattrs-with-hex-if-larger") {
            print = print.hex_elements_above(threshold);
        }
        Self {
            parse: ParseOptions::new().implicit_module(!matches.get_flag("no-implicit-module")),
            has_implicit_module: !matches.get_flag("no-implicit-module"),
            print,
            bytecode: matches.get_flag("emit-bytecode").then(|| {
                WriteOptions::new()
                    .version(matches.get_one("emit-bytecode-version").copied().unwrap_or(bytecode::VERSION))
            }),
            split_marker: text("split-input-file")
                .map(|marker| if marker.is_empty() { DEFAULT_MARKER } else { marker }.to_owned()),
            output_marker: text("output-split-marker").unwrap_or(DEFAULT_MARKER).to_owned(),
            strictness: match text("verify-diagnostics") {
                None | Some("false" | "0") => None,
                Some("only-expected") => Some(Strictness::OnlyExpected),
                Some(_) => Some(Strictness::All),
            },
            checks_roundtrip: matches.get_flag("verify-roundtrip"),
        }
    }
}
