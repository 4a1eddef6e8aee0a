//! The `math` dialect as calls of the C library.

use mlirs::dialects::{llvm, math};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, PatternResult};
use mlirs::{OpId, Result, Type, ValueId};

use crate::building::RewriterExt;
use crate::{BuildLlvm, BuildOps, LlvmOptions, LlvmRewriter};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    let functions = [
        (math::AbsFOp::op_name(), "fabs"),
        (math::AcosOp::op_name(), "acos"),
        (math::AcoshOp::op_name(), "acosh"),
        (math::AsinOp::op_name(), "asin"),
        (math::AsinhOp::op_name(), "asinh"),
        (math::AtanOp::op_name(), "atan"),
        (math::Atan2Op::op_name(), "atan2"),
        (math::AtanhOp::op_name(), "atanh"),
        (math::CbrtOp::op_name(), "cbrt"),
        (math::CeilOp::op_name(), "ceil"),
        (math::CosOp::op_name(), "cos"),
        (math::CoshOp::op_name(), "cosh"),
        (math::ErfOp::op_name(), "erf"),
        (math::ErfcOp::op_name(), "erfc"),
        (math::ExpOp::op_name(), "exp"),
        (math::Exp2Op::op_name(), "exp2"),
        (math::ExpM1Op::op_name(), "expm1"),
        (math::FloorOp::op_name(), "floor"),
        (math::FmaOp::op_name(), "fma"),
        (math::LogOp::op_name(), "log"),
        (math::Log10Op::op_name(), "log10"),
        (math::Log1pOp::op_name(), "log1p"),
        (math::Log2Op::op_name(), "log2"),
        (math::PowFOp::op_name(), "pow"),
        (math::RoundOp::op_name(), "round"),
        (math::RoundEvenOp::op_name(), "roundeven"),
        (math::SinOp::op_name(), "sin"),
        (math::SinhOp::op_name(), "sinh"),
        (math::SqrtOp::op_name(), "sqrt"),
        (math::TanOp::op_name(), "tan"),
        (math::TanhOp::op_name(), "tanh"),
        (math::TruncOp::op_name(), "trunc"),
    ];
    for (root, function) in functions {
        conversion.add_for(root, move |rewriter, op| call_library(rewriter, op, function));
    }
}

fn call_library(rewriter: &mut ConversionRewriter<'_>, op: OpId, function: &str) -> PatternResult {
    let ty = rewriter.converted_type(rewriter.result_type(op));
    let element = ty.element_type_or_self();
    let (name, computed) = match element {
        Type::F64 => (function.to_owned(), Type::F64),
        Type::F32 | Type::F16 | Type::BF16 => (format!("{function}f"), Type::F32),
        _ => return Err(Failure::mismatch(format!("the C library has no '{function}' for '{element}'"))),
    };
    if ty.is_scalable_vector() {
        return Err(Failure::mismatch("the lanes of a scalable vector cannot be listed"));
    }
    let is_fused = rewriter.op(op).is::<math::FmaOp>();
    let call = |rewriter: &mut ConversionRewriter<'_>, inputs: &[ValueId]| -> Result<ValueId> {
        if computed == element {
            return rewriter.call_external_for(&name, inputs, computed);
        }
        if is_fused {
            // By way of `f32` it would be rounded twice.
            return Ok(rewriter.make::<llvm::FMAOp>(inputs, element));
        }
        let inputs: Vec<_> = inputs.iter().map(|&input| rewriter.make::<llvm::FPExtOp>(&[input], computed)).collect();
        let value = rewriter.call_external_for(&name, &inputs, computed)?;
        Ok(rewriter.make::<llvm::FPTruncOp>(&[value], element))
    };
    let operands = rewriter.converted_operands(op);
    let mut value = operands[0];
    match ty.shape() {
        None => value = call(rewriter, &operands)?,
        Some(shape) => {
            for lane in 0..shape[0] {
                let lane = rewriter.integer(Type::I64, lane);
                let extract = |&vector: &ValueId| rewriter.make::<llvm::ExtractElementOp>(&[vector, lane], element);
                let inputs: Vec<_> = operands.iter().map(extract).collect();
                let output = call(rewriter, &inputs)?;
                value = rewriter.make::<llvm::InsertElementOp>(&[value, output, lane], ty);
            }
        }
    }
    rewriter.replace_op(op, &[value]);
    Ok(())
}
