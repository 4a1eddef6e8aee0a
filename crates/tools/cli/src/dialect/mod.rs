//! `mlirs dialect`: lists what a dialect defines, and what of it needs code that is not there.

mod entry;
mod hints;
mod show;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use mlirs::{BuiltInDialects, Context, Diagnostic, Dialect, DialectLoader, Result};
use mlirs_driver::output::Output;
use mlirs_driver::report::Reporter;
use mlirs_driver::{args, input, load};

use self::entry::Entry;

pub fn command() -> Command {
    let subject = Arg::new("subject").value_name("FILE.td|NAME").value_parser(value_parser!(PathBuf));
    Command::new("dialect")
        .about("List a dialect's ops, types, attributes, interfaces and patterns, and say which need C++")
        .arg(
            subject
                .default_value("-")
                .help("A .td file (- for standard input), a dialect, or one op, type or attribute"),
        )
        .args([args::output(), args::switch("json", "Write JSON")])
        .arg(args::switch("sources", "List where each is defined, with the dialect itself and its enums"))
        .args(load::file_flags())
}

pub fn run(matches: &ArgMatches) -> ExitCode {
    let mut reporter = Reporter::new();
    let outcome = find(matches, &mut reporter).and_then(|listing| {
        let text = match &listing {
            _ if matches.get_flag("json") => show::json(listing.entries()),
            _ if matches.get_flag("sources") => show::sources(listing.entries()),
            Listing::All(entries) => show::table(entries),
            Listing::Named(entries) => entries.iter().map(show::details).collect::<Vec<_>>().join("\n"),
        };
        Output::for_argument(matches)?.write_with(|out| std::io::Write::write_all(out, text.as_bytes()))
    });
    reporter.finish(outcome)
}

enum Listing {
    All(Vec<Entry>),
    /// An op, a type and an attribute may share a name.
    Named(Vec<Entry>),
}

impl Listing {
    fn entries(&self) -> &[Entry] {
        let (Self::All(entries) | Self::Named(entries)) = self;
        entries
    }
}

fn find(matches: &ArgMatches, reporter: &mut Reporter) -> Result<Listing> {
    let subject = matches.get_one::<PathBuf>("subject").map_or(Path::new("-"), PathBuf::as_path);
    let named_files = load::named_files(matches, reporter)?;
    let mut load = |loader, builder| {
        let loaded = load::load(loader, builder, matches, reporter)?;
        loaded.warnings().iter().for_each(|warning| reporter.report(warning));
        Ok::<_, Diagnostic>(loaded)
    };
    let mut builder = Context::builder().built_in_dialects();
    if let Some(loader) = named_files {
        builder = load(loader, builder)?.into_builder();
    }
    let list = |cx: &Context, dialect| {
        let mut entries = if matches.get_flag("sources") { Entry::declarations_of(dialect) } else { Vec::new() };
        entries.extend(Entry::all_of(cx, dialect));
        entries
    };
    let name = subject.to_string_lossy();
    if name != "-" && !name.ends_with(".td") && !name.contains(std::path::is_separator) {
        let cx = builder.build();
        return cx.dialect(&name).map_or_else(|| named(&cx, &name), |dialect| Ok(Listing::All(list(&cx, dialect))));
    }
    let loader = DialectLoader::new();
    let loader = if name == "-" { loader.source(input::read(subject)?) } else { loader.file(subject) };
    let loaded = load(loader, builder)?;
    let cx = loaded.clone().into_builder().build();
    let mut entries: Vec<_> = loaded.dialects().iter().flat_map(|&dialect| list(&cx, dialect)).collect();
    for interface in loaded.interfaces() {
        entries.push(Entry::interface(interface, loaded.files()[interface.origin.file as usize].name()));
    }
    entries.extend(loaded.patterns().describe(&cx).into_iter().map(Entry::pattern));
    Ok(Listing::All(entries))
}

fn named(cx: &Context, name: &str) -> Result<Listing> {
    let bare = |name: &str| name.trim_start_matches(['!', '#']).to_owned();
    let home: Option<Dialect> = bare(name).split_once('.').and_then(|(dialect, _)| cx.dialect(dialect));
    let members = home.map(|dialect| Entry::all_of(cx, dialect)).unwrap_or_default();
    let (found, others): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|entry| entry.name == name || bare(&entry.name) == name);
    if !found.is_empty() {
        return Ok(Listing::Named(found));
    }
    let error = Diagnostic::error(format!("no dialect, op, type or attribute is named '{name}'"));
    let dialects: Vec<_> = cx.dialect_names().collect();
    let known = others.iter().map(|entry| entry.name.as_str()).chain(dialects.iter().copied());
    Err(error.with_help(match mlirs_source::nearest_name(name, known) {
        Some(nearest) => format!("did you mean '{nearest}'?"),
        None => format!("give a .td file, or one of {}", dialects.join(", ")),
    }))
}
