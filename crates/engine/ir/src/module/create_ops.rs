//! Making ops.

use super::arena::{ArenaData, NONE, OpRecord, Target, ValueRecord, push};
use super::edit_ops::assert_same_arena;
use super::id::{Key, Kind};
use super::{BlockId, InsertionPoint, Module, OpId, OpState, RegionId, Shell, ValueId};
use crate::{Location, Type};

/// An op whose shell is known. It has as many result types and successors as the shell says.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct NewOp<'a> {
    pub shell: Shell,
    pub location: Location,
    pub result_types: &'a [Type],
    pub operands: &'a [ValueId],
    pub successors: &'a [BlockId],
}

impl ArenaData {
    /// As the end of [`Module::add_record`], in free slots.
    #[inline(never)]
    fn add_op_after_sweep(&mut self, record: OpRecord, new: NewOp<'_>) -> u32 {
        let slot = self.add(Kind::Op, |data| &mut data.ops, record);
        let first_use = self.add_unlinked_uses(slot, new.successors.len() + new.operands.len());
        let first_operand = first_use + new.successors.len() as u32;
        for (edge, successor) in (first_use..).zip(new.successors) {
            self.link_use(Target::Block, edge, successor.0.slot);
        }
        for (edge, operand) in (first_operand..).zip(new.operands) {
            self.link_use(Target::Value, edge, operand.0.slot);
        }
        let first_result = self.add_results(slot, new.result_types);
        self.ops[slot as usize] = OpRecord { first_operand, first_result, ..record };
        slot
    }
}

impl Module {
    /// Makes an op. It is not verified.
    ///
    /// # Panics
    /// If an operand, successor or region is from the other side of an op that is isolated from above.
    #[track_caller]
    pub fn create_op(&mut self, point: InsertionPoint, state: &OpState) -> OpId {
        let (block, next) = self.resolve(point);
        let op = self.create_unlinked(block.0.arena(), state);
        self.arena_data_mut(op.0).link_op(op.0.slot, block.0.slot, next);
        op
    }

    /// Makes an op that is in no block, and may use the values that an op in `near` may. [`move_op`](Self::move_op)
    /// inserts it. It counts as a user of its operands, so insert or erase it before a pass runs.
    #[track_caller]
    pub fn create_detached_op(&mut self, near: BlockId, state: &OpState) -> OpId {
        self.block(near);
        self.create_unlinked(near.0.arena(), state)
    }

    /// Makes an op with no region at the end of a block.
    #[doc(hidden)]
    #[track_caller]
    pub fn append_op(&mut self, block: BlockId, new: NewOp<'_>) -> OpId {
        self.block(block);
        let op = self.add_record(block.0.arena(), new);
        self.arena_data_mut(op.0).link_op(op.0.slot, block.0.slot, NONE);
        op
    }

    #[track_caller]
    #[inline]
    pub(super) fn create_unlinked(&mut self, arena: u32, state: &OpState) -> OpId {
        let OpState { location, ref result_types, ref operands, ref successors, .. } = *state;
        let shell = Shell::of(&self.cx, state);
        let op = self.add_record(arena, NewOp { shell, location, result_types, operands, successors });
        let declared = state.name().spec().map_or(&[][..], |spec| &spec.regions);
        let empty_regions = state.variadic_regions + declared.iter().filter(|region| !region.is_variadic).count();
        if empty_regions > 0 || !state.regions.is_empty() {
            self.give_regions(op, &state.regions, empty_regions);
        }
        op
    }

    #[track_caller]
    #[inline(always)]
    pub(super) fn add_record(&mut self, arena: u32, new: NewOp<'_>) -> OpId {
        let NewOp { shell, location, result_types, operands, successors } = new;
        assert!((result_types.len(), successors.len()) == (shell.0.result_count as _, shell.0.successor_count as _));
        let data = &self.arenas[arena as usize];
        for &operand in operands {
            if (operand.0.arena(), operand.0.stamp()) != (arena, data.stamp) || !data.values[operand.slot()].is_live() {
                assert_same_arena(self.value(operand).id().0, arena);
            }
        }
        for &successor in successors {
            assert_same_arena(self.block(successor).id().0, arena);
        }
        let data = &mut self.arenas[arena as usize];
        let record = OpRecord {
            shell,
            location,
            block: NONE,
            previous: NONE,
            next: NONE,
            order: 0,
            first_operand: (data.uses.len() + successors.len()) as u32,
            operand_count: operands.len() as u32,
            first_result: data.values.len() as u32,
            region_list: NONE,
        };
        if data.reuse.is_some() {
            let slot = data.add_op_after_sweep(record, new);
            return OpId(data.key(Kind::Op, slot));
        }
        let slot = push(&mut data.ops, record);
        for successor in successors {
            data.add_use(Target::Block, slot, successor.0.slot);
        }
        for operand in operands {
            data.add_use(Target::Value, slot, operand.0.slot);
        }
        for (index, &ty) in (0..).zip(result_types) {
            push(&mut data.values, ValueRecord { ty, first_use: NONE, owner: slot, index });
        }
        OpId(Key::new(arena, data.stamp, slot))
    }

    /// Gives a new op the `given` regions, or if there is none, `empty_count` empty ones.
    #[doc(hidden)]
    #[track_caller]
    pub fn give_regions(&mut self, op: OpId, given: &[RegionId], empty_count: usize) {
        let view = self.op(op);
        let is_isolated = view.flags().is_isolated;
        let is_open_table = !is_isolated && (view.flags().is_symbol_table || !view.name().is_registered());
        let count = if given.is_empty() { empty_count } else { given.len() };
        let data = self.arena_data_mut(op.0);
        data.has_open_tables |= is_open_table;
        let list = if count > 0 { data.add_region_list(count) } else { NONE };
        data.ops[op.0.slot as usize].region_list = list;
        for index in 0..count {
            let slot = match given.get(index) {
                Some(&given) => {
                    let region = self.region(given);
                    assert_same_arena(given.0, op.0.arena());
                    assert!(region.parent().is_none(), "the region belongs to another op");
                    assert!(region.is_isolated() == is_isolated, "the region was made for another kind of op");
                    given.0.slot
                }
                None => self.arena_data_mut(op.0).add_region(is_isolated),
            };
            let data = self.arena_data_mut(op.0);
            data.region_lists[list as usize + 1 + index] = slot;
            let record = &mut data.regions[slot as usize];
            (record.op, record.index) = (op.0.slot, index as u32);
        }
    }

    /// Drops the regions that [`create_op`](Self::create_op) supplied, for a reader whose input gave none.
    #[doc(hidden)]
    pub fn forget_regions(&mut self, op: OpId) {
        self.record_mut(op).region_list = NONE;
    }
}
