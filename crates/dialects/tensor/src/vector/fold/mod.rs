//! The folds of `vector`.

pub(super) mod constants;
pub(super) mod extract;
mod memory;

use mlirs::pass::{Fold, Folded};
use mlirs::support::numbers::{Constants, is_poison, typed_as};
use mlirs::support::rewrite::{defined_by, folders, with_operand};
use mlirs::{Attribute, Op, OpView, Type, Value};

use super::masks::uniform_corner;
use super::shape::{can_broadcast, keeps_order, rank};
use super::*;
use constants::{filled, poison, rearranged, uniform};

/// The op that defines `value`, if it is a `T`. In a graph region it must follow its own inputs, so that a walk from
/// op to op ends.
pub(super) fn producer<'a, T: OpView<'a>>(value: Value<'a>) -> Option<T> {
    let op = value.defining_op()?;
    let view = op.downcast()?;
    let is_earlier = |input: Op<'_>| input.block() != op.block() || input.is_before(op);
    op.operands().take(2).all(|input| input.defining_op().is_none_or(is_earlier)).then_some(view)
}

/// The first operand, if it has the result's type.
fn unchanged(op: Op<'_>) -> Option<Folded> {
    (op.operand(0).ty() == op.result(0).ty()).then(|| op.operand(0).into())
}

folders! {
    ConstantMaskOp => |op, _| filled(op, &[Attribute::bool(uniform_corner(ConstantMaskOp(op))?)]),
    InsertStridedSliceOp => |op, _| unchanged(op),
}

impl Fold for BroadcastOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let has_same_rows = |cast: &ShapeCastOp<'_>| {
            let before = shape_of(cast.source().ty()).iter().rev();
            can_broadcast(cast.source().ty(), self.vector().ty())
                && before.zip(shape_of(cast.result().ty()).iter().rev()).all(|(from, to)| from == to)
        };
        unchanged(*self)
            .or_else(|| with_operand(*self, 0, producer(self.source()).filter(has_same_rows)?.source()))
            .or_else(|| uniform(*self, known[0]))
            .or_else(|| filled(*self, &[typed_as(known[0], self.source())?]))
    }
}

impl Fold for FromElementsOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let whole = defined_by::<ToElementsOp>(self.elements().first()?);
        if let Some(whole) =
            whole.filter(|it| it.source().ty() == self.dest().ty() && it.elements().eq(self.elements()))
        {
            return Some(whole.source().into());
        }
        if known.iter().all(|&element| is_poison(element)) {
            return Some(poison());
        }
        filled(*self, &known.iter().copied().collect::<Option<Vec<_>>>()?)
    }
}

impl Fold for ToElementsOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        if let Some(whole) = producer::<FromElementsOp>(self.source()) {
            return Some(Folded::results(whole.elements().ids()));
        }
        let scalar = producer::<BroadcastOp>(self.source())?.source();
        (!scalar.ty().is_vector()).then(|| Folded::results(vec![scalar.id(); self.elements().len()]))
    }
}

impl Fold for ShuffleOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let first = *shape_of(self.v1().ty()).first()?;
        let rows = || self.mask().integers();
        if rows().eq(0..first) {
            return Some(self.v1().into());
        }
        if rows().map(|row| row - first).eq(0..shape_of(self.v2().ty())[0]) {
            return Some(self.v2().into());
        }
        let sides = [known[0]?, known[1]?];
        let Some(defined) = sides.into_iter().find(|&side| !is_poison(Some(side))) else { return Some(poison()) };
        if rank(self.v1().ty()) != 1 {
            return None;
        }
        // Any value serves for a lane of poison.
        let spare = defined.as_dense()?.get(0)?;
        let lane = |row: i64| {
            let (side, at) = if row < first { (sides[0], row) } else { (sides[1], row - first) };
            if row < 0 || is_poison(Some(side)) { Some(spare) } else { side.as_dense()?.get(at as u64) }
        };
        filled(*self, &rows().map(lane).collect::<Option<Vec<_>>>()?)
    }
}

impl Fold for TransposeOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let is_idle = keeps_order(self.vector().ty(), self.permutation().integers());
        uniform(*self, known[0]).or_else(|| unchanged(*self).filter(|_| is_idle))
    }
}

impl Fold for ShapeCastOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let source = self.source();
        let is_cast = |it: &TransposeOp<'_>| keeps_order(it.vector().ty(), it.permutation().integers());
        let is_undone = |it: &BroadcastOp<'_>| it.source().ty() == self.result().ty();
        unchanged(*self)
            .or_else(|| with_operand(*self, 0, producer::<ShapeCastOp>(source)?.source()))
            .or_else(|| with_operand(*self, 0, producer(source).filter(is_cast)?.vector()))
            .or_else(|| Some(producer(source).filter(is_undone)?.source().into()))
            .or_else(|| rearranged(*self, known[0], |at| at))
    }
}

impl Fold for BitCastOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        if let Some(inner) = producer::<BitCastOp>(self.source()).filter(|_| unchanged(*self).is_none()) {
            let is_undone = inner.source().ty() == self.result().ty();
            return if is_undone { Some(inner.source().into()) } else { with_operand(*self, 0, inner.source()) };
        }
        unchanged(*self).or_else(|| constants::widened_splat(*self, known[0]?))
    }
}

impl Fold for InsertOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let position = self.static_position();
        if position.is_empty() && self.value_to_store().ty() == self.dest().ty() {
            return Some(self.value_to_store().into());
        }
        if let Some(settled) = extract::settled_position(self.dest(), position, self.dynamic_position()) {
            return Some(extract::with_position(vec![self.value_to_store().id(), self.dest().id()], settled));
        }
        let is_overwritten = |earlier: &InsertOp<'_>| {
            earlier.static_position_attr() == self.static_position_attr()
                && earlier.dynamic_position().eq(self.dynamic_position())
        };
        if let Some(earlier) = producer(self.dest()).filter(is_overwritten) {
            return with_operand(*self, 1, earlier.dest());
        }
        if position.integers().any(|at| at == -1) {
            return Some(poison());
        }
        let mut offsets = extract::known_position(position)?;
        if self.value_to_store().ty().is_vector()
            && shape_of(self.value_to_store().ty()) != &shape_of(self.dest().ty())[offsets.len()..]
        {
            return None;
        }
        offsets.resize(rank(self.dest().ty()), 0);
        constants::inserted(*self, known[0]?, known[1]?, &offsets).map(Folded::from)
    }
}

impl Fold for ExtractStridedSliceOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let source = self.source().ty();
        let shape = shape_of(self.result(0).ty());
        let offsets = integers(self.offsets());
        let origin = |at: i64| {
            let mut position = delinearize(shape, at);
            position.iter_mut().zip(&offsets).for_each(|(number, offset)| *number += offset);
            linearize(shape_of(source), &position)
        };
        unchanged(*self).or_else(|| slice_of_inserted(self, &offsets)).or_else(|| rearranged(*self, known[0], origin))
    }
}

/// A slice that lies within an inserted part is a slice of that part.
fn slice_of_inserted(op: ExtractStridedSliceOp<'_>, offsets: &[i64]) -> Option<Folded> {
    let sizes = shape_of(op.result(0).ty());
    let mut whole = op.source();
    loop {
        let insert = producer::<InsertStridedSliceOp>(whole)?;
        let part = insert.value_to_store();
        let extents = shape_of(part.ty());
        if extents.len() != sizes.len() {
            return None;
        }
        let starts = integers(insert.offsets());
        let inner: Vec<i64> = (0..sizes.len()).map(|at| offsets.get(at).unwrap_or(&0) - starts[at]).collect();
        if (0..sizes.len()).all(|at| inner[at] >= 0 && inner[at] + sizes[at] <= extents[at]) {
            if extents[offsets.len()..] != sizes[offsets.len()..] {
                return None;
            }
            let part = part.id();
            let inner: Vec<_> = inner[..offsets.len()].iter().map(|&at| Attribute::integer(Type::I64, at)).collect();
            return Some(Folded::in_place(move |module, op| {
                module.set_operand(op, 0, part);
                ExtractStridedSliceOp::set_offsets(module, op, &inner);
            }));
        }
        if !(0..sizes.len()).any(|at| inner[at] >= extents[at] || inner[at] + sizes[at] <= 0) {
            return None;
        }
        whole = insert.dest();
    }
}

impl Fold for MaskOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        if self.masked_op().is_some() || self.passthru().is_some() || self.results().is_empty() {
            return None;
        }
        Some(Folded::results(self.mask_region().ops().last()?.operands().ids()))
    }
}

/// What `value` repeats: the source of a broadcast, or of a cast that only adds leading dimensions.
pub(super) fn repeated(value: Value<'_>) -> Option<Value<'_>> {
    if let Some(op) = producer::<BroadcastOp>(value) {
        return Some(op.source());
    }
    let source = producer::<ShapeCastOp>(value)?.source();
    (rank(source.ty()) <= rank(value.ty()) && dims(value.ty()).ends_with(&dims(source.ty()))).then_some(source)
}
