//! A pass of Calc's own.

use mlirs::Result;
use mlirs::pass::{GreedyOptions, PassContext, PassInfo, Patterns, Rewriter, apply_patterns_greedily};
use mlirs::prelude::*;

use crate::dialect::{BinaryOp, ConstantOp, IntType, Operator};

/// `--calc-evaluate`, which runs on each function, and on several at once.
pub fn evaluate() -> PassInfo {
    PassInfo::new("calc-evaluate", "Do the arithmetic on constants", run).on("calc.func")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    patterns.add_for(BinaryOp::op_name(), evaluate_binary);
    let (module, function) = cx.edit();
    apply_patterns_greedily(module, function, &patterns, &GreedyOptions::default());
    Ok(())
}

fn evaluate_binary(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let binary = rewriter.view::<BinaryOp>(op)?;
    let number = |operand: Value<'_>| Some(operand.defining_op()?.downcast::<ConstantOp>()?.value());
    let (lhs, rhs, ty) = (number(binary.lhs())?, number(binary.rhs())?, binary.result().ty());
    let exact = match binary.kind() {
        Operator::Add => lhs.wrapping_add(rhs),
        Operator::Subtract => lhs.wrapping_sub(rhs),
        Operator::Multiply => lhs.wrapping_mul(rhs),
    };
    let unused_bits = 64 - ty.downcast::<IntType>()?.width();
    let value = (exact << unused_bits) >> unused_bits;
    let constant = ConstantOp::build(rewriter, ty, value);
    rewriter.replace_op_with(op, constant);
    Some(())
}
