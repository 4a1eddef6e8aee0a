//! Result types.

use mlirs::dialects::stablehlo::infer::elementwise::{failure, infer_with, operands, predicate, same_type};
use mlirs::dialects::stablehlo::integers;
use mlirs::dialects::stablehlo::types::{Dim, are_all_compatible, dims, element, have_compatible_elements, tensor};
use mlirs::{DYNAMIC, InferTypeOpInterface, Inference, Result, Type};

use super::*;

infer_with! {
    same_type: AcosOp, AcoshOp, AsinAcosKernelOp, AsinOp, AsinhOp, AtanOp, AtanhOp, BesselI1eOp, ConjOp, CoshOp,
        DigammaOp, ErfInvOp, ErfOp, ErfcOp, LgammaOp, MulhiOp, NextAfterOp, PolygammaOp, SinhOp, SquareOp, TanOp, ZetaOp;
    predicate: IsInfOp, IsNegInfOp, IsPosInfOp;
    broadcast_same: BroadcastAddOp, BroadcastAndOp, BroadcastAtan2Op, BroadcastDivOp, BroadcastMaxOp, BroadcastMinOp,
        BroadcastMulOp, BroadcastNextAfterOp, BroadcastOrOp, BroadcastPolygammaOp, BroadcastPowOp, BroadcastRemOp,
        BroadcastShiftLeftOp, BroadcastShiftRightArithmeticOp, BroadcastShiftRightLogicalOp, BroadcastSubOp,
        BroadcastXorOp, BroadcastZetaOp;
    broadcast_predicate: BroadcastCompareOp;
    broadcast_complex: BroadcastComplexOp;
    broadcast_select: BroadcastSelectOp;
    constant_like: ConstantLikeOp;
}

/// The size to which two sizes stretch, if they can.
fn stretch(left: Dim, right: Dim) -> Option<Dim> {
    match (left.size, right.size) {
        (1, _) => Some(right),
        (_, 1) => Some(left),
        (DYNAMIC, DYNAMIC) => Some(left.join(right)),
        (DYNAMIC, _) => Some(right),
        (_, DYNAMIC) => Some(left),
        _ => left.meet(right),
    }
}

/// The shape to which two tensors stretch, with elements of type `element`.
fn broadcast(op: Inference<'_>, lhs: Type, rhs: Type, element: Type) -> Result<Type> {
    if lhs.shape().is_none() || rhs.shape().is_none() {
        return Type::unranked_tensor(element);
    }
    let mut sides = [dims(lhs), dims(rhs)];
    sides.sort_by_key(Vec::len);
    let [low, mut high] = sides;
    let given = op.attribute("broadcast_dimensions").and_then(integers).filter(|_| low.len() != high.len());
    let places = given.unwrap_or_else(|| (high.len() - low.len()..high.len()).map(|place| place as i64).collect());
    // Places that make no sense are left for the lowering to refuse.
    if places.len() != low.len() || places.iter().any(|place| !(0..high.len() as i64).contains(place)) {
        return Type::unranked_tensor(element);
    }
    for (dim, place) in low.into_iter().zip(places) {
        let other = &mut high[place as usize];
        *other = stretch(dim, *other)
            .ok_or_else(|| failure(op, format_args!("operands '{lhs}' and '{rhs}' are not broadcast compatible")))?;
    }
    tensor(&high, element)
}

fn broadcast_same(op: Inference<'_>) -> Result<Type> {
    let [lhs, rhs] = operands(op)?;
    if !have_compatible_elements(lhs, rhs) {
        return Err(failure(op, "mismatched operand types"));
    }
    broadcast(op, lhs, rhs, element(lhs))
}

fn broadcast_predicate(op: Inference<'_>) -> Result<Type> {
    broadcast_same(op)?.with_element_type(Type::I1)
}

fn broadcast_complex(op: Inference<'_>) -> Result<Type> {
    let parts = broadcast_same(op)?;
    parts.with_element_type(Type::complex(element(parts))?)
}

fn broadcast_select(op: Inference<'_>) -> Result<Type> {
    let [pred, on_true, on_false] = operands(op)?;
    if element(on_true) != element(on_false) {
        return Err(failure(op, "mismatched operand types"));
    }
    let chosen = broadcast(op, on_true, on_false, element(on_true))?;
    broadcast(op, chosen, pred, element(on_true))
}

fn constant_like(op: Inference<'_>) -> Result<Type> {
    let [operand] = operands(op)?;
    let element = op.attribute("value").and_then(|value| value.ty());
    operand.with_element_type(element.ok_or_else(|| failure(op, "requires attribute 'value'"))?)
}

impl InferTypeOpInterface for TopKOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let [operand] = operands(op)?;
        let Some(k) = op.attribute("k").and_then(|k| k.as_i64()).filter(|&k| k >= 0) else {
            return Err(failure(op, "k must not be negative"));
        };
        if operand.shape().is_none() {
            return Ok(vec![operand, operand.with_element_type(Type::I32)?]);
        }
        let mut dims = dims(operand);
        let Some(last) = dims.last_mut() else { return Err(failure(op, "operand's rank must be at least 1")) };
        if last.limit() != DYNAMIC && last.limit() < k {
            return Err(failure(op, format_args!("operand's last dimension must be at least {k}")));
        }
        *last = Dim::sized(k);
        Ok(vec![tensor(&dims, element(operand))?, tensor(&dims, Type::I32)?])
    }

    fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
        are_all_compatible(inferred, actual)
    }
}
