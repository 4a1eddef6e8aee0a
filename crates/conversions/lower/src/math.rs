//! The `math` dialect.

use crate::dialects::arith::{CmpFPredicate as F, CmpIPredicate as I};
use crate::dialects::scf;
use mlirs_ir::{Attribute, Build, OpId, Result, Type, ValueId};

use crate::arith::resized;
use crate::emitter::Emitter;
use crate::formula::{Term, shaped_like};
use crate::rules::Rules;

/// Ops that LLVM has as intrinsics, and the C library as functions, under the same name.
const SHARED: &[&str] = &[
    "acos",
    "asin",
    "atan",
    "atan2",
    "ceil",
    "cos",
    "cosh",
    "exp",
    "exp2",
    "floor",
    "fma",
    "log",
    "log10",
    "log2",
    "round",
    "roundeven",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "trunc",
];

/// Ops that only the C library has.
const LIBRARY_ONLY: &[&str] = &["acosh", "asinh", "atanh", "cbrt", "erf", "erfc", "expm1", "log1p"];

pub(crate) fn to_llvm(rules: &mut Rules) {
    for name in SHARED.iter().chain(&["copysign", "ctpop"]) {
        let intrinsic = crate::emitter::op_name(&format!("llvm.intr.{name}")).as_str();
        rules.rename(&format!("math.{name}"), intrinsic, &[]);
    }
    rules.rename("math.absf", "llvm.intr.fabs", &[]);
    rules.rename("math.powf", "llvm.intr.pow", &[]);
    rules.rename("math.absi", "llvm.intr.abs", &[("is_int_min_poison", Attribute::bool(false))]);
    rules.rename("math.ctlz", "llvm.intr.ctlz", &[("is_zero_poison", Attribute::bool(false))]);
    rules.rename("math.cttz", "llvm.intr.cttz", &[("is_zero_poison", Attribute::bool(false))]);
    rules.formula("math.rsqrt", |x| x[0].constant(1.0) / x[0].unary("math.sqrt"));
    rules.formula("math.expm1", |x| exp_minus_one(x[0]));
    rules.formula("math.log1p", |x| log_one_plus(x[0]));
    rules.formula("math.clampf", |x| x[0].binary("arith.minimumf", x[2]).binary("arith.maximumf", x[1]));
    rules.formula("math.isnan", |x| x[0].is_nan());
    rules.formula("math.isinf", |x| x[0].is_infinite());
    rules.formula("math.isfinite", |x| x[0].is_finite());
    const NORMAL_CLASSES: i64 = 0x108;
    rules.rename("math.isnormal", "llvm.intr.is.fpclass", &[("bit", Attribute::integer(Type::I32, NORMAL_CLASSES))]);
    rules.convert("math.sincos", |e, op| {
        let values = e.formula(&e.operands(op), |x| ["math.sin", "math.cos"].map(|name| x[0].unary(name).id));
        e.replace(op, &values);
        Ok(())
    });
    rules.convert("math.fpowi", |e, op| {
        let (base, power) = (e.operand(op, 0), e.operand(op, 1));
        let value = if e.ty(power).integer_width().is_some_and(|width| width <= 32) {
            let power = resized(e, power, Type::I32, "llvm.sext");
            e.binary("llvm.intr.powi", base, power)
        } else {
            e.formula(&[base, power], |x| power_by_float(x[0], x[1]).id)
        };
        e.replace(op, &[value]);
        Ok(())
    });
}

/// The sign comes from the integer, since a float that cannot hold it may be even where it is odd.
fn power_by_float<'f>(base: Term<'f>, mut power: Term<'f>) -> Term<'f> {
    if power.ty.element_type_or_self() == Type::INDEX {
        power = power.apply_as("arith.index_cast", &[], shaped_like(power.ty, Type::I64));
    }
    let size = base.abs().widened(Type::F64);
    let size = size.binary("math.powf", power.apply_as("arith.sitofp", &[], size.ty));
    let size = size.narrowed(base.ty.element_type_or_self());
    power.bit(0).select(size.with_sign_of(base), size)
}

/// Kahan's way: dividing by the logarithm of the rounded power cancels its error near zero.
fn exp_minus_one(x: Term<'_>) -> Term<'_> {
    let power = x.unary("math.exp");
    let plain = power - 1.0;
    let near_zero = plain.is_zero().select(x, plain * (x / power.unary("math.log")));
    x.abs().cmpf(F::Olt, x.constant(1.0)).select(near_zero, plain)
}

/// Likewise, with the rounded sum.
fn log_one_plus(x: Term<'_>) -> Term<'_> {
    let sum = x + 1.0;
    let (plain, rounded) = (sum.unary("math.log"), sum - 1.0);
    let near_zero = rounded.is_zero().select(x, plain * (x / rounded));
    x.abs().cmpf(F::Olt, x.constant(1.0)).select(near_zero, plain)
}

pub(crate) fn to_libm(rules: &mut Rules) {
    let same = SHARED.iter().chain(LIBRARY_ONLY).map(|&name| (name, name));
    for (name, function) in same.chain([("absf", "fabs"), ("powf", "pow")]) {
        rules.convert(&format!("math.{name}"), move |e, op| call_library(e, op, function));
    }
}

fn call_library(e: &mut Emitter<'_>, op: OpId, function: &str) -> Result {
    let ty = e.result_type(op);
    let element = ty.element_type_or_self();
    let (name, computed) = match element {
        Type::F64 => (function.to_owned(), Type::F64),
        Type::F32 | Type::F16 | Type::BF16 => (format!("{function}f"), Type::F32),
        _ => return Ok(()),
    };
    if ty.is_scalable_vector() {
        return Ok(());
    }
    let call = |e: &mut Emitter<'_>, inputs: &[ValueId]| -> Result<ValueId> {
        if computed == element {
            return e.call_value(&name, inputs, computed);
        }
        if function == "fma" {
            // By way of `f32` it would be rounded twice.
            return Ok(e.value("llvm.intr.fma", inputs, element));
        }
        let inputs: Vec<_> = inputs.iter().map(|&input| e.value("llvm.fpext", &[input], computed)).collect();
        let value = e.call_value(&name, &inputs, computed)?;
        Ok(e.value("llvm.fptrunc", &[value], element))
    };
    let operands = e.operands(op);
    let value = match ty.shape() {
        None => call(e, &operands)?,
        Some(shape) => (0..shape[0]).try_fold(operands[0], |vector, lane| {
            let lane = e.integer(Type::I64, lane);
            let inputs: Vec<_> =
                operands.iter().map(|&it| e.value("llvm.extractelement", &[it, lane], element)).collect();
            call(e, &inputs).map(|value| e.value("llvm.insertelement", &[vector, value, lane], ty))
        })?,
    };
    e.replace(op, &[value]);
    Ok(())
}

pub(crate) fn to_loops(rules: &mut Rules) {
    rules.convert("math.ipowi", integer_power);
}

/// Squares and multiplies. A negative power is 0, unless the base is 1 or -1.
fn integer_power(e: &mut Emitter<'_>, op: OpId) -> Result {
    let (ty, base, power) = (e.result_type(op), e.operand(op, 0), e.operand(op, 1));
    if ty.is_shaped() {
        return Ok(());
    }
    let one = e.arith_integer(ty, 1);
    let repeat = scf::WhileOp::build(e, &[ty; 3], &[one, base, power]);
    let after = e.point;
    let [test, body] = [0, 1].map(|index| e.append_block(e.op(repeat).region(index).id(), &[ty; 3]));
    e.enter(test);
    let state = e.arguments(test);
    let has_bits = e.formula(&state, |x| x[2].cmpi(I::Ne, x[2].constant(0.0)).id);
    scf::ConditionOp::build(e, has_bits, &state);
    e.enter(body);
    let next = e.formula(&e.arguments(body), |x| {
        let product = (x[2] & 1.0).is_zero().select(x[0], x[0] * x[1]);
        [product.id, (x[1] * x[1]).id, x[2].binary("arith.shrui", x[2].constant(1.0)).id]
    });
    scf::YieldOp::build(e, &next);
    e.point = after;
    let value = e.formula(&[e.result(repeat), base, power], |x| {
        let (zero, is_unit) = (x[0].constant(0.0), (x[1] - 1.0).is_zero() | (x[1] + 1.0).is_zero());
        (is_unit | x[2].cmpi(I::Sge, zero)).select(x[0], zero).id
    });
    e.replace(op, &[value]);
    Ok(())
}
