//! Following `vector.extract` back to where its elements come from.

use mlirs::pass::{Fold, Folded};
use mlirs::support::numbers::{Constants, index_of};
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, DenseArray, Value, ValueId, Values};

use super::constants::{poison, rearranged, uniform};
use super::producer;
use super::repeated;
use crate::vector::shape::{lane_count, rank};
use crate::vector::*;

/// The position, if it is all numbers and none is poison.
pub(in crate::vector) fn known_position(position: DenseArray<'_>) -> Option<Vec<i64>> {
    position.integers().map(|at| (at >= 0).then_some(at)).collect()
}

/// The position with its constant operands as numbers, if one is such and is within `whole`.
pub(super) fn settled_position(
    whole: Value<'_>,
    numbers: DenseArray<'_>,
    mut operands: Values<'_>,
) -> Option<Vec<Mixed>> {
    operands.first()?;
    let old = Mixed::list(numbers, operands);
    let settle = |(number, &size): (i64, &i64)| match (number == DYNAMIC).then(|| operands.next()).flatten() {
        Some(operand) => {
            index_of(operand).filter(|at| (-1..size).contains(at)).map_or(operand.id().into(), Mixed::Static)
        }
        None => Mixed::Static(number),
    };
    let new: Vec<Mixed> = numbers.integers().zip(shape_of(whole.ty())).map(settle).collect();
    (new != old).then_some(new)
}

/// Gives an `extract` or an `insert` other leading operands and another position.
pub(super) fn with_position(mut operands: Vec<ValueId>, position: Vec<Mixed>) -> Folded {
    operands.extend(Mixed::operands(&position));
    Folded::in_place(move |module, op| {
        module.set_operands(op, &operands);
        module.set_attribute(op, "static_position", Some(mlirs::Attribute::i64_array(&Mixed::numbers(&position))));
    })
}

/// A vector or a scalar, and a position in it.
type Place<'a> = (Value<'a>, Vec<i64>);

impl Fold for ExtractOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let source = self.source();
        let ty = self.result().ty();
        let numbers = self.static_position();
        if numbers.is_empty() && source.ty() == ty {
            return Some(source.into());
        }
        if let Some(settled) = settled_position(source, numbers, self.dynamic_position()) {
            return Some(with_position(vec![source.id()], settled));
        }
        if numbers.integers().any(|at| at == -1) {
            return Some(poison());
        }
        // Its type may be a vector of one lane where an element would be, or the other way round.
        if rank(ty) + numbers.len() != rank(source.ty()) {
            return None;
        }
        let Some(position) = known_position(numbers) else {
            return uniform(*self, known[0]).or_else(|| before_broadcast(self));
        };
        let start = linearize(shape_of(source.ty()), &position);
        if let Some(folded) = rearranged(*self, known[0], |at| start + at).or_else(|| before_broadcast(self)) {
            return Some(folded);
        }
        let mut place = earlier_place(source, &position)?;
        while let Some(earlier) = earlier_place(place.0, &place.1) {
            place = earlier;
        }
        let (origin, position) = place;
        if position.is_empty() && origin.ty() == ty {
            return Some(origin.into());
        }
        let left = dims(origin.ty());
        let is_valid = origin.ty().is_vector() && left.get(position.len()..)? == &dims(ty)[..];
        is_valid.then(|| with_position(vec![origin.id()], position.into_iter().map(Mixed::Static).collect()))
    }
}

fn before_broadcast(op: ExtractOp<'_>) -> Option<Folded> {
    let input = repeated(op.source())?;
    let ty = op.result().ty();
    if input.ty() == ty {
        return Some(input.into());
    }
    let lanes = dims(input.ty());
    let leading = lanes.strip_suffix(&dims(ty)[..])?;
    let position = Mixed::list(op.static_position(), op.dynamic_position());
    let own = position[position.len() - leading.len()..].iter().zip(leading);
    let position = own.map(|(&at, &dim)| if dim == Dim::UNIT { Mixed::Static(0) } else { at });
    Some(with_position(vec![input.id()], position.collect()))
}

/// Where the part of `whole` at `position` was, before the op that made `whole`.
fn earlier_place<'a>(whole: Value<'a>, position: &[i64]) -> Option<Place<'a>> {
    let shape = shape_of(whole.ty());
    let rest = shape.get(position.len()..)?;
    if let Some(op) = producer::<ExtractOp>(whole) {
        let outer =
            known_position(op.static_position()).filter(|outer| outer.len() + shape.len() == rank(op.source().ty()))?;
        return Some((op.source(), [&outer, position].concat()));
    }
    if let Some(op) = producer::<InsertOp>(whole) {
        let written = known_position(op.static_position())?;
        if let Some(inner) = position.strip_prefix(&written[..]) {
            return (shape_of(op.value_to_store().ty()) == &shape[written.len()..])
                .then(|| (op.value_to_store(), inner.to_vec()));
        }
        return (!written.starts_with(position)).then(|| (op.dest(), position.to_vec()));
    }
    if let Some(op) = producer::<TransposeOp>(whole) {
        let order: Vec<i64> = op.permutation().integers().collect();
        let mut moved = position.to_vec();
        for (&from, &at) in order.iter().zip(position) {
            *moved.get_mut(from as usize)? = at;
        }
        return order[position.len()..].is_sorted().then(|| (op.vector(), moved));
    }
    if let Some(op) = producer::<ShuffleOp>(whole).filter(|op| rank(op.v1().ty()) == 1) {
        let lane = op.mask().integers().nth(*position.first()? as usize).filter(|&lane| lane >= 0)?;
        let first = lane_count(op.v1().ty());
        return Some(if lane < first { (op.v1(), vec![lane]) } else { (op.v2(), vec![lane - first]) });
    }
    if let Some(op) = producer::<ShapeCastOp>(whole) {
        let before = dims(op.source().ty());
        let leading = before.strip_suffix(&dims(whole.ty())[position.len()..])?;
        if leading.iter().any(|dim| dim.is_scalable) {
            return None;
        }
        let row = linearize(&shape[..position.len()], position);
        return Some((op.source(), delinearize(&shape_of(op.source().ty())[..leading.len()], row)));
    }
    if let Some(op) = producer::<ExtractStridedSliceOp>(whole) {
        let offsets = integers(op.offsets());
        let moved = position.iter().enumerate().map(|(at, number)| number + offsets.get(at).unwrap_or(&0));
        return shape_of(op.source().ty()).ends_with(rest).then(|| (op.source(), moved.collect()));
    }
    if let Some(op) = producer::<InsertStridedSliceOp>(whole) {
        return before_inserted_slice(op, position);
    }
    let elements = producer::<FromElementsOp>(whole).filter(|_| rest.is_empty())?.elements();
    Some((elements.get(linearize(shape, position) as usize)?, Vec::new()))
}

fn before_inserted_slice<'a>(op: InsertStridedSliceOp<'a>, position: &[i64]) -> Option<Place<'a>> {
    let part = op.value_to_store();
    let shape = shape_of(op.dest().ty());
    let leading = shape.len() - rank(part.ty());
    let extents = [&vec![1; leading], shape_of(part.ty())].concat();
    let inner: Vec<i64> = position.iter().zip(integers(op.offsets())).map(|(at, start)| at - start).collect();
    if inner.iter().zip(&extents).any(|(at, &extent)| !(0..extent).contains(at)) {
        return Some((op.dest(), position.to_vec()));
    }
    let is_within = extents[position.len()..] == shape[position.len()..];
    Some((part, inner.get(leading..).filter(|_| is_within)?.to_vec()))
}
