//! The folds of `tensor`.

use mlirs::pass::{Fold, Folded, constant_value};
use mlirs::support::numbers::index_attribute;
use mlirs::{AttrKind, Attribute, DYNAMIC, Op, Type, Value};

use super::*;
use mlirs::support::checks::dynamic_count;
use mlirs::support::numbers::{Constants, index_of, is_poison};
use mlirs::support::reassociation::undoes;
use mlirs::support::rewrite::{defined_by, defined_like, folders, with_operand};

folders! {
    RankOp => |op, _| Some(index_attribute(op.operand(0).ty().shape()?.len() as i64).into()),
    ConcatOp => |op, _| (op.operands().len() == 1).then(|| op.operand(0).into()),
    GatherOp => |op, known| resized_splat(op, known[0]),
    SplatOp => |op, known| dense(op, &[known[0]?]),
    FromElementsOp => |op, known| dense(op, &known.iter().copied().collect::<Option<Vec<_>>>()?),
    InsertOp => |_, known| (splat_value(known[1])? == known[0]?).then_some(known[1]?.into()),
    CollapseShapeOp => |op, known| regrouped(op, known[0], defined_by::<ExpandShapeOp>(op.operand(0)).map(|it| *it)),
    ExpandShapeOp => |op, known| regrouped(op, known[0], defined_by::<CollapseShapeOp>(op.operand(0)).map(|it| *it)),
}

fn splat_value(constant: Option<Attribute>) -> Option<Attribute> {
    constant?.as_dense()?.splat_value()
}

/// The result of `op` as a constant of these elements, or of one that repeats.
fn dense(op: Op<'_>, elements: &[Attribute]) -> Option<Folded> {
    let ty = op.result(0).ty();
    if !ty.has_static_shape() || elements.iter().any(|&element| is_poison(Some(element))) {
        return None;
    }
    Some(Attribute::dense(op.context(), ty, elements).ok()?.into())
}

/// Any part or arrangement of a splat is a splat.
fn resized_splat(op: Op<'_>, source: Option<Attribute>) -> Option<Folded> {
    dense(op, &[splat_value(source)?])
}

fn regrouped(op: Op<'_>, source: Option<Attribute>, inverse: Option<Op<'_>>) -> Option<Folded> {
    let ty = op.result(0).ty();
    if op.operand(0).ty() == ty {
        return Some(op.operand(0).into());
    }
    if let Some(elements) = source.and_then(Attribute::as_dense) {
        if elements.is_splat() || ty.element_count() != elements.ty().element_count() {
            return resized_splat(op, source);
        }
        return Some(Attribute::dense_from_bytes(op.context(), ty, elements.bytes()).ok()?.into());
    }
    inverse.filter(|&inverse| undoes(op, inverse)).map(|inverse| inverse.operand(0).into())
}

impl Fold for DimOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let shape = self.source().ty().shape()?;
        let dimension = usize::try_from(known[1]?.as_i64()?).ok().filter(|&at| at < shape.len())?;
        if shape[dimension] != DYNAMIC {
            return Some(index_attribute(shape[dimension]).into());
        }
        let earlier = dynamic_count(shape[..dimension].iter().copied());
        if let Some(generate) = defined_by::<GenerateOp>(self.source()) {
            return generate.dynamic_extents().get(earlier).map(Folded::from);
        }
        let keeps_rank = |slice: &ExtractSliceOp<'_>| slice.static_sizes().len() == shape.len();
        if let Some(slice) = defined_by(self.source()).filter(keeps_rank) {
            return slice.sizes().get(earlier).map(Folded::from);
        }
        fold_operand_casts(*self)
    }
}

/// The position, row by row, of the element at constant `indices`, if they are in bounds.
fn position(shape: &[i64], indices: impl Iterator<Item = Option<i64>>) -> Option<u64> {
    shape.iter().zip(indices).try_fold(0, |position: u64, (&size, index)| {
        let index = index.filter(|index| (0..size).contains(index))?;
        position.checked_mul(size as u64)?.checked_add(index as u64)
    })
}

fn element(op: Op<'_>, constant: Attribute, at: u64) -> Option<Attribute> {
    let AttrKind::Sparse { ty, indices, values } = *constant.kind() else { return constant.as_dense()?.get(at) };
    let shape = shape_of(ty);
    let indices = indices.as_dense()?;
    let values = values.as_dense()?;
    let coordinates = |entry: u64| (0..shape.len() as u64).map(move |axis| entry * shape.len() as u64 + axis);
    let is_here = |&entry: &u64| position(shape, coordinates(entry).map(|at| indices.get(at)?.as_i64())) == Some(at);
    if let Some(entry) = (0..values.len()).find(is_here) {
        return values.get(entry);
    }
    let zero = vec![0; values.element_type().packed_size()?];
    let scalar = Type::tensor(&[], values.element_type(), None).ok()?;
    Attribute::dense_from_bytes(op.context(), scalar, zero).ok()?.as_dense()?.get(0)
}

impl Fold for ExtractOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        if let Some(value) = splat_value(known[0]) {
            return Some(value.into());
        }
        let is_same =
            |(written, read): (Value<'_>, &Option<Attribute>)| read.is_some() && constant_value(written) == *read;
        let writes_here = |insert: &InsertOp<'_>| insert.indices().zip(&known[1..]).all(is_same);
        if let Some(insert) = defined_by(self.tensor()).filter(writes_here) {
            return Some(insert.scalar().into());
        }
        let at = position(shape_of(self.tensor().ty()), known[1..].iter().map(|&index| index?.as_i64()))?;
        match defined_by::<FromElementsOp>(self.tensor()) {
            Some(elements) => elements.elements().get(at as usize).map(Folded::from),
            None => element(*self, known[0]?, at).map(Folded::from),
        }
    }
}

impl Fold for ExtractSliceOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        if let Some(splat) = resized_splat(*self, known[0]) {
            return Some(splat);
        }
        let source = self.source();
        let ty = self.result().ty();
        if source.ty() == ty && self.slice().covers(shape_of(ty), *self) {
            return Some(source.into());
        }
        let insert = defined_by::<InsertSliceOp>(source).filter(|insert| insert.source().ty() == ty)?;
        (insert.slice() == self.slice()).then(|| insert.source().into())
    }
}

impl Fold for InsertSliceOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let source = self.source();
        let dest = self.dest();
        let slice = self.slice();
        if source.ty() == dest.ty() && dest.ty().has_static_shape() && slice.covers(shape_of(dest.ty()), *self) {
            return Some(source.into());
        }
        let is_overwritten = |inner: &InsertSliceOp<'_>| inner.source().ty() == source.ty() && inner.slice() == slice;
        if let Some(earlier) = defined_by(dest).filter(is_overwritten) {
            return with_operand(*self, 1, earlier.dest());
        }
        let is_there = |extract: ExtractSliceOp<'_>| extract.source() == dest && extract.slice() == slice;
        let is_empty = slice.sizes.iter().any(|size| size.constant(*self) == Some(0));
        (is_empty || defined_by(source).is_some_and(is_there)).then(|| dest.into())
    }
}

impl Fold for PadOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let ty = self.result().ty();
        // A negative amount on one side could make up for the other's.
        let may_be_zero = self.static_low().integers().all(|amount| amount == 0 || amount == DYNAMIC);
        (ty.has_static_shape() && ty == self.source().ty() && may_be_zero && !self.nofold())
            .then(|| self.source().into())
    }
}

impl Fold for ReshapeOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        if let Some(splat) = resized_splat(*self, known[0]) {
            return Some(splat);
        }
        let source = self.source();
        if let Some(inner) = defined_like(source, *self) {
            let count = |value: Value<'_>| value.ty().element_count();
            let counts = count(inner.operand(0)).zip(count(self.result()));
            return counts.is_none_or(|(from, to)| from == to).then(|| with_operand(*self, 0, inner.operand(0)))?;
        }
        let shape = source.ty().shape().filter(|_| source.ty() == self.result().ty())?;
        let is_own_size = |(at, size): (usize, Value<'_>)| match defined_by::<DimOp>(size) {
            Some(dim) => dim.source() == source && dim.dimension() == Some(at),
            None => shape[at] != DYNAMIC && index_of(size) == Some(shape[at]),
        };
        let has_own_sizes = |sizes: FromElementsOp<'_>| sizes.elements().enumerate().all(is_own_size);
        (shape.len() < 2 || defined_by(self.shape()).is_some_and(has_own_sizes)).then(|| source.into())
    }
}
