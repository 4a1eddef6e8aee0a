//! The `affine` dialect: loops, conditions and memory accesses that affine maps describe.

mod access;
mod analysis;
mod bounds;
mod build;
mod canonicalize;
mod fold;
mod inline;
mod interfaces;
mod loops;
mod passes;
mod ranges;
mod scope;
mod syntax;
mod value_map;
mod verify;

pub use bounds::{bound_allocation, bound_same_shape, bound_size_query, bound_slice};
pub use build::{
    index_constant, index_value, make_composed_apply, make_composed_folded_apply, make_composed_folded_max,
    make_composed_folded_min, make_composed_folded_multi_result_apply,
};
use mlirs::Extension;
use mlirs::pass::ExtensionPasses;
pub use passes::{add_expand_strided_metadata_patterns, lower_affine, unroll};
pub use scope::{is_valid_dim, is_valid_symbol};
pub use value_map::ValueMap;

include!(concat!(env!("OUT_DIR"), "/affine.rs"));

fn extension() -> Extension {
    let extension = Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::memref::DIALECT)
        .brings(&mlirs::dialects::scf::DIALECT)
        .hooks(interfaces::attach)
        .hooks(bounds::attach)
        .hooks_for("arith", bounds::attach_to_arith)
        .hooks_for("memref", bounds::attach_to_memref)
        .hooks_for("scf", bounds::attach_to_scf)
        .deferred();
    #[cfg(feature = "vector")]
    let extension = extension.brings(&mlirs::dialects::vector::DIALECT);
    passes::all().into_iter().fold(extension, Extension::pass)
}
