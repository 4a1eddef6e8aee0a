//! The dependence test: whether two accesses can meet at one element, as a system of integer constraints.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::memref::StridedLayout;
use mlirs::interfaces::affine::{System, constant};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::defined_by;
use mlirs::{AffineExpr, Block, Op, Value, ValueId};

use super::Touch;
use crate::affine::access::Access;
use crate::affine::loops::counter_range;
use crate::affine::*;

/// Values beyond so many are left unconstrained.
const MAX_VALUES: usize = 96;

/// With more pairs than this to test, a conflict is assumed.
const MAX_PAIRS: usize = 4096;

/// One execution of each of two ops. Each side is inside its own scope op, whose values it has its own copies of; they
/// share the values from outside.
pub struct Pair<'a> {
    pub system: System,
    scopes: [Op<'a>; 2],
    exprs: HashMap<(ValueId, Option<usize>), AffineExpr>,
}

impl<'a> Pair<'a> {
    pub fn new(scopes: [Op<'a>; 2]) -> Self {
        Self { system: System::default(), scopes, exprs: HashMap::new() }
    }

    /// The executions in which both touch the same element, as far as that can be told.
    pub fn meeting(scopes: [Op<'a>; 2], touches: [&Touch<'a>; 2]) -> Self {
        let mut pair = Self::new(scopes);
        pair.enter(0, touches[0].op);
        pair.enter(1, touches[1].op);
        if let (Some(first), Some(second)) = (touches[0].access, touches[1].access)
            && first.memref() == second.memref()
            && !pair.is_own(0, first.memref())
            && !pair.is_own(1, first.memref())
            && StridedLayout::of(first.memref().ty()).is_none_or(|layout| !layout.strides.contains(&0))
        {
            for (left, right) in pair.element(0, first).into_iter().zip(pair.element(1, second)) {
                pair.system.equal(left, right);
            }
        }
        pair
    }

    fn is_own(&self, side: usize, value: Value<'a>) -> bool {
        let scope = self.scopes[side];
        value.block().and_then(Block::parent).is_some_and(|owner| owner == scope || scope.contains(owner))
    }

    /// Adds the bounds and conditions under which `op` runs.
    pub fn enter(&mut self, side: usize, op: Op<'a>) {
        let mut inner = op;
        while inner != self.scopes[side]
            && let Some(outer) = inner.parent()
        {
            // A loop that is sure to run matters only where a subscript or a bound names its counter.
            let may_not_run = |op: AffineForOp<'_>| op.constant_trip_count().is_none_or(|rounds| rounds == 0);
            if outer.downcast().is_some_and(may_not_run) || outer.is::<AffineParallelOp>() {
                outer.region(0).arguments().for_each(|counter| _ = self.value(side, counter));
            } else if let Some(condition) = outer.downcast::<AffineIfOp>() {
                let (constraints, are_equalities) = condition.constraints();
                let results = self.results(side, &constraints);
                if inner.parent_region() == Some(condition.then_region()) {
                    for (result, is_equality) in results.into_iter().zip(are_equalities) {
                        let add = if is_equality { System::equal } else { System::at_most };
                        add(&mut self.system, constant(0), result);
                    }
                } else if are_equalities == [false] {
                    self.system.less(results[0], constant(0));
                }
            }
            inner = outer;
        }
    }

    /// The subscripts of an element that `access` touches.
    pub fn element(&mut self, side: usize, access: Access<'a>) -> Vec<AffineExpr> {
        let mut subscripts = self.results(side, &access.subscripts());
        let moved = access.op.results().first().unwrap_or_else(|| access.op.operand(0)).ty();
        if moved != access.memref().ty().element_type_or_self() {
            // The lanes of a vector may run on into later rows, so it may touch anything but for a buffer of rank 1.
            let lanes = moved.element_count().filter(|_| subscripts.len() == 1 && !moved.is_scalable_vector());
            for subscript in &mut subscripts {
                let lane = self.system.new_variable();
                if let Some(lanes) = lanes {
                    self.system.at_most(constant(0), lane);
                    self.system.less(lane, constant(lanes));
                }
                *subscript = *subscript + lane;
            }
        }
        subscripts
    }

    fn results(&mut self, side: usize, applied: &ValueMap) -> Vec<AffineExpr> {
        let module = self.scopes[side].module();
        let inputs: Vec<_> = applied.operands.iter().map(|&input| self.value(side, module.value(input))).collect();
        let (dims, symbols) = inputs.split_at(applied.map.dims);
        applied.map.replace(dims, symbols, 0, 0).results
    }

    /// What stands for `value` on one side.
    pub fn value(&mut self, side: usize, value: Value<'a>) -> AffineExpr {
        if let Some(number) = index_of(value) {
            return constant(number);
        }
        let key = (value.id(), self.is_own(side, value).then_some(side));
        if let Some(&known) = self.exprs.get(&key) {
            return known;
        }
        let expr = self.system.new_variable();
        self.exprs.insert(key, expr);
        if self.exprs.len() <= MAX_VALUES {
            self.define(side, value, expr);
        }
        expr
    }

    fn define(&mut self, side: usize, value: Value<'a>, expr: AffineExpr) {
        if let Some(apply) = defined_by::<AffineApplyOp>(value) {
            let result = self.results(side, &ValueMap::of_op(*apply))[0];
            return self.system.equal(expr, result);
        }
        let Some((lower, upper, step)) = counter_range(value) else { return };
        let starts = self.results(side, &lower);
        starts.iter().for_each(|&start| self.system.at_most(start, expr));
        self.results(side, &upper).into_iter().for_each(|end| self.system.less(expr, end));
        if let ([start], 2..) = (&starts[..], step) {
            let round = self.system.new_variable();
            self.system.equal(expr, *start + round * constant(step));
        }
    }
}

/// The touches that differ in more than their place in a block.
fn distinct<'t, 'a>(touches: &'t [Touch<'a>]) -> Vec<&'t Touch<'a>> {
    let mut seen = HashSet::new();
    let is_new = |touch: &&Touch<'a>| {
        let place =
            touch.access.map(|it| (it.op.name(), it.memref().id(), it.map_attribute(), it.map_operands().ids()));
        let moved = touch.access.map(|it| it.op.results().first().unwrap_or_else(|| it.op.operand(0)).ty());
        seen.insert((touch.op.block().map(Block::id), touch.origin, touch.is_write, place, moved))
    };
    touches.iter().filter(is_new).collect()
}

/// Whether a touch of the first scope and one of the second, not both reads, may meet in a way that `is_harmful` finds.
pub fn may_conflict_where<'a>(
    scopes: [Op<'a>; 2],
    touches: [&[Touch<'a>]; 2],
    is_harmful: impl Fn(Pair<'a>) -> bool,
) -> bool {
    let [first, second] = touches.map(distinct);
    if first.len().saturating_mul(second.len()) > MAX_PAIRS * MAX_PAIRS {
        return true;
    }
    let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| [a, b]));
    let mut suspects = pairs.filter(|[a, b]| a.may_conflict(b)).enumerate();
    suspects.any(|(count, touches)| count >= MAX_PAIRS || is_harmful(Pair::meeting(scopes, touches)))
}
