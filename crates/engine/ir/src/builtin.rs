//! The ops of the builtin dialect.

use crate::{Dialect, Op, OpName, Result, StaticDialect};

/// The `builtin` dialect, which every context has.
pub static DIALECT: StaticDialect =
    StaticDialect::new("builtin", include_bytes!(concat!(env!("OUT_DIR"), "/builtin.spec")), attach_hooks, None);

fn attach_hooks(dialect: Dialect) {
    declared(dialect, "module").attach_verifier(verify_module);
    declared(dialect, "unrealized_conversion_cast").attach_verifier(verify_cast);
}

fn declared(dialect: Dialect, name: &str) -> OpName {
    dialect.op(name).expect("the builtin dialect declares it")
}

/// `builtin.module`.
pub fn module_name() -> OpName {
    declared(DIALECT.get(), "module")
}

/// `builtin.unrealized_conversion_cast`.
pub fn conversion_cast_name() -> OpName {
    declared(DIALECT.get(), "unrealized_conversion_cast")
}

fn verify_module(op: Op<'_>) -> Result {
    let entries = op.discardable_attributes().entries();
    if let Some(entry) = entries.iter().find(|entry| !entry.name.as_bytes().contains(&b'.')) {
        return Err(
            op.error(format!("can only contain attributes with dialect-prefixed names, found: '{}'", entry.name))
        );
    }
    let mut layouts = entries.iter().filter(|entry| entry.value.implements("DataLayoutSpecInterface"));
    match (layouts.next(), layouts.next()) {
        (Some(first), Some(second)) => Err(op
            .error("expects at most one data layout attribute")
            .with_note(None, format!("'{}' is a data layout attribute", first.name))
            .with_note(None, format!("'{}' is a data layout attribute", second.name))),
        _ => Ok(()),
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    if op.results().is_empty() { Err(op.error("expected at least one result for cast operation")) } else { Ok(()) }
}
