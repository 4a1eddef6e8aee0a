//! Loading dialects from `.td` files at run time.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use mlirs_engine::patterns::{ExtensionPatterns, PatternSet};
use mlirs_ir::{Context, ContextBuilder, Diagnostic, Dialect, Extension, StaticDialect};
use mlirs_ods::{KnownDialect, LoadError, Loaded, Loader};
use mlirs_source::{SharedBytes, SourceFile};
use mlirs_spec::{DialectSpec, InterfaceSpec};

/// Loads one `.td` file into a [`ContextBuilder`]. [`DialectLoader`] has the options, and gives the warnings.
pub trait LoadDialect: Sized {
    /// Adds the dialects that the file defines. Add the built-in dialects first, so that the file can refer to them.
    fn load_dialect(self, path: impl Into<PathBuf>) -> Result<Self, LoadError>;
}

impl LoadDialect for ContextBuilder {
    fn load_dialect(self, path: impl Into<PathBuf>) -> Result<Self, LoadError> {
        Ok(DialectLoader::new().file(path).load(self)?.into_builder())
    }
}

/// Reads dialects from `.td` files.
///
/// An include is sought in the working directory, in the [include folders](Self::include_dir), among the files that
/// mlirs embeds, and last beside the including file. A loaded dialect is freed with the last context
/// that has it.
///
/// ```
/// use mlirs::{Context, DialectLoader, Module, ReadModule};
///
/// let td = r#"
///     include "mlir/IR/OpBase.td"
///     def Toy : Dialect { let name = "toy"; }
///     def ZeroOp : Op<Toy, "zero"> {
///       let results = (outs I32);
///       let assemblyFormat = "attr-dict";
///     }"#;
/// let cx = DialectLoader::new().text("Toy.td", td).load(Context::builder())?.into_builder().build();
/// assert!(Module::parse(&cx, "%z = toy.zero")?.to_string().contains("%0 = toy.zero"));
/// # Ok::<(), mlirs::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct DialectLoader(Loader);

/// What a dialect was loaded from, to read again if a later file adds to it.
struct Origin {
    loader: Arc<Loader>,
    /// Of the files that were read.
    digest: u64,
}

fn origin<'a>(cx: &'a Context, dialect: &str) -> Option<&'a Origin> {
    cx.extensions().find(|extension| extension.name() == dialect)?.provided().next()
}

fn digest(files: &[SourceFile]) -> u64 {
    let mut hasher = DefaultHasher::new();
    files.iter().for_each(|file| file.bytes().hash(&mut hasher));
    hasher.finish()
}

impl Default for DialectLoader {
    fn default() -> Self {
        Self(Loader::new().fallback(crate::dialects::embedded_td))
    }
}

impl DialectLoader {
    /// A loader with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. Each is evaluated by itself, and what they define for one dialect is put together.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self(self.0.file(path))
    }

    /// Adds a file that is in memory.
    pub fn source(self, source: SourceFile) -> Self {
        Self(self.0.source(source))
    }

    /// Adds TableGen text, which diagnostics call `name`.
    pub fn text(self, name: &str, text: &str) -> Self {
        Self(self.0.text(name, text))
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self(self.0.include_dir(dir))
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(self, name: impl Into<String>) -> Self {
        Self(self.0.define(name))
    }

    /// Reads `content` wherever the file at `path` would be read, as an editor does for one that is not saved.
    pub fn unsaved(self, path: impl Into<PathBuf>, content: SharedBytes) -> Self {
        Self(self.0.unsaved(path, content))
    }

    /// Adds the dialects that the files define to `builder`.
    ///
    /// The records of a dialect that is compiled in stand for that dialect, which stays as it is. A dialect that was
    /// loaded earlier is replaced by one with the definitions of both loads, if these files add any. A file with
    /// the name of an earlier one takes its place, so a `.td` that has changed can be loaded again.
    pub fn load(&self, builder: ContextBuilder) -> Result<LoadedDialects, LoadError> {
        let present = builder.so_far();
        let compiled: Vec<_> = present.extensions().filter_map(Extension::compiled_dialect).map(known).collect();

        let mut loaded = self.0.load_beside(&compiled)?;
        let digest = digest(&loaded.files);
        let is_new = |spec: &DialectSpec| {
            let has_changed = |origin: &Origin| origin.digest != digest && self.0.replaces_a_root_of(&origin.loader);
            origin(&present, &spec.name).is_some_and(has_changed)
                || present.dialect(&spec.name).is_none_or(|old| adds_to(spec, old.spec()))
        };
        let new_specs = loaded.dialects.iter().map(|dialect| &dialect.spec).filter(|spec| is_new(spec));
        let earlier: Vec<_> = new_specs.filter_map(|spec| Some(origin(&present, &spec.name)?.loader.clone())).collect();
        let mut loader = self.0.clone();
        if !earlier.is_empty() {
            loader = earlier.into_iter().fold(loader, Loader::after);
            loaded.dialects = loader.load_beside(&compiled)?.dialects;
        }

        let mut warnings = std::mem::take(&mut loaded.warnings);
        warnings.extend(ops_not_built_in(&loaded, &present));
        let skipped = loaded.skipped.iter().filter(|dialect| dialect.is_in_root);
        let mut defined: Vec<_> = skipped.filter_map(|dialect| present.dialect(&dialect.name)).collect();
        let failed = |error| LoadError::new(error, loaded.files.clone(), Vec::new());
        let specs = || compiled.iter().map(|dialect| (dialect.spec)()).collect();
        let patterns = PatternSet::from(mlirs_rules::drr::read(&loaded.records, specs).map_err(failed)?);
        let mut builder = with_patterns(builder, &present, &patterns, &loaded.files);
        let mut included = Vec::new();
        let loader = Arc::new(loader);
        for read in loaded.dialects {
            let dialect = match present.dialect(&read.spec.name) {
                Some(old) if !is_new(&read.spec) => old,
                _ => {
                    let (dialect, _owner) = Dialect::load(read.spec);
                    let origin = Origin { loader: loader.clone(), digest };
                    let extension = Extension::of_loaded(dialect).provides(dialect.name(), origin);
                    builder = builder.without(dialect.name()).extension(extension);
                    dialect
                }
            };
            if read.is_in_root { defined.push(dialect) } else { included.push(dialect) }
        }
        if defined.is_empty() && loaded.interfaces.is_empty() {
            defined = included.into_iter().filter(|dialect| !dialect.spec().is_partial).collect();
        }
        Ok(LoadedDialects {
            builder,
            dialects: defined,
            patterns,
            interfaces: loaded.interfaces,
            warnings,
            definition_warnings: loaded.definition_warnings,
            files: loaded.files,
        })
    }
}

fn known(dialect: &'static StaticDialect) -> KnownDialect {
    KnownDialect {
        name: dialect.name(),
        cpp_namespace: dialect.cpp_namespace(),
        spec: Box::new(|| dialect.get().spec()),
    }
}

/// One extension holds the patterns of every load. Those of a file that is read again take the place of its old ones.
fn with_patterns(builder: ContextBuilder, present: &Context, new: &PatternSet, files: &[SourceFile]) -> ContextBuilder {
    const NAME: &str = "loaded-patterns";
    let earlier = present.extensions().find(|extension| extension.name() == NAME).and_then(|it| it.provided().next());
    let all = match earlier {
        Some(earlier) => new.after(earlier, &files.iter().map(SourceFile::name).collect::<Vec<_>>()),
        None if new.is_empty() => return builder,
        None => new.clone(),
    };
    builder.without(NAME).extension(Extension::new(NAME).canonicalization(all))
}

fn adds_to(new: &DialectSpec, old: &DialectSpec) -> bool {
    let mut defs = new.types.iter().chain(&new.attributes);
    new.ops.iter().any(|op| old.ops.iter().all(|known| known.name != op.name))
        || defs.any(|def| old.types.iter().chain(&old.attributes).all(|known| known.name != def.name))
}

/// A file cannot add to a dialect that is compiled in, and its author should hear of that.
fn ops_not_built_in<'a>(loaded: &'a Loaded, cx: &'a Context) -> impl Iterator<Item = Diagnostic> + 'a {
    loaded.skipped.iter().filter_map(|dialect| {
        let mut absent = dialect.root_ops.iter().filter(|name| cx.op_name(name).is_none());
        let (first, name) = (absent.next()?, &dialect.name);
        let others = Some(absent.count()).filter(|&count| count > 0).map(|count| format!(" and {count} more"));
        let message = format!("ignoring '{first}'{}: the dialect '{name}' is built in", others.unwrap_or_default());
        Some(Diagnostic::warning(message).with_help("give the dialect another name to load it from the file"))
    })
}

/// The outcome of [`DialectLoader::load`].
#[derive(Clone, Debug)]
pub struct LoadedDialects {
    builder: ContextBuilder,
    dialects: Vec<Dialect>,
    patterns: PatternSet,
    interfaces: Vec<InterfaceSpec>,
    warnings: Vec<Diagnostic>,
    definition_warnings: Vec<(String, Diagnostic)>,
    files: Vec<SourceFile>,
}

impl LoadedDialects {
    /// The dialects that the files themselves define; if they only include other files, those that these define.
    /// Hooks can be attached to them.
    pub fn dialects(&self) -> &[Dialect] {
        &self.dialects
    }

    /// The patterns in the files, which have joined `--canonicalize`.
    pub fn patterns(&self) -> &PatternSet {
        &self.patterns
    }

    /// The interfaces of files that define no dialect.
    #[doc(hidden)]
    pub fn interfaces(&self) -> &[InterfaceSpec] {
        &self.interfaces
    }

    /// What loaded, but may not do what was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Those of the [`warnings`](Self::warnings) that are about one op, type or attribute, each with its name.
    pub fn definition_warnings(&self) -> &[(String, Diagnostic)] {
        &self.definition_warnings
    }

    /// Every file that was read, for a [`Renderer`](crate::Renderer).
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The builder, with the dialects added.
    pub fn into_builder(self) -> ContextBuilder {
        self.builder
    }
}
