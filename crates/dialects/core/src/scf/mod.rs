//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

mod builders;
mod canonicalize;
mod interfaces;
mod syntax;
mod syntax_parallel;
mod transform;
mod verify;
mod verify_parallel;

pub use builders::{build_for, for_, if_, if_then, while_};
pub use canonicalize::simplify_carried_values;
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/scf.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::cf::DIALECT)
        .hooks(attach)
        .deferred()
}

fn attach(dialect: Dialect) {
    ForOp::op_name().cache_verifier();
    IfOp::op_name().cache_verifier();
    define_device_mapping_predicates(dialect);
    transform::attach(dialect);
}

/// Says what the constraints of `DeviceMappingInterface.td` mean, for a dialect that uses them.
pub fn define_device_mapping_predicates(dialect: Dialect) {
    // An attribute of an unregistered dialect may well be a mapping.
    dialect.define_attribute_predicate("DeviceMappingAttrInterface", |entry| {
        entry.implements("DeviceMappingAttrInterface") || matches!(entry.kind(), mlirs::AttrKind::Opaque { .. })
    });
    dialect.define_attribute_predicate("DeviceMaskingAttrInterface", |entry| {
        entry.implements("DeviceMaskingAttrInterface")
    });
}
