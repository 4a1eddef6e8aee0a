//! Every use comes after its definition.

use smallvec::SmallVec;

use crate::{Diagnostic, Dominance, DominatorTree, Op, Region, Result, Value};

/// Checks the uses inside `op`, down to the next isolated ops.
pub(super) fn verify(op: Op<'_>) -> Result {
    let mut dominance = Dominance::new();
    let mut pending = SmallVec::<[Op<'_>; 16]>::from_elem(op, 1);
    while let Some(op) = pending.pop() {
        for region in op.regions() {
            verify_region(op, region, &mut dominance, &mut pending)?;
        }
    }
    Ok(())
}

fn verify_region<'a>(
    holder: Op<'a>,
    region: Region<'a>,
    dominance: &mut Dominance,
    nested: &mut impl Extend<Op<'a>>,
) -> Result {
    let tree = region.entry_block().and_then(|entry| entry.next()).map(|_| DominatorTree::new(region));
    let (is_graph, outer_block) = (region.is_graph(), holder.block());
    for block in region.blocks() {
        let is_reachable = tree.as_ref().is_none_or(|tree| tree.is_reachable(block));
        for user in block.ops() {
            for (index, operand) in user.operands().enumerate() {
                if operand.defining_op().is_some_and(|op| op.is_before(user)) {
                    continue;
                }
                let is_ready_at = |later: Op<'a>| operand.defining_op().is_none_or(|op| op.is_before(later));
                let holds = match (operand.block(), &tree) {
                    (None, _) => false,
                    _ if !is_reachable => true,
                    (Some(home), _) if home == block => is_graph || is_ready_at(user),
                    (home, _) if home == outer_block && is_ready_at(holder) => true,
                    (Some(home), Some(tree)) if home.region() == Some(region) => tree.dominates(home, block),
                    _ => dominance.value_dominates(operand, user),
                };
                if !holds {
                    return Err(report(user, index, operand));
                }
            }
            if user.has_regions() && !user.flags().is_isolated {
                nested.extend([user]);
            }
        }
    }
    Ok(())
}

#[cold]
fn report<'a>(user: Op<'a>, index: usize, operand: Value<'a>) -> Diagnostic {
    let error = user.location().error(format!("operand #{index} does not dominate this use"));
    let (Some(home), Some(here)) = (operand.block(), user.block()) else {
        // A reader leaves a placeholder for a value that is on the other side of an isolated op.
        let isolated = user.ancestors().find(|op| op.flags().is_isolated);
        let position = isolated.and_then(|op| op.location().position());
        return user
            .error("using value defined outside the region")
            .with_note(position, "required by region isolation constraints");
    };
    let (Some(defining), Some(using)) = (home.region(), here.region()) else { return error };
    let place = match () {
        _ if home == here => "in the same block",
        _ if defining == using => "in the same region",
        _ if defining.contains(using) => "in a parent region",
        _ if using.contains(defining) => "in a child region",
        _ => "neither in a parent nor in a child region",
    };
    if let Some(definition) = operand.defining_op() {
        let verb = if place.starts_with("neither") { "is " } else { "" };
        return error.with_note(definition.location().position(), format!("operand defined here (op {verb}{place})"));
    }
    let number = defining.blocks().position(|block| block == home).unwrap_or(0);
    let position = home.parent().and_then(|op| op.location().position());
    error.with_note(position, format!("operand defined as a block argument (block #{number} {place})"))
}
