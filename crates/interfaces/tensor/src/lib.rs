//! The interfaces through which ops on tensors and buffers are tiled, fused and bufferized. An op of any dialect that
//! implements them takes part.

extern crate mlirs_engine as mlirs;

pub mod affine;
pub mod destination_style;
pub mod reify;
pub mod structured;
pub mod subset;
pub mod tiling;
pub mod value_bounds;
