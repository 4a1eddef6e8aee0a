//! The canonicalisation patterns of `bufferization.dealloc`.

use hashbrown::HashMap;
use mlirs::pass::{EffectKind, Rewriter, constant_value, effects_of};
use mlirs::{Attribute, Build, OpId, OpState, Type, Value, ValueId};

use super::super::{DeallocOp, arith, memref};
use super::has_effect_on;
use mlirs::support::rewrite::defined_by;

/// The operands of a `dealloc`.
#[derive(Default)]
pub(crate) struct Lists {
    /// Each buffer to free, with its condition.
    pub(crate) owned: Vec<(ValueId, ValueId)>,
    pub(crate) retained: Vec<ValueId>,
}

impl Lists {
    pub(crate) fn of(rewriter: &Rewriter<'_>, id: OpId) -> Self {
        let op = DeallocOp(rewriter.op(id));
        Self {
            owned: op.memrefs().ids().into_iter().zip(op.conditions().ids()).collect(),
            retained: op.retained().ids(),
        }
    }

    pub(crate) fn build(&self, rewriter: &mut Rewriter<'_>) -> OpId {
        let mut state = OpState::new(DeallocOp::op_name(), rewriter.location());
        state.operands.extend(self.owned.iter().map(|entry| entry.0));
        state.operands.extend(self.owned.iter().map(|entry| entry.1));
        state.operands.extend_from_slice(&self.retained);
        state.set_operand_segments(&[self.owned.len(), self.owned.len(), self.retained.len()]);
        state.result_types.extend(self.retained.iter().map(|_| Type::I1));
        rewriter.create(&state)
    }
}

/// Gives a `dealloc` other buffers to free. `None` if it has just those.
pub(crate) fn set_owned(rewriter: &mut Rewriter<'_>, id: OpId, owned: &[(ValueId, ValueId)]) -> Option<()> {
    (Lists::of(rewriter, id).owned != owned).then_some(())?;
    let (memrefs, conditions): (Vec<ValueId>, Vec<ValueId>) = owned.iter().copied().unzip();
    rewriter.modify(id, |module| {
        module.set_operand_group(id, 0, &memrefs);
        module.set_operand_group(id, 1, &conditions);
    });
    Some(())
}

pub(crate) fn boolean(rewriter: &mut Rewriter<'_>, holds: bool) -> ValueId {
    let op = arith::ConstantOp::build(rewriter, Attribute::bool(holds));
    rewriter.result(op)
}

pub(crate) fn known_boolean(value: Value<'_>) -> Option<bool> {
    constant_value(value)?.as_bool()
}

pub(crate) fn either(rewriter: &mut Rewriter<'_>, left: ValueId, right: ValueId) -> ValueId {
    let op = arith::OrIOp::build(rewriter, left, right);
    rewriter.result(op)
}

pub(super) fn merge_repeated_memrefs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut positions: HashMap<ValueId, usize> = HashMap::new();
    let mut owned = Vec::new();
    for (buffer, condition) in Lists::of(rewriter, id).owned {
        let at = *positions.entry(buffer).or_insert(owned.len());
        match owned.get(at) {
            None => owned.push((buffer, condition)),
            Some(&(_, earlier)) if earlier != condition => owned[at].1 = either(rewriter, earlier, condition),
            Some(_) => {}
        }
    }
    set_owned(rewriter, id, &owned)
}

pub(super) fn merge_repeated_retained(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut lists = Lists::of(rewriter, id);
    let all = std::mem::take(&mut lists.retained);
    let mut positions: HashMap<ValueId, usize> = HashMap::new();
    for &buffer in &all {
        positions.entry(buffer).or_insert_with(|| {
            lists.retained.push(buffer);
            lists.retained.len() - 1
        });
    }
    (lists.retained.len() < all.len()).then_some(())?;
    let new = lists.build(rewriter);
    let results: Vec<ValueId> = all.iter().map(|buffer| rewriter.op(new).result(positions[buffer]).id()).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

pub(super) fn erase_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    DeallocOp(rewriter.op(id)).memrefs().is_empty().then_some(())?;
    let unowned = boolean(rewriter, false);
    rewriter.replace_op(id, &vec![unowned; rewriter.op(id).results().len()]);
    Some(())
}

pub(super) fn drop_unowned(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut owned = Lists::of(rewriter, id).owned;
    owned.retain(|&(_, condition)| known_boolean(rewriter.value(condition)) != Some(false));
    set_owned(rewriter, id, &owned)
}

pub(super) fn skip_metadata_of_allocation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut owned = Lists::of(rewriter, id).owned;
    for (buffer, _) in &mut owned {
        let Some(metadata) = defined_by::<memref::ExtractStridedMetadataOp>(rewriter.value(*buffer)) else { continue };
        let source = metadata.source();
        if source.defining_op().is_some_and(|op| has_effect_on(op, EffectKind::Allocate, source)) {
            *buffer = source.id();
        }
    }
    set_owned(rewriter, id, &owned)
}

pub(super) fn erase_unused_allocation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut owned = Lists::of(rewriter, id).owned;
    let mut unused = Vec::new();
    owned.retain(|&(buffer, _)| {
        let buffer = rewriter.value(buffer);
        let only_allocates = |op: &mlirs::Op<'_>| {
            op.results().len() == 1
                && has_effect_on(*op, EffectKind::Allocate, buffer)
                && effects_of(*op).is_some_and(|effects| effects.len() == 1)
        };
        let allocation = buffer.defining_op().filter(|_| buffer.has_one_use()).filter(only_allocates);
        unused.extend(allocation.map(|op| op.id()));
        allocation.is_none()
    });
    set_owned(rewriter, id, &owned)?;
    unused.into_iter().for_each(|op| rewriter.erase_op(op));
    Some(())
}
