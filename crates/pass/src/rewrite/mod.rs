//! Folds, patterns, and the rewriter through which they change IR.

mod fold;
mod pattern;
mod rewriter;
mod successors;

pub use fold::{AttachFolder, AttachMaterializer, Fold, FoldResult, Folded, Materializer, constant_value, op_constant};
pub use pattern::{AttachPatterns, Canonicalize, Pattern, Patterns};
pub use rewriter::Rewriter;
