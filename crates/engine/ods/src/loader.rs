//! The entry point: which files to read, and what they define.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlirs_source::{Diagnostic, LoadError, SharedBytes, SourceFile};
use mlirs_spec::{DialectSpec, InterfaceSpec};
use mlirs_tablegen::Records;

use crate::catalog::Catalog;
use crate::dialect::Builder;

/// Past this many errors, more would only bury the first.
const MAX_ERRORS: usize = 20;

type Fallback = dyn Fn(&str) -> Option<&'static str> + Send + Sync;

#[derive(Clone)]
enum Root {
    Path(PathBuf),
    Source(SourceFile),
}

/// A dialect that exists already.
pub struct KnownDialect {
    /// Its namespace in the IR.
    pub name: &'static str,
    /// Its namespace in C++.
    pub cpp_namespace: &'static str,
    /// Gives its spec, which may be costly.
    pub spec: Box<dyn Fn() -> &'static DialectSpec>,
}

impl KnownDialect {
    /// C++ reaches a dialect's classes through its namespace, or from inside it: `arith::X`, or `"::mlir::arith"`.
    fn is_named_in(&self, text: &[u8]) -> bool {
        let namespace = self.cpp_namespace.rsplit("::").next().unwrap_or_default();
        let ends_here = |start: usize| matches!(text[start + namespace.len()..], [b':', b':', ..] | [b'"', ..]);
        memchr::memmem::find_iter(text, namespace).any(ends_here)
    }
}

impl Root {
    fn name(&self) -> &std::path::Path {
        match self {
            Self::Path(path) => path,
            Self::Source(source) => source.name().as_ref(),
        }
    }
}

/// Reads `.td` files into dialect specs.
///
/// Each root is evaluated by itself, as `mlir-tblgen` would, so two roots may use the same names. What they define
/// for one dialect is gathered into one spec. An include is sought in the include folders, then in the embedded
/// prelude, then in the [fallback](Self::fallback), and last beside the including file.
#[derive(Clone, Default)]
pub struct Loader {
    roots: Vec<Root>,
    tablegen: mlirs_tablegen::Loader,
    include_dirs: Vec<PathBuf>,
    fallback: Option<Arc<Fallback>>,
    skipped: Vec<String>,
    reads_op_builders: bool,
    earlier: Vec<Loader>,
}

impl Loader {
    /// A loader with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a root file on disk.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Self {
        self.roots.push(Root::Path(path.into()));
        self
    }

    /// Adds a root file that is in memory.
    pub fn source(mut self, source: SourceFile) -> Self {
        self.roots.push(Root::Source(source));
        self
    }

    /// Adds root text, which diagnostics call `name`.
    pub fn text(self, name: &str, text: &str) -> Self {
        self.source(SourceFile::new(name, text))
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        let dir = dir.into();
        self.include_dirs.push(dir.clone());
        Self { tablegen: self.tablegen.include_dir(dir), ..self }
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(self, name: impl Into<String>) -> Self {
        Self { tablegen: self.tablegen.define(name), ..self }
    }

    /// Reads `content` wherever the file at `path` would be read.
    pub fn unsaved(self, path: impl Into<PathBuf>, content: SharedBytes) -> Self {
        Self { tablegen: self.tablegen.unsaved(path, content), ..self }
    }

    /// Supplies the text of includes that neither the include folders nor the embedded prelude have.
    pub fn fallback(self, files: impl Fn(&str) -> Option<&'static str> + Send + Sync + 'static) -> Self {
        Self { fallback: Some(Arc::new(files)), ..self }
    }

    /// Builds no spec for this dialect. Other dialects can still refer to its types, attributes and ops.
    pub fn skip_dialect(mut self, name: impl Into<String>) -> Self {
        self.skipped.push(name.into());
        self
    }

    /// Reads the roots of `earlier` first, with its own folders and macros, but for those that this has too.
    pub fn after(mut self, earlier: Arc<Loader>) -> Self {
        for loader in earlier.earlier.iter().chain([&*earlier]) {
            let mut loader = Loader { earlier: Vec::new(), ..loader.clone() };
            loader.roots.retain(|root| !self.has_root(root));
            if !loader.roots.is_empty() {
                self.earlier.push(loader);
            }
        }
        self
    }

    /// Whether a root has the name of one that `earlier` reads.
    pub fn replaces_a_root_of(&self, earlier: &Loader) -> bool {
        self.roots.iter().any(|root| earlier.has_root(root))
    }

    fn has_root(&self, root: &Root) -> bool {
        self.earlier.iter().chain([self]).flat_map(|loader| &loader.roots).any(|own| own.name() == root.name())
    }

    /// Compiles the `builders` of ops too, which only generated code runs.
    pub fn with_op_builders(self) -> Self {
        Self { reads_op_builders: true, ..self }
    }

    /// Reads the roots.
    pub fn load(&self) -> Result<Loaded, LoadError> {
        self.load_beside(&[])
    }

    /// Reads the roots for specs that outlive this machine: each file is named from its include folder, or else from
    /// the working directory, or else by its name alone.
    pub fn load_portably(&self) -> Result<Loaded, LoadError> {
        let mut loaded = self.load()?;
        let working_dir = std::env::current_dir().ok();
        for file in loaded.dialects.iter_mut().flat_map(|dialect| &mut dialect.spec.files) {
            let path = Path::new(file);
            let mut roots = self.include_dirs.iter().chain(&working_dir);
            let portable = match roots.find_map(|root| path.strip_prefix(root).ok()) {
                Some(relative) => relative,
                None if path.is_absolute() => path.file_name().map_or(path, Path::new),
                None => path,
            };
            *file = portable.to_string_lossy().replace('\\', "/");
        }
        Ok(loaded)
    }

    /// Reads the roots for use beside dialects that exist already. Those are skipped, and the C++ names of their ops,
    /// types and attributes are understood even where no file includes their `.td`.
    pub fn load_beside(&self, known: &[KnownDialect]) -> Result<Loaded, LoadError> {
        let records: Arc<[Records]> = self.records()?.into();
        let mut loaded = Loaded {
            records: records.clone(),
            files: records.iter().flat_map(Records::files).cloned().collect(),
            paths: records.iter().flat_map(Records::paths).map(PathBuf::from).collect(),
            warnings: records.iter().flat_map(Records::messages).cloned().collect(),
            ..Loaded::default()
        };
        loaded.paths.sort();
        loaded.paths.dedup();

        let named = known.iter().filter(|dialect| loaded.files.iter().any(|file| dialect.is_named_in(file.bytes())));
        let catalog = Catalog::new(&records, &named.map(|dialect| (dialect.spec)()).collect::<Vec<_>>());
        let is_skipped = |dialect: &str| {
            self.skipped.iter().any(|name| name == dialect) || known.iter().any(|it| it.name == dialect)
        };
        let mut errors = catalog.overlays.check(&catalog, is_skipped);
        for dialect in &catalog.dialects {
            if is_skipped(dialect.name) {
                let ops = dialect.ops.iter().filter(|op| op.is_in_root_file());
                loaded.skipped.push(SkippedDialect {
                    name: dialect.name.into(),
                    is_in_root: dialect.is_in_root(),
                    root_ops: ops.map(|&op| crate::catalog::op_name(op)).collect(),
                });
            } else {
                let mut builder = Builder::new(&catalog, dialect);
                builder.reads_op_builders = self.reads_op_builders;
                let spec = builder.build(&mut loaded.definition_warnings, &mut errors);
                loaded.dialects.push(LoadedDialect { spec, is_in_root: dialect.is_in_root() });
            }
        }
        loaded.warnings.extend(loaded.definition_warnings.iter().map(|(_, warning)| warning.clone()));
        if !catalog.dialects.iter().any(|dialect| dialect.is_in_root()) {
            let declared = catalog.interfaces.iter().filter(|interface| interface.is_in_root_file());
            let mut files = loaded.files.iter().map(|file| file.name().to_owned()).collect();
            loaded.interfaces = declared.map(|&interface| crate::interface::spec(interface, &mut files)).collect();
        }
        match errors.into_iter().take(MAX_ERRORS).reduce(Diagnostic::followed_by) {
            Some(diagnostic) => Err(LoadError::new(diagnostic, loaded.files, Vec::new())),
            None => Ok(loaded),
        }
    }

    /// Evaluates each root, and builds no spec.
    pub fn records(&self) -> Result<Vec<Records>, LoadError> {
        let loaders = self.earlier.iter().chain([self]);
        loaders.flat_map(|loader| loader.roots.iter().map(|root| loader.evaluate(root))).collect()
    }

    fn evaluate(&self, root: &Root) -> Result<Records, LoadError> {
        let extra = self.fallback.clone();
        let embedded = move |path: &str| crate::prelude::embedded(path).or_else(|| extra.as_ref()?(path));
        let loader = self.tablegen.clone().fallback(embedded);
        let loader = match root {
            Root::Path(path) => loader.file(path),
            Root::Source(source) => loader.source(source.clone()),
        };
        loader.load()
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("tablegen", &self.tablegen).finish_non_exhaustive()
    }
}

/// What some `.td` files define.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// Every dialect that was not skipped, in the order of definition.
    pub dialects: Vec<LoadedDialect>,
    /// The dialects that were met and [skipped](Loader::skip_dialect).
    pub skipped: Vec<SkippedDialect>,
    /// The interfaces that the roots declare, if they define no dialect for them to belong to. The file of
    /// the origin of each is an index into [`files`](Self::files).
    pub interfaces: Vec<InterfaceSpec>,
    /// What loads, but may not do what was meant.
    pub warnings: Vec<Diagnostic>,
    /// Those of the warnings that are about one op, type or attribute, each with its name.
    pub definition_warnings: Vec<(String, Diagnostic)>,
    /// Every file that was read, for a [`Renderer`](mlirs_source::Renderer).
    pub files: Vec<SourceFile>,
    /// The files that were read from disk, for `cargo::rerun-if-changed`.
    pub paths: Vec<PathBuf>,
    /// The records of each root.
    pub records: Arc<[Records]>,
}

impl Loaded {
    /// The spec of the dialect with this name.
    pub fn dialect(&self, name: &str) -> Option<&DialectSpec> {
        self.dialects.iter().map(|dialect| &dialect.spec).find(|spec| spec.name == name)
    }
}

/// A dialect that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedDialect {
    /// All that the files say of it.
    pub spec: DialectSpec,
    /// Whether a root file itself defines the dialect or something in it, rather than only including it.
    pub is_in_root: bool,
}

/// A dialect for which no spec was built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SkippedDialect {
    /// Its name.
    pub name: String,
    /// Whether a root file itself defines the dialect or something in it.
    pub is_in_root: bool,
    /// The full names of the ops that the root files define in it.
    pub root_ops: Vec<String>,
}
