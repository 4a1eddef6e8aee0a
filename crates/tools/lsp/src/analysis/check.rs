//! Finding what is wrong with a document.

use memchr::memmem;
use mlirs::patterns::PatternLoader;
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{ContextBuilder, Diagnostic, Position, Result, Severity, SourceFile};
use mlirs_driver::expectations::{Expectations, Strictness};
use mlirs_driver::split;

use super::baseline::Baseline;
use super::project::Project;
use super::report::Report;
use crate::files::{Document, Files};
use crate::job::Language;
use crate::text::Text;

/// For each chunk. More would not be read.
const MAX_ERRORS: usize = 200;

/// A test that is run with `-allow-unregistered-dialect` is read that way too.
pub fn context_for(text: &Text, context: &ContextBuilder) -> ContextBuilder {
    let bytes: &[u8] = text.bytes();
    let mut commands =
        memmem::find_iter(bytes, "RUN:").filter_map(|at| bytes[at..].split(|&byte| byte == b'\n').next());
    if commands.any(|command| memmem::find(command, b"-allow-unregistered-dialect").is_some()) {
        return context.clone().allow_unregistered_dialects(true);
    }
    context.clone()
}

/// Parses and verifies each chunk. What an `expected-*` comment expects is no error.
pub fn program(document: &Document, project: &Project, baseline: &mut Option<Baseline>, report: &mut Report<'_>) {
    let start = Position::new(&document.name, 1, 1);
    let Some(context) = project.context() else {
        let mut notice = Diagnostic::warning("not checked: the dialects of mlirs.toml do not load").at(start.clone());
        if let Some(error) = project.first_error() {
            notice = notice.with_note(error.position().cloned(), error.message());
        }
        return report.add(&notice, Severity::Warning, &start);
    };
    let context = context_for(&document.text, context);
    let file = document.text.source(&document.name);
    let has_expectations = memmem::find(file.bytes(), b"expected-").is_some();
    let mut expectations = has_expectations.then(|| Expectations::new(&file, Strictness::All));
    let ranges = split::ranges(file.bytes());
    if ranges.len() == 1 && !has_expectations {
        let errors = check_whole(document, context, baseline, report).err();
        let errors = errors.iter().flat_map(Diagnostic::iter).take(MAX_ERRORS);
        return errors.for_each(|error| report.add(error, error.severity(), &start));
    }
    let mut line = 1;
    for range in ranges {
        let chunk = file.part(range, line);
        let chunk_start = Position::new(&document.name, line, 1);
        line += memchr::memchr_iter(b'\n', chunk.bytes()).count() as u32;
        // `--verify-diagnostics` sees only the parser's first error, so what follows an expected one does not count.
        if let Some(expectations) = &mut expectations {
            let Err(errors) = check_chunk(&context, &chunk, ParseOptions::new()) else { continue };
            if errors.iter().all(|error| expectations.accepts(error)) {
                continue;
            }
        }
        let options = ParseOptions::new().error_limit(MAX_ERRORS).name_constraints(true);
        for error in check_chunk(&context, &chunk, options).err().iter().flat_map(Diagnostic::iter).take(MAX_ERRORS) {
            if !expectations.as_mut().is_some_and(|expectations| expectations.accepts(error)) {
                report.add(error, error.severity(), &chunk_start);
            }
        }
    }
    // A pass may yet produce it.
    for unmet in expectations.map(Expectations::finish).unwrap_or_default() {
        report.add(&unmet.with_help("the editor runs no pass"), Severity::Remark, &start);
    }
}

/// Checks a document of one chunk, from its baseline if it can, and leaves one for the next time.
fn check_whole(
    document: &Document,
    context: ContextBuilder,
    baseline: &mut Option<Baseline>,
    report: &mut Report<'_>,
) -> Result {
    if let Some(mut known) = baseline.take().filter(|known| known.uri == document.uri)
        && let Some((verdict, name)) = known.update(&document.text)
    {
        *baseline = Some(known);
        report.also_call(document, name);
        return verdict;
    }
    let options = ParseOptions::new().written_locations(false).error_limit(MAX_ERRORS).name_constraints(true);
    let module = parse_module(&context.try_build()?, &document.text.source(&document.name), &options)?.module;
    let verdict = module.verify();
    *baseline = Baseline::new(&document.uri, document.text.clone(), module);
    verdict
}

fn check_chunk(context: &ContextBuilder, chunk: &SourceFile, options: ParseOptions) -> Result {
    let options = options.written_locations(false).origin(chunk.first_line(), 1);
    parse_module(&context.clone().try_build()?, chunk, &options)?.module.verify()
}

/// Checks a `.pdll` file, or a `.td` file that the project's dialects do not include.
pub fn definitions(
    document: &Document,
    project: &Project,
    compiled: &ContextBuilder,
    files: &Files,
    report: &mut Report<'_>,
) {
    let mut add = |diagnostic: &Diagnostic| report.add_all(diagnostic, &document.name);
    match document.language {
        Language::TableGen if !document.identity.as_ref().is_some_and(|identity| project.has_member(identity)) => {
            let loader = match document.identity {
                Some(_) => project.loader(files).file(&document.name),
                None => project.loader(files).source(document.text.source(&document.name)),
            };
            match loader.load(compiled.clone()) {
                Ok(loaded) => loaded.warnings().iter().for_each(add),
                Err(error) => error.messages().iter().chain([error.diagnostic()]).for_each(add),
            }
        }
        Language::Pdll if document.name.ends_with(".pdll") => {
            let loader = project.include().iter().fold(PatternLoader::new(), PatternLoader::include_dir);
            let loader = files.tablegen().fold(loader, |loader, (path, content)| loader.unsaved(path, content));
            let cx = project.context().unwrap_or(compiled).clone().build();
            if let Err(error) = loader.text(&cx, &document.name, &String::from_utf8_lossy(document.text.bytes())) {
                add(&error);
            }
        }
        _ => {}
    }
}
