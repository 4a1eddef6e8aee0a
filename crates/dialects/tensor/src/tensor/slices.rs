//! Moving a slice up through the slice or the reshape that it is taken of.

use std::ops::Range;

use mlirs::dialects::affine::AffineLinearizeIndexOp;
use mlirs::interfaces::affine::{dim, symbol};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::reassociation::groups;
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, OpId, ValueId};

use super::canonicalize::slices::{before_insertion, reinsert};
use super::*;
use crate::building::Shorthand;

/// Adds the patterns that make two slices in a row one.
pub fn add_merge_slice_patterns(patterns: &mut Patterns) {
    patterns
        .add_for(ExtractSliceOp::op_name(), |rewriter: &mut Rewriter<'_>, id| through_slice(rewriter, id).map(drop));
    patterns.add_for(InsertSliceOp::op_name(), skip_filled_tensor);
    patterns.add_for(ParallelInsertSliceOp::op_name(), skip_filled_tensor);
}

/// Replaces a `tensor.extract_slice` of a slice, a cast or a reshape with one of that op's source, and gives the new one.
/// Changes nothing if the part is not a box there.
pub fn move_slice_up(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let producer = op.source().defining_op()?;
    let slice = op.slice();
    let is_plain = slice.has_unit_strides(*op) && shape_of(op.result().ty()).len() == slice.sizes.len();
    let rewrite = match producer {
        _ if producer.is::<ExtractSliceOp>() => through_slice,
        _ if producer.is::<CastOp>() => through_cast,
        _ if producer.is::<ExpandShapeOp>() && is_plain => through_expansion,
        _ if producer.is::<CollapseShapeOp>() && is_plain => through_collapse,
        _ => return None,
    };
    rewriter.aim(id);
    rewrite(rewriter, id)
}

fn through_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let source = defined_by::<CastOp>(op.source())?.source();
    let shape = source.ty().shape().filter(|_| encoding(source.ty()) == encoding(op.source().ty()))?;
    let knows_as_much = shape.iter().zip(shape_of(op.source().ty())).all(|(&own, &its)| own == its || its == DYNAMIC);
    (knows_as_much && op.slice().overrun(shape).is_none()).then_some(())?;
    let (ty, source, slice) = (op.result().ty(), source.id(), op.slice());
    let part = extract_slice_as(rewriter, ty, source, &slice);
    rewriter.replace_op(id, &[part]);
    Some(rewriter.definition(part))
}

fn through_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let outer = defined_by::<ExtractSliceOp>(op.source()).filter(|outer| outer.id() != id)?;
    let (ty, source) = (op.result().ty(), outer.source().id());
    let inner = op.slice();
    let mut joined = outer.slice();
    let kept: Vec<usize> = outer.dropped_dimensions().iter().enumerate().filter(|it| !it.1).map(|it| it.0).collect();
    for (own, at) in kept.into_iter().enumerate() {
        let operands = [inner.offsets[own], joined.strides[at], joined.offsets[at]];
        joined.offsets[at] = rewriter.affine(symbol(0) * symbol(1) + symbol(2), &operands);
        joined.sizes[at] = inner.sizes[own];
        joined.strides[at] = rewriter.affine(symbol(0) * symbol(1), &[inner.strides[own], joined.strides[at]]);
    }
    let part = extract_slice_as(rewriter, ty, source, &joined);
    rewriter.replace_op(id, &[part]);
    Some(rewriter.definition(part))
}

fn through_expansion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let expanded = op.source();
    let expansion = expanded.defining_op()?;
    let slice = op.slice();
    let is_whole = |at: usize| {
        let mut bounds = ValueBounds::new(expanded.module());
        let sizes = [bounds.mixed(slice.sizes[at]), bounds.size(expanded, at)];
        slice.offsets[at].constant(*op) == Some(0) && bounds.proves_equal(sizes[0], sizes[1])
    };
    let is_run = |group: &Range<usize>| {
        group.clone().skip_while(|&at| slice.sizes[at].constant(*op) == Some(1)).skip(1).all(is_whole)
    };
    let groups = Some(groups(expansion)).filter(|groups| groups.iter().all(is_run) && !groups.is_empty())?;
    let (ty, expanded, source) = (op.result().ty(), expanded.id(), expansion.operand(0).id());
    let whole = dims(rewriter, expanded);
    let mut flat = Slice::from_origin(vec![Mixed::Static(1); groups.len()]);
    for (at, group) in groups.iter().enumerate() {
        for &size in &slice.sizes[group.clone()] {
            flat.sizes[at] = rewriter.affine(dim(0) * dim(1), &[flat.sizes[at], size]);
        }
        let offsets = rewriter.indices(&slice.offsets[group.clone()]);
        let basis = &whole[group.clone()];
        let offset = AffineLinearizeIndexOp::build(rewriter, &offsets, &Mixed::operands(basis), &Mixed::numbers(basis));
        rewriter.modify(offset, |module| module.set_attribute(offset, "disjoint", Some(Attribute::UNIT)));
        flat.offsets[at] = rewriter.result(offset).into();
    }
    let part = extract_slice(rewriter, source, &flat);
    let collapsed = mlirs::support::reassociation::collapsed_shape(shape_of(ty), &groups);
    let fitted = cast(rewriter, reshaped_type(ty, &collapsed), part);
    let expanded = expand_shape(rewriter, ty, fitted, &groups, &slice.sizes);
    rewriter.replace_op(id, &[expanded]);
    Some(rewriter.definition(part))
}

/// The offset and size in each of some dimensions of `shape`, whose elements in order are the given run.
fn box_of_run(shape: &[i64], offset: Mixed, size: Mixed) -> Option<Vec<(Mixed, Mixed)>> {
    let unit = (Mixed::Static(0), Mixed::Static(1));
    let (Mixed::Static(mut offset), Mixed::Static(mut size), false) = (offset, size, shape.contains(&DYNAMIC)) else {
        let has_one_long = shape.iter().filter(|&&length| length != 1).count() == 1;
        return has_one_long
            .then(|| shape.iter().map(|&length| if length == 1 { unit } else { (offset, size) }).collect());
    };
    let mut spans = Vec::new();
    for &length in shape.iter().rev() {
        let start = offset.checked_rem(length)?;
        let taken = size.min(length);
        (start + taken <= length && size.checked_rem(taken)? == 0).then_some(())?;
        spans.push((start.into(), taken.into()));
        offset /= length;
        size /= taken;
    }
    spans.reverse();
    Some(spans)
}

fn through_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = rewriter.view::<ExtractSliceOp>(id)?;
    let collapse = op.source().defining_op()?;
    let slice = op.slice();
    let (ty, source) = (op.result().ty(), collapse.operand(0).id());
    let groups = Some(groups(collapse)).filter(|groups| !groups.is_empty())?;
    let mut spans = Vec::new();
    for (at, group) in groups.iter().enumerate() {
        spans.extend(box_of_run(&rewriter.shape(source)[group.clone()], slice.offsets[at], slice.sizes[at])?);
    }
    let (offsets, sizes) = spans.into_iter().unzip();
    let part = extract_slice(rewriter, source, &Slice::contiguous(offsets, sizes));
    let collapsed = collapse_shape(rewriter, part, &groups);
    let collapsed = cast(rewriter, ty, collapsed);
    rewriter.replace_op(id, &[collapsed]);
    Some(rewriter.definition(part))
}

/// Inserts a part itself, in place of a tensor that it fills.
fn skip_filled_tensor(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<InsertSliceOp>(op.operand(0)).filter(|inner| inner.id() != id)?;
    let slice = Slice::of(op).filter(|slice| slice.has_unit_strides(op))?;
    let is_filled = inner.slice().covers(shape_of(inner.dest().ty()), op) && inner.source().ty().has_static_shape();
    let [source, dest]: [ValueId; 2] = is_filled.then(|| [inner.source().id(), op.operand(1).id()])?;
    rewriter.set_insertion_point(before_insertion(op));
    reinsert(rewriter, id, source, dest, &slice)
}
