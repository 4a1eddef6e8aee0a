//! The `vector` dialect: vectors of any rank, held as values.

mod builders;
mod canonicalize;
mod fold;
mod interfaces;
mod masks;
mod shape;
mod syntax;
mod transfer;
pub mod transforms;
mod verify;

pub use builders::{broadcast, combine, extract, extract_strided_slice, insert, shape_cast, transpose};
pub use masks::{expected_mask_type, masking_op};
use mlirs::dialects::{arith, ub};
use mlirs::pass::AttachMaterializer;
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension};
pub use shape::{Dim, delinearize, dims, integers, lane_count, linearize, shape_of, vector_or_scalar, vector_type};
pub use transfer::{Transfer, transfer_mask_type};

include!(concat!(env!("OUT_DIR"), "/vector.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&arith::DIALECT)
        .brings(&ub::DIALECT)
        .brings(&mlirs::dialects::tensor::DIALECT)
        .hooks(attach)
        .provides("vector", mlirs::dialects::tensor::SubsetFolds(canonicalize::slices::add_subset_folds))
        .deferred()
}

fn attach(dialect: Dialect) {
    VectorScaleOp::op_name().attach_hook::<mlirs::dialects::arith::VectorScale>(mlirs::Attached::new(()));
    for &name in dialect.ops().iter().filter(|&&name| name != MaskOp::op_name()) {
        name.cache_syntax();
        name.cache_verifier();
    }
    interfaces::attach(dialect);
    dialect.attach_materializer(arith::materialize);
}
