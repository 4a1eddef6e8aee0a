//! Dropping the leading dimensions of one lane from the ops on vectors.

use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::IteratorType::Parallel;
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::rewrite::replace;
use mlirs::{OpId, ValueId};

use super::transfers::{bare_transfer, remap};
use super::*;

/// Adds the patterns that have ops work without their leading dimensions of one lane, between extractions and
/// broadcasts that then cancel.
pub fn add_drop_leading_unit_dim_patterns(patterns: &mut Patterns) {
    patterns.add_for(ExtractStridedSliceOp::op_name(), slice_extraction);
    patterns.add_for(InsertStridedSliceOp::op_name(), slice_insertion);
    patterns.add_for(InsertOp::op_name(), insertion);
    patterns.add_for(ConstantMaskOp::op_name(), constant_mask);
    patterns.add_for(TransferReadOp::op_name(), transfer).add_for(TransferWriteOp::op_name(), transfer);
    patterns.add_for(ContractionOp::op_name(), contraction);
    patterns.add(elementwise);
}

/// How many dimensions can go. The last always stays.
fn leading(ty: Type) -> usize {
    dims(ty).split_last().map_or(0, |(_, outer)| outer.iter().take_while(|&&dim| dim == Dim::UNIT).count())
}

fn droppable(ty: Type) -> Option<usize> {
    Some(leading(ty)).filter(|&count| count > 0)
}

fn trimmed(ty: Type, count: usize) -> Type {
    vector_type(&dims(ty)[count..], ty.element_type_or_self())
}

fn trim(rewriter: &mut Rewriter<'_>, value: ValueId, count: usize) -> ValueId {
    if count == 0 || !rewriter.ty(value).is_vector() {
        value
    } else {
        emit!(rewriter, ExtractOp(value, &[], &vec![0; count]))
    }
}

fn replace_with_broadcast(rewriter: &mut Rewriter<'_>, id: OpId, value: ValueId) -> Option<()> {
    let value = emit!(rewriter, BroadcastOp(rewriter.op(id).result(0).ty(), value));
    rewriter.replace_with(id, value)
}

fn slice_extraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractStridedSliceOp>(id)?;
    let count = droppable(op.source().ty())?;
    let [offsets, sizes] = [op.offsets(), op.sizes()].map(|list| integers(list.get(count..).unwrap_or_default()));
    let source = trim(rewriter, op.source().id(), count);
    let part = if sizes.is_empty() { source } else { extract_slice(rewriter, source, &offsets, &sizes) };
    replace_with_broadcast(rewriter, id, part)
}

fn slice_insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertStridedSliceOp>(id)?;
    let operands = [op.value_to_store(), op.dest()].map(|operand| (operand.id(), leading(operand.ty())));
    let offsets = integers(&op.offsets()[operands[1].1..]);
    (operands[0].1 + operands[1].1 > 0).then_some(())?;
    let [part, whole] = operands.map(|(operand, count)| trim(rewriter, operand, count));
    let value = insert_slice(rewriter, part, whole, &offsets);
    replace_with_broadcast(rewriter, id, value)
}

fn insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertOp>(id).filter(|op| op.dynamic_position().is_empty())?;
    let operands = [op.value_to_store(), op.dest()].map(|operand| (operand.id(), leading(operand.ty())));
    (operands[0].1 + operands[1].1 > 0).then_some(())?;
    let mut position: Vec<i64> = op.static_position().integers().chain(std::iter::repeat_n(0, operands[0].1)).collect();
    position.drain(..operands[1].1.min(position.len()));
    let [part, whole] = operands.map(|(operand, count)| trim(rewriter, operand, count));
    let value = emit!(rewriter, InsertOp(part, whole, &[], &position));
    replace_with_broadcast(rewriter, id, value)
}

fn constant_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ConstantMaskOp>(id)?;
    let ty = (*op).result(0).ty();
    let count = droppable(ty)?;
    let sizes: Vec<i64> = op.mask_dim_sizes().integers().skip(count).collect();
    let mask = emit!(rewriter, ConstantMaskOp(trimmed(ty, count), &sizes));
    replace_with_broadcast(rewriter, id, mask)
}

fn transfer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let transfer = bare_transfer(rewriter.op(id))?;
    let (value, ty, in_bounds) = (transfer.vector().id(), transfer.vector().ty(), transfer.in_bounds());
    // A lane that may be past the end must keep its check.
    let count = droppable(ty).filter(|&count| !in_bounds[..count].contains(&false))?;
    let map = transfer.map().select(count..in_bounds.len());
    let mask_type = transfer_mask_type(trimmed(ty, count), &map)?;
    let (mask, is_read) = (transfer.mask().map(ValueId::from), matches!(transfer, Transfer::Read(_)));
    let vector = if is_read { Ok(trimmed(ty, count)) } else { Err(trim(rewriter, value, count)) };
    let mask = mask.map(|mask| match dims(rewriter.ty(mask)).strip_suffix(&dims(mask_type)[..]) {
        Some(outer) => trim(rewriter, mask, outer.len()),
        None => shape_cast(rewriter, mask, mask_type),
    });
    let new = remap(rewriter, id, vector, &map, &in_bounds[count..], mask);
    if is_read { replace_with_broadcast(rewriter, id, rewriter.result(new)) } else { replace(rewriter, id, new) }
}

fn contraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (root, mask) = unmasked(rewriter, id)?;
    let op = rewriter.view::<ContractionOp>(id)?;
    droppable(op.acc().ty())?;
    let loops: Vec<Vec<usize>> = op.maps().iter().map(Map::dim_positions).collect::<Option<_>>()?;
    let (mut iterators, kind, position) = (iterators_of(op), op.kind(), loops[2][0]);
    (iterators.remove(position) == Parallel).then_some(())?;
    let operands = [op.lhs(), op.rhs(), op.acc()].map(ValueId::from);
    let without = |rewriter: &mut Rewriter<'_>, value: ValueId, own: &[usize]| {
        let Some(at) = own.iter().position(|&own| own == position) else { return value };
        let order: Vec<i64> =
            std::iter::once(at).chain((0..own.len()).filter(|&it| it != at)).map(|it| it as i64).collect();
        let value = transpose(rewriter, value, &order);
        trim(rewriter, value, 1)
    };
    let operands = [0, 1, 2].map(|at| without(rewriter, operands[at], &loops[at]));
    let rest = |own: &Vec<usize>| {
        Map::projection(
            iterators.len(),
            own.iter().filter(|&&at| at != position).map(|&at| at - usize::from(at > position)),
        )
    };
    let new = contract(rewriter, operands, &loops.iter().map(rest).collect::<Vec<_>>(), &iterators);
    ContractionOp::set_kind(rewriter, new, kind);
    let mask = mask.map(|mask| without(rewriter, mask, &(0..=iterators.len()).collect::<Vec<_>>()));
    let new = mask_with(rewriter, new, mask);
    replace_with_broadcast(rewriter, root, rewriter.result(new))
}

fn elementwise(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|op| op.results().len() == 1)?;
    let ty = op.result(0).ty();
    let count = droppable(ty).filter(|_| is_elementwise(op) && masking_op(op).is_none())?;
    let operands: Vec<ValueId> =
        op.operands().ids().into_iter().map(|operand| trim(rewriter, operand, count)).collect();
    let new = rewriter.make_like(id, &operands, &[trimmed(ty, count)]);
    replace_with_broadcast(rewriter, id, rewriter.result(new))
}
