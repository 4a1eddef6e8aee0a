//! Stack memory: which ops take it, and which give it back.

use mlirs_ir::Op;

use crate::EffectKind;
use crate::declared::declared;
use crate::effects::own_effects;

/// Whether `op` itself is known to allocate on the stack.
pub fn allocates_on_stack(op: Op<'_>) -> bool {
    let mut allocates = false;
    if !declared(op).is_effect_free {
        own_effects(op, &mut |effect| {
            allocates |= effect.kind == EffectKind::Allocate && effect.resource.contains("AutomaticAllocationScope");
        });
    }
    allocates
}

/// Whether the stack memory that is allocated inside `op` is sure to be freed when its region ends.
///
/// A loop may call itself an `AutomaticAllocationScope`, but MLIR lowers it to branches that free nothing.
pub fn frees_stack(op: Op<'_>) -> bool {
    op.has_regions() && op.name().implements("AutomaticAllocationScope") && !op.name().implements("LoopLikeOpInterface")
}

/// `op` and the ops inside it whose stack memory outlives it.
pub(crate) fn stack_allocations(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let mut walk = op.walk();
    std::iter::from_fn(move || {
        loop {
            let nested = walk.next()?;
            if nested.flags().is_isolated || frees_stack(nested) {
                walk.skip_content();
            }
            if allocates_on_stack(nested) {
                return Some(nested);
            }
        }
    })
}
