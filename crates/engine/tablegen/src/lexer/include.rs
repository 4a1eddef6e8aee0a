//! Finding and opening files.

use std::path::{Path, PathBuf};

use mlirs_source::{SharedBytes, SourceFile};

use super::{Frame, Lexer};
use crate::error::{Error, Result, bail};
use crate::eval::Evaluator;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_BYTES};
use crate::loader::Root;
use crate::sources::{Loc, Sources};
use crate::store::Symbol;

impl Lexer<'_> {
    /// Registers a root. All are registered before any is read, so that one root can include another.
    pub fn add_root(&mut self, root: &Root, sources: &mut Sources) -> Result<usize> {
        let file = match root {
            Root::Path(path) => self.open(path, sources)?,
            Root::Source(source) => sources.add_file(source.clone(), None)?,
        };
        sources.files[file].is_root = true;
        Ok(file)
    }

    /// Starts to read a file.
    pub fn enter(&mut self, file: usize, included_at: Option<Loc>, sources: &mut Sources) -> Result<()> {
        if self.frames.iter().any(|frame| frame.file == file && frame.macros_at_start == self.macros.len()) {
            let error = Error::new(format!("'{}' includes itself", sources.files[file].source.name()));
            return Err(error.help("guard the file with #ifndef, #define and #endif".to_owned()));
        }
        MAX_INCLUDE_DEPTH.check(self.frames.len())?;
        MAX_INCLUDES.check(sources.inclusion_count())?;
        let start = sources.include(file, included_at).ok_or_else(|| MAX_SOURCE_BYTES.exceeded())?;
        let (bytes, macros_at_start) = (sources.files[file].source.bytes().clone(), self.macros.len());
        self.frames.push(Frame { file, bytes, start, offset: 0, conditionals: Vec::new(), macros_at_start });
        Ok(())
    }

    pub(super) fn include(&mut self, name: Symbol, loc: Loc, evaluator: &mut Evaluator) -> Result<()> {
        let (text, sources) = (evaluator.store.symbols.text(name), &mut evaluator.sources);
        let file = if let Some(&file) = self.files_by_name.get(&name) {
            file
        } else if let Some(file) = self.search(text, sources)? {
            self.files_by_name.insert(name, file);
            file
        } else {
            let beside = sources.locate(loc).0.path.as_deref().and_then(Path::parent).map(Path::to_owned);
            match beside.as_ref().map(|dir| dir.join(text)).filter(|path| path.is_file()) {
                Some(path) => self.open(&path, sources)?,
                None => return Err(self.not_found(text, beside)),
            }
        };
        self.enter(file, Some(loc), sources)
    }

    fn search(&mut self, name: &str, sources: &mut Sources) -> Result<Option<usize>> {
        let in_dirs = self.loader.include_dirs.iter().map(|dir| dir.join(name));
        let exists = |path: &PathBuf| path.is_file() || self.loader.unsaved.iter().any(|(unsaved, _)| unsaved == path);
        if let Some(path) = std::iter::once(PathBuf::from(name)).chain(in_dirs).find(exists) {
            return self.open(&path, sources).map(Some);
        }
        let Some(text) = self.loader.fallback.as_ref().and_then(|fallback| fallback(name)) else { return Ok(None) };
        // An embedded file may also be a root, under the same name.
        let same = sources.files.iter().position(|file| file.path.is_none() && file.source.name() == name);
        same.map_or_else(|| sources.add_file(SourceFile::shared(name, SharedBytes::new(text)), None), Ok).map(Some)
    }

    fn open(&mut self, path: &Path, sources: &mut Sources) -> Result<usize> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&file) = self.files_by_path.get(&identity) {
            return Ok(file);
        }
        let source = match self.loader.unsaved.iter().find(|(unsaved, _)| *unsaved == identity) {
            Some((_, content)) => Ok(SourceFile::shared(&path.to_string_lossy(), content.clone())),
            None => SourceFile::open(path),
        };
        let file = match source {
            Ok(source) => sources.add_file(source, Some(path.to_owned()))?,
            Err(error) => bail!("cannot open input file '{}': {error}", path.display()),
        };
        self.files_by_path.insert(identity, file);
        Ok(file)
    }

    fn not_found(&self, name: &str, beside: Option<PathBuf>) -> Error {
        let mut searched = vec!["the working directory".to_owned()];
        for dir in self.loader.include_dirs.iter().chain(&beside).filter(|dir| !dir.as_os_str().is_empty()) {
            let dir = format!("'{}'", dir.display());
            if !searched.contains(&dir) {
                searched.push(dir);
            }
        }
        if self.loader.fallback.is_some() {
            searched.push("the embedded files".into());
        }
        Error::new(format!("could not find include file '{name}'"))
            .help(format!("searched {}; add its folder with -I", searched.join(", ")))
    }
}
