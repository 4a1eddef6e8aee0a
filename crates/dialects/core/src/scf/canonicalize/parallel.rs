//! Simplifying `scf.parallel` and `scf.forall`.

use mlirs::WideInt;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Block, BlockId, InsertionPoint, Op, OpId, SharedBuilder, Type, Value, ValueId};

use super::super::{ForallOp, ParallelOp};
use super::counted::{Rounds, distance};
use super::{inline_block, is_inner, terminator};
use mlirs::dialects::arith;
use mlirs::support::numbers::integer_of;
use mlirs::support::rewrite::{Mixed, canonicalizers, remake};

canonicalizers! {
    ParallelOp => [drop_trivial_dimensions, join_nested_loops],
    ForallOp => [settle_bounds, drop_unwritten_outputs, drop_trivial_threads, use_only_counter_value],
}

/// The items of a list that are not at a position where the loop runs once.
fn without_single<T>(list: impl IntoIterator<Item = T>, rounds: &[Option<Rounds>]) -> Vec<T> {
    list.into_iter().zip(rounds).filter(|(_, rounds)| **rounds != Some(Rounds::One)).map(|(item, _)| item).collect()
}

/// Replaces some arguments of `block`, given by rising position, and erases them.
fn substitute_arguments(rewriter: &mut Rewriter<'_>, block: BlockId, values: &[(usize, ValueId)]) {
    values.iter().for_each(|&(at, value)| rewriter.replace_all_uses(rewriter.block(block).argument(at).id(), value));
    rewriter.retain_arguments(block, |at| values.binary_search_by_key(&at, |entry| entry.0).is_err());
}

fn set_bounds(rewriter: &mut Rewriter<'_>, id: OpId, bounds: [Vec<ValueId>; 3]) {
    for (group, values) in bounds.iter().enumerate() {
        rewriter.modify(id, |module| module.set_operand_group(id, group, values));
    }
}

/// A dimension with no round removes the loop, and one with a single round is itself removed.
fn drop_trivial_dimensions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ParallelOp>(id)?;
    let dimensions = op.lower_bound().zip(op.upper_bound()).zip(op.step());
    let rounds = dimensions.map(|((lower, upper), step)| Rounds::between(lower, upper, integer_of(step), true));
    rounds.clone().flatten().find(|&rounds| rounds != Rounds::Many)?;
    let (rounds, inits): (Vec<_>, _) = (rounds.collect(), op.init_vals().ids());
    if rounds.contains(&Some(Rounds::Zero)) {
        rewriter.replace_op(id, &inits);
        return Some(());
    }
    let (body, end) = (op.region().entry_block()?.id(), terminator(op.region())?);
    let reductions: Vec<BlockId> = end.regions().filter_map(|region| region.entry_block()).map(Block::id).collect();
    let counters = op.lower_bound().map(Value::id).enumerate().filter(|&(at, _)| rounds[at] == Some(Rounds::One));
    let (counters, end): (Vec<_>, _) = (counters.collect(), end.id());
    let bounds = [0, 1, 2].map(|group| without_single(op.operand_group(group).map(Value::id), &rounds));
    substitute_arguments(rewriter, body, &counters);
    if !bounds[0].is_empty() {
        set_bounds(rewriter, id, bounds);
        return Some(());
    }
    rewriter.merge_block(body, InsertionPoint::Before(id), &[]);
    let mut results = Vec::new();
    for (at, reduction) in reductions.into_iter().enumerate() {
        results.extend(inline_block(rewriter, reduction, id, &[inits[at], rewriter.op(end).operand(at).id()])?);
    }
    rewriter.erase_op(end);
    rewriter.replace_op(id, &results);
    Some(())
}

/// A loop that holds only another, whose bounds do not depend on it, becomes one loop over both grids.
fn join_nested_loops(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ParallelOp>(id).filter(|op| op.init_vals().is_empty())?;
    let inner = op.region().ops().next()?.downcast::<ParallelOp>().filter(|inner| inner.init_vals().is_empty())?;
    let end = inner.next().filter(|end| end.next().is_none())?.id();
    inner.operands().all(|value| !is_inner(value, *op)).then_some(())?;
    let bounds =
        [0, 1, 2].map(|group| op.operand_group(group).chain(inner.operand_group(group)).map(Value::id).collect());
    let (body, inner_body) = (op.region().entry_block()?.id(), inner.region().entry_block()?.id());
    let (locations, inner): (Vec<_>, _) = (inner.region().arguments().map(Value::location).collect(), inner.id());
    let counters: Vec<_> = locations.into_iter().map(|at| rewriter.add_argument(body, Type::INDEX, at)).collect();
    rewriter.erase_op(end);
    rewriter.merge_block(inner_body, InsertionPoint::End(body), &counters);
    rewriter.erase_op(inner);
    set_bounds(rewriter, id, bounds);
    Some(())
}

/// The lower bounds, upper bounds and steps of a `forall`.
struct Grid([Vec<Mixed>; 3]);

impl Grid {
    fn of(op: ForallOp<'_>) -> Self {
        Self([
            Mixed::list(op.static_lower_bound(), op.dynamic_lower_bound()),
            Mixed::list(op.static_upper_bound(), op.dynamic_upper_bound()),
            Mixed::list(op.static_step(), op.dynamic_step()),
        ])
    }

    fn rounds(&self, op: Op<'_>) -> Vec<Option<Rounds>> {
        let number = |entry: Mixed| Some(WideInt::from_i64(64, entry.constant(op)?));
        let rounds = |at: usize| match self.0.each_ref().map(|list| list[at]) {
            [Mixed::Dynamic(lower), Mixed::Dynamic(upper), step] => {
                Rounds::between(op.module().value(lower), op.module().value(upper), number(step), true)
            }
            [lower, upper, step] => {
                Rounds::covering(&distance(&number(lower)?, &number(upper)?, true), number(step), true)
            }
        };
        (0..self.0[0].len()).map(rounds).collect()
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, id: OpId) {
        set_bounds(rewriter, id, self.0.each_ref().map(|list| Mixed::operands(list)));
        ForallOp::set_static_lower_bound(rewriter, id, &Mixed::numbers(&self.0[0]));
        ForallOp::set_static_upper_bound(rewriter, id, &Mixed::numbers(&self.0[1]));
        ForallOp::set_static_step(rewriter, id, &Mixed::numbers(&self.0[2]));
    }

    /// The one value that a dimension's counter takes.
    fn first_value(&self, rewriter: &mut Rewriter<'_>, at: usize) -> ValueId {
        match self.0[0][at] {
            Mixed::Static(number) => {
                arith::constant(&SharedBuilder::new(rewriter), Attribute::integer(Type::INDEX, number))
            }
            Mixed::Dynamic(value) => value,
        }
    }
}

fn settle_bounds(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id)?;
    let mut grid = Grid::of(op);
    let settled = grid.0.each_mut().map(|list| Mixed::settle(list, *op, |_| true));
    settled.contains(&true).then(|| grid.store(rewriter, id))
}

/// A shared tensor that no thread updates is the same after the loop.
fn drop_unwritten_outputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id).filter(|op| !op.outputs().is_empty())?;
    let (body, end, rank) = (op.region().entry_block()?, terminator(op.region())?, op.static_step().len());
    let is_written = |at: usize| body.argument(rank + at).users().any(|user| end.contains(user));
    let (written, unwritten): (Vec<_>, Vec<_>) =
        op.outputs().ids().into_iter().enumerate().partition(|entry| is_written(entry.0));
    unwritten.first()?;
    let (body, mut results) = (body.id(), op.outputs().ids());
    let arguments: Vec<_> = unwritten.into_iter().map(|(at, output)| (rank + at, output)).collect();
    substitute_arguments(rewriter, body, &arguments);
    let outputs: Vec<_> = written.iter().map(|&(_, output)| output).collect();
    let types: Vec<_> = outputs.iter().map(|&output| rewriter.value(output).ty()).collect();
    ForallOp::set_outputs(rewriter, id, &outputs);
    let new = remake(rewriter, id, &rewriter.op(id).operands().ids(), &types);
    written.iter().zip(rewriter.op(new).results()).for_each(|(&(at, _), result)| results[at] = result.id());
    rewriter.replace_op(id, &results);
    Some(())
}

/// As for `parallel`, unless the dimensions are mapped to a device.
fn drop_trivial_threads(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id)?;
    op.mapping_attr().and_then(Attribute::as_array).is_none_or(<[_]>::is_empty).then_some(())?;
    let grid = Grid::of(op);
    let rounds = grid.rounds(*op);
    if rounds.contains(&Some(Rounds::Zero)) {
        rewriter.replace_op(id, &op.outputs().ids());
        return Some(());
    }
    let (body, end) = (op.region().entry_block()?.id(), terminator(op.region())?);
    let rest = Grid(grid.0.clone().map(|list| without_single(list, &rounds)));
    // Updates to shared tensors mean nothing outside the loop.
    let must_stay = !op.outputs().is_empty() || end.region(0).ops().next().is_some();
    if if rest.0[0].is_empty() { must_stay } else { rest.0[0].len() == rounds.len() } {
        return None;
    }
    let single = (0..rounds.len()).filter(|&at| rounds[at] == Some(Rounds::One));
    let counters: Vec<_> = single.map(|at| (at, grid.first_value(rewriter, at))).collect();
    substitute_arguments(rewriter, body, &counters);
    if rest.0[0].is_empty() {
        inline_block(rewriter, body, id, &[]);
        rewriter.erase_op(id);
    } else {
        rest.store(rewriter, id);
    }
    Some(())
}

/// The counter of a dimension that stays, though it has one round, is its lower bound.
fn use_only_counter_value(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ForallOp>(id)?;
    let grid = Grid::of(op);
    let counters = op.region().arguments().zip(grid.rounds(*op));
    let single = counters.filter(|&(counter, rounds)| counter.is_used() && rounds == Some(Rounds::One));
    let single: Vec<_> = single.map(|(counter, _)| (counter.id(), counter.index())).collect();
    single.first()?;
    for (counter, at) in single {
        let value = grid.first_value(rewriter, at);
        rewriter.replace_all_uses(counter, value);
    }
    Some(())
}
