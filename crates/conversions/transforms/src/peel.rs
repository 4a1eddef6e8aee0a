//! `--scf-for-loop-peeling`: a loop's last, partial round, or its first, becomes a loop of its own.

use hashbrown::HashMap;
use mlirs::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp, ValueMap};
use mlirs::dialects::arith;
use mlirs::dialects::scf::ForOp;
use mlirs::interfaces::affine::{Expr, Map, System, constant, symbol};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::{PassContext, PassInfo, PassOptions, Patterns, Rewriter};
use mlirs::support::numbers::{index_of, integer_of};
use mlirs::{AffineExpr, Attribute, Build, InsertionPoint, Mapping, Op, OpId, Result, Type, ValueId};

use crate::loop_bounds::{keep_result, winner};
use crate::{aim, emit, rewrite_greedily};

// Marks that last as long as the pass.
const PEELED: &str = "__peeled_loop__";
const PARTIAL: &str = "__partial_iteration__";

pub(crate) fn info() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        let peels_front = options.flag("peel-front")?.unwrap_or(false);
        let skips_partial = options.flag("skip-partial")?.unwrap_or(true);
        Ok(move |cx: &mut PassContext<'_>| run(cx, peels_front, skips_partial))
    };
    PassInfo::configurable("scf-for-loop-peeling", "Split the last, partial round off each scf.for", create)
        .option("peel-front", "Split the first round off instead")
        .option("skip-partial", "Leave the loops inside a partial round (default true)")
}

fn run(cx: &mut PassContext<'_>, peels_front: bool, skips_partial: bool) -> Result {
    // Loops are visited before the ops that give their bounds, which may turn out to be constants.
    rewrite_greedily(cx, &Patterns::new())?;
    let mut patterns = Patterns::new();
    patterns.add_for(ForOp::op_name(), move |rewriter: &mut Rewriter<'_>, id: OpId| {
        let op = rewriter.view::<ForOp>(id).filter(|op| op.attribute(PEELED).is_none())?;
        if skips_partial && op.ancestors().any(|outer| outer.attribute(PARTIAL).is_some()) {
            return None;
        }
        let peeled = if peels_front { peel_first(rewriter, id)? } else { peel_last(rewriter, id)? };
        for (op, mark) in [(peeled, PEELED), (peeled, PARTIAL), (id, PEELED)] {
            rewriter.modify(op, |module| module.set_attribute(op, mark, Some(Attribute::UNIT)));
        }
        Some(())
    });
    rewrite_greedily(cx, &patterns)?;
    let loops: Vec<OpId> = cx.op().walk().of::<ForOp>().map(|op| op.id()).collect();
    for op in loops {
        [PEELED, PARTIAL].into_iter().for_each(|mark| cx.edit().0.set_attribute(op, mark, None));
    }
    Ok(())
}

/// The lower bound, the upper bound and the step, with those that are constants.
fn bounds(op: Op<'_>) -> ([ValueId; 3], [Option<i64>; 3]) {
    let values = [0, 1, 2].map(|index| op.operand(index));
    (values.map(|value| value.id()), values.map(|value| integer_of(value).and_then(|_| index_of(value))))
}

/// Whether a loop's lower bound is sure not to be above its upper one.
fn is_in_order(op: Op<'_>, known: [Option<i64>; 3]) -> bool {
    if let [Some(lower), Some(upper), _] = known {
        return lower <= upper;
    }
    if op.operand(0).ty() != Type::INDEX {
        return false;
    }
    let mut facts = ValueBounds::new(op.module());
    let lower = facts.index(op.operand(0));
    let upper = facts.index(op.operand(1));
    facts.proves_at_most(lower, upper)
}

fn cast(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    if rewriter.value(value).ty() == ty { value } else { emit!(rewriter, arith::IndexCastOp(ty, value)) }
}

/// Makes the last, partial round of the `scf.for` `id` a loop of its own, and gives that; `None` if there is none.
pub fn peel_last(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    rewriter.view::<ForOp>(id).filter(|op| !op.unsigned_cmp())?;
    let (values @ [lower, upper, step], known) = bounds(rewriter.op(id));
    let ty = rewriter.value(upper).ty();
    let rest = (symbol(1) - symbol(0)).modulo(symbol(2));
    if known[2].is_some_and(|step| step <= 1) || ty.bit_width() > Some(64) {
        return None;
    }
    if let [Some(lower), Some(upper), _] = known
        && (upper <= lower || rest.evaluate(&[], &known) == Some(0))
    {
        return None;
    }
    if ty == Type::INDEX
        && ValueMap::new(Map::new(0, 3, [rest]), values).composed(rewriter.module()).map.as_constant() == Some(0)
    {
        return None;
    }

    aim(rewriter, id);
    let end = symbol(1) - rest;
    let split = match end.evaluate(&[], &known) {
        Some(split) => emit!(rewriter, arith::ConstantOp(Attribute::integer(ty, split))),
        None => {
            let indices = values.map(|value| cast(rewriter, value, Type::INDEX));
            let split = emit!(rewriter, AffineApplyOp(Map::new(0, 3, [end]).to_attribute(), &indices));
            cast(rewriter, split, ty)
        }
    };
    // Where the loop has no round, the split lies below both bounds.
    let start = if is_in_order(rewriter.op(id), known) { split } else { emit!(rewriter, arith::MaxSIOp(split, lower)) };
    rewriter.set_insertion_point(InsertionPoint::After(id));
    let partial = rewriter.clone_op(id, &mut Mapping::new());
    rewriter.set_operand(partial, 0, start);
    for (index, result) in rewriter.op(id).results().ids().into_iter().enumerate() {
        rewriter.replace_all_uses(result, rewriter.op(partial).result(index).id());
        rewriter.set_operand(partial, 3 + index, result);
    }
    rewriter.set_operand(id, 1, split);
    decide_extrema(rewriter, id, [upper, step], true);
    decide_extrema(rewriter, partial, [upper, step], false);
    Some(partial)
}

/// Simplifies what depends on whether a whole step fits between the counter of the loop `id` and `upper`.
fn decide_extrema(rewriter: &mut Rewriter<'_>, id: OpId, [upper, step]: [ValueId; 2], step_fits: bool) {
    let counter = rewriter.op(id).region(0).arguments().ids()[0];
    let extrema = rewriter.op(id).walk().filter(|op| op.is::<AffineMinOp>() || op.is::<AffineMaxOp>());
    for extremum in extrema.map(|op| op.id()).collect::<Vec<_>>() {
        let applied = ValueMap::of_op(rewriter.op(extremum));
        let mut system = System::default();
        let mut names: HashMap<ValueId, AffineExpr> = HashMap::new();
        let mut name = |value: ValueId| match index_of(rewriter.value(value)) {
            Some(number) => constant(number),
            None => *names.entry(value).or_insert_with(|| system.new_variable()),
        };
        let (next, upper) = (name(counter) + name(step), name(upper));
        let inputs: Vec<AffineExpr> = applied.operands.iter().map(|&operand| name(operand)).collect();
        if step_fits {
            system.at_most(next, upper);
        } else {
            system.less(upper, next);
        }
        let (dims, symbols) = inputs.split_at(applied.map.dims);
        let results = applied.map.replace(dims, symbols, 0, 0).results;
        if let Some(position) =
            winner(rewriter.op(extremum), &results, |left, right| system.implies_at_most(left, right))
        {
            keep_result(rewriter, extremum, position);
        }
    }
}

/// Makes the first round of the `scf.for` `id` a loop of its own, and gives that; `None` if it is the only one.
pub fn peel_first(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    rewriter.view::<ForOp>(id).filter(|op| !op.unsigned_cmp())?;
    let ([lower, upper, step], known) = bounds(rewriter.op(id));
    let has_two_rounds = match known {
        [Some(lower), Some(upper), Some(step)] => (step > 0 && lower.checked_add(step)? < upper).then_some(true)?,
        _ => false,
    };
    aim(rewriter, id);
    let ty = rewriter.value(lower).ty();
    let split = match known[0].zip(known[2]).and_then(|(lower, step)| lower.checked_add(step)) {
        Some(split) if has_two_rounds || ty == Type::INDEX => {
            emit!(rewriter, arith::ConstantOp(Attribute::integer(ty, split)))
        }
        _ => emit!(rewriter, arith::AddIOp(lower, step)),
    };
    // The loop may have no first round.
    let end = if has_two_rounds { split } else { emit!(rewriter, arith::MinSIOp(split, upper)) };
    let first = rewriter.clone_op(id, &mut Mapping::new());
    rewriter.set_operand(first, 1, end);
    rewriter.set_operand(id, 0, split);
    for (index, result) in rewriter.op(first).results().ids().into_iter().enumerate() {
        rewriter.set_operand(id, 3 + index, result);
    }
    Some(first)
}
