//! MLIR in safe Rust, with no LLVM to install.

#[cfg(feature = "load")]
mod load;
mod setup;

#[cfg(feature = "load")]
pub use load::{DialectLoader, LoadDialect, LoadedDialects};
pub use mlirs_dialects as dialects;
pub use mlirs_ir::*;
#[cfg(feature = "load")]
pub use mlirs_ods::LoadError;
pub use mlirs_source::{Renderer, SharedBytes, SourceFile};
pub use mlirs_text::*;
pub use setup::{BuiltInDialects, ReadModule};

/// Transforming IR: folds, patterns, passes and the pass manager.
pub mod pass {
    pub use mlirs_pass::*;
}
