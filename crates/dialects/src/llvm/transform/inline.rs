//! Inlining `llvm.func`: its stack memory, and its `byval` arguments.

use mlirs_ir::{
    Attribute, Block, BlockId, Build, Context, DataLayout, Dictionary, InsertionPoint, Location, LocationKind, Op,
    OpId, OpName, Param, Type, Value, ValueId,
};
use mlirs_pass::{DialectInliner, InlinedCall, Rewriter, constant_value};

use super::alias_scopes;
use crate::llvm::{
    AddressOfOp, AllocaOp, BitcastOp, BlockTagOp, BrOp, CallOp, ConstantOp, DISubprogramAttr, FuncOp, GlobalOp,
    LifetimeEndOp, LifetimeStartOp, Linkage, MemcpyOp, ModRefInfo, PointerType, ReturnOp, StackRestoreOp, StackSaveOp,
    TailCallKind,
};

/// A function with one of these attributes needs a frame, or a floating-point environment, of its own.
const UNINLINABLE: [&str; 6] = ["naked", "noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"];

pub(super) struct Inliner;

/// An attribute of one argument of a function.
pub(super) fn argument_attribute(function: Op<'_>, index: usize, name: &str) -> Option<Attribute> {
    Dictionary::try_from(*function.attribute("arg_attrs")?.as_array()?.get(index)?).ok()?.get(name)
}

impl DialectInliner for Inliner {
    fn can_inline_call(&self, call: Op<'_>, callable: Op<'_>) -> bool {
        let (Some(call), Some(function)) = (call.downcast::<CallOp>(), callable.downcast::<FuncOp>()) else {
            return false;
        };
        let forbids =
            |attribute: &Attribute| attribute.as_name().is_some_and(|name| UNINLINABLE.contains(&name.as_str()));
        let can_pass = |index: usize| {
            let copied = argument_attribute(callable, index, "llvm.byval").and_then(Attribute::as_type);
            argument_attribute(callable, index, "llvm.inalloca").is_none()
                && copied.is_none_or(|ty| DataLayout::at(callable).of(ty).is_ok_and(|layout| !layout.is_scalable))
        };
        !call.no_inline()
            && call.op_bundle_operands().is_empty()
            && !function.no_inline()
            && !function.signature().var_arg()
            && function.personality().is_none()
            && !function.passthrough().unwrap_or_default().iter().any(forbids)
            && (0..function.signature().params().len()).all(can_pass)
    }

    fn can_inline_op(&self, op: Op<'_>) -> bool {
        !op.is::<BlockTagOp>()
            && op.downcast::<CallOp>().is_none_or(|call| call.tail_call_kind() != TailCallKind::MustTail)
    }

    fn is_definitive(&self, callable: Op<'_>) -> bool {
        callable
            .downcast::<FuncOp>()
            .is_none_or(|function| !matches!(function.linkage(), Linkage::Weak | Linkage::Linkonce))
    }

    fn is_return(&self, terminator: Op<'_>) -> bool {
        terminator.is::<ReturnOp>()
    }

    fn branch(&self, _cx: &Context) -> Option<OpName> {
        Some(BrOp::op_name())
    }

    fn adapt(&self, rewriter: &mut Rewriter<'_>, inlined: &mut InlinedCall) {
        let mut has_own_memory = false;
        for index in 0..inlined.arguments.len() {
            if let Some(copy) = copy_by_value(rewriter, inlined, index) {
                (inlined.arguments[index], has_own_memory) = (copy, true);
            }
        }
        rewriter.set_insertion_point(InsertionPoint::Before(inlined.call));
        alias_scopes::update(rewriter, inlined);
        clear_tail_calls(rewriter, inlined, has_own_memory);
        move_allocas(rewriter, inlined);
        relocate_loops(rewriter, inlined);
    }
}

fn constant(rewriter: &mut Rewriter<'_>, ty: Type, value: Attribute) -> ValueId {
    let op = ConstantOp::build(rewriter, ty, value);
    rewriter.result(op)
}

/// The first block of the region whose stack frame holds what `call` allocates.
fn frame_entry(call: Op<'_>) -> Option<BlockId> {
    let has_frame = |op: Op<'_>| {
        !op.name().is_registered() || op.flags().is_isolated || op.name().implements("AutomaticAllocationScope")
    };
    let outermost = std::iter::once(call).chain(call.ancestors()).find(|op| op.parent().is_none_or(has_frame))?;
    Some(outermost.parent_region()?.entry_block()?.id())
}

/// Whether `pointer` is known to be aligned so, or now is because its alloca has been changed.
fn align(rewriter: &mut Rewriter<'_>, pointer: ValueId, wanted: i64, layout: &DataLayout) -> bool {
    let value = rewriter.value(pointer);
    let Some(source) = value.defining_op() else {
        let function =
            value.block().filter(|block| block.is_entry()).and_then(Block::parent).filter(|op| op.is::<FuncOp>());
        return function.and_then(|op| argument_attribute(op, value.index(), "llvm.align")?.as_i64()) >= Some(wanted);
    };
    if source.is::<AddressOfOp>() {
        let global =
            source.attribute("global_name").and_then(|name| source.lookup_symbol(name)?.downcast::<GlobalOp>());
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

/// Copies a `byval` argument, unless the callee only reads it and it is aligned well enough.
fn copy_by_value(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, index: usize) -> Option<ValueId> {
    let (callable, pointer) = (rewriter.op(inlined.callable), inlined.arguments[index]);
    let ty = argument_attribute(callable, index, "llvm.byval")?.as_type()?;
    let wanted = argument_attribute(callable, index, "llvm.align").and_then(Attribute::as_i64).unwrap_or(1);
    let mut layout = DataLayout::at(callable);
    let of_type = layout.of(ty).ok()?;
    let least = i64::try_from(of_type.alignment).ok()?;
    let reads = |access: ModRefInfo| matches!(access, ModRefInfo::NoModRef | ModRefInfo::Ref);
    let effects = callable.downcast::<FuncOp>()?.memory_effects();
    let only_reads = effects.is_some_and(|effects| reads(effects.arg_mem()));
    if only_reads && (wanted <= least || align(rewriter, pointer, wanted, &layout)) {
        return None;
    }
    rewriter.set_location(rewriter.value(pointer).location());
    rewriter.set_insertion_point(InsertionPoint::Start(frame_entry(rewriter.op(inlined.call))?));
    let one = constant(rewriter, Type::I64, Attribute::integer(Type::I64, 1));
    let pointer_type = rewriter.value(pointer).ty();
    let alloca = AllocaOp::build(rewriter, pointer_type, one, ty);
    AllocaOp::set_alignment(rewriter, alloca, Some(wanted.max(least)));
    rewriter.set_insertion_point(InsertionPoint::Before(inlined.call));
    let size = constant(rewriter, Type::I64, Attribute::integer(Type::I64, of_type.size() as i64));
    let copy = rewriter.result(alloca);
    MemcpyOp::build(rewriter, copy, pointer, size, false);
    Some(copy)
}

/// `tail` promises that a callee leaves the frame alone, and the frame is now the caller's.
fn clear_tail_calls(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, has_own_memory: bool) {
    let is_tail = |op: &Op<'_>| op.downcast::<CallOp>().is_some_and(|call| call.tail_call_kind() == TailCallKind::Tail);
    if has_own_memory || !is_tail(&rewriter.op(inlined.call)) {
        let ops = inlined.blocks.iter().flat_map(|&block| rewriter.block(block).ops()).flat_map(Op::walk);
        for call in ops.filter(is_tail).map(OpId::from).collect::<Vec<_>>() {
            CallOp::set_tail_call_kind(rewriter, call, TailCallKind::None);
        }
    }
}

/// Gives the source range of each loop the call as its call site, as the ops have, if the caller has debug info.
fn relocate_loops(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall) {
    let call = rewriter.op(inlined.call);
    let caller = call.ancestors().find(|op| op.is::<FuncOp>()).map(|function| function.location().kind());
    let Some(LocationKind::Fused { metadata: Some(scope), .. }) = caller else { return };
    let relocated = |branch: Op<'_>| {
        let annotation = branch.attribute("loop_annotation").filter(|_| scope.is::<DISubprogramAttr>())?.instance()?;
        let relocate = |&parameter: &Param<'static>| match parameter.as_attribute().map(Location::try_from) {
            Some(Ok(old)) => {
                Param::Attribute(Location::fused(&[Location::call_site(old, call.location())], Some(scope)).into())
            }
            _ => parameter,
        };
        let parameters: Vec<Param<'_>> = annotation.parameters().iter().map(relocate).collect();
        Some((branch.id(), annotation.definition().get_attribute(call.context(), &parameters).ok()?))
    };
    let branches = inlined.blocks.iter().filter_map(|&block| rewriter.block(block).last_op());
    for (branch, annotation) in branches.filter_map(relocated).collect::<Vec<_>>() {
        rewriter.modify(branch, |module| module.set_attribute(branch, "loop_annotation", Some(annotation)));
    }
}

fn has_lifetime_markers(pointer: Value<'_>) -> bool {
    let mut pending = vec![pointer];
    while let Some(pointer) = pending.pop() {
        if pointer.users().any(|user| user.is::<LifetimeStartOp>() || user.is::<LifetimeEndOp>()) {
            return true;
        }
        pending.extend(pointer.users().filter(|user| user.is::<BitcastOp>()).flat_map(Op::results));
    }
    false
}

/// Moves the allocas of a fixed size to the caller's entry, and frees the others at each return, so that a call in a
/// loop does not grow the stack.
fn move_allocas(rewriter: &mut Rewriter<'_>, inlined: &InlinedCall) {
    let Some(entry) = frame_entry(rewriter.op(inlined.call)) else { return };
    let blocks = || inlined.blocks.iter().map(|&block| rewriter.block(block));
    let (mut fixed, mut has_dynamic) = (Vec::new(), false);
    for alloca in blocks().flat_map(Block::ops).filter_map(Op::downcast::<AllocaOp>) {
        let size = constant_value(alloca.array_size()).filter(|size| size.as_wide_int().is_some());
        match size.filter(|_| alloca.block().map(Block::id) == Some(inlined.blocks[0])) {
            Some(size) => {
                fixed.push((alloca.id(), size, size.as_i64() != Some(0) && !has_lifetime_markers(alloca.res())))
            }
            None => has_dynamic = true,
        }
    }
    let returns: Vec<OpId> =
        blocks().filter_map(Block::last_op).filter(|op| op.is::<ReturnOp>()).map(OpId::from).collect();
    let call_location = rewriter.op(inlined.call).location();
    let saved = has_dynamic.then(|| {
        rewriter.set_insertion_point(InsertionPoint::Start(inlined.blocks[0]));
        rewriter.set_location(call_location);
        let save = StackSaveOp::build(rewriter, *PointerType::opaque(0));
        rewriter.result(save)
    });
    let mut place = InsertionPoint::Start(entry);
    for &(alloca, size, needs_markers) in &fixed {
        rewriter.set_location(rewriter.op(alloca).location());
        if needs_markers {
            rewriter.set_insertion_point(InsertionPoint::Before(alloca));
            let pointer = rewriter.result(alloca);
            LifetimeStartOp::build(rewriter, pointer);
        }
        rewriter.set_insertion_point(place);
        let size_type = rewriter.op(alloca).operand(0).ty();
        let size = constant(rewriter, size_type, size);
        rewriter.move_op(alloca, rewriter.insertion_point());
        rewriter.set_operand(alloca, 0, size);
        place = InsertionPoint::After(alloca);
    }
    for terminator in returns {
        rewriter.set_insertion_point(InsertionPoint::Before(terminator));
        if let Some(saved) = saved {
            rewriter.set_location(call_location);
            StackRestoreOp::build(rewriter, saved);
        }
        for &(alloca, ..) in fixed.iter().filter(|&&(.., needs_markers)| needs_markers) {
            rewriter.set_location(rewriter.op(alloca).location());
            let pointer = rewriter.result(alloca);
            LifetimeEndOp::build(rewriter, pointer);
        }
    }
}
