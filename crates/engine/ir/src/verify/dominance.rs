//! Every use comes after its definition.

use crate::{Block, Diagnostic, Dominance, DominatorTree, Op, Region, Result, Value};

/// How far a chain of blocks with one predecessor is followed before the dominator tree is asked.
const MAX_CHAIN: usize = 6;

#[derive(Default)]
pub(super) struct Checker {
    /// For each block, by slot: what it defines before this order may be used at the current op.
    limits: Vec<u32>,
}

impl Checker {
    /// Checks the uses inside `op`, down to the next isolated ops.
    pub fn verify(&mut self, op: Op<'_>) -> Result {
        if op.regions().all(Region::is_empty) {
            return Ok(());
        }
        let mut dominance = Dominance::new();
        if self.accepts_all(op, Some(&mut dominance)) { Ok(()) } else { verify_in_order(op, &mut dominance) }
    }

    /// Whether the uses inside `op` are plainly valid. It asks no op about its regions, so the ops may be invalid.
    pub fn accepts_unverified(&mut self, op: Op<'_>) -> bool {
        self.accepts_all(op, None)
    }

    fn accepts_all(&mut self, op: Op<'_>, mut dominance: Option<&mut Dominance>) -> bool {
        op.regions().all(|region| {
            self.limits.clear();
            self.limits.resize(region.entry_block().map_or(0, |entry| entry.arena().block_slots()), 0);
            accepts(region, &mut self.limits, &mut dominance)
        })
    }
}

/// A quick pass that makes no allowance for unreachable blocks, and does not find errors in MLIR's order. With no
/// `dominance`, it makes none for graph regions either.
fn accepts(region: Region<'_>, limits: &mut [u32], dominance: &mut Option<&mut Dominance>) -> bool {
    let is_graph = dominance.is_some() && region.is_graph();
    let mut tree = None;
    for block in region.blocks() {
        for user in block.ops() {
            limits[block.slot()] = if is_graph { u32::MAX } else { user.order() };
            for operand in user.operand_values() {
                let (home, order) = operand.place();
                if limits.get(home).is_none_or(|&limit| order >= limit)
                    && !reaches_from_afar(operand, block, user.slot(), &mut tree, dominance)
                {
                    return false;
                }
            }
            if user.has_regions() && !user.flags().is_isolated {
                for inner in user.regions() {
                    if !accepts(inner, limits, dominance) {
                        return false;
                    }
                }
            }
        }
        limits[block.slot()] = if block.is_entry() { u32::MAX } else { 0 };
    }
    region.entry_block().inspect(|entry| limits[entry.slot()] = 0);
    true
}

/// Whether the op in the slot `user` of `block` may use `value`. `tree` is that of the block's region.
#[inline(never)]
fn reaches_from_afar<'a>(
    value: Value<'a>,
    block: Block<'a>,
    user: usize,
    tree: &mut Option<DominatorTree>,
    dominance: &mut Option<&mut Dominance>,
) -> bool {
    let Some(home) = value.block().filter(|&home| home != block) else { return false };
    let Some(region) = block.region().filter(|_| home.is_beside(block)) else {
        let asked = dominance.as_mut().zip(block.op_at(user as u32));
        return asked.is_some_and(|(dominance, user)| dominance.value_dominates(value, user));
    };
    let mut chain = std::iter::successors(Some(block), |&block| only_predecessor(block)).take(MAX_CHAIN);
    (tree.is_none() && chain.any(|earlier| earlier == home))
        || tree.get_or_insert_with(|| DominatorTree::new(region)).dominates(home, block)
}

fn only_predecessor(block: Block<'_>) -> Option<Block<'_>> {
    let mut predecessors = block.predecessors();
    predecessors.next().filter(|_| predecessors.next().is_none())
}

fn verify_in_order<'a>(op: Op<'a>, dominance: &mut Dominance) -> Result {
    let mut pending = vec![op];
    while let Some(op) = pending.pop() {
        for (region, block) in op.regions().flat_map(|region| region.blocks().map(move |block| (region, block))) {
            let is_reachable = block.is_entry() || dominance.tree(region).is_reachable(block);
            for user in block.ops() {
                let mut holds = |value: Value<'a>| {
                    value.block().is_some() && (!is_reachable || dominance.value_dominates(value, user))
                };
                if let Some((index, operand)) = user.operands().enumerate().find(|&(_, operand)| !holds(operand)) {
                    return Err(report(user, index, operand));
                }
                pending.extend((user.has_regions() && !user.flags().is_isolated).then_some(user));
            }
        }
    }
    Ok(())
}

#[cold]
fn report<'a>(user: Op<'a>, index: usize, operand: Value<'a>) -> Diagnostic {
    let error = user.location().error(format!("operand #{index} does not dominate this use"));
    if let Some(detached) = operand.defining_op().filter(|op| op.parent_region().is_none()) {
        return user.error(format!("uses a result of '{}', which is in no region", detached.name()));
    }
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
