//! Value bounds for `affine`, and for the index ops of the dialects that it builds on.

use mlirs::dialects::{arith, memref, scf};
use mlirs::interfaces::affine::{Expr, constant};
use mlirs::interfaces::value_bounds::{Unknown, ValueBounds, attach_bounds};
use mlirs::support::checks::dynamic_count;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::Mixed;
use mlirs::{AffineExpr, Dialect, Op};

use super::*;

fn results<'a>(applied: &ValueMap, bounds: &mut ValueBounds<'a>) -> Vec<AffineExpr> {
    bounds.apply(&applied.map, &applied.operands)
}

pub(super) fn attach(_: Dialect) {
    attach_bounds(AffineApplyOp::op_name(), |op, unknown, bounds| {
        let result = *results(&ValueMap::of_op(op), bounds).first()?;
        bounds.equal(unknown.expr, result)
    });
    attach_bounds(AffineMinOp::op_name(), |op, unknown, bounds| {
        results(&ValueMap::of_op(op), bounds).into_iter().try_for_each(|result| bounds.at_most(unknown.expr, result))
    });
    attach_bounds(AffineMaxOp::op_name(), |op, unknown, bounds| {
        results(&ValueMap::of_op(op), bounds).into_iter().try_for_each(|result| bounds.at_most(result, unknown.expr))
    });
    attach_bounds(AffineForOp::op_name(), bound_counter);
    attach_bounds(AffineParallelOp::op_name(), bound_counter);
    attach_bounds(AffineDelinearizeIndexOp::op_name(), |op, unknown, bounds| {
        let sizes = AffineDelinearizeIndexOp(op).padded_basis();
        let position = unknown.value.index();
        let mut digit = bounds.index(op.operand(0));
        for &size in &sizes[position + 1..] {
            digit = digit.floor_div(bounds.mixed(size?));
        }
        if position > 0 {
            digit = digit.modulo(bounds.mixed(sizes[position]?));
        }
        bounds.equal(unknown.expr, digit)
    });
    attach_bounds(AffineLinearizeIndexOp::op_name(), |op, unknown, bounds| {
        let op = AffineLinearizeIndexOp(op);
        let mut sum = constant(0);
        for (digit, size) in op.multi_index().zip(op.padded_basis()) {
            sum = sum * bounds.mixed(size.unwrap_or(Mixed::Static(1))) + bounds.index(digit);
        }
        bounds.equal(unknown.expr, sum)
    });
}

fn bound_counter<'a>(_: Op<'a>, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) -> Option<()> {
    let (lower, upper, step) = loops::counter_range(unknown.value)?;
    let starts = results(&lower, bounds);
    let step = constant(if starts.len() == 1 { step } else { 1 });
    for end in results(&upper, bounds) {
        starts.iter().try_for_each(|&start| bounds.counts(unknown.expr, start, end, step));
    }
    Some(())
}

fn combine<'a>(
    op: Op<'a>,
    unknown: Unknown<'a>,
    bounds: &mut ValueBounds<'a>,
    operator: fn(AffineExpr, AffineExpr) -> AffineExpr,
) -> Option<()> {
    if unknown.dim.is_some() {
        return None;
    }
    let result = operator(bounds.index(op.operand(0)), bounds.index(op.operand(1)));
    bounds.equal(unknown.expr, result)
}

pub(super) fn attach_to_arith(_: Dialect) {
    attach_bounds(arith::AddIOp::op_name(), |op, unknown, bounds| combine(op, unknown, bounds, |a, b| a + b));
    attach_bounds(arith::SubIOp::op_name(), |op, unknown, bounds| combine(op, unknown, bounds, |a, b| a - b));
    attach_bounds(arith::MulIOp::op_name(), |op, unknown, bounds| combine(op, unknown, bounds, |a, b| a * b));
    attach_bounds(arith::FloorDivSIOp::op_name(), |op, unknown, bounds| combine(op, unknown, bounds, Expr::floor_div));
    attach_bounds(arith::CeilDivSIOp::op_name(), |op, unknown, bounds| combine(op, unknown, bounds, Expr::ceil_div));
}

pub(super) fn attach_to_scf(_: Dialect) {
    attach_bounds(scf::ForOp::op_name(), |op, unknown, bounds| {
        let op = op.downcast::<scf::ForOp>().filter(|op| op.induction_variable() == Some(unknown.value))?;
        let [start, end, step] = [op.lower_bound(), op.upper_bound(), op.step()].map(|value| bounds.index(value));
        (!op.unsigned_cmp()).then(|| bounds.counts(unknown.expr, start, end, step))?
    });
    attach_bounds(scf::ForallOp::op_name(), |op, unknown, bounds| {
        let op = op.downcast::<scf::ForallOp>().filter(|_| unknown.value.is_argument())?;
        let mut entry =
            |numbers, operands| Some(bounds.mixed(*Mixed::list(numbers, operands).get(unknown.value.index())?));
        let start = entry(op.static_lower_bound(), op.dynamic_lower_bound())?;
        let end = entry(op.static_upper_bound(), op.dynamic_upper_bound())?;
        let step = entry(op.static_step(), op.dynamic_step())?;
        bounds.counts(unknown.expr, start, end, step)
    });
}

/// The bounds of an op whose result is the size of its first operand in the dimension that its second gives.
pub fn bound_size_query<'a>(op: Op<'a>, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) -> Option<()> {
    bounds.at_most(constant(0), unknown.expr);
    let size = bounds.size(op.operand(0), usize::try_from(index_of(op.operand(1))?).ok()?);
    bounds.equal(unknown.expr, size)
}

/// The bounds of an op whose first operands are the dynamic sizes of its result.
pub fn bound_allocation<'a>(op: Op<'a>, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) -> Option<()> {
    let earlier = unknown.value.ty().shape()?.get(..unknown.dim?)?;
    let size = bounds.index(op.operands().get(dynamic_count(earlier.iter().copied()))?);
    bounds.equal(unknown.expr, size)
}

/// The bounds of an op whose result has the sizes of its first operand.
pub fn bound_same_shape<'a>(op: Op<'a>, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) -> Option<()> {
    let size = bounds.size(op.operand(0), unknown.dim?);
    bounds.equal(unknown.expr, size)
}

/// The bounds of a slice whose third group of operands has its dynamic sizes. Only static sizes can be dropped.
pub fn bound_slice<'a>(op: Op<'a>, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) -> Option<()> {
    let earlier = unknown.value.ty().shape()?.get(..unknown.dim?)?;
    let size = bounds.index(op.operand_group(2).get(dynamic_count(earlier.iter().copied()))?);
    bounds.equal(unknown.expr, size)
}

pub(super) fn attach_to_memref(_: Dialect) {
    attach_bounds(memref::DimOp::op_name(), bound_size_query);
    attach_bounds(memref::AllocOp::op_name(), bound_allocation);
    attach_bounds(memref::AllocaOp::op_name(), bound_allocation);
    attach_bounds(memref::CastOp::op_name(), bound_same_shape);
    attach_bounds(memref::SubViewOp::op_name(), bound_slice);
}
