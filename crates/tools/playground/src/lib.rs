//! What the page in `playground/` asks of mlirs. It needs no file, thread or clock.
//!
//! `playground/src/protocol.ts` has the same types for TypeScript.

#[cfg(target_family = "wasm")]
mod exports;
mod graph;
mod pipeline;
mod problems;
mod run;

use mlirs::bytecode::{self, is_bytecode};
use mlirs::pass::PassRegistry;
use mlirs::text::{ParseOptions, PrintOptions, parse_module};
use mlirs::{BuiltInDialects, Context, ContextBuilder, Diagnostic, DialectLoader, LoadError, Result, SourceFile};
use serde::{Deserialize, Serialize};

pub use graph::{Edge, Graph, Group, Node, NodeKind};
pub use problems::{Place, Problem};
pub use run::{Report, Step};

use pipeline::Pipeline;

/// One of the page's editors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    /// A `.td` file, as for `--load-dialect`.
    Dialect,
    /// A file for `--apply-patterns`.
    Patterns,
    /// The IR.
    Program,
    /// Flags of `mlirs opt`, or the text of a pipeline.
    Pipeline,
}

/// What a pane holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct File {
    /// What includes, `--apply-patterns` and messages call it.
    pub name: String,
    /// Its content.
    pub text: String,
}

impl File {
    fn source(&self) -> SourceFile {
        SourceFile::new(&self.name, self.text.as_str())
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The file of each [`Pane`].
#[derive(Clone, Debug, Default, Deserialize)]
#[allow(missing_docs)]
pub struct Files {
    pub dialect: File,
    pub patterns: File,
    pub program: File,
    pub pipeline: File,
}

impl Files {
    fn iter(&self) -> impl Iterator<Item = (Pane, &File)> {
        [Pane::Dialect, Pane::Patterns, Pane::Program, Pane::Pipeline].into_iter().map(|pane| (pane, self.get(pane)))
    }

    fn get(&self, pane: Pane) -> &File {
        match pane {
            Pane::Dialect => &self.dialect,
            Pane::Patterns => &self.patterns,
            Pane::Program => &self.program,
            Pane::Pipeline => &self.pipeline,
        }
    }
}

/// A pass, for completion.
#[derive(Debug, Serialize)]
pub struct PassSummary {
    /// Its flag, without the dashes.
    pub name: &'static str,
    /// What it does.
    pub summary: &'static str,
    /// The name and help of each option.
    pub options: Vec<(&'static str, &'static str)>,
}

/// The built-in dialects with those of a `.td`, and its warnings.
type Dialects = Result<(ContextBuilder, Vec<Diagnostic>), LoadError>;

/// Answers the page. It keeps the last dialect, since most edits are in another pane.
#[derive(Default)]
pub struct Playground {
    loaded: Option<(File, Dialects)>,
}

impl Playground {
    /// Checks every pane, and runs the pipeline one pass at a time.
    pub fn run(&mut self, files: &Files) -> Report {
        run::run(files, self.dialects(&files.dialect))
    }

    /// The graph of one op at the top of `ir`, which is the text of a [`Step`]. An index past the last op gives the last.
    pub fn graph(&mut self, files: &Files, ir: &str, index: usize) -> Result<Graph> {
        let options = ParseOptions::new().written_locations(false);
        let module = parse_module(&self.context(files)?, &SourceFile::new("result", ir), &options)?.module;
        graph::of(&module, ir, index)
    }

    /// The text of a file that the user opens. Bytecode is read with the dialect of `files`.
    pub fn open(&mut self, files: &Files, name: &str, bytes: Vec<u8>) -> Result<String> {
        let file = SourceFile::new(name, bytes);
        if !is_bytecode(file.bytes()) {
            let decoded = file.decoded()?;
            if decoded.bytes().contains(&0) {
                return Err(Diagnostic::error("it is neither text nor MLIR bytecode")
                    .with_help("UTF-16 needs a byte-order mark; save the file as UTF-8"));
            }
            return Ok(String::from_utf8_lossy(decoded.bytes()).into_owned());
        }
        let module = bytecode::read(&self.context(files)?, &file)?;
        // An invalid module opens too, so that the editor can show its errors.
        let options = PrintOptions::new().generic(module.verify().is_err());
        run::print(&module, &options.locations(Pipeline::read(&files.pipeline).prints_locations))
    }

    /// Every pass that a pipeline may name.
    pub fn passes() -> Vec<PassSummary> {
        let summary = |pass: &mlirs::pass::PassInfo| PassSummary {
            name: pass.name(),
            summary: pass.summary(),
            options: pass.options().collect(),
        };
        registry(Default::default()).passes().map(summary).collect()
    }

    fn dialects(&mut self, file: &File) -> &Dialects {
        self.loaded.take_if(|(loaded, _)| loaded != file);
        &self.loaded.get_or_insert_with(|| (file.clone(), load(file))).1
    }

    /// A dialect with errors is left out, which matters only to IR that uses it.
    fn context(&mut self, files: &Files) -> Result<Context> {
        let builder = self.dialects(&files.dialect).as_ref().map_or_else(|_| built_in(), |loaded| loaded.0.clone());
        builder.allow_unregistered_dialects(Pipeline::read(&files.pipeline).allows_unregistered).try_build()
    }
}

/// The default nesting limit stays: a worker's stack holds no more.
fn built_in() -> ContextBuilder {
    Context::builder().built_in_dialects().multithreaded(false)
}

fn load(file: &File) -> Dialects {
    if file.is_blank() {
        return Ok((built_in(), Vec::new()));
    }
    let loaded = DialectLoader::new().source(file.source()).load(built_in())?;
    let warnings = loaded.warnings().to_vec();
    Ok((loaded.into_builder(), warnings))
}

fn registry(patterns: mlirs::patterns::PatternLoader) -> PassRegistry {
    let mut registry = PassRegistry::with_extensions(&built_in().extensions());
    for pass in mlirs::lower::passes().into_iter().chain(mlirs::transforms::passes()).chain([patterns.pass()]) {
        registry.register(pass);
    }
    registry
}
