//! Giving a destination to the ops that make a tensor out of nothing.

use mlirs::dialects::bufferization;
use mlirs::dialects::linalg::{PackOp, UnPackOp, build_fill, generic_around};
use mlirs::dialects::tensor::{self, EmptyOp, FromElementsOp, GenerateOp, PadOp};
use mlirs::dialects::vector::delinearize;
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::destination_style::DestinationStyleOpInterface;
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::{IteratorType, LoopNest};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::Slice;
use mlirs::{Build, DYNAMIC, InsertionPoint, Mapping, Op, OpId, Result, ValueId};

use super::super::passes::from_tensor::pad_to_fill;
use super::super::passes::unit_dims::make_empty_directly;
use super::super::relayout::padding_of;
use super::super::scalar::Scalars;
use super::{build_copy, fill_body};
use crate::building::{Shorthand, emit};

/// Makes a `linalg.generic` that sets each element of `destination` as the region of `id` does, which it takes.
fn tabulate(rewriter: &mut Rewriter<'_>, id: OpId, destination: ValueId) -> OpId {
    let rank = rewriter.shape(destination).len();
    let nest =
        LoopNest { maps: vec![Map::identity(rank)], iterators: vec![IteratorType::Parallel; rank], input_count: 0 };
    let generic = generic_around(rewriter, &nest, &[destination]);
    fill_body(rewriter, generic, |rewriter, _| {
        let counters: Vec<ValueId> = (0..rank).map(|position| Scalars(rewriter).index(position)).collect();
        let body = rewriter.op(id).region(0).entry_block().expect("a valid op has a body");
        let end = body.last_op().expect("and that has a terminator").id();
        let point = rewriter.insertion_point();
        rewriter.merge_block(body.id(), point, &counters);
        let element = rewriter.op(end).operands().ids();
        rewriter.set_insertion_point(InsertionPoint::Before(end));
        rewriter.erase_op(end);
        element
    });
    generic
}

/// Makes an op that sets all of `destination` to the padding of the pad `id`, which must then be replaced.
pub(super) fn write_padding(rewriter: &mut Rewriter<'_>, id: OpId, destination: ValueId) -> OpId {
    let Some(padding) = rewriter.view::<PadOp>(id).and_then(PadOp::constant_padding_value) else {
        return tabulate(rewriter, id, destination);
    };
    let constant = padding.defining_op().filter(|op| op.flags().is_constant).map(Op::id);
    let padding = padding.id();
    let copy = constant.map(|constant| rewriter.clone_op(constant, &mut Mapping::new()));
    let padding = copy.map_or(padding, |copy| rewriter.result(copy));
    build_fill(rewriter, padding, destination)
}

/// The dynamic sizes of a ranked tensor, from the operands of its op where that can tell them.
pub(super) fn dynamic_sizes(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> Vec<ValueId> {
    let shape = rewriter.shape(tensor);
    let (op, result) = (rewriter.value(tensor).defining_op().map(Op::id), rewriter.value(tensor).index());
    let reified = op.filter(|_| shape.contains(&DYNAMIC)).and_then(|op| reify_result_shapes(rewriter, op));
    let size = |at: usize| match &reified {
        Some(shapes) => rewriter.index(shapes[result][at]),
        None => tensor::dim_value(rewriter, tensor, at),
    };
    (0..shape.len()).filter(|&at| shape[at] == DYNAMIC).map(size).collect()
}

pub(super) fn adds_nothing(pad: PadOp<'_>) -> bool {
    pad.mixed_low().into_iter().chain(pad.mixed_high()).all(|amount| amount.constant(*pad) == Some(0))
}

/// Replaces a `tensor.from_elements`, `tensor.generate` or `tensor.pad` with ops that write into a new tensor, and gives
/// the last. An op that has a destination is given back.
pub fn rewrite_in_destination_style(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let op = rewriter.op(id);
    if op.has_interface::<dyn DestinationStyleOpInterface>() {
        return Ok(id);
    }
    if !op.is::<FromElementsOp>() && !op.is::<GenerateOp>() && !op.is::<PadOp>() {
        return Err(op.error("cannot be rewritten in destination passing style"));
    }
    let (result, ty, operands) = (op.result(0).id(), op.result(0).ty(), op.operands().ids());
    let pad = op.downcast::<PadOp>().map(|pad| (pad.mixed_low(), pad.nofold() && adds_nothing(pad)));
    let is_generated = op.is::<GenerateOp>();
    rewriter.aim(id);
    let new = if let Some((low, is_copy)) = pad {
        let sizes = dynamic_sizes(rewriter, result);
        if is_copy {
            let destination = emit!(rewriter, bufferization::AllocTensorOp(ty, &sizes, None, None));
            let copy = build_copy(rewriter, operands[0], destination);
            rewriter.result(copy)
        } else {
            let empty = emit!(rewriter, EmptyOp(ty, &sizes));
            let filled = write_padding(rewriter, id, empty);
            let place = Slice::contiguous(low, tensor::dims(rewriter, operands[0]));
            tensor::insert_slice(rewriter, operands[0], rewriter.result(filled), &place)
        }
    } else if is_generated {
        let empty = emit!(rewriter, EmptyOp(ty, &operands));
        let generic = tabulate(rewriter, id, empty);
        rewriter.result(generic)
    } else {
        let shape = rewriter.shape(result);
        let empty = emit!(rewriter, EmptyOp(ty, &[]));
        let longest = shape.iter().copied().max().filter(|_| !operands.is_empty()).unwrap_or(0);
        let numbers: Vec<ValueId> = (0..longest).map(|number| rewriter.index(number)).collect();
        (0..).zip(operands).fold(empty, |tensor, (before, element)| {
            let indices: Vec<ValueId> = delinearize(shape, before).into_iter().map(|at| numbers[at as usize]).collect();
            emit!(rewriter, tensor::InsertOp(element, tensor, &indices))
        })
    };
    rewriter.replace_op(id, &[new]);
    Ok(rewriter.definition(new))
}

/// Adds the pattern that makes a `tensor.pad` a fill and an insertion.
pub fn add_decompose_pad_patterns(patterns: &mut Patterns) {
    patterns.add_for(PadOp::op_name(), pad_to_fill);
}

/// Adds the patterns that make a slice, reshape, concatenation, pack or unpack of empty tensors an empty tensor. With
/// `needs_single_use`, a slice or reshape must be the only user of its source.
pub fn add_fold_empty_patterns(patterns: &mut Patterns, needs_single_use: bool) {
    for name in
        [tensor::ExtractSliceOp::op_name(), tensor::ExpandShapeOp::op_name(), tensor::CollapseShapeOp::op_name()]
    {
        patterns.add_for(name, move |rewriter: &mut Rewriter<'_>, id: OpId| {
            (!needs_single_use || rewriter.op(id).operand(0).has_one_use())
                .then(|| make_empty_directly(rewriter, id))?
        });
    }
    patterns.add_for(tensor::ConcatOp::op_name(), |rewriter: &mut Rewriter<'_>, id: OpId| {
        rewriter.op(id).operands().all(|input| defined_by::<EmptyOp>(input).is_some()).then_some(())?;
        let ty = rewriter.op(id).result(0).ty();
        let sizes: Vec<Mixed> = reify_result_shapes(rewriter, id)?.pop()?;
        let empty = tensor::empty(rewriter, &sizes, ty.element_type_or_self());
        let empty = tensor::cast(rewriter, ty, empty);
        rewriter.replace_with(id, empty)
    });
    for name in [PackOp::op_name(), UnPackOp::op_name()] {
        patterns.add_for(name, |rewriter: &mut Rewriter<'_>, id: OpId| {
            let op = rewriter.op(id);
            defined_by::<EmptyOp>(op.operand(0)).filter(|_| padding_of(op).is_none() && !op.results().is_empty())?;
            rewriter.replace_with(id, op.operand(1).id())
        });
    }
}
