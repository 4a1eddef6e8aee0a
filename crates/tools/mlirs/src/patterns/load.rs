//! Reading a file of patterns, in whichever language.

use std::path::{Path, PathBuf};

use mlirs_engine::patterns::PatternSet;
use mlirs_ir::{Context, Diagnostic, Dialect, Result};
use mlirs_ods::Loader;
use mlirs_source::{SharedBytes, SourceFile};
use mlirs_spec::PatternSpec;

/// Reads patterns from `.td`, `.pdll` and `.mlir` files.
///
/// ```
/// use mlirs::pass::{GreedyOptions, try_apply_patterns_greedily};
/// use mlirs::patterns::{ExtensionNatives, PatternLoader};
/// use mlirs::prelude::*;
///
/// let is_byte = Extension::new("bytes").native_constraint("IsByte", |module, arguments| {
///     arguments[0].as_value().is_some_and(|value| module.value(value).ty() == Type::I8)
/// });
/// let cx = Context::builder().built_in_dialects().extension(is_byte).build();
/// let pdll = "
///     Constraint IsByte(value: Value);
///     Pattern => replace op<arith.muli>(x: IsByte, x) with op<arith.addi>(x, x);";
/// let linked = PatternLoader::new().text(&cx, "bytes.pdll", pdll)?.link(&cx)?;
///
/// let mut module = Module::parse(&cx, "func.func @f(%x: i8) -> i8 { %y = arith.muli %x, %x : i8  return %y : i8 }")?;
/// let root = module.root().id();
/// try_apply_patterns_greedily(&mut module, root, linked.patterns(), &GreedyOptions::default())?;
/// assert!(module.to_string().contains("arith.addi"));
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternLoader {
    tablegen: Loader,
    include_dirs: Vec<PathBuf>,
    unsaved: Vec<(PathBuf, SharedBytes)>,
    pub(super) is_strict: bool,
}

impl Default for PatternLoader {
    fn default() -> Self {
        Self {
            tablegen: Loader::new().fallback(crate::dialects::embedded_td),
            include_dirs: Vec::new(),
            unsaved: Vec::new(),
            is_strict: false,
        }
    }
}

impl PatternLoader {
    /// A loader with no include folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        let dir = dir.into();
        self.include_dirs.push(dir.clone());
        Self { tablegen: self.tablegen.include_dir(dir), ..self }
    }

    /// Defines a preprocessor macro for `.td` files, like `-D`.
    pub fn define(self, name: impl Into<String>) -> Self {
        Self { tablegen: self.tablegen.define(name), ..self }
    }

    /// Reads `content` where `path` is given as the file, or included as a `.td`. The file need not exist.
    pub fn unsaved(mut self, path: impl Into<PathBuf>, content: SharedBytes) -> Self {
        let path = path.into();
        self.unsaved.push((path.clone(), content.clone()));
        Self { tablegen: self.tablegen.unsaved(path, content), ..self }
    }

    /// Whether its [`pass`](Self::pass) refuses a pattern that needs C++, rather than skip it with a warning.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Reads a file for the dialects of `cx`. Its extension tells its language.
    pub fn file(&self, cx: &Context, path: impl AsRef<Path>) -> Result<PatternSet> {
        let path = path.as_ref();
        let unreadable = |error| Diagnostic::error(format!("cannot open the patterns '{}': {error}", path.display()));
        let source = match self.unsaved.iter().find(|(unsaved, _)| unsaved == path) {
            Some((_, content)) => SourceFile::shared(&path.to_string_lossy(), content.clone()),
            None => SourceFile::open(path).map_err(unreadable)?,
        };
        self.read(cx, &source, self.tablegen.clone().file(path))
    }

    /// Reads text as the file `name`.
    pub fn text(&self, cx: &Context, name: &str, text: &str) -> Result<PatternSet> {
        self.read(cx, &SourceFile::new(name, text), self.tablegen.clone().text(name, text))
    }

    /// `as_tablegen` has `source` as its root.
    fn read(&self, cx: &Context, source: &SourceFile, as_tablegen: Loader) -> Result<PatternSet> {
        let known = || cx.dialect_names().filter_map(|name| cx.dialect(name)).map(Dialect::spec).collect::<Vec<_>>();
        let specs: Vec<PatternSpec> =
            match Path::new(source.name()).extension().and_then(|extension| extension.to_str()) {
                Some("td") => mlirs_rules::drr::read(&as_tablegen.records()?, known)?,
                Some("pdll") => mlirs_rules::pdll::read(source, &self.include_dirs, &self.tablegen, &known())?,
                #[cfg(feature = "pdl")]
                Some("mlir" | "mlirbc") => super::pdl::read(cx, source)?,
                _ => {
                    let error =
                        Diagnostic::error(format!("cannot tell the language of the patterns '{}'", source.name()));
                    return Err(error.with_help("the name must end in .td, .pdll, or with the pdl dialect, .mlir"));
                }
            };
        Ok(specs.into())
    }
}
