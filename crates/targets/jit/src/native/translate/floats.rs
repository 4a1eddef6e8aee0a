//! Floating-point arithmetic, and conversions to and from integers.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstBuilder, types};
use mlirs_dialects_llvm::llvm::FCmpOp;
use mlirs_ir::{Attribute, Op};
use smallvec::smallvec;

use super::memory::ACCESS;
use super::operations::{FloatOp, Sign};
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::layout::Scalar;
use crate::native::runtime::{address, support};
use crate::native::{Attempt, libraries};

impl<'a> Translator<'a, '_> {
    /// A float as the `f32` or `f64` that it is computed in. An integer stays as it is.
    fn widen(&mut self, lane: Lane) -> ir::Value {
        let function = match lane.scalar {
            Scalar::F16 => address!(support::widen::<false>),
            Scalar::BF16 => address!(support::widen::<true>),
            _ => return lane.value,
        };
        let bits = self.resize(lane.value, types::I32, false);
        self.helper(function, &[bits], types::F64)
    }

    /// Rounds an `f32` or `f64` to any float.
    fn round_to(&mut self, value: ir::Value, scalar: Scalar) -> Attempt<ir::Value> {
        let function = match (scalar, self.type_of(value)) {
            (Scalar::Int(_), _) => return Err(format!("{UNSUPPORTED} with these types")),
            (Scalar::F32, types::F64) => return Ok(self.b.ins().fdemote(types::F32, value)),
            (Scalar::F64, types::F32) => return Ok(self.b.ins().fpromote(types::F64, value)),
            (Scalar::F32 | Scalar::F64, _) => return Ok(value),
            (Scalar::F16, _) => address!(support::narrow::<false>),
            (Scalar::BF16, _) => address!(support::narrow::<true>),
        };
        let value = self.round_to(value, Scalar::F64)?;
        Ok(self.helper(function, &[value], types::I16))
    }

    /// Calls the version of a maths function for the type of the first argument, which is also its result's.
    fn library_function(&mut self, name: &str, arguments: &[ir::Value]) -> Attempt<ir::Value> {
        let ty = self.type_of(arguments[0]);
        let name = format!("{name}{}", if ty == types::F32 { "f" } else { "" });
        let function = libraries::find_in_system(&name).ok_or_else(|| format!("needs '{name}' from the C library"))?;
        Ok(self.helper(function, arguments, ty))
    }

    pub(super) fn float_op(&mut self, kind: FloatOp, op: Op<'a>, lanes: &[Lane], result: Scalar) -> Attempt<ir::Value> {
        match (kind, lanes) {
            (FloatOp::FromInteger(sign), &[integer]) => {
                return self.integer_to_float(integer, result, sign == Sign::Signed);
            }
            (FloatOp::Classify, &[float]) => return self.classify(op, float),
            _ if matches!(lanes[0].scalar, Scalar::Int(_)) => return Err(format!("{UNSUPPORTED} with these types")),
            // These change the sign and no other bit, even of a NaN.
            (FloatOp::Negate | FloatOp::Abs | FloatOp::CopySign, &[half, ..]) if is_half(half.scalar) => {
                let magnitude = self.b.ins().band_imm_u(half.value, 0x7fff);
                let signed = match lanes {
                    [_, other] => other.value,
                    _ if kind == FloatOp::Negate => self.b.ins().bnot(half.value),
                    _ => return Ok(magnitude),
                };
                let sign = self.b.ins().band_imm_u(signed, 0x8000);
                return Ok(self.b.ins().bor(magnitude, sign));
            }
            _ => {}
        }
        let values: Parts = lanes.iter().map(|&lane| self.widen(lane)).collect();
        let value = match (kind, &values[..]) {
            (FloatOp::Compare, &[a, b]) if let Some(compare) = op.downcast::<FCmpOp>() => {
                return Ok(match condition(compare.predicate().as_str()) {
                    Ok(condition) => self.b.ins().fcmp(condition, a, b),
                    Err(always) => self.constant(Scalar::Int(1), always.into()),
                });
            }
            (FloatOp::ToInteger(sign), &[a]) => return self.float_to_integer(a, result, sign == Sign::Signed),
            (FloatOp::NearestInteger, &[a]) => {
                let rounded = self.b.ins().nearest(a);
                return self.float_to_integer(rounded, result, true);
            }
            (FloatOp::RoundToInteger, &[a]) => {
                let rounded = self.library_function("round", &[a])?;
                return self.float_to_integer(rounded, result, true);
            }
            (FloatOp::Convert, &[a]) => a,
            (FloatOp::Add, &[a, b]) => self.b.ins().fadd(a, b),
            (FloatOp::Sub, &[a, b]) => self.b.ins().fsub(a, b),
            (FloatOp::Mul, &[a, b]) => self.b.ins().fmul(a, b),
            (FloatOp::Div, &[a, b]) => self.b.ins().fdiv(a, b),
            (FloatOp::Negate, &[a]) => self.b.ins().fneg(a),
            (FloatOp::Abs, &[a]) => self.b.ins().fabs(a),
            (FloatOp::Sqrt, &[a]) => self.b.ins().sqrt(a),
            (FloatOp::Ceil, &[a]) => self.b.ins().ceil(a),
            (FloatOp::Floor, &[a]) => self.b.ins().floor(a),
            (FloatOp::Truncate, &[a]) => self.b.ins().trunc(a),
            (FloatOp::Nearest, &[a]) => self.b.ins().nearest(a),
            (FloatOp::CopySign, &[a, b]) => self.b.ins().fcopysign(a, b),
            (FloatOp::Maximum, &[a, b]) => self.b.ins().fmax(a, b),
            (FloatOp::Minimum, &[a, b]) => self.b.ins().fmin(a, b),
            (FloatOp::MaxNumber | FloatOp::MinNumber, &[a, b]) => self.extreme_number(kind == FloatOp::MaxNumber, a, b),
            (FloatOp::FusedMulAdd | FloatOp::MulAdd, &[a, b, c]) if is_half(result) => {
                self.helper(address!(support::half_fma), &[a, b, c], types::F64)
            }
            (FloatOp::FusedMulAdd, &[a, b, c]) => self.b.ins().fma(a, b, c),
            (FloatOp::MulAdd, &[a, b, c]) => {
                let product = self.b.ins().fmul(a, b);
                self.b.ins().fadd(product, c)
            }
            (FloatOp::Scale, &[a, _]) => {
                let exponent = self.clamp_exponent(lanes[1])?;
                self.library_function("ldexp", &[a, exponent])?
            }
            (FloatOp::Power, &[a, _]) if lanes[1].scalar.bits() <= 64 => {
                let exponent = self.convert_integer(lanes[1], 64, true)?;
                match self.type_of(a) {
                    types::F32 => self.helper(address!(support::power::<f32>), &[a, exponent], types::F32),
                    _ => self.helper(address!(support::power::<f64>), &[a, exponent], types::F64),
                }
            }
            (FloatOp::Library(name), _) => self.library_function(name, &values)?,
            _ => return Err(UNSUPPORTED.into()),
        };
        self.round_to(value, result)
    }

    /// The larger or smaller of two floats. A NaN loses, and -0 is less than +0.
    fn extreme_number(&mut self, is_max: bool, a: ir::Value, b: ir::Value) -> ir::Value {
        let (prefers, of_equals) = if is_max {
            (FloatCC::GreaterThan, self.b.ins().band(a, b))
        } else {
            (FloatCC::LessThan, self.b.ins().bor(a, b))
        };
        let is_better = self.b.ins().fcmp(prefers, b, a);
        let is_nan = self.b.ins().fcmp(FloatCC::Unordered, a, a);
        let takes_second = self.b.ins().bor(is_better, is_nan);
        let of_unequals = self.b.ins().select(takes_second, b, a);
        let is_equal = self.b.ins().fcmp(FloatCC::Equal, a, b);
        self.b.ins().select(is_equal, of_equals, of_unequals)
    }

    /// The nearest C `int`.
    fn clamp_exponent(&mut self, mut exponent: Lane) -> Attempt<ir::Value> {
        if exponent.scalar.bits() > 32 {
            for (limit, beyond) in [(i32::MAX, IntCC::SignedGreaterThan), (i32::MIN, IntCC::SignedLessThan)] {
                let limit = self.constant(exponent.scalar, limit as u128);
                let is_beyond = self.compare(beyond, exponent.value, limit, exponent.scalar.bits());
                exponent.value = self.b.ins().select(is_beyond, limit, exponent.value);
            }
        }
        self.convert_integer(exponent, 32, true)
    }

    fn integer_to_float(&mut self, integer: Lane, result: Scalar, is_signed: bool) -> Attempt<ir::Value> {
        // What `f64` cannot hold exactly is too large for `f16`, but not for `bf16`.
        if result == Scalar::BF16 && integer.scalar.bits() > f64::MANTISSA_DIGITS {
            let value = self.convert_integer(integer, 128, is_signed)?;
            let convert = if is_signed {
                address!(support::wide_to_bf16::<true>)
            } else {
                address!(support::wide_to_bf16::<false>)
            };
            return Ok(self.helper(convert, &[value], types::I16));
        }
        let (ty, is_wide) = (if result == Scalar::F32 { types::F32 } else { types::F64 }, integer.scalar.bits() > 64);
        let value = self.convert_integer(integer, if is_wide { 128 } else { 64 }, is_signed)?;
        let value = match (is_wide, is_signed, ty) {
            (false, false, _) if integer.scalar.bits() == 64 => self.b.ins().fcvt_from_uint(ty, value),
            (false, ..) => self.b.ins().fcvt_from_sint(ty, value),
            (true, false, types::F32) => self.helper(address!(support::wide_to_f32::<false>), &[value], ty),
            (true, true, types::F32) => self.helper(address!(support::wide_to_f32::<true>), &[value], ty),
            (true, false, _) => self.helper(address!(support::wide_to_f64::<false>), &[value], ty),
            (true, true, _) => self.helper(address!(support::wide_to_f64::<true>), &[value], ty),
        };
        self.round_to(value, result)
    }

    /// A float out of range gives poison, so any integer will do, but a trap will not.
    fn float_to_integer(&mut self, float: ir::Value, result: Scalar, is_signed: bool) -> Attempt<ir::Value> {
        let Scalar::Int(width) = result else { return Err(format!("{UNSUPPORTED} with these types")) };
        let value = match width {
            64 if !is_signed => self.b.ins().fcvt_to_uint_sat(types::I64, float),
            ..=64 => self.b.ins().fcvt_to_sint_sat(types::I64, float),
            _ => {
                let float = self.round_to(float, Scalar::F64)?;
                let function = if is_signed {
                    address!(support::f64_to_wide::<true>)
                } else {
                    address!(support::f64_to_wide::<false>)
                };
                self.helper(function, &[float], types::I128)
            }
        };
        let value = self.resize(value, result.machine_type(), false);
        Ok(self.wrap(value, width))
    }

    /// `llvm.is.fpclass`. Each class is a range of the magnitude's bits.
    fn classify(&mut self, op: Op<'a>, float: Lane) -> Attempt<ir::Value> {
        let classes = op.attribute("bit").and_then(Attribute::as_i64).ok_or(UNSUPPORTED)?;
        let fraction_bits = match float.scalar {
            Scalar::BF16 => 7,
            Scalar::F16 => 10,
            Scalar::F32 => 23,
            _ => 52,
        };
        let (integer, sign) = (Scalar::Int(float.scalar.bits()), 1u128 << (float.scalar.bits() - 1));
        let normal = 1u128 << fraction_bits;
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        // The bit that asks for each range when it is positive, and when it is negative.
        let ranges = [
            ([6, 5], 0..1),
            ([7, 4], 1..normal),
            ([8, 3], normal..infinity),
            ([9, 2], infinity..infinity + 1),
            ([0, 0], infinity + 1..quiet),
            ([1, 1], quiet..sign),
        ];
        let (bits, mut found) =
            (self.reinterpret(float.value, integer.machine_type()), self.constant(Scalar::Int(1), 0));
        for (asking, range) in ranges {
            for (_, sign) in asking.into_iter().zip([0, sign]).filter(|(bit, _)| classes >> bit & 1 == 1) {
                let [start, length] =
                    [range.start | sign, range.end - range.start].map(|bits| self.constant(integer, bits));
                let distance = self.b.ins().isub(bits, start);
                let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThan, distance, length);
                found = self.b.ins().bor(found, is_inside);
            }
        }
        Ok(found)
    }

    /// `llvm.sincos`: the sines, then the cosines.
    pub(super) fn sine_and_cosine(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let lanes = self.lanes(op.operand(0))?;
        let cases = ["sin", "cos"].into_iter().flat_map(|name| lanes.iter().map(move |&lane| (name, lane)));
        cases.map(|(name, lane)| self.float_op(FloatOp::Library(name), op, &[lane], lane.scalar)).collect()
    }

    /// `llvm.frexp`: the fractions, then the exponents.
    pub(super) fn split_exponent(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let last = self.layouts.of(op.result(0).ty())?.parts()?.last().map(|part| part.scalar.bits());
        let (mut fractions, mut exponents, scratch): (Parts, Parts, _) = (smallvec![], smallvec![], self.temporary(4));
        for lane in self.lanes(op.operand(0))? {
            let value = self.widen(lane);
            let fraction = self.library_function("frexp", &[value, scratch])?;
            fractions.push(self.round_to(fraction, lane.scalar)?);
            let exponent = Lane { value: self.b.ins().load(types::I32, ACCESS, scratch, 0), scalar: Scalar::Int(32) };
            exponents.push(self.convert_integer(exponent, last.ok_or(UNSUPPORTED)?, true)?);
        }
        fractions.extend(exponents);
        Ok(fractions)
    }
}

pub(super) fn is_half(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::F16 | Scalar::BF16)
}

/// The comparison, or what the predicate always gives.
pub(super) fn condition(predicate: &str) -> Result<FloatCC, bool> {
    Ok(match predicate {
        "oeq" => FloatCC::Equal,
        "ogt" => FloatCC::GreaterThan,
        "oge" => FloatCC::GreaterThanOrEqual,
        "olt" => FloatCC::LessThan,
        "ole" => FloatCC::LessThanOrEqual,
        "one" => FloatCC::OrderedNotEqual,
        "ord" => FloatCC::Ordered,
        "ueq" => FloatCC::UnorderedOrEqual,
        "ugt" => FloatCC::UnorderedOrGreaterThan,
        "uge" => FloatCC::UnorderedOrGreaterThanOrEqual,
        "ult" => FloatCC::UnorderedOrLessThan,
        "ule" => FloatCC::UnorderedOrLessThanOrEqual,
        "une" => FloatCC::NotEqual,
        "uno" => FloatCC::Unordered,
        _ => return Err(predicate == "_true"),
    })
}
