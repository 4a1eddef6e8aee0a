//! Recognizing what the body of a structured op computes.

use mlirs::dialects::{arith, complex};
use mlirs::pass::is_memory_effect_free;
use mlirs::{Block, Op, OpId, Value, Values};

use super::IndexOp;

/// What the terminator gives.
pub(super) fn yielded(body: Block<'_>) -> Values<'_> {
    body.last_op().expect("the body of a valid op has a terminator").operands()
}

/// Each `linalg.index` in the body, with the position of its loop.
pub(super) fn counter_reads(body: Block<'_>) -> Vec<(OpId, usize)> {
    body.ops().filter_map(|op| Some((op.id(), op.downcast::<IndexOp>()?.dim() as usize))).collect()
}

/// What `value` is made from by a chain of ops that take one operand, such as casts.
fn before_unary_ops(mut value: Value<'_>) -> Value<'_> {
    while let Some(op) = value.defining_op()
        && op.operands().len() == 1
        && op.block() == value.block()
        && is_memory_effect_free(op)
        && op.operand(0).defining_op().is_none_or(|earlier| earlier.block() != op.block() || earlier.is_before(op))
    {
        value = op.operand(0);
    }
    value
}

/// Whether the body adds the product of its inputs to its destination, with any unary ops in between.
pub(super) fn is_multiply_add(body: Block<'_>) -> bool {
    let arguments = body.arguments();
    if arguments.len() != 3 || yielded(body).len() != 1 {
        return false;
    }
    fn sides(op: Op<'_>) -> Option<[Value<'_>; 2]> {
        (op.operands().len() == 2).then(|| [op.operand(0), op.operand(1)].map(before_unary_ops))
    }
    let matches = || {
        let sum = before_unary_ops(yielded(body).first()?).defining_op()?;
        let product = match sides(sum)? {
            [old, new] | [new, old] if old == body.argument(2) => new.defining_op()?,
            _ => return None,
        };
        let [lhs, rhs] = sides(product)?;
        let inputs = [body.argument(0), body.argument(1)];
        Some(
            ([lhs, rhs] == inputs || [rhs, lhs] == inputs)
                && (product.is::<arith::MulFOp>() && sum.is::<arith::AddFOp>()
                    || product.is::<arith::MulIOp>() && sum.is::<arith::AddIOp>()
                    || product.is::<arith::AndIOp>() && sum.is::<arith::OrIOp>()
                    || product.is::<complex::MulOp>() && sum.is::<complex::AddOp>()),
        )
    };
    matches().unwrap_or(false)
}
