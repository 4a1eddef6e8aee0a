//! What `--mem2reg` asks of a dialect.

use mlirs_ir::{Attached, Dialect, Hook, Op, OpId, Type, Value, ValueId};

use crate::Rewriter;

/// Memory that holds one value, and that nothing else refers to when it is allocated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemorySlot {
    /// The result of the op that allocates it.
    pub pointer: ValueId,
    /// The type of the value.
    pub element_type: Type,
}

/// What an op does with a slot, where that leaves the slot free to become a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotUse {
    /// It reads the slot.
    Load,
    /// It writes the slot.
    Store,
    /// Its results are the same pointer. They may have only aliases, markers and descriptions as users.
    Alias,
    /// It can be erased with the slot.
    Marker,
    /// It tells a debugger where a variable is.
    Description,
}

/// Lets `--mem2reg` work on the allocations and the memory ops of a dialect.
pub trait DialectPromoter: Send + Sync + 'static {
    /// The type that an op of this dialect allocates room for, if its one result is a slot.
    fn slot_type(&self, op: Op<'_>) -> Option<Type>;

    /// Makes the value that a slot of this dialect has before any store.
    fn default_value(&self, rewriter: &mut Rewriter<'_>, slot: MemorySlot) -> ValueId;

    /// What an op of this dialect does with `pointer`, which is the slot's or an alias of it. `None` keeps the slot.
    fn slot_use(&self, op: Op<'_>, slot: MemorySlot, pointer: Value<'_>) -> Option<SlotUse>;

    /// Does what a [`Load`](SlotUse::Load) does, just after it, given the slot's value. Returns what replaces its result,
    /// if it has one. The op is then erased.
    fn load(&self, rewriter: &mut Rewriter<'_>, op: OpId, slot: MemorySlot, current: ValueId) -> Option<ValueId>;

    /// Makes the value that the slot has after a [`Store`](SlotUse::Store), just after it. The op is then erased.
    fn store(&self, rewriter: &mut Rewriter<'_>, op: OpId, slot: MemorySlot, current: ValueId) -> ValueId;

    /// Whether a [`Store`](SlotUse::Store) makes no use of the slot's current value, which then need not reach it.
    fn overwrites(&self, _op: Op<'_>, _slot: MemorySlot) -> bool {
        false
    }

    /// Says at the insertion point that the variable of a [`Description`](SlotUse::Description) now has `value`.
    fn describe(&self, _rewriter: &mut Rewriter<'_>, _op: OpId, _value: ValueId) {}

    /// Removes the need of a [`Marker`](SlotUse::Marker) for the slot's pointer.
    fn remove_marker(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        rewriter.erase_op(op);
    }
}

mlirs_ir::hook_kind! {
    pub(super) PromoterHook("promoter") = dyn DialectPromoter;
}

/// Opens a dialect to `--mem2reg`.
pub trait AttachPromoter {
    /// It follows the rules of [`Dialect::attach_hook`].
    fn attach_promoter(self, promoter: impl DialectPromoter) -> bool;
}

impl AttachPromoter for Dialect {
    #[track_caller]
    fn attach_promoter(self, promoter: impl DialectPromoter) -> bool {
        self.attach_hook::<PromoterHook>(Attached::new(promoter))
    }
}

pub(super) fn promoter_of(op: Op<'_>) -> Option<&Hook<PromoterHook>> {
    op.dialect_hook::<PromoterHook>()
}
