//! Overlays: records that give syntax to the definitions of other files. `prelude/mlirs/Overlay.td` has their classes.

use hashbrown::{HashMap, HashSet};
use mlirs_source::{Diagnostic, Severity, nearest_name};
use mlirs_tablegen::{Record, Records};

use crate::catalog::{Catalog, op_name};
use crate::format::{self, Macro, Problem};
use crate::record::OdsRecord;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Syntax,
    ClassSyntax,
    /// With this many parameters.
    Directive(usize),
    IgnoreSpaces,
}

/// A kind, a target, and the dialect that the record is limited to, if any.
type Key<'a> = (Kind, &'a str, &'a str);

#[derive(Default)]
pub(crate) struct Overlays<'a> {
    all: Vec<(Key<'a>, Record<'a>)>,
    first: HashMap<Key<'a>, Record<'a>>,
}

impl<'a> Overlays<'a> {
    pub(crate) fn new(roots: &'a [Records]) -> Self {
        let mut overlays = Self::default();
        for record in roots.iter().flat_map(|records| records.derived_from("MlirsOverlay")) {
            let kind = match () {
                () if record.is_a("Syntax") => Kind::Syntax,
                () if record.is_a("ClassSyntax") => Kind::ClassSyntax,
                () if record.is_a("Directive") => Kind::Directive(record.strings("parameters").count()),
                () => Kind::IgnoreSpaces,
            };
            let key = (kind, record.text("target"), record.text("dialect"));
            overlays.all.push((key, record));
            overlays.first.entry(key).or_insert(record);
        }
        overlays
    }

    fn find(&self, kind: Kind, target: &str, dialect: &str) -> Option<Record<'a>> {
        let first: &HashMap<Key<'_>, Record<'a>> = &self.first;
        first.get(&(kind, target, dialect)).or_else(|| first.get(&(kind, target, ""))).copied()
    }

    /// The overlay whose `assemblyFormat` counts for `def`. `name` has its `!` or `#`.
    pub(crate) fn syntax(&self, def: Record<'_>, name: &str, dialect: &str) -> Option<Record<'a>> {
        if self.all.is_empty() {
            return None;
        }
        let is_hand_written = def.flag("hasCustomAssemblyFormat") && def.string("assemblyFormat").is_none();
        match self.find(Kind::Syntax, name, dialect) {
            None if is_hand_written => {
                def.superclasses().rev().find_map(|class| self.find(Kind::ClassSyntax, class.name(), dialect))
            }
            named => named,
        }
    }

    pub(crate) fn ignores_spaces(&self, name: &str) -> bool {
        self.find(Kind::IgnoreSpaces, name, "").is_some()
    }

    /// What `custom<name>` with `count` arguments stands for in the dialect.
    pub(crate) fn directive(&self, name: &str, count: usize, dialect: &str) -> Option<Macro<'a>> {
        let record = self.find(Kind::Directive(count), name, dialect)?;
        Some(Macro { parameters: record.strings("parameters").collect(), body: format_of(record) })
    }

    /// Locates a problem with the format of `source`, which is `def` or an overlay for it.
    pub(crate) fn diagnose(&self, source: Record, def: Record, severity: Severity, problem: Problem) -> Diagnostic {
        let culprit = format_of(source).get(problem.span.clone()).unwrap_or_default();
        let called = culprit.strip_prefix("custom<").and_then(|rest| rest.split_once('>')).map(|(name, _)| name.trim());
        let mut diagnostic = if source == def {
            def.format_diagnostic(severity, problem)
        } else {
            locate(source, severity, problem).with_note(def.position(), format!("as the format of '{}'", def.name()))
        };
        let is_called = |&&((kind, name, _), _): &&(Key, _)| matches!(kind, Kind::Directive(_)) && Some(name) == called;
        if let Some(&(_, directive)) = self.all.iter().find(is_called) {
            diagnostic = diagnostic.with_note(directive.position(), "the directive is defined here");
        }
        diagnostic
    }

    /// An error for each overlay that is malformed, contradicts another, or is for nothing that is being loaded.
    pub(crate) fn check(&self, catalog: &Catalog<'a>, is_skipped: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let (mut names, mut classes) = (HashSet::new(), HashSet::new());
        for dialect in catalog.dialects.iter().filter(|dialect| !is_skipped(dialect.name)) {
            names.extend(dialect.ops.iter().map(|&op| op_name(op)));
            names.extend(dialect.types.iter().map(|&def| format!("!{}", catalog.def_name(def))));
            names.extend(dialect.attributes.iter().map(|&def| format!("#{}", catalog.def_name(def))));
            classes.extend(dialect.members().flat_map(Record::superclasses).map(Record::name));
        }
        let unknown = |record: Record, message: String, mut known: Vec<&str>| {
            known.sort_unstable();
            record.error(message).with_help(match nearest_name(record.text("target"), known) {
                Some(near) => format!("did you mean '{near}'?"),
                None => "load the overlay together with the .td that defines it".to_owned(),
            })
        };
        let fault = |&(key, record): &(Key<'a>, Record<'a>)| {
            let (kind, target, dialect) = key;
            let first = self.first[&key];
            let namespace = target.trim_start_matches(['!', '#']).split('.').next().unwrap_or_default();
            if format_of(first) != format_of(record) || !first.strings("parameters").eq(record.strings("parameters")) {
                let error = record.error(format!("two overlays give '{target}' a format"));
                return Some(error.with_note(first.position(), "the other is here"));
            }
            if !dialect.is_empty() && catalog.dialects.iter().all(|known| known.name != dialect) {
                return Some(record.error(format!("the overlay is for the dialect '{dialect}', which is not loaded")));
            }
            match kind {
                Kind::Syntax | Kind::IgnoreSpaces if !names.contains(target) && is_skipped(namespace) => {
                    Some(record.error(format!("an overlay cannot change '{target}': its dialect is built in")))
                }
                Kind::Syntax | Kind::IgnoreSpaces if !names.contains(target) => {
                    let message = format!("no loaded op, !type or #attribute is named '{target}'");
                    Some(unknown(record, message, names.iter().map(String::as_str).collect()))
                }
                Kind::IgnoreSpaces if !target.starts_with(['!', '#']) => {
                    Some(record.error("only a type or attribute can ignore spaces"))
                }
                Kind::ClassSyntax if !classes.contains(target) => {
                    let message = format!("no loaded op, type or attribute is of the class '{target}'");
                    Some(unknown(record, message, classes.iter().copied().collect()))
                }
                Kind::Directive(_) | Kind::ClassSyntax => {
                    format::check_grammar(format_of(record)).err().map(|it| locate(record, Severity::Error, it))
                }
                _ => None,
            }
        };
        self.all.iter().filter_map(fault).collect()
    }
}

fn format_of<'a>(record: Record<'a>) -> &'a str {
    record.string("assemblyFormat").unwrap_or_default()
}

/// A format that is an argument of an overlay's class has no position of its own, so the def stands for it.
fn locate(overlay: Record, severity: Severity, problem: Problem) -> Diagnostic {
    let is_own = |position: mlirs_source::Position| position.file() == overlay.position().file();
    if overlay.field("assemblyFormat").is_some_and(|field| is_own(field.position())) {
        return overlay.format_diagnostic(severity, problem);
    }
    let mut diagnostic = Diagnostic::new(severity, problem.message).at(overlay.position());
    if let Some(culprit) = format_of(overlay).get(problem.span).filter(|culprit| !culprit.is_empty()) {
        diagnostic = diagnostic.with_note(None, format!("at '{culprit}'"));
    }
    problem.help.into_iter().fold(diagnostic, Diagnostic::with_help)
}
