//! Result types. An op gives a type that can hold an error if it takes one, and may always be written so.

use mlirs::{DYNAMIC, Diagnostic, InferTypeOpInterface, Inference, Result, Type};

use super::*;

pub(super) fn can_be_error(ty: Type) -> bool {
    ty.is::<SizeType>() || ty.is::<ShapeType>() || ty.is::<ValueShapeType>()
}

fn extent_tensor(length: Option<i64>) -> Result<Type> {
    Type::tensor(&[length.unwrap_or(DYNAMIC)], Type::INDEX, None)
}

fn size(op: Inference<'_>) -> Result<Type> {
    Ok(if op.operand_types().iter().copied().any(can_be_error) { *SizeType::get() } else { Type::INDEX })
}

fn constant_shape(op: Inference<'_>) -> Result<Type> {
    extent_tensor(op.attribute("shape").and_then(|shape| shape.ty()?.element_count()))
}

fn shape_of(op: Inference<'_>) -> Result<Type> {
    match op.operand_types() {
        [ty] if ty.is_shaped() => extent_tensor(ty.shape().map(|shape| shape.len() as i64)),
        _ => Ok(*ShapeType::get()),
    }
}

fn extremum(op: Inference<'_>) -> Result<Type> {
    match *op.operand_types() {
        [left, right] if left == right => Ok(left),
        _ => Ok(*SizeType::get()),
    }
}

fn is_scalar(ty: Type) -> bool {
    ty == Type::INDEX || ty.is::<SizeType>()
}

/// The number of sizes that a type of shapes fixes.
pub(super) fn length(ty: Type) -> Option<i64> {
    ty.shape()?.first().copied().filter(|&length| length != DYNAMIC)
}

fn meet(op: Inference<'_>) -> Result<Type> {
    let &[left, right] = op.operand_types() else { return Err(Diagnostic::error("expected 2 operands")) };
    if is_scalar(left) != is_scalar(right) {
        return Err(Diagnostic::error("requires all sizes or shapes"));
    }
    if !are_alike(left, right) {
        return Err(Diagnostic::error("unequal shape cardinality"));
    }
    let vaguest = [left, right].into_iter().find(|&ty| can_be_error(ty));
    Ok(vaguest.unwrap_or(if length(right).is_none() { right } else { left }))
}

/// Whether both are sizes, or both are shapes that may have one length.
fn are_alike(left: Type, right: Type) -> bool {
    is_scalar(left) == is_scalar(right) && length(left).zip(length(right)).is_none_or(|(left, right)| left == right)
}

macro_rules! inference {
    ($($($view:ident)|+ => $infer:ident, $suits:expr;)*) => {$($(
        impl InferTypeOpInterface for $view<'_> {
            fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
                Ok(vec![$infer(op)?])
            }

            fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
                let suits: fn(Type, Type) -> bool = $suits;
                matches!((inferred, actual), (&[inferred], &[actual]) if suits(inferred, actual))
            }
        }
    )+)*};
}

inference! {
    AddOp | MulOp | DivOp | RankOp | NumElementsOp | DimOp | GetExtentOp => size, are_alike;
    ConstShapeOp => constant_shape, |inferred, actual| inferred == actual || actual.is::<ShapeType>();
    ShapeOfOp => shape_of, are_alike;
    MaxOp | MinOp => extremum, |inferred, actual| inferred == actual;
    MeetOp => meet, are_alike;
}
