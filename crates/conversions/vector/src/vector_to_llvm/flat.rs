//! Building with flat vectors of the `llvm` dialect.

use mlirs::dialects::llvm::{self, ICmpPredicate};
pub(super) use mlirs::dialects::vector::lane_count;
use mlirs::dialects::vector::{self, delinearize, shape_of};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::{ConversionRewriter, Failure, PatternResult};
use mlirs::{Attribute, Build, OpId, Type, ValueId};

/// The most lanes that a pattern lists one by one.
const MAX_LANES: i64 = 1 << 22;

/// Refuses work on more lanes than the limit.
pub(super) fn require_listable(shape: &[i64]) -> PatternResult {
    match mlirs::element_count(shape) {
        Some(..=MAX_LANES) => Ok(()),
        _ => Err(Failure::mismatch(format!("it works on more lanes than the limit of {MAX_LANES}"))),
    }
}

/// Every position in `shape`, row by row.
pub(super) fn positions(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    (0..shape.iter().product()).map(|at| delinearize(shape, at))
}

/// A flat vector type of so many lanes.
pub(super) fn flat_type(count: usize, element: Type) -> Type {
    vector::vector_type(&[vector::Dim::fixed(count as i64)], element)
}

pub(super) fn with_element(like: Type, element: Type) -> Type {
    vector::vector_type(&vector::dims(like), element)
}

/// The lowered type of the first result of `op`.
pub(super) fn result_type(rewriter: &ConversionRewriter<'_>, op: OpId) -> Type {
    rewriter.converted_type(rewriter.op(op).result(0).ty())
}

pub(super) fn poison(rewriter: &mut ConversionRewriter<'_>, ty: Type) -> ValueId {
    rewriter.make::<llvm::PoisonOp>(&[], ty)
}

/// A constant of type `ty` with these numbers, or with one that repeats.
pub(super) fn constant(rewriter: &mut ConversionRewriter<'_>, ty: Type, numbers: &[Attribute]) -> ValueId {
    let value = Attribute::dense(rewriter.context(), ty, numbers).expect("the numbers fill the type");
    rewriter.constant(ty, value)
}

pub(super) fn integers(rewriter: &mut ConversionRewriter<'_>, ty: Type, numbers: &[i64]) -> ValueId {
    let numbers: Vec<_> = numbers.iter().map(|&number| Attribute::integer(ty.element_type_or_self(), number)).collect();
    constant(rewriter, ty, &numbers)
}

/// The position of each lane, as a `ty`.
pub(super) fn lane_numbers(rewriter: &mut ConversionRewriter<'_>, ty: Type) -> ValueId {
    match ty.is_scalable_vector() {
        true => rewriter.make::<llvm::StepVectorOp>(&[], ty),
        false => integers(rewriter, ty, &(0..lane_count(ty)).collect::<Vec<_>>()),
    }
}

pub(super) fn lane(rewriter: &mut ConversionRewriter<'_>, source: ValueId, at: i64) -> ValueId {
    let at = rewriter.integer(Type::I64, at);
    rewriter.make::<llvm::ExtractElementOp>(&[source, at], rewriter.type_of(source).element_type_or_self())
}

pub(super) fn from_lanes(rewriter: &mut ConversionRewriter<'_>, ty: Type, lanes: &[ValueId]) -> ValueId {
    let mut whole = poison(rewriter, ty);
    for (&lane, at) in lanes.iter().zip(0..) {
        let at = rewriter.integer(Type::I64, at);
        whole = rewriter.make::<llvm::InsertElementOp>(&[whole, lane, at], ty);
    }
    whole
}

pub(super) fn splat(rewriter: &mut ConversionRewriter<'_>, scalar: ValueId, ty: Type) -> ValueId {
    let first = from_lanes(rewriter, ty, &[scalar]);
    let op = llvm::ShuffleVectorOp::build(rewriter, ty, first, first, &vec![0; lane_count(ty) as usize]);
    rewriter.result(op)
}

/// A vector as it is, and a scalar as a vector of one lane.
pub(super) fn as_vector(rewriter: &mut ConversionRewriter<'_>, value: ValueId) -> ValueId {
    let ty = rewriter.type_of(value);
    if ty.is_vector() { value } else { from_lanes(rewriter, flat_type(1, ty), &[value]) }
}

/// Undoes [`as_vector`], for a value that must be a `ty`.
pub(super) fn as_type(rewriter: &mut ConversionRewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    if ty.is_vector() { value } else { lane(rewriter, value, 0) }
}

fn shuffle(rewriter: &mut ConversionRewriter<'_>, first: ValueId, second: ValueId, lanes: &[i64]) -> ValueId {
    let ty = flat_type(lanes.len(), rewriter.type_of(first).element_type_or_self());
    let mask: Vec<i32> = lanes.iter().map(|&lane| lane as i32).collect();
    let op = llvm::ShuffleVectorOp::build(rewriter, ty, first, second, &mask);
    rewriter.result(op)
}

/// These lanes of `source`, with poison for -1. A scalable vector can only be taken whole.
pub(super) fn pick(rewriter: &mut ConversionRewriter<'_>, source: ValueId, lanes: &[i64]) -> ValueId {
    if lanes.iter().copied().eq(0..lane_count(rewriter.type_of(source))) {
        return source;
    }
    shuffle(rewriter, source, source, lanes)
}

/// As [`pick`], from the lanes of `first` and then those of `second`, whatever their lengths.
pub(super) fn pick_from_two(
    rewriter: &mut ConversionRewriter<'_>,
    first: ValueId,
    second: ValueId,
    lanes: &[i64],
) -> ValueId {
    let counts = [first, second].map(|side| lane_count(rewriter.type_of(side)));
    let longer = counts[0].max(counts[1]);
    let [first, second] = [(first, counts[0]), (second, counts[1])].map(|(side, count)| {
        let padded: Vec<i64> = (0..longer).map(|at| if at < count { at } else { -1 }).collect();
        pick(rewriter, side, &padded)
    });
    let lanes: Vec<i64> = lanes.iter().map(|&at| if at < counts[0] { at } else { at - counts[0] + longer }).collect();
    shuffle(rewriter, first, second, &lanes)
}

/// `dest`, with the lanes of `part` at `places`.
pub(super) fn put(rewriter: &mut ConversionRewriter<'_>, part: ValueId, dest: ValueId, places: &[i64]) -> ValueId {
    let count = lane_count(rewriter.type_of(dest));
    let mut lanes: Vec<i64> = (0..count).collect();
    places.iter().zip(count..).for_each(|(&place, from)| lanes[place as usize] = from);
    pick_from_two(rewriter, dest, part, &lanes)
}

/// One vector after another. They are joined in halves, so that no lane moves often.
pub(super) fn concat(rewriter: &mut ConversionRewriter<'_>, parts: &[ValueId]) -> ValueId {
    if let &[only] = parts {
        return only;
    }
    let (first, second) = parts.split_at(parts.len().div_ceil(2));
    let halves = [first, second].map(|half| concat(rewriter, half));
    let count: i64 = halves.iter().map(|&half| lane_count(rewriter.type_of(half))).sum();
    pick_from_two(rewriter, halves[0], halves[1], &(0..count).collect::<Vec<_>>())
}

pub(super) fn select(rewriter: &mut ConversionRewriter<'_>, mask: ValueId, chosen: ValueId, other: ValueId) -> ValueId {
    rewriter.make::<llvm::SelectOp>(&[mask, chosen, other], rewriter.type_of(chosen))
}

/// The lanes that are set in both masks. No mask means every lane.
pub(super) fn both(
    rewriter: &mut ConversionRewriter<'_>,
    first: Option<ValueId>,
    second: Option<ValueId>,
) -> Option<ValueId> {
    first.zip(second).map(|(first, second)| rewriter.binary::<llvm::AndOp>(first, second)).or(first).or(second)
}

/// The mask of the lanes whose position in dimension `dim` of the vector type `whole` is below `limit`.
pub(super) fn below(rewriter: &mut ConversionRewriter<'_>, whole: Type, dim: usize, limit: ValueId) -> ValueId {
    let shape = shape_of(whole);
    let row = vector::dims(whole).get(dim).copied().unwrap_or(vector::Dim::UNIT);
    let ty = vector::vector_type(&[row], rewriter.type_of(limit));
    let numbers = lane_numbers(rewriter, ty);
    let limits = splat(rewriter, limit, ty);
    let predicate = Attribute::integer(Type::I64, ICmpPredicate::Slt as i64);
    let name = llvm::ICmpOp::op_name();
    let row = rewriter.make_named(name, &[numbers, limits], with_element(ty, Type::I1), &[("predicate", predicate)]);
    let lanes: Vec<i64> = positions(shape).map(|position| position.get(dim).copied().unwrap_or(0)).collect();
    pick(rewriter, row, &lanes)
}
