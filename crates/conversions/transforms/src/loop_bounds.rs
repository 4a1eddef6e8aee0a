//! `--scf-for-loop-canonicalization`: simplifications that rest on a loop's bounds, or on what it carries.

use mlirs::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp, ValueMap};
use mlirs::dialects::{memref, scf, tensor};
use mlirs::interfaces::destination_style::tied_init;
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::{AffineExpr, Op, OpId, Result, Value};

use crate::{aim, rewrite_greedily};

/// How far a chain of updates is followed.
const MAX_UPDATES: usize = 256;

pub(crate) fn info() -> PassInfo {
    PassInfo::new("scf-for-loop-canonicalization", "Simplify minima, maxima and sizes by the loops around them", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    add_loop_bound_patterns(&mut patterns);
    rewrite_greedily(cx, &patterns)
}

/// Adds the patterns of `--scf-for-loop-canonicalization`.
pub fn add_loop_bound_patterns(patterns: &mut Patterns) {
    patterns.add_for(AffineMinOp::op_name(), decide_extremum).add_for(AffineMaxOp::op_name(), decide_extremum);
    patterns.add_for(tensor::DimOp::op_name(), measure_init).add_for(memref::DimOp::op_name(), measure_init);
}

/// Which result an `affine.min` or `affine.max` always takes, given its results and a proof of `left <= right`.
pub(crate) fn winner(
    op: Op<'_>,
    results: &[AffineExpr],
    mut at_most: impl FnMut(AffineExpr, AffineExpr) -> bool,
) -> Option<usize> {
    let is_min = op.is::<AffineMinOp>();
    let mut beats = |own, other| own == other || if is_min { at_most(own, other) } else { at_most(other, own) };
    results.iter().position(|&own| results.iter().all(|&other| beats(own, other)))
}

/// Replaces an `affine.min` or `affine.max` with one of its results.
pub(crate) fn keep_result(rewriter: &mut Rewriter<'_>, id: OpId, position: usize) {
    let all = ValueMap::of_op(rewriter.op(id));
    let mut kept = all.with_results([all.map.results[position]]);
    kept.canonicalize(rewriter.module_mut());
    aim(rewriter, id);
    let new = AffineApplyOp::build(rewriter, kept.map.to_attribute(), &kept.operands);
    rewriter.replace_op_with(id, new);
}

fn decide_extremum(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let applied = ValueMap::of_op(op);
    let mut bounds = ValueBounds::new(mlirs::Build::module(rewriter));
    let results = bounds.apply(&applied.map, &applied.operands);
    let position = winner(op, &results, |left, right| bounds.proves_at_most(left, right))?;
    drop(bounds);
    keep_result(rewriter, id, position);
    Some(())
}

/// What a value that an `scf.for` carries, or gives, starts as, if no round changes its sizes.
fn same_sized_init(value: Value<'_>) -> Option<Value<'_>> {
    let (op, position) = match value.defining_op() {
        Some(op) => (op, value.index()),
        None => (value.block()?.parent()?, value.index().checked_sub(1)?),
    };
    let op = op.downcast::<scf::ForOp>()?;
    let carried = op.region_iter_args().get(position)?;
    let yielded = op.region().entry_block()?.last_op()?.operand(position);
    let earlier = |&later: &Value<'_>| later.defining_op().is_some();
    let mut chain = std::iter::successors(Some(yielded), |later| {
        earlier(later).then(|| tied_init(*later).or_else(|| same_sized_init(*later)))?
    });
    chain.by_ref().take(MAX_UPDATES).any(|value| value == carried).then(|| op.init_args().get(position))?
}

fn measure_init(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = rewriter.op(id).operand(0);
    let init = same_sized_init(source).filter(|&init| init != source)?.id();
    rewriter.set_operand(id, 0, init);
    Some(())
}
