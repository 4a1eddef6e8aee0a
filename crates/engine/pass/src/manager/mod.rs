//! Passes, pipelines of them, and running those.

mod context;
mod options;
mod parse;
mod pipeline;
mod registry;
mod run;

pub use context::{Analysis, Pass, PassContext};
pub use options::PassOptions;
pub use pipeline::{PassManager, PassRecord};
pub use registry::{ExtensionPasses, PassInfo, PassRegistry};
pub use run::Observer;
pub use run::map_isolated;
