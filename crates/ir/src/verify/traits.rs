//! Native traits.

use crate::{Op, Result};

/// The traits of a registered op that hold before its regions are checked.
pub(super) fn verify_op(_op: Op<'_>) -> Result {
    Ok(())
}

/// The traits that are checked after its regions, and inferred result types.
pub(super) fn verify_after_regions(_op: Op<'_>) -> Result {
    Ok(())
}
