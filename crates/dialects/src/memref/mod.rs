//! The `memref` dialect: allocating, accessing and viewing buffers.

mod dma;
mod interfaces;
mod layout;
mod syntax;
mod transform;
mod verify;
mod verify_reshape;
mod verify_view;

pub use layout::StridedLayout;
use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/memref.rs"));

fn attach(dialect: Dialect) {
    transform::attach(dialect);
}
