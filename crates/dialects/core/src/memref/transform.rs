//! What passes ask of `memref`.

use mlirs::pass::{
    AttachInliner, AttachPromoter, ConditionallySpeculatable, DialectInliner, DialectPromoter, InlinedCall, MemorySlot,
    Rewriter, SlotUse, constant_value,
};
use mlirs::{Attribute, Build, DataLayout, Dialect, InsertionPoint, Op, OpId, OpView, Type, Value, ValueId};

use super::{AllocaOp, AllocaScopeOp, AllocaScopeReturnOp, DimOp, LoadOp, StoreOp};
use mlirs::dialects::ub::PoisonOp;
use mlirs::support::speculation::Speculated;

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
    dialect.attach_promoter(Promoter);
    DimOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        let index = constant_value(op.operand(1)).and_then(Attribute::as_u64);
        Speculated::when(
            op,
            index.zip(op.operand(0).ty().shape()).is_some_and(|(index, shape)| index < shape.len() as u64),
        )
    });
}

/// The most bytes that one inlined call may add to its caller's frame for good.
const MAX_KEPT_STACK: u64 = 1024;

struct Inliner;

/// Whether a callee's allocas can simply join those at the entry of the function that `call` is directly in.
fn fit_in_frame(call: Op<'_>, allocas: &[OpId]) -> bool {
    if !call.parent().is_some_and(|parent| parent.flags().is_function) {
        return false;
    }
    let mut layout = DataLayout::at(call);
    let take = |room: u64, &alloca: &OpId| {
        let alloca = call.module().op(alloca);
        let ty = alloca.result(0).ty();
        let size = layout.of(ty.element_type()?).ok()?.stride().checked_mul(ty.element_count()?.try_into().ok()?)?;
        let is_fixed = alloca.operands().is_empty() && !ty.element_type()?.is_scalable_vector();
        room.checked_sub(size.max(1)).filter(|_| is_fixed && alloca.parent().is_some_and(|op| op.flags().is_function))
    };
    allocas.iter().try_fold(MAX_KEPT_STACK, take).is_some()
}

impl DialectInliner for Inliner {
    fn can_free_stack(&self, call: Op<'_>, allocas: &[OpId], adds_blocks: bool) -> bool {
        let runs_once = |&alloca: &OpId| call.module().op(alloca).block().is_some_and(|block| block.is_entry());
        !adds_blocks || fit_in_frame(call, allocas) && allocas.iter().all(runs_once)
    }

    fn free_stack(&self, rewriter: &mut Rewriter<'_>, inlined: &InlinedCall, allocas: &[OpId]) {
        let call = rewriter.op(inlined.call);
        let location = call.location();
        if fit_in_frame(call, allocas) {
            let entry = call.parent_region().and_then(|body| body.entry_block());
            if let Some(entry) = entry.filter(|&entry| Some(entry) != call.block()).map(|entry| entry.id()) {
                for &alloca in allocas.iter().rev() {
                    rewriter.move_op(alloca, InsertionPoint::Start(entry));
                }
            }
            return;
        }
        let end = rewriter.op(inlined.returns[0]);
        let ops: Vec<OpId> = rewriter.block(inlined.blocks[0]).ops().filter(|&op| op != end).map(Op::id).collect();
        let types: Vec<Type> = end.operands().types().collect();
        let values = end.operands().ids();
        let end = end.id();
        rewriter.set_location(location);
        rewriter.set_insertion_point(InsertionPoint::Before(end));
        let scope = AllocaScopeOp::build(rewriter, &types);
        let body = rewriter.enter_new_block(rewriter.op(scope).region(0).id(), &[]);
        for op in ops {
            rewriter.move_op(op, InsertionPoint::End(body));
        }
        AllocaScopeReturnOp::build(rewriter, &values);
        let results = rewriter.op(scope).results().ids();
        rewriter.modify(end, |module| module.set_operands(end, &results));
    }
}

struct Promoter;

impl DialectPromoter for Promoter {
    fn slot_type(&self, op: Op<'_>) -> Option<Type> {
        let ty = op.downcast::<AllocaOp>()?.op().result(0).ty();
        ty.element_type().filter(|_| ty.element_count() == Some(1))
    }

    fn default_value(&self, rewriter: &mut Rewriter<'_>, slot: MemorySlot) -> ValueId {
        let poison = PoisonOp::build(rewriter, slot.element_type);
        rewriter.result(poison)
    }

    fn slot_use(&self, op: Op<'_>, _slot: MemorySlot, pointer: Value<'_>) -> Option<SlotUse> {
        match op.downcast::<StoreOp>() {
            Some(store) => (store.value().id() != pointer.id()).then_some(SlotUse::Store),
            None => op.is::<LoadOp>().then_some(SlotUse::Load),
        }
    }

    fn load(&self, _rewriter: &mut Rewriter<'_>, _op: OpId, _slot: MemorySlot, current: ValueId) -> Option<ValueId> {
        Some(current)
    }

    fn overwrites(&self, _op: Op<'_>, _slot: MemorySlot) -> bool {
        true
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, op: OpId, _slot: MemorySlot, _current: ValueId) -> ValueId {
        StoreOp(rewriter.op(op)).value().id()
    }
}
