//! Making, changing, moving and erasing blocks and regions.

use smallvec::SmallVec;

use super::body::{ARGUMENT, BlockRecord, Body, ERASED, NONE, OWNER, Target, linked, push};
use super::edit_ops::assert_same_arena;
use super::id::Kind;
use super::{BlockId, InsertionPoint, Mapping, Module, OpId, RegionId, ValueId};
use crate::{Location, OpName, Type};

impl Body {
    /// Marks a block and its arguments erased, and hands over its ops.
    pub(super) fn retire_block(&mut self, block: u32, ops: &mut SmallVec<[u32; 8]>) {
        let record = &mut self.blocks[block as usize];
        debug_assert!(record.is_live(), "a block is erased once");
        record.region = ERASED;
        self.garbage += 1 + record.arguments.len();
        ops.extend(std::iter::successors(linked(record.first_op), |&op| linked(self.ops[op as usize].next)));
        for (argument, _) in std::mem::take(&mut record.arguments) {
            self.values[argument as usize].owner = ERASED;
        }
    }
}

impl Module {
    /// An empty region for an op of kind `owner` that is yet to be made in or near the block `near`.
    #[track_caller]
    pub fn create_region(&mut self, near: BlockId, owner: OpName) -> RegionId {
        let key = self.block(near).id().0;
        let body = self.body_mut(key);
        let slot = body.add_region(owner.flags().is_isolated);
        RegionId(body.key(Kind::Region, slot))
    }

    /// A block for `region` that is not in it yet, for a reader that meets a branch first.
    #[doc(hidden)]
    #[track_caller]
    pub fn create_unplaced_block(&mut self, region: RegionId) -> BlockId {
        let record = *self.region(region).record();
        let arena = match linked(record.inner) {
            Some(inner) => inner,
            None if record.is_isolated => {
                let inner = self.add_body(Body::owned_by((region.0.body(), region.0.slot)));
                self.body_mut(region.0).regions[region.0.slot as usize].inner = inner;
                inner
            }
            None => region.0.body(),
        };
        self.add_block(arena)
    }

    /// A block that is in no region, whose ops may use the values that an op in `near` may. Build in it, then insert its
    /// ops with [`merge_block`](Self::merge_block) or [`move_op`](Self::move_op), before a pass runs.
    #[track_caller]
    pub fn create_detached_block(&mut self, near: BlockId) -> BlockId {
        self.block(near);
        self.add_block(near.0.body())
    }

    fn add_block(&mut self, arena: u32) -> BlockId {
        let body = &mut self.bodies[arena as usize];
        let block = BlockRecord {
            region: NONE,
            previous: NONE,
            next: NONE,
            first_op: NONE,
            last_op: NONE,
            first_use: NONE,
            arguments: Vec::new(),
        };
        let slot = body.add(Kind::Block, |body| &mut body.blocks, block);
        BlockId(body.key(Kind::Block, slot))
    }

    /// Adds a block at the end of a region.
    #[track_caller]
    pub fn append_block(&mut self, region: RegionId, arguments: &[(Type, Location)]) -> BlockId {
        let block = self.create_unplaced_block(region);
        self.move_block(block, region, None);
        for &(ty, location) in arguments {
            self.add_argument(block, ty, location);
        }
        block
    }

    /// Moves a block into `region`: before the block `before`, or to the end.
    ///
    /// # Panics
    /// If it would cross an op that is isolated from above.
    #[track_caller]
    pub fn move_block(&mut self, block: BlockId, region: RegionId, before: Option<BlockId>) {
        let target = *self.region(region).record();
        assert_same_arena(self.block(block).id().0, if target.is_isolated { target.inner } else { region.0.body() });
        if let Some(before) = before {
            assert!(self.block(before).region().map(RegionId::from) == Some(region), "the block is not in that region");
            if before == block {
                return;
            }
        }
        self.unlink_block(block);
        let (slot, next) = (block.0.slot, before.map_or(NONE, |before| before.0.slot));
        let previous = match linked(next) {
            Some(next) => std::mem::replace(&mut self.body_mut(block.0).blocks[next as usize].previous, slot),
            None => std::mem::replace(&mut self.body_mut(region.0).regions[region.0.slot as usize].last_block, slot),
        };
        match linked(previous) {
            Some(previous) => self.body_mut(block.0).blocks[previous as usize].next = slot,
            None => self.body_mut(region.0).regions[region.0.slot as usize].first_block = slot,
        }
        let record = &mut self.body_mut(block.0).blocks[slot as usize];
        (record.region, record.previous, record.next) =
            (if target.is_isolated { OWNER } else { region.0.slot }, previous, next);
    }

    fn unlink_block(&mut self, id: BlockId) {
        let block = self.block(id);
        let Some(RegionId(region)) = block.region().map(RegionId::from) else { return };
        let BlockRecord { previous, next, .. } = *block.record();
        match linked(previous) {
            Some(previous) => self.body_mut(id.0).blocks[previous as usize].next = next,
            None => self.body_mut(region).regions[region.slot as usize].first_block = next,
        }
        match linked(next) {
            Some(next) => self.body_mut(id.0).blocks[next as usize].previous = previous,
            None => self.body_mut(region).regions[region.slot as usize].last_block = previous,
        }
        self.body_mut(id.0).blocks[id.0.slot as usize].region = NONE;
    }

    /// Moves all blocks of `from` to the end of `to`. Ids stay valid unless the blocks cross an op that is isolated from
    /// above; but a whole isolated region moves into an empty isolated one in constant time, with its ids.
    #[track_caller]
    pub fn move_blocks(&mut self, from: RegionId, to: RegionId) {
        let (source, target) = (*self.region(from).record(), *self.region(to).record());
        let blocks: Vec<BlockId> = match source.is_isolated && target.is_isolated && target.first_block == NONE {
            _ if from == to => return,
            true => {
                self.free_arenas(linked(target.inner).into_iter().collect());
                self.set_content(from, NONE, NONE, NONE);
                return self.set_content(to, source.inner, source.first_block, source.last_block);
            }
            false => self.region(from).blocks().map(BlockId::from).collect(),
        };
        let arena = if target.is_isolated { target.inner } else { to.0.body() };
        if blocks.iter().all(|block| block.0.body() == arena) {
            blocks.into_iter().for_each(|block| self.move_block(block, to, None));
        } else {
            self.clone_blocks(from, to, None, &mut Mapping::new());
            self.erase_blocks(&blocks);
        }
    }

    /// Makes an arena the content of an isolated region.
    pub(super) fn set_content(&mut self, region: RegionId, inner: u32, first_block: u32, last_block: u32) {
        let record = &mut self.body_mut(region.0).regions[region.0.slot as usize];
        (record.inner, record.first_block, record.last_block) = (inner, first_block, last_block);
        if inner != NONE {
            self.bodies[inner as usize].owner = Some((region.0.body(), region.0.slot));
        }
    }

    /// Erases blocks, which may refer to each other, with their ops.
    ///
    /// # Panics
    /// If one of them, or a value in one, is still used elsewhere.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) {
        let mut values: Vec<ValueId> = Vec::new();
        for &id in blocks {
            let block = self.block(id);
            values.extend(block.arguments().chain(block.ops().flat_map(|op| op.results())).map(ValueId::from));
            self.unlink_block(id);
            let mut ops = SmallVec::new();
            self.body_mut(id.0).retire_block(id.0.slot, &mut ops);
            self.destroy(id.0.body(), ops);
        }
        let is_branched_to =
            |id: &BlockId| self.body_of(Kind::Block, id.0).is_some_and(|body| body.blocks[id.slot()].first_use != NONE);
        let is_used =
            |id: &ValueId| self.body_of(Kind::Value, id.0).is_some_and(|body| body.values[id.slot()].first_use != NONE);
        assert!(!blocks.iter().any(is_branched_to) && !values.iter().any(is_used), "an erased block is still used");
    }

    /// Adds an argument after a block's others.
    #[track_caller]
    pub fn add_argument(&mut self, block: BlockId, ty: Type, location: Location) -> ValueId {
        let index = self.block(block).arguments().len() as u32;
        let body = self.body_mut(block.0);
        let slot = body.add_value(ty, block.0.slot, index | ARGUMENT);
        let arguments = &mut body.blocks[block.0.slot as usize].arguments;
        if arguments.is_empty() {
            arguments.reserve_exact(1);
        }
        arguments.push((slot, location));
        ValueId(body.key(Kind::Value, slot))
    }

    /// Erases the arguments whose positions `keep` refuses.
    ///
    /// # Panics
    /// If one of those is still used.
    #[track_caller]
    pub fn retain_arguments(&mut self, block: BlockId, mut keep: impl FnMut(usize) -> bool) {
        let slot = self.block(block).slot();
        let body = self.body_mut(block.0);
        let mut kept = Vec::new();
        let count = body.blocks[slot].arguments.len();
        for (index, argument) in std::mem::take(&mut body.blocks[slot].arguments).into_iter().enumerate() {
            let value = &mut body.values[argument.0 as usize];
            if keep(index) {
                value.index = push(&mut kept, argument) | ARGUMENT;
            } else {
                assert!(value.first_use == NONE, "block argument #{index} cannot be erased while it is used");
                value.owner = ERASED;
            }
        }
        let garbage = count - kept.len();
        body.blocks[slot].arguments = kept;
        body.discard(garbage);
    }

    /// Sets where a block argument came from. A result is left alone: it has its op's location.
    #[track_caller]
    pub fn set_argument_location(&mut self, argument: ValueId, location: Location) {
        let value = self.value(argument);
        if value.is_argument() {
            let (block, index) = (value.record().owner, value.index());
            self.body_mut(argument.0).blocks[block as usize].arguments[index].1 = location;
        }
    }

    /// Makes every branch to `from` go to `to`.
    #[track_caller]
    pub fn replace_block_uses(&mut self, from: BlockId, to: BlockId) {
        assert_same_arena(self.block(from).id().0, self.block(to).id().0.body());
        self.body_mut(from.0).retarget_all(Target::Block, from.0.slot, to.0.slot);
    }

    /// Moves the ops after `point` into a new block, which follows theirs.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertionPoint) -> BlockId {
        let (block, mut next) = self.resolve(point);
        let old = self.block(block);
        let (region, following) = (old.region().expect("the block is in a region").id(), old.next().map(BlockId::from));
        let new = self.create_unplaced_block(region);
        self.move_block(new, region, following);
        let body = self.body_mut(block.0);
        while let Some(op) = linked(next) {
            next = body.ops[op as usize].next;
            body.unlink_op(op);
            body.link_op(op, new.0.slot, NONE);
        }
        new
    }

    /// Moves the ops of `block` to `point`, replaces its arguments with `values`, and erases it.
    ///
    /// # Panics
    /// If the block is still branched to, or would cross an op that is isolated from above.
    #[track_caller]
    pub fn merge_block(&mut self, block: BlockId, point: InsertionPoint, values: &[ValueId]) {
        assert!(self.block(block).arguments().len() == values.len(), "a block needs one value for each argument");
        let (target, next) = self.resolve(point);
        assert!(target != block, "a block cannot be merged into itself");
        assert_same_arena(block.0, target.0.body());
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.block(block).argument(index).id(), value);
        }
        let body = self.body_mut(block.0);
        while let Some(op) = linked(body.blocks[block.0.slot as usize].first_op) {
            body.unlink_op(op);
            body.link_op(op, target.0.slot, next);
        }
        self.erase_blocks(&[block]);
    }

    /// Gives back the spare memory of the isolated regions of `op`, once they are filled.
    pub fn shrink_to_fit(&mut self, op: OpId) {
        let arenas: SmallVec<[u32; 2]> =
            self.op(op).regions().filter_map(|region| linked(region.record().inner)).collect();
        arenas.into_iter().for_each(|arena| self.bodies[arena as usize].compact());
    }

    /// Gives the first region of an isolated op room to grow. [`shrink_to_fit`](Self::shrink_to_fit) should follow.
    pub fn make_room(&mut self, op: OpId) {
        if let Some(arena) = self.op(op).get_region(0).and_then(|region| linked(region.record().inner)) {
            self.bodies[arena as usize].expand();
        }
    }
}
