//! Turns the ODS records of `.td` files into dialect specs. [`Loader`] is the entry point.
//!
//! Only the class and field names of MLIR's own ODS are read, so its `.td` files and the embedded prelude serve alike.
//! C++ never stops a dialect from loading: what is not understood stays in the spec as unknown.

mod catalog;
mod constraint;
mod cpp;
mod cpp_type;
mod def;
mod dialect;
mod encoding;
mod enumeration;
mod format;
mod inference;
mod interface;
mod loader;
mod op;
mod op_builder;
mod overlay;
mod prelude;
mod property;
mod record;
mod snippets;
mod traits;

pub use cpp::KNOWN_NAMES;
pub use loader::{KnownDialect, Loaded, LoadedDialect, Loader, SkippedDialect};
pub use mlirs_source::LoadError;
pub use prelude::embedded as embedded_file;
pub use snippets::Snippets;
