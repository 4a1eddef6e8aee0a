//! `--loop-invariant-code-motion`.

use std::collections::VecDeque;

use mlirs_ir::{AsOp, Block, InsertionPoint, Module, Op, OpId, Region, RegionId, Result, Value};

use crate::{PassContext, PassInfo, is_pure, walk};

/// An op that runs regions repeatedly. One that lists `LoopLikeOpInterface` in its `.td` needs no Rust: all its regions
/// count. Attach this with [`OpName::attach`](mlirs_ir::OpName::attach) if only some do.
pub trait LoopLikeOpInterface<'a>: AsOp<'a> {
    /// The regions that repeat.
    fn loop_regions(&self) -> Vec<Region<'a>>;
}

mlirs_ir::op_interface!(LoopLikeOpInterface);

pub(super) fn info() -> PassInfo {
    PassInfo::new("loop-invariant-code-motion", "Move pure ops out of the loops that do not affect them", run)
        .titled("LoopInvariantCodeMotion")
}

fn loop_regions(op: Op<'_>) -> Vec<RegionId> {
    let declared = || op.regions().filter(|_| op.name().implements("LoopLikeOpInterface")).collect();
    let regions: Vec<_> = op.interface::<dyn LoopLikeOpInterface>().map_or_else(declared, |op| op.loop_regions());
    regions.into_iter().filter(|region| !region.is_isolated()).map(Region::id).collect()
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let mut moved = 0;
    for op in walk::post_order(module.op(root).walk().skip(1).filter(|op| op.has_regions())) {
        moved += loop_regions(module.op(op)).into_iter().map(|region| hoist(module, op, region)).sum::<usize>();
    }
    cx.count("num-hoisted", moved);
    cx.set_changed(moved > 0);
    Ok(())
}

fn is_invariant<'a>(op: Op<'a>, owner: Op<'a>) -> bool {
    let is_available = |value: Value<'a>| {
        let holder = value.block().and_then(Block::parent);
        holder.is_none_or(|holder| holder != owner && (op.contains(holder) || !owner.contains(holder)))
    };
    !op.is_terminator() && op.walk().flat_map(Op::operands).all(is_available) && is_pure(op)
}

fn hoist(module: &mut Module, owner: OpId, region: RegionId) -> usize {
    let mut pending: VecDeque<OpId> = module.region(region).ops().map(OpId::from).collect();
    let mut queued: hashbrown::HashSet<OpId> = pending.iter().copied().collect();
    let is_in_loop = |op: &Op<'_>| op.parent_region().map(Region::id) == Some(region);
    let mut moved = 0;
    while let Some(op) = pending.pop_front() {
        queued.remove(&op);
        if is_in_loop(&module.op(op)) && is_invariant(module.op(op), module.op(owner)) {
            module.move_op(op, InsertionPoint::Before(owner));
            let users = module.op(op).results().flat_map(Value::users).filter(is_in_loop).map(OpId::from);
            pending.extend(users.filter(|&user| queued.insert(user)));
            moved += 1;
        }
    }
    moved
}
