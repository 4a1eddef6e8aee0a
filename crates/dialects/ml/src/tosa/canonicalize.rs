//! The canonicalisation patterns of `tosa`.

use std::cmp::Ordering;

use mlirs::dialects::tensor;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::{canonicalizers, defined_by, remake, replace};
use mlirs::{Attribute, Build, DYNAMIC, Edit, InsertionPoint, OpId, ValueId, WideInt};

use super::query::{element_of, numbers, shape_of, size_of};
use super::*;
use crate::elements::is_unsigned;

canonicalizers! {
    ClampOp => [drop_open_clamp, join_clamps],
    ConcatOp => [cast_single_operand, flatten_concats],
    Conv2DOp => [absorb_padding],
    DepthwiseConv2DOp => [absorb_padding],
    IfOp => [take_known_branch],
    MaxPool2dOp => [drop_unit_pooling, absorb_padding],
    SelectOp => [swap_on_negation],
    SliceOp => [slice_one_part, state_slice_sizes],
    TransposeOp => [join_transposes, transpose_to_reshape],
}

/// Replaces `op` by `value`, which has the same elements but may say more or less of its shape.
fn replace_by_cast(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let own = rewriter.value(value).ty();
    if own.element_type() != ty.element_type() || !query::are_compatible(own.shape(), ty.shape()) {
        return None;
    }
    let cast = tensor::cast(rewriter, ty, value);
    rewriter.replace_op(op, &[cast]);
    Some(())
}

fn constant_shape(rewriter: &mut Rewriter<'_>, entries: &[i64]) -> Option<ValueId> {
    let ty = ShapeType::get(entries.len().try_into().ok()?).ok()?;
    let values = fold::index_list(rewriter.context(), entries).ok()?;
    let op = ConstShapeOp::build(rewriter, *ty, values);
    Some(rewriter.result(op))
}

fn order(left: Attribute, right: Attribute) -> Option<Ordering> {
    match (left.as_wide_int(), right.as_wide_int()) {
        (Some(a), Some(b)) if is_unsigned(left.ty()?) => Some(a.unsigned_cmp(&b)),
        (Some(a), Some(b)) => Some(a.signed_cmp(&b)),
        _ => left.as_float()?.compare(right.as_float()?),
    }
}

/// Whether no number of its type lies beyond `bound`, on the side that `is_lower` gives.
fn is_extreme(bound: Attribute, is_lower: bool) -> bool {
    if let Some(float) = bound.as_float() {
        return float.is_infinite() && float.is_negative() == is_lower;
    }
    let test = match (bound.ty().is_some_and(is_unsigned), is_lower) {
        (true, true) => WideInt::is_zero,
        (true, false) => WideInt::is_all_ones,
        (false, true) => WideInt::is_signed_min,
        (false, false) => WideInt::is_signed_max,
    };
    bound.as_wide_int().is_some_and(|bound| test(&bound))
}

fn drop_open_clamp(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: ClampOp<'_> = rewriter.view(id)?;
    let replaces_nan = element_of(op.input()).is_float() && op.nan_mode() == NanPropagationMode::Ignore;
    if replaces_nan || !is_extreme(op.min_val(), true) || !is_extreme(op.max_val(), false) {
        return None;
    }
    replace_by_cast(rewriter, id, op.input().id())
}

fn join_clamps(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer: ClampOp<'_> = rewriter.view(id)?;
    let inner: ClampOp<'_> = defined_by(outer.input())?;
    // There a NaN becomes the outer lower bound, which the joined range may lack.
    if outer.nan_mode() == NanPropagationMode::Ignore && inner.nan_mode() == NanPropagationMode::Propagate {
        return None;
    }
    let min = if order(outer.min_val(), inner.min_val())?.is_gt() { outer.min_val() } else { inner.min_val() };
    let max = if order(outer.max_val(), inner.max_val())?.is_lt() { outer.max_val() } else { inner.max_val() };
    if order(min, max)?.is_gt() {
        return None;
    }
    let (input, mode) = (inner.input().id(), inner.nan_mode());
    ClampOp::set_input(rewriter, id, input);
    ClampOp::set_min_val(rewriter, id, min);
    ClampOp::set_max_val(rewriter, id, max);
    ClampOp::set_nan_mode(rewriter, id, mode);
    Some(())
}

fn cast_single_operand(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let &[input] = &rewriter.op(id).operands().ids()[..] else { return None };
    replace_by_cast(rewriter, id, input)
}

/// Takes in the joins along the same axis that have no other user. The outermost does it for all, in one go.
fn flatten_concats(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: ConcatOp<'_> = rewriter.view(id)?;
    let is_alike = |other: &ConcatOp<'_>| other.axis() == op.axis();
    if op.output().has_one_use() && op.output().users().filter_map(|user| user.downcast()).any(|user| is_alike(&user)) {
        return None;
    }
    let mut pending: Vec<_> = op.input1().rev().collect();
    let mut inputs = Vec::new();
    while let Some(input) = pending.pop() {
        match defined_by::<ConcatOp>(input).filter(|inner| is_alike(inner) && inner.id() != id && input.has_one_use()) {
            Some(inner) => pending.extend(inner.input1().rev()),
            None => inputs.push(input.id()),
        }
    }
    if inputs == op.input1().ids() {
        return None;
    }
    rewriter.edit(id).set_operands(id, &inputs);
    Some(())
}

/// A padding of the height and width joins that of the op that reads it, if it is with the value that this pads with.
fn absorb_padding(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let pad: PadOp<'_> = defined_by(op.operand(0))?;
    let &[0, 0, top, bottom, left, right, 0, 0] = &constant_integers(pad.padding())?[..] else { return None };
    let mut padding = numbers(op.attribute("pad")?.as_dense_array()?);
    for (total, more) in padding.iter_mut().zip([top, bottom, left, right]) {
        *total = total.checked_add(Some(more).filter(|&more| more >= 0)?)?;
    }
    let value = constant_value(pad.pad_const())?.as_dense()?.get(0)?;
    let is_same = match op.downcast::<MaxPool2dOp>() {
        Some(pool) => {
            let kernel = numbers(pool.kernel());
            let fits = padding.iter().enumerate().all(|(at, &count)| count < kernel[at / 2]);
            fits && is_extreme(value, true) && pool.nan_mode() == NanPropagationMode::Propagate
        }
        None => {
            zero_point(op.operand(3))? == zero_point(pad.pad_const())? && value.as_float().is_none_or(|it| it.is_zero())
        }
    };
    if !is_same {
        return None;
    }
    rewriter.set_operand(id, 0, pad.input1().id());
    rewriter.edit(id).set_attribute(id, "pad", Some(Attribute::i64_array(&padding)));
    Some(())
}

fn drop_unit_pooling(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: MaxPool2dOp<'_> = rewriter.view(id)?;
    let is_one_pixel = |image| size_of(image, 1) == 1 && size_of(image, 2) == 1;
    let is_each_pixel = op.kernel().integers().chain(op.stride().integers()).all(|size| size == 1);
    let is_single = is_one_pixel(op.input()) && is_one_pixel(op.output());
    if !is_each_pixel && !is_single {
        return None;
    }
    replace_by_cast(rewriter, id, op.input().id())
}

fn take_known_branch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: IfOp<'_> = rewriter.view(id)?;
    let is_true = constant_value(op.condition())?.as_dense()?.get(0)?.as_bool()?;
    let block = if is_true { op.then_graph() } else { op.else_graph() }.single_block()?;
    let terminator = block.last_op()?;
    if !block.arguments().types().eq(op.input_list().types()) || !terminator.operands().types().eq(op.results().types())
    {
        return None;
    }
    let (block, terminator, inputs) = (block.id(), terminator.id(), op.input_list().ids());
    rewriter.merge_block(block, InsertionPoint::Before(id), &inputs);
    let results = rewriter.op(terminator).operands().ids();
    rewriter.erase_op(terminator);
    rewriter.replace_op(id, &results);
    Some(())
}

fn swap_on_negation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: SelectOp<'_> = rewriter.view(id)?;
    let condition = defined_by::<LogicalNotOp>(op.input1())?.input1();
    let operands = [condition, op.input3(), op.input2()].map(|operand| operand.id());
    rewriter.edit(id).set_operands(id, &operands);
    Some(())
}

/// A slice that lies within one operand of a join, or within what was padded, is a slice of that.
fn slice_one_part(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: SliceOp<'_> = rewriter.view(id)?;
    let mut starts = constant_integers(op.start())?;
    let sizes = constant_integers(op.size()).filter(|sizes| sizes.iter().all(|&size| size > 0))?;
    let part = if let Some(pad) = defined_by::<PadOp>(op.input1()) {
        for (start, counts) in starts.iter_mut().zip(constant_integers(pad.padding())?.chunks(2)) {
            *start = start.checked_sub(Some(counts[0]).filter(|&count| count >= 0)?)?;
        }
        pad.input1()
    } else {
        let concat: ConcatOp<'_> = defined_by(op.input1())?;
        let axis = infer::axis(*concat)?;
        let start = starts.get_mut(axis)?;
        let mut parts = concat.input1();
        loop {
            let part = parts.next()?;
            let length = Some(size_of(part, axis)).filter(|&length| length != DYNAMIC)?;
            if *start < length {
                break part;
            }
            *start -= length;
        }
    };
    let shape = shape_of(part).filter(|shape| shape.len() == starts.len())?;
    let is_inside =
        |((&start, &size), &whole): ((&i64, &i64), &i64)| start >= 0 && whole >= size && start <= whole - size;
    if !starts.iter().zip(&sizes).zip(shape).all(is_inside) {
        return None;
    }
    let (part, size, ty) = (part.id(), op.size().id(), op.output().ty());
    let start = constant_shape(rewriter, &starts)?;
    let new = remake(rewriter, id, &[part, start, size], &[ty]);
    replace(rewriter, id, new)
}

/// A size of -1 becomes the one that the result's type states.
fn state_slice_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: SliceOp<'_> = rewriter.view(id)?;
    let sizes = constant_integers(op.size())?;
    let stated = |(at, &size): (usize, &i64)| if size == -1 { size_of(op.output(), at).max(-1) } else { size };
    let stated: Vec<i64> = sizes.iter().enumerate().map(stated).collect();
    if stated == sizes {
        return None;
    }
    let size = constant_shape(rewriter, &stated)?;
    SliceOp::set_size(rewriter, id, size);
    Some(())
}

fn join_transposes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer: TransposeOp<'_> = rewriter.view(id)?;
    let inner: TransposeOp<'_> = defined_by(outer.input1())?;
    let first = Some(numbers(inner.perms())).filter(|first| first.len() == outer.perms().len())?;
    let joined: Vec<i32> = outer.perms().integers().map(|from| first[from as usize] as i32).collect();
    let input = inner.input1().id();
    TransposeOp::set_input1(rewriter, id, input);
    TransposeOp::set_perms(rewriter, id, &joined);
    Some(())
}

/// Moving only dimensions of size 1 moves no element.
fn transpose_to_reshape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op: TransposeOp<'_> = rewriter.view(id)?;
    let shape = shape_of(op.input1())?;
    let is_in_chain =
        defined_by::<TransposeOp>(op.input1()).is_some() || op.output().users().any(|user| user.is::<TransposeOp>());
    let keeps_order = op.perms().integers().filter(|&from| shape[from as usize] != 1).is_sorted();
    if is_in_chain || !keeps_order || shape.iter().filter(|&&size| size == DYNAMIC).count() > 1 {
        return None;
    }
    let sizes: Vec<i64> = op.perms().integers().map(|from| shape[from as usize].max(-1)).collect();
    let (input, ty) = (op.input1().id(), op.output().ty());
    let sizes = constant_shape(rewriter, &sizes)?;
    let new = ReshapeOp::build(rewriter, ty, input, sizes);
    replace(rewriter, id, new)
}
