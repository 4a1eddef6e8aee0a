//! Folds, patterns, the rewriter through which they change IR, and the driver that applies them.

mod constants;
mod fold;
mod greedy;
mod pattern;
mod rewriter;
mod successors;
mod worklist;

pub(crate) use constants::ConstantPool;
pub use fold::{AttachFolder, AttachMaterializer, Fold, FoldResult, Folded, Materializer, constant_value, op_constant};
pub(crate) use fold::{Folder, folder_of};
pub use greedy::{GreedyOptions, GreedyOutcome, apply_patterns_greedily};
pub use pattern::{AttachPatterns, Canonicalize, Pattern, Patterns};
pub(crate) use rewriter::Listener;
pub use rewriter::Rewriter;
