//! Reading and writing elements.

use mlirs::dialects::llvm::{self, AtomicBinOp, AtomicOrdering};
use mlirs::dialects::memref::{self, AtomicRMWKind as Kind, StridedLayout};
use mlirs::dialects::{cf, scf};
use mlirs::pass::{Conversion, ConversionRewriter, ConversionStage, Failure, Matched, PatternResult};
use mlirs::{Attribute, BlockId, Build, OpId, OpState, Result, Type, ValueId};

use crate::building::RewriterExt;
use crate::formula::formula;
use crate::llvm_common::{types, unranked};
use crate::{BuildLlvm, BuildOps, LlvmRewriter, MemRefDescriptor, scf_to_cf};

pub(super) fn add_patterns(conversion: &mut Conversion<'_>) {
    conversion.add_pattern(load).add_pattern(store).add_pattern(prefetch).add_pattern(copy);
    conversion.add_pattern(atomic).in_stage(ConversionStage::ControlFlow);
    conversion.add_pattern(generic_atomic).in_stage(ConversionStage::ControlFlow);
}

/// The address that the memref at this position among the operands, and the indices after it, name.
fn address(rewriter: &mut ConversionRewriter<'_>, op: OpId, position: usize) -> ValueId {
    let operands = rewriter.operands(op);
    MemRefDescriptor::of(rewriter, operands[position]).element_address(rewriter, &operands[position + 1..])
}

fn load(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::LoadOp>) -> PatternResult {
    let view = op.view(rewriter);
    let mut state = OpState::new(llvm::LoadOp::op_name(), view.location());
    set_access_hints(&mut state, view.alignment_attr(), view.nontemporal());
    state.result_types.push(rewriter.converted_type(view.result().ty()));
    state.operands.push(address(rewriter, op.id(), 0));
    let new = rewriter.create(&state);
    rewriter.replace_op_with(op.id(), new);
    Ok(())
}

fn store(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::StoreOp>) -> PatternResult {
    let view = op.view(rewriter);
    let mut state = OpState::new(llvm::StoreOp::op_name(), view.location());
    set_access_hints(&mut state, view.alignment_attr(), view.nontemporal());
    state.operands.push(rewriter.converted(view.value().id()));
    state.operands.push(address(rewriter, op.id(), 1));
    rewriter.create(&state);
    rewriter.erase_op(op.id());
    Ok(())
}

fn set_access_hints(state: &mut OpState, alignment: Option<Attribute>, is_nontemporal: bool) {
    if let Some(alignment) = alignment {
        state.set_attribute("alignment", alignment);
    }
    if is_nontemporal {
        state.set_attribute("nontemporal", Attribute::UNIT);
    }
}

fn prefetch(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::PrefetchOp>) -> PatternResult {
    let address = address(rewriter, op.id(), 0);
    let view = op.view(rewriter);
    let [writes, locality, is_data] = [view.is_write().into(), view.locality_hint(), view.is_data_cache().into()];
    llvm::PrefetchOp::build(rewriter, address, writes, locality, is_data);
    rewriter.erase_op(op.id());
    Ok(())
}

/// Whether the elements are known to lie in row-major order with no gaps.
fn is_contiguous(ty: Type) -> bool {
    let Some(shape) = ty.shape() else { return false };
    let plain = Type::memref(shape, ty.element_type_or_self(), None, ty.memory_space()).ok();
    let strides = |ty: Type| StridedLayout::of(ty).map(|layout| layout.strides);
    plain == Some(ty) || (ty.element_count().is_some_and(|count| count > 0) && plain.and_then(strides) == strides(ty))
}

fn copy(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::CopyOp>) -> PatternResult {
    let [source, target] = [0, 1].map(|index| MemRefDescriptor::of(rewriter, rewriter.operand(op.id(), index)));
    let is_in_space_zero = |buffer: MemRefDescriptor| types::address_space(buffer.ty()) == Some(0);
    if is_contiguous(source.ty()) && is_contiguous(target.ty()) {
        copy_bytes(rewriter, source, target);
    } else if rewriter.index_type() == Type::I64 && is_in_space_zero(source) && is_in_space_zero(target) {
        call_library_copy(rewriter, source, target)?;
    } else if source.ty().shape().is_some() && target.ty().shape().is_some() {
        copy_elements(rewriter, source, target);
    } else {
        return Err(Failure::mismatch(
            "memrefCopy, which copies unranked memrefs, needs a 64-bit index and memory space 0",
        ));
    }
    rewriter.erase_op(op.id());
    Ok(())
}

fn copy_bytes(rewriter: &mut ConversionRewriter<'_>, source: MemRefDescriptor, target: MemRefDescriptor) {
    let to = target.element_address(rewriter, &[]);
    let from = source.element_address(rewriter, &[]);
    let mut bytes = rewriter.size_of(source.element_type(rewriter), rewriter.options().size_type());
    for size in source.sizes(rewriter) {
        let size = rewriter.to_size(size);
        bytes = rewriter.binary::<llvm::MulOp>(bytes, size);
    }
    llvm::MemcpyOp::build(rewriter, to, from, bytes, false);
}

fn call_library_copy(
    rewriter: &mut ConversionRewriter<'_>,
    source: MemRefDescriptor,
    target: MemRefDescriptor,
) -> Result {
    let stack = rewriter.make::<llvm::StackSaveOp>(&[], types::pointer());
    let element = rewriter.size_of(source.element_type(rewriter), Type::I64);
    let [from, to] = [source, target].map(|buffer| {
        let mut value = buffer.value();
        if buffer.ty().shape().is_some() {
            let rank = buffer.rank(rewriter);
            let ranked = rewriter.spill(value);
            value = unranked::pack(rewriter, rank, ranked);
        }
        rewriter.spill(value)
    });
    rewriter.call_external("memrefCopy", &[element, from, to], None)?;
    llvm::StackRestoreOp::build(rewriter, stack);
    Ok(())
}

fn copy_elements(rewriter: &mut ConversionRewriter<'_>, source: MemRefDescriptor, target: MemRefDescriptor) {
    let [zero, one] = [0, 1].map(|number| rewriter.index_constant(number));
    let mut indices = Vec::new();
    let mut points_after = Vec::new();
    for size in source.sizes(rewriter) {
        let counted = scf::ForOp::build(rewriter, &[], zero, size, one, &[]);
        points_after.push(rewriter.insertion_point());
        let index = rewriter.index_type();
        indices.extend(rewriter.enter_region(counted, 0, &[index]));
    }
    let from = source.element_address(rewriter, &indices);
    let to = target.element_address(rewriter, &indices);
    let element = rewriter.load(from, source.element_type(rewriter));
    llvm::StoreOp::build(rewriter, element, to);
    for point in points_after.into_iter().rev() {
        scf::YieldOp::build(rewriter, &[]);
        rewriter.set_insertion_point(point);
    }
}

fn atomic(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::AtomicRMWOp>) -> PatternResult {
    let operand = op.view(rewriter).value().id();
    let address = address(rewriter, op.id(), 1);
    let instruction = match op.view(rewriter).kind() {
        Kind::Addf => AtomicBinOp::Fadd,
        Kind::Addi => AtomicBinOp::Add,
        Kind::Andi => AtomicBinOp::And,
        Kind::Ori => AtomicBinOp::Or,
        Kind::Xori => AtomicBinOp::Xor,
        Kind::Assign => AtomicBinOp::Xchg,
        Kind::Maximumf => AtomicBinOp::Fmaximum,
        Kind::Minimumf => AtomicBinOp::Fminimum,
        Kind::Maxnumf => AtomicBinOp::Fmax,
        Kind::Minnumf => AtomicBinOp::Fmin,
        Kind::Maxs => AtomicBinOp::Max,
        Kind::Mins => AtomicBinOp::Min,
        Kind::Maxu => AtomicBinOp::Umax,
        Kind::Minu => AtomicBinOp::Umin,
        Kind::Mulf | Kind::Muli => {
            return exchange_until_unchanged(rewriter, op.id(), address, |rewriter, current, _| {
                Ok(formula(rewriter, &[current, operand], |x| (x[0] * x[1]).id))
            });
        }
    };
    let operand = rewriter.converted(operand);
    let new = llvm::AtomicRMWOp::build(rewriter, instruction, address, operand, AtomicOrdering::AcqRel);
    rewriter.replace_op_with(op.id(), new);
    Ok(())
}

fn generic_atomic(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::GenericAtomicRMWOp>) -> PatternResult {
    let address = address(rewriter, op.id(), 0);
    exchange_until_unchanged(rewriter, op.id(), address, |rewriter, current, rest| {
        let exit = scf_to_cf::splice(rewriter, op.id(), 0, &[current], rest)?;
        Ok(rewriter.take_exit(exit)[0])
    })
}

/// Replaces `op` with a loop that stores what `update` makes of the element, unless another thread came between.
fn exchange_until_unchanged(
    rewriter: &mut ConversionRewriter<'_>,
    op: OpId,
    address: ValueId,
    update: impl FnOnce(&mut ConversionRewriter<'_>, ValueId, BlockId) -> Result<ValueId>,
) -> PatternResult {
    let ty = rewriter.result_type(op);
    let lowered = rewriter.converted_type(ty);
    // LLVM compares and exchanges only integers.
    let width = lowered.bit_width().ok_or_else(|| rewriter.op(op).error("cannot be lowered for this type"))?;
    let bits = Type::integer(width)?;
    let recast = |rewriter: &mut ConversionRewriter<'_>, value, to| {
        if bits == lowered { value } else { rewriter.make::<llvm::BitcastOp>(&[value], to) }
    };
    let first = rewriter.load(address, bits);
    let rest = rewriter.split_at(op);
    let attempt = rewriter.block_before(rest, &[bits]);
    cf::BranchOp::build(rewriter, &[first], attempt);
    rewriter.enter(attempt);
    let expected = rewriter.arguments(attempt)[0];
    let current = recast(rewriter, expected, lowered);
    let current = rewriter.cast(current, ty);
    let new = update(rewriter, current, rest)?;
    let new = rewriter.converted(new);
    let new = recast(rewriter, new, bits);
    let outcome = llvm::AtomicCmpXchgOp::build(
        rewriter,
        address,
        expected,
        new,
        AtomicOrdering::AcqRel,
        AtomicOrdering::Monotonic,
    );
    let outcome = rewriter.result(outcome);
    let found = rewriter.extract(outcome, &[0], bits);
    let is_stored = rewriter.extract(outcome, &[1], Type::I1);
    cf::CondBranchOp::build(rewriter, is_stored, &[current], &[found], rest, attempt);
    rewriter.erase_op(op);
    Ok(())
}
