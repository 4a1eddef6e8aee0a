//! Reductions along an axis.

use mlirs::dialects::arith;
use mlirs::dialects::tosa::*;
use mlirs::interfaces::affine::Map;
use mlirs::{OpName, Result, Type, ValueId};

use crate::common::range_of;
use crate::common::{Emitter, Scalar, generic, loop_index};
use crate::sized::{Rule, Site, Size, Tensor, convert, identity, rules};

pub(super) fn rules() -> Vec<(OpName, Rule)> {
    rules! {
        ReduceSumOp => |site| accumulate(site, 0.0, |a, b| a + b),
        ReduceProductOp => |site| accumulate(site, 1.0, |a, b| a * b),
        ReduceAllOp => |site| on_truths(site, 1.0, |a, b| a & b),
        ReduceAnyOp => |site| on_truths(site, 0.0, |a, b| a | b),
        ReduceMaxOp => |site| find_extremum(site, true),
        ReduceMinOp => |site| find_extremum(site, false),
    }
}

/// The greater or the lesser of two.
pub(crate) fn extremum<'b>(left: Scalar<'b>, right: Scalar<'b>, is_max: bool, ignores_nan: bool) -> Scalar<'b> {
    match (is_max, ignores_nan && left.is_float()) {
        (true, true) => left.binary::<arith::MaxNumFOp>(right),
        (false, true) => left.binary::<arith::MinNumFOp>(right),
        (true, false) => left.max(right),
        (false, false) => left.min(right),
    }
}

/// What loses to every element in [`extremum`].
pub(crate) fn extreme(b: Emitter<'_>, element: Type, is_max: bool, ignores_nan: bool) -> Scalar<'_> {
    if !element.is_float() {
        let (min, max) = range_of(element);
        return Scalar::integer(b, element, if is_max { min } else { max });
    }
    let infinity = if is_max { f64::NEG_INFINITY } else { f64::INFINITY };
    Scalar::number(b, element, if ignores_nan { f64::NAN } else { infinity })
}

/// The sizes of `input` but for `axis`, and the map that leaves it out.
fn without<'b>(input: &Tensor<'b>, axis: usize) -> (Vec<Size<'b>>, Map) {
    let kept = || (0..input.rank()).filter(|&at| at != axis);
    (kept().map(|at| input.sizes[at]).collect(), Map::projection(input.rank(), kept()))
}

fn reduce<'b>(
    site: &Site<'b>,
    start: Scalar<'b>,
    combine: impl Fn(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let input = site.tensor(0)?;
    let (mut sizes, map) = without(&input, site.axis());
    let total = Tensor::filled(start, &sizes);
    let results = generic(site.b, &[identity(&input)], &[(total.id, map)], |x| {
        vec![combine(convert(x[0].as_type(input.element), start.ty), x[1].as_type(start.ty))]
    });
    sizes.insert(site.axis(), Size::Known(1));
    Ok(vec![total.with(results[0]).converted(input.element).reshaped(&sizes).id])
}

fn accumulate<'b>(
    site: &Site<'b>,
    start: f64,
    combine: fn(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    let is_narrow_float = element.is_float() && element.bit_width() < Some(32);
    reduce(site, Scalar::number(site.b, if is_narrow_float { Type::F32 } else { element }, start), combine)
}

fn on_truths<'b>(
    site: &Site<'b>,
    start: f64,
    combine: fn(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    match site.element(0)? {
        Type::I1 => accumulate(site, start, combine),
        other => Err(site.unsupported(other)),
    }
}

fn find_extremum(site: &Site<'_>, is_max: bool) -> Result<Vec<ValueId>> {
    let ignores_nan = site.ignores_nan();
    reduce(site, extreme(site.b, site.element(0)?, is_max, ignores_nan), |a, b| extremum(a, b, is_max, ignores_nan))
}

pub(super) fn argmax(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let (input, axis, index_type) = (site.tensor(0)?, site.axis(), site.element(0)?);
    let ignores_nan = site.ignores_nan();
    let (sizes, map) = without(&input, axis);
    let index = Tensor::filled(Scalar::integer(b, index_type, 0), &sizes);
    let best = Tensor::filled(extreme(b, input.element, true, ignores_nan), &sizes);
    let mut results = generic(b, &[identity(&input)], &[(index.id, map.clone()), (best.id, map)], |x| {
        let (value, best) = (x[0].as_type(input.element), x[2].as_type(input.element));
        let mut wins = value.gt(best);
        if value.is_float() {
            let (winner, loser) = if ignores_nan { (best, value) } else { (value, best) };
            wins = wins | (winner.is_nan() & !loser.is_nan());
        }
        vec![wins.select(loop_index(b, axis).resize(index_type), x[1]), wins.select(value, best)]
    });
    results.truncate(1);
    Ok(results)
}
