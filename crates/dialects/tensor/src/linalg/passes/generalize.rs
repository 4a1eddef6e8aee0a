//! `--linalg-generalize-named-ops`.

use mlirs::interfaces::structured::LoopNest;
use mlirs::pass::{PassContext, Patterns, Rewriter};
use mlirs::support::rewrite::take_regions;
use mlirs::{OpId, Result};

use super::super::{GenericOp, generic_around};

pub(super) fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    patterns.add(|rewriter: &mut Rewriter<'_>, op| generalize(rewriter, op).map(drop));
    super::apply(cx, &patterns, false)
}

/// Replaces a structured op that is not a `linalg.generic` with one, at the insertion point.
pub fn generalize(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = Some(rewriter.op(id)).filter(|op| op.has_regions() && !op.is::<GenericOp>())?;
    let nest = LoopNest::of(op)?;
    let operands = op.operands().ids();
    let generic = generic_around(rewriter, &nest, &operands);
    take_regions(rewriter, id, generic);
    rewriter.replace_op_with(id, generic);
    Some(generic)
}
