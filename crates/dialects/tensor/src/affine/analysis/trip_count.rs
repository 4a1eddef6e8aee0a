//! How often a loop runs.

use mlirs::interfaces::affine::{Expr, Map, constant, gcd};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::{Module, Op};

use crate::affine::{AffineForOp, ValueMap};

/// Each result of `left` less the matching one of `right`, or its only one.
pub fn difference(left: &ValueMap, right: &ValueMap, module: &Module) -> ValueMap {
    let both = ValueMap::concat([left, right]);
    let (minuends, subtrahends) = both.map.results.split_at(left.map.results.len());
    let results = minuends.iter().zip(subtrahends.iter().cycle()).map(|(&minuend, &subtrahend)| minuend - subtrahend);
    both.with_results(results).composed(module)
}

/// Whether each upper bound of a loop is sure to be at least `margin` above each lower one.
pub fn proves_ordered(op: AffineForOp<'_>, margin: i64) -> bool {
    if let (Some(start), Some(end)) = (op.constant_lower_bound(), op.constant_upper_bound()) {
        return i128::from(start) + i128::from(margin) <= i128::from(end);
    }
    let mut bounds = ValueBounds::new(op.module());
    // That the loops around it are running says something of their bounds.
    for outer in op.ancestors().take(8).filter_map(Op::downcast::<AffineForOp>) {
        bounds.index(outer.induction_variable());
    }
    let [starts, ends] = [op.lower_bound(), op.upper_bound()].map(|bound| bounds.apply(&bound.map, &bound.operands));
    starts.iter().all(|&start| ends.iter().all(|&end| bounds.proves_at_most(start + constant(margin), end)))
}

/// A map whose least result is the number of rounds, or is negative if there is none.
pub struct TripCount(pub Option<ValueMap>);

impl TripCount {
    pub fn of(op: AffineForOp<'_>) -> Self {
        if let Some(count) = op.constant_trip_count() {
            return Self(Some(ValueMap::new(Map::constant(count), [])));
        }
        let lower = op.lower_bound();
        if lower.map.results.len() != 1 || op.step() <= 0 {
            return Self(None);
        }
        let spans = difference(&op.upper_bound(), &lower, op.module());
        Self(Some(spans.with_results(spans.map.results.iter().map(|span| span.ceil_div(constant(op.step()))))))
    }

    pub fn as_constant(&self) -> Option<i64> {
        let counts: Option<Vec<i64>> = self.0.as_ref()?.map.results.iter().map(|count| count.as_constant()).collect();
        Some(counts?.into_iter().min()?.max(0))
    }

    /// Whether `factor` is known to divide it.
    pub fn is_multiple_of(&self, factor: i64) -> bool {
        let Some(counts) = &self.0 else { return factor == 1 };
        counts.map.results.iter().fold(0, |common, count| gcd(common, count.largest_known_divisor())) % factor == 0
    }
}
