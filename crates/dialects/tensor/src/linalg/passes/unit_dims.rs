//! `--linalg-fold-unit-extent-dims`.

use std::ops::Range;

use mlirs::dialects::memref::{self, StridedLayout};
use mlirs::dialects::tensor::{
    self, CollapseShapeOp, EmptyOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp, ParallelInsertSliceOp,
};
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::{LoopNest, body, bounds_all_loops, operand_shape, reads_operand};
use mlirs::pass::{Canonicalize, PassContext, PassInfo, PassOptions, Patterns, Rewriter};
use mlirs::support::reassociation::{Groups, group_attributes};
use mlirs::support::rewrite::{Mixed, defined_by, replace, take_regions};
use mlirs::support::slices::{Slice, kept, rank_reduction_mask};
use mlirs::{AffineExpr, Attribute, Build, InsertionPoint, OpId, Result, Type, TypeKind, ValueId};

use super::super::canonicalize::{add_fill_patterns, covers, replace_with_casts};
use super::super::interfaces::{inits, is_on_tensors};
use super::super::payload::counter_reads;
use super::super::scalar::Scalars;
use super::super::shapes::shape_of;
use super::super::{GenericOp, generic_around};
use crate::affine::index_value;

const SLICES_OPTION: &str = "use-rank-reducing-slices";

/// The ops by which a value loses its dimensions of size 1, and gets them back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Means {
    Reshapes,
    Slices,
}

pub(super) fn info() -> PassInfo {
    let make = |options: &PassOptions<'_>| {
        let means = if options.flag(SLICES_OPTION)?.unwrap_or(false) { Means::Slices } else { Means::Reshapes };
        Ok(move |cx: &mut PassContext<'_>| run(cx, means))
    };
    PassInfo::configurable("linalg-fold-unit-extent-dims", "Remove loops and dimensions of size 1", make)
        .titled("LinalgFoldUnitExtentDimsPass")
        .option(SLICES_OPTION, "Change ranks with slices instead of reshapes")
}

/// Adds the patterns that remove loops and dimensions of size 1, with rank-reducing slices or else with reshapes.
pub fn add_unit_dim_patterns(patterns: &mut Patterns, uses_slices: bool) {
    let means = if uses_slices { Means::Slices } else { Means::Reshapes };
    patterns.add_for(GenericOp::op_name(), move |rewriter: &mut Rewriter<'_>, op| narrow_generic(rewriter, op, means));
    patterns.add_for(PadOp::op_name(), move |rewriter: &mut Rewriter<'_>, op| narrow_pad(rewriter, op, means));
}

fn add_cleanup_patterns(patterns: &mut Patterns, means: Means) {
    patterns.add_for(GenericOp::op_name(), read_destinations_as_inputs);
    if means == Means::Reshapes {
        patterns.add_for(ExtractSliceOp::op_name(), narrow_extraction);
        patterns.add_for(InsertSliceOp::op_name(), narrow_insertion);
        patterns.add_for(ParallelInsertSliceOp::op_name(), narrow_insertion);
        patterns.add_all_for(CollapseShapeOp::op_name(), CollapseShapeOp::patterns);
        patterns.add_all_for(ExpandShapeOp::op_name(), ExpandShapeOp::patterns);
    }
    add_fill_patterns(patterns);
    patterns.add_all_for(EmptyOp::op_name(), EmptyOp::patterns);
    for name in [ExtractSliceOp::op_name(), ExpandShapeOp::op_name(), CollapseShapeOp::op_name()] {
        patterns.add_for(name, make_empty_directly);
    }
    tensor::add_resolve_dim_patterns(patterns);
}

fn run(cx: &mut PassContext<'_>, means: Means) -> Result {
    let ops: Vec<OpId> =
        cx.op().walk().filter(|op| op.is::<GenericOp>() || op.is::<PadOp>()).map(|op| op.id()).collect();
    let mut has_changed = false;
    let (module, _) = cx.edit();
    for op in ops {
        // One inside a pad has gone with it.
        let Some(is_pad) = module.get_op(op).map(|op| op.is::<PadOp>()) else { continue };
        let rewrite = if is_pad { narrow_pad } else { narrow_generic };
        has_changed |= rewrite(&mut Rewriter::before(module, op), op, means).is_some();
    }

    let mut patterns = Patterns::new();
    add_cleanup_patterns(&mut patterns, means);
    super::apply(cx, &patterns, false)?;
    if has_changed {
        cx.set_changed(true);
    }
    Ok(())
}

/// A group for each dimension that stays. Those that are dropped join the one before, or at the start the first.
fn groups_around(is_dropped: &[bool]) -> Groups {
    let mut starts: Vec<usize> = (0..is_dropped.len()).filter(|&at| !is_dropped[at]).collect();
    if let Some(first) = starts.first_mut() {
        *first = 0;
    }
    let ends = starts.iter().copied().skip(1).chain([is_dropped.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

/// As [`groups_around`], but those that are dropped join the one after, or at the end the last.
fn groups_up_to(is_dropped: &[bool]) -> Groups {
    let count = is_dropped.len();
    let reversed: Vec<bool> = is_dropped.iter().rev().copied().collect();
    groups_around(&reversed).into_iter().rev().map(|group| count - group.end..count - group.start).collect()
}

fn can_narrow(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::MemRef { layout, .. } => layout.is_none(),
        _ => ty.is_tensor() && tensor::encoding(ty).is_none(),
    }
}

/// `value` without the dimensions that are flagged.
fn narrow(rewriter: &mut Rewriter<'_>, value: ValueId, is_dropped: &[bool], means: Means) -> Option<ValueId> {
    let ty = rewriter.value(value).ty();
    let shape = kept(operand_shape(ty), is_dropped);
    let groups = group_attributes(&groups_around(is_dropped));
    let op = match means {
        Means::Reshapes if ty.is_tensor() => {
            CollapseShapeOp::build(rewriter, ty.with_shape(&shape).ok()?, value, &groups)
        }
        Means::Reshapes => memref::CollapseShapeOp::build(rewriter, ty.with_shape(&shape).ok()?, value, &groups),
        Means::Slices if ty.is_tensor() => {
            let whole = Slice::from_origin(tensor::dims(rewriter, value));
            let slice = tensor::extract_slice_as(rewriter, ty.with_shape(&shape).ok()?, value, &whole);
            let op = rewriter.value(slice).defining_op()?.id();
            return Some(rewriter.fold_new(op));
        }
        Means::Slices => {
            let strides = kept(&StridedLayout::of(ty)?.strides, &rank_reduction_mask(operand_shape(ty), &shape)?);
            let part =
                Type::memref(&shape, ty.element_type()?, Some(Attribute::strided(0, &strides)), ty.memory_space())
                    .ok()?;
            let whole = Slice::from_origin(tensor::dims(rewriter, value));
            let [offsets, sizes, steps] = &whole.operands();
            let [static_offsets, static_sizes, static_steps] = &whole.numbers();
            memref::SubViewOp::build(
                rewriter,
                part,
                value,
                offsets,
                sizes,
                steps,
                static_offsets,
                static_sizes,
                static_steps,
            )
        }
    };
    Some(rewriter.result(op))
}

/// Expands `value` to `ty`, in which each group has at most one size that is not 1.
fn reshape_to(rewriter: &mut Rewriter<'_>, ty: Type, value: ValueId, groups: &[Range<usize>]) -> Option<ValueId> {
    let sizes = tensor::expanded_sizes(rewriter, value, operand_shape(ty), groups)?;
    Some(tensor::expand_shape(rewriter, ty, value, groups, &sizes))
}

/// Undoes [`narrow`] for the new value of the tensor `whole`.
fn widen(
    rewriter: &mut Rewriter<'_>,
    value: ValueId,
    whole: ValueId,
    is_dropped: &[bool],
    means: Means,
) -> Option<ValueId> {
    if means == Means::Reshapes {
        return reshape_to(rewriter, rewriter.value(whole).ty(), value, &groups_around(is_dropped));
    }
    let slice = Slice::from_origin(tensor::dims(rewriter, whole));
    let inserted = tensor::insert_slice(rewriter, value, whole, &slice);
    let op = rewriter.value(inserted).defining_op()?.id();
    Some(rewriter.fold_new(op))
}

fn narrow_generic(rewriter: &mut Rewriter<'_>, id: OpId, means: Means) -> Option<()> {
    let op = rewriter.op(id);
    let nest = LoopNest::of(op)?;
    let is_unit: Vec<bool> = nest.static_sizes(op).into_iter().map(|size| size == 1).collect();
    let iterators = kept(&nest.iterators, &is_unit);
    let mut positions = 0..;
    let counter = |&is_unit: &bool| if is_unit { constant(0) } else { dim(positions.next().unwrap_or_default()) };
    let counters: Vec<AffineExpr> = is_unit.iter().map(counter).collect();
    let mut dropped = Vec::new();
    let mut maps = Vec::new();
    for (map, ty) in nest.maps.iter().zip(op.operands().types()) {
        let map = map.replace(&counters, &[], iterators.len(), 0);
        let is_idle = |(&subscript, &size): (&AffineExpr, &i64)| size == 1 && subscript == constant(0);
        let is_dropped: Vec<bool> = map.results.iter().zip(operand_shape(ty)).map(is_idle).collect();
        if is_dropped.contains(&true) && !can_narrow(ty) {
            return None;
        }
        maps.push(Map::new(map.dims, 0, kept(&map.results, &is_dropped)));
        dropped.push(is_dropped);
    }
    if maps == nest.maps || !bounds_all_loops(&maps, iterators.len()) {
        return None;
    }
    let old_operands = op.operands().ids();
    let mut operands = Vec::new();
    for (&operand, is_dropped) in old_operands.iter().zip(&dropped) {
        operands.push(if is_dropped.contains(&true) { narrow(rewriter, operand, is_dropped, means)? } else { operand });
    }
    let new = generic_around(rewriter, &LoopNest { maps, iterators, input_count: nest.input_count }, &operands);
    take_regions(rewriter, id, new);
    for (read, position) in counter_reads(body(rewriter.op(new))) {
        rewriter.set_insertion_point(InsertionPoint::Before(read));
        let counter = match counters[position].as_dim() {
            Some(new) if new == position => continue,
            Some(new) => Scalars(rewriter).index(new),
            None => index_value(rewriter, Mixed::Static(0)),
        };
        rewriter.replace_op(read, &[counter]);
    }
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let mut results = rewriter.op(new).results().ids();
    for (result, at) in results.iter_mut().zip(nest.input_count..).filter(|&(_, at)| dropped[at].contains(&true)) {
        *result = widen(rewriter, *result, old_operands[at], &dropped[at], means)?;
    }
    rewriter.replace_op(id, &results);
    Some(())
}

fn narrow_pad(rewriter: &mut Rewriter<'_>, id: OpId, means: Means) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id).filter(|pad| can_narrow(pad.source().ty()))?;
    let value = pad.constant_padding_value()?;
    let inner_constant = value.defining_op().filter(|op| op.parent() == Some(*pad)).map(|op| op.id());
    let [low, high] = [pad.mixed_low(), pad.mixed_high()];
    let ty = rewriter.op(id).result(0).ty();
    let is_idle = |(at, &size): (usize, &i64)| {
        size == 1
            && operand_shape(ty)[at] == 1
            && [low[at], high[at]].iter().all(|amount| amount.constant(*pad) == Some(0))
    };
    let is_dropped: Vec<bool> = operand_shape(pad.source().ty()).iter().enumerate().map(is_idle).collect();
    is_dropped.contains(&true).then_some(())?;
    let [source, value, mut whole] = [pad.source(), value, (*pad).result(0)].map(|value| value.id());
    let nofold = pad.nofold();
    if let Some(constant) = inner_constant {
        rewriter.move_op(constant, InsertionPoint::Before(id));
    }
    let source = narrow(rewriter, source, &is_dropped, means)?;
    let narrow_type = tensor::reshaped_type(ty, &kept(operand_shape(ty), &is_dropped));
    let padded = tensor::pad(rewriter, narrow_type, source, &kept(&low, &is_dropped), &kept(&high, &is_dropped), value);
    if nofold {
        let new = rewriter.value(padded).defining_op()?.id();
        rewriter.modify(new, |module| module.set_attribute(new, "nofold", Some(Attribute::UNIT)));
    }
    if means == Means::Slices {
        let mut sizes = tensor::dims(rewriter, padded).into_iter();
        let size = |&is_dropped: &bool| if is_dropped { Some(Mixed::Static(1)) } else { sizes.next() };
        let sizes: Vec<Mixed> = is_dropped.iter().filter_map(size).collect();
        whole = tensor::empty(rewriter, &sizes, ty.element_type_or_self());
    }
    let result = widen(rewriter, padded, whole, &is_dropped, means)?;
    rewriter.replace_op(id, &[result]);
    Some(())
}

/// For each dimension of `ty`, whether its size is 1; unless none is.
fn unit_dimensions(ty: Type) -> Option<Vec<bool>> {
    operand_shape(ty).contains(&1).then(|| operand_shape(ty).iter().map(|&size| size == 1).collect())
}

fn narrow_extraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let ty = op.result(0).ty();
    let is_dropped = unit_dimensions(ty)?;
    let slice = Slice::of(op)?;
    let source = op.operand(0).id();
    let part = tensor::extract_slice_as(
        rewriter,
        tensor::reshaped_type(ty, &kept(operand_shape(ty), &is_dropped)),
        source,
        &slice,
    );
    let result = reshape_to(rewriter, ty, part, &groups_up_to(&is_dropped))?;
    rewriter.replace_op(id, &[result]);
    Some(())
}

fn narrow_insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_dropped = unit_dimensions(op.operand(0).ty())?;
    let source = op.operand(0).id();
    if op.is::<ParallelInsertSliceOp>() {
        let combiner = op.parent()?.id();
        rewriter.set_insertion_point(InsertionPoint::Before(combiner));
    }
    let part = tensor::collapse_shape(rewriter, source, &groups_up_to(&is_dropped));
    rewriter.set_operand(id, 0, part);
    Some(())
}

pub(in super::super) fn make_empty_directly(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    defined_by::<EmptyOp>(op.operand(0))?;
    let ty = op.result(0).ty();
    if let Some(extraction) = op.downcast::<ExtractSliceOp>() {
        let sizes = extraction.sizes().ids();
        let empty = EmptyOp::build(rewriter, ty, &sizes);
        return replace(rewriter, id, empty);
    }
    let sizes = reify_result_shapes(rewriter, id)?.pop()?;
    let empty = EmptyOp::build(rewriter, tensor::reshaped_type(ty, &Mixed::numbers(&sizes)), &Mixed::operands(&sizes));
    replace_with_casts(rewriter, id, &[rewriter.result(empty)]);
    Some(())
}

/// Once no reduction is left, an op that reads its destinations may as well read them as inputs.
fn read_destinations_as_inputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let mut read: Vec<usize> = inits(op).range().filter(|&at| reads_operand(op, at)).collect();
    read.first()?;
    let old = LoopNest::of(op).filter(|nest| nest.is_parallel() && is_on_tensors(op))?;
    // Each element must be written, and only once.
    let is_written_once = |map: &Map| !map.unused_dims().contains(&true);
    read.retain(|&at| covers(&old.maps[at], shape_of(rewriter, op.operand(at).id())) && is_written_once(&old.maps[at]));
    read.first()?;
    let order: Vec<usize> = (0..old.input_count).chain(read.iter().copied()).chain(inits(op).range()).collect();
    let maps = order.iter().map(|&at| old.maps[at].clone()).collect();
    let mut operands: Vec<ValueId> = order.iter().map(|&at| op.operand(at).id()).collect();
    let attributes = op.discardable_attributes();
    for &at in &read {
        let init = rewriter.op(id).operand(at);
        let start = InsertionPoint::Start(init.block()?.id());
        let point = init.defining_op().map_or(start, |maker| InsertionPoint::After(maker.id()));
        let init = init.id();
        rewriter.set_insertion_point(point);
        operands[at + read.len()] = tensor::empty_like(rewriter, init);
    }
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    let nest = LoopNest { maps, iterators: old.iterators, input_count: old.input_count + read.len() };
    let new = generic_around(rewriter, &nest, &operands);
    rewriter.modify(new, |module| module.set_discardable_attributes(new, attributes));
    take_regions(rewriter, id, new);
    let block = body(rewriter.op(new)).id();
    let elements = rewriter.block(block).arguments().ids();
    for (position, &at) in order.iter().enumerate() {
        let element = rewriter.value(elements[at]);
        let added = rewriter.add_argument(block, element.ty(), element.location());
        if position < nest.input_count || !read.contains(&at) {
            rewriter.replace_all_uses(elements[at], added);
        }
    }
    rewriter.retain_arguments(block, |at| at >= elements.len());
    replace(rewriter, id, new)
}
