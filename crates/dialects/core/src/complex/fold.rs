//! The folds and patterns of `complex`. An identity that rounding, infinities or signed zeros break needs `fastmath`.

use mlirs::pass::{Folded, Rewriter};
use mlirs::{Attribute, Op, OpId, OpView, Type, Value};

use super::verify::part_type;
use super::*;
use mlirs::dialects::arith::{self, FastMathFlags, FastMathFlagsAttr, NegFOp};
use mlirs::support::numbers::Constants;
use mlirs::support::rewrite::{canonicalizers, defined_by, defined_like, folders, replace, sides};

folders! {
    CreateOp => rejoin_parts,
    ReOp => |op, known| part(op, known, 0),
    ImOp => |op, known| part(op, known, 1),
    NegOp => |op, _| Some(defined_like(op.operand(0), op)?.operand(0).into()),
    ConjOp => |op, _| Some(defined_like(op.operand(0), op)?.operand(0).into()),
    LogOp => |op, _| undo::<ExpOp>(op),
    ExpOp => |op, _| undo::<LogOp>(op),
    AddOp => add,
    SubOp => subtract,
    MulOp => scale_by_one,
    DivOp => scale_by_one,
    BitcastOp => |op, _| (op.operand(0).ty() == op.result(0).ty()).then(|| op.operand(0).into()),
}

canonicalizers! {
    ReOp => [negate_part],
    ImOp => [negate_part],
    BitcastOp => [join_bitcasts],
}

/// Makes a `complex.constant`, or else what [`arith::materialize`] makes.
pub fn materialize(rewriter: &mut Rewriter<'_>, value: Attribute, ty: Type) -> Option<OpId> {
    match (value.as_array(), part_type(ty)) {
        (Some(parts @ [_, _]), Some(part)) if parts.iter().all(|number| number.ty() == Some(part)) => {
            Some(ConstantOp::build(rewriter, ty, parts))
        }
        _ => arith::materialize(rewriter, value, ty),
    }
}

fn allows(op: Op<'_>, needed: FastMathFlags) -> bool {
    let flags = op.attribute("fastmath").and_then(Attribute::downcast::<FastMathFlagsAttr>);
    flags.is_some_and(|flags| flags.value().contains(needed))
}

fn parts(constant: Option<Attribute>) -> Option<[f64; 2]> {
    let &[real, imaginary] = constant?.as_array()? else { return None };
    let exact = |part: Attribute| {
        let (number, is_lossy) = part.as_float()?.convert(mlirs::FloatFormat::F64);
        (!is_lossy).then(|| number.to_f64())
    };
    Some([exact(real)?, exact(imaginary)?])
}

fn rejoin_parts(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let whole = defined_by::<ReOp>(op.operand(0))?.complex();
    (defined_by::<ImOp>(op.operand(1))?.complex() == whole).then(|| whole.into())
}

fn part(op: Op<'_>, known: Constants<'_>, at: usize) -> Option<Folded> {
    match known[0].and_then(Attribute::as_array) {
        Some(parts) => parts.get(at).copied().map(Folded::from),
        None => Some(defined_by::<CreateOp>(op.operand(0))?.operand(at).into()),
    }
}

fn undo<'a, Inverse: OpView<'a>>(op: Op<'a>) -> Option<Folded> {
    let inner = op.operand(0).defining_op().filter(|inner| inner.is::<Inverse>())?;
    allows(op, FastMathFlags::REASSOC).then(|| inner.operand(0).into())
}

/// `a`, if `value` is `a ∘ last` for an op of kind `Inverse`, and `op` may undo that.
fn cancel<'a, Inverse: OpView<'a>>(op: Op<'a>, value: Value<'a>, last: Value<'a>) -> Option<Folded> {
    let inner = value.defining_op().filter(|inner| inner.is::<Inverse>() && inner.operand(1) == last)?;
    allows(op, FastMathFlags::REASSOC).then(|| inner.operand(0).into())
}

/// The left side, if the right is the zero that changes nothing.
fn skip_zero(op: Op<'_>, known: Constants<'_>, neutral: f64) -> Option<Folded> {
    let is_neutral = |part: f64| part.to_bits() == neutral.to_bits() || part == 0.0 && allows(op, FastMathFlags::NSZ);
    parts(known[1])?.into_iter().all(is_neutral).then(|| op.operand(0).into())
}

fn add(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    let (lhs, rhs) = sides(op);
    cancel::<SubOp>(op, lhs, rhs).or_else(|| cancel::<SubOp>(op, rhs, lhs)).or_else(|| skip_zero(op, known, -0.0))
}

fn subtract(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    cancel::<AddOp>(op, op.operand(0), op.operand(1)).or_else(|| skip_zero(op, known, 0.0))
}

fn scale_by_one(op: Op<'_>, known: Constants<'_>) -> Option<Folded> {
    (parts(known[1])? == [1.0, 0.0]).then_some(())?;
    let is_ordinary = parts(known[0]).is_some_and(|parts| parts.iter().all(|part| part.is_normal()));
    (is_ordinary || allows(op, FastMathFlags::NNAN | FastMathFlags::NSZ)).then(|| op.operand(0).into())
}

/// A part of the negation of two floats is the negation of one of them.
fn negate_part(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let whole = defined_by::<CreateOp>(defined_by::<NegOp>(op.operand(0))?.complex())?;
    let part = whole.operand(usize::from(op.is::<ImOp>())).id();
    let new = NegFOp::build(rewriter, part);
    replace(rewriter, id, new)
}

fn join_bitcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let is_bitcast = |inner: &Op<'_>| *inner != op && (inner.is::<BitcastOp>() || inner.is::<arith::BitcastOp>());
    let (source, ty) = (op.operand(0).defining_op().filter(is_bitcast)?.operand(0), op.result(0).ty());
    let is_scalar = |ty: Type| ty.is_signless_integer() || ty.is_float();
    let (from, source) = (source.ty(), source.id());
    let new = match (part_type(from), part_type(ty)) {
        (None, None) if is_scalar(from) && is_scalar(ty) => arith::BitcastOp::build(rewriter, ty, source),
        (None, Some(_)) | (Some(_), None) => BitcastOp::build(rewriter, ty, source),
        _ if from == ty => BitcastOp::build(rewriter, ty, source),
        _ => return None,
    };
    replace(rewriter, id, new)
}
