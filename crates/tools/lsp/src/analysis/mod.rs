//! The worker: it checks documents and answers questions about them.

mod baseline;
mod check;
mod project;
mod report;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use mlirs::ContextBuilder;
use mlirs_driver::config;
use serde_json::Value;

use self::baseline::Baseline;
use self::project::Project;
use self::report::Report;
use crate::files::{Document, Files};
use crate::job::{self, Job, Language, Outcome, Update};
use crate::program::Program;

/// Does the server's jobs until it has gone.
pub fn work(context: ContextBuilder) -> io::Result<ExitCode> {
    let mut analysis = Analysis {
        context: context.nesting_limit(mlirs::text::MAX_NESTING),
        files: Files::default(),
        projects: HashMap::new(),
        program: None,
        baseline: None,
    };
    while let Some(job) = job::receive(&mut io::stdin().lock()) {
        job::send(&mut io::stdout().lock(), &analysis.run(job))?;
    }
    Ok(ExitCode::SUCCESS)
}

struct Analysis {
    /// With the compiled dialects alone.
    context: ContextBuilder,
    files: Files,
    /// By the path of their `mlirs.toml`.
    projects: HashMap<Option<PathBuf>, Project>,
    /// The document that was last asked about, until anything changes.
    program: Option<Program>,
    /// Of the program that was last checked.
    baseline: Option<Baseline>,
}

impl Analysis {
    fn run(&mut self, job: Job) -> Outcome {
        let mut have_dialects_changed = job.have_files_changed;
        for (uri, content) in job.documents {
            self.program = None;
            let new = content.map(|Update { language, span, text }| {
                let old = self.files.get(&uri).map_or("", |old| old.text.as_str());
                Document::new(&uri, language, [&old[..span.start], &text, &old[span.end..]].concat())
            });
            have_dialects_changed |= new.as_ref().is_some_and(|new| new.language.defines_dialects());
            have_dialects_changed |= self.files.replace(uri, new).is_some_and(|old| old.language.defines_dialects());
        }
        if have_dialects_changed {
            self.projects.values_mut().for_each(Project::invalidate);
        }
        let config = self.config_for(&job.uri, job.root.as_deref());
        let project = self.projects.entry(config.clone()).or_insert_with(|| Project::new(config));
        if project.refresh(&self.context, &self.files) {
            self.program = None;
            self.baseline = None;
        }

        let document = self.files.get(&job.uri);
        let Some(question) = job.question else {
            let mut report = Report::new(&self.files);
            project.report(&mut report);
            match document {
                Some(document) if document.language == Language::Mlir => {
                    check::program(document, project, &mut self.baseline, &mut report)
                }
                Some(document) => check::definitions(document, project, &self.context, &self.files, &mut report),
                None => {}
            }
            return Outcome::Checked(report.finish());
        };
        let Some(document) = document.filter(|document| document.language == Language::Mlir) else {
            return Outcome::Answer(Value::Null);
        };
        let program = self.program.take().filter(|program| program.uri() == job.uri).unwrap_or_else(|| {
            let context = project.context().unwrap_or(&self.context);
            Program::new(&job.uri, document.text.clone(), check::context_for(&document.text, context))
        });
        self.program.insert(program).answer(question, &self.files).map_or_else(Outcome::Failure, Outcome::Answer)
    }

    /// The nearest `mlirs.toml` above a document, or else the workspace's.
    fn config_for(&self, uri: &str, root: Option<&str>) -> Option<PathBuf> {
        let (path, root) = (crate::uri::to_path(uri), root.and_then(crate::uri::to_path));
        let folders = path.iter().flat_map(|path| path.ancestors().skip(1)).chain(root.as_deref());
        let mut candidates = folders.map(|folder| folder.join(config::FILE_NAME));
        candidates.find(|path| path.is_file() || self.files.at(path).is_some())
    }
}
