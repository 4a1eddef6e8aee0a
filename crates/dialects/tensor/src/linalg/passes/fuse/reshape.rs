//! Moving reshapes out of the way of fusion, by doing the work at the higher rank.

use std::ops::Range;

use mlirs::dialects::affine::make_composed_folded_apply;
use mlirs::dialects::tensor::{self, CollapseShapeOp, ExpandShapeOp, PadOp};
use mlirs::interfaces::affine::{Map, dim, symbol};
use mlirs::interfaces::structured::{LoopNest, body, is_structured, operand_shape};
use mlirs::pass::Rewriter;
use mlirs::support::reassociation::{Groups, collapsed_shape, group_attributes, groups};
use mlirs::support::rewrite::{Mixed, defined_by, take_regions};
use mlirs::{Build, InsertionPoint, Op, OpId, Type, Value, ValueId};

use super::super::super::canonicalize::{rearrange, with_operands};
use super::super::super::interfaces::is_on_tensors;
use super::super::super::payload::counter_reads;
use super::super::super::scalar::Scalars;
use super::super::super::shapes::{loop_sizes, shape_of};
use super::super::super::{CopyOp, FillOp, TransposeOp, generic_around};
use crate::affine::index_value;

/// Runs of these lengths, one after another.
fn runs(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut end = 0;
    let run = |length| {
        end += length;
        end - length..end
    };
    lengths.into_iter().map(run).collect()
}

fn collapse_as(rewriter: &mut Rewriter<'_>, ty: Type, source: ValueId, groups: &[Range<usize>]) -> ValueId {
    if rewriter.value(source).ty() == ty {
        return source;
    }
    let op = CollapseShapeOp::build(rewriter, ty, source, &group_attributes(groups));
    rewriter.result(op)
}

/// The loops of `op`, if each can be split along with the dimensions of the operand at this position.
fn splittable(op: Op<'_>, operand: usize) -> Option<LoopNest> {
    let nest = LoopNest::of(op).filter(|_| is_on_tensors(op))?;
    let is_plain = nest.maps.iter().all(|map| map.is_projected_permutation(false));
    (is_plain && !nest.maps[operand].results.is_empty()).then_some(nest)
}

/// How an operand of a structured op is expanded.
struct Expansion {
    operand: usize,
    groups: Groups,
    sizes: Vec<Mixed>,
    /// The operand at the higher rank, if it exists already.
    expanded: Option<ValueId>,
}

/// Makes an op like `id` whose loops are split as `expansion` says, before it. Gives its results at the old ranks.
fn expand(rewriter: &mut Rewriter<'_>, id: OpId, nest: &LoopNest, expansion: &Expansion) -> Option<Vec<ValueId>> {
    let op = rewriter.op(id);
    let subscripts: Vec<Vec<usize>> = nest.maps.iter().map(Map::dim_positions).collect::<Option<_>>()?;
    let mut parts: Vec<Vec<Mixed>> = nest.static_sizes(op).into_iter().map(|size| vec![Mixed::Static(size)]).collect();
    for (&position, group) in subscripts[expansion.operand].iter().zip(&expansion.groups) {
        parts[position] = expansion.sizes[group.clone()].to_vec();
    }
    let groups_of = |positions: &[usize], parts: &[Vec<Mixed>]| runs(positions.iter().map(|&at| parts[at].len()));
    let sizes_of = |positions: &[usize], parts: &[Vec<Mixed>]| -> Vec<Mixed> {
        positions.iter().flat_map(|&at| parts[at].iter().copied()).collect()
    };
    for (positions, ty) in subscripts.iter().zip(op.operands().types()) {
        let collapsed = collapsed_shape(&Mixed::numbers(&sizes_of(positions, &parts)), &groups_of(positions, &parts));
        if collapsed != operand_shape(ty) {
            return None;
        }
    }

    let old_operands = op.operands().ids();
    let old_types: Vec<Type> = op.results().types().collect();
    let name = op.name();
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    for (position, size) in loop_sizes(rewriter, id, nest).into_iter().enumerate() {
        if !subscripts[expansion.operand].contains(&position) {
            parts[position] = vec![size];
        }
    }
    let loops = runs(parts.iter().map(Vec::len));
    let loop_count = loops.last().map_or(0, |last| last.end);
    let mut operands = Vec::new();
    for (at, (&operand, positions)) in old_operands.iter().zip(&subscripts).enumerate() {
        let sizes = sizes_of(positions, &parts);
        operands.push(match expansion.expanded.filter(|_| at == expansion.operand) {
            Some(expanded) => expanded,
            None if sizes.len() == positions.len() => operand,
            None => {
                let ty = tensor::reshaped_type(rewriter.value(operand).ty(), &Mixed::numbers(&sizes));
                tensor::expand_shape(rewriter, ty, operand, &groups_of(positions, &parts), &sizes)
            }
        });
    }
    let split =
        |positions: &Vec<usize>| Map::projection(loop_count, positions.iter().flat_map(|&at| loops[at].clone()));
    let maps: Vec<Map> = subscripts.iter().map(split).collect();
    let new = if name == TransposeOp::op_name() {
        rearrange(rewriter, name, operands[0], operands[1], &maps[0].inverse_with_broadcast().dim_positions()?)
    } else if name == FillOp::op_name() || name == CopyOp::op_name() {
        with_operands(rewriter, id, &operands)
    } else {
        let iterators =
            nest.iterators.iter().zip(&loops).flat_map(|(&kind, run)| run.clone().map(move |_| kind)).collect();
        let new = generic_around(rewriter, &LoopNest { maps, iterators, input_count: nest.input_count }, &operands);
        take_regions(rewriter, id, new);
        join_counters(rewriter, new, &loops, &parts);
        new
    };
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let results = rewriter.op(new).results().ids().into_iter().zip(old_types).zip(&subscripts[nest.input_count..]);
    Some(
        results
            .map(|((result, ty), positions)| collapse_as(rewriter, ty, result, &groups_of(positions, &parts)))
            .collect(),
    )
}

/// Computes each old counter that the body of `op` reads from the run of `loops` that it has become.
fn join_counters(rewriter: &mut Rewriter<'_>, op: OpId, loops: &[Range<usize>], sizes: &[Vec<Mixed>]) {
    let step = Map::new(2, 1, [dim(0) + dim(1) * symbol(0)]);
    for (read, position) in counter_reads(body(rewriter.op(op))) {
        let run = loops[position].clone();
        if run == (position..position + 1) {
            continue;
        }
        rewriter.set_insertion_point(InsertionPoint::After(read));
        let inner: Vec<ValueId> = run.clone().skip(1).map(|position| Scalars(rewriter).index(position)).collect();
        let mut joined = Mixed::Dynamic(Scalars(rewriter).index(run.start));
        for (counter, &size) in inner.into_iter().zip(&sizes[position][1..]) {
            joined = make_composed_folded_apply(rewriter, &step, &[counter.into(), joined, size]);
        }
        let joined = index_value(rewriter, joined);
        rewriter.replace_op(read, &[joined]);
    }
}

/// A structured op reads the source of a `tensor.collapse_shape` that has no other use.
pub(super) fn expand_consumer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|op| op.has_regions())?;
    let (operand, collapse, nest) = op.operands().enumerate().find_map(|(at, input)| {
        let collapse = defined_by::<CollapseShapeOp>(input).filter(|_| input.has_one_use())?;
        Some((at, collapse, splittable(op, at).filter(|nest| at < nest.input_count)?))
    })?;
    let groups = groups(*collapse);
    let source = collapse.src().id();
    let sizes = tensor::dims(rewriter, source);
    let results = expand(rewriter, id, &nest, &Expansion { operand, groups, sizes, expanded: Some(source) })?;
    rewriter.replace_op(id, &results);
    Some(())
}

/// Whether `value`, which a later op in or under the block of `op` uses, is there before `op`.
fn is_ready_at(value: Value<'_>, op: Op<'_>) -> bool {
    let mut scopes = std::iter::once(op).chain(op.ancestors());
    scopes
        .find(|scope| scope.block() == value.block())
        .is_some_and(|scope| value.defining_op().is_none_or(|maker| maker.is_before(scope)))
}

/// A structured op whose only user is a `tensor.expand_shape` computes that op's result.
pub(super) fn expand_producer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let reshape = rewriter.view::<ExpandShapeOp>(id)?;
    let source = Some(reshape.src()).filter(|source| source.has_one_use())?;
    let producer = source.defining_op().filter(|&op| is_structured(op))?;
    let is_alone = producer.results().all(|result| result == source || !result.is_used());
    if !is_alone || !reshape.output_shape().all(|size| is_ready_at(size, producer)) {
        return None;
    }
    let result = source.index();
    let operand = producer.operands().len() - producer.results().len() + result;
    let nest = splittable(producer, operand)?;
    let expansion =
        Expansion { operand, groups: groups(*reshape), sizes: reshape.mixed_output_shape(), expanded: None };
    let producer = producer.id();
    let results = expand(rewriter, producer, &nest, &expansion)?;
    let value = rewriter.value(results[result]);
    let expanded = defined_by::<CollapseShapeOp>(value).map_or(value, |collapse| collapse.src()).id();
    let expanded = tensor::cast(rewriter, rewriter.op(id).result(0).ty(), expanded);
    rewriter.replace_op(id, &[expanded]);
    rewriter.replace_op(producer, &results);
    Some(())
}

/// A pad of static sizes, spread over `groups` of dimensions. Only a group of one may be padded.
struct SpreadPad {
    low: Vec<Mixed>,
    high: Vec<Mixed>,
    value: ValueId,
}

impl SpreadPad {
    fn of(pad: PadOp<'_>, groups: &[Range<usize>]) -> Option<Self> {
        let value = pad
            .constant_padding_value()
            .filter(|value| value.block().and_then(|block| block.parent()) != Some(*pad))?;
        let spread = |amounts: Vec<Mixed>| {
            let is_plain =
                amounts.iter().zip(groups).all(|(&amount, group)| group.len() == 1 || amount == Mixed::Static(0));
            is_plain.then(|| {
                amounts.iter().zip(groups).flat_map(|(&amount, group)| group.clone().map(move |_| amount)).collect()
            })
        };
        let is_static = pad.source().ty().has_static_shape() && pad.low().is_empty() && pad.high().is_empty();
        if !is_static || pad.nofold() || !(*pad).result(0).ty().has_static_shape() || groups.is_empty() {
            return None;
        }
        Some(Self { low: spread(pad.mixed_low())?, high: spread(pad.mixed_high())?, value: value.id() })
    }

    fn apply(&self, rewriter: &mut Rewriter<'_>, source: ValueId) -> ValueId {
        let shape =
            tensor::padded_shape(shape_of(rewriter, source), &Mixed::numbers(&self.low), &Mixed::numbers(&self.high));
        let ty = tensor::reshaped_type(rewriter.value(source).ty(), &shape);
        tensor::pad(rewriter, ty, source, &self.low, &self.high, self.value)
    }
}

pub(super) fn pad_before_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id).filter(|pad| pad.source().has_one_use())?;
    let collapse = defined_by::<CollapseShapeOp>(pad.source())?;
    let groups = groups(*collapse);
    let spread = SpreadPad::of(pad, &groups)?;
    let source = collapse.src().id();
    let padded = spread.apply(rewriter, source);
    let collapsed = collapse_as(rewriter, rewriter.op(id).result(0).ty(), padded, &groups);
    rewriter.replace_op(id, &[collapsed]);
    Some(())
}

pub(super) fn expand_before_pad(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let reshape = rewriter.view::<ExpandShapeOp>(id).filter(|reshape| reshape.src().has_one_use())?;
    let pad = defined_by::<PadOp>(reshape.src())?;
    let groups = groups(*reshape);
    let spread = SpreadPad::of(pad, &groups)?;
    let ty = Some(rewriter.op(id).result(0).ty()).filter(|ty| ty.has_static_shape())?;
    let mut shape = operand_shape(ty).to_vec();
    for (group, &size) in groups.iter().zip(operand_shape(pad.source().ty())).filter(|(group, _)| group.len() == 1) {
        shape[group.start] = size;
    }
    let source = pad.source().id();
    let sizes: Vec<Mixed> = shape.iter().copied().map(Mixed::Static).collect();
    let expanded = tensor::expand_shape(rewriter, tensor::reshaped_type(ty, &shape), source, &groups, &sizes);
    let padded = spread.apply(rewriter, expanded);
    rewriter.replace_op(id, &[padded]);
    Some(())
}

/// An expansion and the collapse before it change places, if no dimension is touched by both.
pub(super) fn expand_before_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let reshape = rewriter.view::<ExpandShapeOp>(id)?;
    let collapse = defined_by::<CollapseShapeOp>(reshape.src())?;
    let joined = groups(*collapse);
    let split = groups(*reshape);
    let output = reshape.mixed_output_shape();
    let shape = operand_shape(collapse.src().ty());
    let is_undone = |(joined, split): (&Range<usize>, &Range<usize>)| {
        let sizes = &shape[joined.clone()];
        *sizes == Mixed::numbers(&output[split.clone()])
            && mlirs::support::checks::dynamic_count(sizes.iter().copied()) < 2
    };
    let is_apart = |pair: (&Range<usize>, &Range<usize>)| pair.0.len() == 1 || pair.1.len() == 1 || is_undone(pair);
    if joined.is_empty() || !joined.iter().zip(&split).all(is_apart) {
        return None;
    }
    let source = collapse.src().id();
    let old_sizes = tensor::dims(rewriter, source);
    let mut sizes = Vec::new();
    let mut expansions = Vec::new();
    let mut collapses = Vec::new();
    for (joined, split) in joined.iter().zip(&split) {
        if joined.len() == 1 {
            sizes.extend(&output[split.clone()]);
            expansions.push(split.len());
        } else {
            sizes.extend(&old_sizes[joined.clone()]);
            expansions.extend(joined.clone().map(|_| 1));
        }
        match split.len() {
            1 => collapses.push(joined.len()),
            _ => collapses.extend(split.clone().map(|_| 1)),
        }
    }
    let ty = rewriter.op(id).result(0).ty();
    let mut value = source;
    if sizes.len() != expansions.len() {
        let expanded = tensor::reshaped_type(ty, &Mixed::numbers(&sizes));
        value = tensor::expand_shape(rewriter, expanded, source, &runs(expansions), &sizes);
    }
    let value = collapse_as(rewriter, ty, value, &runs(collapses));
    rewriter.replace_op(id, &[value]);
    Some(())
}
