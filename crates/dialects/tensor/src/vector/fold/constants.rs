//! Constant vectors, made from the bytes of others.

use mlirs::dialects::ub::PoisonAttr;
use mlirs::pass::Folded;
use mlirs::support::numbers::is_poison;
use mlirs::{Attribute, Op, Type};

use crate::vector::shape::lane_count;
use crate::vector::{delinearize, linearize, shape_of};

/// A larger constant is not copied for the sake of one insertion, unless that is its only use.
const MAX_COPIED_LANES: i64 = 256;

/// A splat of more lanes is never written out.
const MAX_LANES: i64 = 1 << 16;

pub(super) fn poison() -> Folded {
    Attribute::from(PoisonAttr::get()).into()
}

/// The bytes of a number as an `element`. The constants of `llvm` may be written with another type.
fn scalar_bytes(op: Op<'_>, number: Attribute, element: Type) -> Option<Vec<u8>> {
    let own = number.ty().filter(|own| own.is_int_or_index_or_float())?;
    let number = match own.constant_width() == element.constant_width() {
        true => number,
        false if own.bit_width() == Some(1) => {
            Attribute::integer(element.is_int_or_index().then_some(element)?, number.as_bool()?.into())
        }
        false => Attribute::integer(element.is_int_or_index().then_some(element)?, number.as_i64()?),
    };
    let holder = Attribute::dense(op.context(), Type::vector(&[], number.ty()?).ok()?, &[number]).ok()?;
    Some(holder.as_dense()?.bytes().to_vec())
}

/// The result of `op` as a constant of these numbers, or of one that repeats.
pub(super) fn filled(op: Op<'_>, numbers: &[Attribute]) -> Option<Folded> {
    let ty = op.result(0).ty();
    let parts: Option<Vec<_>> = numbers.iter().map(|&it| scalar_bytes(op, it, ty.element_type_or_self())).collect();
    Some(Attribute::dense_from_bytes(op.context(), ty, parts?.concat()).ok()?.into())
}

/// Any part or arrangement of poison is poison, and of a splat a splat.
pub(super) fn uniform(op: Op<'_>, source: Option<Attribute>) -> Option<Folded> {
    if is_poison(source) {
        return Some(source?.into());
    }
    let number = source?.as_dense()?.splat_value()?;
    if op.result(0).ty().is_vector() { filled(op, &[number]) } else { Some(number.into()) }
}

/// The result of `op`, each of whose lanes is the lane of `source` that `origin` gives. Both count row by row.
pub(super) fn rearranged(op: Op<'_>, source: Option<Attribute>, origin: impl Fn(i64) -> i64) -> Option<Folded> {
    if let Some(same) = uniform(op, source) {
        return Some(same);
    }
    let ty = op.result(0).ty();
    let source = source?.as_dense().filter(|source| !source.is_splat() && !ty.is_scalable_vector())?;
    if !ty.is_vector() {
        return source.get(origin(0) as u64).map(Folded::from);
    }
    let size = source.element_type().packed_size()?;
    let old = source.bytes();
    let mut new = Vec::new();
    for at in 0..lane_count(ty) {
        new.extend_from_slice(old.get(origin(at) as usize * size..)?.get(..size)?);
    }
    Some(Attribute::dense_from_bytes(op.context(), ty, new).ok()?.into())
}

/// The constant `whole`, which is the second operand of `op`, with `part` at `offsets`.
pub(in crate::vector) fn inserted(op: Op<'_>, part: Attribute, whole: Attribute, offsets: &[i64]) -> Option<Attribute> {
    let ty = op.result(0).ty();
    let limit = if op.operand(1).has_one_use() { MAX_LANES } else { MAX_COPIED_LANES };
    let whole = whole.as_dense().filter(|_| !ty.is_scalable_vector() && lane_count(ty) <= limit)?;
    let size = whole.element_type().packed_size()?;
    let part = match part.as_dense() {
        Some(part) => part.bytes().to_vec(),
        None => scalar_bytes(op, part, ty.element_type_or_self())?,
    };
    let mut bytes = whole.bytes().repeat(if whole.is_splat() { lane_count(ty) as usize } else { 1 });
    let part_type = op.operand(0).ty();
    for (at, lane) in (0..lane_count(part_type)).zip(part.chunks(size.max(1)).cycle()) {
        let mut position = offsets.to_vec();
        let inner = delinearize(shape_of(part_type), at);
        position.iter_mut().rev().zip(inner.iter().rev()).for_each(|(number, inner)| *number += inner);
        bytes.get_mut(linearize(shape_of(ty), &position) as usize * size..)?.get_mut(..size)?.copy_from_slice(lane);
    }
    Attribute::dense_from_bytes(op.context(), ty, bytes).ok()
}

/// The bits of a splat as wider integers, or of `f16` as `f32`.
pub(super) fn widened_splat(op: Op<'_>, source: Attribute) -> Option<Folded> {
    let source = source.as_dense().filter(|source| source.is_splat())?;
    let ty = op.result(0).ty();
    let [from, to] = [source.element_type(), ty.element_type_or_self()];
    let [narrow, wide] = [from.bit_width()?, to.bit_width()?];
    let is_covered = (from.is_integer() && to.is_integer()) || (from, to) == (Type::F16, Type::F32);
    if !is_covered || narrow == 0 || narrow % 8 != 0 || wide <= narrow || wide % narrow != 0 {
        return None;
    }
    let bytes = source.bytes().get(..narrow as usize / 8)?.repeat((wide / narrow) as usize);
    Some(Attribute::dense_from_bytes(op.context(), ty, bytes).ok()?.into())
}
