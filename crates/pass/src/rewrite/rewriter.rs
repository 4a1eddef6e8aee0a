//! The one way in which patterns change IR, so that their driver hears of every change.

use mlirs_ir::{
    Block, BlockId, Build, Context, Edit, InsertionPoint, Location, Mapping, Module, Op, OpId, OpState, OpView, Region,
    RegionId, Type, Use, Value, ValueId,
};
use smallvec::SmallVec;

/// What a driver hears from a rewriter.
pub(crate) trait Listener {
    /// The op has been made or moved.
    fn inserted(&mut self, op: Op<'_>);

    /// The op's operands or attributes change.
    fn modified(&mut self, op: Op<'_>);

    /// The op is about to be erased.
    fn erasing(&mut self, op: Op<'_>);
}

/// A module with an insertion point and a location for new ops, which tells its driver of every change.
///
/// Generated builders and setters take one. The panics of its edits are those of [`Module`]'s.
pub struct Rewriter<'m> {
    module: &'m mut Module,
    listener: Option<&'m mut dyn Listener>,
    point: InsertionPoint,
    location: Location,
}

impl<'m> Rewriter<'m> {
    /// A rewriter with no driver, with an unknown location.
    pub fn new(module: &'m mut Module, point: InsertionPoint) -> Self {
        Self { module, listener: None, point, location: Location::UNKNOWN }
    }

    /// A rewriter with no driver, just before `op` and with its location.
    pub fn before(module: &'m mut Module, op: OpId) -> Self {
        let location = module.op(op).location();
        Self { module, listener: None, point: InsertionPoint::Before(op), location }
    }

    pub(crate) fn with_listener(self, listener: &'m mut dyn Listener) -> Self {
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

    /// The module, for edits that the driver need not hear of: block arguments, types and locations.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }

    /// Changes the operands, successors or attributes of `op`.
    pub fn modify<R>(&mut self, op: OpId, change: impl FnOnce(&mut Module) -> R) -> R {
        change(self.edit(op))
    }

    /// Makes one operand another value.
    #[track_caller]
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.edit(op).set_operand(op, index, value);
    }

    /// Makes every use of `from` a use of `to`.
    #[track_caller]
    pub fn replace_all_uses(&mut self, from: ValueId, to: ValueId) {
        if let Some(listener) = &mut self.listener {
            self.module.value(from).users().for_each(|user| listener.modified(user));
        }
        self.module.replace_all_uses(from, to);
    }

    /// Makes the uses of `from` that `selects` accepts uses of `to`. Returns whether there was one.
    #[track_caller]
    pub fn replace_uses_if(&mut self, from: ValueId, to: ValueId, mut selects: impl FnMut(Use<'_>) -> bool) -> bool {
        let uses = self.value(from).uses().filter(|&operand| selects(operand));
        let uses: SmallVec<[(OpId, usize); 8]> = uses.map(|operand| (operand.user().id(), operand.index())).collect();
        uses.iter().for_each(|&(user, index)| self.set_operand(user, index, to));
        !uses.is_empty()
    }

    /// Replaces the uses of each result of `op` with the matching value, and erases it.
    #[track_caller]
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        assert!(self.op(op).results().len() == values.len(), "an op needs one replacement for each result");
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
        if self.listener.is_some() && self.op(op).has_regions() && !self.op(op).name().flags().is_isolated {
            self.release(self.op(op).walk().skip(1).map(OpId::from).collect());
        }
        if let Some(listener) = &mut self.listener {
            listener.erasing(self.module.op(op));
        }
        self.module.erase_op(op);
    }

    /// Drops the operands of ops that are about to go, last first, so that the driver sees values lose their uses.
    fn release(&mut self, ops: Vec<OpId>) {
        let Some(listener) = &mut self.listener else { return };
        for &op in ops.iter().rev() {
            listener.erasing(self.module.op(op));
            self.module.set_operands(op, &[]);
        }
    }

    /// Names the insertion point without `op`, which is about to leave.
    #[inline]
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
        let moved = self.module.move_op(op, point);
        self.note_insertion(moved);
        moved
    }

    /// Copies an op with its content to the insertion point.
    #[track_caller]
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let copy = self.module.clone_op(op, self.point, mapping);
        self.point = self.point.following(copy);
        if let Some(listener) = &mut self.listener {
            self.module.op(copy).walk().for_each(|nested| listener.inserted(nested));
        }
        copy
    }

    /// Appends a block to `region`, and moves to its end.
    #[track_caller]
    pub fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let arguments: Vec<_> = argument_types.iter().map(|&ty| (ty, self.location)).collect();
        let block = self.module.append_block(region, &arguments);
        self.point = InsertionPoint::End(block);
        block
    }

    /// Moves the ops after `point` into a new block, which follows theirs.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertionPoint) -> BlockId {
        let block = self.module.split_block(point);
        if let Some(listener) = &mut self.listener {
            self.module.block(block).ops().for_each(|op| listener.inserted(op));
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
        let moved: Vec<OpId> = self.listener.iter().flat_map(|_| self.block(block).ops()).map(OpId::from).collect();
        self.module.merge_block(block, point, values);
        moved.into_iter().for_each(|op| self.note_insertion(op));
    }

    /// Moves all blocks of `from` to the end of `to`, as [`Module::move_blocks`] does.
    #[track_caller]
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId) {
        self.module.move_blocks(from, to);
    }

    /// Erases blocks, which only each other may refer to, with their ops.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) {
        if self.listener.is_some() {
            let ops = blocks.iter().flat_map(|&block| self.block(block).ops()).flat_map(Op::walk);
            self.release(ops.map(OpId::from).collect());
        }
        self.module.erase_blocks(blocks);
    }

    fn note_insertion(&mut self, op: OpId) {
        if let Some(listener) = &mut self.listener {
            listener.inserted(self.module.op(op));
        }
    }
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
        self.note_insertion(op);
        op
    }
}

impl Edit for Rewriter<'_> {
    fn edit(&mut self, op: OpId) -> &mut Module {
        if let Some(listener) = &mut self.listener {
            listener.modified(self.module.op(op));
        }
        self.module
    }
}

impl std::fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewriter").field("point", &self.point).finish_non_exhaustive()
    }
}
