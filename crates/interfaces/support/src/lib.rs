//! Checks, folds and pieces of syntax that many dialects need. The built-in ones are written with these.

extern crate mlirs_engine as mlirs;

pub mod checks;
pub mod lists;
pub mod numbers;
pub mod reassociation;
pub mod rewrite;
pub mod slices;
pub mod speculation;
pub mod syntax;

#[doc(hidden)]
pub use mlirs_engine as __engine;
