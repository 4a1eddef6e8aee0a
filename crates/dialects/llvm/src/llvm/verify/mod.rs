//! The checks that the `.td` files cannot state.

mod attributes;
mod calls;
mod constants;
mod control_flow;
mod functions;
mod globals;
mod memory;
mod values;

pub(super) use attributes::discardable;
use mlirs::{Op, Result};
pub(super) use values::field_type;

/// Fails with an error that names the op, unless `holds`.
#[inline]
fn require(op: Op<'_>, holds: bool, message: &str) -> Result {
    if holds { Ok(()) } else { Err(op.error(message)) }
}

/// Fails with an error that is only located at the op, unless `holds`.
#[inline]
fn require_at(op: Op<'_>, holds: bool, message: &str) -> Result {
    if holds { Ok(()) } else { Err(op.location().error(message)) }
}

fn verify_module_level(op: Op<'_>) -> Result {
    let is_module = |parent: Op<'_>| parent.is_symbol_table() && parent.flags().is_isolated;
    require(op, op.parent().is_none_or(is_module), "must appear at the module level")
}

/// The function that `op` is in.
fn enclosing_function(op: Op<'_>) -> Option<super::FuncOp<'_>> {
    op.ancestors().find_map(Op::downcast)
}
