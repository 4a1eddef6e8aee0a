//! How buffers pass from value to value: through views, selections, branches and regions.

use hashbrown::{HashMap, HashSet};
use mlirs::{
    BranchOpInterface, Op, Region, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, Value, ValueId, Values,
};

use super::super::arith::SelectOp;
use super::super::canonicalize::view_source;
use super::super::memref::DistinctObjectsOp;

/// Calls `report` with each buffer that `op` passes on, and the value that receives it.
pub(super) fn for_each_edge<'a>(op: Op<'a>, report: &mut dyn FnMut(Value<'a>, Value<'a>)) {
    if let Some(view) = op.results().first().filter(|result| result.ty().is_memref()) {
        let choices = op.operands().skip(1).filter(|_| op.is::<SelectOp>());
        view_source(view).into_iter().chain(choices).for_each(|source| report(source, view));
    }
    let mut pass = |from: Values<'a>, to: Values<'a>| {
        from.zip(to).filter(|(source, _)| source.ty().is_memref()).for_each(|(source, target)| report(source, target));
    };
    if op.is::<DistinctObjectsOp>() {
        pass(op.operands(), op.results());
    }
    if let Some(branch) = op.interface::<dyn BranchOpInterface>() {
        for (index, successor) in op.successors().enumerate() {
            let passed = branch.successor_operands(index);
            pass(passed.forwarded, successor.arguments().after(passed.produced));
        }
    }
    let Some(branches) = op.has_regions().then(|| op.interface::<dyn RegionBranchOpInterface>()).flatten() else {
        return;
    };
    for next in branches.successor_regions(None) {
        pass(branches.entry_successor_operands(next.region), next.inputs);
    }
    for end in op.regions().flat_map(Region::blocks).filter_map(|block| block.last_op()) {
        let Some(exit) = end.interface::<dyn RegionBranchTerminatorOpInterface>() else { continue };
        for next in branches.successor_regions(end.parent_region()) {
            pass(exit.successor_operands(next.region), next.inputs);
        }
    }
}

/// For each buffer, the values to which it is passed.
pub(super) struct BufferFlow(HashMap<ValueId, Vec<ValueId>>);

impl BufferFlow {
    pub(super) fn new(root: Op<'_>) -> Self {
        let mut edges: HashMap<ValueId, Vec<ValueId>> = HashMap::new();
        for op in root.walk() {
            for_each_edge(op, &mut |source, target| edges.entry(source.id()).or_default().push(target.id()));
        }
        Self(edges)
    }

    /// `buffer` and all values that it may reach; `None` if they are more than `limit`.
    pub(super) fn aliases(&self, buffer: ValueId, limit: usize) -> Option<Vec<ValueId>> {
        let mut found = vec![buffer];
        let mut seen: HashSet<ValueId> = found.iter().copied().collect();
        let mut next = 0;
        while let Some(value) = found.get(next) {
            let targets = self.0.get(value).into_iter().flatten().copied();
            found.extend(targets.filter(|&target| seen.insert(target)));
            next += 1;
            if found.len() > limit {
                return None;
            }
        }
        Some(found)
    }
}
