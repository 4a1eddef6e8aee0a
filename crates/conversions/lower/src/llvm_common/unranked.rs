//! The ranked descriptor that an unranked memref points to. It is measured in words as wide as an index.

use mlirs::dialects::{llvm, scf};
use mlirs::pass::ConversionRewriter;
use mlirs::{Build, Result, Type, ValueId};

use super::options::pointer_width_at;
use super::stack::{self, SlotHome};
use super::{BuildLlvm, LlvmRewriter, MemRefDescriptor, types};
use crate::BuildOps;
use crate::building::RewriterExt;

/// A descriptor whose rank is known only at run time shares a slot up to this rank.
const MAX_SHARED_RANK: i64 = 16;

/// Where the ranked descriptor of an unranked memref is.
pub(crate) fn pointee(rewriter: &mut ConversionRewriter<'_>, memref: MemRefDescriptor) -> ValueId {
    rewriter.extract(memref.value(), &[1], types::pointer())
}

fn stored_bytes(width: u64) -> u64 {
    width.div_ceil(8).next_power_of_two()
}

fn word_bytes(rewriter: &ConversionRewriter<'_>) -> u64 {
    stored_bytes(rewriter.options().index_width.into())
}

fn pointer_bytes(rewriter: &ConversionRewriter<'_>, memref: Type) -> u64 {
    let around = rewriter.block(rewriter.current_block()).parent();
    stored_bytes(match (types::address_space(memref), around) {
        (Some(space @ 1..), Some(around)) => pointer_width_at(around, space),
        _ => rewriter.options().pointer_width.into(),
    })
}

/// The word that holds the offset. The sizes and then the strides follow it.
pub(crate) fn offset_word(rewriter: &ConversionRewriter<'_>, memref: Type) -> i32 {
    (2 * pointer_bytes(rewriter, memref)).div_ceil(word_bytes(rewriter)) as i32
}

/// The address of the first size in the ranked descriptor at `ranked`.
pub(crate) fn sizes_address(rewriter: &mut ConversionRewriter<'_>, memref: Type, ranked: ValueId) -> ValueId {
    rewriter.advance_by(ranked, rewriter.index_type(), offset_word(rewriter, memref) + 1)
}

pub(crate) fn word_count(rewriter: &mut ConversionRewriter<'_>, memref: Type, rank: ValueId) -> ValueId {
    let extents = rewriter.binary::<llvm::AddOp>(rank, rank);
    let head = rewriter.index_constant(i64::from(offset_word(rewriter, memref)) + 1);
    rewriter.binary::<llvm::AddOp>(extents, head)
}

fn words_on_stack(rewriter: &mut ConversionRewriter<'_>, memref: Type, words: ValueId) -> ValueId {
    let slot = llvm::AllocaOp::build(rewriter, types::pointer(), words, rewriter.index_type());
    let alignment = pointer_bytes(rewriter, memref);
    if alignment > word_bytes(rewriter) {
        llvm::AllocaOp::set_alignment(rewriter, slot, Some(alignment as i64));
    }
    rewriter.result(slot)
}

/// Room on the stack for the ranked descriptor of `result`, an unranked memref, which has this many `words`.
pub(crate) fn reserve(rewriter: &mut ConversionRewriter<'_>, result: ValueId, words: ValueId) -> ValueId {
    let memref = rewriter.type_of(result);
    // Choosing between two slots needs branches, which only the function's own region can hold.
    let in_function = rewriter.block(rewriter.current_block()).parent().is_some_and(stack::is_function);
    let Some(home) = SlotHome::of(rewriter, result, None).filter(|_| in_function) else {
        return words_on_stack(rewriter, memref, words);
    };
    let (capacity, shared) = home.build(rewriter, |rewriter| {
        let capacity = rewriter.index_constant(i64::from(offset_word(rewriter, memref)) + 1 + 2 * MAX_SHARED_RANK);
        (capacity, words_on_stack(rewriter, memref, capacity))
    });
    let fits = llvm::ICmpOp::build(rewriter, llvm::ICmpPredicate::Ule, words, capacity);
    let choice = scf::IfOp::build(rewriter, &[types::pointer()], rewriter.result(fits));
    let after = rewriter.insertion_point();
    rewriter.enter_region(choice, 0, &[]);
    scf::YieldOp::build(rewriter, &[shared]);
    rewriter.enter_region(choice, 1, &[]);
    let own = words_on_stack(rewriter, memref, words);
    scf::YieldOp::build(rewriter, &[own]);
    rewriter.set_insertion_point(after);
    rewriter.result(choice)
}

/// The unranked descriptor of a ranked memref, whose own descriptor is at `ranked`.
pub(crate) fn pack(rewriter: &mut ConversionRewriter<'_>, rank: ValueId, ranked: ValueId) -> ValueId {
    let ty = types::structure(rewriter.context(), &[rewriter.index_type(), types::pointer()]);
    rewriter.pack(ty.expect("a struct can hold these"), &[rank, ranked])
}

/// The address, the words and the bytes of the ranked descriptor.
fn measure(rewriter: &mut ConversionRewriter<'_>, memref: MemRefDescriptor) -> [ValueId; 3] {
    let rank = memref.rank(rewriter);
    let words = word_count(rewriter, memref.ty(), rank);
    let word = rewriter.index_constant(word_bytes(rewriter) as i64);
    let address = pointee(rewriter, memref);
    let bytes = rewriter.binary::<llvm::MulOp>(words, word);
    [address, words, rewriter.to_size(bytes)]
}

/// A function returns an unranked memref with its ranked descriptor on the heap, since its own stack ends.
pub(crate) fn move_to_heap(rewriter: &mut ConversionRewriter<'_>, memref: MemRefDescriptor) -> Result<ValueId> {
    let [old, _, bytes] = measure(rewriter, memref);
    let new = rewriter.call_external_for("malloc", &[bytes], types::pointer())?;
    llvm::MemcpyOp::build(rewriter, new, old, bytes, false);
    Ok(rewriter.insert(memref.value(), &[1], new))
}

/// The caller moves it to its own stack. `result` is that of the call which is being lowered.
pub(crate) fn move_to_stack(
    rewriter: &mut ConversionRewriter<'_>,
    returned: ValueId,
    result: ValueId,
) -> Result<ValueId> {
    let [old, words, bytes] = measure(rewriter, MemRefDescriptor::new(returned, rewriter.type_of(result)));
    let new = reserve(rewriter, result, words);
    llvm::MemcpyOp::build(rewriter, new, old, bytes, false);
    rewriter.call_external("free", &[old], None)?;
    Ok(rewriter.insert(returned, &[1], new))
}
