//! The `bufferization` dialect: the boundary between tensors and buffers, and the passes that cross it.

mod bufferizable;
mod buffers;
mod canonicalize;
mod interfaces;
mod models;
mod one_shot;
mod passes;
mod syntax;
mod verify;

use mlirs::Extension;
use mlirs::dialects::{arith, cf, func, memref, scf, tensor};

pub use self::bufferizable::{Aliasing, AttachBufferizable, Bufferizable, OperandUse, Repetition};
pub use self::one_shot::{Analysis, BufferTypes, Bufferizer, LayoutChoice, OneShotOptions, one_shot_bufferize};
pub use self::passes::empty_tensors::{allocate_empty_tensor, eliminate_empty_tensors};
use crate::tensor::shape_of;

include!(concat!(env!("OUT_DIR"), "/bufferization.rs"));

/// On a function's argument: whether its buffer may be written.
const WRITABLE: &str = "bufferization.writable";
/// On a function's argument: whether the function reads and writes it.
const ACCESS: &str = "bufferization.access";
/// On a function's argument: the layout of its buffer.
const BUFFER_LAYOUT: &str = "bufferization.buffer_layout";
/// On an op that allocates, frees or hands over buffers, or on a function's result: deallocation leaves them to the
/// program.
const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";

fn extension() -> Extension {
    let extension = Extension::of(&DIALECT)
        .brings(&arith::DIALECT)
        .brings(&cf::DIALECT)
        .brings(&func::DIALECT)
        .brings(&memref::DIALECT)
        .brings(&scf::DIALECT)
        .brings(&tensor::DIALECT)
        .hooks(interfaces::attach)
        .hooks_for("memref", canonicalize::attach_to_memref)
        .hooks_for("tensor", canonicalize::attach_to_tensor)
        .hooks(models::own::attach)
        .hooks_for("affine", models::control::attach_to_affine)
        .hooks_for("arith", models::arith::attach)
        .hooks_for("func", models::functions::attach)
        .hooks_for("scf", models::control::attach)
        .hooks_for("tensor", models::tensor::attach)
        .deferred();
    #[cfg(feature = "linalg")]
    let extension =
        extension.brings(&mlirs::dialects::linalg::DIALECT).hooks_for("linalg", models::filled::attach_to_linalg);
    #[cfg(feature = "vector")]
    let extension = extension.brings(&mlirs::dialects::vector::DIALECT).hooks_for("vector", models::vector::attach);
    passes::add_to(extension)
}
