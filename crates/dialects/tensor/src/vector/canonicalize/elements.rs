//! Patterns that make and use `from_elements` and `to_elements`.

use mlirs::pass::Rewriter;
use mlirs::support::rewrite::replace;
use mlirs::{OpId, Value, ValueId};

use super::{replace_with_broadcast, replace_with_value};
use crate::vector::fold::extract::known_position;
use crate::vector::fold::producer;
use crate::vector::shape::{lane_count, rank};
use crate::vector::*;

/// A longer vector is not taken apart into its elements.
const MAX_LANES: i64 = 1 << 16;

fn replace_with_elements(rewriter: &mut Rewriter<'_>, id: OpId, elements: &[ValueId]) -> Option<()> {
    let ty = rewriter.op(id).result(0).ty();
    let new = FromElementsOp::build(rewriter, ty, elements);
    replace(rewriter, id, new)
}

fn elements_of(rewriter: &mut Rewriter<'_>, value: ValueId) -> Vec<ValueId> {
    if !rewriter.value(value).ty().is_vector() {
        return vec![value];
    }
    let op = ToElementsOp::build(rewriter, value);
    rewriter.op(op).results().ids()
}

pub(super) fn same_elements(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut elements = rewriter.op(id).operands();
    let first = elements.next()?.id();
    elements.all(|element| element.id() == first).then_some(())?;
    replace_with_broadcast(rewriter, id, first)
}

/// The elements of one row of another vector, in order, are that row.
pub(super) fn neighbouring_elements(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let ty = op.result(0).ty();
    let first = producer::<ExtractOp>(op.operands().first()?)?;
    let source = first.source();
    let shape = shape_of(source.ty());
    let start = known_position(first.static_position()).filter(|_| !source.ty().is_scalable_vector())?;
    let lane = |element: Value<'_>| {
        let op = producer::<ExtractOp>(element).filter(|op| op.source().id() == source.id())?;
        Some(linearize(shape, &known_position(op.static_position())?))
    };
    let offset = linearize(shape, &start);
    op.operands().zip(offset..).all(|(element, at)| lane(element) == Some(at)).then_some(())?;
    let is_row = |&count: &usize| mlirs::element_count(&shape[count..]) == Some(lane_count(ty));
    let count =
        (0..start.len()).rfind(is_row).filter(|_| offset % lane_count(ty) == 0 && start.len() == shape.len())?;
    let source = source.id();
    let row = extract(rewriter, source, &start[..count]);
    let cast = shape_cast(rewriter, row, ty);
    replace_with_value(rewriter, id, cast)
}

pub(super) fn elements_of_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let whole = rewriter.op(id).operand(0);
    let ty = whole.ty();
    let source = producer::<BroadcastOp>(whole).filter(|_| !ty.is_scalable_vector())?.source();
    let own = shape_of(source.ty());
    let source = source.id();
    let elements = elements_of(rewriter, source);
    let element = |at: i64| {
        let position = delinearize(shape_of(ty), at);
        let inner: Vec<i64> = position[rank(ty) - own.len()..].iter().zip(own).map(|(at, size)| at % size).collect();
        elements[linearize(own, &inner) as usize]
    };
    rewriter.replace_op(id, &(0..lane_count(ty)).map(element).collect::<Vec<_>>());
    Some(())
}

pub(super) fn row_of_elements(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractOp>(id).filter(|op| op.result().ty().is_vector())?;
    let elements = producer::<FromElementsOp>(op.source())?.elements();
    let start = linearize(shape_of(op.source().ty()), &known_position(op.static_position())?) as usize;
    let row = elements.slice(start..start + lane_count(op.result().ty()) as usize).ids();
    replace_with_elements(rewriter, id, &row)
}

pub(super) fn transposed_elements(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let elements = producer::<FromElementsOp>(op.vector())?.elements().ids();
    let element = |at: usize| {
        let mut position = vec![0; op.permutation().len()];
        for (from, number) in op.permutation().integers().zip(delinearize(shape_of(op.result().ty()), at as i64)) {
            position[from as usize] = number;
        }
        elements[linearize(shape_of(op.vector().ty()), &position) as usize]
    };
    let moved: Vec<ValueId> = (0..elements.len()).map(element).collect();
    replace_with_elements(rewriter, id, &moved)
}

/// A chain of insertions that leaves nothing of the first vector lists the elements.
pub(super) fn insert_each_element(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let last = rewriter.view::<InsertOp>(id)?;
    let ty = last.result().ty();
    let goes_on = last.result().uses().any(|it| it.user().is::<InsertOp>() && it.index() == 1);
    if goes_on || ty.is_scalable_vector() || lane_count(ty) > MAX_LANES {
        return None;
    }
    let mut chain = vec![last];
    while let Some(earlier) = producer::<InsertOp>(chain.last()?.dest()) {
        earlier.result().has_one_use().then_some(())?;
        chain.push(earlier);
    }
    let mut is_set = vec![false; lane_count(ty) as usize];
    let mut parts = Vec::new();
    for op in chain {
        let start = linearize(shape_of(ty), &known_position(op.static_position())?) as usize;
        let part = op.value_to_store();
        let lanes = is_set.get_mut(start..start.checked_add(lane_count(part.ty()) as usize)?)?;
        if lanes.contains(&false) {
            lanes.fill(true);
            parts.push((start, part.id()));
        }
    }
    if is_set.contains(&false) {
        return None;
    }
    let mut elements = vec![parts.first()?.1; is_set.len()];
    for (start, part) in parts.into_iter().rev() {
        let new = elements_of(rewriter, part);
        elements[start..start + new.len()].copy_from_slice(&new);
    }
    replace_with_elements(rewriter, id, &elements)
}
