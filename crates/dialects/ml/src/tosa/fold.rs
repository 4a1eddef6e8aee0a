//! Folds: ops that change nothing, and ops on constants that have one value throughout.

use std::cmp::Ordering;

use mlirs::pass::{Folded, Rewriter};
use mlirs::support::numbers::{Constants, Number, bit, filled, typed_as, zero};
use mlirs::support::rewrite::{defined_like, folders, with_operand};
use mlirs::{Attribute, Context, DYNAMIC, Float, Op, OpId, Result, Rounding, Signedness, Type, Value, WideInt};

use super::infer::{axis, declared, infer};
use super::query::{element_of, shape_of, size_of};
use super::*;

folders! {
    ConstOp => |op, _| Some(ConstOp(op).values().into()),
    ConstShapeOp => |op, _| Some(ConstShapeOp(op).values().into()),
    AbsOp => |op, _| unchanged(op, defined_like(op.operand(0), op)?.result(0)),
    AddOp => add,
    SubOp => subtract,
    MulOp => multiply,
    IntDivOp => divide,
    ReciprocalOp => reciprocal,
    NegateOp => negate,
    EqualOp => |op, known| compare(op, known, Ordering::is_eq),
    GreaterOp => |op, known| compare(op, known, Ordering::is_gt),
    GreaterEqualOp => |op, known| compare(op, known, Ordering::is_ge),
    SelectOp => select,
    CastOp => cast,
    ArgMaxOp => |op, _| (size_of(op.operand(0), axis(op)?) == 1).then(|| zero(op, op.result(0).ty()))?.map(Folded::from),
    ReduceAllOp => along_unit_axis,
    ReduceAnyOp => along_unit_axis,
    ReduceMaxOp => along_unit_axis,
    ReduceMinOp => along_unit_axis,
    ReduceProductOp => along_unit_axis,
    ReduceSumOp => along_unit_axis,
    ReverseOp => |op, known| along_unit_axis(op, known).or_else(|| spread(op, known)),
    ConcatOp => |op, _| (op.operands().len() == 1).then(|| unchanged(op, op.operand(0)))?,
    PadOp => |op, _| unchanged_if_all(op, op.operand(1), 0),
    TileOp => |op, known| unchanged_if_all(op, op.operand(1), 1).or_else(|| spread(op, known)),
    ReshapeOp => reshape,
    SliceOp => slice,
    TransposeOp => transpose,
    ResizeOp => resize,
    AddShapeOp => shape,
    ConcatShapeOp => shape,
    DimOp => shape,
    DivCeilShapeOp => shape,
    DivFloorShapeOp => shape,
    Exp2ShapeOp => shape,
    Log2CeilShapeOp => shape,
    Log2FloorShapeOp => shape,
    MaxShapeOp => shape,
    MinShapeOp => shape,
    ModShapeOp => shape,
    MulShapeOp => shape,
    SliceShapeOp => shape,
    SubShapeOp => shape,
}

pub(super) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    if ty.is::<ShapeType>() {
        return Some(ConstShapeOp::build(rewriter, ty, value));
    }
    let own = value.ty().filter(|own| own.is_tensor() && own.shape() == ty.shape())?;
    (storage_type(own) == storage_type(ty)).then(|| ConstOp::build(rewriter, ty, value))
}

/// The `values` of a constant shape.
pub(super) fn index_list(cx: &Context, entries: &[i64]) -> Result<Attribute> {
    let bytes: Vec<u8> = entries.iter().flat_map(|entry| entry.to_le_bytes()).collect();
    Attribute::dense_from_bytes(cx, Type::tensor(&[entries.len() as i64], Type::INDEX, None)?, bytes)
}

fn shape(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let entries = infer(op.result(0), &declared).filter(|entries| !entries.contains(&DYNAMIC))?;
    index_list(op.context(), &entries).ok().map(Folded::from)
}

/// `value` as the result of `op`, if it has the type.
fn unchanged(op: Op<'_>, value: Value<'_>) -> Option<Folded> {
    (value.ty() == op.result(0).ty()).then(|| value.into())
}

/// The same, if `other` cannot stretch `value` when they are broadcast.
fn unchanged_beside(op: Op<'_>, value: Value<'_>, other: Value<'_>) -> Option<Folded> {
    let mut sizes = shape_of(value)?.iter().zip(shape_of(other)?);
    sizes.all(|(&own, &other)| own != DYNAMIC || other == 1).then(|| unchanged(op, value))?
}

fn unchanged_if_all(op: Op<'_>, list: Value<'_>, neutral: i64) -> Option<Folded> {
    constant_integers(list)?.iter().all(|&entry| entry == neutral).then(|| unchanged(op, op.operand(0)))?
}

/// The one value of a constant operand.
fn uniform<T: Number>(op: Op<'_>, known: Constants<'_>, index: usize) -> Option<T> {
    T::uniform(typed_as(known[index], op.operand(index)))
}

fn constant(op: Op<'_>, number: &impl Number) -> Option<Folded> {
    filled(op, op.result(0).ty(), number).map(Folded::from)
}

/// The operand beside one, among `sides`, that is neutral.
fn drop_neutral(
    op: Op<'_>,
    known: Constants<'_>,
    sides: &[usize],
    integer: fn(&WideInt) -> bool,
    float: fn(Float) -> bool,
) -> Option<Folded> {
    let is_neutral = |&&side: &&usize| {
        uniform(op, known, side).is_some_and(|number| integer(&number)) || uniform(op, known, side).is_some_and(float)
    };
    sides.iter().filter(is_neutral).find_map(|&side| unchanged_beside(op, op.operand(1 - side), op.operand(side)))
}

fn both<T: Number>(op: Op<'_>, known: Constants<'_>) -> Option<(T, T)> {
    Some((uniform(op, known, 0)?, uniform(op, known, 1)?))
}

fn add(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    drop_neutral(op, known, &[1, 0], WideInt::is_zero, |float| float.is_zero() && float.is_negative())
        .or_else(|| both(op, known).and_then(|(a, b): (WideInt, _)| constant(op, &a.wrapping_add(&b))))
        .or_else(|| both(op, known).and_then(|(a, b): (Float, _)| constant(op, &(a + b))))
}

fn subtract(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    drop_neutral(op, known, &[1], WideInt::is_zero, |float| float.is_zero() && !float.is_negative())
        .or_else(|| both(op, known).and_then(|(a, b): (WideInt, _)| constant(op, &a.wrapping_sub(&b))))
        .or_else(|| both(op, known).and_then(|(a, b): (Float, _)| constant(op, &(a - b))))
}

fn is_signed(ty: Type) -> bool {
    ty != Type::I1 && ty.signedness() == Some(Signedness::Signless)
}

fn multiply(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let element = element_of(op.result(0));
    if element.is_float() {
        return drop_neutral(op, known, &[1, 0], |_| false, |float| float.to_f64() == 1.0)
            .or_else(|| both(op, known).and_then(|(a, b): (Float, _)| constant(op, &(a * b))));
    }
    let width = element.integer_width().filter(|&width| width <= 64 && is_signed(element_of(op.operand(0))))?;
    let shift = uniform::<WideInt>(op, known, 2)?.to_i64().filter(|shift| (0..64).contains(shift))?;
    let factors = [0, 1].map(|side| uniform::<WideInt>(op, known, side).and_then(|factor| factor.to_i64()));
    if factors.contains(&Some(0)) {
        return constant(op, &WideInt::zero(width));
    }
    if let [Some(a), Some(b)] = factors {
        let product = (i128::from(a) * i128::from(b) + (1 << shift >> 1)) >> shift;
        return constant(op, &WideInt::from_i64(width, product as i64));
    }
    let side = factors.iter().position(|&factor| factor.map(i128::from) == Some(1 << shift))?;
    unchanged_beside(op, op.operand(1 - side), op.operand(side))
}

fn divide(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if let Some(zero) = uniform(op, known, 0).filter(WideInt::is_zero) {
        return constant(op, &zero);
    }
    drop_neutral(op, known, &[1], WideInt::is_one, |_| false)
        .or_else(|| both(op, known).and_then(|(a, b): (WideInt, _)| constant(op, &a.signed_div(&b)?)))
}

fn reciprocal(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let number: Float = uniform(op, known, 0)?;
    constant(op, &(Float::from_f64(number.format(), 1.0) / number))
}

/// Integers saturate, so only floats come back from being negated twice.
fn negate(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let original = defined_like(op.operand(0), op)?.operand(0);
    element_of(original).is_float().then(|| unchanged(op, original))?
}

fn compare(op: Op<'_>, known: Constants<'_>, holds: fn(Ordering) -> bool) -> Option<Folded> {
    let element = element_of(op.operand(0));
    let order = if element.is_float() {
        both(op, known).map(|(a, b): (Float, _)| a.compare(b))?
    } else if op.operand(0) == op.operand(1) && element.is_integer() {
        Some(Ordering::Equal)
    } else {
        let (a, b): (WideInt, _) = both(op, known)?;
        Some(if is_signed(element) { a.signed_cmp(&b) } else { a.unsigned_cmp(&b) })
    };
    constant(op, &bit(order.is_some_and(holds)))
}

fn select(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (if_true, if_false) = (op.operand(1), op.operand(2));
    let is_true = if_true == if_false || !uniform::<WideInt>(op, known, 0)?.is_zero();
    let (chosen, other) = if is_true { (if_true, if_false) } else { (if_false, if_true) };
    if chosen != other {
        unchanged_beside(op, chosen, other)?;
    }
    unchanged_beside(op, chosen, op.operand(0))
}

fn cast(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    if let Some(same) = unchanged(op, op.operand(0)) {
        return Some(same);
    }
    let (from, to) = (element_of(op.operand(0)), element_of(op.result(0)));
    if let Some(float) = uniform::<Float>(op, known, 0) {
        if let Some(format) = to.float_format() {
            return constant(op, &float.convert(format).0);
        }
        if to == Type::I1 {
            return constant(op, &bit(!float.is_zero()));
        }
        let whole = float.round_to_integral(Rounding::NearestEven);
        return constant(op, &whole.to_integer(to.integer_width()?, is_signed(to))?);
    }
    let integer: WideInt = uniform(op, known, 0)?;
    if let Some(format) = to.float_format() {
        return constant(op, &Float::from_integer(format, &integer, is_signed(from)).0);
    }
    let resized = match to.integer_width()? {
        1 => bit(!integer.is_zero()),
        width if width <= integer.width() => integer.truncate(width),
        width if is_signed(from) => integer.sign_extend(width),
        width => integer.zero_extend(width),
    };
    constant(op, &resized)
}

fn along_unit_axis(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    (size_of(op.operand(0), axis(op)?) == 1).then(|| unchanged(op, op.operand(0)))?
}

/// The constant of the result's shape that `bytes` make, with the elements of the first operand's constant.
fn reshaped(op: Op<'_>, element: Type, bytes: &[u8]) -> Option<Folded> {
    let ty = Type::tensor(shape_of(op.result(0))?, element, None).ok()?;
    Attribute::dense_from_bytes(op.context(), ty, bytes.to_vec()).ok().map(Folded::from)
}

/// Moving the elements of a splat gives a splat.
fn spread(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let dense = known[0]?.as_dense().filter(|dense| dense.is_splat())?;
    reshaped(op, dense.element_type(), &dense.bytes())
}

fn reshape(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let input = op.operand(0);
    let dynamic_count = shape_of(input).map(|shape| shape.iter().filter(|&&size| size == DYNAMIC).count());
    if input.ty() == op.result(0).ty() && dynamic_count.is_some_and(|count| count < 2) {
        return Some(input.into());
    }
    if let Some(earlier) = defined_like(input, op) {
        return with_operand(op, 0, earlier.operand(0));
    }
    // A constant that has other users would be held twice.
    let dense = known[0]?.as_dense().filter(|dense| dense.is_splat() || input.has_one_use())?;
    reshaped(op, dense.element_type(), &dense.bytes())
}

fn slice(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (input, output) = (op.operand(0), op.result(0));
    if input.ty() == output.ty() && input.ty().has_static_shape() {
        return Some(input.into());
    }
    if output.ty().element_count() != Some(1) {
        return spread(op, known);
    }
    let dense = known[0]?.as_dense()?;
    let mut position: i64 = 0;
    for (start, &size) in constant_integers(op.operand(1))?.into_iter().zip(shape_of(input)?) {
        position = position.checked_mul(size)?.checked_add((0..size).contains(&start).then_some(start)?)?;
    }
    let ty = Type::tensor(shape_of(output)?, dense.element_type(), None).ok()?;
    Attribute::dense(op.context(), ty, &[dense.get(position as u64)?]).ok().map(Folded::from)
}

fn transpose(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let order = TransposeOp(op).perms();
    if order.integers().eq(0..order.len() as i64) {
        return unchanged(op, op.operand(0));
    }
    spread(op, known)
}

fn resize(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let scale = constant_integers(op.operand(1))?;
    // Interpolated integers are multiplied by the scale.
    let is_exact = ResizeOp(op).mode() == ResizeMode::NearestNeighbor || element_of(op.result(0)).is_float();
    if !scale.chunks(2).all(|fraction| fraction.first() == fraction.last() && (is_exact || fraction[0] == 1)) {
        return None;
    }
    unchanged_if_all(op, op.operand(2), 0)?;
    unchanged_if_all(op, op.operand(3), 0)
}
