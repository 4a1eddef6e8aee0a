//! The syntax of builtin types, attributes and locations, and of aliases and file metadata.

mod hex;
mod parse;
mod print;

pub(crate) use parse::{ForwardAlias, ParseState, TrailingLocation, small_integer};
pub use parse::{MAX_EXPANSION_BYTES, MAX_EXPANSION_FACTOR};
pub use print::MAX_UNALIASED_PARTS;
pub(crate) use print::{AliasCollector, Aliases, PrintState};

#[cfg(test)]
mod properties;
