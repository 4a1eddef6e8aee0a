//! Tests of the library through its public API.

#[cfg(feature = "load")]
mod constraints;
#[cfg(feature = "load")]
mod load;
