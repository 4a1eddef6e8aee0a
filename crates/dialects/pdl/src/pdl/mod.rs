//! The `pdl` dialect: rewrite patterns as IR.

mod syntax;
mod verify;

use mlirs::{Dialect, Extension, Type};

include!(concat!(env!("OUT_DIR"), "/pdl.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.define_type_predicate("pdl::PDLType", |ty| is_handle(ty) || ty.is::<RangeType>());
}

/// Whether a type stands for one thing, so that a range can hold it.
fn is_handle(ty: Type) -> bool {
    ty.is::<AttributeType>() || ty.is::<OperationType>() || ty.is::<TypeType>() || ty.is::<ValueType>()
}

fn element_or_self(ty: Type) -> Type {
    ty.downcast::<RangeType>().map_or(ty, RangeType::element_type)
}
