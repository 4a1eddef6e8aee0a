//! The folds of `math`. Inexact functions fold only for `f32` and `f64`.

use mlirs::Op;
use mlirs::pass::Folded;
use mlirs::{Float, FloatFormat, Rounding, WideInt};

use super::*;
use mlirs::support::numbers::{Constants, binary, bit, unary};
use mlirs::support::rewrite::folders;

folders! {
    AbsIOp => |op, known| unary(op, known, |a: WideInt| Some(a.wrapping_abs())),
    CountLeadingZerosOp => |op, known| count(op, known, WideInt::leading_zeros),
    CountTrailingZerosOp => |op, known| count(op, known, WideInt::trailing_zeros),
    CtPopOp => |op, known| count(op, known, WideInt::count_ones),
    IPowIOp => |op, known| binary(op, known, integer_power),
    AbsFOp => |op, known| unary(op, known, |a: Float| Some(a.abs())),
    CopySignOp => |op, known| binary(op, known, |a: &Float, b| Some(a.with_sign(b.is_negative()))),
    CeilOp => |op, known| round(op, known, Rounding::Upward),
    FloorOp => |op, known| round(op, known, Rounding::Downward),
    RoundEvenOp => |op, known| round(op, known, Rounding::NearestEven),
    RoundOp => |op, known| function(op, known, f64::round),
    TruncOp => |op, known| function(op, known, f64::trunc),
    SqrtOp => |op, known| function_from(op, known, 0.0, f64::sqrt),
    LogOp => |op, known| function_from(op, known, 0.0, f64::ln),
    Log2Op => |op, known| function_from(op, known, 0.0, f64::log2),
    Log10Op => |op, known| function_from(op, known, 0.0, f64::log10),
    Log1pOp => |op, known| function_from(op, known, -1.0, f64::ln_1p),
    ExpOp => |op, known| function(op, known, f64::exp),
    Exp2Op => |op, known| function(op, known, f64::exp2),
    ExpM1Op => |op, known| function(op, known, f64::exp_m1),
    ErfOp => |op, known| function(op, known, libm::erf),
    ErfcOp => |op, known| function(op, known, libm::erfc),
    SinOp => |op, known| function(op, known, f64::sin),
    CosOp => |op, known| function(op, known, f64::cos),
    TanOp => |op, known| function(op, known, f64::tan),
    SinhOp => |op, known| function(op, known, f64::sinh),
    CoshOp => |op, known| function(op, known, f64::cosh),
    TanhOp => |op, known| function(op, known, f64::tanh),
    AsinOp => |op, known| function(op, known, f64::asin),
    AcosOp => |op, known| function(op, known, f64::acos),
    AtanOp => |op, known| function(op, known, f64::atan),
    AsinhOp => |op, known| function(op, known, libm::asinh),
    AcoshOp => |op, known| function(op, known, libm::acosh),
    AtanhOp => |op, known| function(op, known, libm::atanh),
    Atan2Op => |op, known| function_of_two(op, known, f64::atan2),
    PowFOp => |op, known| function_of_two(op, known, f64::powf),
    IsFiniteOp => |op, known| classify(op, known, Float::is_finite),
    IsInfOp => |op, known| classify(op, known, Float::is_infinite),
    IsNaNOp => |op, known| classify(op, known, Float::is_nan),
    IsNormalOp => |op, known| classify(op, known, |a| a.is_finite() && !a.is_zero() && !a.is_subnormal()),
}

fn count(op: Op<'_>, known: Constants<'_>, bits: fn(&WideInt) -> u32) -> Option<Folded> {
    unary(op, known, |number: WideInt| Some(WideInt::from_u64(number.width(), bits(&number).into())))
}

/// Squaring once for each bit of the exponent would take too long on integers wider than this.
const MAX_POWER_WIDTH: u32 = 4096;

fn integer_power(base: &WideInt, exponent: &WideInt) -> Option<WideInt> {
    let width = Some(base.width()).filter(|&width| width <= MAX_POWER_WIDTH)?;
    if exponent.is_negative() && !base.is_one() && !base.is_all_ones() {
        return (!base.is_zero()).then(|| WideInt::zero(width));
    }
    Some((0..exponent.active_bits()).rev().fold(WideInt::from_u64(width, 1), |power, at| {
        let square = power.wrapping_mul(&power);
        if exponent.bit(at) { square.wrapping_mul(base) } else { square }
    }))
}

fn round(op: Op<'_>, known: Constants<'_>, rounding: Rounding) -> Option<Folded> {
    unary(op, known, |number: Float| Some(number.round_to_integral(rounding)))
}

fn classify(op: Op<'_>, known: Constants<'_>, test: fn(Float) -> bool) -> Option<Folded> {
    unary(op, known, |number| Some(bit(test(number))))
}

fn native(number: Float) -> Option<f64> {
    matches!(number.format(), FloatFormat::F32 | FloatFormat::F64).then(|| number.to_f64())
}

fn function(op: Op<'_>, known: Constants<'_>, compute: fn(f64) -> f64) -> Option<Folded> {
    unary(op, known, |number: Float| Some(Float::from_f64(number.format(), compute(native(number)?))))
}

/// A function whose domain starts at `least`.
fn function_from(op: Op<'_>, known: Constants<'_>, least: f64, compute: fn(f64) -> f64) -> Option<Folded> {
    unary(op, known, |number: Float| {
        let argument = native(number).filter(|argument| argument.total_cmp(&least).is_ge())?;
        Some(Float::from_f64(number.format(), compute(argument)))
    })
}

fn function_of_two(op: Op<'_>, known: Constants<'_>, compute: fn(f64, f64) -> f64) -> Option<Folded> {
    binary(op, known, |&a: &Float, &b| Some(Float::from_f64(a.format(), compute(native(a)?, native(b)?))))
}
