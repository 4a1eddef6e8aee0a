//! The one way in which patterns change IR, so that a listener hears of every change.

use mlirs_ir::{
    Block, BlockId, Build, Context, Diagnostic, Edit, InsertionPoint, Location, Mapping, Module, Op, OpId, OpState,
    OpView, Region, RegionId, Type, Use, Value, ValueId,
};
use smallvec::SmallVec;

use super::Listener;

/// A module with an insertion point and a location for new ops, which tells its [`Listener`] of every change.
///
/// Generated builders and setters take one. The panics of its edits are those of [`Module`]'s.
pub struct Rewriter<'m> {
    module: &'m mut Module,
    listener: Option<&'m mut dyn Listener>,
    point: InsertionPoint,
    location: Location,
    pub(super) failure: Option<Diagnostic>,
}

impl<'m> Rewriter<'m> {
    /// A rewriter with no listener, with an unknown location.
    pub fn new(module: &'m mut Module, point: InsertionPoint) -> Self {
        Self { module, listener: None, point, location: Location::UNKNOWN, failure: None }
    }

    /// A rewriter with no listener, just before `op` and with its location.
    #[track_caller]
    pub fn before(module: &'m mut Module, op: OpId) -> Self {
        let location = module.op(op).location();
        Self { module, listener: None, point: InsertionPoint::Before(op), location, failure: None }
    }

    /// Tells `listener`, in place of any other, of each change from now on.
    pub fn with_listener(self, listener: &'m mut dyn Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// The context.
    pub fn context(&self) -> &Context {
        self.module.context()
    }

    /// A view of an op.
    #[inline]
    #[track_caller]
    pub fn op(&self, id: OpId) -> Op<'_> {
        self.module.op(id)
    }

    /// A typed view of an op, if it is a `T`.
    #[inline]
    #[track_caller]
    pub fn view<'a, T: OpView<'a>>(&'a self, id: OpId) -> Option<T> {
        self.module.op(id).downcast()
    }

    /// A view of a value.
    #[inline]
    #[track_caller]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        self.module.value(id)
    }

    /// A view of a block.
    #[track_caller]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        self.module.block(id)
    }

    /// A view of a region.
    #[track_caller]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        self.module.region(id)
    }

    /// Where the next op goes.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Moves to another place.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    /// Sets the location that new ops get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// The module, for edits that the listener does not hear of.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }

    /// Changes the operands, successors or attributes of `op`.
    #[track_caller]
    pub fn modify<R>(&mut self, op: OpId, change: impl FnOnce(&mut Module) -> R) -> R {
        change(self.edit(op))
    }

    /// Makes one operand another value.
    #[track_caller]
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.edit(op).set_operand(op, index, value);
    }

    /// Changes the type of a result or a block argument.
    #[track_caller]
    pub fn set_type(&mut self, id: ValueId, ty: Type) {
        if let Some(listener) = &mut self.listener {
            let value = self.module.value(id);
            if let Some(op) = value.defining_op() {
                listener.modifying_op(op);
            } else if let Some(block) = value.block() {
                listener.modifying_block(block);
            }
        }
        self.module.set_type(id, ty);
    }

    /// Makes every use of `from` a use of `to`.
    #[track_caller]
    pub fn replace_all_uses(&mut self, from: ValueId, to: ValueId) {
        if let Some(listener) = &mut self.listener {
            self.module.value(from).users().for_each(|user| listener.modifying_op(user));
        }
        self.module.replace_all_uses(from, to);
    }

    /// Makes the uses of `from` that `selects` accepts uses of `to`. Returns whether there was one.
    #[track_caller]
    pub fn replace_uses_if(&mut self, from: ValueId, to: ValueId, mut selects: impl FnMut(Use<'_>) -> bool) -> bool {
        let uses = self.value(from).uses().filter(|&operand| selects(operand));
        let uses: SmallVec<[(OpId, usize); 8]> = uses.map(|operand| (operand.user().id(), operand.index())).collect();
        for &(user, index) in &uses {
            self.set_operand(user, index, to);
        }
        !uses.is_empty()
    }

    /// Replaces the uses of each result of `op` with the matching value, and erases it.
    #[track_caller]
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        assert!(self.op(op).results().len() == values.len(), "an op needs one replacement for each result");
        if let Some(listener) = &mut self.listener {
            listener.replacing_op(self.module.op(op), values);
        }
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.op(op).result(index).id(), value);
        }
        self.erase_op(op);
    }

    /// Replaces the results of `op` with those of `new`, and erases it.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: OpId, new: OpId) {
        let values: SmallVec<[ValueId; 4]> = self.op(new).results().map(ValueId::from).collect();
        self.replace_op(op, &values);
    }

    /// Erases an op, whose results are unused, with its content. An insertion point beside it stays in its place.
    #[track_caller]
    pub fn erase_op(&mut self, op: OpId) {
        self.step_off(op);
        if self.listener.is_some() && self.op(op).has_regions() {
            self.release(&self.heard_blocks(op));
        }
        if let Some(listener) = &mut self.listener {
            listener.erasing_op(self.module.op(op));
        }
        self.module.erase_op(op);
    }

    /// Tells the listener of blocks that are about to go. Their ops lose their operands one by one, last first, so that
    /// it sees values lose their uses.
    #[track_caller]
    fn release(&mut self, blocks: &[BlockId]) {
        let Some(listener) = &mut self.listener else { return };
        for part in parts_of(self.module, blocks).into_iter().rev() {
            match part {
                Part::Block(block) => listener.erasing_block(self.module.block(block)),
                Part::Op(op) => {
                    listener.erasing_op(self.module.op(op));
                    self.module.set_operands(op, &[]);
                }
            }
        }
    }

    /// Tells the listener of blocks that are about to give way to copies.
    fn note_erasure(&mut self, blocks: &[BlockId]) {
        let Some(listener) = &mut self.listener else { return };
        for part in parts_of(self.module, blocks).into_iter().rev() {
            match part {
                Part::Block(block) => listener.erasing_block(self.module.block(block)),
                Part::Op(op) => listener.erasing_op(self.module.op(op)),
            }
        }
    }

    /// Tells the listener of blocks that have been made with their content.
    fn note_insertion(&mut self, blocks: &[BlockId]) {
        let Some(listener) = &mut self.listener else { return };
        for part in parts_of(self.module, blocks) {
            match part {
                Part::Block(block) => listener.block_inserted(self.module.block(block)),
                Part::Op(op) => listener.op_inserted(self.module.op(op)),
            }
        }
    }

    /// The blocks directly in `op`, if there is a listener to tell of them.
    fn heard_blocks(&self, op: OpId) -> Vec<BlockId> {
        self.listener.iter().flat_map(|_| self.op(op).regions()).flat_map(Region::blocks).map(Block::id).collect()
    }

    /// Names the insertion point without `op`, which is about to leave.
    #[inline]
    #[track_caller]
    fn step_off(&mut self, id: OpId) {
        let op = self.module.op(id);
        let Some(block) = op.block().map(BlockId::from) else { return };
        if self.point == InsertionPoint::Before(id) || self.point == InsertionPoint::After(id) {
            self.point = op.next().map_or(InsertionPoint::End(block), |next| InsertionPoint::Before(next.id()));
        }
    }

    /// Moves an op with its content, and returns its id, which is new if it crossed an op that is isolated from above.
    #[track_caller]
    pub fn move_op(&mut self, op: OpId, point: InsertionPoint) -> OpId {
        if self.module.block_at(point).arena_index() == op.arena_index() {
            self.module.move_op(op, point);
            if let Some(listener) = &mut self.listener {
                listener.op_moved(self.module.op(op));
            }
            return op;
        }
        // The content of an isolated op keeps its ids.
        let is_copied = !self.op(op).flags().is_isolated;
        if is_copied {
            self.note_erasure(&self.heard_blocks(op));
        }
        if let Some(listener) = &mut self.listener {
            listener.erasing_op(self.module.op(op));
        }
        self.step_off(op);
        let moved = self.module.move_op(op, point);
        if let Some(listener) = &mut self.listener {
            listener.op_inserted(self.module.op(moved));
        }
        if is_copied {
            self.note_insertion(&self.heard_blocks(moved));
        }
        moved
    }

    /// Copies an op with its content to the insertion point.
    #[track_caller]
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let copy = self.module.clone_op(op, self.point, mapping);
        self.point = self.point.following(copy);
        if let Some(listener) = &mut self.listener {
            listener.op_inserted(self.module.op(copy));
            self.note_insertion(&self.heard_blocks(copy));
        }
        copy
    }

    /// Appends a block to `region`, and moves to its end.
    #[track_caller]
    pub fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let arguments: Vec<_> = argument_types.iter().map(|&ty| (ty, self.location)).collect();
        let block = self.module.append_block(region, &arguments);
        self.point = InsertionPoint::End(block);
        self.note_insertion(&[block]);
        block
    }

    /// Adds an argument after a block's others.
    #[track_caller]
    pub fn add_argument(&mut self, block: BlockId, ty: Type, location: Location) -> ValueId {
        if let Some(listener) = &mut self.listener {
            listener.modifying_block(self.module.block(block));
        }
        self.module.add_argument(block, ty, location)
    }

    /// Erases the arguments, which must be unused, whose positions `keep` refuses.
    #[track_caller]
    pub fn retain_arguments(&mut self, block: BlockId, keep: impl FnMut(usize) -> bool) {
        if let Some(listener) = &mut self.listener {
            listener.modifying_block(self.module.block(block));
        }
        self.module.retain_arguments(block, keep);
    }

    /// Makes every branch to `from` go to `to`.
    #[track_caller]
    pub fn replace_block_uses(&mut self, from: BlockId, to: BlockId) {
        if let Some(listener) = &mut self.listener {
            self.module.block(from).uses().for_each(|edge| listener.modifying_op(edge.user()));
        }
        self.module.replace_block_uses(from, to);
    }

    /// Moves the ops after `point` into a new block, which follows theirs.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertionPoint) -> BlockId {
        let block = self.module.split_block(point);
        if let Some(listener) = &mut self.listener {
            listener.block_inserted(self.module.block(block));
            self.module.block(block).ops().for_each(|op| listener.op_moved(op));
        }
        block
    }

    /// Moves the ops of `block`, to which nothing branches, to `point`; replaces its arguments with `values`; and
    /// erases it.
    #[track_caller]
    pub fn merge_block(&mut self, block: BlockId, point: InsertionPoint, values: &[ValueId]) {
        assert!(self.block(block).arguments().len() == values.len(), "a block needs one value for each argument");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.block(block).argument(index).id(), value);
        }
        let Some(listener) = &mut self.listener else { return self.module.merge_block(block, point, values) };
        let moved: Vec<OpId> = self.module.block(block).ops().map(OpId::from).collect();
        listener.erasing_block(self.module.block(block));
        self.module.merge_block(block, point, values);
        moved.into_iter().for_each(|op| listener.op_moved(self.module.op(op)));
    }

    /// Moves a block into `region`: before the block `before`, or to the end.
    #[track_caller]
    pub fn move_block(&mut self, block: BlockId, region: RegionId, before: Option<BlockId>) {
        self.module.move_block(block, region, before);
        if let Some(listener) = &mut self.listener {
            listener.block_moved(self.module.block(block));
        }
    }

    /// Moves all blocks of `from` to the end of `to`, as [`Module::move_blocks`] does.
    #[track_caller]
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId) {
        if self.listener.is_none() || from == to {
            return self.module.move_blocks(from, to);
        }
        let source = self.region(from);
        let target = self.region(to);
        let keeps_ids = match (source.is_isolated(), target.is_isolated()) {
            (true, true) => target.is_empty(),
            (false, false) => from.arena_index() == to.arena_index(),
            (false, true) => target.entry_block().is_some_and(|entry| entry.arena().index() == from.arena_index()),
            (true, false) => source.entry_block().is_some_and(|entry| entry.arena().index() == to.arena_index()),
        };
        let blocks: Vec<BlockId> = source.blocks().map(Block::id).collect();
        if keeps_ids {
            self.module.move_blocks(from, to);
            blocks.into_iter().for_each(|block| self.listener.block_moved(self.module.block(block)));
            return;
        }
        let earlier = target.blocks().count();
        self.note_erasure(&blocks);
        self.module.move_blocks(from, to);
        let copies: Vec<BlockId> = self.region(to).blocks().skip(earlier).map(Block::id).collect();
        self.note_insertion(&copies);
    }

    /// Erases blocks, which only each other may refer to, with their ops.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) {
        self.release(blocks);
        self.module.erase_blocks(blocks);
    }
}

enum Part {
    Block(BlockId),
    Op(OpId),
}

/// Some blocks with all that they hold, each before its content.
#[track_caller]
fn parts_of(module: &Module, blocks: &[BlockId]) -> Vec<Part> {
    let mut parts = Vec::new();
    for &block in blocks {
        parts.push(Part::Block(block));
        for op in module.block(block).ops().flat_map(Op::walk) {
            parts.push(Part::Op(op.id()));
            parts.extend(op.regions().flat_map(Region::blocks).map(|block| Part::Block(block.id())));
        }
    }
    parts
}

impl Build for Rewriter<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn location(&self) -> Location {
        self.location
    }

    #[track_caller]
    fn create(&mut self, state: &OpState) -> OpId {
        let op = self.module.create_op(self.point, state);
        self.point = self.point.following(op);
        if let Some(listener) = &mut self.listener {
            listener.op_inserted(self.module.op(op));
        }
        op
    }

    fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    #[track_caller]
    fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        Rewriter::enter_new_block(self, region, argument_types)
    }
}

impl Edit for Rewriter<'_> {
    #[track_caller]
    fn edit(&mut self, op: OpId) -> &mut Module {
        if let Some(listener) = &mut self.listener {
            listener.modifying_op(self.module.op(op));
        }
        self.module
    }
}

impl std::fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter").field("point", &self.point).finish_non_exhaustive()
    }
}
