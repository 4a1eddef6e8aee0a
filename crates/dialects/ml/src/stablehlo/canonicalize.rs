//! Rewrites into simpler ops: static forms of dynamic ones, chains of layout ops as one, and settled control flow.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::{canonicalizers, defined_by, remake, replace};
use mlirs::{Attribute, Edit, InsertionPoint, OpId, Type, Value, ValueId};

use super::checks::list;
use super::types::{quantized_axis, rank, shape};
use super::*;

canonicalizers! {
    BroadcastOp => [name_broadcast_dimensions],
    BroadcastInDimOp => [merge_broadcasts, broadcast_as_reshape],
    TransposeOp => [merge_transposes, transpose_as_reshape],
    SliceOp => [merge_slices],
    ConcatenateOp => [simplify_inputs],
    CompareOp => [move_constant_right],
    DynamicBroadcastInDimOp => [static_broadcast],
    DynamicIotaOp => [static_iota],
    DynamicReshapeOp => [static_reshape],
    DynamicPadOp => [static_pad],
    DynamicGatherOp => [static_gather],
    DynamicSliceOp => [static_slice],
    RealDynamicSliceOp => [static_real_slice],
    IfOp => [take_branch],
    CaseOp => [take_branch],
    WhileOp => [drop_invariants],
}

/// Replaces an op with one that means the same, and so takes over its notes, such as a sharding.
fn succeed(rewriter: &mut Rewriter<'_>, old: OpId, new: OpId) -> Option<()> {
    let notes = rewriter.op(old).discardable_attributes();
    rewriter.edit(new).set_discardable_attributes(new, notes);
    replace(rewriter, old, new)
}

fn static_result(rewriter: &Rewriter<'_>, id: OpId) -> Option<Type> {
    Some(rewriter.op(id).result(0).ty()).filter(|ty| ty.has_static_shape())
}

fn static_id(value: Value<'_>) -> Option<ValueId> {
    value.ty().has_static_shape().then(|| value.id())
}

fn name_broadcast_dimensions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = static_result(rewriter, id)?;
    let op = rewriter.view::<BroadcastOp>(id)?;
    let operand = static_id(op.operand()).filter(|_| types::element(op.operand().ty()) == types::element(ty))?;
    let dimensions: Vec<i64> = (op.broadcast_sizes().len() as i64..rank(ty) as i64).collect();
    let new = BroadcastInDimOp::build(rewriter, ty, operand, &dimensions);
    succeed(rewriter, id, new)
}

fn merge_broadcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = static_result(rewriter, id)?;
    let outer = rewriter.view::<BroadcastInDimOp>(id)?;
    let inner =
        defined_by::<BroadcastInDimOp>(outer.operand()).filter(|inner| inner.result().ty().has_static_shape())?;
    let places = list(outer.broadcast_dimensions());
    let dimensions: Vec<i64> = inner.broadcast_dimensions().integers().map(|axis| places[axis as usize]).collect();
    let operand = static_id(inner.operand())?;
    let new = BroadcastInDimOp::build(rewriter, ty, operand, &dimensions);
    succeed(rewriter, id, new)
}

/// Replaces an op that takes its operand's elements to the result in the same order, if it does: when the dimensions
/// that `order` lists for sizes `sizes` rise, leaving out those of size 1.
fn as_reshape(rewriter: &mut Rewriter<'_>, id: OpId, order: &[i64], sizes: &[i64]) -> Option<()> {
    let ty = static_result(rewriter, id).filter(|&ty| quantized_axis(ty).is_none())?;
    let operand = rewriter.op(id).operand(0);
    let is_same_order = order.iter().zip(sizes).filter(|(_, size)| **size != 1).map(|(axis, _)| axis).is_sorted();
    if !is_same_order || operand.ty().element_count()? != ty.element_count()? {
        return None;
    }
    let operand = static_id(operand)?;
    let new = ReshapeOp::build(rewriter, ty, operand);
    succeed(rewriter, id, new)
}

fn broadcast_as_reshape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<BroadcastInDimOp>(id)?;
    let (order, sizes) = (list(op.broadcast_dimensions()), shape(op.operand().ty()));
    as_reshape(rewriter, id, &order, sizes)
}

fn transpose_as_reshape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let (order, sizes) = (list(op.permutation()), shape(op.result().ty()));
    as_reshape(rewriter, id, &order, sizes)
}

fn merge_transposes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = rewriter.view::<TransposeOp>(id)?;
    let inner = defined_by::<TransposeOp>(outer.operand())?;
    let first = list(inner.permutation());
    let permutation: Vec<i64> = outer.permutation().integers().map(|axis| first[axis as usize]).collect();
    let (ty, operand) = (outer.result().ty(), inner.operand().id());
    let new = TransposeOp::build(rewriter, ty, operand, &permutation);
    succeed(rewriter, id, new)
}

fn merge_slices(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = rewriter.view::<SliceOp>(id)?;
    let inner = defined_by::<SliceOp>(outer.operand()).filter(|inner| inner.result().ty().has_static_shape())?;
    if inner.strides().integers().any(|stride| stride != 1) {
        return None;
    }
    let offsets = list(inner.start_indices());
    let shifted = |indices| -> Vec<i64> { list(indices).iter().zip(&offsets).map(|(index, by)| index + by).collect() };
    let (starts, limits, strides) =
        (shifted(outer.start_indices()), shifted(outer.limit_indices()), list(outer.strides()));
    let (ty, operand) = (outer.result().ty(), inner.operand().id());
    let new = SliceOp::build(rewriter, ty, operand, &starts, &limits, &strides);
    succeed(rewriter, id, new)
}

/// Drops inputs that add nothing, and takes over those of a small concatenation that only this one uses.
fn simplify_inputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    /// Keeps a long chain from being copied at each link.
    const MAX_TAKEN: usize = 32;
    let op = rewriter.view::<ConcatenateOp>(id)?;
    let mut inputs = Vec::new();
    for input in op.inputs().filter(|input| shape(input.ty())[op.dimension() as usize] != 0) {
        let inner = defined_by::<ConcatenateOp>(input).filter(|inner| {
            **inner != *op
                && inner.dimension() == op.dimension()
                && input.has_one_use()
                && inner.inputs().len() <= MAX_TAKEN
        });
        inputs.extend(inner.map_or_else(|| vec![input.id()], |inner| inner.inputs().ids()));
    }
    if inputs.is_empty() || inputs == op.inputs().ids() {
        return None;
    }
    rewriter.modify(id, |module| module.set_operands(id, &inputs));
    Some(())
}

fn move_constant_right(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CompareOp>(id)?;
    if constant_value(op.lhs()).is_none() || constant_value(op.rhs()).is_some() {
        return None;
    }
    let mirrored = match op.comparison_direction() {
        ComparisonDirection::Ge => ComparisonDirection::Le,
        ComparisonDirection::Gt => ComparisonDirection::Lt,
        ComparisonDirection::Le => ComparisonDirection::Ge,
        ComparisonDirection::Lt => ComparisonDirection::Gt,
        symmetric => symmetric,
    };
    let operands = [op.rhs().id(), op.lhs().id()];
    CompareOp::set_comparison_direction(rewriter, id, mirrored);
    rewriter.modify(id, |module| module.set_operands(id, &operands));
    Some(())
}

/// The result type of an op that takes sizes, if they are all known and agree with its constant operands.
fn settled_result(rewriter: &Rewriter<'_>, id: OpId) -> Option<Type> {
    static_result(rewriter, id).filter(|_| infer_result_types(rewriter.op(id)).is_ok())
}

fn static_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = settled_result(rewriter, id)?;
    let op = rewriter.view::<DynamicBroadcastInDimOp>(id)?;
    let (operand, dimensions) = (static_id(op.operand())?, list(op.broadcast_dimensions()));
    let new = BroadcastInDimOp::build(rewriter, ty, operand, &dimensions);
    succeed(rewriter, id, new)
}

fn static_iota(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = settled_result(rewriter, id).filter(|&ty| types::element(ty) != Type::I1)?;
    let dimension = rewriter.view::<DynamicIotaOp>(id)?.iota_dimension();
    let new = IotaOp::build(rewriter, ty, dimension);
    succeed(rewriter, id, new)
}

fn static_reshape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = settled_result(rewriter, id)?;
    let operand = static_id(rewriter.op(id).operand(0))?;
    let new = ReshapeOp::build(rewriter, ty, operand);
    succeed(rewriter, id, new)
}

/// The operands from `first` on, as lists of numbers.
fn constant_operands(rewriter: &Rewriter<'_>, id: OpId, first: usize) -> Option<Vec<Vec<i64>>> {
    rewriter.op(id).operands().skip(first).map(constant_integers).collect()
}

fn static_pad(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let amounts = constant_operands(rewriter, id, 2)?;
    let op = Some(rewriter.op(id)).filter(|&op| infer_result_types(op).is_ok())?;
    let (ty, operand, value) = (op.result(0).ty(), op.operand(0).id(), op.operand(1).id());
    let new = PadOp::build(rewriter, ty, operand, value, &amounts[0], &amounts[1], &amounts[2]);
    succeed(rewriter, id, new)
}

fn static_real_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let lists = constant_operands(rewriter, id, 1)?;
    let op = Some(rewriter.op(id)).filter(|&op| infer_result_types(op).is_ok())?;
    let (ty, operand) = (op.result(0).ty(), op.operand(0).id());
    let new = SliceOp::build(rewriter, ty, operand, &lists[0], &lists[1], &lists[2]);
    succeed(rewriter, id, new)
}

fn static_gather(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<DynamicGatherOp>(id)?;
    let sizes = constant_integers(op.slice_sizes()).filter(|_| infer_result_types(*op).is_ok())?;
    let (ty, operand, indices) = (op.result().ty(), op.operand().id(), op.start_indices().id());
    let (numbers, is_sorted) = (op.dimension_numbers(), op.indices_are_sorted());
    let new = GatherOp::build(rewriter, ty, operand, indices, numbers, &sizes);
    rewriter.edit(new).set_attribute(new, "indices_are_sorted", is_sorted.then_some(Attribute::TRUE));
    succeed(rewriter, id, new)
}

/// A start does not matter in a dimension that is taken whole.
fn static_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<DynamicSliceOp>(id)?;
    let (ty, operand) = (op.result().ty(), static_id(op.operand())?);
    let mut starts = Vec::new();
    let mut limits = Vec::new();
    for ((start, size), &available) in op.start_indices().zip(op.slice_sizes().integers()).zip(shape(op.operand().ty()))
    {
        let start =
            if size == available { 0 } else { (*constant_integers(start)?.first()?).clamp(0, available - size) };
        starts.push(start);
        limits.push(start + size);
    }
    let new = SliceOp::build(rewriter, ty, operand, &starts, &limits, &vec![1; starts.len()]);
    succeed(rewriter, id, new)
}

/// Replaces an `if` or a `case` with the branch that is sure to run.
fn take_branch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let last = op.region_count() - 1;
    let chosen = if last == 0 { 0 } else { *constant_integers(op.operand(0))?.first()? };
    let index =
        if op.is::<IfOp>() { usize::from(chosen == 0) } else { usize::try_from(chosen).unwrap_or(last).min(last) };
    let block = op.region(index).single_block()?;
    let end = block.terminator().filter(|end| end.operands().types().eq(op.results().types()))?;
    let (block, end, results) = (block.id(), end.id(), end.operands().ids());
    rewriter.erase_op(end);
    rewriter.merge_block(block, InsertionPoint::Before(id), &[]);
    rewriter.replace_op(id, &results);
    Some(())
}

/// Stops carrying the values that no round changes. A loop with notes is left, since they may list its values.
fn drop_invariants(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<WhileOp>(id).filter(|op| op.discardable_attributes().is_empty())?;
    let (cond, body) = (op.cond().single_block()?, op.body().single_block()?);
    let end = body.terminator()?;
    let mut is_kept = Vec::new();
    let mut replacements = Vec::new();
    for (index, (init, next)) in op.operand().zip(end.operands()).enumerate() {
        let copies = [cond.argument(index), body.argument(index), op.result(index)];
        let is_invariant = (next == body.argument(index) || next == init)
            && init.defining_op() != Some(*op)
            && copies.iter().all(|copy| copy.ty() == init.ty());
        is_kept.push(!is_invariant);
        if is_invariant {
            replacements.extend(copies.map(|copy| (copy.id(), init.id())));
        }
    }
    if replacements.is_empty() {
        return None;
    }
    let (blocks, end) = ([cond.id(), body.id()], end.id());
    for (copy, init) in replacements {
        rewriter.replace_all_uses(copy, init);
    }
    let kept = |values: Vec<ValueId>| -> Vec<ValueId> {
        values.into_iter().zip(&is_kept).filter_map(|(value, is_kept)| is_kept.then_some(value)).collect()
    };
    let returned = kept(rewriter.op(end).operands().ids());
    rewriter.modify(end, |module| module.set_operands(end, &returned));
    for block in blocks {
        rewriter.retain_arguments(block, |index| is_kept[index]);
    }
    let inits = kept(rewriter.op(id).operands().ids());
    let results = kept(rewriter.op(id).results().ids());
    let types: Vec<Type> = results.iter().map(|&result| rewriter.value(result).ty()).collect();
    let new = remake(rewriter, id, &inits, &types);
    for (old, new) in results.into_iter().zip(rewriter.op(new).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    rewriter.erase_op(id);
    Some(())
}
