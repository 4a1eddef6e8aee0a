//! Transforming IR: the rewriter, folds and patterns, analyses, the pass manager, and the passes that serve any dialect.
//!
//! It knows no dialect but builtin. Use it as `mlirs::pass`.

mod builtin;
mod effects;
mod manager;
mod passes;
mod regions;
mod rewrite;
mod slots;
mod symbols;
mod walk;

pub use effects::{
    ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface, Speculatability, effects_of,
    is_memory_effect_free, is_pure, is_removable, is_speculatable, is_trivially_dead,
};
pub use manager::{
    Analysis, Observer, Pass, PassContext, PassInfo, PassManager, PassOptions, PassRecord, PassRegistry,
};
pub use passes::LoopLikeOpInterface;
pub use regions::RegionSimplification;
pub use rewrite::*;
