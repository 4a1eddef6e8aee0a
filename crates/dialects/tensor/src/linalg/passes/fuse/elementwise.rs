//! Computing an input of a `linalg.generic` inside it, element by element.

use mlirs::dialects::affine::{index_value, make_composed_folded_apply};
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::{LoopNest, body, bounds_all_loops, element_of, reads_operand};
use mlirs::pass::{Rewriter, is_memory_effect_free};
use mlirs::support::rewrite::{Mixed, defined_by, take_regions};
use mlirs::{Build, InsertionPoint, OpId, Value, ValueId};
use smallvec::SmallVec;

use super::super::super::interfaces::{inputs, is_on_tensors};
use super::super::super::payload::{counter_reads, yielded};
use super::super::super::scalar::Scalars;
use super::super::super::{GenericOp, generic_around};

/// A producer with more ops than this in its body is not fused. Each fusion looks at them all, so a long chain would
/// otherwise take quadratic time.
const MAX_PRODUCER_OPS: usize = 512;

pub(super) fn fuse_any_producer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let is_candidate = |value: Value<'_>| value.has_one_use() && defined_by::<GenericOp>(value).is_some();
    let candidates = inputs(rewriter.op(id)).enumerate().filter(|&(_, value)| is_candidate(value));
    let candidates: SmallVec<[usize; 4]> = candidates.map(|(input, _)| input).collect();
    candidates.into_iter().find_map(|input| fuse_elementwise_producer(rewriter, id, input)).map(drop)
}

/// An operand of the fused op: whether it is the producer's, and its position there or in the consumer.
#[derive(Clone, Copy)]
enum Origin {
    Producer(usize),
    Consumer(usize),
}

/// Replaces the `linalg.generic` `consumer`, and the one that makes its input at position `input` and has no other use,
/// with one op at the insertion point. Gives that, or changes nothing.
pub fn fuse_elementwise_producer(rewriter: &mut Rewriter<'_>, consumer: OpId, input: usize) -> Option<OpId> {
    let outer = *rewriter.view::<GenericOp>(consumer)?;
    let value = inputs(outer).get(input).filter(|value| value.has_one_use())?;
    let inner = *defined_by::<GenericOp>(value)?;
    if inner == outer || inner.results().any(|other| other != value && other.is_used()) || !is_on_tensors(inner) {
        return None;
    }
    if body(inner).ops().nth(MAX_PRODUCER_OPS).is_some() {
        return None;
    }
    let from = LoopNest::of(inner).filter(LoopNest::is_parallel)?;
    let into = LoopNest::of(outer)?;
    let result_map = Some(&from.output_maps()[value.index()]).filter(|map| map.is_permutation())?;
    // The producer's counters, in terms of the consumer's.
    let counters = match result_map.is_identity() {
        true => into.maps[input].clone(),
        false => result_map.inverse_permutation()?.compose(&into.maps[input]),
    };
    let has_same_loops = counters.is_identity();
    let kept_outputs = kept_outputs(inner, &from, &into, input);
    // Its body now runs once for each round of the consumer, which must not show.
    let accumulates = kept_outputs.iter().any(|&at| reads_operand(inner, at)) && !counters.is_permutation();
    if accumulates || !is_memory_effect_free(inner) {
        return None;
    }

    let mut origins: Vec<Origin> = (0..input).map(Origin::Consumer).collect();
    origins.extend((0..from.input_count).map(Origin::Producer));
    origins.extend((input + 1..into.input_count).map(Origin::Consumer));
    let input_count = origins.len();
    origins.extend(kept_outputs.iter().copied().map(Origin::Producer));
    origins.extend((into.input_count..into.maps.len()).map(Origin::Consumer));
    let part = |&origin: &Origin| match origin {
        Origin::Producer(at) if has_same_loops => (inner.operand(at).id(), from.maps[at].clone()),
        Origin::Producer(at) => (inner.operand(at).id(), from.maps[at].compose(&counters)),
        Origin::Consumer(at) => (outer.operand(at).id(), into.maps[at].clone()),
    };
    let (operands, maps): (Vec<ValueId>, Vec<Map>) = origins.iter().map(part).unzip();
    if !bounds_all_loops(&maps, into.loop_count()) {
        return None;
    }
    let result = value.index();
    let producer = inner.id();
    let nest = LoopNest { maps, iterators: into.iterators, input_count };
    let fused = generic_around(rewriter, &nest, &operands);

    // The producer's block is taken over, as along a chain it is the one that grows.
    take_regions(rewriter, producer, fused);
    let block = body(rewriter.op(fused)).id();
    let old_arguments = rewriter.block(block).arguments().ids();
    let mut consumer_elements = vec![None; into.maps.len()];
    for (&origin, &operand) in origins.iter().zip(&operands) {
        let element = rewriter.add_argument(block, element_of(rewriter.value(operand).ty()), rewriter.location());
        match origin {
            Origin::Producer(at) => rewriter.replace_all_uses(old_arguments[at], element),
            Origin::Consumer(at) => consumer_elements[at] = Some(element),
        }
    }
    rewriter.retain_arguments(block, |at| at >= old_arguments.len());
    translate_counters(rewriter, fused, &counters);

    let produced = yielded(rewriter.block(block)).ids();
    rewriter.erase_op(rewriter.block(block).last_op()?.id());
    let elements: Vec<ValueId> = consumer_elements.iter().map(|element| element.unwrap_or(produced[result])).collect();
    rewriter.merge_block(body(rewriter.op(consumer)).id(), InsertionPoint::End(block), &elements);
    if !kept_outputs.is_empty() {
        let mut values: Vec<ValueId> = kept_outputs.iter().map(|at| produced[at - from.input_count]).collect();
        values.extend(yielded(rewriter.block(block)).ids());
        let end = rewriter.block(block).last_op()?.id();
        rewriter.modify(end, |module| module.set_operands(end, &values));
    }
    rewriter.set_insertion_point(InsertionPoint::After(fused));
    rewriter.replace_op(consumer, &rewriter.op(fused).results().after(kept_outputs.len()).ids());
    rewriter.erase_op(producer);
    Some(fused)
}

/// The positions of the producer's destinations that its body reads, or without which a loop may have no bound.
fn kept_outputs(producer: mlirs::Op<'_>, from: &LoopNest, into: &LoopNest, input: usize) -> Vec<usize> {
    let mut kept = Vec::new();
    for at in from.input_count..from.maps.len() {
        let remains = |&(other, _): &(usize, &Map)| other < from.input_count || other > at || kept.contains(&other);
        let own = from.maps.iter().enumerate().filter(remains);
        let others = into.maps.iter().enumerate().filter(|&(other, _)| other != input);
        let is_bounded =
            bounds_all_loops(own.chain(others).map(|(_, map)| map), from.loop_count().max(into.loop_count()));
        if reads_operand(producer, at) || !is_bounded {
            kept.push(at);
        }
    }
    kept
}

/// Rewrites each `linalg.index` in the body of `op` as a result of `counters`.
fn translate_counters(rewriter: &mut Rewriter<'_>, op: OpId, counters: &Map) {
    let block = body(rewriter.op(op));
    let reads = counter_reads(block);
    if reads.is_empty() {
        return;
    }
    rewriter.set_insertion_point(InsertionPoint::Start(block.id()));
    let own: Vec<Mixed> = (0..counters.dims).map(|position| Scalars(rewriter).index(position).into()).collect();
    for (read, position) in reads {
        let counter = make_composed_folded_apply(rewriter, &counters.select([position]), &own);
        let counter = index_value(rewriter, counter);
        rewriter.replace_op(read, &[counter]);
    }
}
