//! The bounds, steps and conditions of the ops that have regions.

use mlirs::interfaces::affine::{Map, ceil_div, constant};
use mlirs::{
    Attribute, Block, Build, Context, IntegerSet, Module, OpId, OpState, Result, Type, Value, ValueId, Values,
};

use super::{AffineForOp, AffineIfOp, AffineParallelOp, ValueMap};

impl<'a> AffineForOp<'a> {
    /// The body. Panics if the op is not valid.
    pub fn body(self) -> Block<'a> {
        self.region().entry_block().expect("a loop has a body")
    }

    /// The counter. Panics if the op is not valid.
    pub fn induction_variable(self) -> Value<'a> {
        self.body().argument(0)
    }

    /// The carried values, as a round sees them.
    pub fn region_iter_args(self) -> Values<'a> {
        let arguments = self.region().arguments();
        arguments.after(arguments.len().min(1))
    }

    /// The map whose greatest result the counter starts at.
    pub fn lower_bound(self) -> ValueMap {
        ValueMap::of(self.lower_bound_map_attr(), self.lower_bound_operands())
    }

    /// The map whose least result the counter stays below.
    pub fn upper_bound(self) -> ValueMap {
        ValueMap::of(self.upper_bound_map_attr(), self.upper_bound_operands())
    }

    /// The lower bound, if its map is one number.
    pub fn constant_lower_bound(self) -> Option<i64> {
        only_constant(self.lower_bound_map_attr()?)
    }

    /// The upper bound, if its map is one number.
    pub fn constant_upper_bound(self) -> Option<i64> {
        only_constant(self.upper_bound_map_attr()?)
    }

    /// The number of rounds, if both bounds are numbers.
    pub fn constant_trip_count(self) -> Option<i64> {
        let span = self.constant_upper_bound()?.checked_sub(self.constant_lower_bound()?)?;
        if self.step() > 0 { ceil_div(span.max(0), self.step()) } else { None }
    }

    /// Changes the lower bound of the loop `op`.
    pub fn set_lower_bound(module: &mut Module, op: OpId, bound: &ValueMap) {
        module.set_operand_group(op, 0, &bound.operands);
        module.set_attribute(op, "lowerBoundMap", Some(bound.map.to_attribute()));
    }

    /// Changes the upper bound of the loop `op`.
    pub fn set_upper_bound(module: &mut Module, op: OpId, bound: &ValueMap) {
        module.set_operand_group(op, 1, &bound.operands);
        module.set_attribute(op, "upperBoundMap", Some(bound.map.to_attribute()));
    }

    /// Makes a loop whose region is still empty.
    pub fn between(builder: &mut impl Build, lower: &ValueMap, upper: &ValueMap, step: i64, inits: &[ValueId]) -> OpId {
        let mut state = OpState::new(Self::op_name(), builder.location());
        state.operands.extend(lower.operands.iter().chain(&upper.operands).chain(inits).copied());
        state.set_operand_segments(&[lower.operands.len(), upper.operands.len(), inits.len()]);
        state.result_types.extend(inits.iter().map(|&init| builder.module().value(init).ty()));
        state.set_attribute("lowerBoundMap", lower.map.to_attribute());
        state.set_attribute("upperBoundMap", upper.map.to_attribute());
        state.set_attribute("step", Attribute::integer(Type::INDEX, step));
        builder.create(&state)
    }
}

fn only_constant(map: Attribute) -> Option<i64> {
    if let [result] = map.as_affine_map()?.results { result.as_constant() } else { None }
}

impl AffineIfOp<'_> {
    /// The constraints as the results of a map, and for each whether it must be zero rather than at least zero.
    pub fn constraints(self) -> (ValueMap, Vec<bool>) {
        let Some(set) = self.condition_attr().and_then(as_set) else { return Default::default() };
        let (results, are_equalities): (Vec<_>, _) = set.constraints.iter().copied().unzip();
        let map = Map::new(set.dims as usize, set.symbols as usize, results);
        (ValueMap::new(map, self.operands().ids()), are_equalities)
    }
}

pub(super) fn as_set(attribute: Attribute) -> Option<IntegerSet<'static>> {
    if let mlirs::AttrKind::IntegerSet(set) = attribute.kind() { Some(*set) } else { None }
}

/// The inverse of [`AffineIfOp::constraints`].
pub(super) fn set_attribute(map: &Map, are_equalities: &[bool]) -> Attribute {
    let mut constraints: Vec<_> = map.results.iter().copied().zip(are_equalities.iter().copied()).collect();
    if constraints.is_empty() {
        constraints.push((constant(0), true));
    }
    Attribute::integer_set(IntegerSet { dims: map.dims as u32, symbols: map.symbols as u32, constraints: &constraints })
}

/// The bounds of a parallel loop on one side: one map, and how many of its results each counter has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GroupedBounds {
    pub all: ValueMap,
    pub sizes: Vec<i64>,
}

impl GroupedBounds {
    /// The bound of each counter.
    pub fn groups(&self) -> Vec<ValueMap> {
        let mut results = self.all.map.results.iter().copied();
        self.sizes.iter().map(|&size| self.all.with_results(results.by_ref().take(size as usize))).collect()
    }

    /// The attributes of the side `lower` or `upper`.
    pub fn attributes(&self, cx: &Context, side: &str) -> Result<[(String, Attribute); 2]> {
        let sizes: Vec<_> = self.sizes.iter().map(|&size| Attribute::integer(Type::I32, size)).collect();
        let groups = Attribute::dense(cx, Type::tensor(&[sizes.len() as i64], Type::I32, None)?, &sizes)?;
        Ok([(format!("{side}BoundsMap"), self.all.map.to_attribute()), (format!("{side}BoundsGroups"), groups)])
    }
}

impl AffineParallelOp<'_> {
    /// The lower bounds and the upper ones.
    pub(super) fn bounds(self) -> [GroupedBounds; 2] {
        let map = |attribute: Option<Attribute>| attribute.and_then(Map::of).unwrap_or_default();
        let side = |map: Map, operands: Vec<ValueId>, groups: Option<Attribute>| {
            let sizes = groups.and_then(Attribute::as_dense).into_iter().flat_map(|dense| dense.values());
            GroupedBounds { all: ValueMap::new(map, operands), sizes: sizes.filter_map(Attribute::as_i64).collect() }
        };
        let lower = map(self.lower_bounds_map_attr());
        let mut operands = self.operands().ids();
        let upper_operands = operands.split_off(lower.inputs().min(operands.len()));
        [
            side(lower, operands, self.lower_bounds_groups_attr()),
            side(map(self.upper_bounds_map_attr()), upper_operands, self.upper_bounds_groups_attr()),
        ]
    }

    /// Changes the maps and operands of the bounds of `op`, whose groups stay.
    pub(super) fn set_bounds(module: &mut Module, op: OpId, lower: &ValueMap, upper: &ValueMap) {
        module.set_operands(op, &[&lower.operands[..], &upper.operands].concat());
        module.set_attribute(op, "lowerBoundsMap", Some(lower.map.to_attribute()));
        module.set_attribute(op, "upperBoundsMap", Some(upper.map.to_attribute()));
    }

    pub(super) fn step_sizes(self) -> Vec<i64> {
        integers(self.steps_attr())
    }

    /// The reductions, by their positions in [`REDUCTIONS`].
    pub(super) fn reduction_codes(self) -> Vec<i64> {
        integers(self.reductions_attr())
    }
}

/// The names of the cases of `AtomicRMWKind`, by value.
pub(super) const REDUCTIONS: [&str; 16] = [
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori",
];

fn integers(array: Option<Attribute>) -> Vec<i64> {
    array.and_then(Attribute::as_array).unwrap_or_default().iter().filter_map(|item| item.as_i64()).collect()
}

pub(super) fn integer_array(numbers: &[i64]) -> Attribute {
    Attribute::array(&numbers.iter().map(|&number| Attribute::integer(Type::I64, number)).collect::<Vec<_>>())
}

/// The lower bound, upper bound and step of `value`, if it is the counter of an affine loop.
pub(super) fn counter_range(value: Value<'_>) -> Option<(ValueMap, ValueMap, i64)> {
    if let Some(counted) = super::scope::loop_of(value) {
        return Some((counted.lower_bound(), counted.upper_bound(), counted.step()));
    }
    let op = super::scope::owner_of(value).filter(|_| value.is_argument())?.downcast::<AffineParallelOp>()?;
    let [lower, upper] = op.bounds().map(|bounds| bounds.groups().swap_remove(value.index()));
    Some((lower, upper, op.step_sizes()[value.index()]))
}
