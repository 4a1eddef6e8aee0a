//! What is decided about a function before it is translated.
//!
//! Cranelift's time grows faster than a function's size, so a large function is compiled as several machine functions.
//!
//! - A **span** is a block, or a stretch of a long one.
//! - A **piece** is a run of spans that becomes one machine function.
//! - A **region** is a set of spans of one piece that control enters only through the first, its head. A value is in a
//!   register only in the region that defines it. Any other region reads it from its **home** in memory.
//! - The **area** is the stack memory that holds the homes. All pieces of one call share it.
//!
//! A region also starts where a coroutine resumes and where `setjmp` returns, since no register survives either.

mod area;
mod effort;
mod frame;
mod pieces;
mod regions;
mod spans;
mod weight;

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{self, AllocaOp, CConv, CallOp, CoroBeginOp, CoroSuspendOp, FuncOp, TailCallKind};
use mlirs_ir::{Attribute, Block, Op, Result, Value};

pub(super) use self::area::{Area, transfer_offsets};
pub(super) use self::frame::{DESTROY_OFFSET, Frame, HEADER_SIZE, RESUME_OFFSET};
pub(super) use self::pieces::Piece;
pub(super) use self::spans::{Edge, RESUMED, SUSPENDED, Span, Start, edges};
use super::abi::Convention;
use super::layout::{self, Layouts};
use super::symbols::Symbols;
use super::{Attempt, constants};

/// A larger alloca goes to the heap.
const MAX_FIXED_ALLOCA: u64 = 1 << 20;

/// The way in to a function. Only a coroutine has a second one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Entry,
    Resume,
}

/// An alloca of a known size that runs at most once per call, so that one place serves.
pub(super) struct FixedAlloca<'a> {
    pub(super) address: Value<'a>,
    pub(super) size: u64,
    pub(super) alignment: u64,
}

/// What holds for a function in both roles.
pub(super) struct Outline<'a> {
    pub(super) function: FuncOp<'a>,
    pub(super) convention: Convention,
    pub(super) entry: Block<'a>,
    pub(super) fixed_allocas: Vec<FixedAlloca<'a>>,
    pub(super) has_heap_allocas: bool,
    pub(super) has_tail_calls: bool,
    /// Whether it calls a function such as `setjmp`.
    pub(super) is_reentered: bool,
    /// The `coro.begin` of a coroutine.
    pub(super) begin: Option<Op<'a>>,
    blocks: Vec<Block<'a>>,
    positions: HashMap<Block<'a>, usize>,
    /// By position.
    may_repeat: Vec<bool>,
}

/// The code that runs in one role.
pub(super) struct Body<'a> {
    pub(super) role: Role,
    /// A span comes after those that dominate it.
    pub(super) spans: Vec<Span<'a>>,
    pub(super) first_spans: HashMap<Block<'a>, usize>,
    /// The first is what callers call. If there are more, it calls each in turn.
    pub(super) pieces: Vec<Piece>,
    pub(super) area: Area<'a>,
}

pub(super) struct Plan<'a> {
    pub(super) outline: Outline<'a>,
    pub(super) bodies: Vec<Body<'a>>,
    pub(super) frame: Option<Frame<'a>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(function: FuncOp<'a>, symbols: &Symbols<'a>, layouts: &mut Layouts) -> Result<Self> {
        let outline = Outline::new(function, symbols, layouts)?;
        let mut entry = spans::of_entry(&outline, symbols, layouts);
        let resume = outline.begin.map(|_| spans::of_resume(&outline, &entry, symbols, layouts));
        let mut bodies = Vec::new();
        let mut frame = None;
        let entry_pieces = pieces::divide(&outline, &mut entry, layouts);
        let crossing = regions::divide(&outline, Role::Entry, &mut entry, &entry_pieces);
        bodies.push(Body::new(&outline, Role::Entry, entry, entry_pieces, &crossing, layouts)?);
        if let (Some(begin), Some(mut resume)) = (outline.begin, resume) {
            let pieces = pieces::divide(&outline, &mut resume, layouts);
            let crossing = regions::divide(&outline, Role::Resume, &mut resume, &pieces);
            frame = Some(Frame::new(&outline, begin, &crossing, layouts)?);
            let restored: Vec<_> = resume.iter().flat_map(Span::outliving_values).collect();
            let mut body = Body::new(&outline, Role::Resume, resume, pieces, &restored, layouts)?;
            body.area.restored = restored.into_iter().collect();
            bodies.push(body);
        }
        Ok(Self { outline, bodies, frame })
    }
}

impl<'a> Body<'a> {
    fn new(
        outline: &Outline<'a>,
        role: Role,
        spans: Vec<Span<'a>>,
        pieces: Vec<Piece>,
        homed: &[Value<'a>],
        layouts: &mut Layouts,
    ) -> Result<Self> {
        let area = Area::new(outline, &spans, pieces.len() > 1, homed, layouts)?;
        let starts = spans.iter().enumerate().filter(|(_, span)| span.start == Start::Block);
        let first_spans = starts.map(|(index, span)| (span.block, index)).collect();
        Ok(Self { role, spans, first_spans, pieces, area })
    }
}

impl<'a> Outline<'a> {
    fn new(function: FuncOp<'a>, symbols: &Symbols<'a>, layouts: &mut Layouts) -> Result<Self> {
        if function.instrument_function_entry().or(function.instrument_function_exit()).is_some() {
            return Err(function.error("asks for calls to instrumentation, which cannot be compiled"));
        }
        let blocks: Vec<_> = function.body().blocks().collect();
        let positions = blocks.iter().copied().zip(0..).collect();
        let mut outline = Self {
            function,
            convention: Convention::of_function(function, layouts).map_err(|why| function.error(why))?,
            entry: blocks[0],
            fixed_allocas: Vec::new(),
            has_heap_allocas: false,
            has_tail_calls: false,
            is_reentered: false,
            begin: None,
            may_repeat: may_repeat(&blocks, &positions),
            blocks,
            positions,
        };
        for (position, block) in function.body().blocks().enumerate() {
            let mut has_suspended = false;
            for op in block.ops() {
                if let Some(alloca) = op.downcast::<AllocaOp>() {
                    match fixed_alloca(alloca, layouts).map_err(|why| op.error(why))? {
                        Some(fixed) if !outline.may_repeat[position] => outline.fixed_allocas.push(fixed),
                        _ => outline.has_heap_allocas = true,
                    }
                } else if let Some(call) = op.downcast::<CallOp>() {
                    outline.has_tail_calls |= is_tail_call(call);
                    outline.is_reentered |= returns_twice(op, symbols);
                } else if op.is::<CoroBeginOp>() && (outline.begin.replace(op).is_some() || position > 0) {
                    return Err(op.error("can be compiled only once in a function, in its entry block"));
                } else if op.is::<CoroSuspendOp>() && std::mem::replace(&mut has_suspended, true) {
                    return Err(op.error("can be compiled only once in a block"));
                }
            }
        }
        match outline.begin {
            Some(begin) if outline.has_tail_calls => Err(begin.error("cannot be compiled beside a 'musttail' call")),
            Some(begin) if outline.is_reentered => {
                Err(begin.error("cannot be compiled beside a call that returns twice, such as 'setjmp'"))
            }
            _ => Ok(outline),
        }
    }
}

/// Whether each block may be in a loop. A cycle through a block has an edge that leads backwards over it.
fn may_repeat<'a>(blocks: &[Block<'a>], positions: &HashMap<Block<'a>, usize>) -> Vec<bool> {
    let mut repeats = vec![false; blocks.len()];
    let mut earliest_target = usize::MAX;
    for (position, block) in blocks.iter().enumerate().rev() {
        earliest_target = block.successors().map(|target| positions[&target]).fold(earliest_target, usize::min);
        repeats[position] = earliest_target <= position;
    }
    repeats
}

fn fixed_alloca<'a>(alloca: AllocaOp<'a>, layouts: &mut Layouts) -> Attempt<Option<FixedAlloca<'a>>> {
    let element = layouts.of(alloca.elem_type())?;
    let alignment = layout::alignment(alloca.alignment(), &element)?;
    let size = known_integer(alloca.array_size()).and_then(|count| count.checked_mul(element.size));
    let size = size.filter(|&size| size.max(alignment) <= MAX_FIXED_ALLOCA);
    Ok(size.map(|size| FixedAlloca { address: alloca.result(0), size: size.max(1), alignment }))
}

/// Whether LLVM guarantees that the call reuses its caller's stack.
pub(super) fn is_tail_call(call: CallOp<'_>) -> bool {
    match call.tail_call_kind() {
        TailCallKind::MustTail => true,
        TailCallKind::Tail if matches!(call.c_conv(), CConv::Tail | CConv::SwiftTail | CConv::Ghc | CConv::HiPe) => {
            is_returned_at_once(*call)
        }
        _ => false,
    }
}

pub(super) fn is_returned_at_once(call: Op<'_>) -> bool {
    call.next().is_some_and(|next| next.is::<llvm::ReturnOp>() && next.operands().eq(call.results()))
}

/// Whether the op calls a function such as `setjmp`. As C compilers do, this also goes by the name.
pub(super) fn returns_twice(op: Op<'_>, symbols: &Symbols<'_>) -> bool {
    let Some(name) = op.downcast::<CallOp>().and_then(CallOp::callee) else { return false };
    if matches!(name.as_str(), "setjmp" | "_setjmp" | "sigsetjmp" | "__sigsetjmp" | "getcontext" | "vfork") {
        return true;
    }
    let callee = symbols.get(name).ok().and_then(|(_, callee)| callee.downcast::<FuncOp>());
    let attributes = callee.and_then(FuncOp::passthrough).unwrap_or_default();
    attributes.iter().any(|&attribute| Attribute::as_bytes(attribute) == Some(b"returns_twice"))
}

/// The unsigned value of an `llvm.mlir.constant`.
pub(super) fn known_integer(value: Value<'_>) -> Option<u64> {
    let constant = value.defining_op()?.downcast::<llvm::ConstantOp>()?;
    constants::integer(constant.value(), value.ty().integer_width()?)?.to_u64()
}

/// Whether an op is computed anew at each use, so that its result never occupies a register or a home.
pub(super) fn is_constant(op: Op<'_>) -> bool {
    op.operands().is_empty()
        && (op.is::<llvm::ConstantOp>()
            || op.is::<llvm::AddressOfOp>()
            || op.is::<llvm::ZeroOp>()
            || op.is::<llvm::UndefOp>()
            || op.is::<llvm::PoisonOp>()
            || op.is::<llvm::NoneTokenOp>()
            || op.is::<llvm::DSOLocalEquivalentOp>()
            || op.is::<llvm::BlockAddressOp>())
}

/// The op that gives the value, if it is a constant.
pub(super) fn constant_op(value: Value<'_>) -> Option<Op<'_>> {
    value.defining_op().filter(|&op| is_constant(op))
}

/// Places things one after another in a block of memory.
struct Placer {
    size: u64,
    alignment: u64,
}

impl Placer {
    /// The size stops growing far above every limit, so it cannot overflow.
    fn reserve(&mut self, size: u64, alignment: u64) -> u64 {
        let offset = self.size.next_multiple_of(alignment);
        self.size = offset.saturating_add(size).min(1 << 48);
        self.alignment = self.alignment.max(alignment);
        offset
    }

    fn reserve_value(&mut self, value: Value<'_>, function: FuncOp<'_>, layouts: &mut Layouts) -> Result<u64> {
        let layout = layouts.of(value.ty()).map_err(|why| value.defining_op().unwrap_or(*function).error(why))?;
        Ok(self.reserve(layout.size, layout.alignment.min(8)))
    }
}
