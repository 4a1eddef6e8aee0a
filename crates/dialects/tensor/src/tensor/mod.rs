//! The `tensor` dialect: making tensors and taking them apart.

mod bounds;
mod builders;
mod canonicalize;
mod casts;
mod fold;
mod interfaces;
mod passes;
mod shapes;
mod slices;
mod verify;
mod verify_reshape;

pub use builders::{
    cast, collapse_shape, dim, dim_value, dims, empty, empty_like, expand_shape, expanded_sizes, extract_slice,
    extract_slice_as, insert_slice, pad, padded_shape, parallel_insert_slice, reshaped_type,
};
pub use canonicalize::fold_casts_into_destination_style;
pub use casts::{can_cast, encoding, fold_operand_casts, more_static_source, preserves_static_information};
use mlirs::pass::{AttachMaterializer, ExtensionPasses};
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension, Type};
pub use passes::fold_subsets::{SubsetFolds, add_insertion_folding_patterns, indices_in_whole};
pub use passes::hoist_subsets::hoist_loop_invariant_subsets;
pub use passes::resolve_dims::add_resolve_dim_patterns;
pub use slices::{add_merge_slice_patterns, move_slice_up};

include!(concat!(env!("OUT_DIR"), "/tensor.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::affine::DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::complex::DIALECT)
        .brings(&mlirs::dialects::memref::DIALECT)
        .brings(&mlirs::dialects::scf::DIALECT)
        .hooks(attach)
        .hooks_for("memref", |_| shapes::attach_to_memref())
        .hooks_for("scf", interfaces::attach_to_scf)
        .pass(passes::fold_subsets::info())
        .pass(passes::hoist_subsets::info())
        .pass(passes::resolve_dims::info(
            "resolve-ranked-shaped-type-result-dims",
            "ResolveRankedShapeTypeResultDimsPass",
        ))
        .pass(passes::resolve_dims::info("resolve-shaped-type-result-dims", "ResolveShapedTypeResultDimsPass"))
        .deferred()
}

fn attach(dialect: Dialect) {
    for &name in dialect.ops() {
        name.cache_syntax();
        // That one's verifier looks at its parent.
        if name != ParallelInsertSliceOp::op_name() {
            name.cache_verifier();
        }
    }
    interfaces::attach(dialect);
    shapes::attach();
    bounds::attach();
    dialect.attach_materializer(mlirs::dialects::complex::materialize);
}

/// The sizes of a ranked type; none for another.
/// The sizes of a ranked type, and none for any other.
pub fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}
