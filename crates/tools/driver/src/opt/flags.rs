//! The flags of `opt`, under mlir-opt's names.

use clap::{Arg, ArgMatches, Command, value_parser};
use mlirs::bytecode::{self, WriteOptions};
use mlirs::text::PrintOptions;

use crate::args::{self, switch, valued};
use crate::batch::Batch;
use crate::report::Reporter;

fn number(name: &'static str, help: &'static str) -> Arg {
    valued(name, "N", help).value_parser(value_parser!(i64)).allow_negative_numbers(true)
}

pub(super) fn command() -> Command {
    Command::new("opt")
        .about("Read, verify, transform and print MLIR")
        .args([args::input(), args::output()])
        .args(crate::load::flags())
        .args([
            switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
            switch("show-dialects", "List the dialects and stop"),
            switch("mlir-disable-threading", "Use one thread"),
        ])
        .args(Reporter::flags())
        .args(super::timing::flags())
        .next_help_heading("Output")
        .args([
            switch("emit-bytecode", "Write bytecode rather than text"),
            number("emit-bytecode-version", "Write this version of it, 0 to 6")
                .value_parser(value_parser!(u64).range(..=bytecode::VERSION))
                .requires("emit-bytecode"),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-pretty-debuginfo", "Print them in a short form, which cannot be read back"),
            switch("mlir-print-local-scope", "Use no aliases"),
            switch("mlir-print-skip-regions", "Print {...} for each region"),
            switch("mlir-print-unique-ssa-ids", "Number values across all regions"),
            switch("mlir-print-value-users", "Name the users of each value in a comment"),
            switch("mlir-use-nameloc-as-prefix", "Name each value after the name in its location"),
            // What is printed has always been verified.
            switch("mlir-print-assume-verified", "").hide(true),
            number("mlir-elide-resource-strings-if-larger", "Leave out resources of over N characters"),
            number("mlir-elide-elementsattrs-if-larger", "Leave out constants of over N elements"),
            number(
                "mlir-print-elementsattrs-with-hex-if-larger",
                "Print constants of over N elements in hex; -1 for never",
            )
            .hide(true),
        ])
        .next_help_heading("Testing")
        .args(Batch::flags())
        .args([
            switch("verify-roundtrip", "Check that the printed IR reads back the same"),
            switch("mlir-very-unsafe-disable-verifier-on-parsing", "With no passes, print invalid IR in generic form"),
        ])
}

/// What the flags ask for.
pub(super) struct Flags {
    pub print: PrintOptions,
    /// Present if the output is bytecode.
    pub bytecode: Option<WriteOptions>,
    pub prints_invalid: bool,
    pub runs_reproducer: bool,
    pub checks_roundtrip: bool,
}

impl Flags {
    pub fn new(matches: &ArgMatches) -> Self {
        let limit = |name: &str| matches.get_one::<i64>(name).map(|&limit| u64::try_from(limit).unwrap_or(u64::MAX));
        let mut print = PrintOptions::new()
            .generic(matches.get_flag("mlir-print-op-generic"))
            .locations(matches.get_flag("mlir-print-debuginfo"))
            .local_scope(matches.get_flag("mlir-print-local-scope"))
            .pretty_locations(matches.get_flag("mlir-pretty-debuginfo"))
            .skip_regions(matches.get_flag("mlir-print-skip-regions"))
            .unique_names(matches.get_flag("mlir-print-unique-ssa-ids"))
            .value_users(matches.get_flag("mlir-print-value-users"))
            .names_from_locations(matches.get_flag("mlir-use-nameloc-as-prefix"));
        if let Some(limit) = limit("mlir-elide-resource-strings-if-larger") {
            print = print.elide_resources_above(limit);
        }
        if let Some(limit) = limit("mlir-elide-elementsattrs-if-larger") {
            print = print.elide_elements_above(limit);
        }
        if let Some(threshold) = limit("mlir-print-elementsattrs-with-hex-if-larger") {
            print = print.hex_elements_above(threshold);
        }
        Self {
            print,
            bytecode: matches.get_flag("emit-bytecode").then(|| {
                WriteOptions::new()
                    .version(matches.get_one("emit-bytecode-version").copied().unwrap_or(bytecode::VERSION))
            }),
            prints_invalid: matches.get_flag("mlir-very-unsafe-disable-verifier-on-parsing"),
            runs_reproducer: matches.get_flag("run-reproducer"),
            checks_roundtrip: matches.get_flag("verify-roundtrip"),
        }
    }
}
