//! `--schedule-buffers`: the buffers that a block allocates and frees become parts of one, which they share over time.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, func, memref};
use mlirs::lower::BuildOps;
use mlirs::pass::{PassContext, PassInfo, Rewriter, effects_of};
use mlirs::{Attribute, Block, BlockId, Build, DataLayout, InsertionPoint, Module, Op, OpId, Result, Type, Value};

use crate::kernels::{LAUNCH, is_view};

/// That of a cache line, and of bufferization's own buffers.
const ALIGNMENT: i64 = 64;
/// A larger buffer stays by itself, so that the sizes add up without overflow and a refusal names it.
const MAX_BYTES: i64 = 1 << 32;
/// Keeps the time linear where many small buffers live among freed ones.
const MAX_GAPS_TRIED: usize = 64;

pub(crate) fn info() -> PassInfo {
    PassInfo::new("schedule-buffers", "Make the temporary buffers of a block parts of one allocation", run)
        .on(crate::MODULE)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    for block in crate::blocks_in(module.op(root), |_| false) {
        plan(module, block);
    }
    Ok(())
}

/// A buffer, and the positions in the block of the first and the last op that may touch its memory.
struct Temporary {
    allocation: OpId,
    deallocation: OpId,
    bytes: i64,
    first: usize,
    last: usize,
}

fn plan(module: &mut Module, block: BlockId) {
    let temporaries = temporaries(module.block(block));
    if temporaries.len() < 2 {
        return;
    }
    let (offsets, total) = place(&temporaries);
    let ty = Type::memref(&[total], Type::I8, None, None).expect("the size is not negative");
    let deallocations = temporaries.iter().map(|temporary| module.op(temporary.deallocation));
    let end = deallocations.reduce(|a, b| if a.is_before(b) { b } else { a }).expect("there are some").id();

    let rewriter = &mut Rewriter::before(module, temporaries[0].allocation);
    let arena = memref::AllocOp::build(rewriter, ty, &[], &[]);
    rewriter.module_mut().set_attribute(arena, "alignment", Some(Attribute::integer(Type::I64, ALIGNMENT)));
    let arena = rewriter.result(arena);
    rewriter.set_insertion_point(InsertionPoint::After(end));
    memref::DeallocOp::build(rewriter, arena);
    for (temporary, offset) in temporaries.iter().zip(offsets) {
        rewriter.set_insertion_point(InsertionPoint::Before(temporary.allocation));
        let ty = rewriter.op(temporary.allocation).result(0).ty();
        let offset = rewriter.arith_integer(Type::INDEX, offset);
        let part = rewriter.make::<memref::ViewOp>(&[arena, offset], ty);
        rewriter.erase_op(temporary.deallocation);
        rewriter.replace_op(temporary.allocation, &[part]);
    }
}

fn temporaries(block: Block<'_>) -> Vec<Temporary> {
    let mut allocations = block.ops().filter_map(Op::downcast::<memref::AllocOp>).peekable();
    let Some(mut layout) = allocations.peek().map(|first| DataLayout::at(**first)) else { return Vec::new() };
    let positions: HashMap<OpId, usize> = block.ops().map(Op::id).zip(0..).collect();
    let temporary = |allocation: memref::AllocOp<'_>| {
        let buffer = allocation.memref();
        let ty = buffer.ty();
        let is_plain = memref::is_identity_layout(ty) && ty.memory_space().is_none();
        let element = layout.of(ty.element_type().filter(|element| !element.is_shaped())?).ok()?;
        let bytes = ty.element_count()?.checked_mul(element.stride() as i64)?;
        if !is_plain || bytes > MAX_BYTES || allocation.alignment() > Some(ALIGNMENT) {
            return None;
        }
        let deallocation = buffer.users().find(|user| user.is::<memref::DeallocOp>() && user.block() == Some(block))?;
        let whole = (positions[&allocation.id()], positions[&deallocation.id()]);
        let (first, last) = lifetime(buffer, &positions).unwrap_or(whole);
        let bytes = (bytes.max(1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        Some(Temporary { allocation: allocation.id(), deallocation: deallocation.id(), bytes, first, last })
    };
    allocations.filter_map(temporary).collect()
}

/// The first and last position at which the buffer is read or written, if all that is done with it can be followed.
fn lifetime(buffer: Value<'_>, positions: &HashMap<OpId, usize>) -> Option<(usize, usize)> {
    let mut span: Option<(usize, usize)> = None;
    let mut pending = vec![buffer];
    let mut seen = HashSet::new();
    while let Some(alias) = pending.pop() {
        for user in alias.users().filter(|user| !user.is::<memref::DeallocOp>() && !user.is::<memref::DimOp>()) {
            if is_view(user) || user.is::<memref::ExtractAlignedPointerAsIndexOp>() || user.is::<arith::AddIOp>() {
                pending.extend(Some(user.result(0)).filter(|result| seen.insert(result.id())));
                continue;
            }
            let is_launch = user.is::<func::CallOp>() && user.attribute(LAUNCH).is_some();
            let is_access = alias.ty().is_memref()
                && !user.results().types().any(Type::is_memref)
                && effects_of(user).is_some_and(|effects| effects.iter().any(|effect| effect.value == Some(alias)));
            let in_block = std::iter::once(user).chain(user.ancestors()).find(|op| positions.contains_key(&op.id()))?;
            // A task may run after the op that holds it, and then has a result to wait for.
            let is_awaited = in_block.name().namespace() == mlirs::dialects::async_::DIALECT.name();
            if is_awaited || !is_launch && !is_access {
                return None;
            }
            let position = positions[&in_block.id()];
            span = Some(span.map_or((position, position), |(first, last)| (first.min(position), last.max(position))));
        }
    }
    span
}

/// Gives each buffer the lowest offset that is free for its lifetime. Also gives the bytes that they all take.
fn place(temporaries: &[Temporary]) -> (Vec<i64>, i64) {
    let mut events = Vec::new();
    for (index, temporary) in temporaries.iter().enumerate() {
        events.extend([(temporary.first, false, index), (temporary.last, true, index)]);
    }
    events.sort_unstable();
    let mut offsets = vec![0; temporaries.len()];
    let mut total = 0;
    // The start and the end of each free range.
    let mut gaps = BTreeMap::from([(0, i64::MAX)]);
    for (_, is_end, index) in events {
        let bytes = temporaries[index].bytes;
        if is_end {
            let start = offsets[index];
            let end = gaps.remove(&(start + bytes)).unwrap_or(start + bytes);
            let before = gaps.range(..start).next_back().filter(|&(_, &end)| end == start);
            gaps.insert(before.map_or(start, |(&start, _)| start), end);
            continue;
        }
        let near = gaps.iter().take(MAX_GAPS_TRIED).find(|&(start, end)| end - start >= bytes);
        let (&start, &end) = near.or(gaps.last_key_value()).expect("the last gap has no end");
        gaps.remove(&start);
        if start + bytes < end {
            gaps.insert(start + bytes, end);
        }
        offsets[index] = start;
        total = total.max(start + bytes);
    }
    (offsets, total)
}
