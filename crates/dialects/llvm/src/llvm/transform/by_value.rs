//! Making the copies that a call with `byval` arguments would have made.

use mlirs::pass::{EffectKind, InlinedCall, Rewriter, effects_of};
use mlirs::{Attribute, Block, Build, DataLayout, InsertionPoint, Op, SymbolTableCollection, Type, Value, ValueId};

use super::super::{
    AddressOfOp, AllocaOp, CallOp, FuncOp, GEPOp, GlobalOp, LoadOp, MemcpyOp, ModRefInfo, PointerType, PtrToIntOp,
    ZeroOp,
};
use super::argument_attribute;
use super::packing::{has_sure_size, sure_alignment};
use super::stack::{constant, frame_entry, restore_at_returns};

/// An attribute of an argument, as the callee or else the call has it.
fn attribute(call: Op<'_>, callable: Op<'_>, index: usize, name: &str) -> Option<Attribute> {
    argument_attribute(callable, index, name).or_else(|| argument_attribute(call, index, name))
}

/// Whether what the call does with an argument can be done without the call.
pub(super) fn can_pass(call: Op<'_>, callable: Op<'_>, index: usize) -> bool {
    let copied = attribute(call, callable, index, "llvm.byval").and_then(Attribute::as_type);
    attribute(call, callable, index, "llvm.inalloca").is_none()
        && copied.is_none_or(|ty| DataLayout::at(callable).of(ty).is_ok_and(|layout| !layout.is_scalable))
}

/// Whether `pointer` is known to be aligned so, or now is because its alloca has been changed.
fn align(
    rewriter: &mut Rewriter<'_>,
    symbols: &mut SymbolTableCollection,
    pointer: ValueId,
    wanted: i64,
    layout: &DataLayout,
) -> bool {
    let value = rewriter.value(pointer);
    let Some(source) = value.defining_op() else {
        let function =
            value.block().filter(|block| block.is_entry()).and_then(Block::parent).filter(|op| op.is::<FuncOp>());
        return function.and_then(|op| argument_attribute(op, value.index(), "llvm.align")?.as_i64()) >= Some(wanted);
    };
    if source.is::<AddressOfOp>() {
        let global =
            source.attribute("global_name").and_then(|name| symbols.lookup(source, name)?.downcast::<GlobalOp>());
        return global.and_then(GlobalOp::alignment) >= Some(wanted);
    }
    let Some(current) = source.downcast::<AllocaOp>().map(|alloca| alloca.alignment().unwrap_or(1)) else {
        return false;
    };
    // Going beyond the stack's own alignment would make the caller realign its frame.
    let natural = layout.entry("dlti.stack_alignment").and_then(Attribute::as_i64).map_or(0, |bits| bits / 8);
    let can_raise = natural == 0 || wanted <= natural || current > natural;
    if current < wanted && can_raise {
        let alloca = source.id();
        AllocaOp::set_alignment(rewriter, alloca, Some(wanted));
    }
    current >= wanted || can_raise
}

/// Whether a function leaves alone all memory that its caller can name. The original of an argument may be any of it.
fn only_reads(function: FuncOp<'_>) -> bool {
    let reads = |access: ModRefInfo| matches!(access, ModRefInfo::NoModRef | ModRefInfo::Ref);
    let Some(effects) = function.memory_effects().filter(|effects| reads(effects.arg_mem())) else { return false };
    let is_read = |op: Op<'_>| effects_of(op).is_some_and(|all| all.iter().all(|it| it.kind == EffectKind::Read));
    reads(effects.other()) && reads(effects.errno_mem()) || function.body().ops().all(is_read)
}

/// Whether a pointer is only read through or passed on, so that nothing here can tell the copy by its address.
fn hides_address(pointer: Value<'_>) -> bool {
    let mut pending = vec![pointer];
    while let Some(pointer) = pending.pop() {
        for user in pointer.users() {
            if user.is::<GEPOp>() {
                pending.push(user.result(0));
            } else if !(user.is::<LoadOp>() || user.is::<CallOp>() && user.results().is_empty()) {
                return false;
            }
        }
    }
    true
}

/// The size of `ty` in bytes, as the target will count it.
fn target_size(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    let pointer_type = *PointerType::opaque(0);
    let null = ZeroOp::build(rewriter, pointer_type);
    let null = rewriter.result(null);
    let end = GEPOp::build(rewriter, pointer_type, null, &[], &[1], ty);
    let end = rewriter.result(end);
    let size = PtrToIntOp::build(rewriter, Type::I64, end);
    rewriter.result(size)
}

/// Puts copies in place of the `byval` arguments. Returns whether there was a need for one.
pub(super) fn copy_arguments(rewriter: &mut Rewriter<'_>, inlined: &mut InlinedCall) -> bool {
    let mut has_copied = false;
    let mut is_reader = None;
    for index in 0..inlined.arguments.len() {
        let call = rewriter.op(inlined.call);
        let callable = rewriter.op(inlined.callable);
        let Some(ty) = attribute(call, callable, index, "llvm.byval").and_then(Attribute::as_type) else { continue };
        let wanted = attribute(call, callable, index, "llvm.align").and_then(Attribute::as_i64).unwrap_or(1);
        let mut layout = DataLayout::at(callable);
        let Ok(of_type) = layout.of(ty) else { continue };
        let size = has_sure_size(callable, &mut layout, ty).then(|| of_type.size());
        let alignment = wanted.max(sure_alignment(&mut layout, ty) as i64);
        let frame = frame_entry(call);
        let pointer = inlined.arguments[index];
        let can_share = *is_reader.get_or_insert_with(|| callable.downcast().is_some_and(only_reads))
            && hides_address(rewriter.block(inlined.blocks[0]).argument(index));
        if can_share
            && (wanted <= of_type.alignment as i64 || align(rewriter, &mut inlined.symbols, pointer, wanted, &layout))
        {
            continue;
        }

        let pointer_type = rewriter.value(pointer).ty();
        rewriter.set_insertion_point(frame.map_or(InsertionPoint::Before(inlined.call), InsertionPoint::Start));
        if frame.is_none() && !has_copied {
            restore_at_returns(rewriter, inlined, pointer_type);
        }
        rewriter.set_location(rewriter.value(pointer).location());
        let one = constant(rewriter, Type::I64, Attribute::integer(Type::I64, 1));
        let alloca = AllocaOp::build(rewriter, pointer_type, one, ty);
        AllocaOp::set_alignment(rewriter, alloca, Some(alignment));
        rewriter.set_insertion_point(InsertionPoint::Before(inlined.call));
        let size = match size {
            Some(size) => constant(rewriter, Type::I64, Attribute::integer(Type::I64, size as i64)),
            None => target_size(rewriter, ty),
        };
        let copy = rewriter.result(alloca);
        MemcpyOp::build(rewriter, copy, pointer, size, false);
        inlined.arguments[index] = copy;
        has_copied = true;
    }
    has_copied
}
