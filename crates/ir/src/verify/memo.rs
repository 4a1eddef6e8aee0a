//! Remembering which signatures have passed. For most ops, all that the `.td` demands depends on the op's shell and
//! types alone, and a module repeats a few of those over and over.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Op;
use crate::uniquer::hasher;

const SLOT_BITS: u32 = 14;

static PASSED: [AtomicU64; 1 << SLOT_BITS] = [const { AtomicU64::new(0) }; _];

/// Which checks another op with the same signature is sure to pass.
#[derive(Clone, Copy)]
pub(super) enum Passed {
    Everything = 1,
    AllButHook = 2,
}

/// For when there is a new check.
pub(crate) fn forget_signatures() {
    PASSED.iter().for_each(|slot| slot.store(0, Relaxed));
}

/// A randomly keyed hash of an op's shell and types; for a terminator, also of its place and its successors' types.
/// An invalid op is taken for a valid one with a chance of about 2^-48.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature(u64);

impl Signature {
    /// Leaves out the op's regions.
    #[inline]
    pub fn of(op: Op<'_>, includes_place: bool) -> Self {
        let (mut hasher, operands) = (hasher(), op.operands());
        hasher.write_u64(op.shell().address());
        hasher.write_u32(operands.len() as u32);
        operands.types().for_each(|ty| ty.hash(&mut hasher));
        op.results().types().for_each(|ty| ty.hash(&mut hasher));
        if includes_place {
            let region = op.parent_region();
            (op.next().is_none(), region.and_then(|region| region.parent()).map(Op::name)).hash(&mut hasher);
            for successor in op.successors() {
                (successor.arguments().len() as u32, successor.region() == region).hash(&mut hasher);
                successor.arguments().types().for_each(|ty| ty.hash(&mut hasher));
            }
        }
        Self(hasher.finish() & !3)
    }

    /// Adds the arguments and the terminator of each region. `None` if one has several blocks.
    pub fn with_regions(self, op: Op<'_>) -> Option<Self> {
        let mut hasher = hasher();
        self.hash(&mut hasher);
        for region in op.regions() {
            hasher.write_u32(region.entry_block().map_or(u32::MAX, |entry| entry.arguments().len() as u32));
            let Some(entry) = region.entry_block() else { continue };
            entry.arguments().types().for_each(|ty| ty.hash(&mut hasher));
            Self::of(entry.last_op().filter(|_| entry.next().is_none())?, false).hash(&mut hasher);
        }
        Some(Self(hasher.finish() & !3))
    }

    #[inline]
    fn slot(self) -> &'static AtomicU64 {
        &PASSED[(self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize]
    }

    #[inline]
    pub fn recall(self) -> Option<Passed> {
        match self.slot().load(Relaxed) ^ self.0 {
            1 => Some(Passed::Everything),
            2 => Some(Passed::AllButHook),
            _ => None,
        }
    }

    pub fn remember(self, passed: Passed) {
        self.slot().store(self.0 | passed as u64, Relaxed);
    }
}
