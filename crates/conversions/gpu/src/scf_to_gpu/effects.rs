//! Whether an inner loop may use what the loops around it write.

use hashbrown::HashSet;
use mlirs::pass::{EffectKind, effects_of};
use mlirs::{Op, Value, ValueId};

/// Where a buffer comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Allocation(ValueId),
    /// Two arguments of a function may be the same buffer, but neither is one that the function allocates.
    Argument,
    Unknown,
}

fn origin(mut buffer: Value<'_>) -> Origin {
    while let Some(view) = buffer.defining_op().filter(|op| op.name().implements("ViewLikeOpInterface")) {
        buffer = view.operand(0);
    }
    let Some(op) = buffer.defining_op() else {
        let is_parameter =
            buffer.block().is_some_and(|it| it.is_entry() && it.parent().is_some_and(|op| op.flags().is_function));
        return if is_parameter { Origin::Argument } else { Origin::Unknown };
    };
    let effects = effects_of(op).unwrap_or_default();
    let is_new = effects.iter().any(|effect| effect.kind == EffectKind::Allocate && effect.value == Some(buffer));
    if is_new { Origin::Allocation(buffer.id()) } else { Origin::Unknown }
}

#[derive(Default)]
pub(super) struct Written(HashSet<Origin>);

impl Written {
    /// Notes what `op` writes. It gives `None` if that is no buffer, and the op is a leaf.
    pub(super) fn add(&mut self, op: Op<'_>) -> Option<()> {
        let Some(effects) = effects_of(op) else {
            self.0.insert(Origin::Unknown);
            return Some(());
        };
        for effect in effects.iter().filter(|effect| effect.kind == EffectKind::Write) {
            let unknown = op.has_regions().then_some(Origin::Unknown);
            self.0.insert(effect.value.map(origin).or(unknown)?);
        }
        Some(())
    }

    pub(super) fn may_be_touched_by(&self, op: Op<'_>) -> bool {
        let Some(effects) = effects_of(op) else { return !self.0.is_empty() };
        let accesses = effects.iter().filter(|effect| matches!(effect.kind, EffectKind::Read | EffectKind::Write));
        accesses.map(|effect| effect.value.map_or(Origin::Unknown, origin)).any(|origin| match origin {
            Origin::Unknown => !self.0.is_empty(),
            _ => self.0.contains(&origin) || self.0.contains(&Origin::Unknown),
        })
    }
}
