//! Simplifying `scf.if`.

use mlirs::pass::{Fold, Folded, Rewriter, constant_value};
use mlirs::{
    Attribute, BlockId, Build, Dictionary, InsertionPoint, Op, OpId, Region, SharedBuilder, Type, Value, ValueId,
    Values,
};

use super::super::{IfOp, YieldOp};
use super::carried::{drop_unused_values, forward_outer_values, merge_duplicate_values};
use super::{is_idle, is_inner, replace_with_block, terminator};
use mlirs::dialects::arith::{self, AndIOp, SelectOp, XOrIOp};
use mlirs::support::numbers::is_one;
use mlirs::support::rewrite::{canonicalizers, defined_by, take_regions, uses_within};

canonicalizers! {
    IfOp => [
        join_neighbours,
        join_nested,
        propagate_condition,
        select_outer_values,
        drop_idle_else,
        inline_known_branch,
        use_condition_as_result,
        forward_outer_values,
        merge_duplicate_values,
        drop_unused_values,
    ],
}

/// A run of more neighbours than this is joined at once, since pair by pair takes quadratic time.
const LONG_RUN: usize = 16;

/// The value whose complement `condition` is.
fn complement_of(condition: Value<'_>) -> Option<Value<'_>> {
    let flip = defined_by::<XOrIOp>(condition)?;
    is_one(constant_value(flip.rhs())).then(|| flip.lhs())
}

/// With both branches present, a complemented condition exchanges them.
impl Fold for IfOp<'_> {
    fn fold(self, _constants: &[Option<Attribute>]) -> Option<Folded> {
        let plain = complement_of(self.condition()).filter(|&plain| plain != self.condition())?.id();
        let (first, second) = (self.then_region().entry_block()?.id(), self.else_region().entry_block()?.id());
        let (then_region, else_region) = (self.then_region().id(), self.else_region().id());
        Some(Folded::in_place(move |module, op| {
            module.set_operand(op, 0, plain);
            module.move_block(first, else_region, None);
            module.move_block(second, then_region, None);
        }))
    }
}

/// What the two branches yield, if both exist.
fn yielded(op: IfOp<'_>) -> Option<(Values<'_>, Values<'_>)> {
    Some((terminator(op.then_region())?.operands(), terminator(op.else_region())?.operands()))
}

fn set_yielded(rewriter: &mut Rewriter<'_>, op: OpId, branch: usize, values: &[ValueId]) {
    if let Some(end) = terminator(rewriter.op(op).region(branch)).map(Op::id) {
        rewriter.modify(end, |module| module.set_operands(end, values));
    }
}

fn uses_in(value: Value<'_>, region: Region<'_>) -> mlirs::support::rewrite::Operands {
    uses_within(value, || region.walk(), |user| user.parent_region().is_some_and(|inner| region.contains(inner)))
}

/// Whether `op` has the opposite condition to `first`; `None` if the two are unrelated.
fn is_opposite(first: IfOp<'_>, op: IfOp<'_>) -> Option<bool> {
    let (a, b) = (first.condition(), op.condition());
    if a == b { Some(false) } else { (complement_of(b) == Some(a) || complement_of(a) == Some(b)).then_some(true) }
}

/// Neighbours on the same or opposite conditions become one.
fn join_neighbours(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id)?;
    let first = op.previous()?.downcast::<IfOp>()?;
    is_opposite(first, op)?;
    let following = std::iter::successors(Some(*first), |op| op.next());
    let mut run: Vec<_> = following.map_while(|op| Some((op.id(), is_opposite(first, op.downcast()?)?))).collect();
    if run.len() <= LONG_RUN {
        run.truncate(2);
    }
    let (condition, location) = (first.condition().id(), first.location());
    let results: Vec<ValueId> = run.iter().flat_map(|&(op, _)| rewriter.op(op).results()).map(Value::id).collect();
    let types: Vec<Type> = results.iter().map(|&result| rewriter.value(result).ty()).collect();
    rewriter.set_insertion_point(InsertionPoint::Before(run[run.len() - 1].0));
    rewriter.set_location(location);
    // Where the first can stay, the driver knows it again, and does not read all that it holds after every join.
    let joined = if types.is_empty() { run[0].0 } else { IfOp::build(rewriter, &types, condition) };
    rewriter.modify(joined, |module| module.set_discardable_attributes(joined, Dictionary::EMPTY));
    for branch in 0..2 {
        let region_of = |&(op, is_opposite): &(OpId, bool)| rewriter.op(op).region(branch ^ usize::from(is_opposite));
        let blocks: Vec<BlockId> =
            run.iter().filter_map(|member| Some(region_of(member).entry_block()?.id())).collect();
        join_blocks(rewriter, joined, branch, &blocks, &results);
    }
    for (at, result) in results.into_iter().enumerate() {
        rewriter.replace_all_uses(result, rewriter.op(joined).result(at).id());
    }
    run.into_iter().filter(|&(op, _)| op != joined).for_each(|(op, _)| rewriter.erase_op(op));
    Some(())
}

/// Makes `blocks`, which between them yield `results`, one branch of `joined`.
fn join_blocks(
    rewriter: &mut Rewriter<'_>,
    joined: OpId,
    branch: usize,
    blocks: &[BlockId],
    results: &[ValueId],
) -> Option<()> {
    let (region, &head) = (rewriter.op(joined).region(branch).id(), blocks.first()?);
    let ends: Vec<OpId> = blocks.iter().filter_map(|&block| Some(rewriter.block(block).last_op()?.id())).collect();
    rewriter.move_block(head, region, None);
    blocks[1..].iter().for_each(|&block| rewriter.merge_block(block, InsertionPoint::End(head), &[]));
    let mut values = Vec::new();
    for end in ends {
        for value in rewriter.op(end).operands().ids() {
            let result = results[values.len()];
            let is_inside =
                |user: Op<'_>| user.parent_region().is_some_and(|inner| user.module().region(region).contains(inner));
            rewriter.replace_uses_if(result, value, |operand| is_inside(operand.user()));
            values.push(value);
        }
        rewriter.erase_op(end);
    }
    rewriter.set_insertion_point(InsertionPoint::End(head));
    YieldOp::build(rewriter, &values);
    Some(())
}

/// An `if` that holds only another becomes one `if` on both conditions.
fn join_nested(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id)?;
    let inner = op.then_region().ops().next()?.downcast::<IfOp>()?;
    let end = inner.next().filter(|end| end.next().is_none())?;
    (is_idle(op.else_region()) && is_idle(inner.else_region())).then_some(())?;
    let otherwise = yielded(op).map_or(Vec::new(), |(_, values)| values.ids());
    let (mut values, mut selected) = (Vec::new(), Vec::new());
    for (at, value) in end.operands().enumerate() {
        if value.defining_op() == Some(*inner) {
            let (if_true, if_false) = yielded(inner)?;
            (if_false.get(value.index())?.id() == otherwise[at]).then_some(())?;
            values.push(if_true.get(value.index())?.id());
        } else {
            selected.push(at);
            values.push(value.id());
        }
    }
    let (outer_condition, inner_condition) = (op.condition().id(), inner.condition().id());
    let (body, types): (_, Vec<_>) = (inner.then_region().id(), op.results().types().collect());
    let both = AndIOp::build(rewriter, outer_condition, inner_condition);
    let both = rewriter.result(both);
    let joined = IfOp::build(rewriter, &types, both);
    let mut results = rewriter.op(joined).results().ids();
    rewriter.set_insertion_point(InsertionPoint::Before(joined));
    for at in selected {
        let choice = SelectOp::build(rewriter, outer_condition, values[at], otherwise[at]);
        results[at] = rewriter.result(choice);
    }
    rewriter.move_blocks(body, rewriter.op(joined).region(0).id());
    set_yielded(rewriter, joined, 0, &values);
    if !otherwise.is_empty() {
        rewriter.enter_new_block(rewriter.op(joined).region(1).id(), &[]);
        YieldOp::build(rewriter, &otherwise);
    }
    rewriter.replace_op(id, &results);
    Some(())
}

/// Inside a branch, the condition is a constant.
fn propagate_condition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id)?;
    let condition = Some(op.condition()).filter(|&value| !value.has_one_use() && constant_value(value).is_none())?;
    let mut sides = [(true, uses_in(condition, op.then_region())), (false, uses_in(condition, op.else_region()))];
    // The later use is met first, as in MLIR, which decides the order of the two constants.
    sides.reverse();
    arith::use_known_conditions(rewriter, sides)
}

/// A result that is one of two outer values becomes a selection.
fn select_outer_values(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id)?;
    let (if_true, if_false) = yielded(op)?;
    let pairs = if_true.zip(if_false).map(|(a, b)| (a.id(), b.id(), is_inner(a, *op) || is_inner(b, *op)));
    pairs.clone().find(|(.., stays)| !stays)?;
    let (condition, pairs): (_, Vec<_>) = (op.condition().id(), pairs.collect());
    let (if_true, if_false): (Vec<_>, Vec<_>) = pairs.iter().filter(|pair| pair.2).map(|pair| (pair.0, pair.1)).unzip();
    let types: Vec<_> = if_true.iter().map(|&value| rewriter.value(value).ty()).collect();
    let new = IfOp::build(rewriter, &types, condition);
    take_regions(rewriter, id, new);
    rewriter.set_insertion_point(InsertionPoint::Before(new));
    let mut remaining = rewriter.op(new).results().ids().into_iter();
    let result_for = |(a, b, stays): (ValueId, ValueId, bool)| match stays {
        true => remaining.next(),
        false if a == b => Some(a),
        false => Some(SelectOp::build(rewriter, condition, a, b)).map(|choice| rewriter.result(choice)),
    };
    let results: Vec<_> = pairs.into_iter().filter_map(result_for).collect();
    set_yielded(rewriter, new, 0, &if_true);
    set_yielded(rewriter, new, 1, &if_false);
    rewriter.replace_op(id, &results);
    Some(())
}

fn drop_idle_else(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id).filter(|op| op.results().is_empty() && is_idle(op.else_region()))?;
    let block = op.else_region().entry_block()?.id();
    rewriter.erase_blocks(&[block]);
    rewriter.modify(id, |_| Some(()))
}

fn inline_known_branch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_false = constant_value(op.operand(0))?.as_wide_int()?.is_zero();
    match op.region(usize::from(is_false)).entry_block() {
        Some(block) => return replace_with_block(rewriter, id, block.id(), &[]),
        None => rewriter.erase_op(id),
    }
    Some(())
}

/// A result that is `true` from one branch and `false` from the other is the condition, or its complement.
fn use_condition_as_result(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<IfOp>(id)?;
    let (if_true, if_false) = yielded(op)?;
    let truth = |value: Value<'_>| constant_value(value)?.as_bool().filter(|_| value.ty() == Type::I1);
    let used = op.results().zip(if_true.zip(if_false)).filter(|(result, _)| result.is_used());
    let decided = |(result, (a, b)): (Value<'_>, _)| Some((result.id(), truth(a).filter(|&a| truth(b) == Some(!a))?));
    let (condition, results): (_, Vec<_>) = (op.condition().id(), used.filter_map(decided).collect());
    results.first()?;
    for (result, is_condition) in results {
        let mut value = condition;
        if !is_condition {
            let one = arith::constant(&SharedBuilder::new(rewriter), Attribute::TRUE);
            let flipped = XOrIOp::build(rewriter, condition, one);
            value = rewriter.result(flipped);
        }
        rewriter.replace_all_uses(result, value);
    }
    Some(())
}
