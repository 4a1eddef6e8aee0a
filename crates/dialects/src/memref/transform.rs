//! What passes ask of `memref`.

use mlirs_ir::{Attribute, Build, Dialect, Op, OpId, OpView, Type, Value, ValueId};
use mlirs_pass::{
    AlwaysInline, AttachInliner, AttachPromoter, ConditionallySpeculatable, DialectPromoter, MemorySlot, Rewriter,
    SlotUse, constant_value,
};

use super::{AllocaOp, DimOp, LoadOp, StoreOp};
use crate::support::speculation::Speculated;
use crate::ub::PoisonOp;

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_promoter(Promoter);
    DimOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        let index = constant_value(op.operand(1)).and_then(Attribute::as_u64);
        Speculated::when(
            op,
            index.zip(op.operand(0).ty().shape()).is_some_and(|(index, shape)| index < shape.len() as u64),
        )
    });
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

    fn store(&self, rewriter: &mut Rewriter<'_>, op: OpId, _slot: MemorySlot, _current: ValueId) -> ValueId {
        StoreOp(rewriter.op(op)).value().id()
    }
}
