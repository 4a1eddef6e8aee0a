//! `--affine-loop-normalize`: loops that count from 0 by 1.

use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{Attribute, Build, InsertionPoint, OpId, Result, Type, ValueId};

use super::unroll::promote_single_round;
use super::{aim, counted, inner_first, start};
use crate::affine::analysis::difference;
use crate::affine::build::apply;
use crate::affine::loops::integer_array;
use crate::affine::{AffineForOp, AffineParallelOp, ValueMap};

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("affine-loop-normalize", "Make affine loops count from 0 by 1", |options| {
        let promotes = options.flag("promote-single-iter")?.unwrap_or(false);
        Ok(move |cx: &mut PassContext<'_>| run(cx, promotes))
    })
    .option("promote-single-iter", "Replace a loop of one round with its body")
}

fn run(cx: &mut PassContext<'_>, promotes: bool) -> Result {
    let (mut rewriter, root) = start(cx);
    for id in inner_first(rewriter.module(), root, |op| op.is::<AffineForOp>() || op.is::<AffineParallelOp>()) {
        if rewriter.op(id).is::<AffineParallelOp>() {
            normalize_parallel(&mut rewriter, id);
        } else if !(promotes && promote_single_round(&mut rewriter, id)) {
            normalize_for(&mut rewriter, id);
        }
    }
    Ok(())
}

/// Makes the users of `counter` use its old value, which `old` computes from the new one.
fn restore_counter(rewriter: &mut Rewriter<'_>, counter: ValueId, old: &ValueMap) {
    let restored = apply(rewriter, old);
    let source = rewriter.value(restored).defining_op().map(|op| op.id());
    rewriter.replace_uses_if(counter, restored, |operand| Some(operand.user().id()) != source);
}

fn normalize_for(rewriter: &mut Rewriter<'_>, id: OpId) {
    let op = counted(rewriter, id);
    let lower = op.lower_bound();
    let step = op.step();
    if lower.map.results.len() != 1 || step <= 0 || (op.constant_lower_bound() == Some(0) && step == 1) {
        return;
    }
    let counter = op.induction_variable().id();
    let body = op.body().id();
    let spans = difference(&op.upper_bound(), &lower, op.module());
    let upper = spans.with_results(spans.map.results.iter().map(|span| span.ceil_div(constant(step))));
    let backwards = ValueMap::new(Map::new(1, 0, [dim(0) * constant(-step)]), [counter]);
    let old = difference(&lower, &backwards, op.module());
    let module = rewriter.module_mut();
    AffineForOp::set_lower_bound(module, id, &ValueMap::new(Map::constant(0), []));
    AffineForOp::set_upper_bound(module, id, &upper);
    module.set_attribute(id, "step", Some(Attribute::integer(Type::INDEX, 1)));
    aim(rewriter, InsertionPoint::Start(body), id);
    restore_counter(rewriter, counter, &old);
}

fn normalize_parallel(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineParallelOp>(id)?;
    let [lower, upper] = op.bounds().map(|bounds| bounds.all);
    let steps = op.step_sizes();
    let is_simple = lower.map.results.len() == steps.len() && upper.map.results.len() == steps.len();
    let is_normal = lower.map.results.iter().zip(&steps).all(|(&start, &step)| start == constant(0) && step == 1);
    if !is_simple || is_normal || steps.iter().any(|&step| step <= 0) {
        return None;
    }
    let body = op.region().entry_block()?;
    let counters = body.arguments().ids();
    let spans = difference(&upper, &lower, op.module());
    let counts = spans.map.results.iter().zip(&steps).map(|(span, &step)| span.ceil_div(constant(step)));
    let upper = spans.with_results(counts);
    aim(rewriter, InsertionPoint::Start(body.id()), id);
    for ((&counter, &start), &step) in counters.iter().zip(&lower.map.results).zip(&steps) {
        let mut old = lower.with_results([start + dim(lower.map.dims) * constant(step)]);
        old.operands.insert(old.map.dims, counter);
        old.map.dims += 1;
        restore_counter(rewriter, counter, &old);
    }
    let zeros = ValueMap::new(Map::new(0, 0, vec![constant(0); steps.len()]), []);
    AffineParallelOp::set_bounds(rewriter.module_mut(), id, &zeros, &upper);
    rewriter.module_mut().set_attribute(id, "steps", Some(integer_array(&vec![1; steps.len()])));
    Some(())
}
