//! Checks that the ops of several dialects share.

use mlirs::{AttrKind, Attribute, DYNAMIC, DenseArray, Op, Result, Type, Value, Values, quoted_types};

/// The number that a constant op gives `value`.
pub fn constant_integer(value: Value<'_>) -> Option<i64> {
    constant_attribute(value)?.as_i64()
}

fn constant_attribute(value: Value<'_>) -> Option<Attribute> {
    let op = value.defining_op().filter(|op| op.flags().is_constant)?;
    op.attribute("value")
}

/// Whether an attribute holds the elements of a vector or tensor.
pub fn is_elements(attribute: Attribute) -> bool {
    use AttrKind::{Dense, DenseResource, DenseStrings, Sparse};
    matches!(attribute.kind(), Dense(_) | DenseStrings { .. } | DenseResource { .. } | Sparse { .. })
        || attribute.implements("ElementsAttr")
}

/// How many of `numbers` stand for an operand.
pub fn dynamic_count(numbers: impl IntoIterator<Item = i64>) -> usize {
    numbers.into_iter().filter(|&number| number == DYNAMIC).count()
}

/// A list of `length` entries, each a constant of `numbers` or else the next of `operands`.
pub fn verify_mixed_list(
    op: Op<'_>,
    what: &str,
    length: usize,
    numbers: DenseArray<'_>,
    operands: Values<'_>,
) -> Result {
    if numbers.len() != length {
        return Err(op.location().error(format!("expected {length} {what} values, got {}", numbers.len())));
    }
    match dynamic_count(numbers.integers()) {
        count if count == operands.len() => Ok(()),
        count => Err(op.location().error(format!("expected {count} dynamic {what} values"))),
    }
}

/// Every operand and result of `call` must have the type that the callee's `signature` gives it.
pub fn verify_call(call: Op<'_>, signature: Type) -> Result {
    let (inputs, outputs) = signature.as_function().unwrap_or_default();
    let (operands, results) = (call.operands(), call.results());
    if inputs.len() != operands.len() {
        return Err(call.error("incorrect number of operands for callee"));
    }
    if let Some((index, provided, expected)) = first_difference(operands.types(), inputs.iter().copied()) {
        return Err(call.error(format_args!(
            "operand type mismatch: expected operand type '{expected}', but provided '{provided}' for operand number \
             {index}"
        )));
    }
    if outputs.len() != results.len() {
        return Err(call.error("incorrect number of results for callee"));
    }
    let Some((index, ..)) = first_difference(results.types(), outputs.iter().copied()) else { return Ok(()) };
    let here = || call.location().position();
    Err(call
        .error(format_args!("result type mismatch at index {index}"))
        .with_note(here(), format!("      op result types: {}", quoted_types(results.types())))
        .with_note(here(), format!("function result types: {}", quoted_types(outputs.iter().copied()))))
}

/// The first position at which two lists differ, with the type that each has there. Extra types do not count.
#[inline]
pub fn first_difference(
    left: impl Iterator<Item = Type>,
    right: impl Iterator<Item = Type>,
) -> Option<(usize, Type, Type)> {
    left.zip(right).enumerate().find(|(_, (left, right))| left != right).map(|(at, (left, right))| (at, left, right))
}
