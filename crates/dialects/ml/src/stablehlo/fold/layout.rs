//! Ops that move nothing, or move the elements of a constant.

use mlirs::pass::Folded;
use mlirs::support::numbers::{Constants, typed_as};
use mlirs::support::rewrite::{defined_by, folders};
use mlirs::{Attribute, DenseElements, Op, Type};

use super::{MAX_FOLDED_ELEMENTS, is_small};
use crate::stablehlo::checks::list;
use crate::stablehlo::types::shape;
use crate::stablehlo::*;

folders! {
    ReshapeOp => reshape,
    TransposeOp => transpose,
    ReverseOp => reverse,
    BroadcastInDimOp => broadcast_in_dim,
    SliceOp => slice,
    ConcatenateOp => concatenate,
    PadOp => pad,
    DynamicUpdateSliceOp => dynamic_update_slice,
    GetDimensionSizeOp => dimension_size,
    GetTupleElementOp => tuple_element,
    TupleOp => tuple,
}

/// The operand at `index`, if it is a small constant whose elements the result can hold as they are.
fn source(op: Op<'_>, constants: Constants<'_>, index: usize) -> Option<DenseElements<'static>> {
    let dense = typed_as(constants[index], op.operand(index)).filter(|&constant| is_small(constant))?.as_dense()?;
    let result = op.result(0).ty();
    let fits = result.has_static_shape() && result.element_type() == Some(dense.element_type());
    (fits && !shape(result).contains(&0)).then_some(dense)
}

fn constant(op: Op<'_>, bytes: Vec<u8>) -> Option<Folded> {
    Attribute::dense_from_bytes(op.context(), op.result(0).ty(), bytes).ok().map(Folded::from)
}

/// Whether the result has the type of the first operand, and no size of that is open.
fn keeps_type(op: Op<'_>) -> bool {
    op.operand(0).ty() == op.result(0).ty() && op.result(0).ty().has_static_shape()
}

fn is_in_order(dimensions: &[i64]) -> bool {
    dimensions.iter().copied().eq(0..dimensions.len() as i64)
}

/// The result of reading a constant first operand. `walk` gets the distance between neighbours in each of its
/// dimensions, and gives the position of the result's first element and those distances for the result's dimensions.
fn strided(op: Op<'_>, constants: Constants<'_>, walk: impl FnOnce(&[i64]) -> (i64, Vec<i64>)) -> Option<Folded> {
    let dense = source(op, constants, 0).filter(|dense| !dense.is_empty())?;
    let bytes = dense.bytes();
    if dense.is_splat() {
        return constant(op, bytes.to_vec());
    }
    let result = op.result(0).ty();
    let count = result.element_count().filter(|&count| count as u64 <= dense.len())?;
    let sizes = shape(dense.ty());
    let distances: Vec<i64> = (1..=sizes.len()).map(|axis| sizes[axis..].iter().product()).collect();
    let (first, steps) = walk(&distances);
    let width = dense.element_type().packed_size()?;
    let mut moved = Vec::new();
    for mut index in 0..count {
        let mut position = first;
        for (size, step) in shape(result).iter().zip(&steps).rev() {
            position += index % size * step;
            index /= size;
        }
        moved.extend_from_slice(bytes.get(position as usize * width..)?.get(..width)?);
    }
    constant(op, moved)
}

fn reshape(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if keeps_type(op) {
        return Some(op.operand(0).into());
    }
    constant(op, source(op, constants, 0)?.bytes().to_vec())
}

fn transpose(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let permutation = list(op.downcast::<TransposeOp>()?.permutation());
    if is_in_order(&permutation) {
        return Some(op.operand(0).into());
    }
    strided(op, constants, |distances| (0, permutation.iter().map(|&axis| distances[axis as usize]).collect()))
}

fn reverse(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    let dimensions = list(op.downcast::<ReverseOp>()?.dimensions());
    let sizes = shape(op.operand(0).ty());
    if dimensions.iter().all(|&axis| sizes[axis as usize] == 1) {
        return Some(op.operand(0).into());
    }
    if let Some(inner) = defined_by::<ReverseOp>(op.operand(0)).filter(|inner| list(inner.dimensions()) == dimensions) {
        return Some(inner.operand().into());
    }
    strided(op, constants, |distances| {
        let mut first = 0;
        let mut steps = distances.to_vec();
        for axis in dimensions.iter().map(|&axis| axis as usize) {
            first += (sizes[axis] - 1) * distances[axis];
            steps[axis] = -distances[axis];
        }
        (first, steps)
    })
}

/// Only a constant whose elements are all alike stays small when it is repeated.
fn broadcast_in_dim(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if keeps_type(op) && is_in_order(&list(op.downcast::<BroadcastInDimOp>()?.broadcast_dimensions())) {
        return Some(op.operand(0).into());
    }
    constant(op, source(op, constants, 0).filter(|dense| dense.is_splat() || dense.len() == 1)?.bytes().to_vec())
}

fn slice(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if keeps_type(op) {
        return Some(op.operand(0).into());
    }
    let slice = op.downcast::<SliceOp>()?;
    strided(op, constants, |distances| {
        let first = slice.start_indices().integers().zip(distances).map(|(start, distance)| start * distance).sum();
        // A stride that overflows is never taken.
        (
            first,
            slice
                .strides()
                .integers()
                .zip(distances)
                .map(|(stride, &distance)| stride.wrapping_mul(distance))
                .collect(),
        )
    })
}

fn concatenate(op: Op<'_>, constants: Constants<'_>) -> Option<Folded> {
    if op.operands().len() == 1 {
        return Some(op.operand(0).into());
    }
    let parts: Vec<_> = (0..constants.len()).map(|index| source(op, constants, index)).collect::<Option<_>>()?;
    let result = op.result(0).ty();
    result.element_count().filter(|&count| count as u64 <= MAX_FOLDED_ELEMENTS)?;
    let axis = op.downcast::<ConcatenateOp>()?.dimension() as usize;
    let rows = shape(result)[..axis].iter().product::<i64>() as usize;
    let expanded =
        |part: &DenseElements<'_>| part.bytes().repeat(if part.is_splat() { part.len() as usize } else { 1 });
    let parts: Vec<Vec<u8>> = parts.iter().filter(|part| !part.is_empty()).map(expanded).collect();
    let mut joined = Vec::new();
    for row in 0..rows {
        for part in &parts {
            let length = part.len() / rows;
            joined.extend_from_slice(&part[row * length..][..length]);
        }
    }
    constant(op, joined)
}

fn pad(op: Op<'_>, _constants: Constants<'_>) -> Option<Folded> {
    let pad = op.downcast::<PadOp>()?;
    let lists = [pad.edge_padding_low(), pad.edge_padding_high(), pad.interior_padding()];
    lists.iter().all(|amounts| amounts.integers().all(|amount| amount == 0)).then(|| pad.operand().into())
}

fn dynamic_update_slice(op: Op<'_>, _constants: Constants<'_>) -> Option<Folded> {
    let update = op.operand(1);
    if shape(update.ty()).contains(&0) {
        return Some(op.operand(0).into());
    }
    (keeps_type(op) && update.ty() == op.result(0).ty()).then(|| update.into())
}

fn dimension_size(op: Op<'_>, _constants: Constants<'_>) -> Option<Folded> {
    let axis = op.downcast::<GetDimensionSizeOp>()?.dimension() as usize;
    let size = i32::try_from(shape(op.operand(0).ty())[axis]).ok()?;
    let size = Attribute::integer(Type::I32, size.into());
    Attribute::dense(op.context(), op.result(0).ty(), &[size]).ok().map(Folded::from)
}

fn tuple_element(op: Op<'_>, _constants: Constants<'_>) -> Option<Folded> {
    let index = op.downcast::<GetTupleElementOp>()?.index() as usize;
    defined_by::<TupleOp>(op.operand(0))?.val().get(index).map(Folded::from)
}

/// A tuple of all the members of another, in order.
fn tuple(op: Op<'_>, _constants: Constants<'_>) -> Option<Folded> {
    let whole = defined_by::<GetTupleElementOp>(op.operands().first()?)?.operand();
    let is_member = |(index, value)| {
        defined_by::<GetTupleElementOp>(value)
            .is_some_and(|member| member.operand() == whole && member.index() == index)
    };
    (0_i64..).zip(op.operands()).all(is_member).then(|| whole.into())
}
