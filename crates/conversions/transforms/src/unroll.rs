//! Unrolling an `scf.for`.

use mlirs::dialects::arith;
use mlirs::dialects::scf::ForOp;
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::{Attribute, InsertionPoint, Mapping, Op, OpId, Result, Type, ValueId};

use crate::{aim, emit};

/// The most ops that one loop may grow to.
const MAX_OPS: i64 = 1 << 22;

fn constant(rewriter: &mut Rewriter<'_>, ty: Type, number: i64) -> ValueId {
    emit!(rewriter, arith::ConstantOp(Attribute::integer(ty, number)))
}

/// The lower bound, the upper bound and the step, if all are constants that count upwards.
fn constant_bounds(op: Op<'_>) -> Option<[i64; 3]> {
    let [lower, upper, step] = [0, 1, 2].map(|at| index_of(op.operand(at)));
    Some([lower?, upper?, step.filter(|&step| step > 0)?])
}

fn trip_count([lower, upper, step]: [i64; 3]) -> Option<i64> {
    Some(upper.checked_sub(lower)?.max(0).checked_add(step - 1)? / step)
}

/// Replaces a loop with its body if it has one round.
fn inline_single_round(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    (trip_count(constant_bounds(op)?) == Some(1)).then_some(())?;
    let arguments: Vec<ValueId> = op.operands().take(1).chain(op.operands().after(3)).map(ValueId::from).collect();
    let body = op.region(0).entry_block()?;
    let end = body.last_op()?.id();
    rewriter.merge_block(body.id(), InsertionPoint::Before(id), &arguments);
    rewriter.replace_op(id, &rewriter.op(end).operands().ids());
    rewriter.erase_op(end);
    Some(())
}

/// Has each round of the `scf.for` `id` do `factor` of its old ones. A new loop does those that are left over, and a
/// loop that is left with one round gives way to its body.
pub fn unroll(rewriter: &mut Rewriter<'_>, id: OpId, factor: i64) -> Result {
    let op = rewriter.op(id);
    let view = op.downcast::<ForOp>().ok_or_else(|| op.error("failed to unroll, incorrect type of payload"))?;
    let size = op.walk().count() as i64;
    if factor < 1 || size.saturating_mul(factor) > MAX_OPS {
        return Err(op.error(format_args!("cannot be unrolled by {factor}: the limit is {MAX_OPS} ops")));
    }
    if view.unsigned_cmp() {
        return Err(op.error("cannot be unrolled: its bounds are unsigned"));
    }
    let [lower, upper, step] = [0, 1, 2].map(|at| op.operand(at).id());
    let ty = op.operand(0).ty();
    let known = constant_bounds(op).and_then(|bounds| Some((bounds, trip_count(bounds)?)));
    let largest = i64::MAX >> (64 - ty.integer_width().unwrap_or(64).clamp(1, 64));
    if index_of(op.operand(2)).unwrap_or(1).checked_mul(factor).is_none_or(|step| step > largest) {
        return Err(op.error("cannot be unrolled: its step would overflow"));
    }
    if size == 2 || factor == 1 || known.is_some_and(|(_, count)| count == 0) {
        inline_single_round(rewriter, id);
        return Ok(());
    }

    aim(rewriter, id);
    let (split, long_step) = match known {
        Some(([first, _, stride], count)) => {
            let whole = count - count % factor;
            (
                (whole < count).then(|| constant(rewriter, ty, first + whole * stride)),
                constant(rewriter, ty, stride * factor),
            )
        }
        None => {
            // A loop with no round has a distance of 0, so that neither new loop has one.
            let end = emit!(rewriter, arith::MaxSIOp(upper, lower));
            let distance = emit!(rewriter, arith::SubIOp(end, lower));
            let count = emit!(rewriter, arith::CeilDivUIOp(distance, step));
            let factor = constant(rewriter, ty, factor);
            let rest = emit!(rewriter, arith::RemUIOp(count, factor));
            let whole = emit!(rewriter, arith::SubIOp(count, rest));
            let length = emit!(rewriter, arith::MulIOp(whole, step));
            (Some(emit!(rewriter, arith::AddIOp(lower, length))), emit!(rewriter, arith::MulIOp(step, factor)))
        }
    };
    if let Some(split) = split {
        rewriter.set_insertion_point(InsertionPoint::After(id));
        let rest = rewriter.clone_op(id, &mut Mapping::new());
        rewriter.set_operand(rest, 0, split);
        for (at, result) in rewriter.op(id).results().ids().into_iter().enumerate() {
            rewriter.replace_all_uses(result, rewriter.op(rest).result(at).id());
            rewriter.set_operand(rest, 3 + at, result);
        }
        inline_single_round(rewriter, rest);
        rewriter.set_operand(id, 1, split);
    }
    rewriter.set_operand(id, 2, long_step);
    repeat_body(rewriter, id, step, factor);
    inline_single_round(rewriter, id);
    Ok(())
}

fn repeat_body(rewriter: &mut Rewriter<'_>, id: OpId, step: ValueId, factor: i64) {
    let region = rewriter.op(id).region(0);
    let arguments = region.arguments().ids();
    let has_counter = rewriter.value(arguments[0]).is_used();
    let ty = rewriter.value(step).ty();
    let mut ops: Vec<OpId> = region.ops().map(Op::id).collect();
    let Some(end) = ops.pop() else { return };
    let yielded = rewriter.op(end).operands().ids();
    let mut carried = yielded.clone();
    rewriter.set_insertion_point(InsertionPoint::Before(end));
    for round in 1..factor {
        let mut mapping = Mapping::new();
        arguments[1..].iter().zip(&carried).for_each(|(&argument, &value)| mapping.map_value(argument, value));
        if has_counter {
            let round = constant(rewriter, ty, round);
            let distance = emit!(rewriter, arith::MulIOp(step, round));
            mapping.map_value(arguments[0], emit!(rewriter, arith::AddIOp(arguments[0], distance)));
        }
        ops.iter().for_each(|&op| _ = rewriter.clone_op(op, &mut mapping));
        carried = yielded.iter().map(|&value| mapping.value(value).unwrap_or(value)).collect();
    }
    rewriter.modify(end, |module| module.set_operands(end, &carried));
}
