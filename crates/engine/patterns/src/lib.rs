//! Runs patterns that are data. Each is a list of steps, whichever language it was written in.
//!
//! It knows no dialect but builtin. Use it as `mlirs::patterns`.

mod functions;
mod guard;
mod item;
mod link;
mod matcher;
mod native;
mod rewrite;
mod set;
mod trace;

pub use item::Item;
pub use native::ExtensionNatives;
pub use set::{ExtensionPatterns, LinkedPatterns, PatternInfo, PatternSet};
pub use trace::Trace;
