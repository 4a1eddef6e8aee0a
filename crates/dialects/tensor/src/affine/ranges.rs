//! Simplifying maps by what the constant bounds and steps of loops say of their counters.

use mlirs::AffineKind::{Binary, Constant};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::interfaces::affine::{Expr, Flattened, Map, ceil_div, constant, floor_div, gcd};
use mlirs::{AffineExpr, Module};

use super::scope::loop_of;
use super::{AffineForOp, ValueMap};

/// The least and the greatest value, where they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    pub least: Option<i64>,
    pub greatest: Option<i64>,
}

impl Range {
    fn exact(self) -> Option<i64> {
        self.least.filter(|_| self.least == self.greatest)
    }

    fn map(self, change: impl Fn(i64) -> Option<i64>) -> Self {
        Self { least: self.least.and_then(&change), greatest: self.greatest.and_then(&change) }
    }

    fn of_counter(counted: AffineForOp<'_>) -> Self {
        let least = counted.constant_lower_bound();
        let greatest = counted.constant_upper_bound().and_then(|end| {
            let last = end.checked_sub(1)?;
            let Some(least) = least else { return Some(last) };
            last.checked_sub(last.checked_sub(least)?.checked_rem(counted.step())?)
        });
        Self { least, greatest }
    }
}

/// A map's operands, as far as they are the counters of loops.
pub(super) struct Counters<'a> {
    map: &'a Map,
    loops: Vec<Option<AffineForOp<'a>>>,
}

impl<'a> Counters<'a> {
    pub fn new(applied: &'a ValueMap, module: &'a Module) -> Self {
        Self { map: &applied.map, loops: applied.operands.iter().map(|&it| loop_of(module.value(it))).collect() }
    }

    fn loop_of(&self, expr: AffineExpr) -> Option<AffineForOp<'a>> {
        self.loops[expr.as_dim()?]
    }

    pub fn range(&self, expr: AffineExpr) -> Range {
        let Binary(operator @ (FloorDiv | CeilDiv | Mod), left, right) = expr.kind() else {
            return self.range_of_sum(expr).unwrap_or_default();
        };
        let Constant(divisor @ 1..) = right.kind() else { return Range::default() };
        let dividend = self.range(left);
        let rounded_down = dividend.map(|end| floor_div(end, divisor));
        match operator {
            FloorDiv => rounded_down,
            CeilDiv => dividend.map(|end| ceil_div(end, divisor)),
            _ if rounded_down.exact().is_some() => dividend.map(|end| Some(end.rem_euclid(divisor))),
            _ => Range { least: Some(0), greatest: Some(divisor - 1) },
        }
    }

    fn range_of_sum(&self, expr: AffineExpr) -> Option<Range> {
        let flat = Flattened::of(expr, self.map.dims).filter(|flat| !flat.has_locals())?;
        let mut sum = Range { least: Some(flat.offset()), greatest: Some(flat.offset()) };
        for (position, factor) in flat.input_factors() {
            let mut term = Range::of_counter(self.loops[position]?).map(|end| end.checked_mul(factor));
            if factor < 0 {
                std::mem::swap(&mut term.least, &mut term.greatest);
            }
            sum.least = sum.least.zip(term.least).and_then(|(a, b)| a.checked_add(b));
            sum.greatest = sum.greatest.zip(term.greatest).and_then(|(a, b)| a.checked_add(b));
        }
        Some(sum)
    }

    fn divisor(&self, expr: AffineExpr) -> i64 {
        let Some(counted) = self.loop_of(expr) else { return expr.largest_known_divisor() };
        let starts = counted.lower_bound().map.results;
        starts.into_iter().fold(counted.step(), |common, start| gcd(common, start.largest_known_divisor())).max(1)
    }

    /// Whether `expr` is a constant or a counter from 0 up to, but not including, `limit`.
    fn is_below(&self, expr: AffineExpr, limit: i64) -> bool {
        let Some(counted) = self.loop_of(expr) else {
            return expr.as_constant().is_some_and(|number| (0..limit).contains(&number));
        };
        counted.constant_lower_bound().is_some_and(|start| start >= 0)
            && counted.constant_upper_bound().is_some_and(|end| end <= limit)
    }

    /// Removes the divisions and remainders that the ranges and steps decide.
    pub fn simplify(&self, expr: AffineExpr) -> AffineExpr {
        let Binary(operator, left, right) = expr.kind() else { return expr };
        let expr = AffineExpr::binary(operator, self.simplify(left), self.simplify(right));
        self.simpler_division(expr).unwrap_or(expr)
    }

    fn simpler_division(&self, expr: AffineExpr) -> Option<AffineExpr> {
        let Binary(operator, left, right) = expr.kind() else { return None };
        let divisor = right.as_constant().filter(|&divisor| divisor > 0 && !matches!(operator, Add | Mul))?;
        if operator == Mod {
            if self.range(left).map(|end| floor_div(end, divisor)).exact() == Some(0) {
                return Some(left);
            }
        } else if let Some(quotient) = self.range(expr).exact() {
            return Some(constant(quotient));
        }
        if let Some((first, second)) = left.as_binary(Add) {
            let mut splits = [(first, second), (second, first)].into_iter();
            let (multiple, rest) = splits.find(|&(multiple, rest)| self.is_below(rest, self.divisor(multiple)))?;
            let unit = self.divisor(multiple);
            return match operator {
                FloorDiv if divisor % unit == 0 => Some(multiple.floor_div(right)),
                Mod if unit % divisor == 0 => Some(rest.modulo(right)),
                _ => None,
            };
        }
        let is_zero = match operator {
            FloorDiv => self.is_below(left, divisor),
            _ => operator == Mod && self.divisor(left) % divisor == 0,
        };
        is_zero.then(|| constant(0))
    }
}

/// Removes from a lower bound, or else from an upper one, each result that another always overrules.
pub(super) fn prune_bound(bound: &mut ValueMap, module: &Module, is_lower: bool) {
    if bound.operands.is_empty() {
        return;
    }
    let counters = Counters::new(bound, module);
    let ranges: Vec<Range> = bound.map.results.iter().map(|&result| counters.range(result)).collect();
    let is_at_most = |a: Range, b: Range| a.greatest.zip(b.least).is_some_and(|(a, b)| a <= b);
    let overrules = |winner: Range, loser: Range| match is_lower {
        true => is_at_most(loser, winner),
        false => is_at_most(winner, loser),
    };
    // Of results that overrule each other, the first stays.
    let mut is_kept = vec![true; ranges.len()];
    for at in (0..ranges.len()).rev() {
        is_kept[at] =
            !(0..ranges.len()).any(|other| other != at && is_kept[other] && overrules(ranges[other], ranges[at]));
    }
    let kept = (0..ranges.len()).filter(|&at| is_kept[at]);
    bound.map.results = kept.map(|at| ranges[at].exact().map_or(bound.map.results[at], constant)).collect();
}
