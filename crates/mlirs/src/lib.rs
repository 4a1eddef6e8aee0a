//! MLIR in safe Rust, with no LLVM to install.

mod setup;

pub use mlirs_dialects as dialects;
pub use mlirs_ir::*;
pub use mlirs_source::{Renderer, SharedBytes, SourceFile};
pub use mlirs_text::*;
pub use setup::{BuiltInDialects, ReadModule};

/// Transforming IR: folds, patterns, passes and the pass manager.
pub mod pass {
    pub use mlirs_pass::*;
}
