//! `--affine-loop-unroll`.

use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::pass::{Pass, PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{Attribute, Build, InsertionPoint, Mapping, Op, OpId, Result, Type};

use super::{aim, counted, inner_first, start};
use crate::affine::analysis::{TripCount, proves_ordered};
use crate::affine::build::apply;
use crate::affine::{AffineForOp, ValueMap, index_constant};

/// The most ops that unrolling one loop may make.
const MAX_OPS: i64 = 1 << 22;

struct Unroll {
    /// `None` unrolls fully.
    factor: Option<i64>,
    is_up_to_factor: bool,
    repetitions: u32,
    threshold: Option<i64>,
    unrolls_cleanup: bool,
}

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("affine-loop-unroll", "Unroll innermost affine loops", Unroll::new)
        .option("unroll-factor", "How many rounds to join, 4 by default; -1 joins all")
        .option("unroll-up-to-factor", "Unroll a loop with fewer rounds than the factor fully")
        .option("unroll-num-reps", "How often to unroll the innermost loops")
        .option("unroll-full-threshold", "With a factor of -1, unroll every loop of at most so many rounds")
        .option("cleanup-unroll", "Unroll fully a loop that would leave rounds over")
}

impl Unroll {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        let factor = match options.value("unroll-factor")?.unwrap_or(4) {
            -1 => None,
            factor @ 1.. => Some(factor),
            _ => return Err(options.invalid("unroll-factor", "expected a positive number or -1")),
        };
        Ok(Self {
            factor,
            is_up_to_factor: options.flag("unroll-up-to-factor")?.unwrap_or(false),
            repetitions: options.value("unroll-num-reps")?.unwrap_or(1),
            threshold: options.value("unroll-full-threshold")?,
            unrolls_cleanup: options.flag("cleanup-unroll")?.unwrap_or(false),
        })
    }

    /// Returns whether the loop changed.
    fn unroll(&self, rewriter: &mut Rewriter<'_>, id: OpId) -> Result<bool> {
        let count = TripCount::of(counted(rewriter, id));
        let rounds = count.as_constant();
        let is_full = self.factor.is_none_or(|factor| {
            let is_short = rounds.is_some_and(|rounds| rounds < factor);
            if self.is_up_to_factor { is_short } else { self.unrolls_cleanup && !count.is_multiple_of(factor) }
        });
        match if is_full { rounds } else { self.factor } {
            None | Some(0) => Ok(false),
            Some(1) => Ok(promote_single_round(rewriter, id)),
            Some(factor) if rounds.is_some_and(|rounds| rounds < factor) => Ok(false),
            Some(factor) => unroll_by(rewriter, id, &count, factor),
        }
    }
}

/// Has each round of the `affine.for` `id` do `factor` of its old ones, or all if it has fewer.
pub fn unroll(rewriter: &mut Rewriter<'_>, id: OpId, factor: i64) -> Result {
    let options =
        Unroll { factor: Some(factor), is_up_to_factor: true, repetitions: 1, threshold: None, unrolls_cleanup: false };
    match options.unroll(rewriter, id)? || factor == 1 {
        true => Ok(()),
        false => Err(rewriter.op(id).error("failed to unroll")),
    }
}

impl Pass for Unroll {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let (mut rewriter, root) = start(cx);
        if let (None, Some(threshold)) = (self.factor, self.threshold) {
            let rounds = |op: Op<'_>| TripCount::of(op.downcast()?).as_constant();
            let loops = inner_first(rewriter.module(), root, |op| rounds(op).is_some_and(|it| it <= threshold));
            return loops.into_iter().try_for_each(|id| self.unroll(&mut rewriter, id).map(drop));
        }
        for _ in 0..self.repetitions {
            let is_innermost = |op: Op<'_>| op.is::<AffineForOp>() && !op.walk().skip(1).any(Op::is::<AffineForOp>);
            let mut has_changed = false;
            for id in inner_first(rewriter.module(), root, is_innermost) {
                has_changed |= self.unroll(&mut rewriter, id)?;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }
}

fn unroll_by(rewriter: &mut Rewriter<'_>, id: OpId, count: &TripCount, factor: i64) -> Result<bool> {
    let op = counted(rewriter, id);
    let step = op.step();
    let mut body: Vec<OpId> = op.body().ops().map(Op::id).collect();
    let Some(end) = body.pop().filter(|_| !body.is_empty()) else { return Ok(false) };
    let Some(new_step @ 1..) = step.checked_mul(factor) else { return Ok(false) };
    if (op.walk().count() as i64).saturating_mul(factor) > MAX_OPS {
        return Err(op.error(format_args!("unrolled {factor} times would exceed the limit of {MAX_OPS} ops")));
    }
    if !count.is_multiple_of(factor) && split_off_rest(rewriter, id, count, factor).is_none() {
        return Ok(false);
    }
    rewriter.module_mut().set_attribute(id, "step", Some(Attribute::integer(Type::INDEX, new_step)));
    let op = counted(rewriter, id);
    let counter = Some(op.induction_variable()).filter(|counter| counter.is_used()).map(|counter| counter.id());
    let carried = op.region_iter_args().ids();
    let yielded = rewriter.op(end).operands().ids();
    let mut latest = yielded.clone();
    aim(rewriter, InsertionPoint::Before(end), id);
    for copy in 1..factor {
        let mut mapping = Mapping::new();
        carried.iter().zip(&latest).for_each(|(&argument, &value)| mapping.map_value(argument, value));
        if let Some(counter) = counter {
            let later = ValueMap::new(Map::new(1, 0, [dim(0) + constant(copy * step)]), [counter]);
            mapping.map_value(counter, apply(rewriter, &later));
        }
        body.iter().for_each(|&op| _ = rewriter.clone_op(op, &mut mapping));
        latest = yielded.iter().map(|&value| mapping.value(value).unwrap_or(value)).collect();
    }
    rewriter.module_mut().set_operands(end, &latest);
    promote_single_round(rewriter, id);
    Ok(true)
}

/// Moves to a second loop the rounds beyond the last multiple of `factor`.
fn split_off_rest(rewriter: &mut Rewriter<'_>, id: OpId, count: &TripCount, factor: i64) -> Option<()> {
    let op = counted(rewriter, id);
    let count = count.0.as_ref().filter(|count| count.map.results.len() == 1)?;
    let rounds = count.map.results[0];
    let span = count.with_results([(rounds - rounds.modulo(constant(factor))) * constant(op.step())]);
    let both = ValueMap::concat([&op.lower_bound(), &span]);
    let middle = both.with_results([both.map.results[0] + both.map.results[1]]).composed(op.module());
    let mut start = middle.clone();
    if !proves_ordered(op, 0) {
        // If the bounds are the wrong way round, the middle is below both, and the rest must still not run.
        start = ValueMap::concat([&middle, &op.lower_bound()]).composed(op.module());
    }
    let results = op.results().ids();
    aim(rewriter, InsertionPoint::After(id), id);
    let rest = rewriter.clone_op(id, &mut Mapping::new());
    for (position, &result) in results.iter().enumerate() {
        rewriter.replace_all_uses(result, rewriter.op(rest).result(position).id());
    }
    let module = rewriter.module_mut();
    module.set_operand_group(rest, 2, &results);
    AffineForOp::set_lower_bound(module, rest, &start);
    AffineForOp::set_upper_bound(module, id, &middle);
    promote_single_round(rewriter, rest);
    Some(())
}

/// Replaces a loop with its body if it has one round. Returns whether it did.
pub(super) fn promote_single_round(rewriter: &mut Rewriter<'_>, id: OpId) -> bool {
    let op = counted(rewriter, id);
    let Some(end) = op.body().last_op().map(Op::id) else { return false };
    if TripCount::of(op).as_constant() != Some(1) {
        return false;
    }
    let lower = op.lower_bound();
    let body = op.body().id();
    let counter = op.induction_variable().id();
    let inits = op.inits().ids();
    if op.induction_variable().is_used() {
        let top = op.ancestors().find(|op| op.region(0).is_isolated()).and_then(|op| op.region(0).entry_block());
        let top = top.filter(|top| top.parent().is_some_and(|op| op.name().implements("FunctionOpInterface")));
        let top = top.filter(|_| lower.map.as_constant().is_some()).map(|top| InsertionPoint::Start(top.id()));
        aim(rewriter, top.unwrap_or(InsertionPoint::Before(id)), id);
        let first = match lower.map.as_constant() {
            Some(number) => index_constant(rewriter, number),
            None if lower.map == Map::identity(1) => lower.operands[0],
            None => apply(rewriter, &lower),
        };
        rewriter.replace_all_uses(counter, first);
    }
    rewriter.retain_arguments(body, |position| position > 0);
    rewriter.merge_block(body, InsertionPoint::Before(id), &inits);
    rewriter.replace_op(id, &rewriter.op(end).operands().ids());
    rewriter.erase_op(end);
    true
}
