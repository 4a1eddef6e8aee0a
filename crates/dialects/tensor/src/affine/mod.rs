//! The `affine` dialect: loops, conditions and memory accesses that affine maps describe.

mod access;
mod build;
mod canonicalize;
mod fold;
mod interfaces;
mod loops;
mod ranges;
mod scope;
mod syntax;
mod value_map;
mod verify;

pub use build::{
    index_constant, make_composed_apply, make_composed_folded_apply, make_composed_folded_max,
    make_composed_folded_min, make_composed_folded_multi_result_apply, materialize_index,
};
use mlirs::Extension;
pub use scope::{is_valid_dim, is_valid_symbol};
pub use value_map::ValueMap;

include!(concat!(env!("OUT_DIR"), "/affine.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::memref::DIALECT)
        .brings(&mlirs::dialects::scf::DIALECT)
        .hooks(interfaces::attach)
        .deferred()
}
