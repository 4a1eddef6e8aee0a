//! The dialects of one `mlirs.toml`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mlirs::{ContextBuilder, Diagnostic, DialectLoader, Result, SourceFile};
use mlirs_driver::config::Config;

use super::report::Report;
use crate::files::{Files, identity};

/// Changes when a file does.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
pub struct Project {
    /// Of its `mlirs.toml`. Files that have none make a project too.
    path: Option<PathBuf>,
    is_current: bool,
    include: Vec<PathBuf>,
    /// The last dialects that loaded, so that programs do not turn red while a `.td` is half typed.
    context: Option<ContextBuilder>,
    diagnostics: Vec<Diagnostic>,
    /// The files that have been read for it, by identity. A load that fails may not get to them all.
    members: HashSet<PathBuf>,
    stamps: Vec<(PathBuf, Stamp)>,
}

impl Project {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, ..Self::default() }
    }

    /// `None` if its dialects have never loaded.
    pub fn context(&self) -> Option<&ContextBuilder> {
        self.context.as_ref()
    }

    pub fn include(&self) -> &[PathBuf] {
        &self.include
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.severity() == mlirs::Severity::Error)
    }

    pub fn has_member(&self, identity: &Path) -> bool {
        self.members.contains(identity)
    }

    pub fn invalidate(&mut self) {
        self.is_current = false;
    }

    pub fn report(&self, report: &mut Report<'_>) {
        let name = self.path.as_deref().unwrap_or(Path::new("")).to_string_lossy();
        self.diagnostics.iter().for_each(|diagnostic| report.add_all(diagnostic, &name));
    }

    /// Loads the dialects again if they may have changed, and returns whether it did.
    pub fn refresh(&mut self, compiled: &ContextBuilder, files: &Files) -> bool {
        if self.is_current && self.stamps.iter().all(|(path, known)| stamp(path) == *known) {
            return false;
        }
        self.is_current = true;
        let Some(path) = self.path.clone() else {
            self.context = Some(compiled.clone());
            return true;
        };
        self.diagnostics.clear();
        if let Err(error) = self.load(&path, compiled, files) {
            if self.context.is_none() {
                // What is saved may be whole.
                let warnings = std::mem::take(&mut self.diagnostics);
                let _ = self.load(&path, compiled, &Files::default());
                self.diagnostics = warnings;
            }
            self.diagnostics.push(error);
        }
        self.stamps = self.members.iter().chain([&path]).map(|path| (path.clone(), stamp(path))).collect();
        true
    }

    fn load(&mut self, path: &Path, compiled: &ContextBuilder, files: &Files) -> Result {
        let source = match files.at(path) {
            Some(document) => document.text.source(&path.to_string_lossy()),
            None => mlirs_driver::input::read(path)?.decoded()?,
        };
        let config = Config::parse(&source)?;
        self.include = config.include;
        let loader = config.dialects.into_iter().fold(self.loader(files), DialectLoader::file);
        let loaded = loader.load(compiled.clone()).inspect_err(|error| {
            self.members.extend(identities(error.files()));
            self.diagnostics.extend_from_slice(error.messages());
        })?;
        self.members = identities(loaded.files()).collect();
        self.diagnostics.extend_from_slice(loaded.warnings());
        let context = loaded.into_builder();
        context.clone().try_build()?;
        self.context = Some(context);
        Ok(())
    }

    /// With the project's include folders, and what is open in the editor.
    pub fn loader(&self, files: &Files) -> DialectLoader {
        let loader = self.include.iter().fold(DialectLoader::new(), DialectLoader::include_dir);
        files.tablegen().fold(loader, |loader, (path, content)| loader.unsaved(path, content))
    }
}

fn identities(files: &[SourceFile]) -> impl Iterator<Item = PathBuf> {
    files.iter().map(|file| Path::new(file.name())).filter(|path| path.is_file()).map(identity)
}
