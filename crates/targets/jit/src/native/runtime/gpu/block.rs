//! Running the threads of one block in turn, and carrying out what they wait for.
//!
//! Of the lanes of a subgroup, those that are earliest in the program go on first. So lanes that a branch has parted
//! meet again after it, as they do on a device.

use std::cell::RefCell;
use std::ops::Range;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult};
use hashbrown::HashMap;
use smallvec::SmallVec;

use super::launch::Launch;
use super::thread::{self, Combine, Operation, Slot, Wait};
use super::{SUBGROUP_SIZE, spell};

const STACK_BYTES: usize = 1 << 20;
/// Every byte of what is undefined. It makes a NaN of a float, and -1 of an integer.
const POISON: u8 = 0xff;

#[derive(Clone, Copy)]
#[repr(C, align(128))]
struct Line([u8; 128]);

/// A `memref<?xi8>`.
#[repr(C)]
pub(super) struct Descriptor {
    pointers: [*mut Line; 2],
    offset: usize,
    size: usize,
    stride: usize,
}

struct SharedBuffer {
    descriptor: Descriptor,
    _lines: Vec<Line>,
}

pub(super) struct Block<'a> {
    pub(super) launch: &'a Launch,
    pub(super) id: [usize; 3],
    shared: RefCell<HashMap<usize, SharedBuffer>>,
}

impl<'a> Block<'a> {
    pub(super) fn new(launch: &'a Launch, id: [usize; 3]) -> Self {
        Self { launch, id, shared: RefCell::default() }
    }

    /// The descriptor is good until the next call.
    pub(super) fn shared_buffer(&self, buffer: usize, size: usize) -> *const Descriptor {
        let allocate = || {
            let mut lines = vec![Line([POISON; 128]); size.div_ceil(size_of::<Line>())];
            let descriptor = Descriptor { pointers: [lines.as_mut_ptr(); 2], offset: 0, size, stride: 1 };
            SharedBuffer { descriptor, _lines: lines }
        };
        &raw const self.shared.borrow_mut().entry(buffer).or_insert_with(allocate).descriptor
    }

    pub(super) fn run(&self, stacks: &mut Vec<DefaultStack>) -> Result<(), String> {
        let count = self.launch.sizes.thread_count();
        let mut scheduler = Scheduler { block: self, stacks, threads: (0..count).map(|_| None).collect() };
        let subgroups = || (0..count).step_by(SUBGROUP_SIZE).map(|first| first..count.min(first + SUBGROUP_SIZE));
        for lanes in subgroups() {
            lanes.clone().try_for_each(|number| scheduler.start(number))?;
            scheduler.settle(lanes)?;
        }
        while scheduler.meet()? {
            for lanes in subgroups() {
                lanes.clone().for_each(|number| scheduler.resume(number));
                scheduler.settle(lanes)?;
            }
        }
        Ok(())
    }
}

/// A thread of compiled code, whose frames cannot be unwound.
struct Fiber(Option<Coroutine<(), Wait, (), DefaultStack>>);

impl Drop for Fiber {
    fn drop(&mut self) {
        if let Some(coroutine) = &mut self.0 {
            // SAFETY: nothing refers to its stack, and what its frames own is only leaked.
            unsafe { coroutine.force_reset() };
        }
    }
}

struct Scheduler<'a> {
    block: &'a Block<'a>,
    stacks: &'a mut Vec<DefaultStack>,
    /// Those that have started, and have not ended.
    threads: Vec<Option<(Fiber, Wait)>>,
}

impl Scheduler<'_> {
    fn start(&mut self, number: usize) -> Result<(), String> {
        let stack = self.stacks.pop().map_or_else(|| DefaultStack::new(STACK_BYTES), Ok);
        let stack = stack.map_err(|error| format!("error: cannot make a stack for a thread of a kernel: {error}"))?;
        let block = self.block;
        // SAFETY: the coroutine goes with the scheduler, which the block outlives.
        let coroutine =
            unsafe { Coroutine::with_stack_unchecked(stack, move |yielder, ()| thread::run(block, number, yielder)) };
        self.advance(number, Fiber(Some(coroutine)));
        Ok(())
    }

    fn resume(&mut self, number: usize) {
        if let Some((fiber, _)) = self.threads[number].take() {
            self.advance(number, fiber);
        }
    }

    fn advance(&mut self, number: usize, mut fiber: Fiber) {
        match fiber.0.as_mut().map(|coroutine| coroutine.resume(())) {
            Some(CoroutineResult::Yield(wait)) => self.threads[number] = Some((fiber, wait)),
            _ => self.stacks.extend(fiber.0.take().map(Coroutine::into_stack)),
        }
    }

    fn waits(&self, numbers: Range<usize>) -> impl Iterator<Item = (usize, &Wait)> {
        numbers.filter_map(|number| Some((number, &self.threads[number].as_ref()?.1)))
    }

    /// Runs a subgroup until each of its lanes has ended, or waits for the whole block.
    fn settle(&mut self, lanes: Range<usize>) -> Result<(), String> {
        loop {
            let is_for_block =
                |wait: &Wait| matches!(wait.operation, Operation::Barrier | Operation::BlockReduce { .. });
            let waits = self.waits(lanes.clone()).map(|(_, wait)| wait).filter(|wait| !is_for_block(wait));
            let Some(earliest) = waits.min_by_key(|wait| &wait.position) else { return Ok(()) };
            let mut active = [None; SUBGROUP_SIZE];
            let mut first_absent = None;
            for (number, wait) in self.waits(lanes.clone()) {
                if wait.position == earliest.position {
                    active[number - lanes.start] = Some(wait.operation);
                } else {
                    first_absent = first_absent.or(Some(number - lanes.start));
                }
            }
            if let Err(problem) = carry_out(&active, first_absent) {
                let (subgroup, block) = (lanes.start / SUBGROUP_SIZE, spell(self.block.id));
                return Err(earliest.site.error(format!("{problem}, in subgroup {subgroup} of block {block}")));
            }
            for (number, _) in lanes.clone().zip(active).filter(|(_, operation)| operation.is_some()) {
                self.resume(number);
            }
        }
    }

    /// Carries out what the whole block waits for. It is false once all threads have ended.
    fn meet(&self) -> Result<bool, String> {
        let count = self.threads.len();
        let Some((_, first)) = self.waits(0..count).next() else { return Ok(false) };
        let arrived = self.waits(0..count).filter(|(_, wait)| wait.position == first.position).count();
        if arrived < count {
            let others = match count - self.waits(0..count).count() {
                0 => "wait elsewhere",
                ended if ended == count - arrived => "have ended",
                _ => "have ended or wait elsewhere",
            };
            let block = spell(self.block.id);
            let problem =
                format!("is reached by only {arrived} of the {count} threads of block {block}; the others {others}");
            return Err(first.site.error(problem));
        }
        if let Operation::BlockReduce { combine, .. } = first.operation {
            reduce(self.waits(0..count).filter_map(|(_, wait)| slot_of(wait.operation)), combine);
        }
        Ok(true)
    }
}

fn slot_of(operation: Operation) -> Option<Slot> {
    match operation {
        Operation::BlockReduce { slot, .. }
        | Operation::Exchange { slot, .. }
        | Operation::SubgroupReduce { slot, .. } => Some(slot),
        Operation::Barrier | Operation::Converge => None,
    }
}

/// `active` has the lanes that are at one op. `first_absent` is the first that waits at another.
fn carry_out(active: &[Option<Operation>; SUBGROUP_SIZE], first_absent: Option<usize>) -> Result<(), String> {
    let slot = |lane: usize| active.get(lane).copied().flatten().and_then(slot_of);
    match active.iter().flatten().next() {
        Some(&Operation::SubgroupReduce { combine, size, stride, .. }) => {
            let within = (size - 1) * stride;
            for first in (0..SUBGROUP_SIZE).filter(|lane| lane & within == 0) {
                reduce((0..size).filter_map(|step| slot(first + step * stride)), combine);
            }
            Ok(())
        }
        Some(Operation::Exchange { .. }) => exchange(active, first_absent),
        _ => Ok(()),
    }
}

fn exchange(active: &[Option<Operation>; SUBGROUP_SIZE], first_absent: Option<usize>) -> Result<(), String> {
    // SAFETY: a slot is on the stack of a thread that is suspended.
    let read =
        |slot: Slot| SmallVec::<[u8; 16]>::from_slice(unsafe { std::slice::from_raw_parts(slot.address, slot.bytes) });
    let values = active.map(|operation| operation.and_then(slot_of).map(read));
    for &operation in active.iter().flatten() {
        let Operation::Exchange { slot, source, width } = operation else { continue };
        if width > SUBGROUP_SIZE {
            return Err(format!("has a width of {}, but a subgroup has {SUBGROUP_SIZE} lanes", width as i64));
        }
        if let Some(lane) = first_absent.filter(|&lane| lane < width) {
            return Err(format!("has a width of {width}, but lane {lane} does not reach it"));
        }
        let value = source.map_or(values.iter().flatten().next(), |lane| values.get(lane)?.as_ref());
        // SAFETY: as above, and the slots of one op have one size.
        unsafe {
            match value {
                Some(value) => slot.address.copy_from_nonoverlapping(value.as_ptr(), slot.bytes),
                None => slot.address.write_bytes(POISON, slot.bytes),
            }
        }
    }
    Ok(())
}

/// Combines the values from the first to the last, and gives the result to all.
fn reduce(slots: impl Iterator<Item = Slot>, combine: Combine) {
    let slots: SmallVec<[Slot; SUBGROUP_SIZE]> = slots.collect();
    let Some((total, others)) = slots.split_first() else { return };
    // SAFETY: the slots are on the stacks of suspended threads, and hold what `combine` was made for.
    unsafe {
        others.iter().for_each(|other| combine(total.address, other.address));
        others.iter().for_each(|other| other.address.copy_from_nonoverlapping(total.address, total.bytes));
    }
}
