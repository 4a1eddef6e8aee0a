//! `exp`, `log`, `tanh` and `erf` of each lane of a register, with no branch and no table.
//!
//! Each polynomial is the shortest minimax fit whose own error is below a third of an ulp. Its constant term is first.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{self, InstBuilder};

use crate::native::translate::Translator;

struct Format {
    fraction_bits: i64,
    bias: u64,
    /// The first bits of ln 2, so few that its product with any exponent is exact, and then the rest.
    ln_2: [f64; 2],
    /// Outside it, `exp` is zero or infinite.
    exp_range: [f64; 2],
    /// From here on, `erf` rounds to 1.
    erf_limit: f64,
    /// `(exp(r) - 1 - r) / r²`, for `|r|` up to half of ln 2.
    exp: &'static [f64],
    /// `(2 atanh(s) / s - 2) / s²` in `s²`, for `|s|` up to 0.1716.
    log: &'static [f64],
    /// `erf(x) / x - 1` in `x²`, for `|x|` up to 1.
    small_erf: &'static [f64],
    /// `log(erfc(1 + t))` up to the limit, weighted by `erfc`.
    large_erf: &'static [f64],
}

const SINGLE: Format = Format {
    fraction_bits: 23,
    bias: 127,
    ln_2: [355.0 / 512.0, LN_2 - 355.0 / 512.0],
    exp_range: [-104.0, 89.0],
    erf_limit: 4.0,
    exp: &[5.000000062e-01, 1.666654230e-01, 4.166628352e-02, 8.366671590e-03, 1.394633302e-03],
    log: &[6.666677656e-01, 3.997752345e-01, 2.987216546e-01],
    small_erf: &[
        1.283791659e-01,
        -3.761262713e-01,
        1.128360005e-01,
        -2.685443917e-02,
        5.189524846e-03,
        -8.020747760e-04,
        7.888807141e-05,
    ],
    large_erf: &[
        -1.849605608e+00,
        -2.638958538e+00,
        -8.432268870e-01,
        -4.102619382e-02,
        9.026348692e-03,
        -1.150553168e-03,
    ],
};

const DOUBLE: Format = Format {
    fraction_bits: 52,
    bias: 1023,
    ln_2: [2977044472.0 / 4294967296.0, -4.2009150726810846e-11],
    exp_range: [-746.0, 710.0],
    erf_limit: 6.0,
    exp: &[
        0.5000000000000006,
        0.16666666666666682,
        0.04166666666657224,
        0.008333333333316772,
        0.0013888888932805951,
        0.00019841269898210773,
        2.4801503942970038e-05,
        2.7557232313900056e-06,
        2.7626525705370684e-07,
        2.5113082318119275e-08,
    ],
    log: &[
        0.6666666666666735,
        0.3999999999941365,
        0.28571428742598215,
        0.22222198552596706,
        0.181835653663217,
        0.15314024343247987,
        0.14796210185814945,
    ],
    small_erf: &[
        0.12837916709551256,
        -0.3761263890318355,
        0.11283791670945247,
        -0.026866170643275133,
        0.005223977607415056,
        -0.0008548325989315334,
        0.00012055295309680704,
        -1.4924744465966297e-05,
        1.6447515358858401e-06,
        -1.6209158961638538e-07,
        1.3722906140948153e-08,
        -7.801063417280108e-10,
    ],
    large_erf: &[
        -1.8496055099332485,
        -2.6389675142347255,
        -0.8431072563621785,
        -0.0415610979668347,
        0.010033824551842672,
        -0.0019778972279813757,
        0.00023730015021165913,
        2.634140579900325e-05,
        -2.7286612337879952e-05,
        9.7938038026025e-06,
        -2.256458777858042e-06,
        2.974626667847714e-07,
        7.77117791984812e-09,
        -1.3816933427504329e-08,
        3.1957998052663682e-09,
        -3.6230328251881554e-10,
        1.7387667613054676e-11,
    ],
};

/// From here on, `tanh` rounds to 1.
const TANH_LIMIT: f64 = 20.0;

impl Translator<'_, '_> {
    /// The maths library's function of this name, if it is one of those here.
    pub(super) fn elementary_function(&mut self, name: &str, x: ir::Value) -> Option<ir::Value> {
        let ty = self.type_of(x);
        let mut math = Math { translator: self, ty, format: if ty.lane_bits() == 32 { &SINGLE } else { &DOUBLE } };
        Some(match name {
            "exp" => math.exp(x),
            "log" => math.log(x),
            "tanh" => math.tanh(x),
            "erf" => math.erf(x),
            _ => return None,
        })
    }
}

struct Math<'t, 'a, 'b> {
    translator: &'t mut Translator<'a, 'b>,
    ty: ir::Type,
    format: &'static Format,
}

/// A register, or a number for each of its lanes.
trait Operand: Copy {
    fn get(self, math: &mut Math<'_, '_, '_>) -> ir::Value;
}

impl Operand for ir::Value {
    fn get(self, _: &mut Math<'_, '_, '_>) -> ir::Value {
        self
    }
}

impl Operand for f64 {
    fn get(self, math: &mut Math<'_, '_, '_>) -> ir::Value {
        math.translator.filled(math.ty, math.bits(self))
    }
}

macro_rules! binary {
    ($($name:ident)*) => {$(
        fn $name(&mut self, a: impl Operand, b: impl Operand) -> ir::Value {
            let (a, b) = (a.get(self), b.get(self));
            self.translator.b.ins().$name(a, b)
        }
    )*};
}

impl Math<'_, '_, '_> {
    binary!(fadd fsub fmul fdiv iadd isub band bor);

    fn bits(&self, number: f64) -> u64 {
        if self.ty.lane_bits() == 32 { (number as f32).to_bits().into() } else { number.to_bits() }
    }

    fn integer(&mut self, bits: u64) -> ir::Value {
        self.translator.filled(self.ty.as_int(), bits)
    }

    fn as_integer(&mut self, x: ir::Value) -> ir::Value {
        self.translator.cast(x, self.ty.as_int())
    }

    fn as_float(&mut self, bits: ir::Value) -> ir::Value {
        self.translator.cast(bits, self.ty)
    }

    fn multiply_add(&mut self, a: impl Operand, b: impl Operand, c: impl Operand) -> ir::Value {
        let (a, b, c) = (a.get(self), b.get(self), c.get(self));
        self.translator.multiply_add(a, b, c)
    }

    fn compare(&mut self, condition: FloatCC, x: ir::Value, number: f64) -> ir::Value {
        let number = number.get(self);
        self.translator.b.ins().fcmp(condition, x, number)
    }

    fn choose(&mut self, mask: ir::Value, yes: impl Operand, no: impl Operand) -> ir::Value {
        let (yes, no) = (yes.get(self), no.get(self));
        self.translator.choose(mask, yes, no)
    }

    /// NaN stays.
    fn at_most(&mut self, x: ir::Value, limit: f64) -> ir::Value {
        let limit = limit.get(self);
        self.translator.prefer(false, limit, x)
    }

    fn polynomial(&mut self, x: ir::Value, coefficients: &[f64]) -> ir::Value {
        let (last, rest) = coefficients.split_last().expect("it has terms");
        let last = last.get(self);
        rest.iter().rev().fold(last, |sum, &coefficient| self.multiply_add(sum, x, coefficient))
    }

    /// The power of two whose exponent field is in the low bits of an integer.
    fn power_of_two(&mut self, field: ir::Value) -> ir::Value {
        let bits = self.translator.shift_by(field, self.format.fraction_bits);
        self.as_float(bits)
    }

    /// Writes `exp(x)` as `2ⁿ (1 + q)`. It gives an integer with `n + offset` in its low bits, and `q`.
    fn split_exp(&mut self, x: ir::Value, offset: u64) -> (ir::Value, ir::Value) {
        // A sum of this size has no bits left for a fraction.
        let shifter = ((3 << (self.format.fraction_bits - 1)) + offset) as f64;
        let shifted = self.multiply_add(x, LOG2_E, shifter);
        let n = self.fsub(shifted, shifter);
        let r = self.format.ln_2.into_iter().fold(x, |r, part| self.multiply_add(n, -part, r));
        let square = self.fmul(r, r);
        let series = self.polynomial(r, self.format.exp);
        (self.as_integer(shifted), self.multiply_add(series, square, r))
    }

    fn exp(&mut self, x: ir::Value) -> ir::Value {
        let [lowest, highest] = self.format.exp_range;
        // An underflow takes the processor a hundred times as long, and the lanes that a softmax masks all have one.
        let is_zero = self.compare(FloatCC::LessThan, x, lowest);
        let x = self.at_most(x, highest);
        let x = self.choose(is_zero, 0.0, x);
        // The power of two is applied in halves, each of which is a normal number even if the result is not.
        let (fields, q) = self.split_exp(x, 2 * self.format.bias);
        let first = self.translator.shift_by(fields, -1);
        let second = self.isub(fields, first);
        let [first, second] = [first, second].map(|field| self.power_of_two(field));
        let scaled = self.multiply_add(q, first, first);
        let power = self.fmul(scaled, second);
        self.choose(is_zero, 0.0, power)
    }

    /// `exp(x) - 1`, where `exp(x)` is a normal number.
    fn exp_minus_one(&mut self, x: ir::Value) -> ir::Value {
        let (field, q) = self.split_exp(x, self.format.bias);
        let power = self.power_of_two(field);
        let less = self.fsub(power, 1.0);
        self.multiply_add(q, power, less)
    }

    fn log(&mut self, x: ir::Value) -> ir::Value {
        let Format { fraction_bits, bias, ln_2, .. } = *self.format;
        let unit = (1u64 << fraction_bits) as f64;
        let is_subnormal = self.compare(FloatCC::LessThan, x, 2f64.powi(1 - bias as i32));
        let scale = self.choose(is_subnormal, unit, 1.0);
        let normal = self.fmul(x, scale);

        // It is 2ⁿ (1 + f), with 1 + f between the square roots of a half and of two.
        let root = self.bits(FRAC_1_SQRT_2);
        let (bits, carry) = (self.as_integer(normal), self.integer(self.bits(1.0) - root));
        let bits = self.iadd(bits, carry);
        let [fraction_mask, root, unit_bits] =
            [(1 << fraction_bits) - 1, root, self.bits(unit)].map(|bits| self.integer(bits));
        let fraction = self.band(bits, fraction_mask);
        let significand = self.iadd(fraction, root);
        let significand = self.as_float(significand);
        let f = self.fsub(significand, 1.0);
        let field = self.translator.shift_by(bits, -fraction_bits);
        let field = self.bor(field, unit_bits);
        let field = self.as_float(field);
        let excess = self.choose(is_subnormal, unit + (bias as i64 + fraction_bits) as f64, unit + bias as f64);
        let n = self.fsub(field, excess);

        // log(1 + f) = 2 atanh(s) = f + s (series - f), where s = f / (2 + f).
        let divisor = self.fadd(f, 2.0);
        let s = self.fdiv(f, divisor);
        let square = self.fmul(s, s);
        let series = self.polynomial(square, self.format.log);
        let negated = self.translator.b.ins().fneg(f);
        let factor = self.multiply_add(series, square, negated);
        let small = self.fmul(n, ln_2[1]);
        let small = self.multiply_add(s, factor, small);
        let sum = self.fadd(small, f);
        let mut log = self.multiply_add(n, ln_2[0], sum);

        let stays = self.compare(FloatCC::UnorderedOrGreaterThanOrEqual, x, f64::INFINITY);
        log = self.choose(stays, x, log);
        for (condition, special) in [(FloatCC::LessThan, -f64::NAN), (FloatCC::Equal, f64::NEG_INFINITY)] {
            let is_special = self.compare(condition, x, 0.0);
            log = self.choose(is_special, special, log);
        }
        log
    }

    fn tanh(&mut self, x: ir::Value) -> ir::Value {
        let size = self.translator.b.ins().fabs(x);
        let size = self.at_most(size, TANH_LIMIT);
        let twice = self.fadd(size, size);
        let growth = self.exp_minus_one(twice);
        let divisor = self.fadd(growth, 2.0);
        let quotient = self.fdiv(growth, divisor);
        self.translator.copy_sign(quotient, x)
    }

    fn erf(&mut self, x: ir::Value) -> ir::Value {
        let size = self.translator.b.ins().fabs(x);
        let size = self.at_most(size, self.format.erf_limit);
        let square = self.fmul(size, size);
        let series = self.polynomial(square, self.format.small_erf);
        let small = self.multiply_add(series, size, size);

        let beyond = self.fsub(size, 1.0);
        let exponent = self.polynomial(beyond, self.format.large_erf);
        let large = self.exp_minus_one(exponent);

        let is_large = self.compare(FloatCC::GreaterThan, size, 1.0);
        let magnitude = self.choose(is_large, large, small);
        self.translator.copy_sign(magnitude, x)
    }
}
