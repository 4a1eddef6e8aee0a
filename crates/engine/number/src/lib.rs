//! Fixed-width integers and binary floating-point numbers, exact in every width and format.

mod float;
mod integer;

pub use float::{Float, FloatFormat, Rounding};
pub use integer::WideInt;
