//! `--loop-invariant-code-motion`. Each op is visited once, after its content, and goes straight to its last place.

use std::collections::BinaryHeap;

use hashbrown::HashMap;
use mlirs_ir::{AsOp, BlockId, InsertionPoint, Module, Op, OpId, Region, RegionId, Result, Value};

use crate::declared::declared;
use crate::effects::own_speculatability;
use crate::impact::Impact;
use crate::{PassContext, PassInfo, Speculatability};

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
    let mut hoister = Hoister { module, levels: Vec::new(), depths: HashMap::new(), moved: 0 };
    hoister.visit_regions(root, &[]);
    let moved = hoister.moved;
    cx.count("num-hoisted", moved);
    cx.set_changed(moved > 0);
    Ok(())
}

/// What decides whether some ops can move. The depth of a value is the position of its region in `levels`.
struct Needs {
    /// The depths of the values that they use.
    depths: BinaryHeap<usize>,
    is_speculatable: bool,
    is_effect_free: bool,
}

impl Needs {
    fn new() -> Self {
        Self { depths: BinaryHeap::new(), is_speculatable: true, is_effect_free: true }
    }

    fn add(&mut self, mut other: Self) {
        self.depths.append(&mut other.depths);
        self.is_speculatable &= other.is_speculatable;
        self.is_effect_free &= other.is_effect_free;
    }
}

/// A region that the visit is inside.
struct Level {
    owner: OpId,
    /// The least depth that its ops can reach by leaving only loops.
    floor: usize,
    /// Whether it is in a loop, directly or not.
    is_repeated: bool,
    /// Of the ops that have ended up in it so far.
    needs: Needs,
}

struct Hoister<'m> {
    module: &'m mut Module,
    levels: Vec<Level>,
    depths: HashMap<BlockId, usize>,
    moved: usize,
}

impl Hoister<'_> {
    /// Returns the needs of what is left inside `owner`.
    fn visit_regions(&mut self, owner: OpId, loops: &[RegionId]) -> Needs {
        let depth = self.levels.len();
        let mut needs = Needs::new();
        for index in 0..self.module.op(owner).region_count() {
            let region = self.module.op(owner).region(index);
            let is_loop = loops.contains(&region.id());
            let outer = self.levels.last();
            let floor = outer.filter(|_| is_loop).map_or(depth, |outer| outer.floor);
            let is_repeated = is_loop || outer.is_some_and(|outer| outer.is_repeated);
            self.levels.push(Level { owner, floor, is_repeated, needs: Needs::new() });
            self.depths.extend(region.blocks().map(|block| (block.id(), depth)));
            let ops: Vec<OpId> = region.ops().filter(|op| is_repeated || op.has_regions()).map(Op::id).collect();
            for op in ops {
                self.visit_op(op);
            }
            needs.add(self.levels.pop().expect("it was pushed above").needs);
        }
        while needs.depths.peek().is_some_and(|&deepest| deepest >= depth) {
            needs.depths.pop();
        }
        needs
    }

    fn visit_op(&mut self, id: OpId) {
        let mut needs = Needs::new();
        if self.module.op(id).has_regions() {
            needs = self.visit_regions(id, &loop_regions(self.module.op(id)));
        }
        let depth = self.levels.len() - 1;
        if !self.levels[depth].is_repeated {
            return;
        }
        let op = self.module.op(id);
        let depth_of = |value: Value<'_>| self.depths.get(&value.block()?.id()).copied();
        needs.depths.extend(op.operands().filter_map(depth_of));
        needs.is_speculatable = match own_speculatability(op) {
            Speculatability::Never => false,
            Speculatability::Always => true,
            Speculatability::Recursive => needs.is_speculatable,
        };
        needs.is_effect_free =
            Impact::own(op) == Impact::None && (needs.is_effect_free || !declared(op).has_recursive_effects);

        let mut target = depth;
        if needs.is_speculatable && needs.is_effect_free && !op.is_terminator() {
            target = self.levels[depth].floor.max(needs.depths.peek().copied().unwrap_or(0));
        }
        if target < depth {
            self.module.move_op(id, InsertionPoint::Before(self.levels[target + 1].owner));
            self.moved += 1;
        }
        self.levels[target.min(depth)].needs.add(needs);
    }
}
