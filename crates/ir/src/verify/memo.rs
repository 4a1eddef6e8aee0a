//! Remembering which signatures have passed. For most ops, all that the `.td` demands depends on the op's kind, types
//! and properties alone, and a module repeats a few of those over and over.

use std::cell::Cell;

use super::declared_plan::Plan;
use crate::Op;

const MAX_HANDLES: usize = 10;
const SLOTS: usize = 2048;

/// An op's kind, types and properties, exactly.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    plan: usize,
    /// The counts of operands and results, and a bit for each property that is set.
    shape: u64,
    handles: [u32; MAX_HANDLES],
}

thread_local! {
    static PASSED: [Cell<Signature>; SLOTS] = const { [const { Cell::new(Signature { plan: 0, shape: 0, handles: [0; MAX_HANDLES] }) }; SLOTS] };
}

impl Signature {
    /// With its slot in the table. `None` if the op's checks read more than this, or if it does not fit.
    #[inline]
    pub fn of(op: Op<'_>, plan: &Plan) -> Option<(Self, usize)> {
        let (operands, results, properties) = (op.operands(), op.results(), op.properties());
        if !plan.reads_only_signature || op.has_regions() || op.successors().len() > 0 || properties.len() > 48 {
            return None;
        }
        let (plan, shape) = (std::ptr::from_ref(plan).addr(), (operands.len() | results.len() << 8) as u64);
        let (mut signature, mut count, mut hash) = (Self { plan, shape, handles: [0; MAX_HANDLES] }, 0, plan as u64);
        let mut add = |handle: usize| {
            *signature.handles.get_mut(count)? = handle as u32;
            (count, hash) = (count + 1, (hash ^ handle as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
            Some(())
        };
        for value in operands {
            add(value.ty().index())?;
        }
        for value in results {
            add(value.ty().index())?;
        }
        for (slot, property) in properties.iter().enumerate() {
            if let Some(property) = property {
                add(property.index())?;
                signature.shape |= 1 << (16 + slot);
            }
        }
        Some((signature, (hash >> 40) as usize % SLOTS))
    }

    #[inline]
    pub fn has_passed(&self, slot: usize) -> bool {
        let known = PASSED.with(|passed| passed[slot].get());
        // Folding the differences together spares a call of `memcmp`.
        let differences = known.handles.iter().zip(&self.handles).fold(0, |differences, (a, b)| differences | (a ^ b));
        differences == 0 && (known.plan, known.shape) == (self.plan, self.shape)
    }

    pub fn remember(self, slot: usize) {
        PASSED.with(|passed| passed[slot].set(self));
    }
}
