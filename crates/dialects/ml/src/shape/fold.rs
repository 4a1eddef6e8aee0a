//! Folds. A constant shape is a dense list of indices, a size is an index, and a witness is a truth.

use mlirs::dialects::arith;
use mlirs::pass::{Folded, Rewriter, constant_value};
use mlirs::support::numbers::Constants;
use mlirs::support::rewrite::{defined_by, folders};
use mlirs::{Attribute, Context, DYNAMIC, Op, OpId, Result, Type, Value};

use super::infer::length;
use super::*;

/// A longer constant, which a splat makes cheap to write, is left unread.
const MAX_RANK: u64 = 1 << 12;

folders! {
    ConstShapeOp => |op, _| Some(ConstShapeOp(op).shape().into()),
    ConstSizeOp => |op, _| ConstSizeOp(op).value_attr().map(Folded::from),
    ConstWitnessOp => |op, _| ConstWitnessOp(op).passing_attr().map(Folded::from),
    AddOp => |op, known| arithmetic(op, known, 0, i64::checked_add),
    MulOp => |op, known| arithmetic(op, known, 1, i64::checked_mul),
    DivOp => |op, known| arithmetic(op, known, 1, floor_divide),
    MaxOp => |op, known| extremum(op, known, i64::max),
    MinOp => |op, known| extremum(op, known, i64::min),
    ConcatOp => |op, known| shape(op, &[sizes(known[0])?, sizes(known[1])?].concat()),
    SplitAtOp => split,
    BroadcastOp => |op, known| match op.operands().len() {
        1 => same(op, op.operand(0)),
        _ => shape(op, &broadcast(known.iter().map(|&shape| sizes(shape)))?),
    },
    AnyOp => |op, known| shape(op, &known.iter().find_map(|&shape| sizes(shape))?),
    RankOp => |op, known| size(sizes(known[0]).map(|sizes| sizes.len() as i64).or(rank(op.operand(0)))?),
    NumElementsOp => |_, known| size(sizes(known[0])?.into_iter().try_fold(1, i64::checked_mul)?),
    DimOp => |op, known| entry(op.operand(0).ty().shape()?, known[1]),
    GetExtentOp => |op, known| entry(&partly_known(op.operand(0))?, known[1]),
    ShapeEqOp => |op, known| Some(Attribute::bool(are_equal(op, known)?).into()),
    IsBroadcastableOp => |op, _| holds(are_broadcastable(op)),
    CstrEqOp => |op, known| holds(are_equal(op, known)?),
    CstrBroadcastableOp => |op, _| holds(are_broadcastable(op)),
    CstrRequireOp => |_, known| holds(known[0]?.as_bool()?),
    AssumingAllOp => all_witnesses,
    FromExtentsOp => |op, known| shape(op, &known.iter().map(|&size| size?.as_i64()).collect::<Option<Vec<_>>>()?),
    FromExtentTensorOp => |op, known| shape(op, &sizes(known[0])?),
    ToExtentTensorOp => |op, known| same(op, op.operand(0)).or_else(|| shape(op, &sizes(known[0])?)),
    IndexToSizeOp => |op, known| known[0].map(Folded::from).or_else(|| undo::<SizeToIndexOp>(op)),
    SizeToIndexOp => |op, known| known[0].map(Folded::from).or_else(|| undo::<IndexToSizeOp>(op)).or_else(|| same(op, op.operand(0))),
}

pub(super) fn extents(cx: &Context, sizes: &[i64]) -> Result<Attribute> {
    let bytes: Vec<u8> = sizes.iter().flat_map(|size| size.to_le_bytes()).collect();
    Attribute::dense_from_bytes(cx, Type::tensor(&[sizes.len() as i64], Type::INDEX, None)?, bytes)
}

pub(super) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    if ty.is::<SizeType>() {
        return Some(ConstSizeOp::build(rewriter, value.as_i64()?));
    }
    if ty.is::<WitnessType>() {
        return Some(ConstWitnessOp::build(rewriter, value.as_bool()?));
    }
    if !ty.is::<ShapeType>() && (value.ty() != Some(ty) || ty.shape().is_none_or(|shape| shape.len() != 1)) {
        return arith::materialize(rewriter, value, ty);
    }
    let op = ConstShapeOp::build(rewriter, value);
    rewriter.set_type(rewriter.op(op).result(0).id(), ty);
    Some(op)
}

pub(super) fn sizes(constant: Option<Attribute>) -> Option<Vec<i64>> {
    constant?.as_dense().filter(|dense| dense.len() <= MAX_RANK)?.values().map(Attribute::as_i64).collect()
}

/// The sizes of a constant shape, or of the value that a shape was taken from.
pub(super) fn partly_known(shape: Value<'_>) -> Option<Vec<i64>> {
    match defined_by::<ShapeOfOp>(shape) {
        Some(source) => source.arg().ty().shape().map(<[i64]>::to_vec),
        None => sizes(constant_value(shape)),
    }
}

pub(super) fn rank(shape: Value<'_>) -> Option<i64> {
    length(shape.ty()).or_else(|| Some(partly_known(shape)?.len() as i64))
}

/// A constant for the result, if its type can be that of one.
fn shape(op: Op<'_>, sizes: &[i64]) -> Option<Folded> {
    typed_shape(op.result(0), sizes).map(Folded::from)
}

fn typed_shape(result: Value<'_>, sizes: &[i64]) -> Option<Attribute> {
    let constant = extents(result.context(), sizes).ok()?;
    (result.ty().is::<ShapeType>() || constant.ty() == Some(result.ty())).then_some(constant)
}

fn size(number: i64) -> Option<Folded> {
    Some(Attribute::integer(Type::INDEX, number).into())
}

/// A demand that is known to fail stays, so that it fails where it stands.
fn holds(is_proven: bool) -> Option<Folded> {
    is_proven.then(|| Attribute::TRUE.into())
}

fn same(op: Op<'_>, value: Value<'_>) -> Option<Folded> {
    (value.ty() == op.result(0).ty()).then(|| value.into())
}

fn undo<Inverse: mlirs::OpKind>(op: Op<'_>) -> Option<Folded> {
    same(op, op.operand(0).defining_op().filter(|source| source.name() == Inverse::op_name())?.operand(0))
}

fn floor_divide(left: i64, right: i64) -> Option<i64> {
    let quotient = left.checked_div(right)?;
    Some(if left % right != 0 && (left < 0) != (right < 0) { quotient - 1 } else { quotient })
}

fn arithmetic(op: Op<'_>, known: Constants<'_>, neutral: i64, compute: fn(i64, i64) -> Option<i64>) -> Option<Folded> {
    let right = known[1]?.as_i64()?;
    match known[0] {
        Some(left) => size(compute(left.as_i64()?, right)?),
        None => (right == neutral).then(|| same(op, op.operand(0)))?,
    }
}

fn extremum(op: Op<'_>, known: Constants<'_>, pick: fn(i64, i64) -> i64) -> Option<Folded> {
    if op.operand(0) == op.operand(1) {
        return same(op, op.operand(0));
    }
    size(pick(known[0]?.as_i64()?, known[1]?.as_i64()?))
}

fn split(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let sizes = sizes(known[0])?;
    let index = known[1]?.as_i64()?;
    let index = usize::try_from(if index < 0 { index + sizes.len() as i64 } else { index }).ok()?;
    let (head, tail) = sizes.split_at_checked(index)?;
    Some(Folded::results([typed_shape(op.result(0), head)?, typed_shape(op.result(1), tail)?]))
}

/// The shape that all stretch to, if they surely do.
pub(super) fn broadcast(shapes: impl Iterator<Item = Option<Vec<i64>>>) -> Option<Vec<i64>> {
    let mut reversed: Vec<i64> = Vec::new();
    for shape in shapes {
        for (at, size) in shape?.into_iter().rev().enumerate() {
            match reversed.get_mut(at) {
                None => reversed.push(size),
                Some(joined) if *joined == 1 => *joined = size,
                Some(joined) if size == 1 || size == *joined && size != DYNAMIC => {}
                Some(_) => return None,
            }
        }
    }
    reversed.reverse();
    Some(reversed)
}

fn are_all_one_value(op: Op<'_>) -> bool {
    op.operands().all(|operand| operand == op.operand(0))
}

fn are_broadcastable(op: Op<'_>) -> bool {
    let others = op.operands().filter(|&shape| rank(shape) != Some(0)).count();
    are_all_one_value(op) || others < 2 || broadcast(op.operands().map(partly_known)).is_some()
}

fn are_equal(op: Op<'_>, known: Constants<'_>) -> Option<bool> {
    if are_all_one_value(op) {
        return Some(true);
    }
    let shapes: Vec<Vec<i64>> = known.iter().map(|&shape| sizes(shape)).collect::<Option<_>>()?;
    Some(shapes.iter().all(|shape| *shape == shapes[0]))
}

fn entry(sizes: &[i64], index: Option<Attribute>) -> Option<Folded> {
    size(sizes.get(usize::try_from(index?.as_i64()?).ok()?).copied().filter(|&size| size != DYNAMIC)?)
}

fn all_witnesses(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if known.contains(&Some(Attribute::FALSE)) {
        return Some(Attribute::FALSE.into());
    }
    let mut open = op.operands().zip(known).filter(|(_, known)| **known != Some(Attribute::TRUE));
    match (open.next(), open.next()) {
        (None, _) => Some(Attribute::TRUE.into()),
        (Some((only, _)), None) => Some(only.into()),
        _ => None,
    }
}
