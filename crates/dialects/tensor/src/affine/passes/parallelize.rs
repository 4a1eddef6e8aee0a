//! `--affine-parallelize`: `affine.parallel` for each loop whose rounds are independent.

use mlirs::dialects::arith;
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::support::rewrite::{other_side, take_regions};
use mlirs::{Build, InsertionPoint, Op, OpId, OpState, Result, Value, ValueId};

use super::{aim, counted, start};
use crate::affine::analysis::{Overlaps, may_conflict_where, touches};
use crate::affine::loops::{GroupedBounds, REDUCTIONS, integer_array};
use crate::affine::scope::starts_scope;
use crate::affine::{AffineForOp, AffineParallelOp};

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("affine-parallelize", "Turn loops with independent rounds into affine.parallel", |options| {
        let max_nested = options.value("max-nested")?.unwrap_or(usize::MAX);
        let reduces = options.flag("parallel-reductions")?.unwrap_or(false);
        Ok(move |cx: &mut PassContext<'_>| run(cx, max_nested, reduces))
    })
    .option("max-nested", "The most parallel loops to nest")
    .option("parallel-reductions", "Also take loops that reduce, which may reorder floating-point arithmetic")
}

/// A carried value that is only ever combined with one value of each round.
struct Reduction {
    code: i64,
    combiner: OpId,
}

fn run(cx: &mut PassContext<'_>, max_nested: usize, reduces: bool) -> Result {
    let overlaps = Overlaps::of(cx);
    let (mut rewriter, root) = start(cx);
    let loops = rewriter.op(root).walk().of::<AffineForOp>().filter(|op| reduces || op.inits().is_empty());
    let candidates: Vec<_> =
        loops.filter_map(|op| Some((op.id(), reductions(op).filter(|_| is_parallel(op, &overlaps))?))).collect();
    for (id, reductions) in candidates {
        let around = rewriter.op(id).ancestors();
        if around.take_while(|&op| !starts_scope(op)).filter(|op| op.is::<AffineParallelOp>()).count() < max_nested {
            parallelize(&mut rewriter, id, &reductions)?;
        }
    }
    Ok(())
}

fn reductions(op: AffineForOp<'_>) -> Option<Vec<Reduction>> {
    let kinds = [
        (arith::AddFOp::op_name(), "addf"),
        (arith::MulFOp::op_name(), "mulf"),
        (arith::MaximumFOp::op_name(), "maximumf"),
        (arith::MinimumFOp::op_name(), "minimumf"),
        (arith::AddIOp::op_name(), "addi"),
        (arith::MulIOp::op_name(), "muli"),
        (arith::AndIOp::op_name(), "andi"),
        (arith::OrIOp::op_name(), "ori"),
    ];
    let reduction = |(carried, yielded): (Value<'_>, Value<'_>)| {
        let combiner = yielded.defining_op().filter(|_| carried.has_one_use() && yielded.has_one_use())?;
        let is_scalar = carried.ty().is_float() || carried.ty().is_integer();
        let is_combined = carried.users().all(|user| user.id() == combiner.id());
        let (_, kind) = kinds.iter().find(|(name, _)| *name == combiner.name() && is_scalar && is_combined)?;
        Some(Reduction { code: REDUCTIONS.iter().position(|known| known == kind)? as i64, combiner: combiner.id() })
    };
    op.region_iter_args().zip(op.body().last_op()?.operands()).map(reduction).collect()
}

fn is_parallel(op: AffineForOp<'_>, overlaps: &Overlaps) -> bool {
    let mut shared = touches(*op, overlaps);
    shared.retain(|touch| !touch.origin.is_inside(*op));
    let counter = op.induction_variable();
    op.step() > 0
        && shared.iter().all(|touch| touch.access.is_some())
        && !may_conflict_where([*op; 2], [&shared; 2], |mut pair| {
            let [earlier, later] = [0, 1].map(|side| pair.value(side, counter));
            pair.system.less(earlier, later);
            !pair.system.is_empty()
        })
}

fn parallelize(rewriter: &mut Rewriter<'_>, id: OpId, reductions: &[Reduction]) -> Result {
    let op = counted(rewriter, id);
    let mut state = OpState::new(AffineParallelOp::op_name(), op.location());
    for (side, all) in [("lower", op.lower_bound()), ("upper", op.upper_bound())] {
        state.operands.extend_from_slice(&all.operands);
        let bounds = GroupedBounds { sizes: vec![all.map.results.len() as i64], all };
        for (name, value) in bounds.attributes(op.context(), side)? {
            state.set_attribute(name.as_str(), value);
        }
    }
    let codes: Vec<i64> = reductions.iter().map(|reduction| reduction.code).collect();
    state.set_attribute("reductions", integer_array(&codes));
    state.set_attribute("steps", integer_array(&[op.step()]));
    state.result_types.extend(op.results().types());
    let contribution = |(reduction, carried): (&Reduction, _)| other_side(op.module().op(reduction.combiner), carried);
    let contributions = reductions.iter().zip(op.region_iter_args()).filter_map(contribution);
    let contributions: Vec<ValueId> = contributions.map(Value::id).collect();
    let inits = op.inits().ids();
    let body = op.body().id();
    let end = op.body().last_op().map(Op::id);

    aim(rewriter, InsertionPoint::Before(id), id);
    let new = rewriter.create(&state);
    take_regions(rewriter, id, new);
    end.into_iter().for_each(|end| rewriter.module_mut().set_operands(end, &contributions));
    let mut results = Vec::new();
    for (position, reduction) in reductions.iter().enumerate() {
        let partial = rewriter.op(new).result(position).id();
        rewriter.module_mut().set_operands(reduction.combiner, &[inits[position], partial]);
        rewriter.move_op(reduction.combiner, InsertionPoint::Before(id));
        results.push(rewriter.result(reduction.combiner));
    }
    rewriter.retain_arguments(body, |position| position == 0);
    rewriter.replace_op(id, &results);
    Ok(())
}
