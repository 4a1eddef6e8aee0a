//! The checks that the `.td` cannot state.

mod handles;
mod sequences;
mod structured;

use mlirs::{Attribute, AttributeSite, NamedAttribute, Op, Result};

use super::{CONSUMED, READ_ONLY, SILENCE_TRACKING, TARGET_TAG, WITH_NAMED_SEQUENCE};

pub(super) fn verify_attribute(op: Op<'_>, site: AttributeSite, entry: NamedAttribute) -> Result {
    let name = entry.name.as_str();
    let fail = |message: &str| Err(op.location().error(format!("\"{name}\" {message}")));
    match name {
        _ if !matches!(site, AttributeSite::Op) => Ok(()),
        WITH_NAMED_SEQUENCE if !op.is_symbol_table() => {
            fail("attribute can only be attached to operations with symbol tables")
        }
        WITH_NAMED_SEQUENCE => sequences::verify_no_recursion(op),
        TARGET_TAG if entry.value.as_bytes().is_none() => fail("attribute must be a string"),
        CONSUMED | READ_ONLY | SILENCE_TRACKING if entry.value != Attribute::UNIT => fail("must be a unit attribute"),
        TARGET_TAG | CONSUMED | READ_ONLY | SILENCE_TRACKING => Ok(()),
        _ => Err(op.location().error(format!("unknown attribute: \"{name}\""))),
    }
}

/// Fails with `message` at `op` unless `holds`.
fn require(op: Op<'_>, holds: bool, message: impl std::fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(op.error(message)) }
}
