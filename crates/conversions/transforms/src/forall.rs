//! An `scf.forall` on buffers as other loops. One with shared outputs is left until it is bufferized.

use mlirs::dialects::affine::index_value;
use mlirs::dialects::scf::{ForOp, ForallOp, ParallelOp, ReduceOp, YieldOp};
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::support::rewrite::Mixed;
use mlirs::{InsertionPoint, OpId, Type, ValueId};

use crate::rewrite_each;

pub(crate) fn to_for() -> PassInfo {
    let run = |cx: &mut PassContext<'_>| {
        rewrite_each(cx, ForallOp::op_name(), |rewriter, id| forall_to_for(rewriter, id).map(drop))
    };
    PassInfo::new("scf-forall-to-for", "Turn each scf.forall into a nest of scf.for", run)
}

pub(crate) fn to_parallel() -> PassInfo {
    let run = |cx: &mut PassContext<'_>| {
        rewrite_each(cx, ForallOp::op_name(), |rewriter, id| forall_to_parallel(rewriter, id).map(drop))
    };
    PassInfo::new("scf-forall-to-parallel", "Turn each scf.forall into an scf.parallel", run)
}

/// The lower bounds, the upper bounds and the steps.
fn bounds(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<[Vec<ValueId>; 3]> {
    let op = rewriter.view::<ForallOp>(id).filter(|op| op.outputs().is_empty() && !op.static_step().is_empty())?;
    let lists = [
        Mixed::list(op.static_lower_bound(), op.dynamic_lower_bound()),
        Mixed::list(op.static_upper_bound(), op.dynamic_upper_bound()),
        Mixed::list(op.static_step(), op.dynamic_step()),
    ];
    Some(lists.map(|list| list.into_iter().map(|bound| index_value(rewriter, bound)).collect()))
}

/// Moves the body of the loop `id` before `end`, and erases the loop.
fn move_body(rewriter: &mut Rewriter<'_>, id: OpId, end: OpId, counters: &[ValueId]) -> Option<()> {
    let body = rewriter.op(id).region(0).entry_block()?;
    let (body, terminator) = (body.id(), body.last_op()?.id());
    rewriter.erase_op(terminator);
    rewriter.merge_block(body, InsertionPoint::Before(end), counters);
    rewriter.erase_op(id);
    Some(())
}

/// Replaces an `scf.forall` on buffers with a nest of `scf.for`, at the insertion point. Gives them, outermost first.
pub fn forall_to_for(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Vec<OpId>> {
    let [lower, upper, steps] = bounds(rewriter, id)?;
    let mut counters = Vec::new();
    let mut loops = Vec::new();
    let mut end = id;
    for dimension in 0..steps.len() {
        let new = ForOp::build(rewriter, &[], lower[dimension], upper[dimension], steps[dimension], &[]);
        let body = rewriter.enter_new_block(rewriter.op(new).region(0).id(), &[Type::INDEX]);
        counters.push(rewriter.block(body).argument(0).id());
        loops.push(new);
        end = YieldOp::build(rewriter, &[]);
        rewriter.set_insertion_point(InsertionPoint::Before(end));
    }
    move_body(rewriter, id, end, &counters).map(|()| loops)
}

/// Replaces an `scf.forall` on buffers with an `scf.parallel`, at the insertion point, and gives that.
pub fn forall_to_parallel(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let [lower, upper, steps] = bounds(rewriter, id)?;
    let new = ParallelOp::build(rewriter, &[], &lower, &upper, &steps, &[]);
    let mapping = rewriter.op(id).attribute("mapping");
    rewriter.modify(new, |module| module.set_attribute(new, "mapping", mapping));
    let body = rewriter.enter_new_block(rewriter.op(new).region(0).id(), &vec![Type::INDEX; steps.len()]);
    let end = ReduceOp::build(rewriter, &[], 0);
    move_body(rewriter, id, end, &rewriter.block(body).arguments().ids()).map(|()| new)
}
