//! Complex functions as formulas without branches.
//!
//! A finite result does not overflow or vanish on the way, and zeros, infinities and NaNs give what Annex G of the C
//! standard says. The parts have 32 bits or more.

use std::f64::consts::LN_2;
use std::ops::{Add, Div, Mul, Neg, Sub};

use mlirs::dialects::arith::{self, CmpFPredicate as F};
use mlirs::dialects::math;

use crate::formula::Term;

/// A complex number in a formula.
#[derive(Clone, Copy)]
pub(crate) struct Complex<'f> {
    pub re: Term<'f>,
    pub im: Term<'f>,
}

impl Add for Complex<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Complex<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Neg for Complex<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(|part| -part)
    }
}

impl<'f> Mul for Complex<'f> {
    type Output = Self;

    /// A part that the plain product loses is worked out again, from scaled operands or the directions of infinite ones.
    fn mul(self, other: Self) -> Self {
        let half_range = self.re.max_exponent() / 2 + 1;
        let (is_left_infinite, is_right_infinite) = (self.is_infinite(), other.is_infinite());
        let is_infinite = is_left_infinite | is_right_infinite;
        let infinity = self.re.constant(f64::INFINITY);
        let shrink = is_infinite.select(self.re.constant(1.0), self.re.power_of_two(-half_range));
        let grow = is_infinite.select(infinity, self.re.power_of_two(half_range));
        let left = Self::select(is_left_infinite, self.direction(), self.scaled(shrink));
        let right = Self::select(is_right_infinite, other.direction(), other.scaled(shrink));
        let again = left.plain_product(right).scaled(grow).scaled(grow);
        let plain = self.plain_product(other);
        let choose = |plain: Term<'f>, again| {
            let is_lost = is_infinite.select(plain.is_nan(), plain.abs().cmpf(F::Ueq, infinity));
            is_lost.select(again, plain)
        };
        Self { re: choose(plain.re, again.re), im: choose(plain.im, again.im) }
    }
}

impl Div for Complex<'_> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let quotient = self.finite_quotient(other);
        let infinity = self.re.constant(f64::INFINITY);
        let (is_top_infinite, is_bottom_infinite) = (self.is_infinite(), other.is_infinite());
        let top = Self::select(is_top_infinite, self.direction(), self);
        let bottom = Self::select(is_bottom_infinite, other.direction(), other);
        let direction = top.plain_product(bottom.conjugate());
        let mut limit = quotient;
        limit = Self::select(is_bottom_infinite & self.is_finite(), direction.map(signed_zero), limit);
        limit = Self::select(is_top_infinite & other.is_finite(), direction.scaled(infinity), limit);
        limit = Self::select(other.is_zero(), self.scaled(infinity.with_sign_of(other.re)), limit);
        Self::select(quotient.re.is_nan() & quotient.im.is_nan(), limit, quotient)
    }
}

impl<'f> Complex<'f> {
    pub fn real(re: Term<'f>) -> Self {
        Self { re, im: re.constant(0.0) }
    }

    pub fn map(self, change: impl Fn(Term<'f>) -> Term<'f>) -> Self {
        Self { re: change(self.re), im: change(self.im) }
    }

    fn scaled(self, factor: Term<'f>) -> Self {
        self.map(|part| part * factor)
    }

    fn select(condition: Term<'f>, if_true: Self, if_false: Self) -> Self {
        Self { re: condition.select(if_true.re, if_false.re), im: condition.select(if_true.im, if_false.im) }
    }

    pub fn conjugate(self) -> Self {
        Self { im: -self.im, ..self }
    }

    /// Times `i`.
    pub fn turned(self) -> Self {
        Self { re: -self.im, im: self.re }
    }

    /// Times `-i`.
    pub fn turned_back(self) -> Self {
        Self { re: self.im, im: -self.re }
    }

    fn is_zero(self) -> Term<'f> {
        self.re.is_zero() & self.im.is_zero()
    }

    /// True even if the other part is a NaN.
    fn is_infinite(self) -> Term<'f> {
        self.re.is_infinite() | self.im.is_infinite()
    }

    fn is_finite(self) -> Term<'f> {
        self.re.is_finite() & self.im.is_finite()
    }

    /// Whether the real part is at least as large as the imaginary one.
    fn is_flat(self) -> Term<'f> {
        self.re.abs().cmpf(F::Oge, self.im.abs())
    }

    /// Of an infinite number: ±1 for each infinite part, and ±0 for any other.
    fn direction(self) -> Self {
        self.map(|part| part.is_infinite().select(part.constant(1.0), part.constant(0.0)).with_sign_of(part))
    }

    fn larger_part(self) -> Term<'f> {
        self.re.abs().binary::<arith::MaximumFOp>(self.im.abs())
    }

    /// Divided by a size that no part exceeds. An infinite part becomes ±1.
    fn normalized(self, size: Term<'f>) -> Self {
        self.map(|part| part.abs().cmpf(F::Oeq, size).select(part.constant(1.0).with_sign_of(part), part / size))
    }

    pub fn plain_product(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.im * other.re + self.re * other.im }
    }

    /// Smith's method, which never squares the divisor, on operands scaled away from the ends of the range.
    fn finite_quotient(self, other: Self) -> Self {
        let range = self.re.max_exponent();
        let middle = self.re.power_of_two(range / 2 - 1);
        let divisor_size = other.larger_part();
        let has_room = self.larger_part().cmpf(F::Olt, middle) & divisor_size.cmpf(F::Olt, middle);
        let is_huge = divisor_size.cmpf(F::Oge, self.re.power_of_two(range));
        let scale = has_room.select(middle, is_huge.select(self.re.constant(0.5), self.re.constant(1.0)));
        let is_flat = other.is_flat();
        let top = Self::select(is_flat, self, self.turned_back()).scaled(scale);
        let bottom = Self::select(is_flat, other, other.turned_back()).scaled(scale);
        let ratio = bottom.im / bottom.re;
        let has_underflowed = ratio.abs().cmpf(F::Olt, ratio.power_of_two(1 - range));
        let cross = top.map(|part| {
            let share = part / bottom.re;
            (has_underflowed & share.is_finite()).select(share * bottom.im, part * ratio)
        });
        let divisor = bottom.re + bottom.im * ratio;
        let divide_sum = |first: Term<'f>, second: Term<'f>| {
            let scale = (first + second).is_infinite().select(first.constant(0.5), first.constant(1.0));
            (first * scale + second * scale) / divisor / scale
        };
        Self { re: divide_sum(top.re, cross.im), im: divide_sum(top.im, -cross.re) }
    }

    /// `size` and `excess` such that the absolute value is `size * sqrt(1 + excess)`.
    fn size_and_excess(self) -> (Term<'f>, Term<'f>) {
        let size = self.is_infinite().select(self.re.constant(f64::INFINITY), self.larger_part());
        let ratio = self.re.abs().binary::<arith::MinimumFOp>(self.im.abs()) / size;
        (size, ratio.is_nan().select(ratio.constant(0.0), ratio * ratio))
    }

    pub fn abs(self) -> Term<'f> {
        let (size, excess) = self.size_and_excess();
        size * (excess + 1.0).unary::<math::SqrtOp>()
    }

    pub fn angle(self) -> Term<'f> {
        self.im.binary::<math::Atan2Op>(self.re)
    }

    pub fn sign(self) -> Self {
        let near_one = self.normalized(self.larger_part());
        let size = near_one.abs();
        Self::select(self.is_zero(), self, near_one.map(|part| part / size))
    }

    pub fn exp(self) -> Self {
        let Self { re: x, im: y } = self;
        let power = Exponential::new(x, 1.0);
        // The limits at an infinite `x` hold at any angle.
        let has_no_angle = x.is_infinite() & !y.is_finite();
        let cosine = has_no_angle.select(x.constant(1.0), y.unary::<math::CosOp>());
        let is_real = y.is_zero() | (has_no_angle & x.cmpf(F::Olt, x.constant(0.0)));
        Self { re: power.times(cosine), im: is_real.select(signed_zero(y), power.times(y.unary::<math::SinOp>())) }
    }

    pub fn exp_minus_one(self) -> Self {
        let power = self.exp();
        let half_sine = (self.im * 0.5).unary::<math::SinOp>();
        let near_zero = self.re.unary::<math::ExpM1Op>() * self.im.unary::<math::CosOp>() - half_sine * half_sine * 2.0;
        Self { re: self.re.abs().cmpf(F::Olt, self.re.constant(1.0)).select(near_zero, power.re - 1.0), ..power }
    }

    pub fn log(self) -> Self {
        let (size, excess) = self.size_and_excess();
        Self { re: size.unary::<math::LogOp>() + excess.unary::<math::Log1pOp>() * 0.5, im: self.angle() }
    }

    pub fn log_one_plus(self) -> Self {
        let plain = Self { re: self.re + 1.0, ..self }.log();
        let near_zero = (self.re * (self.re + 2.0) + self.im * self.im).unary::<math::Log1pOp>() * 0.5;
        Self { re: self.larger_part().cmpf(F::Olt, self.re.constant(0.5)).select(near_zero, plain.re), ..plain }
    }

    pub fn sqrt(self) -> Self {
        let Self { re: x, im: y } = self;
        // Large numbers are shrunk and the others grown, by a square whose root is exact.
        let shift = x.max_exponent() / 4;
        let is_large = self.larger_part().cmpf(F::Ugt, x.constant(1.0));
        let scale = is_large.select(x.power_of_two(-shift), x.power_of_two(shift));
        let scaled = self.scaled(scale * scale);
        let large = ((scaled.abs() + scaled.re.abs()) * 0.5).unary::<math::SqrtOp>() / scale;
        let small = large.is_zero().select(large, y.abs() / (large * 2.0));
        let is_left = x.cmpf(F::Olt, x.constant(0.0));
        let root = Self { re: is_left.select(small, large), im: is_left.select(large, small).with_sign_of(y) };
        Self::select(y.is_infinite(), Self { re: y.abs(), im: y }, root)
    }

    /// `cosh(re) * even` and `sinh(re) * odd`, which may be finite where the hyperbolic functions alone are not.
    fn hyperbolic_products(self, even: Term<'f>, odd: Term<'f>) -> (Term<'f>, Term<'f>) {
        let x = self.re;
        let half_power = Exponential::new(x.abs(), 0.5);
        let signed_odd = odd * x.constant(1.0).with_sign_of(x);
        (
            half_power.is_large.select(half_power.times(even), x.unary::<math::CoshOp>() * even),
            half_power.is_large.select(half_power.times(signed_odd), x.unary::<math::SinhOp>() * odd),
        )
    }

    pub fn cosh(self) -> Self {
        let Self { re: x, im: y } = self;
        let cosine = (x.is_infinite() & !y.is_finite()).select(x.constant(1.0), y.unary::<math::CosOp>());
        let sine = y.unary::<math::SinOp>();
        let (re, im) = self.hyperbolic_products(cosine, sine);
        Self { re, im: (x.is_zero() | y.is_zero()).select(signed_zero(x) * signed_zero(sine), im) }
    }

    pub fn sinh(self) -> Self {
        let Self { re: x, im: y } = self;
        let ignores_angle = (x.is_infinite() | x.is_zero()) & !y.is_finite();
        let cosine = ignores_angle.select(x.constant(1.0), y.unary::<math::CosOp>());
        let (im, re) = self.hyperbolic_products(y.unary::<math::SinOp>(), cosine);
        Self { re, im: y.is_zero().select(y, im) }
    }

    /// By Kahan's formula, and by its limit where the real part of the result rounds to ±1.
    pub fn tanh(self) -> Self {
        let Self { re: x, im: y } = self;
        let tangent = y.unary::<math::TanOp>();
        let secant_squared = tangent * tangent + 1.0;
        let sinh = x.unary::<math::SinhOp>();
        let divisor = secant_squared * sinh * sinh + 1.0;
        let near = Self { re: secant_squared * x.unary::<math::CoshOp>() * sinh / divisor, im: tangent / divisor };
        let decay = (-x.abs()).unary::<math::ExpOp>();
        let far = Self { re: x.constant(1.0).with_sign_of(x), im: tangent * 4.0 / secant_squared * decay * decay };
        let is_far = x.abs().cmpf(F::Ogt, x.constant(f64::from(x.precision() + 2) * LN_2 / 2.0));
        let value = Self::select(is_far & (y.is_finite() | x.is_infinite()), far, near);
        let is_real = y.is_zero() | (x.is_infinite() & !y.is_finite());
        Self { re: x.is_zero().select(x, value.re), im: is_real.select(signed_zero(y), value.im) }
    }

    pub fn pow(self, power: Self) -> Self {
        let vanishes = self.is_zero() & power.re.cmpf(F::Ogt, self.re.constant(0.0));
        let value = Self::select(vanishes, Self::real(self.re.constant(0.0)), (power * self.log()).exp());
        Self::select(power.is_zero(), Self::real(self.re.constant(1.0)), value)
    }

    /// Quarter turns are taken out of the base and counted exactly, since a large power would magnify the error of π.
    pub fn powi(self, power: Term<'f>) -> Self {
        let is_steep = self.im.abs().cmpf(F::Ogt, self.re.abs());
        let flat = Self::select(is_steep, self.turned_back(), self);
        let is_left = flat.re.cmpf(F::Olt, flat.re.constant(0.0));
        let base = Self::select(is_left, -flat, flat);
        let value = base.pow(Self::real(power.apply_as::<arith::SIToFPOp>(&[], base.re.ty)));
        let (is_odd, has_half_turn) = (power.bit(0), power.bit(1));
        let value = Self::select(is_steep & is_odd, value.turned(), value);
        Self::select((is_left & is_odd) ^ (is_steep & has_half_turn), -value, value)
    }

    /// Only the ratio of the operands counts, so both are scaled before they are squared.
    pub fn atan2(self, x: Self) -> Self {
        let size = self.larger_part().binary::<arith::MaximumFOp>(x.larger_part());
        let (y, x) = (self.normalized(size), x.normalized(size));
        ((x + y.turned()) / (x.plain_product(x) + y.plain_product(y)).sqrt()).log().turned_back()
    }
}

fn signed_zero(sign: Term<'_>) -> Term<'_> {
    sign.constant(0.0).with_sign_of(sign)
}

/// `weight * exp(x)`. Where that may overflow it is kept as four factors, enough to lift the least number to the largest.
struct Exponential<'f> {
    is_large: Term<'f>,
    factors: [Term<'f>; 4],
}

impl<'f> Exponential<'f> {
    fn new(x: Term<'f>, weight: f64) -> Self {
        let is_large = x.cmpf(F::Ogt, x.constant(f64::from(x.max_exponent()) * LN_2));
        let first = is_large.select(x * 0.25, x).unary::<math::ExpOp>();
        let other = is_large.select(first, x.constant(1.0));
        Self { is_large, factors: [first, other, other, other * weight] }
    }

    fn times(&self, number: Term<'f>) -> Term<'f> {
        self.factors.into_iter().fold(number, Mul::mul)
    }
}
