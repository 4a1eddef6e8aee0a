//! Remembering which signatures have passed. For most ops, all that the `.td` demands depends on the op's shell and
//! types alone, and a module repeats a few of those over and over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Fingerprint, Op, Values};

const SLOT_BITS: u32 = 14;

/// The signatures that have passed in one context. Threads share it without a lock: a lost write only costs a check.
pub(super) struct Memo(Box<[AtomicU64; 1 << SLOT_BITS]>);

/// Which checks another op with the same signature is sure to pass.
#[derive(Clone, Copy)]
pub(super) enum Passed {
    Everything = 1,
    AllButHook = 2,
}

/// A fingerprint of all that the checks on an op read. An invalid op is taken for a valid one with a chance of about
/// 2^-48.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature(Fingerprint);

#[inline]
fn with_types(print: Fingerprint, values: Values<'_>) -> Fingerprint {
    values.types().fold(print.with(values.len() as u64), Fingerprint::with_type)
}

impl Signature {
    /// Of the op's shell and types.
    #[inline(always)]
    pub fn of(key: Fingerprint, op: Op<'_>) -> Self {
        Self(key.with_op(op))
    }

    /// Adds the kind of its parent, whether it is last, and its successors' types and regions.
    #[inline]
    pub fn with_place(self, op: Op<'_>, parent: Option<Op<'_>>) -> Self {
        let parent = parent.map_or(0, |parent| std::ptr::from_ref(parent.name().flags()).addr() as u64);
        let print = self.0.with(parent << 1 | u64::from(op.next().is_none()));
        Self(op.successors().fold(print, |print, successor| {
            let is_near = op.block().is_some_and(|block| block.is_beside(successor));
            with_types(print.with(is_near.into()), successor.arguments())
        }))
    }

    /// Adds the arguments and the terminator of each region. `None` if one has several blocks.
    pub fn with_regions(self, op: Op<'_>) -> Option<Self> {
        let add = |print: Fingerprint, region: crate::Region<'_>| match region.entry_block() {
            None => Some(print.with(u64::MAX)),
            Some(entry) if entry.next().is_none() => {
                Some(with_types(print, entry.arguments()).with_op(entry.last_op()?))
            }
            Some(_) => None,
        };
        op.regions().try_fold(self.0, add).map(Self)
    }
}

impl Memo {
    pub fn new() -> Self {
        let slots: Box<[AtomicU64]> = (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect();
        Self(slots.try_into().expect("it has that length"))
    }

    #[inline]
    fn slot(&self, signature: Signature) -> (&AtomicU64, u64) {
        let bits = signature.0.bits();
        (&self.0[(bits >> (64 - SLOT_BITS)) as usize], bits & !3)
    }

    #[inline]
    pub fn recall(&self, signature: Signature) -> Option<Passed> {
        let (slot, bits) = self.slot(signature);
        match slot.load(Relaxed) ^ bits {
            1 => Some(Passed::Everything),
            2 => Some(Passed::AllButHook),
            _ => None,
        }
    }

    pub fn remember(&self, signature: Signature, passed: Passed) {
        let (slot, bits) = self.slot(signature);
        slot.store(bits | passed as u64, Relaxed);
    }
}
