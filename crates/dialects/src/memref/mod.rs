//! The `memref` dialect: allocating, accessing and viewing buffers.

mod canonicalize;
mod dma;
mod fold;
mod interfaces;
mod layout;
mod syntax;
mod transform;
mod verify;
mod verify_reshape;
mod verify_view;

pub use layout::StridedLayout;
use mlirs_ir::Dialect;
use mlirs_pass::AttachMaterializer;

use crate::support::repeats;

include!(concat!(env!("OUT_DIR"), "/memref.rs"));

fn attach(dialect: Dialect) {
    repeats::syntax(dialect);
    repeats::verdicts(dialect, &["load", "store"]);
    transform::attach(dialect);
    dialect.attach_materializer(crate::arith::materialize);
}
