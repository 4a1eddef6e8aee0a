//! Ridding a `linalg.generic` of operands that it does not need.

use mlirs::dialects::{arith, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{LoopNest, body, bounds_all_loops, operand_shape, reads_operand};
use mlirs::pass::{Rewriter, constant_value, is_memory_effect_free};
use mlirs::support::rewrite::{defined_by, replace, take_regions};
use mlirs::{Attribute, Op, OpId, Value, ValueId};

use super::super::super::canonicalize::{covers, filled_with};
use super::super::super::generic_around;
use super::super::super::interfaces::{inits, inputs, is_on_tensors};
use super::super::super::payload::yielded;
use super::super::super::scalar::Scalars;

pub(super) fn inline_fills(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let mut known: Vec<(ValueId, ValueId)> = Vec::new();
    for (at, input) in inputs(op).enumerate() {
        if let Some(value) = filled_with(input).filter(|_| reads_operand(op, at)) {
            known.push((body(op).argument(at).id(), value.id()));
        }
    }
    known.first()?;
    known.into_iter().for_each(|(element, value)| rewriter.replace_all_uses(element, value));
    Some(())
}

/// What becomes of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Dropped,
    /// It repeats the operand at this position.
    Merged(usize),
}

/// Replaces `id` with an op that has only the operands that are kept. The body uses none that is dropped.
fn retain_operands(rewriter: &mut Rewriter<'_>, id: OpId, nest: &LoopNest, fates: &[Fate]) -> Option<OpId> {
    let op = rewriter.op(id);
    let kept: Vec<usize> = (0..fates.len()).filter(|&at| fates[at] == Fate::Kept).collect();
    let input_count = kept.partition_point(|&at| at < nest.input_count);
    let maps = kept.iter().map(|&at| nest.maps[at].clone()).collect();
    let operands: Vec<ValueId> = kept.iter().map(|&at| op.operand(at).id()).collect();
    let block = body(op);
    let elements = block.arguments().ids();
    let end = block.last_op()?;
    let values: Vec<ValueId> = kept[input_count..].iter().map(|at| end.operand(at - nest.input_count).id()).collect();
    let results = op.results().ids();
    let (block, end) = (block.id(), end.id());
    let new = generic_around(rewriter, &LoopNest { maps, iterators: nest.iterators.clone(), input_count }, &operands);
    rewriter.modify(end, |module| module.set_operands(end, &values));
    for (at, &fate) in fates.iter().enumerate() {
        let original = match fate {
            Fate::Kept => at,
            Fate::Merged(original) => original,
            Fate::Dropped => continue,
        };
        if original != at {
            rewriter.replace_all_uses(elements[at], elements[original]);
        }
        if let Some(&result) = at.checked_sub(nest.input_count).and_then(|index| results.get(index)) {
            let index = kept.partition_point(|&other| other < original) - input_count;
            rewriter.replace_all_uses(result, rewriter.op(new).result(index).id());
        }
    }
    rewriter.retain_arguments(block, |at| fates[at] == Fate::Kept);
    take_regions(rewriter, id, new);
    rewriter.erase_op(id);
    Some(new)
}

/// Whether the loops have bounds without the operand at `dropped`.
fn can_drop(nest: &LoopNest, fates: &[Fate], dropped: usize) -> bool {
    let others = nest.maps.iter().enumerate().filter(|&(at, _)| at != dropped && fates[at] == Fate::Kept);
    bounds_all_loops(others.map(|(_, map)| map), nest.loop_count())
}

fn scalar_constant(value: Value<'_>) -> Option<Attribute> {
    let constant = constant_value(value)?;
    let scalar = if value.ty().is_tensor() { constant.as_dense()?.splat_value()? } else { constant };
    scalar
        .ty()
        .is_some_and(|ty| ty.is_signless_integer() || ty.is_float() || ty == mlirs::Type::INDEX)
        .then_some(scalar)
}

pub(super) fn inline_splat(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (at, constant) = inputs(op).enumerate().find_map(|(at, input)| Some((at, scalar_constant(input)?)))?;
    let nest = LoopNest::of(op).filter(|_| is_on_tensors(op))?;
    let mut fates = vec![Fate::Kept; nest.maps.len()];
    can_drop(&nest, &fates, at).then_some(())?;
    fates[at] = Fate::Dropped;
    let element = body(op).argument(at).id();
    let scalar = Scalars(rewriter).constant(constant);
    rewriter.replace_all_uses(element, scalar);
    retain_operands(rewriter, id, &nest, &fates).map(drop)
}

/// A destination that is overwritten whole need not be computed.
pub(super) fn write_into_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_candidate = |&at: &usize| {
        let init = op.operand(at);
        init.ty().is_tensor()
            && defined_by::<tensor::EmptyOp>(init).is_none()
            && !reads_operand(op, at)
            && tensor::encoding(init.ty()).is_none()
    };
    let mut overwritten: Vec<usize> = inits(op).range().filter(is_candidate).collect();
    overwritten.first()?;
    let nest = LoopNest::of(op)?;
    overwritten.retain(|&at| covers(&nest.maps[at], operand_shape(op.operand(at).ty())));
    overwritten.first()?;
    for at in overwritten {
        let empty = tensor::empty_like(rewriter, rewriter.op(id).operand(at).id());
        rewriter.set_operand(id, at, empty);
    }
    Some(())
}

/// Whether nothing depends on the result at `index`, nor on its destination.
fn is_dead(op: Op<'_>, index: usize) -> bool {
    if op.result(index).is_used() {
        return false;
    }
    let element = body(op).argument(inputs(op).len() + index);
    !element.is_used() || element.has_one_use() && yielded(body(op)).get(index) == Some(element)
}

pub(super) fn drop_needless_operands(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let input_count = inputs(op).len();
    let elements = body(op).arguments();
    let is_unused = |at: usize| match at.checked_sub(input_count) {
        None => !elements.get(at).is_some_and(Value::is_used),
        Some(index) => index < op.results().len() && is_dead(op, index),
    };
    let is_repeated = |at: usize| op.operands().take(at).any(|earlier| earlier == op.operand(at));
    if op.results().len() < 2
        && !(0..op.operands().len()).any(|at| is_unused(at) || at < input_count && is_repeated(at))
    {
        return None;
    }
    let nest = LoopNest::of(op)?;
    let mut fates = vec![Fate::Kept; nest.maps.len()];
    let mut seen = hashbrown::HashMap::<(ValueId, &Map, Option<ValueId>), usize>::new();
    for at in 0..input_count + op.results().len() {
        if is_unused(at) && can_drop(&nest, &fates, at) {
            fates[at] = Fate::Dropped;
            continue;
        }
        let value = at.checked_sub(input_count).and_then(|index| yielded(body(op)).get(index)).map(|value| value.id());
        let original = *seen.entry((op.operand(at).id(), &nest.maps[at], value)).or_insert(at);
        if original != at && (at < input_count || !reads_operand(op, at)) {
            fates[at] = Fate::Merged(original);
        }
    }
    fates.iter().any(|&fate| fate != Fate::Kept).then_some(())?;
    let attributes = op.discardable_attributes();
    let new = retain_operands(rewriter, id, &nest, &fates)?;
    rewriter.modify(new, |module| module.set_discardable_attributes(new, attributes));
    Some(())
}

/// An op that only updates the running value of a result that is not used.
pub(super) fn drop_unused_accumulation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let idle_update = |result: Value<'_>| {
        let element = body(op).argument(inputs(op).len() + result.index());
        let update = element.users().next().filter(|&update| element.has_one_use() && is_memory_effect_free(update))?;
        let value = yielded(body(op)).get(result.index()).filter(|value| value.has_one_use())?;
        update.results().eq([value]).then(|| (update.id(), element.id()))
    };
    let (update, element) = op.results().filter(|result| !result.is_used()).find_map(idle_update)?;
    rewriter.replace_op(update, &[element]);
    Some(())
}

/// A structured op that only permutes a constant, which has no other use, is a constant.
pub(super) fn transpose_constant(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op =
        Some(rewriter.op(id)).filter(|op| op.has_regions() && op.operands().len() == 2 && op.results().len() == 1)?;
    let elements = constant_value(op.operand(0)).filter(|_| op.operand(0).has_one_use())?.as_dense()?;
    let nest = LoopNest::of(op).filter(|nest| nest.input_count == 1 && nest.maps.iter().all(Map::is_permutation))?;
    let block = body(op);
    let ty = Some(op.result(0).ty()).filter(|ty| ty.has_static_shape())?;
    if block.first_op() != block.last_op() || !yielded(block).eq([block.argument(0)]) {
        return None;
    }
    let permuted = if let Some(element) = elements.splat_value() {
        Attribute::dense(op.context(), ty, &[element])
    } else {
        let bytes = elements.bytes();
        let size =
            elements.element_type().packed_size().filter(|size| size * elements.len() as usize == bytes.len())?;
        let from = nest.maps[0].dim_positions()?;
        let mut loop_strides = vec![0; from.len()];
        let mut stride = 1;
        for (&position, &length) in from.iter().zip(operand_shape(elements.ty())).rev() {
            loop_strides[position] = stride;
            stride *= length as usize;
        }
        let strides = nest.maps[1].permute(&loop_strides, 0);
        let mut out = Vec::with_capacity(bytes.len());
        for mut rest in 0..elements.len() as usize {
            let mut source = 0;
            for (&length, stride) in operand_shape(ty).iter().zip(&strides).rev() {
                source += rest % length as usize * stride;
                rest /= length as usize;
            }
            out.extend_from_slice(&bytes[source * size..][..size]);
        }
        Attribute::dense_from_bytes(op.context(), ty, out)
    };
    let constant = arith::ConstantOp::build(rewriter, permuted.ok()?);
    replace(rewriter, id, constant)
}
