//! Patterns for reductions and contractions.

use mlirs::dialects::arith;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::other_side;
use mlirs::{Build, InsertionPoint, Mapping, OpId, Type, ValueId};

use super::replace_with_value;
use crate::vector::shape::rank;
use crate::vector::*;

/// The op to replace in place of `id`, which is the `vector.mask` around it if there is one, and the mask.
fn with_mask(rewriter: &Rewriter<'_>, id: OpId) -> (OpId, Option<ValueId>) {
    masking_op(rewriter.op(id)).map_or((id, None), |op| (op.id(), Some(op.mask().id())))
}

/// `combined` where the mask is set, and else `acc`.
fn replace_masked(
    rewriter: &mut Rewriter<'_>,
    root: OpId,
    mask: Option<ValueId>,
    combined: ValueId,
    acc: ValueId,
) -> Option<()> {
    let Some(mask) = mask else { return replace_with_value(rewriter, root, combined) };
    let select = arith::SelectOp::build(rewriter, mask, combined, acc);
    replace_with_value(rewriter, root, rewriter.result(select))
}

/// The ops of `arith` take no integer with a sign.
fn is_combinable(kind: CombiningKind, element: Type) -> bool {
    kind.op_name(element).is_some() && (!element.is_integer() || element.is_signless_integer())
}

pub(super) fn reduce_one_lane(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ReductionOp>(id)?;
    let kind = op.kind();
    let source = op.vector();
    let (root, mask) = with_mask(rewriter, id);
    let acc = op.acc().map(|acc| acc.id());
    let is_one_lane = dims(source.ty()).iter().all(|&dim| dim == Dim::UNIT);
    if !is_one_lane || (mask.is_some() && acc.is_none()) || !is_combinable(kind, op.dest().ty()) {
        return None;
    }
    let origin = vec![0; rank(source.ty())];
    let fastmath = op.fastmath_attr();
    let source = source.id();
    rewriter.set_insertion_point(InsertionPoint::Before(root));
    let mask = mask.map(|mask| extract(rewriter, mask, &origin));
    let lane = extract(rewriter, source, &origin);
    let Some(acc) = acc else { return replace_with_value(rewriter, root, lane) };
    let combined = combine(rewriter, kind, lane, acc, fastmath);
    replace_masked(rewriter, root, mask, combined, acc)
}

pub(super) fn reduce_unit_dims(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<MultiDimReductionOp>(id)?;
    let kind = op.kind();
    let ty = op.dest().ty();
    let lanes = dims(op.source().ty());
    let are_units = op.reduction_dims().integers().all(|at| lanes.get(at as usize) == Some(&Dim::UNIT));
    (are_units && is_combinable(kind, ty.element_type_or_self())).then_some(())?;
    let source = op.source().id();
    let acc = op.acc().id();
    let (root, mask) = with_mask(rewriter, id);
    rewriter.set_insertion_point(InsertionPoint::Before(root));
    let mut squeezed = |value: ValueId, element: Type| match ty.is_vector() {
        true => shape_cast(rewriter, value, vector_type(&dims(ty), element)),
        false => extract(rewriter, value, &vec![0; lanes.len()]),
    };
    let mask = mask.map(|mask| squeezed(mask, Type::I1));
    let source = squeezed(source, ty.element_type_or_self());
    let combined = combine(rewriter, kind, acc, source, None);
    replace_masked(rewriter, root, mask, combined, acc)
}

/// A sum of a value and a contraction that starts from zero is a contraction that starts from the value.
pub(super) fn accumulate_in_contraction(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ContractionOp>(id).filter(|op| op.kind() == CombiningKind::Add)?;
    let start = constant_value(op.acc())?;
    let start = start.as_dense().map_or(Some(start), |dense| dense.splat_value())?;
    let is_zero = start.as_i64() == Some(0) || start.as_float().is_some_and(|number| number.is_zero());
    let result = is_zero.then(|| op.result(0))?;
    let sum = result.users().find(|user| user.is::<arith::AddFOp>() || user.is::<arith::AddIOp>())?;
    let addend = other_side(sum, result).filter(|&addend| addend != result)?.id();
    let sum = sum.id();
    rewriter.set_insertion_point(InsertionPoint::Before(sum));
    let new = rewriter.clone_op(id, &mut Mapping::new());
    rewriter.set_operand(new, 2, addend);
    rewriter.replace_op_with(sum, new);
    Some(())
}
