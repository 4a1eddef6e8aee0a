//! Making a perfect nest of loops one loop.

use mlirs::dialects::affine::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineForOp, ValueMap, index_value, make_composed_folded_apply,
    make_composed_folded_max,
};
use mlirs::dialects::scf::ForOp;
use mlirs::interfaces::affine::{Expr, Map, constant, dim, symbol};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{Block, Build, InsertionPoint, Op, OpId, Result, Type, Value, ValueId, Values};

use crate::{aim, emit};

fn body(op: Op<'_>) -> Block<'_> {
    op.region(0).entry_block().expect("a loop has a body")
}

fn inits(op: Op<'_>) -> Values<'_> {
    op.operands().after(op.operands().len() - op.results().len())
}

fn is_supported(op: Op<'_>) -> bool {
    match op.downcast::<AffineForOp>() {
        Some(op) => op.lower_bound().map.results.len() == 1 && op.upper_bound().map.results.len() == 1,
        None => op.downcast::<ForOp>().is_some_and(|op| !op.unsigned_cmp() && op.step().ty() == Type::INDEX),
    }
}

/// The loop that is all of the body of `outer`, if it passes the carried values on and its bounds are set before `top`.
fn inner_loop<'a>(outer: Op<'a>, top: Op<'a>) -> Option<Op<'a>> {
    let inner = body(outer).first_op().filter(|&op| op.name() == outer.name() && is_supported(op))?;
    let end = inner.next().filter(|end| end.is_terminator())?;
    let is_outside = |value: Value<'_>| value.block().and_then(Block::parent).is_none_or(|owner| !top.contains(owner));
    let carried = body(outer).arguments().after(1);
    let is_perfect = inner.operands().take(inits(inner).range().start).all(is_outside)
        && inits(inner).eq(carried)
        && carried.into_iter().all(Value::has_one_use)
        && end.operands().eq(inner.results());
    is_perfect.then_some(inner)
}

/// The lower bound, the upper bound and the step.
fn bounds(rewriter: &mut Rewriter<'_>, id: OpId) -> [Mixed; 3] {
    let op = rewriter.op(id);
    let Some(op) = op.downcast::<AffineForOp>() else { return [0, 1, 2].map(|at| Mixed::of(op.operand(at))) };
    let step = op.step();
    let [lower, upper] = [op.lower_bound(), op.upper_bound()].map(|bound| {
        let operands: Vec<Mixed> = bound.operands.iter().map(|&operand| operand.into()).collect();
        make_composed_folded_apply(rewriter, &bound.map, &operands)
    });
    [lower, upper, step.into()]
}

/// Makes `id`, an `scf.for` or `affine.for`, run through all rounds of the perfect nest that it starts. Gives it.
pub fn coalesce(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let top = rewriter.op(id);
    let nest = std::iter::successors(Some(top).filter(|&op| is_supported(op)), |&outer| inner_loop(outer, top));
    let nest: Vec<OpId> = nest.map(Op::id).collect();
    if nest.len() < 2 {
        return Err(top.error("failed to coalesce: it does not start a perfect nest of loops over indices"));
    }
    let is_affine = top.is::<AffineForOp>();
    let is_symbolic = |&op: &OpId| {
        let op = rewriter.op(op);
        op.operands().take(inits(op).range().start).all(mlirs::dialects::affine::is_valid_symbol)
    };
    if is_affine && !nest.iter().all(is_symbolic) {
        return Err(top.error("failed to coalesce: a bound in the nest is not a symbol"));
    }
    aim(rewriter, id);
    let ranges: Vec<[Mixed; 3]> = nest.iter().map(|&op| bounds(rewriter, op)).collect();
    // Two negative counts must not make a positive one.
    let count = Map::new(0, 3, [(symbol(1) - symbol(0)).ceil_div(symbol(2)), constant(0)]);
    let counts: Vec<Mixed> = ranges.iter().map(|range| make_composed_folded_max(rewriter, &count, range)).collect();
    let product = (0..counts.len()).map(symbol).fold(constant(1), |product, count| product * count);
    let total = make_composed_folded_apply(rewriter, &Map::new(0, counts.len(), [product]), &counts);
    // A loop that never runs may still not divide by a static 0.
    let basis: Vec<Mixed> = counts.iter().map(|&count| if count == 0.into() { 1.into() } else { count }).collect();
    if is_affine {
        let identity = Map::new(0, 1, [symbol(0)]);
        AffineForOp::set_lower_bound(rewriter.module_mut(), id, &ValueMap::new(Map::constant(0), []));
        AffineForOp::set_upper_bound(rewriter.module_mut(), id, &ValueMap::from_mixed(&identity, &[total]));
        AffineForOp::set_step(rewriter, id, 1);
    } else {
        for (at, bound) in [0.into(), total, 1.into()].into_iter().enumerate() {
            let bound = index_value(rewriter, bound);
            rewriter.set_operand(id, at, bound);
        }
    }

    let old_counter = body(rewriter.op(id)).argument(0);
    let old_uses: Vec<_> = old_counter.uses().map(|operand| (operand.user().id(), operand.index())).collect();
    let flat = old_counter.id();
    rewriter.set_insertion_point(InsertionPoint::Before(nest[1]));
    let digits = digits_of(rewriter, flat, &basis, is_affine);
    let counter = Map::new(1, 2, [symbol(0) + dim(0) * symbol(1)]);
    let mut counters = Vec::new();
    for (digit, [lower, _, step]) in digits.into_iter().zip(ranges) {
        let value = make_composed_folded_apply(rewriter, &counter, &[digit.into(), lower, step]);
        counters.push(index_value(rewriter, value));
    }
    old_uses.into_iter().for_each(|(user, operand)| rewriter.set_operand(user, operand, counters[0]));
    for (&inner, &counter) in nest.iter().zip(&counters).skip(1).rev() {
        let op = rewriter.op(inner);
        let arguments: Vec<ValueId> = std::iter::once(counter).chain(inits(op).ids()).collect();
        let end = body(op).last_op().expect("a loop has a terminator").id();
        rewriter.merge_block(body(op).id(), InsertionPoint::Before(inner), &arguments);
        rewriter.replace_op(inner, &rewriter.op(end).operands().ids());
        rewriter.erase_op(end);
    }
    Ok(id)
}

/// The digits of `flat` in a mixed radix. Only the results of `affine.apply` can be subscripts of affine ops.
fn digits_of(rewriter: &mut Rewriter<'_>, flat: ValueId, basis: &[Mixed], is_affine: bool) -> Vec<ValueId> {
    if !is_affine {
        let types = vec![Type::INDEX; basis.len()];
        let op =
            AffineDelinearizeIndexOp::build(rewriter, &types, flat, &Mixed::operands(basis), &Mixed::numbers(basis));
        return Build::module(rewriter).op(op).results().ids();
    }
    let operands: Vec<Mixed> = std::iter::once(flat.into()).chain(basis.iter().copied()).collect();
    let digit = |at: usize| {
        let shifted = (at + 1..basis.len()).rev().fold(dim(0), |rest, inner| rest.floor_div(symbol(inner)));
        let digit = if at == 0 { shifted } else { shifted.modulo(symbol(at)) };
        let applied = ValueMap::from_mixed(&Map::new(1, basis.len(), [digit]), &operands).composed(rewriter.module());
        emit!(rewriter, AffineApplyOp(applied.map.to_attribute(), &applied.operands))
    };
    (0..basis.len()).map(digit).collect()
}
