//! What is decided about a function before it is translated: where its allocas live, and its coroutine frame.

use hashbrown::HashMap;
use mlirs_dialects::llvm::{AllocaOp, FuncOp};
use mlirs_ir::{Block, Op, Result, Value};

use super::frame::Frame;
use crate::native::abi::Convention;
use crate::native::layout::{self, Layouts};
use crate::native::{Attempt, constants};

/// A larger alloca goes to the heap.
const MAX_FIXED_ALLOCA: u64 = 1 << 20;

/// An alloca of a known size that runs at most once per call, so that one place serves.
pub(super) struct FixedAlloca<'a> {
    pub(super) address: Value<'a>,
    pub(super) size: u64,
    pub(super) alignment: u64,
}

pub(in crate::native) struct Plan<'a> {
    pub(super) function: FuncOp<'a>,
    pub(super) index: u32,
    pub(super) convention: Convention,
    pub(super) blocks: Vec<Block<'a>>,
    pub(super) positions: HashMap<Block<'a>, usize>,
    pub(super) fixed_allocas: Vec<FixedAlloca<'a>>,
    pub(super) has_heap_allocas: bool,
    pub(super) frame: Option<Frame<'a>>,
}

impl<'a> Plan<'a> {
    pub(in crate::native) fn new(function: FuncOp<'a>, index: u32, layouts: &mut Layouts) -> Result<Self> {
        let (op, signature) = (*function, function.signature());
        let result = signature.results().first().copied();
        let convention = Convention::new(signature.params().iter().copied(), result, &[op], layouts);
        let blocks: Vec<_> = op.region(0).blocks().collect();
        let mut plan = Self {
            function,
            index,
            convention: convention.map_err(|why| op.error(why))?,
            positions: blocks.iter().copied().zip(0..).collect(),
            blocks,
            fixed_allocas: Vec::new(),
            has_heap_allocas: false,
            frame: None,
        };
        let mut begin = None;
        for (block, may_repeat) in op.region(0).blocks().zip(plan.may_repeat()) {
            for op in block.ops() {
                if let Some(alloca) = op.downcast::<AllocaOp>() {
                    match fixed_alloca(alloca, layouts).map_err(|why| op.error(why))? {
                        Some(fixed) if !may_repeat => plan.fixed_allocas.push(fixed),
                        _ => plan.has_heap_allocas = true,
                    }
                } else if op.name().as_str() == "llvm.intr.coro.begin"
                    && (begin.replace(op).is_some() || !block.is_entry())
                {
                    return Err(op.error("can be compiled only once in a function, in its entry block"));
                }
            }
        }
        plan.frame = begin.map(|begin| Frame::new(&plan, begin, layouts)).transpose()?;
        Ok(plan)
    }

    pub(in crate::native) fn is_coroutine(&self) -> bool {
        self.frame.is_some()
    }

    /// Whether each block may be in a loop. A cycle through a block has an edge that leads backwards over it.
    fn may_repeat(&self) -> Vec<bool> {
        let (mut repeats, mut earliest_target) = (vec![false; self.blocks.len()], usize::MAX);
        for (position, block) in self.blocks.iter().enumerate().rev() {
            earliest_target =
                block.successors().map(|target| self.positions[&target]).fold(earliest_target, usize::min);
            repeats[position] = earliest_target <= position;
        }
        repeats
    }
}

fn fixed_alloca<'a>(alloca: AllocaOp<'a>, layouts: &mut Layouts) -> Attempt<Option<FixedAlloca<'a>>> {
    let element = layouts.of(alloca.elem_type())?;
    let alignment = layout::alignment(alloca.alignment(), &element)?;
    let size = known_integer(alloca.array_size()).and_then(|count| count.checked_mul(element.size));
    let size = size.filter(|&size| size.max(alignment) <= MAX_FIXED_ALLOCA);
    Ok(size.map(|size| FixedAlloca { address: alloca.result(0), size: size.max(1), alignment }))
}

/// The unsigned value of an `llvm.mlir.constant`.
pub(super) fn known_integer(value: Value<'_>) -> Option<u64> {
    let op = value.defining_op().filter(|op| op.name().as_str() == "llvm.mlir.constant")?;
    constants::integer(op.attribute("value")?, value.ty().integer_width()?)?.to_u64()
}

/// Whether an op is computed anew at each use, so that its result never occupies a register or a frame.
pub(super) fn is_constant(op: Op<'_>) -> bool {
    op.name().namespace() == "llvm"
        && matches!(
            op.name().short_name(),
            "mlir.constant"
                | "mlir.zero"
                | "mlir.undef"
                | "mlir.poison"
                | "mlir.none"
                | "mlir.addressof"
                | "dso_local_equivalent"
                | "blockaddress"
        )
}
