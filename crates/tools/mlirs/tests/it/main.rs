//! Tests of the library through its public API.

mod affine;
#[cfg(feature = "load")]
mod bytecode;
mod caches;
mod constraints;
mod conversion;
#[cfg(feature = "load")]
mod descriptions;
mod extensions;
mod folds;
mod listener;
mod llvm;
#[cfg(feature = "load")]
mod load;
mod pass;
#[cfg(feature = "load")]
mod patterns;
mod random;
mod text;
#[cfg(feature = "load")]
mod transform;
