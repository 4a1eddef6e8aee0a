//! The canonicalisation patterns of `arith`.

mod casts;
mod compare;
mod integers;

use mlirs::OpId;
use mlirs::pass::Rewriter;

use super::{DivFOp, MulFOp, NegFOp};
use mlirs::support::rewrite::{canonicalizers, defined_by, remake, replace};

canonicalizers! {
    MulFOp => [cancel_negations],
    DivFOp => [cancel_negations],
}

/// `-a * -b` is `a * b`, and likewise for a quotient.
fn cancel_negations(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let negated = |at: usize| Some(defined_by::<NegFOp>(op.operand(at))?.operand().id());
    let (operands, ty) = ([negated(0)?, negated(1)?], op.result(0).ty());
    let new = remake(rewriter, id, &operands, &[ty]);
    replace(rewriter, id, new)
}
