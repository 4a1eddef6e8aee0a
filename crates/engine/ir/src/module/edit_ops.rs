//! Changing, moving and erasing ops.

use super::body::{ERASED, NONE, OpRecord, Target, linked};
use super::id::{Key, Kind};
use super::{BlockId, Mapping, Module, OpId, OpState, ValueId};
use crate::{Attribute, Dictionary, Location, Name, Type, sort};

/// A place between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertionPoint {
    /// Before the first op of a block.
    Start(BlockId),
    /// After the last op of a block.
    End(BlockId),
    /// Just before an op.
    Before(OpId),
    /// Just after an op.
    After(OpId),
}

impl InsertionPoint {
    /// Where the next op goes once `op` has been put here.
    pub fn following(self, op: OpId) -> Self {
        match self {
            Self::Start(_) | Self::After(_) => Self::After(op),
            Self::End(_) | Self::Before(_) => self,
        }
    }
}

#[track_caller]
#[inline]
pub(super) fn assert_same_arena(a: Key, b: u32) {
    assert!(a.body() == b, "a value, block or region cannot be used across an op that is isolated from above");
}

impl Module {
    /// The block that holds an insertion point.
    #[track_caller]
    pub fn block_at(&self, point: InsertionPoint) -> BlockId {
        self.resolve(point).0
    }

    /// The block, and the slot of the op that comes after the point.
    #[track_caller]
    #[inline]
    pub(super) fn resolve(&self, point: InsertionPoint) -> (BlockId, u32) {
        match point {
            InsertionPoint::Start(block) => (block, self.block(block).record().first_op),
            InsertionPoint::End(block) => (self.block(block).id(), NONE),
            InsertionPoint::Before(id) | InsertionPoint::After(id) => {
                let op = self.op(id);
                let block =
                    op.block().expect("nothing can stand beside the root op, or beside one that is detached").id();
                (block, if matches!(point, InsertionPoint::Before(_)) { op.slot } else { op.record().next })
            }
        }
    }

    /// Erases an op and everything inside it.
    ///
    /// # Panics
    /// If a result is still used outside it, or if it is the root.
    #[track_caller]
    pub fn erase_op(&mut self, id: OpId) {
        let op = self.op(id);
        assert!(id != self.root, "the root op cannot be erased");
        let user = op.results().flat_map(|result| result.users()).find(|&user| !op.contains(user));
        if let Some(user) = user {
            panic!("'{}' cannot be erased while '{}' uses its result", op.name(), user.name());
        }
        self.body_mut(id.0).unlink_op(id.0.slot);
        self.destroy(id.0.body(), smallvec::smallvec![id.0.slot]);
    }

    /// Erases ops of one arena with all that they hold, whatever still uses them.
    pub(super) fn destroy(&mut self, arena: u32, mut ops: smallvec::SmallVec<[u32; 8]>) {
        let mut inner_arenas = Vec::new();
        let body = &mut self.bodies[arena as usize];
        let mut garbage = 0;
        while let Some(op) = ops.pop() {
            body.unlink_uses_of(op);
            let record = body.ops[op as usize];
            debug_assert!(record.is_live(), "an op is erased once");
            garbage +=
                1 + (record.operand_count + record.shell.0.successor_count + record.shell.0.result_count) as usize;
            body.ops[op as usize].block = ERASED;
            (0..record.shell.0.result_count)
                .for_each(|index| body.values[(record.first_result + index) as usize].owner = ERASED);
            for index in 0..body.regions_of(op).len() {
                let region = body.regions_of(op)[index] as usize;
                body.regions[region].op = ERASED;
                // The region, its place in the list, and for the first the list's length.
                garbage += 2 + usize::from(index == 0);
                match linked(body.regions[region].inner) {
                    Some(inner) => inner_arenas.push(inner),
                    None => {
                        let mut next = body.regions[region].first_block;
                        while let Some(block) = linked(next) {
                            next = body.blocks[block as usize].next;
                            body.retire_block(block, &mut ops);
                        }
                    }
                }
            }
        }
        body.discard(garbage);
        self.free_arenas(inner_arenas);
    }

    pub(super) fn free_arenas(&mut self, mut arenas: Vec<u32>) {
        while let Some(arena) = arenas.pop() {
            let body = self.take_body(arena);
            arenas.extend(
                body.regions.iter().filter(|region| region.is_live()).filter_map(|region| linked(region.inner)),
            );
        }
    }

    /// Moves an op with its content, or inserts a detached one, and returns its id, which is new if it crossed an op that is isolated from above.
    ///
    /// # Panics
    /// If the point is inside the op, or if a use would cross an op that is isolated from above.
    #[track_caller]
    pub fn move_op(&mut self, id: OpId, point: InsertionPoint) -> OpId {
        let (block, next) = self.resolve(point);
        let op = self.op(id);
        assert!(id != self.root, "the root op cannot be moved");
        let is_inside = op.has_regions() && self.block(block).parent().is_some_and(|parent| op.contains(parent));
        assert!(!is_inside, "an op cannot be moved into itself");
        if block.0.body() == id.0.body() {
            if next != id.0.slot {
                let body = self.body_mut(id.0);
                body.unlink_op(id.0.slot);
                body.link_op(id.0.slot, block.0.slot, next);
            }
            return id;
        }
        let moved = if op.flags().is_isolated {
            let moved = self.create_op(point, &OpState::from_op(op));
            for index in 0..self.op(id).region_count().min(self.op(moved).region_count()) {
                self.move_blocks(self.op(id).region(index).id(), self.op(moved).region(index).id());
            }
            moved
        } else {
            self.clone_op(id, point, &mut Mapping::new())
        };
        self.erase_op(id);
        moved
    }

    /// Takes an op out of its block, with its content and its id. [`move_op`](Self::move_op) puts it back. It still uses
    /// its operands, so insert or erase it before a pass runs.
    #[track_caller]
    pub fn detach_op(&mut self, op: OpId) {
        assert!(self.op(op).id() != self.root, "the root op cannot be detached");
        self.body_mut(op.0).unlink_op(op.0.slot);
    }

    /// Makes `op` the root, and drops everything around it. It must have no operand.
    #[doc(hidden)]
    pub fn set_root(&mut self, op: OpId) {
        self.body_mut(op.0).unlink_op(op.0.slot);
        self.root = op;
    }

    #[track_caller]
    pub(super) fn record_mut(&mut self, id: OpId) -> &mut OpRecord {
        let slot = self.op(id).slot();
        &mut self.body_mut(id.0).ops[slot]
    }

    /// Sets where an op came from.
    #[track_caller]
    pub fn set_location(&mut self, op: OpId, location: Location) {
        self.record_mut(op).location = location;
    }

    /// Sets or removes the property with this name, or else a discardable attribute.
    #[track_caller]
    pub fn set_attribute(&mut self, op: OpId, name: impl Into<Name>, value: Option<Attribute>) {
        let (name, view) = (name.into(), self.op(op));
        match view.name().property_names().iter().position(|&declared| declared == name) {
            Some(slot) => self.set_property(op, slot, value),
            None => self.set_discardable_attributes(op, view.discardable_attributes().with(name, value)),
        }
    }

    /// Sets a property by its position in the spec.
    #[doc(hidden)]
    #[track_caller]
    pub fn set_property(&mut self, op: OpId, slot: usize, value: Option<Attribute>) {
        let record = self.record_mut(op);
        record.shell = record.shell.with_property(slot, value);
    }

    /// Replaces all discardable attributes.
    #[track_caller]
    pub fn set_discardable_attributes(&mut self, op: OpId, attributes: Dictionary) {
        let record = self.record_mut(op);
        record.shell = record.shell.with_attributes(attributes);
    }

    /// Makes one operand another value.
    #[track_caller]
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.op(op).operand(index);
        assert_same_arena(self.value(value).id().0, op.0.body());
        let slot = self.op(op).record().first_operand + index as u32;
        self.body_mut(op.0).retarget(Target::Value, slot, value.0.slot);
    }

    /// Makes one successor another block.
    #[track_caller]
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        self.op(op).successor(index);
        assert_same_arena(self.block(block).id().0, op.0.body());
        let slot = self.op(op).record().successor_uses().start + index as u32;
        self.body_mut(op.0).retarget(Target::Block, slot, block.0.slot);
    }

    /// Replaces all operands. Segment sizes are left as they are.
    #[track_caller]
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) {
        for &value in values {
            assert_same_arena(self.value(value).id().0, op.0.body());
        }
        let old = *self.record_mut(op);
        let body = self.body_mut(op.0);
        (0..old.operand_count).for_each(|index| body.unlink_use(Target::Value, old.first_operand + index));
        let mut garbage = old.operand_count as usize;
        if values.len() <= old.operand_count as usize {
            garbage -= values.len();
            (old.first_operand..)
                .zip(values)
                .for_each(|(slot, value)| body.link_use(Target::Value, slot, value.0.slot));
        } else {
            let successors = old.successor_uses();
            let first = body.add_unlinked_uses(op.0.slot, successors.len() + values.len());
            let first_operand = first + successors.len() as u32;
            for (slot, new) in successors.clone().zip(first..) {
                body.unlink_use(Target::Block, slot);
                body.link_use(Target::Block, new, body.uses[slot as usize].target);
            }
            body.ops[op.0.slot as usize].first_operand = first_operand;
            for (slot, value) in (first_operand..).zip(values) {
                body.link_use(Target::Value, slot, value.0.slot);
            }
            garbage += successors.len();
        }
        body.ops[op.0.slot as usize].operand_count = values.len() as u32;
        body.discard(garbage);
    }

    /// Replaces the operands of the group at this position in the `.td`, and keeps the segment sizes right.
    #[track_caller]
    pub fn set_operand_group(&mut self, id: OpId, group: usize, values: &[ValueId]) {
        let op = self.op(id);
        let mut operands = op.operands().ids();
        operands.splice(op.operand_group(group).range(), values.iter().copied());
        if let (Some(slot), Some(spec)) = (op.name().operand_segments_slot(), op.name().spec()) {
            let size = |index: usize| if index == group { values.len() } else { op.operand_group(index).len() };
            let sizes: Vec<usize> = (0..spec.operands.len()).map(size).collect();
            self.set_property(id, slot, Some(super::state::segment_sizes(&sizes)));
        }
        self.set_operands(id, &operands);
    }

    /// Changes the type of a result or a block argument.
    #[track_caller]
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        let slot = self.value(value).slot();
        self.body_mut(value.0).values[slot].ty = ty;
    }

    /// Makes every use of `from` a use of `to`.
    #[track_caller]
    pub fn replace_all_uses(&mut self, from: ValueId, to: ValueId) {
        assert_same_arena(self.value(from).id().0, self.value(to).id().0.body());
        self.body_mut(from.0).retarget_all(Target::Value, from.0.slot, to.0.slot);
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

    /// A value with no definition, usable where `near` is, for a reader that meets a use first. The reader replaces it.
    #[doc(hidden)]
    #[track_caller]
    pub fn create_placeholder(&mut self, near: BlockId, ty: Type) -> ValueId {
        let key = self.block(near).id().0;
        let body = self.body_mut(key);
        let slot = body.add_value(ty, NONE, 0);
        ValueId(body.key(Kind::Value, slot))
    }

    /// Reorders a value's uses: the one that is at position `i` now goes to `positions[i]`, which is a permutation.
    #[doc(hidden)]
    pub fn permute_uses(&mut self, value: ValueId, positions: &[usize]) {
        let first = self.value(value).record().first_use;
        let body = self.body_mut(value.0);
        let slots = std::iter::successors(linked(first), |&slot| linked(body.uses[slot as usize].next));
        let mut placed: Vec<(usize, u32)> = positions.iter().copied().zip(slots).collect();
        sort::ascending(&mut placed);
        placed.iter().rev().for_each(|&(_, slot)| body.retarget(Target::Value, slot, value.0.slot));
    }
}
