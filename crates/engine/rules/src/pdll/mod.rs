//! PDLL: a file is parsed, and then each pattern is run once, with its functions inlined, to make a graph.

mod functions;
mod lexer;
mod lower;
mod operations;
mod parser;
mod syntax;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mlirs_ods::{Loader, Snippets};
use mlirs_source::{Diagnostic, Position, SourceFile};
use mlirs_spec::{DialectSpec, PatternSpec};
use mlirs_tablegen::Records;

use self::lower::Lowering;
use self::syntax::Declaration;
use crate::{MAX_DEPTH, Result};

/// Every pattern of `file` and of what it includes.
///
/// An include is sought beside the including file, in `include_dirs`, and in the working directory. `loader` has no
/// root, and reads the `.td` files. The `known` dialects give the operands and results of ops their names.
pub fn read(
    file: &SourceFile,
    include_dirs: &[PathBuf],
    loader: &Loader,
    known: &[&DialectSpec],
) -> std::result::Result<Vec<PatternSpec>, Diagnostic> {
    let mut files = Files { include_dirs, loader, seen: HashSet::new(), declarations: Vec::new(), records: Vec::new() };
    files.seen.extend(Path::new(file.name()).canonicalize());
    files.add(file, 0)?;
    let snippets = Snippets::new(&files.records, known);
    let mut lowering = Lowering::new(&snippets, &files.records, known);
    let mut patterns = Vec::new();
    for declaration in &files.declarations {
        match declaration {
            Declaration::Pattern(pattern) => patterns.push(lowering.pattern(pattern)?),
            Declaration::Function(function) => lowering.declare(function)?,
            Declaration::Include(..) => {}
        }
    }
    Ok(patterns)
}

struct Files<'a> {
    include_dirs: &'a [PathBuf],
    loader: &'a Loader,
    /// Each file is read once.
    seen: HashSet<PathBuf>,
    declarations: Vec<Declaration>,
    records: Vec<Records>,
}

impl Files<'_> {
    fn add(&mut self, file: &SourceFile, depth: usize) -> Result {
        let decoded = file.decoded()?;
        let text = String::from_utf8_lossy(decoded.bytes());
        for declaration in parser::parse(file.name(), text.trim_start_matches('\u{feff}'))? {
            match declaration {
                Declaration::Include(name, position) => self.include(&name, &position, depth)?,
                other => self.declarations.push(other),
            }
        }
        Ok(())
    }

    fn include(&mut self, name: &str, position: &Position, depth: usize) -> Result {
        let error = |message: String| Diagnostic::error(message).at(position.clone());
        let missing = || error(format!("unable to open include file `{name}`"));
        if depth >= MAX_DEPTH {
            return Err(error(format!("includes nest deeper than the limit of {MAX_DEPTH}")));
        }
        let folders =
            Path::new(position.file()).parent().into_iter().chain(self.include_dirs.iter().map(PathBuf::as_path));
        let path = folders.chain([Path::new("")]).map(|folder| folder.join(name)).find(|path| path.is_file());
        if !self.seen.insert(path.as_ref().and_then(|path| path.canonicalize().ok()).unwrap_or_else(|| name.into())) {
            return Ok(());
        }
        if name.ends_with(".pdll") {
            let file = SourceFile::open(&path.ok_or_else(missing)?).map_err(|_| missing())?;
            return self.add(&file, depth + 1);
        }
        if !name.ends_with(".td") {
            return Err(error("expected include filename to end with `.pdll` or `.td`".into()));
        }
        const STUB: &str = "<include>";
        let loader = match path {
            Some(path) => self.loader.clone().file(path),
            None => self.loader.clone().text(STUB, &format!("include {name:?}")),
        };
        self.records.extend(loader.records().map_err(|failure| match failure.diagnostic().position() {
            Some(place) if place.file() == STUB => missing(),
            _ => failure.into(),
        })?);
        Ok(())
    }
}
