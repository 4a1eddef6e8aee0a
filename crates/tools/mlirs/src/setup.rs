//! The first two steps of a program: choosing dialects, and reading a module.

use std::path::Path;

use mlirs_ir::{Context, ContextBuilder, Diagnostic, Module, Result};
use mlirs_source::SourceFile;
use mlirs_text::{ParseOptions, parse_module};

/// Adds the dialects that come with mlirs to a [`ContextBuilder`].
pub trait BuiltInDialects {
    /// Adds every built-in dialect whose cargo feature is on. Each costs nothing until it is used.
    fn built_in_dialects(self) -> Self;
}

impl BuiltInDialects for ContextBuilder {
    fn built_in_dialects(self) -> Self {
        let builder = crate::dialects::ALL.iter().copied().fold(self, Self::dialect);
        #[cfg(all(feature = "lower", feature = "gpu"))]
        let builder = builder.extension(mlirs_lower_gpu::extension());
        #[cfg(all(feature = "lower", any(feature = "vector", feature = "linalg")))]
        let builder = builder.extension(mlirs_lower_vector::extension());
        #[cfg(all(feature = "lower", feature = "linalg"))]
        let builder = builder.extension(mlirs_schedule::extension());
        #[cfg(feature = "models")]
        let builder = builder.extension(mlirs_lower_ml::extension());
        builder
    }
}

/// Reads and verifies a [`Module`] in one call. A file may be text or bytecode.
pub trait ReadModule: Sized {
    /// From a file that is in memory.
    fn parse_source(cx: &Context, file: &SourceFile) -> Result<Self>;

    /// From text, which diagnostics call `<string>`.
    fn parse(cx: &Context, text: &str) -> Result<Self> {
        Self::parse_source(cx, &SourceFile::new("<string>", text))
    }

    /// From a file.
    fn parse_file(cx: &Context, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let unreadable = |error| Diagnostic::error(format!("cannot open input file '{}': {error}", path.display()));
        Self::parse_source(cx, &SourceFile::open(path).map_err(unreadable)?)
    }
}

impl ReadModule for Module {
    fn parse_source(cx: &Context, file: &SourceFile) -> Result<Self> {
        let module = match mlirs_bytecode::is_bytecode(file.bytes()) {
            true => mlirs_bytecode::read(cx, file)?,
            false => parse_module(cx, &file.decoded()?, &ParseOptions::new())?.module,
        };
        module.verify()?;
        Ok(module)
    }
}
