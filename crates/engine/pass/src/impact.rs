//! The worst that an op may do to memory. Passes ask it of every op of a nest, so answers are remembered.

use hashbrown::HashMap;
use mlirs_ir::{Op, OpId, Region};

use crate::declared::declared;
use crate::effects::{is_on_own_allocation, own_effects};
use crate::{EffectKind, is_removable};

/// Each allows fewer changes than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Impact {
    None,
    Reads,
    /// It touches memory that it allocates and returns.
    Allocates,
    /// It frees or allocates other memory.
    Frees,
    /// It writes, or its effects are not known.
    Writes,
}

impl Impact {
    /// Leaves out the ops inside `op`.
    #[inline]
    pub fn own(op: Op<'_>) -> Self {
        let declared = declared(op);
        if declared.is_effect_free {
            return Self::None;
        }
        if declared.always_writes {
            return Self::Writes;
        }
        let mut worst = Self::None;
        let is_known = own_effects(op, &mut |effect| {
            worst = worst.max(match effect.kind {
                EffectKind::Read => Self::Reads,
                _ if is_on_own_allocation(op, effect) => Self::Allocates,
                EffectKind::Write => Self::Writes,
                EffectKind::Allocate | EffectKind::Free => Self::Frees,
            });
        });
        if is_known { worst } else { Self::Writes }
    }
}

#[inline]
fn runs_content(op: Op<'_>) -> bool {
    op.has_regions() && declared(op).has_recursive_effects
}

/// The impact of ops with regions, as each was when it was first asked for.
#[derive(Default)]
pub(crate) struct Impacts(HashMap<OpId, Impact>);

impl Impacts {
    /// Includes the ops that `op` runs.
    #[inline]
    pub fn of(&mut self, op: Op<'_>) -> Impact {
        if runs_content(op) { self.of_holder(op) } else { Impact::own(op) }
    }

    fn of_holder(&mut self, op: Op<'_>) -> Impact {
        if let Some(&known) = self.0.get(&op.id()) {
            return known;
        }
        let mut worst = Impact::own(op);
        for nested in op.regions().flat_map(Region::ops) {
            if worst == Impact::Writes {
                break;
            }
            worst = worst.max(self.of(nested));
        }
        self.0.insert(op.id(), worst);
        worst
    }

    /// As [`is_removable`].
    #[inline]
    pub fn is_removable(&mut self, op: Op<'_>) -> bool {
        if !op.has_regions() {
            return is_removable(op);
        }
        !op.flags().is_terminator && !op.flags().is_symbol && self.of(op) <= Impact::Allocates
    }
}

/// For ops with regions, an op deep inside whose effects keep them. It serves IR that is changing: at worst, an op that
/// its witness has moved out of is taken to be needed.
#[derive(Default)]
pub(crate) struct Witnesses(HashMap<OpId, OpId>);

impl Witnesses {
    /// A shorter search is repeated rather than remembered.
    const LONG_SEARCH: usize = 32;

    /// As [`is_trivially_dead`](crate::is_trivially_dead).
    #[inline(always)]
    pub fn is_trivially_dead(&mut self, op: Op<'_>) -> bool {
        !op.is_used() && if runs_content(op) { self.is_removable(op) } else { is_removable(op) }
    }

    #[inline(never)]
    fn is_removable(&mut self, op: Op<'_>) -> bool {
        if op.flags().is_terminator || op.flags().is_symbol {
            return false;
        }
        let mut walk = op.walk();
        let mut steps = 0;
        while let Some(nested) = walk.next() {
            steps += 1;
            let mut witness = (Impact::own(nested) > Impact::Allocates).then(|| nested.id());
            if !runs_content(nested) {
                walk.skip_content();
            } else if witness.is_none() {
                witness = self.0.get(&nested.id()).copied().filter(|&known| op.module().get_op(known).is_some());
            }
            let Some(witness) = witness else { continue };
            if steps > Self::LONG_SEARCH {
                let holders = nested.ancestors().take_while(|&holder| holder != op).chain([op]);
                self.0.extend(holders.map(|holder| (holder.id(), witness)));
            }
            return false;
        }
        true
    }
}
