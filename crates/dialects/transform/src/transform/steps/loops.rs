//! The steps that transform loops.

use mlirs::dialects::{affine, scf, tensor};
use mlirs::{Op, OpId, SymbolTable};
use mlirs_transforms as loops;

use super::super::*;
use super::{one_each, only_op, steps};

steps! {
    Consumes LoopUnrollOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let unroll = if rewriter.op(op).is::<affine::AffineForOp>() { affine::unroll } else { loops::unroll };
        unroll(rewriter, op, step.factor()).map(|()| Vec::new())
    }),
    Consumes LoopPeelOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let (peeled, which) = match step.peel_front() {
            true => (loops::peel_first(rewriter, op), "first"),
            false => (loops::peel_last(rewriter, op), "last"),
        };
        let peeled = peeled.ok_or_else(|| rewriter.op(op).error(format_args!("failed to peel the {which} iteration")))?;
        Ok(one_each([op, peeled]))
    }),
    Consumes LoopCoalesceOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        loops::coalesce(rewriter, op).map(|op| one_each([op]))
    }),
    Consumes LoopOutlineOp => outline,
    Consumes ForallToForOp => forall_to_for,
    Consumes ForallToParallelOp => |step, state| {
        forall_on_buffers(*step, state, |_| 1)?;
        state.rewrite_each(*step, |rewriter, op| Ok(one_each(loops::forall_to_parallel(rewriter, op))))
    },
    Modifies HoistLoopInvariantSubsetsOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        if !rewriter.op(op).name().implements("LoopLikeOpInterface") {
            return Err(rewriter.op(op).error("is not a loop"));
        }
        tensor::hoist_loop_invariant_subsets(rewriter, op);
        Ok(Vec::new())
    }),
}

fn outline(step: LoopOutlineOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut tables = hashbrown::HashMap::<OpId, SymbolTable>::new();
    state.rewrite_each(*step, |rewriter, op| {
        let table = rewriter.op(op).parent().and_then(Op::nearest_symbol_table);
        let table = table.ok_or_else(|| rewriter.op(op).error("is in no symbol table"))?;
        let table = tables.entry(table.id()).or_insert_with(|| SymbolTable::new(table));
        loops::outline(rewriter, op, step.func_name(), table).map(one_each)
    })
}

/// Checks that the target is one `scf.forall` on buffers, which becomes as many loops as `step` has results.
fn forall_on_buffers(step: Op<'_>, state: &State<'_>, loop_count: fn(scf::ForallOp<'_>) -> usize) -> Outcome {
    let target = state.module.op(only_op(step, step.operand(0), state)?);
    let fail = |message: &str| Err(Failure::silenceable(step, message).on(target));
    let Some(forall) = target.downcast::<scf::ForallOp>() else { return fail("expected the payload to be scf.forall") };
    if !forall.outputs().is_empty() {
        return fail("unsupported shared outputs (didn't bufferize?)");
    }
    let counts = [step.results().len(), loop_count(forall)];
    if counts[0] != counts[1] || forall.static_step().is_empty() {
        return fail(&format!("expects as many results ({}) as there will be loops ({})", counts[0], counts[1]));
    }
    Ok(())
}

fn forall_to_for(step: ForallToForOp<'_>, state: &mut State<'_>) -> Outcome {
    forall_on_buffers(*step, state, |forall| forall.static_step().len())?;
    state.rewrite_each(*step, |rewriter, op| Ok(one_each(loops::forall_to_for(rewriter, op).unwrap_or_default())))
}
