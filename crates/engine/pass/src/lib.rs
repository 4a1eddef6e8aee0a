//! Transforming IR: the rewriter, folds and patterns, analyses, the pass manager, and the passes that serve any dialect.
//!
//! It knows no dialect but builtin. Use it as `mlirs::pass`.

mod builtin;
mod call_graph;
mod conversion;
mod dataflow;
mod declared;
mod effects;
mod impact;
mod inline;
mod manager;
mod mem2reg;
mod passes;
mod regions;
mod rewrite;
mod slots;
mod stack;
mod symbols;
mod walk;

pub use call_graph::{CallEdge, CallGraph, CallNode, CallTarget};
pub use conversion::{
    Conversion, ConversionDriver, ConversionRewriter, ConversionStage, ConversionTarget, Failure, IntoPatternResult,
    Matched, PatternResult, TypeConverter,
};
pub use dataflow::{Dataflow, SparseAnalysis, Transfer};
pub use effects::{
    ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface, Speculatability, effects_of,
    is_memory_effect_free, is_pure, is_removable, is_speculatable, is_trivially_dead,
};
pub use inline::{AlwaysInline, AttachInliner, DialectInliner, InlinedCall};
pub use manager::{
    Analysis, ExtensionPasses, Observer, Pass, PassContext, PassInfo, PassManager, PassOptions, PassRecord,
    PassRegistry, map_isolated,
};
pub use mem2reg::{AttachPromoter, DialectPromoter, MemorySlot, SlotUse};
pub use passes::{LoopLikeOpInterface, eliminate_common_subexpressions};
pub use regions::RegionSimplification;
pub use rewrite::*;
pub use stack::{allocates_on_stack, frees_stack};
