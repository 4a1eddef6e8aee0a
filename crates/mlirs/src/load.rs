//! Loading dialects from `.td` files at run time.

use std::path::PathBuf;
use std::sync::Arc;

use mlirs_ir::{ContextBuilder, Diagnostic, Dialect};
use mlirs_ods::{LoadError, Loaded, Loader};
use mlirs_source::SourceFile;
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
/// mlirs embeds, and last beside the including file. Like a compiled dialect, a loaded one lasts for the process.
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

/// Marks a dialect as loaded, with what to read again if a later file adds to it.
struct Origin(Arc<Loader>);

impl Default for DialectLoader {
    fn default() -> Self {
        Self(Loader::new().fallback(mlirs_dialects::embedded_td))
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

    /// Adds the dialects that the files define to `builder`.
    ///
    /// The records of a dialect that is compiled in stand for that dialect, which stays as it is. A dialect that was
    /// loaded earlier is replaced by one with the definitions of both loads, if these files add any.
    pub fn load(&self, builder: ContextBuilder) -> Result<LoadedDialects, LoadError> {
        let present = builder.clone().build();
        let origin = |dialect: Dialect| dialect.hooks().get::<Origin>().map(|origin| &origin.0);
        let all = || present.dialect_names().filter_map(|name| present.dialect(name));
        let compiled: Vec<_> = all().filter(|&dialect| origin(dialect).is_none()).map(Dialect::spec).collect();

        let mut loaded = self.0.load_beside(&compiled)?;
        let mut loader = self.0.clone();
        let is_new = |spec: &DialectSpec| present.dialect(&spec.name).is_none_or(|old| adds_to(spec, old.spec()));
        let specs = loaded.dialects.iter().map(|dialect| &dialect.spec);
        let extended: Vec<_> =
            specs.filter(|spec| is_new(spec)).filter_map(|spec| origin(present.dialect(&spec.name)?)).collect();
        if !extended.is_empty() {
            loader = extended.into_iter().cloned().fold(loader, Loader::after);
            loaded.dialects = loader.load_beside(&compiled)?.dialects;
        }

        let mut warnings = std::mem::take(&mut loaded.warnings);
        warnings.extend(ops_not_built_in(&loaded, &present));
        let skipped = loaded.skipped.iter().filter(|dialect| dialect.is_in_root);
        let mut defined: Vec<_> = skipped.filter_map(|dialect| present.dialect(&dialect.name)).collect();
        let (mut builder, mut included, loader) = (builder, Vec::new(), Arc::new(loader));
        for read in loaded.dialects {
            let list = if read.is_in_root { &mut defined } else { &mut included };
            list.push(present.dialect(&read.spec.name).filter(|_| !is_new(&read.spec)).unwrap_or_else(|| {
                let dialect = Dialect::new(read.spec);
                dialect.hooks().insert(Origin(loader.clone()));
                dialect
            }));
        }
        for &dialect in defined.iter().chain(&included).filter(|&&dialect| origin(dialect).is_some()) {
            builder = builder.loaded_dialect(dialect);
        }
        if defined.is_empty() && loaded.interfaces.is_empty() {
            defined = included.into_iter().filter(|dialect| !dialect.spec().is_partial).collect();
        }
        Ok(LoadedDialects { builder, dialects: defined, interfaces: loaded.interfaces, warnings, files: loaded.files })
    }
}

fn adds_to(new: &DialectSpec, old: &DialectSpec) -> bool {
    let mut defs = new.types.iter().chain(&new.attributes);
    new.ops.iter().any(|op| old.ops.iter().all(|known| known.name != op.name))
        || defs.any(|def| old.types.iter().chain(&old.attributes).all(|known| known.name != def.name))
}

/// A file cannot add to a dialect that is compiled in, and its author should hear of that.
fn ops_not_built_in<'a>(loaded: &'a Loaded, cx: &'a mlirs_ir::Context) -> impl Iterator<Item = Diagnostic> + 'a {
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
    interfaces: Vec<InterfaceSpec>,
    warnings: Vec<Diagnostic>,
    files: Vec<SourceFile>,
}

impl LoadedDialects {
    /// The dialects that the files themselves define; if they only include other files, those that these define.
    /// Hooks can be attached to them.
    pub fn dialects(&self) -> &[Dialect] {
        &self.dialects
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

    /// Every file that was read, for a [`Renderer`](crate::Renderer).
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The builder, with the dialects added.
    pub fn into_builder(self) -> ContextBuilder {
        self.builder
    }
}
