//! The `linalg` dialect: loop nests over tensors and buffers, as single ops.

mod attributes;
mod builders;
mod canonicalize;
mod definition;
mod fold;
mod interfaces;
mod passes;
mod payload;
mod relayout;
mod scalar;
mod shapes;
mod syntax;
mod tile;
#[cfg(feature = "vector")]
pub mod transforms;
mod verify;

pub use builders::{build_fill, build_generic, build_named, generic_around};
use mlirs::dialects::{affine, arith, complex, math, memref, scf, tensor};
use mlirs::pass::AttachMaterializer;
use mlirs::{Dialect, Extension, OpName};
pub use passes::decompose::decompose;
pub use passes::fuse::fuse_elementwise_producer;
pub use passes::generalize::generalize;
pub use passes::loops::{LoopForm, lower_to_loops};
pub use passes::specialize::specialize;
pub use passes::unit_dims::add_unit_dim_patterns;
pub use shapes::loop_sizes;
pub use tile::{TileLoops, Tiling, fuse_producer_of_slice, fuse_producers, slice_of, tile, tile_elementwise};

include!(concat!(env!("OUT_DIR"), "/linalg.rs"));

/// The discardable attribute in which MLIR keeps a named op's maps. It is written for the sake of equal text, and
/// nothing rests on it.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

fn extension() -> Extension {
    let extension = Extension::of(&DIALECT)
        .brings(&affine::DIALECT)
        .brings(&arith::DIALECT)
        .brings(&complex::DIALECT)
        .brings(&math::DIALECT)
        .brings(&memref::DIALECT)
        .brings(&scf::DIALECT)
        .brings(&tensor::DIALECT)
        .hooks(attach)
        .hooks_for("tensor", canonicalize::attach_to_tensor)
        .deferred();
    passes::add_to(extension)
}

fn attach(dialect: Dialect) {
    interfaces::attach(dialect);
    syntax::attach(dialect);
    verify::attach(dialect);
    fold::attach(dialect);
    tile::attach(dialect);
    canonicalize::attach(dialect);
    dialect.attach_materializer(arith::materialize);
}

/// The kinds of op that are loop nests.
fn structured_ops(dialect: Dialect) -> impl Iterator<Item = OpName> {
    dialect.ops().iter().copied().filter(|name| name.implements("LinalgOp"))
}
