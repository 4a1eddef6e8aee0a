//! The passes that are about `gpu` alone.

mod map_loops;
mod outline;
mod sink;

use hashbrown::HashSet;
use mlirs::pass::ExtensionPasses;
use mlirs::{Extension, Op, Region, ValueId};
pub use outline::{OutlinedKernel, outline_kernel};
pub use sink::sink_into_launch;

use super::LaunchOp;

pub(super) fn add_to(extension: Extension) -> Extension {
    extension.pass(map_loops::info()).pass(outline::info()).pass(sink::info())
}

/// The ops of a region, each after those that it holds.
fn post_order(region: Region<'_>) -> Vec<Op<'_>> {
    let mut order = Vec::new();
    let mut pending: Vec<Op<'_>> = region.ops().collect();
    while let Some(op) = pending.pop() {
        order.push(op);
        pending.extend(op.regions().flat_map(Region::ops));
    }
    order.reverse();
    order
}

fn launches_in(op: Op<'_>) -> impl Iterator<Item = LaunchOp<'_>> {
    op.regions().flat_map(post_order).filter_map(Op::downcast)
}

/// The values that a region takes from outside, in the order in which MLIR finds them.
pub fn captured_values(region: Region<'_>) -> Vec<ValueId> {
    let ops = post_order(region);
    let blocks = region.blocks().chain(ops.iter().flat_map(|op| op.regions()).flat_map(Region::blocks));
    let defined = blocks.flat_map(|block| block.arguments()).chain(ops.iter().flat_map(|op| op.results()));
    let mut known: HashSet<ValueId> = defined.map(ValueId::from).collect();
    ops.iter().flat_map(|op| op.operands()).map(ValueId::from).filter(|&value| known.insert(value)).collect()
}
