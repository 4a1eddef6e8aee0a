//! How control and values move through each op's regions.

use mlirs::{
    Attribute, Op, Region, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor, Value, Values,
};

use super::{ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, ReduceOp, WhileOp};

impl<'a> ForOp<'a> {
    /// The counter.
    pub fn induction_variable(self) -> Option<Value<'a>> {
        self.region().arguments().first()
    }

    /// The carried values, as a round sees them.
    pub fn region_iter_args(self) -> Values<'a> {
        let arguments = self.region().arguments();
        arguments.after(arguments.len().min(1))
    }
}

/// Into a region, whose arguments all receive values.
fn enter(region: Region<'_>) -> RegionSuccessor<'_> {
    RegionSuccessor::region(region, region.arguments())
}

fn leave(op: Op<'_>) -> RegionSuccessor<'_> {
    RegionSuccessor::parent(op.results())
}

/// Into a region whose arguments, if any, the op makes itself.
fn start(region: Region<'_>) -> RegionSuccessor<'_> {
    RegionSuccessor::region(region, region.arguments().slice(0..0))
}

fn known_condition(constants: &[Option<Attribute>]) -> Option<bool> {
    (*constants.first()?)?.as_bool()
}

impl<'a> RegionBranchOpInterface<'a> for ExecuteRegionOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        vec![if from.is_some() { leave(**self) } else { start(self.region()) }]
    }
}

impl<'a> IfOp<'a> {
    fn branch(self, condition: bool) -> RegionSuccessor<'a> {
        let region = if condition { self.then_region() } else { self.else_region() };
        if region.is_empty() { leave(*self) } else { start(region) }
    }
}

impl<'a> RegionBranchOpInterface<'a> for IfOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        if from.is_some() { vec![leave(**self)] } else { vec![self.branch(true), self.branch(false)] }
    }

    fn entry_successor_regions(&self, constants: &[Option<Attribute>]) -> Vec<RegionSuccessor<'a>> {
        known_condition(constants).map_or_else(|| self.successor_regions(None), |known| vec![self.branch(known)])
    }
}

impl<'a> RegionBranchOpInterface<'a> for IndexSwitchOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        if from.is_some() { vec![leave(**self)] } else { self.regions().map(start).collect() }
    }

    fn entry_successor_regions(&self, constants: &[Option<Attribute>]) -> Vec<RegionSuccessor<'a>> {
        let Some(known) = constants.first().and_then(|&flag| flag?.as_i64()) else {
            return self.successor_regions(None);
        };
        let chosen = self.cases().integers().zip(self.case_regions()).find(|&(case, _)| case == known);
        vec![start(chosen.map_or(self.default_region(), |(_, region)| region))]
    }
}

impl<'a> RegionBranchOpInterface<'a> for ForOp<'a> {
    fn successor_regions(&self, _from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        vec![RegionSuccessor::region(self.region(), self.region_iter_args()), leave(**self)]
    }

    fn entry_successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.init_args()
    }
}

impl<'a> RegionBranchOpInterface<'a> for WhileOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        if from == Some(self.before()) { vec![leave(**self), enter(self.after())] } else { vec![enter(self.before())] }
    }

    fn entry_successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.inits()
    }
}

impl<'a> RegionBranchTerminatorOpInterface<'a> for ConditionOp<'a> {
    fn successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.args()
    }

    fn successor_regions(&self, constants: &[Option<Attribute>]) -> Option<Vec<RegionSuccessor<'a>>> {
        let parent = self.parent()?.downcast::<WhileOp>()?;
        Some(vec![if known_condition(constants)? { enter(parent.after()) } else { leave(*parent) }])
    }
}

/// A parallel loop may run its body or end at any point. No value reaches its results unchanged.
fn parallel_successors(op: Op<'_>) -> Vec<RegionSuccessor<'_>> {
    vec![start(op.region(0)), RegionSuccessor::parent(op.results().slice(0..0))]
}

impl<'a> RegionBranchOpInterface<'a> for ParallelOp<'a> {
    fn successor_regions(&self, _from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        parallel_successors(**self)
    }
}

impl<'a> RegionBranchOpInterface<'a> for ForallOp<'a> {
    fn successor_regions(&self, _from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        parallel_successors(**self)
    }
}

impl<'a> RegionBranchTerminatorOpInterface<'a> for ReduceOp<'a> {
    fn successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.operands().slice(0..0)
    }
}
