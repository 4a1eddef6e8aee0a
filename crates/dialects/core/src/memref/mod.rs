//! The `memref` dialect: allocating, accessing and viewing buffers.

mod canonicalize;
mod dma;
mod fold;
mod interfaces;
mod layout;
mod metadata;
mod syntax;
mod transform;
mod verify;
mod verify_reshape;
mod verify_view;
mod view_types;

pub use layout::StridedLayout;
use mlirs::pass::AttachMaterializer;
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension};
pub use view_types::{are_cast_compatible, collapsed_type, expanded_type, is_identity_layout, subview_type};

include!(concat!(env!("OUT_DIR"), "/memref.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::arith::DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    for name in [DmaStartOp::op_name(), GlobalOp::op_name(), PrefetchOp::op_name(), TransposeOp::op_name()] {
        name.cache_syntax();
    }
    LoadOp::op_name().cache_verifier();
    StoreOp::op_name().cache_verifier();
    transform::attach(dialect);
    dialect.attach_materializer(mlirs::dialects::arith::materialize);
}
