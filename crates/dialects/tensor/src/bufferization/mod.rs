//! The `bufferization` dialect: the boundary between tensors and buffers, and the passes that cross it.

mod buffers;
mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs::dialects::{arith, cf, func, memref, scf, tensor};
use mlirs::{Extension, Type};

include!(concat!(env!("OUT_DIR"), "/bufferization.rs"));

/// On a function's argument: whether its buffer may be written.
const WRITABLE: &str = "bufferization.writable";
/// On a function's argument: whether the function reads and writes it.
const ACCESS: &str = "bufferization.access";
/// On a function's argument: the layout of its buffer.
const BUFFER_LAYOUT: &str = "bufferization.buffer_layout";
/// On an op that allocates or frees: deallocation leaves it to the program.
const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&arith::DIALECT)
        .brings(&cf::DIALECT)
        .brings(&func::DIALECT)
        .brings(&memref::DIALECT)
        .brings(&scf::DIALECT)
        .brings(&tensor::DIALECT)
        .hooks(interfaces::attach)
        .hooks_for("memref", canonicalize::attach_to_memref)
        .hooks_for("tensor", canonicalize::attach_to_tensor)
        .deferred()
}

/// The sizes of a ranked type; none for another.
fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}
