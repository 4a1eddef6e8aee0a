//! A coroutine's frame: the memory that holds what must outlast a suspension.
//!
//! It starts as LLVM's does, with the resume function (null once finished), a destroy function, and the promise.

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{Block, Op, Result, Value};

use super::plan::{self, Plan};
use crate::native::layout::Layouts;

pub(super) const RESUME_OFFSET: i32 = 0;
pub(super) const DESTROY_OFFSET: i32 = 8;
pub(super) const HEADER_SIZE: u64 = 16;
const MAX_FRAME_SIZE: u64 = 1 << 30;

pub(super) struct Suspension<'a> {
    pub(super) op: Op<'a>,
    /// What is read back from the frame on resuming here.
    pub(super) live: Vec<Value<'a>>,
}

pub(super) struct Frame<'a> {
    pub(super) begin: Op<'a>,
    pub(super) size: u64,
    pub(super) alignment: u64,
    /// Where the index of the current suspension is.
    pub(super) state: u64,
    /// Where the list of heap allocas is.
    pub(super) alloca_list: u64,
    /// Where each of the plan's fixed allocas is.
    pub(super) allocas: Vec<u64>,
    pub(super) suspensions: Vec<Suspension<'a>>,
    pub(super) states: HashMap<Op<'a>, usize>,
    /// The values that outlast a suspension, and where each is.
    pub(super) saved: HashMap<Value<'a>, u64>,
    /// The values that get several definitions: the saved ones, and those that follow a suspension in its block.
    pub(super) variables: Vec<Value<'a>>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(plan: &Plan<'a>, begin: Op<'a>, layouts: &mut Layouts) -> Result<Self> {
        let ops = plan.blocks.iter().flat_map(|block| block.ops());
        let suspensions: Vec<_> =
            ops.filter(|&op| is_suspend(op)).map(|op| Suspension { op, live: Vec::new() }).collect();
        let mut frame = Self {
            begin,
            size: HEADER_SIZE,
            alignment: 8,
            state: 0,
            alloca_list: 0,
            allocas: vec![0; plan.fixed_allocas.len()],
            states: suspensions.iter().map(|suspension| suspension.op).zip(0..).collect(),
            suspensions,
            saved: HashMap::new(),
            variables: Vec::new(),
        };
        let promise = begin.operand(0).defining_op().and_then(|id| id.operands().get(1));
        let mut allocas: Vec<_> = plan.fixed_allocas.iter().enumerate().collect();
        allocas.sort_by_key(|(_, alloca)| Some(alloca.address) != promise);
        for (index, alloca) in allocas {
            frame.allocas[index] = frame.reserve(alloca.size, alloca.alignment);
        }
        frame.state = frame.reserve(4, 4);
        if plan.has_heap_allocas {
            frame.alloca_list = frame.reserve(8, 8);
        }
        frame.save_values(plan, layouts)?;
        frame.size = frame.size.next_multiple_of(frame.alignment);
        if frame.size > MAX_FRAME_SIZE {
            return Err(begin.error(format!("needs a frame that is larger than the limit of {MAX_FRAME_SIZE} bytes")));
        }
        Ok(frame)
    }

    fn reserve(&mut self, size: u64, alignment: u64) -> u64 {
        let offset = self.size.next_multiple_of(alignment);
        self.size = offset.saturating_add(size).min(2 * MAX_FRAME_SIZE);
        self.alignment = self.alignment.max(alignment);
        offset
    }

    fn save_values(&mut self, plan: &Plan<'a>, layouts: &mut Layouts) -> Result {
        let mut by_block: HashMap<Block<'a>, Vec<Op<'a>>> = HashMap::new();
        for suspension in &self.suspensions {
            by_block.entry(block_of(suspension.op)).or_default().push(suspension.op);
        }
        let mut needs_no_saving: HashSet<_> = plan.fixed_allocas.iter().map(|alloca| alloca.address).collect();
        needs_no_saving.insert(self.begin.result(0));
        for &block in &plan.blocks {
            let results = block.ops().filter(|&op| !plan::is_constant(op)).flat_map(Op::results);
            for value in block.arguments().chain(results).filter(|value| !needs_no_saving.contains(value)) {
                let crossed = crossed_suspensions(value, block, &by_block);
                let first_suspension = by_block.get(&block).map(|ops| ops[0]);
                let is_copied =
                    first_suspension.zip(value.defining_op()).is_some_and(|(first, op)| !op.is_before(first));
                if is_copied || !crossed.is_empty() {
                    self.variables.push(value);
                }
                if !crossed.is_empty() {
                    let owner = value.defining_op().unwrap_or(*plan.function);
                    let layout = layouts.of(value.ty()).map_err(|why| owner.error(why))?;
                    let offset = self.reserve(layout.size, layout.alignment.min(8));
                    self.saved.insert(value, offset);
                    crossed.iter().for_each(|op| self.suspensions[self.states[op]].live.push(value));
                }
            }
        }
        Ok(())
    }
}

pub(super) fn is_suspend(op: Op<'_>) -> bool {
    op.name().as_str() == "llvm.intr.coro.suspend"
}

fn block_of(op: Op<'_>) -> Block<'_> {
    op.block().expect("the op was found in a block")
}

/// The suspensions on the paths from a value's definition, which is in `home`, to its uses.
fn crossed_suspensions<'a>(
    value: Value<'a>,
    home: Block<'a>,
    suspensions: &HashMap<Block<'a>, Vec<Op<'a>>>,
) -> HashSet<Op<'a>> {
    let (mut crossed, mut live_out) = (HashSet::new(), HashSet::new());
    // Each entry is a block in which the value is live up to an op, or to the end.
    let mut stack: Vec<_> = value.users().map(|user| (block_of(user), Some(user))).collect();
    while let Some((block, end)) = stack.pop() {
        let start = value.defining_op().filter(|_| block == home);
        let is_between =
            |op: &Op<'a>| start.is_none_or(|start| start.is_before(*op)) && end.is_none_or(|end| op.is_before(end));
        crossed.extend(suspensions.get(&block).into_iter().flatten().copied().filter(is_between));
        if block != home {
            stack.extend(
                block.predecessors().filter(|&earlier| live_out.insert(earlier)).map(|earlier| (earlier, None)),
            );
        }
    }
    crossed
}
