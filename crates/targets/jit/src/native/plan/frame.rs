//! A coroutine's frame: the memory that holds what must outlast a suspension.
//!
//! It starts as LLVM's does, with the resume function (null once finished), a destroy function, and the promise.

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::CoroSuspendOp;
use mlirs_ir::{Op, Result, Value};

use super::{Outline, Placer};
use crate::native::layout::Layouts;

pub(in crate::native) const RESUME_OFFSET: i32 = 0;
pub(in crate::native) const DESTROY_OFFSET: i32 = 8;
pub(in crate::native) const HEADER_SIZE: u64 = 16;
const MAX_FRAME_SIZE: u64 = 1 << 30;

pub(in crate::native) struct Frame<'a> {
    pub(in crate::native) size: u64,
    pub(in crate::native) alignment: u64,
    /// Where the number of the current suspension is.
    pub(in crate::native) state: u64,
    /// Where the list of heap allocas is.
    pub(in crate::native) alloca_list: u64,
    /// Where each fixed alloca is. The result of `coro.begin` is here too, at zero.
    pub(in crate::native) allocas: HashMap<Value<'a>, u64>,
    /// The number of each suspension.
    pub(in crate::native) states: HashMap<Op<'a>, u32>,
    /// The homes of the values that cross regions once the coroutine has been resumed.
    pub(in crate::native) saved: HashMap<Value<'a>, u64>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(
        outline: &Outline<'a>,
        begin: Op<'a>,
        crossing: &[Value<'a>],
        layouts: &mut Layouts,
    ) -> Result<Self> {
        let mut placer = Placer { size: HEADER_SIZE, alignment: 8 };
        let promise = begin.operand(0).defining_op().and_then(|id| id.operands().get(1));
        let mut fixed: Vec<_> = outline.fixed_allocas.iter().collect();
        fixed.sort_by_key(|alloca| Some(alloca.address) != promise);
        let mut allocas = HashMap::from([(begin.result(0), 0)]);
        allocas.extend(fixed.iter().map(|alloca| (alloca.address, placer.reserve(alloca.size, alloca.alignment))));
        let state = placer.reserve(4, 4);
        let alloca_list = if outline.has_heap_allocas { placer.reserve(8, 8) } else { 0 };
        let mut saved = HashMap::new();
        for &value in crossing {
            saved.insert(value, placer.reserve_value(value, outline.function, layouts)?);
        }
        let size = placer.size.next_multiple_of(placer.alignment);
        if size > MAX_FRAME_SIZE {
            return Err(begin.error(format!("needs a frame that is larger than the limit of {MAX_FRAME_SIZE} bytes")));
        }
        let ops = outline.blocks.iter().flat_map(|block| block.ops());
        let states = ops.filter(|op| op.is::<CoroSuspendOp>()).zip(0..).collect();
        Ok(Self { size, alignment: placer.alignment, state, alloca_list, allocas, states, saved })
    }
}
