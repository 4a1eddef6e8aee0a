//! `--empty-tensor-to-alloc-tensor` and `--eliminate-empty-tensors`.

use mlirs::pass::{PassContext, Patterns, RegionSimplification, Rewriter};
use mlirs::{Build, OpId, OpState, Result};

use super::super::{AllocTensorOp, tensor};
use mlirs::support::rewrite::replace;

pub(super) fn allocate_all(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    patterns.add_for(tensor::EmptyOp::op_name(), allocate);
    super::apply(cx, &patterns, RegionSimplification::Aggressive);
    Ok(())
}

fn allocate(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let mut state = OpState::new(AllocTensorOp::op_name(), op.location());
    state.operands = op.operands().ids().into();
    state.set_operand_segments(&[state.operands.len(), 0, 0]);
    state.result_types.push(op.result(0).ty());
    let new = rewriter.create(&state);
    replace(rewriter, id, new)
}
