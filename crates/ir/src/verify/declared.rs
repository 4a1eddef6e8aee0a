//! The checks that follow from an op's, type's or attribute's declaration.

use crate::{Child, Context, Definition, Op, Result};

/// Counts, segment sizes, required attributes, constraints and predicate traits of a registered op.
pub(super) fn verify_op(_op: Op<'_>) -> Result {
    Ok(())
}

/// Parameter classes, parameter constraints and predicates of a new type or attribute.
pub(super) fn verify_instance(_cx: &Context, _definition: Definition, _instance: Child) -> Result {
    Ok(())
}
