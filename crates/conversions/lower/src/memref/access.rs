//! Reading and writing elements.

use crate::dialects::cf;
use crate::dialects::llvm::{self, AtomicBinOp, AtomicOrdering};
use crate::dialects::memref::{self, AtomicRMWKind as Kind, StridedLayout};
use mlirs_ir::{Attribute, BlockId, Build, OpId, Result, Type, ValueId};

use super::descriptor::Descriptor;
use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};
use crate::{scf, types};

pub(super) fn add_rules(rules: &mut Rules) {
    rules.convert("memref.load", |e, op| {
        let (address, ty) = (address(e, op, 0), e.convert(e.result_type(op)));
        let load = llvm::LoadOp::build(e, ty, address);
        replace_access(e, op, load);
        Ok(())
    });
    rules.convert("memref.store", |e, op| {
        let (value, address) = (e.lowered(e.operand(op, 0)), address(e, op, 1));
        let store = llvm::StoreOp::build(e, value, address);
        replace_access(e, op, store);
        Ok(())
    });
    rules.convert("memref.prefetch", |e, op| {
        let view = e.view::<memref::PrefetchOp>(op);
        let (writes, locality, is_data) = (view.is_write(), view.locality_hint(), view.is_data_cache());
        let address = address(e, op, 0);
        llvm::PrefetchOp::build(e, address, writes.into(), locality, is_data.into());
        e.module.erase_op(op);
        Ok(())
    });
    rules.convert("memref.copy", copy);
    rules.convert_at(Stage::Splitting, "memref.atomic_rmw", atomic);
    rules.convert_at(Stage::Splitting, "memref.generic_atomic_rmw", |e, op| {
        let address = address(e, op, 0);
        exchange_until_unchanged(e, op, address, |e, current, rest| {
            let exit = scf::splice(e, op, 0, &[current], rest)?;
            Ok(scf::take_exit(e, exit)[0])
        })
    });
}

/// The address that the memref at this position among the operands, and the indices after it, name.
fn address(e: &mut Emitter<'_>, op: OpId, position: usize) -> ValueId {
    let operands = e.operands(op);
    Descriptor::of(e, operands[position]).address(e, &operands[position + 1..])
}

fn replace_access(e: &mut Emitter<'_>, op: OpId, new: OpId) {
    if let Some(alignment) = e.op(op).attribute("alignment") {
        e.module.set_attribute(new, "alignment", Some(alignment));
    }
    if e.op(op).attribute("nontemporal").and_then(Attribute::as_bool) == Some(true) {
        e.module.set_attribute(new, "nontemporal", Some(Attribute::UNIT));
    }
    e.replace_with(op, new);
}

/// Whether the elements are known to lie in row-major order with no gaps.
fn is_contiguous(ty: Type) -> bool {
    let Some(shape) = ty.shape() else { return false };
    let plain = Type::memref(shape, ty.element_type_or_self(), None, ty.memory_space()).ok();
    let strides = |ty: Type| StridedLayout::of(ty).map(|layout| layout.strides);
    plain == Some(ty) || (ty.element_count().is_some_and(|count| count > 0) && plain.and_then(strides) == strides(ty))
}

fn copy(e: &mut Emitter<'_>, op: OpId) -> Result {
    let [source, target] = [0, 1].map(|index| Descriptor::of(e, e.operand(op, index)));
    if is_contiguous(source.ty) && is_contiguous(target.ty) {
        let (to, from, bytes) = (target.address(e, &[]), source.address(e, &[]), source.bytes(e));
        llvm::MemcpyOp::build(e, to, from, bytes, false);
    } else {
        let stack = e.value("llvm.intr.stacksave", &[], types::pointer());
        let element = e.size_of(source.element(e));
        let [from, to] = [source, target].map(|buffer| {
            let unranked = buffer.unranked(e);
            e.spill(unranked)
        });
        e.call("memrefCopy", &[element, from, to], None)?;
        llvm::StackRestoreOp::build(e, stack);
    }
    e.module.erase_op(op);
    Ok(())
}

fn atomic(e: &mut Emitter<'_>, op: OpId) -> Result {
    let (operand, address) = (e.operand(op, 0), address(e, op, 1));
    let instruction = match e.view::<memref::AtomicRMWOp>(op).kind() {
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
            let product = |e: &mut Emitter<'_>, current, _| Ok(e.formula(&[current, operand], |x| (x[0] * x[1]).id));
            return exchange_until_unchanged(e, op, address, product);
        }
    };
    let operand = e.lowered(operand);
    let new = llvm::AtomicRMWOp::build(e, instruction, address, operand, AtomicOrdering::AcqRel);
    e.replace_with(op, new);
    Ok(())
}

/// Replaces `op` with a loop that stores what `update` makes of the element, unless another thread came between.
fn exchange_until_unchanged(
    e: &mut Emitter<'_>,
    op: OpId,
    address: ValueId,
    update: impl FnOnce(&mut Emitter<'_>, ValueId, BlockId) -> Result<ValueId>,
) -> Result {
    let ty = e.result_type(op);
    let lowered = e.convert(ty);
    // LLVM compares and exchanges only integers.
    let bits = Type::integer(lowered.bit_width().ok_or_else(|| e.op(op).error("cannot be lowered for this type"))?)?;
    let recast =
        |e: &mut Emitter<'_>, value, to| if bits == lowered { value } else { e.value("llvm.bitcast", &[value], to) };
    let first = e.value("llvm.load", &[address], bits);
    let rest = e.split_at(op);
    let attempt = e.block_before(rest, &[bits]);
    cf::BranchOp::build(e, &[first], attempt);
    e.enter(attempt);
    let expected = e.arguments(attempt)[0];
    let current = recast(e, expected, lowered);
    let current = e.cast(current, ty);
    let new = update(e, current, rest)?;
    let new = e.lowered(new);
    let new = recast(e, new, bits);
    let outcome =
        llvm::AtomicCmpXchgOp::build(e, address, expected, new, AtomicOrdering::AcqRel, AtomicOrdering::Monotonic);
    let outcome = e.result(outcome);
    let (found, is_stored) = (e.extract(outcome, &[0], bits), e.extract(outcome, &[1], Type::I1));
    cf::CondBranchOp::build(e, is_stored, &[current], &[found], rest, attempt);
    e.module.erase_op(op);
    Ok(())
}
