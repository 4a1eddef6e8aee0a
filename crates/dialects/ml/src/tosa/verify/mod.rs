//! The checks that the `.td` cannot state, by family of op, and those that the families share.

mod elementwise;
mod layers;
mod layout;
mod program;
mod shapes;
mod windows;

use mlirs::{Op, Result, Type, Value};

use super::query::{element_of, shape_of};
use super::{MxInt8Type, ShapeType, is_shape_op, storage_type, zero_point};

/// Fails the op that is being verified, with a formatted message, unless a condition holds.
macro_rules! ensure {
    ($op:expr, $holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    };
}
use ensure;

/// Implements `Verify` for several ops by one function of the untyped op.
macro_rules! verifiers {
    ($($($view:ident)|+ => $verify:expr,)*) => {$($(
        impl mlirs::Verify for $view<'_> {
            fn verify(self) -> Result {
                $verify(*self)
            }
        }
    )+)*};
}
use verifiers;

fn verify_shape_operands(op: Op<'_>) -> Result {
    let mut shapes = op.operands().filter(|operand| operand.ty().is::<ShapeType>());
    let are_resolvable = shapes.all(|shape| shape.defining_op().is_some_and(is_shape_op));
    ensure!(op, are_resolvable, "shape operand is not compile time resolvable");
    Ok(())
}

fn verify_same_elements(op: Op<'_>, left: Value<'_>, right: Value<'_>) -> Result {
    verify_named_elements(op, ("input", left), ("output", right))
}

fn verify_named_elements(op: Op<'_>, left: (&str, Value<'_>), right: (&str, Value<'_>)) -> Result {
    let (first, second) = (element_of(left.1), element_of(right.1));
    ensure!(
        op,
        first == second || first.is::<MxInt8Type>() || second.is::<MxInt8Type>(),
        "expect {} and {} to have same element type, got '{first}' and '{second}'",
        left.0,
        right.0
    );
    Ok(())
}

fn is_integer(ty: Type, width: u32) -> bool {
    ty.integer_width() == Some(width)
}

fn verify_zero_point_type(op: Op<'_>, name: &str, tensor: Value<'_>, point: Value<'_>) -> Result {
    let (wanted, given) = (storage_type(tensor.ty()), storage_type(point.ty()));
    ensure!(
        op,
        wanted == given,
        "expect both {name} and its zero point are the same element type, got '{wanted}' and '{given}'"
    );
    Ok(())
}

/// Only bytes may have a zero point other than 0.
fn verify_zero_point(op: Op<'_>, name: &str, point: Value<'_>) -> Result {
    let is_allowed = is_integer(element_of(point), 8) || zero_point(point).unwrap_or(0) == 0;
    ensure!(op, is_allowed, "{name} zero point must be zero for non-int8 integer types");
    Ok(())
}

fn rank_of(value: Value<'_>) -> Option<usize> {
    shape_of(value).map(<[i64]>::len)
}

/// The number of entries of a `!tosa.shape`.
fn length_of(shape: Value<'_>) -> usize {
    shape.ty().downcast::<ShapeType>().map_or(0, |ty| ty.rank() as usize)
}

/// The result's type must be one that its operands could give.
fn verify_inferred(op: Op<'_>, element: Type) -> Result {
    let result = op.result(0);
    let sizes = super::infer::infer(result, &super::infer::declared);
    if element == element_of(result) && super::query::are_compatible(sizes.as_deref(), shape_of(result)) {
        return Ok(());
    }
    let inferred = sizes.map_or_else(|| Type::unranked_tensor(element), |sizes| Type::tensor(&sizes, element, None))?;
    let error = op.error(format_args!(
        "inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{}'",
        result.ty()
    ));
    Err(error.followed_by(op.error("failed to infer returned types")))
}
