//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

mod canonicalize;
mod interfaces;
mod syntax;
mod syntax_parallel;
mod transform;
mod verify;
mod verify_parallel;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/scf.rs"));

fn attach(dialect: Dialect) {
    crate::support::repeats::syntax(dialect);
    crate::support::repeats::verdicts(dialect, &["for", "if"]);
    // An attribute of an unregistered dialect may well be a mapping.
    dialect.define_attribute_predicate("DeviceMappingAttrInterface", |entry| {
        entry.implements("DeviceMappingAttrInterface") || matches!(entry.kind(), mlirs_ir::AttrKind::Opaque { .. })
    });
    dialect.define_attribute_predicate("DeviceMaskingAttrInterface", |entry| {
        entry.implements("DeviceMaskingAttrInterface")
    });
    transform::attach(dialect);
}
