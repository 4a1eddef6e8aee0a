//! Tests of the library through its public API.

#[cfg(feature = "load")]
mod bytecode;
mod random;
mod text;
mod constraints;
#[cfg(feature = "load")]
mod load;
