//! Moving, copying and erasing ops and blocks, within a store or between two.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use mlirs::pass::Rewriter;
use mlirs::text::MAX_NESTING;
use mlirs::{Block, BlockId, Build, InsertionPoint, Location, Module, Op, OpId, OpState, RegionId, Type, ValueId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::context::too_deep;
use crate::handle::{Handle, Id, rehome};
use crate::links::{self, Target, Use, Used};
use crate::store::Store;

/// Where an op goes.
pub struct Destination {
    pub store: Rc<Store>,
    pub point: InsertionPoint,
    /// Whether the op becomes the root of a new store.
    pub is_detached: bool,
}

impl Destination {
    pub fn at(store: Rc<Store>, point: InsertionPoint) -> Self {
        Self { store, point, is_detached: false }
    }

    pub fn detached(context: &Bound<'_, crate::context::Context>) -> Self {
        let (store, point) = Store::for_detached_op(context);
        Self { store, point, is_detached: true }
    }

    /// Refuses to put `height` levels of regions here, if that would pass the limit.
    pub fn check_depth(&self, module: &Module, height: usize) -> PyResult<()> {
        let parent = module.block(module.block_at(self.point)).parent();
        let depth = parent.map_or(0, |parent| parent.ancestors().count() + 1);
        if depth + height > MAX_NESTING as usize { Err(too_deep("regions")) } else { Ok(()) }
    }
}

/// How many levels of regions an op has.
fn height(op: Op<'_>) -> usize {
    let mut highest = 0;
    let mut pending = vec![(op, 1)];
    while let Some((op, level)) = pending.pop().filter(|(op, _)| op.has_regions()) {
        highest = highest.max(level);
        let inner = op.regions().flat_map(|region| region.ops()).filter(|inner| inner.has_regions());
        pending.extend(inner.map(|inner| (inner, level + 1)));
    }
    highest
}

/// Makes an op with exactly `region_count` empty regions.
pub fn create(rewriter: &mut Rewriter<'_>, point: InsertionPoint, state: &mut OpState, region_count: usize) -> OpId {
    let near = rewriter.module().block_at(point);
    let name = state.name();
    state.regions.extend((0..region_count).map(|_| rewriter.module_mut().create_region(near, name)));
    rewriter.set_insertion_point(point);
    let op = rewriter.create(state);
    if region_count == 0 {
        rewriter.module_mut().forget_regions(op);
    }
    op
}

struct BlockPlan {
    id: BlockId,
    arguments: Vec<(ValueId, Type, Location)>,
}

struct OpPlan {
    id: OpId,
    block: Option<BlockId>,
    state: OpState,
    operands: Vec<Target<ValueId>>,
    successors: Vec<Target<BlockId>>,
    results: Vec<ValueId>,
    regions: Vec<Vec<BlockPlan>>,
}

/// An op and its content, each op before those inside it. It borrows nothing, so it can be built in the same module.
struct Blueprint {
    source: Rc<Store>,
    ops: Vec<OpPlan>,
    height: usize,
}

/// What each part of the original is in a copy.
#[derive(Default)]
struct Copy {
    ops: Vec<(OpId, OpId)>,
    values: HashMap<ValueId, ValueId>,
    blocks: HashMap<BlockId, BlockId>,
}

impl BlockPlan {
    fn of(block: Block<'_>) -> Self {
        Self { id: block.id(), arguments: block.arguments().map(|it| (it.id(), it.ty(), it.location())).collect() }
    }

    fn build(&self, module: &mut Module, region: RegionId, copy: &mut Copy) -> BlockId {
        let block = module.append_block(region, &[]);
        copy.blocks.insert(self.id, block);
        for &(argument, ty, location) in &self.arguments {
            copy.values.insert(argument, module.add_argument(block, ty, location));
        }
        block
    }
}

impl Blueprint {
    fn of(store: &Rc<Store>, root: Op<'_>) -> Self {
        fn target<I: Used>(store: &Rc<Store>, id: I, ty: Type) -> Target<I> {
            Target::behind(store, id).unwrap_or_else(|| Target::new(store, id, ty))
        }
        let plan = |op: Op<'_>| OpPlan {
            id: op.id(),
            block: op.block().filter(|_| op != root).map(BlockId::from),
            state: OpState::from_op(op),
            operands: op.operands().map(|operand| target(store, operand.id(), operand.ty())).collect(),
            successors: op.successors().map(|block| target(store, block.id(), Type::NONE)).collect(),
            results: op.results().ids(),
            regions: op.regions().map(|region| region.blocks().map(BlockPlan::of).collect()).collect(),
        };
        Self { source: store.clone(), ops: root.walk().map(plan).collect(), height: height(root) }
    }

    fn build(&mut self, to: &Destination) -> PyResult<Copy> {
        if !self.source.context.is(&to.store.context) {
            return Err(PyValueError::new_err("the operation belongs to another Context"));
        }
        to.store.edit(|rewriter| {
            to.check_depth(rewriter.module(), self.height)?;
            let mut copy = Copy::default();
            let mut homes = Vec::new();
            for plan in &mut self.ops {
                let point = plan.block.map_or(to.point, |block| InsertionPoint::End(copy.blocks[&block]));
                let home = rewriter.module().block_at(point);
                // What it uses may not have been made yet.
                plan.state.operands.clear();
                plan.state.successors.fill(home);
                let op = create(rewriter, point, &mut plan.state, plan.regions.len());
                copy.ops.push((plan.id, op));
                copy.values.extend(plan.results.iter().copied().zip(rewriter.op(op).results().map(ValueId::from)));
                for (index, blocks) in plan.regions.iter().enumerate() {
                    let region = rewriter.op(op).region(index).id();
                    blocks.iter().for_each(|block| _ = block.build(rewriter.module_mut(), region, &mut copy));
                }
                homes.push(home);
            }
            for ((plan, &(_, op)), home) in self.ops.iter().zip(&copy.ops).zip(homes) {
                let module = rewriter.module_mut();
                let operands = self.localize(&plan.operands, &copy.values, to, module, home);
                module.set_operands(op, &operands);
                for (index, block) in self.localize(&plan.successors, &copy.blocks, to, module, home).iter().enumerate()
                {
                    module.set_successor(op, index, *block);
                }
            }
            if to.is_detached {
                rewriter.module_mut().set_root(copy.ops[0].1);
            }
            Ok(copy)
        })
    }

    fn localize<I: Used>(
        &self,
        targets: &[Target<I>],
        copies: &HashMap<I, I>,
        to: &Destination,
        module: &mut Module,
        near: BlockId,
    ) -> Vec<I> {
        let one = |target: &Target<I>| match copies.get(&target.id).filter(|_| target.is_in(&self.source)) {
            Some(&copy) => Target::new(&to.store, copy, target.ty).localize(&to.store, module, near),
            None => target.localize(&to.store, module, near),
        };
        targets.iter().map(one).collect()
    }

    fn values(&self) -> impl Iterator<Item = ValueId> + '_ {
        let arguments = self.blocks().flat_map(|block| &block.arguments).map(|argument| argument.0);
        self.ops.iter().flat_map(|op| op.results.iter().copied()).chain(arguments)
    }

    fn blocks(&self) -> impl Iterator<Item = &BlockPlan> {
        self.ops.iter().flat_map(|op| &op.regions).flatten()
    }

    /// The uses of `ids` by ops that are not in the blueprint.
    fn outside_uses<I: Used>(&self, ids: impl Iterator<Item = I>) -> PyResult<Vec<(I, Use)>> {
        let inside: HashSet<OpId> = self.ops.iter().map(|op| op.id).collect();
        let mut found = Vec::new();
        for id in ids {
            let uses = links::uses(&self.source, id)?.into_iter();
            let outside = uses.filter(|it| !Rc::ptr_eq(&it.store, &self.source) || !inside.contains(&it.user));
            found.extend(outside.map(|it| (id, it)));
        }
        found.iter().try_for_each(|(_, it)| it.store.check_editable())?;
        Ok(found)
    }
}

/// Makes each use one of the copy. The newest comes first in a list of uses, and should stay so.
fn redirect<I: Used>(uses: Vec<(I, Use)>, copies: &HashMap<I, I>, to: &Rc<Store>) -> PyResult<()> {
    uses.into_iter().rev().try_for_each(|(old, it)| it.set(&Target::of(&Handle::new(to, copies[&old]))?))
}

/// The part of a module that a pass is running on cannot be taken from under it.
fn check_removable(store: &Store, op: Op<'_>) -> PyResult<()> {
    match store.scope.get().and_then(|scope| op.module().get_op(scope)) {
        Some(scope) if op == scope || !scope.contains(op) => Err(PyRuntimeError::new_err(format!(
            "cannot move or erase '{}' now: a pass or a pattern may do so only inside the '{}' that it runs on",
            op.name(),
            scope.name()
        ))),
        _ => Ok(()),
    }
}

fn remove(store: &Store, op: OpId) -> PyResult<()> {
    match store.read(|module| Ok(module.root().id() == op))? {
        true => store.destroy("the operation has been invalidated: it was erased"),
        false => store.edit(|rewriter| {
            rewriter.erase_op(op);
            Ok(())
        }),
    }
}

pub fn clone_op(op: &Handle<OpId>, to: &Destination) -> PyResult<Handle<OpId>> {
    let copy = op.read(|store, op| Ok(Blueprint::of(store, op)))?.build(to)?;
    Ok(Handle::new(&to.store, copy.ops[0].1))
}

pub fn move_op(op: &Handle<OpId>, to: &Destination) -> PyResult<()> {
    let (from, id) = (op.store(), op.id());
    from.check_editable()?;
    let stays_in_arena = op.read(|_, op| {
        check_removable(&from, op)?;
        if !Rc::ptr_eq(&from, &to.store) {
            return Ok(false);
        }
        let block = op.module().block(op.module().block_at(to.point));
        if op.has_regions() && op.block() != Some(block) {
            if block.parent().is_some_and(|parent| op.contains(parent)) {
                return Err(PyValueError::new_err(format!("cannot move '{}' into itself", op.name())));
            }
            to.check_depth(op.module(), height(op))?;
        }
        Ok(block.id().arena_index() == id.arena_index())
    })?;
    if stays_in_arena {
        return from.edit(|rewriter| Ok(_ = rewriter.move_op(id, to.point)));
    }
    let mut blueprint = op.read(|store, op| Ok(Blueprint::of(store, op)))?;
    let value_uses = blueprint.outside_uses(blueprint.values())?;
    let block_uses = blueprint.outside_uses(blueprint.blocks().map(|block| block.id))?;
    let copy = blueprint.build(to)?;
    copy.ops.iter().for_each(|&(old, new)| rehome(&from, old, &to.store, new));
    copy.values.iter().for_each(|(&old, &new)| rehome(&from, old, &to.store, new));
    copy.blocks.iter().for_each(|(&old, &new)| rehome(&from, old, &to.store, new));
    redirect(value_uses, &copy.values, &to.store)?;
    redirect(block_uses, &copy.blocks, &to.store)?;
    remove(&from, id)
}

pub fn erase_op(op: &Handle<OpId>) -> PyResult<()> {
    op.store().check_editable()?;
    op.read(|store, op| {
        check_removable(store, op)?;
        let inside: HashSet<Op<'_>> = op.walk().collect();
        let blocks = || op.walk().flat_map(Op::regions).flat_map(|region| region.blocks());
        let values = op.walk().flat_map(Op::results).chain(blocks().flat_map(Block::arguments));
        let mut uses = values.flat_map(|value| value.uses()).chain(blocks().flat_map(Block::uses));
        match uses.find(|it| !inside.contains(&it.user())) {
            None => Ok(()),
            Some(it) => Err(PyValueError::new_err(format!(
                "cannot erase '{}' while '{}' uses it: replace or erase its users first",
                op.name(),
                it.user().name()
            ))),
        }
    })?;
    remove(&op.store(), op.id())
}

/// Moves a block to the end of a region of `owner`.
pub fn move_block(block: &Handle<BlockId>, owner: &Handle<OpId>, index: usize) -> PyResult<()> {
    let (from, to, id) = (block.store(), owner.store(), block.id());
    from.check_editable()?;
    if !from.context.is(&to.context) {
        return Err(PyValueError::new_err("the block belongs to another Context"));
    }
    let (region, depth) = owner.read(|_, op| Ok((op.region(index).id(), op.ancestors().count() + 1)))?;
    let (plan, ops) = block.read(|_, block| {
        let owner = owner.id().view(block.module()).filter(|_| Rc::ptr_eq(&from, &to));
        if owner.is_some_and(|owner| owner.ancestors().chain([owner]).any(|op| op.block() == Some(block))) {
            return Err(PyValueError::new_err("cannot move a block into itself"));
        }
        if depth + block.ops().map(height).max().unwrap_or(0) > MAX_NESTING as usize {
            return Err(too_deep("regions"));
        }
        block.ops().try_for_each(|op| check_removable(&from, op))?;
        Ok((BlockPlan::of(block), block.ops().map(|op| Handle::new(&from, op.id())).collect::<Vec<_>>()))
    })?;
    let mut copy = Copy::default();
    let new = to.edit(|rewriter| Ok(plan.build(rewriter.module_mut(), region, &mut copy)))?;
    ops.iter().try_for_each(|op| move_op(op, &Destination::at(to.clone(), InsertionPoint::End(new))))?;
    rehome(&from, id, &to, new);
    for &(argument, ..) in &plan.arguments {
        rehome(&from, argument, &to, copy.values[&argument]);
        redirect(links::uses(&from, argument)?.into_iter().map(|it| (argument, it)).collect(), &copy.values, &to)?;
    }
    redirect(links::uses(&from, id)?.into_iter().map(|it| (id, it)).collect(), &copy.blocks, &to)?;
    from.edit(|rewriter| {
        rewriter.erase_blocks(&[id]);
        Ok(())
    })
}
