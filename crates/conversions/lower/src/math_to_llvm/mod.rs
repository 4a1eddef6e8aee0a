//! The `math` dialect as LLVM's intrinsics.

use mlirs::dialects::arith::{self, CmpFPredicate as F};
use mlirs::dialects::{llvm, math};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, Matched, PatternResult};
use mlirs::{Attribute, Build, Type};

use crate::building::RewriterExt;
use crate::formula::{FormulaPatterns, Term, formula, shaped_like};
use crate::llvm_common::OneToOnePatterns;
use crate::{BuildLlvm, BuildOps, LlvmOptions};

/// The bits of `llvm.is.fpclass` for the normal numbers of either sign.
const NORMAL_CLASSES: i64 = 0x108;

/// The name by which `llvm.call_intrinsic` asks the JIT for `erf` of each lane. LLVM has no such intrinsic.
pub const ERF_INTRINSIC: &str = "llvm.mlirs.erf";

/// The patterns for what only the JIT compiles. They must come before those of the C library.
pub(crate) fn add_jit_patterns(conversion: &mut Conversion<'_>) {
    conversion.add_pattern(|rewriter: &mut ConversionRewriter<'_>, op: Matched<math::ErfOp>| {
        let operands = rewriter.converted_operands(op.id());
        let ty = rewriter.type_of(operands[0]);
        if !ty.is_vector() {
            return Err(Failure::mismatch("it has no lanes"));
        }
        let call = llvm::CallIntrinsicOp::build(rewriter, Some(ty), ERF_INTRINSIC, &operands, &[]);
        let value = rewriter.result(call);
        rewriter.replace_op(op.id(), &[value]);
        Ok(())
    });
}

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_one_to_one::<math::AbsFOp, llvm::FAbsOp>();
    conversion.add_one_to_one::<math::AcosOp, llvm::ACosOp>();
    conversion.add_one_to_one::<math::AsinOp, llvm::ASinOp>();
    conversion.add_one_to_one::<math::AtanOp, llvm::ATanOp>();
    conversion.add_one_to_one::<math::Atan2Op, llvm::ATan2Op>();
    conversion.add_one_to_one::<math::CeilOp, llvm::FCeilOp>();
    conversion.add_one_to_one::<math::CopySignOp, llvm::CopySignOp>();
    conversion.add_one_to_one::<math::CosOp, llvm::CosOp>();
    conversion.add_one_to_one::<math::CoshOp, llvm::CoshOp>();
    conversion.add_one_to_one::<math::CtPopOp, llvm::CtPopOp>();
    conversion.add_one_to_one::<math::ExpOp, llvm::ExpOp>();
    conversion.add_one_to_one::<math::Exp2Op, llvm::Exp2Op>();
    conversion.add_one_to_one::<math::FloorOp, llvm::FFloorOp>();
    conversion.add_one_to_one::<math::FmaOp, llvm::FMAOp>();
    conversion.add_one_to_one::<math::LogOp, llvm::LogOp>();
    conversion.add_one_to_one::<math::Log10Op, llvm::Log10Op>();
    conversion.add_one_to_one::<math::Log2Op, llvm::Log2Op>();
    conversion.add_one_to_one::<math::PowFOp, llvm::PowOp>();
    conversion.add_one_to_one::<math::RoundOp, llvm::RoundOp>();
    conversion.add_one_to_one::<math::RoundEvenOp, llvm::RoundEvenOp>();
    conversion.add_one_to_one::<math::SinOp, llvm::SinOp>();
    conversion.add_one_to_one::<math::SinhOp, llvm::SinhOp>();
    conversion.add_one_to_one::<math::SqrtOp, llvm::SqrtOp>();
    conversion.add_one_to_one::<math::TanOp, llvm::TanOp>();
    conversion.add_one_to_one::<math::TanhOp, llvm::TanhOp>();
    conversion.add_one_to_one::<math::TruncOp, llvm::FTruncOp>();

    let no = Attribute::bool(false);
    conversion.add_one_to_one_with::<math::AbsIOp, llvm::AbsOp>("is_int_min_poison", no);
    conversion.add_one_to_one_with::<math::CountLeadingZerosOp, llvm::CountLeadingZerosOp>("is_zero_poison", no);
    conversion.add_one_to_one_with::<math::CountTrailingZerosOp, llvm::CountTrailingZerosOp>("is_zero_poison", no);
    let normal = Attribute::integer(Type::I32, NORMAL_CLASSES);
    conversion.add_one_to_one_with::<math::IsNormalOp, llvm::IsFPClassOp>("bit", normal);

    conversion.add_formula::<math::RsqrtOp>(|x| x[0].constant(1.0) / x[0].unary::<math::SqrtOp>());
    conversion.add_formula::<math::ExpM1Op>(|x| exp_minus_one(x[0]));
    conversion.add_formula::<math::Log1pOp>(|x| log_one_plus(x[0]));
    conversion
        .add_formula::<math::ClampFOp>(|x| x[0].binary::<arith::MinimumFOp>(x[2]).binary::<arith::MaximumFOp>(x[1]));
    conversion.add_formula::<math::IsNaNOp>(|x| x[0].is_nan());
    conversion.add_formula::<math::IsInfOp>(|x| x[0].is_infinite());
    conversion.add_formula::<math::IsFiniteOp>(|x| x[0].is_finite());
    conversion.add_pattern(sine_and_cosine).add_pattern(integer_power);
}

fn sine_and_cosine(rewriter: &mut ConversionRewriter<'_>, op: Matched<math::SincosOp>) -> PatternResult {
    let angle = rewriter.operand(op.id(), 0);
    let values = formula(rewriter, &[angle], |x| [x[0].unary::<math::SinOp>().id, x[0].unary::<math::CosOp>().id]);
    rewriter.replace_op(op.id(), &values);
    Ok(())
}

fn integer_power(rewriter: &mut ConversionRewriter<'_>, op: Matched<math::FPowIOp>) -> PatternResult {
    let base = op.view(rewriter).lhs().id();
    let power = op.view(rewriter).rhs().id();
    let value = if rewriter.type_of(power).integer_width().is_some_and(|width| width <= 32) {
        let power = rewriter.resize_signed(power, Type::I32);
        rewriter.binary::<llvm::PowIOp>(base, power)
    } else {
        formula(rewriter, &[base, power], |x| power_by_float(x[0], x[1]).id)
    };
    rewriter.replace_op(op.id(), &[value]);
    Ok(())
}

/// The sign comes from the integer, since a float that cannot hold it may be even where it is odd.
pub(crate) fn power_by_float<'f>(base: Term<'f>, mut power: Term<'f>) -> Term<'f> {
    if power.ty.element_type_or_self() == Type::INDEX {
        power = power.apply_as::<arith::IndexCastOp>(&[], shaped_like(power.ty, Type::I64));
    }
    let size = base.abs().widened(Type::F64);
    let size = size.binary::<math::PowFOp>(power.apply_as::<arith::SIToFPOp>(&[], size.ty));
    let size = size.narrowed(base.ty.element_type_or_self());
    power.bit(0).select(size.with_sign_of(base), size)
}

/// Kahan's way: dividing by the logarithm of the rounded power cancels its error near zero.
fn exp_minus_one(x: Term<'_>) -> Term<'_> {
    let power = x.unary::<math::ExpOp>();
    let plain = power - 1.0;
    let near_zero = plain.is_zero().select(x, plain * (x / power.unary::<math::LogOp>()));
    x.abs().cmpf(F::Olt, x.constant(1.0)).select(near_zero, plain)
}

/// Likewise, with the rounded sum.
fn log_one_plus(x: Term<'_>) -> Term<'_> {
    let sum = x + 1.0;
    let (plain, rounded) = (sum.unary::<math::LogOp>(), sum - 1.0);
    let near_zero = rounded.is_zero().select(x, plain * (x / rounded));
    x.abs().cmpf(F::Olt, x.constant(1.0)).select(near_zero, plain)
}
