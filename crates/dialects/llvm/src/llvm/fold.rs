//! The constants of `llvm`, and the few folds that MLIR has for it; the rest is LLVM's to do.

use std::cmp::Ordering;

use mlirs::pass::{Fold, Folded, Rewriter, constant_value};
use mlirs::{AttrKind, Attribute, Op, OpId, Type, Value};
use mlirs::{Float, WideInt};

use super::*;
use mlirs::support::checks::is_elements;
use mlirs::support::numbers::{self, Constants, Number, bit, filled, shift_amount};
use mlirs::support::rewrite::{defined_by, defined_like, folders, with_operand};

/// How far back `extractvalue` looks for the value's insertion, so that long chains do not take quadratic time.
const MAX_INSERTIONS: usize = 1024;

/// A constant index of `getelementptr` has this many bits.
const INDEX_BITS: u32 = 29;

folders! {
    UndefOp => |_, _| Some(Attribute::from(UndefAttr::get()).into()),
    PoisonOp => |_, _| Some(Attribute::from(PoisonAttr::get()).into()),
    ZeroOp => |op, _| Some(zero(op, op.result(0).ty()).unwrap_or_else(|| ZeroAttr::get().into()).into()),
    DSOLocalEquivalentOp => stand_in,
    BitcastOp => |op, _| join_casts(op),
    AddrSpaceCastOp => |op, _| join_casts(op),
    ZExtOp => |op, known| integer_result(op, &integer(op, known, 0)?.zero_extend(op.result(0).ty().integer_width()?)),
    OrOp => |op, known| integer_result(op, &(&integer(op, known, 0)? | &integer(op, known, 1)?)),
    ShlOp => |op, known| {
        integer_result(op, &integer(op, known, 0)?.shift_left(shift_amount(&integer(op, known, 1)?)?))
    },
}

pub(super) fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    let is_number = matches!(value.kind(), AttrKind::Integer { .. } | AttrKind::Float(_)) || is_elements(value);
    Some(match value.as_flat_symbol_ref() {
        Some(name) if ty.is::<PointerType>() => AddressOfOp::build(rewriter, ty, name),
        _ if value.is::<UndefAttr>() => UndefOp::build(rewriter, ty),
        _ if value.is::<PoisonAttr>() => PoisonOp::build(rewriter, ty),
        _ if value.is::<ZeroAttr>() => ZeroOp::build(rewriter, ty),
        _ if is_number && value.ty() == Some(ty) && is_compatible_type(ty) => ConstantOp::build(rewriter, ty, value),
        _ => return None,
    })
}

/// The zero of a type of numbers, or of vectors of them.
fn zero(op: Op<'_>, ty: Type) -> Option<Attribute> {
    match ty.element_type_or_self().float_format() {
        Some(format) => filled(op, ty, &Float::zero(format)),
        None => numbers::zero(op, ty),
    }
}

/// It is not the function's own address, so it must not be the same constant.
fn stand_in(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    Some(Attribute::from(DSOLocalEquivalentAttr::get(op.attribute("function_name")?).ok()?).into())
}

/// A scalar operand's constant, if that is as wide as the operand.
fn integer(op: Op<'_>, known: Constants<'_>, at: usize) -> Option<WideInt> {
    known[at]?.as_wide_int().filter(|number| op.operand(at).ty().integer_width() == Some(number.width()))
}

fn integer_result(op: Op<'_>, number: &WideInt) -> Option<Folded> {
    number.to_scalar(op.result(0).ty()).map(Folded::from)
}

fn join_casts(op: Op<'_>) -> Option<Folded> {
    let ty = op.result(0).ty();
    if op.operand(0).ty() == ty {
        return Some(op.operand(0).into());
    }
    let source = defined_like(op.operand(0), op)?.operand(0);
    if source.ty() == ty { Some(source.into()) } else { with_operand(op, 0, source) }
}

impl Fold for ICmpOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let is_equality_test = match self.predicate() {
            ICmpPredicate::Eq => true,
            ICmpPredicate::Ne => false,
            _ => return None,
        };
        let (lhs, rhs) = (self.lhs(), self.rhs());
        let outcome =
            |are_equal: bool| filled(*self, self.res().ty(), &bit(are_equal == is_equality_test)).map(Folded::from);
        let differ =
            |a: Value<'_>, b: Value<'_>| defined_by::<AllocaOp>(a).is_some() && defined_by::<ZeroOp>(b).is_some();
        if lhs == rhs { outcome(true) } else { (differ(lhs, rhs) || differ(rhs, lhs)).then(|| outcome(false))? }
    }
}

impl Fold for ShuffleVectorOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let ty = Some(self.operand(0).ty()).filter(|ty| ty.element_count() == Some(1) && !ty.is_scalable_vector())?;
        let chosen = self.mask().integers().next().filter(|at| (0..2).contains(at) && self.result(0).ty() == ty)?;
        Some(self.operand(chosen as usize).into())
    }
}

/// One element of a constant aggregate.
fn element_at(near: Op<'_>, aggregate: Attribute, position: i64) -> Option<Attribute> {
    match aggregate.kind() {
        AttrKind::Dense(dense) if dense.ty().shape()?.len() == 1 => dense.get(position.try_into().ok()?),
        AttrKind::Sparse { ty, indices, values } if ty.shape()?.len() == 1 => {
            match indices.as_dense()?.values().position(|index| index.as_i64() == Some(position)) {
                Some(at) => values.as_dense()?.get(at as u64),
                None => zero(near, ty.element_type()?),
            }
        }
        AttrKind::Array(items) => items.get(usize::try_from(position).ok()?).copied(),
        _ => Some(aggregate).filter(|all| all.is::<ZeroAttr>() || all.is::<UndefAttr>() || all.is::<PoisonAttr>()),
    }
}

impl Fold for ExtractValueOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let (mut container, position) = (self.container(), self.position().integers());
        if let Some(inner) = defined_by::<ExtractValueOp>(container).filter(|inner| inner.container() != container) {
            let path: Vec<i64> = inner.position().integers().chain(position).collect();
            let source = inner.container().id();
            return Some(Folded::in_place(move |module, op| {
                ExtractValueOp::set_position(module, op, &path);
                module.set_operand(op, 0, source);
            }));
        }
        // `start` is the earliest value that holds the same at `position`; `depth` of it lead to `container`.
        let (mut start, mut depth) = (container, 0);
        for _ in 0..MAX_INSERTIONS {
            let mut rest = position.clone().skip(depth);
            let Some(insertion) = defined_by::<InsertValueOp>(container) else {
                let element =
                    constant_value(container).and_then(|all| rest.try_fold(all, |all, at| element_at(*self, all, at)));
                return element.map(Folded::from).or_else(|| with_operand(*self, 0, start));
            };
            let inserted_at = insertion.position().integers();
            if inserted_at.clone().zip(rest.clone()).any(|(a, b)| a != b) {
                container = insertion.container();
                start = if depth == 0 { container } else { start };
                continue;
            }
            match inserted_at.len().cmp(&rest.len()) {
                Ordering::Less => (container, depth) = (insertion.value(), depth + inserted_at.len()),
                Ordering::Equal => return Some(insertion.value().into()),
                Ordering::Greater => return with_operand(*self, 0, start),
            }
        }
        None
    }
}

impl Fold for GEPOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let small = |constant: &Option<Attribute>| {
            let number = (*constant)?.as_wide_int().filter(|number| number.significant_bits() <= INDEX_BITS)?;
            number.to_i64().map(|number| number as i32)
        };
        let (raw, mut constants) = (self.raw_constant_indices().integers(), known[1..].iter().map(small));
        let settle = |index: i64| match index as i32 {
            Self::DYNAMIC_INDEX => constants.next().flatten().unwrap_or(Self::DYNAMIC_INDEX),
            index => index,
        };
        let indices: smallvec::SmallVec<[i32; 8]> = raw.map(settle).collect();
        if indices[..] == [0] && self.base().ty() == self.res().ty() {
            return Some(self.base().into());
        }
        known[1..].iter().find_map(small)?;
        let remaining = self.dynamic_indices().zip(&known[1..]).filter(|(_, constant)| small(constant).is_none());
        let remaining: Vec<_> = remaining.map(|(value, _)| value.id()).collect();
        Some(Folded::in_place(move |module, op| {
            GEPOp::set_raw_constant_indices(module, op, &indices);
            GEPOp::set_dynamic_indices(module, op, &remaining);
        }))
    }
}
