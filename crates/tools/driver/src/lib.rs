//! The `opt` command as a library, and what every mlirs command shares: flags, input, output and diagnostics.

#[doc(hidden)]
pub mod args;
#[doc(hidden)]
pub mod batch;
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod expectations;
#[doc(hidden)]
pub mod fmt;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod load;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod split;
#[doc(hidden)]
pub mod stack;

mod opt;

pub use opt::Opt;
