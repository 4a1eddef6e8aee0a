//! `--fold-memref-alias-ops`: an access to a view becomes one to the buffer under it.

use mlirs::dialects::affine::{
    AffineDelinearizeIndexOp, AffineLinearizeIndexOp, index_constant, index_value, make_composed_folded_apply,
};
use mlirs::dialects::memref::{self, CollapseShapeOp, ExpandShapeOp, StridedLayout, SubViewOp};
use mlirs::dialects::vector;
use mlirs::interfaces::affine::{Map, symbol};
use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::reassociation::groups;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{Attribute, Build, DYNAMIC, Op, OpId, Result, Type, ValueId};

use crate::{emit, rewrite_greedily};

pub(crate) fn info() -> PassInfo {
    PassInfo::new("fold-memref-alias-ops", "Load and store through the source of a subview or a reshape", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    add_fold_alias_patterns(&mut patterns);
    rewrite_greedily(cx, &patterns)
}

/// Adds the patterns of `--fold-memref-alias-ops`.
pub fn add_fold_alias_patterns(patterns: &mut Patterns) {
    // Each op, with the operand group of its memref. The indices are the next.
    let accesses = [
        (memref::LoadOp::op_name(), 0),
        (memref::StoreOp::op_name(), 1),
        (vector::LoadOp::op_name(), 0),
        (vector::StoreOp::op_name(), 1),
        (vector::MaskedLoadOp::op_name(), 0),
        (vector::MaskedStoreOp::op_name(), 0),
        (vector::TransferReadOp::op_name(), 0),
        (vector::TransferWriteOp::op_name(), 1),
    ];
    for (name, group) in accesses {
        patterns.add_for(name, move |rewriter: &mut Rewriter<'_>, id: OpId| skip_view(rewriter, id, group));
    }
    patterns.add_for(SubViewOp::op_name(), join_subviews);
}

fn is_scalar(op: Op<'_>) -> bool {
    op.is::<memref::LoadOp>() || op.is::<memref::StoreOp>()
}

/// The permutation map of a transfer.
fn permutation(op: Op<'_>) -> Option<Map> {
    Map::of(op.attribute("permutation_map")?)
        .filter(|_| op.is::<vector::TransferReadOp>() || op.is::<vector::TransferWriteOp>())
}

/// Whether the elements that a vector op reaches from its first are the same in the source of `view`.
fn keeps_lanes(op: Op<'_>, view: Op<'_>) -> Option<bool> {
    let vector = op.results().types().chain(op.operands().types()).find(|ty| ty.is_vector())?;
    let rank = vector.shape()?.len();
    let is_contiguous = StridedLayout::of(view.operand(0).ty())?.strides.last() == Some(&1);
    let slice = view.downcast::<SubViewOp>().and_then(|_| Slice::of(view));
    if let Some(map) = permutation(op) {
        let is_inside = op.attribute("in_bounds")?.as_array()?.iter().all(|&flag| flag == Attribute::TRUE);
        let is_row = view.is::<ExpandShapeOp>() && rank == 1 && map.is_minor_identity() && is_contiguous;
        let is_flat = !view.result(0).ty().element_type()?.is_vector();
        return Some(is_inside && is_flat && (is_row || slice?.has_unit_strides(view)));
    }
    if rank <= 1 {
        return Some(is_contiguous);
    }
    let dropped = view.downcast::<SubViewOp>()?.dropped_dimensions()?;
    Some(
        is_contiguous
            && slice?.has_unit_strides(view)
            && !dropped.iter().rev().take(rank).any(|&is_dropped| is_dropped),
    )
}

fn skip_view(rewriter: &mut Rewriter<'_>, id: OpId, group: usize) -> Option<()> {
    let op = rewriter.op(id);
    let view = op.operand_group(group).first()?.defining_op()?;
    let is_view = view.is::<SubViewOp>() || view.is::<ExpandShapeOp>() || view.is::<CollapseShapeOp>();
    if !is_view || view.operand(0) == view.result(0) || !(is_scalar(op) || keeps_lanes(op, view)?) {
        return None;
    }
    let (source, indices) = (view.operand(0).id(), op.operand_group(group + 1).ids());
    let rank = view.operand(0).ty().shape()?.len();
    let mut map = permutation(op);
    let indices = if let Some(subview) = view.downcast::<SubViewOp>() {
        let dropped = subview.dropped_dimensions()?;
        let kept = Map::projection(rank, (0..rank).filter(|&dimension| !dropped[dimension]));
        map = map.map(|map| map.compose(&kept));
        let indices: Vec<Mixed> = indices.into_iter().map(Mixed::Dynamic).collect();
        let indices = in_source(rewriter, &Slice::of(view)?, &dropped, &indices);
        indices.into_iter().map(|index| index_value(rewriter, index)).collect()
    } else if view.is::<ExpandShapeOp>() {
        map = map.map(|_| Map::minor_identity(rank, 1));
        linearize(rewriter, view.id(), &indices, is_scalar(op))?
    } else {
        delinearize(rewriter, view.id(), &indices)?
    };
    rewriter.modify(id, |module| {
        module.set_operand_group(id, group, &[source]);
        module.set_operand_group(id, group + 1, &indices);
        map.inspect(|map| module.set_attribute(id, "permutation_map", Some(map.to_attribute())));
    });
    Some(())
}

/// Where the element of a slice at `indices` is in its source.
fn in_source(rewriter: &mut Rewriter<'_>, slice: &Slice, dropped: &[bool], indices: &[Mixed]) -> Vec<Mixed> {
    let map = Map::new(0, 3, [symbol(0) + symbol(1) * symbol(2)]);
    let mut indices = indices.iter().copied();
    let position = |(dimension, &is_dropped): (usize, &bool)| {
        let index = if is_dropped { None } else { indices.next() };
        let operands = [slice.offsets[dimension], index.unwrap_or(Mixed::Static(0)), slice.strides[dimension]];
        make_composed_folded_apply(rewriter, &map, &operands)
    };
    dropped.iter().enumerate().map(position).collect()
}

fn linearize(rewriter: &mut Rewriter<'_>, view: OpId, indices: &[ValueId], is_inside: bool) -> Option<Vec<ValueId>> {
    let op = rewriter.view::<ExpandShapeOp>(view)?;
    let sizes = Mixed::list(op.static_output_shape(), op.output_shape());
    let mut joined = Vec::new();
    for group in groups(*op) {
        if group.len() == 1 {
            joined.push(indices[group.start]);
            continue;
        }
        let basis = &sizes[group.clone()];
        let new =
            AffineLinearizeIndexOp::build(rewriter, &indices[group], &Mixed::operands(basis), &Mixed::numbers(basis));
        AffineLinearizeIndexOp::set_disjoint(rewriter, new, is_inside);
        joined.push(rewriter.result(new));
    }
    Some(joined)
}

fn delinearize(rewriter: &mut Rewriter<'_>, view: OpId, indices: &[ValueId]) -> Option<Vec<ValueId>> {
    let source = rewriter.op(view).operand(0);
    let (shape, source) = (source.ty().shape().filter(|shape| !shape.contains(&0))?, source.id());
    if indices.is_empty() {
        return Some(shape.iter().map(|_| index_constant(rewriter, 0)).collect());
    }
    let mut metadata = None;
    let mut split = Vec::new();
    for (group, &index) in groups(rewriter.op(view)).into_iter().zip(indices) {
        if group.len() == 1 {
            split.push(index);
            continue;
        }
        let mut sizes = Vec::new();
        for dimension in group.clone().filter(|&dimension| shape[dimension] == DYNAMIC) {
            let read = *metadata.get_or_insert_with(|| memref::ExtractStridedMetadataOp::build(rewriter, source));
            sizes.push(rewriter.op(read).result(2 + dimension).id());
        }
        let new =
            AffineDelinearizeIndexOp::build(rewriter, &vec![Type::INDEX; group.len()], index, &sizes, &shape[group]);
        split.extend(rewriter.op(new).results().ids());
    }
    Some(split)
}

fn join_subviews(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let outer = op.operand(0).defining_op().filter(|outer| outer.id() != id)?.downcast::<SubViewOp>()?;
    let (inner_slice, outer_slice, dropped) = (Slice::of(op)?, Slice::of(*outer)?, outer.dropped_dimensions()?);
    if !inner_slice.has_unit_strides(op) || !outer_slice.has_unit_strides(op) {
        return None;
    }
    let (source, ty) = (outer.operand(0).id(), op.result(0).ty());
    let offsets = in_source(rewriter, &outer_slice, &dropped, &inner_slice.offsets);
    let mut inner_sizes = inner_slice.sizes.into_iter();
    let sizes =
        dropped.iter().filter_map(|&is_dropped| if is_dropped { Some(Mixed::Static(1)) } else { inner_sizes.next() });
    let slice = Slice::contiguous(offsets, sizes.collect());
    let ([offsets, sizes, strides], numbers) = (slice.operands(), slice.numbers());
    let joined =
        emit!(rewriter, SubViewOp(ty, source, &offsets, &sizes, &strides, &numbers[0], &numbers[1], &numbers[2]));
    // Folding may have found an offset that the type leaves open, or the other way round.
    let new = rewriter.value(joined).defining_op()?;
    if new.verify().is_err() {
        rewriter.erase_op(new.id());
        return None;
    }
    rewriter.replace_op(id, &[joined]);
    Some(())
}
