//! The TableGen language, as LLVM 22 defines it: text to records.
//!
//! A [`Loader`] evaluates `.td` files into [`Records`], which are read through the `Copy` views [`Record`], [`Field`]
//! and [`Value`].

mod error;
mod eval;
mod lexer;
mod limits;
mod loader;
mod parser;
mod records;
mod sources;
mod store;
mod value;
mod write;

pub use loader::Loader;
pub use mlirs_source::LoadError;
pub use records::{Field, Record, RecordId, Records};
pub use value::{Dag, Elements, List, Value};
