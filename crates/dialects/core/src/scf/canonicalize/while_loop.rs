//! Simplifying `scf.while`.

use hashbrown::HashSet;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Block, InsertionPoint, Op, OpId, SharedBuilder, Value, ValueId};

use super::super::{ConditionOp, IfOp, WhileOp};
use super::carried::{drop_unused_values, forward_outer_values, merge_duplicate_values};
use super::{is_idle, terminator};
use mlirs::dialects::arith::{self, CmpIOp, ConstantOp};
use mlirs::support::rewrite::{canonicalizers, defined_by, remake};

canonicalizers! {
    WhileOp => [
        propagate_condition,
        repeat_comparison,
        align_arguments,
        sink_guarded_block,
        forward_outer_values,
        merge_duplicate_values,
        drop_unused_values,
    ],
}

fn parts<'a>(rewriter: &'a Rewriter<'_>, id: OpId) -> Option<(WhileOp<'a>, ConditionOp<'a>)> {
    let op = rewriter.view::<WhileOp>(id)?;
    Some((op, terminator(op.before())?.downcast()?))
}

/// The condition, passed on to the second region, is true there.
fn propagate_condition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, end) = parts(rewriter, id)?;
    let passed = end.args().zip(op.after().arguments());
    let copies = passed.filter(|&(value, argument)| value == end.condition() && argument.is_used());
    let copies: Vec<ValueId> = copies.map(|(_, argument)| argument.id()).collect();
    copies.first()?;
    let known = arith::constant(&SharedBuilder::new(rewriter), Attribute::TRUE);
    copies.into_iter().for_each(|copy| rewriter.replace_all_uses(copy, known));
    Some(())
}

/// The comparison that lets the loop go on, or its opposite, has a known outcome in the second region.
fn repeat_comparison(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, end) = parts(rewriter, id)?;
    let test = defined_by::<CmpIOp>(end.condition())?;
    let mut repeats = Vec::new();
    for (value, argument) in end.args().zip(op.after().arguments()) {
        for side in (0..2).filter(|&side| test.operand(side) == value) {
            let users = argument.uses().filter(|operand| operand.index() == side).map(|operand| operand.user());
            let repeated = users.filter_map(Op::downcast::<CmpIOp>).filter(|repeat| {
                repeat.operand(1 - side) == test.operand(1 - side)
                    && [test.predicate(), test.predicate().inverted()].contains(&repeat.predicate())
            });
            repeats.extend(repeated.map(|repeat| (repeat.id(), repeat.predicate() == test.predicate())));
        }
    }
    repeats.first()?;
    for (repeat, holds) in repeats {
        let known = ConstantOp::build(rewriter, Attribute::bool(holds));
        rewriter.replace_op_with(repeat, known);
    }
    Some(())
}

/// If the first region passes on just its own arguments, it does so in their order.
fn align_arguments(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, end) = parts(rewriter, id)?;
    let (before, after) = (op.before().entry_block()?, op.after().entry_block()?);
    let is_own = |value: Value<'_>| value.is_argument() && value.block() == Some(before);
    if end.args().len() != before.arguments().len() || !end.args().all(is_own) || end.args().eq(before.arguments()) {
        return None;
    }
    let places: Vec<usize> = end.args().map(Value::index).collect();
    (places.iter().collect::<HashSet<_>>().len() == places.len()).then_some(())?;
    let (types, location): (Vec<_>, _) = (before.arguments().types().collect(), op.location());
    let operands: Vec<_> = std::iter::once(end.condition()).chain(before.arguments()).map(Value::id).collect();
    let (end, after, inits) = (end.id(), after.id(), op.inits().ids());
    rewriter.modify(end, |module| module.set_operands(end, &operands));
    let aligned: Vec<_> = types.iter().map(|&ty| rewriter.add_argument(after, ty, location)).collect();
    for (at, &place) in places.iter().enumerate() {
        rewriter.replace_all_uses(rewriter.block(after).argument(at).id(), aligned[place]);
    }
    rewriter.retain_arguments(after, |at| at >= places.len());
    let new = remake(rewriter, id, &inits, &types);
    let results: Vec<_> = places.iter().map(|&place| rewriter.op(new).result(place).id()).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

/// An `if` on the loop's condition, just before the loop decides, belongs at the start of the second region.
fn sink_guarded_block(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, end) = parts(rewriter, id)?;
    let guard = end.previous()?.downcast::<IfOp>()?;
    (guard.condition() == end.condition() && is_idle(guard.else_region())).then_some(())?;
    let (before, after, body) =
        (op.before().entry_block()?, op.after().entry_block()?, guard.then_region().entry_block()?);
    let mut seen = HashSet::new();
    let used = guard.then_region().walk().flat_map(Op::operands);
    let captured: Vec<_> = used.filter(|value| value.block() == Some(before) && seen.insert(value.id())).collect();
    let types: Vec<_> = op.results().types().chain(captured.iter().map(|value| value.ty())).collect();
    let captured: Vec<_> = captured.into_iter().map(|value| (value.id(), value.ty(), value.location())).collect();

    // What the loop passes on from the `if`: the `else` value reaches its results, and the other its second region.
    let (mut operands, mut yielded) = (end.operands().ids(), Vec::new());
    for (at, value) in end.args().enumerate().filter(|(_, value)| value.defining_op() == Some(*guard)) {
        operands[at + 1] = terminator(guard.else_region())?.operand(value.index()).id();
        yielded.push((after.argument(at).id(), value.index()));
    }
    operands.extend(captured.iter().map(|(value, ..)| value));
    let (body_end, inits, count) = (body.last_op()?.id(), op.inits().ids(), op.results().len());
    let (end, guard, after, body) = (end.id(), guard.id(), after.id(), Block::id(body));

    for (value, ty, location) in captured {
        let argument = rewriter.add_argument(after, ty, location);
        rewriter.replace_uses_if(value, argument, |operand| operand.user().ancestors().any(|op| op.id() == guard));
    }
    rewriter.modify(end, |module| module.set_operands(end, &operands));
    rewriter.merge_block(body, InsertionPoint::Start(after), &[]);
    for (argument, at) in yielded {
        rewriter.replace_all_uses(argument, rewriter.op(body_end).operand(at).id());
    }
    rewriter.erase_op(body_end);
    rewriter.erase_op(guard);
    let new = remake(rewriter, id, &inits, &types);
    rewriter.replace_op(id, &rewriter.op(new).results().slice(0..count).ids());
    Some(())
}
