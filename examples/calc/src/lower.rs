//! Lowering Calc to the `llvm` dialect, which `mlirs run` compiles.

use mlirs::Result;
use mlirs::dialects::llvm;
use mlirs::pass::{Conversion, ConversionRewriter, ConversionTarget, PassContext, PassInfo, TypeConverter};
use mlirs::prelude::*;

use crate::dialect::{BinaryOp, CallOp, ConstantOp, FuncOp, IntType, Operator, ReturnOp};

/// `--calc-to-llvm`.
pub fn to_llvm() -> PassInfo {
    PassInfo::new("calc-to-llvm", "Lower Calc to the llvm dialect", run).on("builtin.module")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut target = ConversionTarget::new();
    target.legal(&["llvm"]).illegal(&["calc"]);
    let mut types = TypeConverter::new();
    types.add_rule(|_, ty| Type::integer(ty.downcast::<IntType>()?.width()).ok());
    let mut conversion = Conversion::new(target, types);
    conversion
        .add_for(FuncOp::op_name(), function)
        .add_for(ConstantOp::op_name(), constant)
        .add_for(BinaryOp::op_name(), binary)
        .add_for(CallOp::op_name(), call)
        .add_for(ReturnOp::op_name(), return_);
    let (module, op) = cx.edit();
    conversion.apply_partial(module, op)
}

fn function(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Option<()> {
    rewriter.convert_types(op);
    let old = rewriter.view::<FuncOp>(op)?;
    let (name, body) = (old.sym_name(), old.body().id());
    let (inputs, results) = old.function_type().as_function()?;
    let signature = llvm::FunctionType::get(*results.first()?, inputs, false).ok()?;
    let new = llvm::FuncOp::build(rewriter, name, signature.into());
    let new_body = rewriter.op(new).region(0).id();
    rewriter.move_blocks(body, new_body);
    rewriter.erase_op(op);
    Some(())
}

fn constant(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.view::<ConstantOp>(op)?;
    let ty = rewriter.types().convert(old.result().ty());
    let value = Attribute::integer(ty, old.value());
    let new = llvm::ConstantOp::build(rewriter, ty, value);
    rewriter.replace_op_with(op, new);
    Some(())
}

fn binary(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Option<()> {
    let kind = rewriter.view::<BinaryOp>(op)?.kind();
    let [lhs, rhs] = rewriter.converted_operands(op)[..] else { return None };
    let new = match kind {
        Operator::Add => llvm::AddOp::build(rewriter, lhs, rhs),
        Operator::Subtract => llvm::SubOp::build(rewriter, lhs, rhs),
        Operator::Multiply => llvm::MulOp::build(rewriter, lhs, rhs),
    };
    rewriter.replace_op_with(op, new);
    Some(())
}

fn call(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.view::<CallOp>(op)?;
    let (callee, ty) = (old.callee(), rewriter.types().convert(old.result().ty()));
    let arguments = rewriter.converted_operands(op);
    let new = llvm::CallOp::build(rewriter, Some(ty), &arguments, &[]);
    llvm::CallOp::set_callee(rewriter, new, Some(callee));
    rewriter.replace_op_with(op, new);
    Some(())
}

fn return_(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Option<()> {
    let value = rewriter.converted_operands(op).pop();
    llvm::ReturnOp::build(rewriter, value);
    rewriter.erase_op(op);
    Some(())
}
