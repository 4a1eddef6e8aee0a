//! The folds of `affine`.

use mlirs::dialects::memref::CastOp;
use mlirs::dialects::ub::PoisonAttr;
use mlirs::interfaces::affine::{Expr, Map, constant, floor_div};
use mlirs::pass::{FoldResult, Folded};
use mlirs::support::numbers::index_attribute;
use mlirs::support::numbers::{Constants, is_poison};
use mlirs::support::rewrite::{Mixed, defined_by, folders};
use mlirs::{AffineKind, AffineOperator, Attribute, DYNAMIC, Module, Op, OpId, Value, ValueId};

use super::access::Access;
use super::loops::set_attribute;
use super::ranges::prune_bound;
use super::*;

folders! {
    AffineApplyOp => folded,
    AffineMinOp => folded,
    AffineMaxOp => folded,
    AffineLoadOp => folded,
    AffineStoreOp => folded,
    AffinePrefetchOp => folded,
    AffineDmaStartOp => folded,
    AffineDmaWaitOp => folded,
    AffineForOp => folded,
    AffineIfOp => folded,
    AffineParallelOp => folded,
    AffineDelinearizeIndexOp => folded,
    AffineLinearizeIndexOp => folded,
}

/// A [`Folded`] that lowering can apply too.
pub(super) enum Folding {
    Results(Vec<FoldResult>),
    InPlace(Box<Update>),
}

type Update = dyn FnOnce(&mut Module, OpId);

impl Folding {
    fn to(result: impl Into<FoldResult>) -> Option<Self> {
        Some(Self::results([result]))
    }

    fn results<T: Into<FoldResult>>(results: impl IntoIterator<Item = T>) -> Self {
        Self::Results(results.into_iter().map(Into::into).collect())
    }

    fn in_place(update: impl FnOnce(&mut Module, OpId) + 'static) -> Self {
        Self::InPlace(Box::new(update))
    }

    pub fn of(op: Op<'_>, constants: Constants<'_>) -> Option<Self> {
        match op {
            _ if op.is::<AffineApplyOp>() => fold_apply(op, constants),
            _ if op.is::<AffineMinOp>() => fold_extremum(op, constants, i64::min),
            _ if op.is::<AffineMaxOp>() => fold_extremum(op, constants, i64::max),
            _ if let Some(op) = op.downcast() => fold_for(op),
            _ if let Some(op) = op.downcast() => fold_if(op),
            _ if let Some(op) = op.downcast() => fold_parallel(op),
            _ if let Some(op) = op.downcast() => fold_delinearize(op, constants),
            _ if let Some(op) = op.downcast() => fold_linearize(op, constants),
            _ if op.is::<AffineVectorLoadOp>() || op.is::<AffineVectorStoreOp>() => None,
            _ => skip_casts(op),
        }
    }
}

fn folded(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    Some(match Folding::of(op, constants)? {
        Folding::Results(results) => Folded::results(results),
        Folding::InPlace(update) => Folded::in_place(update),
    })
}

fn numbers(constants: Constants<'_>) -> Vec<Option<i64>> {
    constants.iter().map(|constant| constant.and_then(Attribute::as_i64)).collect()
}

fn fold_apply(op: Op<'_>, constants: Constants<'_>) -> Option<Folding> {
    let map = Map::of(op.attribute("map")?)?;
    let result = *map.results.first()?;
    if let Some(position) = map.input_position(result) {
        return Folding::to(op.operand(position));
    }
    let known = numbers(constants);
    let (dims, symbols) = known.split_at(map.dims);
    if let Some(number) = result.evaluate(dims, symbols) {
        return Folding::to(index_attribute(number));
    }
    let is_undefined = result.parts().any(|part| match part.kind() {
        AffineKind::Binary(AffineOperator::Add | AffineOperator::Mul, ..) => false,
        AffineKind::Binary(operator, left, right) => {
            let is_bad = |divisor| divisor == 0 || (divisor < 0 && operator == AffineOperator::Mod);
            right.evaluate(dims, symbols).is_some_and(is_bad) && left.evaluate(dims, symbols).is_some()
        }
        _ => false,
    });
    if is_undefined { Folding::to(Attribute::from(PoisonAttr::get())) } else { None }
}

fn fold_extremum(op: Op<'_>, constants: Constants<'_>, choose: fn(i64, i64) -> i64) -> Option<Folding> {
    let map = Map::of(op.attribute("map")?)?;
    let known = map.evaluate_partly(&numbers(constants));
    if let Some(all) = known.iter().copied().collect::<Option<Vec<i64>>>() {
        return Folding::to(index_attribute(all.into_iter().reduce(choose)?));
    }
    if let [result] = map.results[..]
        && let Some(position) = result.as_symbol()
    {
        return Folding::to(op.operand(map.dims + position));
    }
    let folded = map.with_results(map.results.iter().zip(known).map(|(&result, known)| known.map_or(result, constant)));
    (folded != map)
        .then(|| Folding::in_place(move |module, op| module.set_attribute(op, "map", Some((&folded).into()))))
}

fn skip_casts(op: Op<'_>) -> Option<Folding> {
    let source_of = |access: Access<'_>| {
        let source = defined_by::<CastOp>(access.memref())?.source();
        (source != access.memref() && source.ty().shape().is_some()).then(|| (access.position, source.id()))
    };
    let (position, source) = Access::all(op).into_iter().find_map(source_of)?;
    Some(Folding::in_place(move |module, op| module.set_operand(op, position, source)))
}

/// A bound in its simplest form, if that has another map.
fn simpler_bound(bound: &ValueMap, module: &Module, is_lower: bool) -> Option<ValueMap> {
    if bound.map.as_constant().is_some() && bound.operands.is_empty() {
        return None;
    }
    if let Some(all) = bound.constant_results(module).into_iter().collect::<Option<Vec<i64>>>() {
        let chosen = if is_lower { all.into_iter().max() } else { all.into_iter().min() };
        return Some(ValueMap::new(Map::constant(chosen?), []));
    }
    let mut simpler = bound.clone();
    if !is_lower {
        prune_bound(&mut simpler, module, false);
    }
    simpler = simpler.composed(module);
    if is_lower {
        prune_bound(&mut simpler, module, true);
    }
    simpler.map.results.dedup();
    (simpler.map != bound.map).then_some(simpler)
}

fn fold_for(op: AffineForOp<'_>) -> Option<Folding> {
    if let Some(results) = known_results(op) {
        return Some(Folding::results(results));
    }
    let lower = simpler_bound(&op.lower_bound(), op.module(), true);
    let upper = simpler_bound(&op.upper_bound(), op.module(), false);
    (lower.is_some() || upper.is_some()).then(|| {
        Folding::in_place(move |module, id| {
            lower.iter().for_each(|bound| AffineForOp::set_lower_bound(module, id, bound));
            upper.iter().for_each(|bound| AffineForOp::set_upper_bound(module, id, bound));
        })
    })
}

/// The results of a loop that has no round, or whose rounds do nothing but yield.
fn known_results(op: AffineForOp<'_>) -> Option<Vec<ValueId>> {
    op.results().first()?;
    let rounds = op.constant_trip_count();
    if rounds == Some(0) {
        return Some(op.inits().ids());
    }
    let end = op.body().first_op().filter(|first| first.next().is_none())?;
    let result = |(position, yielded): (usize, Value<'_>)| {
        if yielded.block() != Some(op.body()) {
            return rounds.map(|_| yielded.id());
        }
        let carried = yielded.index().checked_sub(1).filter(|&carried| carried == position || rounds == Some(1))?;
        op.inits().get(carried).map(Value::id)
    };
    end.operands().enumerate().map(result).collect()
}

fn fold_if(op: AffineIfOp<'_>) -> Option<Folding> {
    let (given, are_equalities) = op.constraints();
    let mut simpler = given.clone();
    if simpler.uses_apply(op.module()) {
        simpler.compose(op.module());
    }
    simpler.canonicalize(op.module());
    (simpler != given).then(|| {
        Folding::in_place(move |module, id| {
            module.set_operands(id, &simpler.operands);
            module.set_attribute(id, "condition", Some(set_attribute(&simpler.map, &are_equalities)));
        })
    })
}

fn fold_parallel(op: AffineParallelOp<'_>) -> Option<Folding> {
    let given = op.bounds().map(|bounds| bounds.all);
    let mut simpler = given.clone();
    simpler.iter_mut().for_each(|bounds| bounds.compose(op.module()));
    (simpler != given).then(|| {
        Folding::in_place(move |module, id| AffineParallelOp::set_bounds(module, id, &simpler[0], &simpler[1]))
    })
}

/// Moves into the static basis each size that is a positive constant. `group` is that of the dynamic sizes.
fn settle_basis(op: Op<'_>, group: usize, constants: Constants<'_>) -> Option<Folding> {
    let sizes = op.operand_group(group);
    let mut known = numbers(&constants[sizes.range()]).into_iter();
    let given = Mixed::list(op.attribute("static_basis")?.as_dense_array()?, sizes);
    let settle = |&size: &Mixed| match size {
        Mixed::Dynamic(_) => known.next().flatten().filter(|&number| number > 0).map_or(size, Mixed::Static),
        Mixed::Static(_) => size,
    };
    let basis: Vec<Mixed> = given.iter().map(settle).collect();
    (basis != given).then(|| {
        Folding::in_place(move |module: &mut Module, op: OpId| {
            module.set_operand_group(op, group, &Mixed::operands(&basis));
            module.set_attribute(op, "static_basis", Some(Attribute::i64_array(&Mixed::numbers(&basis))));
        })
    })
}

fn fold_delinearize(op: AffineDelinearizeIndexOp<'_>, constants: Constants<'_>) -> Option<Folding> {
    if let Some(folded) = settle_basis(*op, 1, constants) {
        return Some(folded);
    }
    let count = op.results().len().checked_sub(1)?;
    if count == 0 {
        return Folding::to(op.linear_index());
    }
    let mut rest = constants[0]?.as_i64().filter(|_| op.dynamic_basis().is_empty())?;
    let mut digits = Vec::new();
    for size in op.static_basis().integers().rev().take(count) {
        digits.push(rest.checked_rem_euclid(size)?);
        rest = floor_div(rest, size)?;
    }
    digits.push(rest);
    Some(Folding::results(digits.into_iter().rev().map(|digit| FoldResult::from(index_attribute(digit)))))
}

fn fold_linearize(op: AffineLinearizeIndexOp<'_>, constants: Constants<'_>) -> Option<Folding> {
    if let Some(folded) = settle_basis(*op, 1, constants) {
        return Some(folded);
    }
    let digits = &constants[..op.multi_index().len()];
    if digits.len() == 1 {
        return Folding::to(op.operand(0));
    }
    if digits.iter().copied().any(is_poison) || op.static_basis().integers().any(|size| size == DYNAMIC) {
        return None;
    }
    let mut sizes = op.static_basis().integers().rev();
    let mut stride = 1i64;
    let mut sum = 0i64;
    for digit in numbers(digits).into_iter().rev() {
        sum = sum.wrapping_add(digit?.wrapping_mul(stride));
        stride = stride.wrapping_mul(sizes.next().unwrap_or(1));
    }
    Folding::to(index_attribute(sum))
}
