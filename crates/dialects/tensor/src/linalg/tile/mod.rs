//! Tiling and fusion, of any op that has the [tiling interface](mlirs::interfaces::tiling).

mod fuse;
mod loops;
mod models;

pub use self::fuse::{fuse_producer_of_slice, fuse_producers};
pub use self::loops::{TileLoops, Tiling, tile};
pub(super) use self::models::{attach, only_rises};
pub use self::models::{slice_of, tile_elementwise};
