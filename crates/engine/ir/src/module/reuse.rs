//! Giving the slots of erased records to new ones, so that an arena that is edited for ever stops growing.
//!
//! Erasing only counts. Once most of an arena is garbage, a sweep lists the runs of free slots and takes a new stamp,
//! which goes in the ids of whatever is put there. So an old id never names a new record, and records need no field for
//! it. Most arenas are never swept, and pay for none of this.

use std::collections::BinaryHeap;

use super::body::{Body, NONE, UseRecord, ValueRecord, linked, new_stamp, push};
use super::id::Kind;

/// An arena with less garbage than this is never swept.
const LEAST_GARBAGE: usize = 1024;

/// The length and the start of each run of free slots.
#[derive(Clone, Default)]
pub(super) struct FreeRuns(BinaryHeap<(u32, u32)>);

impl FreeRuns {
    fn new(is_free: impl Iterator<Item = bool>) -> Self {
        let mut runs: Vec<(u32, u32)> = Vec::new();
        for (slot, _) in (0..).zip(is_free).filter(|&(_, is_free)| is_free) {
            match runs.last_mut() {
                Some((length, start)) if *start + *length == slot => *length += 1,
                _ => runs.push((1, slot)),
            }
        }
        Self(runs.into())
    }

    fn count(&self) -> usize {
        self.0.iter().map(|&(length, _)| length as usize).sum()
    }

    /// The start of `count` slots in a row.
    fn take(&mut self, count: u32) -> Option<u32> {
        let mut longest = self.0.peek_mut().filter(|longest| count > 0 && longest.0 >= count)?;
        let (length, start) = *longest;
        *longest = (length - count, start + count);
        Some(start)
    }
}

/// What an arena that has been swept knows of its slots.
#[derive(Default)]
pub(super) struct Reuse {
    /// The stamp of the slots that are in their first use.
    pub first_stamp: u32,
    /// The stamp of the last sweep.
    pub last_stamp: u32,
    /// By [`Kind`], the stamp of each slot that there was at the last sweep.
    stamps: [Vec<u32>; 4],
    free: [FreeRuns; 4],
    free_uses: FreeRuns,
    free_lists: FreeRuns,
    free_count: usize,
}

/// Puts `new` in free slots that start at `start`, or else at the end. Returns where they start.
fn place<T>(records: &mut Vec<T>, start: Option<u32>, new: impl Iterator<Item = T>) -> u32 {
    let Some(start) = start else {
        let end = records.len() as u32;
        new.for_each(|record| _ = push(records, record));
        return end;
    };
    records[start as usize..].iter_mut().zip(new).for_each(|(old, new)| *old = new);
    start
}

impl Body {
    /// The stamp in the id of a slot, for an arena that has been swept or is vacant.
    #[cold]
    #[inline(never)]
    pub fn stamp_after_sweep(&self, kind: Kind, slot: u32) -> u32 {
        let Some(reuse) = &self.reuse else { return self.stamp };
        reuse.stamps[kind as usize].get(slot as usize).copied().unwrap_or(reuse.first_stamp)
    }

    /// Takes `count` free slots in a row, if there are any, and gives them new ids.
    #[inline]
    pub fn take_free(&mut self, kind: Kind, count: u32) -> Option<u32> {
        let reuse = self.reuse.as_mut()?;
        let start = reuse.free[kind as usize].take(count)?;
        let stamps = &mut reuse.stamps[kind as usize][start as usize..][..count as usize];
        debug_assert!(!stamps.contains(&reuse.last_stamp), "a slot is given out once for each sweep");
        stamps.fill(reuse.last_stamp);
        reuse.free_count -= count as usize;
        Some(start)
    }

    /// Stores one record of a kind that has ids.
    #[inline]
    pub fn add<T>(&mut self, kind: Kind, records: impl FnOnce(&mut Self) -> &mut Vec<T>, record: T) -> u32 {
        let free = self.take_free(kind, 1);
        place(records(self), free, std::iter::once(record))
    }

    /// Stores the results of an op, and returns the slot of the first.
    pub fn add_results(&mut self, op: u32, types: &[crate::Type]) -> u32 {
        let free = self.take_free(Kind::Value, types.len() as u32);
        let records = (0..).zip(types).map(|(index, &ty)| ValueRecord { ty, first_use: NONE, owner: op, index });
        place(&mut self.values, free, records)
    }

    fn take_unnamed(&mut self, runs: impl FnOnce(&mut Reuse) -> &mut FreeRuns, count: usize) -> Option<u32> {
        let reuse = self.reuse.as_mut()?;
        let start = runs(reuse).take(count as u32)?;
        reuse.free_count -= count;
        Some(start)
    }

    /// Makes `count` uses in a row that are yet to be linked, and returns the slot of the first.
    pub fn add_unlinked_uses(&mut self, user: u32, count: usize) -> u32 {
        let free = self.take_unnamed(|reuse| &mut reuse.free_uses, count);
        let record = UseRecord { target: NONE, user, previous: NONE, next: NONE };
        place(&mut self.uses, free, std::iter::repeat_n(record, count))
    }

    /// Makes a list for `count` regions that is yet to be filled, and returns where it starts.
    pub fn add_region_list(&mut self, count: usize) -> u32 {
        let free = self.take_unnamed(|reuse| &mut reuse.free_lists, count + 1);
        place(&mut self.region_lists, free, std::iter::once(count as u32).chain(std::iter::repeat_n(NONE, count)))
    }

    /// Notes that so many records have become garbage.
    #[inline]
    pub fn discard(&mut self, count: usize) {
        self.garbage += count;
        if self.garbage > self.next_check.max(LEAST_GARBAGE) {
            self.sweep_if_due();
        }
    }

    #[cold]
    fn sweep_if_due(&mut self) {
        let total = self.ops.len()
            + self.values.len()
            + self.uses.len()
            + self.blocks.len()
            + self.regions.len()
            + self.region_lists.len();
        let live = total.saturating_sub(self.garbage + self.free_count());
        // A pass that replaces every op once or twice, as lowering does, stays below this.
        if self.garbage > 3 * live {
            self.sweep();
        }
        // A sweep reads every slot, the free ones too, so erasures must first pay for it.
        self.next_check = self.garbage + total / 16;
    }

    pub fn free_count(&self) -> usize {
        self.reuse.as_ref().map_or(0, |reuse| reuse.free_count)
    }

    fn sweep(&mut self) {
        let mut is_free_use = vec![true; self.uses.len()];
        let mut is_free_list = vec![true; self.region_lists.len()];
        for op in self.ops.iter().filter(|op| op.is_live()) {
            is_free_use[op.successor_uses().start as usize..(op.first_operand + op.operand_count) as usize].fill(false);
            if let Some(start) = linked(op.region_list) {
                is_free_list[start as usize..][..=self.regions_in(op).len()].fill(false);
            }
        }
        let first_stamp = self.identity();
        let mut reuse = self.reuse.take().unwrap_or_default();
        reuse.first_stamp = first_stamp;
        reuse.last_stamp = new_stamp();
        // Invalid IR may still use what has been erased, and must not come to use something else.
        reuse.free = [
            FreeRuns::new(self.ops.iter().map(|op| !op.is_live())),
            FreeRuns::new(self.values.iter().map(|value| !value.is_live() && value.first_use == NONE)),
            FreeRuns::new(self.blocks.iter().map(|block| !block.is_live() && block.first_use == NONE)),
            FreeRuns::new(self.regions.iter().map(|region| !region.is_live())),
        ];
        reuse.free_uses = FreeRuns::new(is_free_use.into_iter());
        reuse.free_lists = FreeRuns::new(is_free_list.into_iter());
        reuse.free_count = reuse.free.iter().chain([&reuse.free_uses, &reuse.free_lists]).map(FreeRuns::count).sum();
        let counts = [self.ops.len(), self.values.len(), self.blocks.len(), self.regions.len()];
        for (stamps, count) in reuse.stamps.iter_mut().zip(counts) {
            stamps.resize(count, first_stamp);
        }
        self.reuse = Some(reuse);
        self.stamp = 0;
        self.garbage = 0;
    }
}
