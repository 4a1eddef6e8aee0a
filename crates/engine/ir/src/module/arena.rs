//! The arena of one isolated region. Links inside it are bare slots; no use crosses from one arena to another.
//!
//! An op with two operands and one result takes 48 + 2 × 16 + 16 bytes.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Shell;
use super::id::{Key, Kind};
use super::reuse::Reuse;
use crate::{Location, Type};

/// No link.
pub(super) const NONE: u32 = u32::MAX;
/// In place of a parent: the record has been erased.
pub(super) const ERASED: u32 = u32::MAX - 1;
/// In place of a block's region: the isolated region that owns the arena.
pub(super) const OWNER: u32 = u32::MAX - 2;
/// Marks a value's index as that of a block argument.
pub(super) const ARGUMENT: u32 = 1 << 31;

/// The gap between the order numbers of appended ops.
const ORDER_STRIDE: u32 = 256;

/// A larger arena is left as it is, since copying it would double it for a moment.
const MAX_COMPACTED_OPS: usize = 1 << 15;

thread_local! {
    static SPARE: Cell<ArenaData> = Cell::default();
}

#[derive(Default)]
pub(super) struct ArenaData {
    pub index: u32,
    /// The stamp of every slot. It is zero while the arena is vacant, and once it has been swept.
    pub stamp: u32,
    /// The arena and slot of the region that owns this arena.
    pub owner: Option<(u32, u32)>,
    pub ops: Vec<OpRecord>,
    pub values: Vec<ValueRecord>,
    pub uses: Vec<UseRecord>,
    pub blocks: Vec<BlockRecord>,
    pub regions: Vec<RegionRecord>,
    /// For each op with regions: their count, then their slots.
    pub region_lists: Vec<u32>,
    /// Whether it has held an op that is not isolated, but is or may be a symbol table.
    pub has_open_tables: bool,
    /// About how many records have been erased since the last sweep.
    pub garbage: usize,
    /// With this much garbage, it is worth asking whether to sweep.
    pub next_check: usize,
    pub reuse: Option<Box<Reuse>>,
}

#[derive(Clone, Copy)]
pub(super) struct OpRecord {
    pub shell: Shell,
    pub location: Location,
    pub block: u32,
    pub previous: u32,
    pub next: u32,
    /// Increases along the block.
    pub order: u32,
    /// The successors' uses end here, and the operands' start.
    pub first_operand: u32,
    pub operand_count: u32,
    pub first_result: u32,
    pub region_list: u32,
}

#[derive(Clone, Copy)]
pub(super) struct ValueRecord {
    pub ty: Type,
    pub first_use: u32,
    /// An op; a block if `index` has [`ARGUMENT`]; [`NONE`] for a placeholder.
    pub owner: u32,
    pub index: u32,
}

/// An operand or a successor, in the list of its target's uses. The newest use is first, as in MLIR.
#[derive(Clone, Copy)]
pub(super) struct UseRecord {
    pub target: u32,
    pub user: u32,
    pub previous: u32,
    pub next: u32,
}

#[derive(Clone)]
pub(super) struct BlockRecord {
    pub region: u32,
    pub previous: u32,
    pub next: u32,
    pub first_op: u32,
    pub last_op: u32,
    pub first_use: u32,
    pub arguments: Vec<(u32, Location)>,
}

#[derive(Clone, Copy)]
pub(super) struct RegionRecord {
    pub op: u32,
    pub index: u32,
    /// Slots in the arena `inner`, if the region is isolated.
    pub first_block: u32,
    pub last_block: u32,
    pub inner: u32,
    pub is_isolated: bool,
}

const _: () = assert!(size_of::<OpRecord>() <= 48 && size_of::<ValueRecord>() == 16 && size_of::<UseRecord>() == 16);

impl OpRecord {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.block != ERASED
    }

    #[inline]
    pub fn successor_uses(&self) -> std::ops::Range<u32> {
        self.first_operand - self.shell.0.successor_count..self.first_operand
    }
}

impl ValueRecord {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.owner != ERASED
    }
}

impl BlockRecord {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.region != ERASED
    }
}

impl RegionRecord {
    #[inline]
    pub fn is_live(&self) -> bool {
        self.op != ERASED
    }
}

/// What a use refers to.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Value,
    Block,
}

/// Never zero.
pub(super) fn new_stamp() -> u32 {
    static STAMPS: AtomicU32 = AtomicU32::new(0);
    STAMPS.fetch_add(1, Ordering::Relaxed).wrapping_add(1).max(1)
}

/// A link, or `None` for [`NONE`].
#[inline]
pub(super) fn linked(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}

#[inline(always)]
pub(super) fn push<T>(records: &mut Vec<T>, record: T) -> u32 {
    if records.len() == records.capacity() {
        grow(records);
    }
    let slot = records.len();
    // Told so, the compiler leaves out the second way of growing.
    assert!(slot != records.capacity());
    records.push(record);
    slot as u32
}

/// An arena that was cut to its size is usually wanted for only a few more records.
#[cold]
fn grow<T>(records: &mut Vec<T>) {
    assert!(records.len() < ARGUMENT as usize / 2, "an isolated region holds fewer than 2^30 ops, values and uses");
    let was_cut = records.len() > 8 && !records.len().is_power_of_two();
    records.reserve_exact(if was_cut { records.len() / 4 + 4 } else { records.len().max(4) });
}

impl ArenaData {
    pub fn new(index: u32, owner: Option<(u32, u32)>) -> Self {
        Self { index, stamp: new_stamp(), owner, ..Self::default() }
    }

    /// A copy in which no id of the original is valid.
    pub fn duplicate(&self) -> Self {
        Self {
            index: self.index,
            stamp: if self.identity() == 0 { 0 } else { new_stamp() },
            owner: self.owner,
            ops: self.ops.clone(),
            values: self.values.clone(),
            uses: self.uses.clone(),
            blocks: self.blocks.clone(),
            regions: self.regions.clone(),
            region_lists: self.region_lists.clone(),
            has_open_tables: self.has_open_tables,
            garbage: self.garbage + self.free_count(),
            next_check: 0,
            reuse: None,
        }
    }

    /// The stamp that it was made with; zero while it is vacant.
    pub fn identity(&self) -> u32 {
        self.reuse.as_ref().map_or(self.stamp, |reuse| reuse.first_stamp)
    }

    #[inline]
    pub fn stamp_of(&self, kind: Kind, slot: u32) -> u32 {
        if self.stamp != 0 { self.stamp } else { self.stamp_after_sweep(kind, slot) }
    }

    #[inline]
    pub fn key(&self, kind: Kind, slot: u32) -> Key {
        Key::new(self.index, self.stamp_of(kind, slot), slot)
    }

    /// Whether `key` is that of what is, or was last, in its slot.
    #[inline]
    pub fn knows(&self, kind: Kind, key: Key) -> bool {
        self.stamp == key.stamp() || self.stamp_after_sweep(kind, key.slot) == key.stamp()
    }

    #[inline]
    pub fn regions_of(&self, op: u32) -> &[u32] {
        self.regions_in(&self.ops[op as usize])
    }

    #[inline]
    pub fn regions_in(&self, op: &OpRecord) -> &[u32] {
        match linked(op.region_list) {
            Some(start) => &self.region_lists[start as usize + 1..][..self.region_lists[start as usize] as usize],
            None => &[],
        }
    }

    #[inline]
    pub fn add_value(&mut self, ty: Type, owner: u32, index: u32) -> u32 {
        self.add(Kind::Value, |data| &mut data.values, ValueRecord { ty, first_use: NONE, owner, index })
    }

    pub fn add_region(&mut self, is_isolated: bool) -> u32 {
        let record = RegionRecord { op: NONE, index: 0, first_block: NONE, last_block: NONE, inner: NONE, is_isolated };
        self.add(Kind::Region, |data| &mut data.regions, record)
    }

    #[inline]
    fn head(&mut self, kind: Target, target: u32) -> &mut u32 {
        match kind {
            Target::Value => &mut self.values[target as usize].first_use,
            Target::Block => &mut self.blocks[target as usize].first_use,
        }
    }

    #[inline(always)]
    pub fn add_use(&mut self, kind: Target, user: u32, target: u32) {
        let slot = self.uses.len() as u32;
        let next = std::mem::replace(self.head(kind, target), slot);
        if let Some(next) = self.uses.get_mut(next as usize) {
            next.previous = slot;
        }
        push(&mut self.uses, UseRecord { target, user, previous: NONE, next });
    }

    #[inline]
    pub fn link_use(&mut self, kind: Target, slot: u32, target: u32) {
        let next = std::mem::replace(self.head(kind, target), slot);
        let record = &mut self.uses[slot as usize];
        (record.target, record.previous, record.next) = (target, NONE, next);
        if next != NONE {
            self.uses[next as usize].previous = slot;
        }
    }

    #[inline]
    pub fn unlink_use(&mut self, kind: Target, slot: u32) {
        let UseRecord { target, previous, next, .. } = self.uses[slot as usize];
        debug_assert!(previous != NONE || *self.head(kind, target) == slot, "the use is in its target's list");
        match linked(previous) {
            Some(previous) => self.uses[previous as usize].next = next,
            None => *self.head(kind, target) = next,
        }
        if next != NONE {
            self.uses[next as usize].previous = previous;
        }
    }

    pub fn retarget(&mut self, kind: Target, slot: u32, target: u32) {
        self.unlink_use(kind, slot);
        self.link_use(kind, slot, target);
    }

    pub fn retarget_all(&mut self, kind: Target, from: u32, to: u32) {
        while let Some(slot) = linked(*self.head(kind, from)).filter(|_| from != to) {
            self.retarget(kind, slot, to);
        }
    }

    pub fn unlink_uses_of(&mut self, op: u32) {
        let record = self.ops[op as usize];
        record.successor_uses().for_each(|slot| self.unlink_use(Target::Block, slot));
        (0..record.operand_count).for_each(|index| self.unlink_use(Target::Value, record.first_operand + index));
    }

    /// Puts `op` in `block` before `next`, or at the end.
    #[inline(always)]
    pub fn link_op(&mut self, op: u32, block: u32, next: u32) {
        debug_assert!(self.ops[op as usize].block == NONE, "the op is in no block");
        debug_assert!(self.blocks[block as usize].is_live());
        debug_assert!(next == NONE || self.ops[next as usize].block == block);
        let previous = match linked(next) {
            Some(next) => std::mem::replace(&mut self.ops[next as usize].previous, op),
            None => std::mem::replace(&mut self.blocks[block as usize].last_op, op),
        };
        match linked(previous) {
            Some(previous) => self.ops[previous as usize].next = op,
            None => self.blocks[block as usize].first_op = op,
        }
        let record = &mut self.ops[op as usize];
        (record.block, record.previous, record.next) = (block, previous, next);
        let last_order = linked(previous).map_or(0, |previous| self.ops[previous as usize].order);
        match last_order.checked_add(2 * ORDER_STRIDE) {
            Some(_) if next == NONE => self.ops[op as usize].order = last_order + ORDER_STRIDE,
            _ => self.assign_order(op),
        }
        let order = |op: u32| self.ops[op as usize].order;
        debug_assert!(linked(previous).map_or(0, order) < order(op) && (next == NONE || order(op) < order(next)));
    }

    pub fn unlink_op(&mut self, op: u32) {
        let OpRecord { block, previous, next, .. } = self.ops[op as usize];
        debug_assert!(block != ERASED);
        if block == NONE {
            return;
        }
        match linked(previous) {
            Some(previous) => self.ops[previous as usize].next = next,
            None => self.blocks[block as usize].first_op = next,
        }
        match linked(next) {
            Some(next) => self.ops[next as usize].previous = previous,
            None => self.blocks[block as usize].last_op = previous,
        }
        let record = &mut self.ops[op as usize];
        (record.block, record.previous, record.next) = (NONE, NONE, NONE);
    }

    /// Numbers a newly linked op. Where there is no gap, it spreads out a window of neighbours, doubled until it is
    /// sparse enough that the same work is not needed again soon.
    fn assign_order(&mut self, op: u32) {
        let (mut first, mut last, mut count) = (op, op, 1u32);
        loop {
            let (before, after) = (self.ops[first as usize].previous, self.ops[last as usize].next);
            let low = linked(before).map_or(0, |before| self.ops[before as usize].order);
            let high = linked(after).map_or(u32::MAX, |after| self.ops[after as usize].order);
            let step = ((high - low) / (count + 1)).min(ORDER_STRIDE);
            if step > count.ilog2() * 4 || (before == NONE && after == NONE) {
                for position in 1..=count {
                    self.ops[first as usize].order = low + step * position;
                    first = self.ops[first as usize].next;
                }
                return;
            }
            let reach = count;
            for _ in 0..reach {
                if let Some(before) = linked(self.ops[first as usize].previous) {
                    (first, count) = (before, count + 1);
                }
                if let Some(after) = linked(self.ops[last as usize].next) {
                    (last, count) = (after, count + 1);
                }
            }
        }
    }

    /// Moves the records to allocations of their exact size, and leaves the roomy ones for this thread's next arena,
    /// which then need not grow step by step.
    pub fn compact(&mut self) {
        fn exact<T>(records: &mut Vec<T>) -> Vec<T> {
            let mut roomy = std::mem::replace(records, Vec::with_capacity(records.len()));
            records.append(&mut roomy);
            roomy
        }
        if self.ops.len() <= MAX_COMPACTED_OPS {
            SPARE.set(ArenaData {
                ops: exact(&mut self.ops),
                values: exact(&mut self.values),
                uses: exact(&mut self.uses),
                blocks: exact(&mut self.blocks),
                regions: exact(&mut self.regions),
                region_lists: exact(&mut self.region_lists),
                ..ArenaData::default()
            });
        }
    }

    /// The reverse of [`compact`](Self::compact), before much is added.
    pub fn expand(&mut self) {
        fn roomy<T>(records: &mut Vec<T>, mut spare: Vec<T>) {
            if spare.capacity() > records.capacity() {
                spare.append(records);
                *records = spare;
            }
        }
        let ArenaData { ops, values, uses, blocks, .. } = SPARE.take();
        roomy(&mut self.ops, ops);
        roomy(&mut self.values, values);
        roomy(&mut self.uses, uses);
        roomy(&mut self.blocks, blocks);
    }

    /// A new arena for an isolated region.
    pub fn owned_by(owner: (u32, u32)) -> Self {
        let Self { stamp, owner, .. } = Self::new(0, Some(owner));
        Self { stamp, owner, ..SPARE.take() }
    }
}
