//! The `acc` dialect: the directives of OpenACC.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs::{Attribute, Dialect, Extension, Type};

use crate::accomp::atomics::Atomics;
use crate::accomp::{is_common_address, items};

include!(concat!(env!("OUT_DIR"), "/acc.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::llvm::DIALECT)
        .brings(&mlirs::dialects::memref::DIALECT)
        .hooks(define_classes)
        .deferred()
}

fn define_classes(dialect: Dialect) {
    dialect.define_type_predicate("acc::PointerLikeType", is_pointer_like);
    dialect.define_type_predicate("acc::MappableType", is_mappable);
}

fn is_pointer_like(ty: Type) -> bool {
    ty.is_memref() || is_common_address(ty) || ty.implements("PointerLikeType")
}

fn is_mappable(ty: Type) -> bool {
    ty.implements("MappableType")
}

/// The kinds of device in a list of them. `None` stands for any that no other clause names.
fn devices(list: Option<Attribute>) -> impl Iterator<Item = DeviceType> + Clone {
    items(list).iter().filter_map(|device| device.downcast().map(DeviceTypeAttr::value))
}

fn atomics() -> Atomics {
    Atomics {
        read: AtomicReadOp::op_name(),
        write: AtomicWriteOp::op_name(),
        update: AtomicUpdateOp::op_name(),
        capture: AtomicCaptureOp::op_name(),
    }
}
