//! The canonicalisation patterns of `arith` that compute with constants. `Patterns.td` has the rest.

mod casts;
mod compare;
mod integers;
