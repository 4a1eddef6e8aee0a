//! Checking the panes, and running the pipeline one pass at a time.

use std::collections::BTreeMap;
use std::io;

use mlirs::pass::{Observer, PassManager};
use mlirs::patterns::{PatternInfo, PatternLoader, PatternSet};
use mlirs::text::{ParseOptions, PrintOptions, parse_module, write_op};
use mlirs::{Context, Diagnostic, Module, Result, Severity};
use serde::Serialize;

use crate::pipeline::{Pipeline, Scheduled};
use crate::problems::{Place, Problem, Problems};
use crate::{Dialects, File, Files, Pane};

/// Of one step's IR. An editor holds it, beside the step before.
const MAX_TEXT_BYTES: usize = 32 << 20;
/// Of the IR of all steps, which crosses to the page at each edit.
const MAX_TOTAL_BYTES: usize = 128 << 20;
const MAX_PARSE_ERRORS: usize = 50;

/// What came of a run.
#[derive(Debug, Serialize)]
pub struct Report {
    /// In the order in which they were found.
    pub problems: Vec<Problem>,
    /// The program as it was read, then after each pass up to the first error. None if the program is not valid.
    pub steps: Vec<Step>,
}

/// The IR at one point of the pipeline.
#[derive(Debug, Serialize)]
pub struct Step {
    /// The pass that led here, or `input`.
    pub name: String,
    /// Its text, unless that is as in the step before.
    pub ir: Option<String>,
    /// How many ops of each name it has.
    pub ops: BTreeMap<String, usize>,
    /// What the pass printed, such as a trace.
    pub printed: String,
}

pub(crate) fn run(files: &Files, dialects: &Dialects) -> Report {
    let mut run = Run { files, problems: Problems::new(files), steps: Vec::new() };
    run.all(dialects);
    Report { problems: run.problems.finish(), steps: run.steps }
}

struct Run<'f> {
    files: &'f Files,
    problems: Problems<'f>,
    steps: Vec<Step>,
}

impl Run<'_> {
    /// An error in one pane does not hide those of another, unless that depends on it.
    fn all(&mut self, dialects: &Dialects) -> Option<()> {
        let files = self.files;
        self.check_names()?;
        let pipeline = Pipeline::read(&files.pipeline);
        let add = |loader: PatternLoader, file: &File| loader.unsaved(&file.name, file.source().bytes().clone());
        let loader = [&files.dialect, &files.patterns].into_iter().fold(PatternLoader::new(), add);
        let cx = self.context(dialects, &pipeline);
        let patterns = cx.as_ref().and_then(|cx| self.check_patterns(cx, &loader, &pipeline));
        let module = cx.and_then(|cx| self.program(&cx));
        let managers = self.managers(&pipeline, loader);

        let mut module = module?;
        let options = pipeline.print_options();
        let recorded = self.record("input", &module, &options);
        self.ok(recorded, Pane::Program)?;
        for (pass, manager) in pipeline.passes.iter().zip(managers) {
            if pass.name == "apply-patterns" {
                patterns?;
            }
            self.pass(pass, &manager, &mut module, &options)?;
        }
        Some(())
    }

    fn ok<T>(&mut self, outcome: Result<T>, pane: Pane) -> Option<T> {
        outcome.map_err(|error| self.problems.add(&error, pane)).ok()
    }

    /// A diagnostic finds its pane by the file's name.
    fn check_names(&mut self) -> Option<()> {
        let files = self.files;
        let mut earlier = Vec::new();
        for (pane, file) in files.iter() {
            if earlier.contains(&&file.name) {
                let error = Diagnostic::error(format!("two panes have the name '{}'", file.name));
                return self.ok(Err(error.with_help("rename one")), pane);
            }
            earlier.push(&file.name);
        }
        Some(())
    }

    fn context(&mut self, dialects: &Dialects, pipeline: &Pipeline<'_>) -> Option<Context> {
        let loaded = dialects.as_ref().map_err(|error| error.diagnostic().clone());
        let (builder, warnings) = self.ok(loaded, Pane::Dialect)?;
        warnings.iter().for_each(|warning| self.problems.add(warning, Pane::Dialect));
        let built = builder.clone().allow_unregistered_dialects(pipeline.allows_unregistered).try_build();
        let cx = self.ok(built, Pane::Dialect)?;
        if !self.files.dialect.is_blank() {
            let loaded = cx.extensions().filter(|extension| extension.compiled_dialect().is_none());
            for set in loaded.flat_map(|extension| extension.provided::<PatternSet>()) {
                self.warn_of_skipped(&set.describe(&cx), Pane::Dialect);
            }
        }
        Some(cx)
    }

    fn warn_of_skipped(&mut self, patterns: &[PatternInfo], pane: Pane) {
        for warning in patterns.iter().filter_map(|pattern| pattern.skipped(Severity::Warning)) {
            self.problems.add(&warning, pane);
        }
    }

    fn check_patterns(&mut self, cx: &Context, loader: &PatternLoader, pipeline: &Pipeline<'_>) -> Option<()> {
        let file = &self.files.patterns;
        if file.is_blank() {
            return Some(());
        }
        let linked = self.ok(loader.text(cx, &file.name, &file.text).and_then(|set| set.link(cx)), Pane::Patterns)?;
        self.warn_of_skipped(linked.infos(), Pane::Patterns);
        if pipeline.error.is_none() && pipeline.passes.iter().all(|pass| pass.name != "apply-patterns") {
            let remark = Diagnostic::new(Severity::Remark, "no pass applies the patterns");
            self.problems.add(&remark.with_help(format!("add --apply-patterns=file={}", file.name)), Pane::Pipeline);
        }
        Some(())
    }

    fn program(&mut self, cx: &Context) -> Option<Module> {
        let source = self.files.program.source();
        let read = |cx: &Context, keeps_locations: bool| {
            let options = ParseOptions::new().written_locations(keeps_locations).error_limit(MAX_PARSE_ERRORS);
            let parsed = parse_module(cx, &source, &options)?;
            parsed.module.verify().map(|()| parsed)
        };
        // A `loc(…)` leads away from the pane, so an error is found again where its op is written.
        let placed = |error: Diagnostic| match error.position() {
            Some(position) if position.file() == source.name() => error,
            _ => read(&cx.to_builder().build(), false).err().unwrap_or(error),
        };
        let parsed = self.ok(read(cx, true).map_err(placed), Pane::Program)?;
        parsed.warnings.iter().for_each(|warning| self.problems.add(warning, Pane::Program));
        for unchecked in parsed.module.unchecked() {
            let warning = Diagnostic::warning(unchecked.to_error().message()).at(unchecked.position);
            self.problems.add(&warning, Pane::Program);
        }
        Some(parsed.module)
    }

    /// One for each pass before the first that has an error.
    fn managers(&mut self, pipeline: &Pipeline<'_>, loader: PatternLoader) -> Vec<PassManager> {
        let registry = crate::registry(loader);
        let all: Vec<_> = pipeline.passes.iter().map(|pass| self.ok(pass.manager(&registry), Pane::Pipeline)).collect();
        pipeline.error.iter().for_each(|error| self.problems.add(error, Pane::Pipeline));
        all.into_iter().map_while(|manager| manager).collect()
    }

    /// Runs a pass and records its step. Its failure is shown under its name too.
    fn pass(
        &mut self,
        pass: &Scheduled<'_>,
        manager: &PassManager,
        module: &mut Module,
        options: &PrintOptions,
    ) -> Option<()> {
        let place = self.problems.place(&pass.position)?;
        let mut listener = Listener { problems: &mut self.problems, place, printed: String::new() };
        let outcome = manager.run_observed(module, &mut listener);
        let printed = listener.printed;
        let Err(error) = outcome.and_then(|()| self.record(pass.name, module, options)) else {
            self.steps.last_mut()?.printed = printed;
            return Some(());
        };
        // A trace is wanted most when its pass fails.
        self.steps.last_mut()?.printed += &printed;
        self.problems.add_or(&error, place);
        if !self.problems.has_error_at(place) {
            self.problems.add_or(&Diagnostic::error(format!("the pass '{}' failed", pass.name)), place);
        }
        None
    }

    fn record(&mut self, name: &str, module: &Module, options: &PrintOptions) -> Result {
        let text = print(module, options)?;
        let earlier = || self.steps.iter().filter_map(|step| step.ir.as_ref());
        let ir = (earlier().next_back() != Some(&text)).then_some(text);
        if earlier().chain(&ir).map(String::len).sum::<usize>() > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(Diagnostic::error(format!("the IR of all steps is longer than the limit of {limit} MiB")));
        }
        let mut counts = BTreeMap::new();
        for op in module.walk() {
            *counts.entry(op.name().as_str()).or_default() += 1;
        }
        let ops = counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        self.steps.push(Step { name: name.to_owned(), ir, ops, printed: String::new() });
        Ok(())
    }
}

struct Listener<'r, 'f> {
    problems: &'r mut Problems<'f>,
    /// Of the pass.
    place: Place,
    printed: String,
}

impl Observer for Listener<'_, '_> {
    fn print(&mut self, text: &str) {
        self.printed += text;
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        self.problems.add_or(diagnostic, self.place);
    }
}

/// The text of a module, which must be valid unless it is printed in generic form.
pub(crate) fn print(module: &Module, options: &PrintOptions) -> Result<String> {
    let mut text = Limited(Vec::new());
    write_op(module.root(), options, &mut text).map_err(|error| Diagnostic::error(error.to_string()))?;
    Ok(String::from_utf8_lossy(&text.0).into_owned())
}

struct Limited(Vec<u8>);

impl io::Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_TEXT_BYTES {
            return Err(io::Error::other(format!("the IR is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20)));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
