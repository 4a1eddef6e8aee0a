//! Affine expressions in `arith`.

use mlirs::AffineKind::{Binary, Constant, Dim, Symbol};
use mlirs::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use mlirs::dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, DivSIOp, DivUIOp, IntegerOverflowFlags, RemSIOp, SelectOp, SubIOp,
};
use mlirs::interfaces::value_bounds::ValueBounds;
use mlirs::pass::Rewriter;
use mlirs::{AffineExpr, Build, OpId, Result, ValueId};

use crate::affine::passes::expand::{emit, multiply};
use crate::affine::{ValueMap, index_constant};

/// Computes each result of a map of the op `id`.
pub(super) fn expand_all(rewriter: &mut Rewriter<'_>, id: OpId, applied: &ValueMap) -> Result<Vec<ValueId>> {
    applied.map.results.iter().map(|&result| expand_one(rewriter, id, applied, result)).collect()
}

pub(super) fn expand_one(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    applied: &ValueMap,
    expr: AffineExpr,
) -> Result<ValueId> {
    let (operator, left, right) = match expr.kind() {
        Dim(position) => return Ok(applied.operands[position as usize]),
        Symbol(position) => return Ok(applied.operands[applied.map.dims + position as usize]),
        Constant(number) => return Ok(index_constant(rewriter, number)),
        Binary(operator, left, right) => (operator, left, right),
    };
    if !matches!(operator, Add | Mul) && right.as_constant().is_some_and(|divisor| divisor <= 0) {
        let noun = if operator == Mod { "modulo" } else { "division" };
        return Err(rewriter.op(id).location().error(format!("{noun} by non-positive value is not supported")));
    }
    let first = expand_one(rewriter, id, applied, left)?;
    let second = expand_one(rewriter, id, applied, right)?;
    Ok(match operator {
        Add => emit!(rewriter, AddIOp(first, second)),
        Mul => {
            let product = multiply(rewriter, first, second, IntegerOverflowFlags::NSW);
            rewriter.result(product)
        }
        Mod => remainder(rewriter, first, second),
        FloorDiv => round_down(rewriter, first, second),
        CeilDiv => {
            let mut bounds = ValueBounds::new(rewriter.module());
            let dividend = bounds.apply(&applied.map.with_results([left]), &applied.operands)[0];
            let can_negate = bounds.range(dividend).0.is_some();
            round_up(rewriter, first, second, can_negate)
        }
    })
}

fn remainder(rewriter: &mut Rewriter<'_>, dividend: ValueId, modulus: ValueId) -> ValueId {
    let signed = emit!(rewriter, RemSIOp(dividend, modulus));
    let zero = index_constant(rewriter, 0);
    let is_negative = emit!(rewriter, CmpIOp(CmpIPredicate::Slt, signed, zero));
    let raised = emit!(rewriter, AddIOp(signed, modulus));
    emit!(rewriter, SelectOp(is_negative, raised, signed))
}

/// A negative dividend is complemented before the division and after it.
fn round_down(rewriter: &mut Rewriter<'_>, dividend: ValueId, divisor: ValueId) -> ValueId {
    let zero = index_constant(rewriter, 0);
    let minus_one = index_constant(rewriter, -1);
    let is_negative = emit!(rewriter, CmpIOp(CmpIPredicate::Slt, dividend, zero));
    let complement = emit!(rewriter, SubIOp(minus_one, dividend));
    let magnitude = emit!(rewriter, SelectOp(is_negative, complement, dividend));
    let quotient = emit!(rewriter, DivSIOp(magnitude, divisor));
    let complement = emit!(rewriter, SubIOp(minus_one, quotient));
    emit!(rewriter, SelectOp(is_negative, complement, quotient))
}

/// The negation of the least index is only right as an unsigned number, so that case needs an unsigned division.
fn round_up(rewriter: &mut Rewriter<'_>, dividend: ValueId, divisor: ValueId, can_negate: bool) -> ValueId {
    let zero = index_constant(rewriter, 0);
    let one = index_constant(rewriter, 1);
    let is_low = emit!(rewriter, CmpIOp(CmpIPredicate::Sle, dividend, zero));
    let negated = emit!(rewriter, SubIOp(zero, dividend));
    let lowered = emit!(rewriter, SubIOp(dividend, one));
    let magnitude = emit!(rewriter, SelectOp(is_low, negated, lowered));
    let quotient = match can_negate {
        true => emit!(rewriter, DivSIOp(magnitude, divisor)),
        false => emit!(rewriter, DivUIOp(magnitude, divisor)),
    };
    let negated = emit!(rewriter, SubIOp(zero, quotient));
    let raised = emit!(rewriter, AddIOp(quotient, one));
    emit!(rewriter, SelectOp(is_low, negated, raised))
}
