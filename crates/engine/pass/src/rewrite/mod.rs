//! Folds, patterns, the rewriter through which they change IR, and the driver that applies them.

mod constants;
mod endless;
mod fold;
mod greedy;
mod listener;
mod pattern;
mod rewriter;
mod successors;
mod worklist;

pub(crate) use constants::ConstantPool;
pub(crate) use fold::Folder;
pub use fold::{AttachFolder, AttachMaterializer, Fold, FoldResult, Folded, Materializer, constant_value, op_constant};
pub use greedy::{
    GreedyOptions, GreedyOutcome, apply_patterns_greedily, apply_patterns_with_listener, try_apply_patterns_greedily,
};
pub use listener::Listener;
pub use pattern::{AttachPatterns, Canonicalize, Pattern, PatternSource, Patterns};
pub use rewriter::Rewriter;
