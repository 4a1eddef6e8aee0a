//! Working with affine expressions and maps. Results have the form that MLIR gives them, which shows in printed IR.

mod expr;
mod flatten;
mod map;
mod semi_affine;
mod system;

pub use expr::{Expr, ceil_div, constant, dim, floor_div, gcd, symbol};
pub use flatten::Flattened;
pub use map::Map;
pub use system::System;
