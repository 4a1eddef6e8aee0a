//! Result types that follow from the types of the operands alone, so that builders need not be given them.

use mlirs::{Diagnostic, InferTypeOpInterface, Inference, Result, TupleType, Type};

use crate::stablehlo::types::{
    are_compatible, element, have_compatible_elements, have_compatible_shapes, most_specific, quantized, rank,
    real_type,
};
use crate::stablehlo::*;

/// Implements `InferTypeOpInterface` for ops of one result, by a function of an `Inference`.
macro_rules! infer_with {
    ($($function:ident: $($op:ident),+;)+) => {$($(
        impl mlirs::InferTypeOpInterface for $op<'_> {
            fn infer_return_types(op: mlirs::Inference<'_>) -> mlirs::Result<Vec<mlirs::Type>> {
                Ok(vec![$function(op)?])
            }

            fn is_compatible_return_types(inferred: &[mlirs::Type], actual: &[mlirs::Type]) -> bool {
                $crate::stablehlo::types::are_all_compatible(inferred, actual)
            }
        }
    )+)+};
}
pub(crate) use infer_with;

infer_with! {
    same_type: Atan2Op, AndOp, CbrtOp, CeilOp, ClzOp, CosineOp, DivOp, ExpOp, Expm1Op, FloorOp, LogOp, Log1pOp,
        LogisticOp, MaxOp, MinOp, MulOp, NegOp, NotOp, OrOp, PopulationCountOp, PowOp, ReducePrecisionOp, RemOp, RoundOp,
        RoundNearestEvenOp, RsqrtOp, ShiftLeftOp, ShiftRightArithmeticOp, ShiftRightLogicalOp, SignOp, SineOp, SqrtOp,
        SubtractOp, TanOp, TanhOp, XorOp;
    real_part: AbsOp, RealOp, ImagOp;
    predicate: IsFiniteOp, CompareOp;
    dequantized: UniformDequantizeOp;
    complex: ComplexOp;
    select: SelectOp;
    clamp: ClampOp;
    tuple: TupleOp;
    tuple_element: GetTupleElementOp;
}

/// The operand types of an op that has not been verified.
pub(crate) fn operands<const COUNT: usize>(op: Inference<'_>) -> Result<[Type; COUNT]> {
    op.operand_types().try_into().map_err(|_| failure(op, format_args!("expected {COUNT} operands")))
}

pub(crate) fn failure(op: Inference<'_>, message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("'{}' op {message}", op.name().as_str()))
}

pub(crate) fn same_type(op: Inference<'_>) -> Result<Type> {
    let types = op.operand_types();
    if !types.iter().all(|&ty| are_compatible(types[0], ty)) {
        return Err(failure(op, "requires compatible types for all operands and results"));
    }
    most_specific(types)
}

fn real_part(op: Inference<'_>) -> Result<Type> {
    let [operand] = operands(op)?;
    operand.with_element_type(real_type(element(operand)))
}

pub(crate) fn predicate(op: Inference<'_>) -> Result<Type> {
    same_type(op)?.with_element_type(Type::I1)
}

fn dequantized(op: Inference<'_>) -> Result<Type> {
    let [operand] = operands(op)?;
    let quantized = quantized(operand).ok_or_else(|| failure(op, "expects a quantized operand"))?;
    operand.with_element_type(quantized.expressed_type())
}

fn complex(op: Inference<'_>) -> Result<Type> {
    let parts = same_type(op)?;
    parts.with_element_type(Type::complex(element(parts))?)
}

fn select(op: Inference<'_>) -> Result<Type> {
    let [pred, on_true, on_false] = operands(op)?;
    if !are_compatible(on_true, on_false) {
        return Err(failure(op, "requires compatible types for non-predicate operands"));
    }
    if rank(pred) == 0 {
        return most_specific(&[on_true, on_false]);
    }
    if !have_compatible_shapes(pred, on_true) || !have_compatible_shapes(pred, on_false) {
        return Err(failure(op, "requires the same shape for all operands"));
    }
    most_specific(&[on_true, on_false, pred])
}

fn clamp(op: Inference<'_>) -> Result<Type> {
    let [min, operand, max] = operands(op)?;
    for (name, bound) in [("min", min), ("max", max)] {
        if !have_compatible_elements(bound, operand) {
            return Err(failure(op, "requires compatible element types for all operands and results"));
        }
        if rank(bound) != 0 && !have_compatible_shapes(bound, operand) {
            let message = format!("{name} '{bound}' is not scalar and is not compatible to operand '{operand}'");
            return Err(failure(op, message));
        }
    }
    Ok(operand)
}

fn tuple(op: Inference<'_>) -> Result<Type> {
    Ok(Type::tuple(op.operand_types()))
}

fn tuple_element(op: Inference<'_>) -> Result<Type> {
    let [tuple] = operands(op)?;
    let members = tuple.downcast().map_or(&[][..], TupleType::types);
    let index = op.attribute("index").and_then(|index| index.as_i64()).unwrap_or(-1);
    let member = usize::try_from(index).ok().and_then(|index| members.get(index));
    let count = members.len();
    member
        .copied()
        .ok_or_else(|| failure(op, format_args!("index {index} is out of bounds of operand with size {count}")))
}

/// A sum may mix ways of quantizing, which its verifier checks.
fn is_addable(left: Type, right: Type) -> bool {
    let are_quantized = quantized(left).is_some() && quantized(right).is_some();
    have_compatible_shapes(left, right) && (are_quantized || element(left) == element(right))
}

impl InferTypeOpInterface for AddOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let [lhs, rhs] = operands(op)?;
        if !is_addable(lhs, rhs) {
            return Err(failure(op, "requires compatible types for all operands and results"));
        }
        let by_axis_first = if types::quantized_axis(rhs).is_some() { [rhs, lhs] } else { [lhs, rhs] };
        Ok(vec![most_specific(&by_axis_first)?])
    }

    fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
        matches!((inferred, actual), (&[inferred], &[actual]) if is_addable(inferred, actual))
    }
}

impl InferTypeOpInterface for ConstantOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let ty = op.attribute("value").and_then(|value| value.ty());
        Ok(vec![ty.ok_or_else(|| failure(op, "requires attribute 'value'"))?])
    }

    fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
        let (&[value], &[result]) = (inferred, actual) else { return false };
        let Some(quantized) = quantized(result) else { return value == result };
        let holds_storage = element(value).integer_width() == Some(quantized.storage().width());
        value == result || holds_storage && value.shape() == result.shape()
    }
}
