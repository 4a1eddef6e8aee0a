//! Rewrite patterns that are data: DRR in `.td` files, PDLL, and the `pdl` dialect.
//!
//! A [`PatternSet`] runs by itself once it is [linked](PatternSet::link), or joins `--canonicalize` through
//! [`ExtensionPatterns`]. [`ExtensionNatives`] gives closures for the C++ that patterns call.

#[cfg(feature = "load")]
mod load;
#[cfg(feature = "load")]
mod pass;
#[cfg(all(feature = "load", feature = "pdl"))]
mod pdl;

#[cfg(feature = "load")]
pub use load::PatternLoader;
#[doc(inline)]
pub use mlirs_engine::patterns::*;
