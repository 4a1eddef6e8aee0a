//! The special functions of `chlo`. Those that the C library lacks are computed in `f64`.

use std::f64::consts::{FRAC_2_SQRT_PI, PI};

use mlirs::Type;
use mlirs::dialects::{complex, math};

use super::elementwise::{exp, log, scaled, sqrt, times};
use super::loops::sum;
use crate::common::Scalar;

/// The Bernoulli numbers B2, B4 and so on.
const BERNOULLI: [f64; 10] = [
    1.0 / 6.0,
    -1.0 / 30.0,
    1.0 / 42.0,
    -1.0 / 30.0,
    5.0 / 66.0,
    -691.0 / 2730.0,
    7.0 / 6.0,
    -3617.0 / 510.0,
    43867.0 / 798.0,
    -174611.0 / 330.0,
];

/// An argument is raised by this much, to where an asymptotic series is exact.
const SHIFT: i64 = 10;

/// The coefficients start with the constant term.
fn polynomial<'b>(x: Scalar<'b>, coefficients: &[f64]) -> Scalar<'b> {
    let (&last, rest) = coefficients.split_last().expect("there is a coefficient");
    rest.iter().rev().fold(x.constant(last), |value, &coefficient| value * x + coefficient)
}

/// Each Bernoulli number B(n), over `divisor(n)`.
fn bernoulli_over(divisor: impl Fn(f64) -> f64) -> Vec<f64> {
    BERNOULLI.iter().zip(1..).map(|(number, half)| number / divisor(f64::from(2 * half))).collect()
}

fn reciprocal(x: Scalar<'_>) -> Scalar<'_> {
    x.constant(1.0) / x
}

fn is_whole(x: Scalar<'_>) -> Scalar<'_> {
    x.eq(x.unary::<math::FloorOp>())
}

/// Pi times the distance from the nearest integer, with its sign.
fn reduced_angle(x: Scalar<'_>) -> Scalar<'_> {
    (x - x.unary::<math::RoundEvenOp>()) * PI
}

pub(super) fn log_gamma<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let x = x[0].to_float(Type::F64);
    let positive = x.lt(0.0).select(-x + 1.0, x);
    let is_small = positive.lt(SHIFT);
    let z = is_small.select(positive + SHIFT, positive);
    let skipped = is_small.select((1..SHIFT).fold(positive, |product, step| product * (positive + step)), 1.0);
    let series = polynomial(reciprocal(z * z), &bernoulli_over(|n| n * (n - 1.0))) / z;
    let stirling = (z - 0.5) * (log(z) - 1.0) + ((2.0 * PI).ln() / 2.0 - 0.5) + series - log(skipped);
    let reflected = -log(reduced_angle(x).unary::<math::SinOp>().abs()) + PI.ln() - stirling;
    let value = x.lt(0.0).select(reflected, stirling);
    let value = (x.eq(1.0) | x.eq(2.0)).select(x.constant(0.0), value);
    x.abs().eq(f64::INFINITY).select(x.abs(), value)
}

pub(super) fn digamma<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let x = x[0].to_float(Type::F64);
    let positive = x.lt(0.0).select(-x + 1.0, x);
    let skipped = (1..SHIFT).fold(reciprocal(positive), |total, step| total + reciprocal(positive + step));
    let z = positive + SHIFT;
    let inverse_square = reciprocal(z * z);
    let value =
        log(z) - reciprocal(z) * 0.5 - polynomial(inverse_square, &bernoulli_over(|n| n)) * inverse_square - skipped;
    let value = x.lt(0.0).select(value - x.constant(PI) / reduced_angle(x).unary::<math::TanOp>(), value);
    (x.le(0.0) & is_whole(x)).select(x.constant(f64::NAN), value)
}

/// Hurwitz's zeta function, by the Euler-Maclaurin formula.
pub(super) fn zeta<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let [s, q] = [x[0], x[1]].map(|it| it.to_float(Type::F64));
    let term = |base: Scalar<'b>| base.binary::<math::PowFOp>(-s);
    // Below zero the terms are added one by one, as far as that is quick.
    let count = (-q).max(0.0).min(1e4).unary::<math::CeilOp>() + SHIFT;
    let rounds = super::elements::convert(count, Type::F64, Type::I64).resize(Type::INDEX);
    let head = sum(s.constant(0.0), 0, rounds, |step| term(q + step.to_float(Type::F64)));
    let z = q + count;
    let mut factor = s / z * 0.5;
    let mut tail = z / (s - 1.0) + 0.5;
    for (number, half) in BERNOULLI.into_iter().zip(1..) {
        let n = f64::from(2 * half);
        tail = tail + factor * number;
        factor = factor * (s + (n - 1.0)) * (s + n) / (z * z * ((n + 1.0) * (n + 2.0)));
    }
    let value = term(z).eq(0.0).select(head, head + term(z) * tail);
    let nan = s.constant(f64::NAN);
    let at_pole = is_whole(s * 0.5).select(s.constant(f64::INFINITY), nan);
    let value = (q.le(0.0) & is_whole(q)).select(at_pole, value);
    let value = (s.lt(1.0) | (q.le(0.0) & !is_whole(s))).select(nan, value);
    s.eq(1.0).select(s.constant(f64::INFINITY), value)
}

pub(super) fn polygamma<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let [n, x] = [x[0], x[1]].map(|it| it.to_float(Type::F64));
    let size = exp(log_gamma(&[n + 1.0])) * zeta(&[n + 1.0, x]);
    let value = n.eq(0.0).select(digamma(&[x]), is_whole(n * 0.5).select(-size, size));
    (n.ge(0.0) & is_whole(n)).select(value, f64::NAN)
}

/// Giles's approximation, which is as good as an `f32`. For an `f64`, Halley's method refines it.
pub(super) fn inverse_erf<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    const CENTRE: [f64; 9] = [
        1.50140941,
        0.246640727,
        -4.17768164e-3,
        -1.25372503e-3,
        2.1858087e-4,
        -4.39150654e-6,
        -3.5233877e-6,
        3.43273939e-7,
        2.81022636e-8,
    ];
    const TAIL: [f64; 9] = [
        2.83297682,
        1.00167406,
        9.43887047e-3,
        -7.6224613e-3,
        5.73950773e-3,
        -3.67342844e-3,
        1.34934322e-3,
        1.00950558e-4,
        -2.00214257e-4,
    ];
    let size = x[0].abs();
    let rest = -size + 1.0;
    let w = -log(rest * (size + 1.0));
    let mut y = w.lt(5.0).select(polynomial(w - 2.5, &CENTRE), polynomial(sqrt(w) - 3.0, &TAIL)) * size;
    if size.ty == Type::F64 {
        let depth = -log(rest);
        y = w.gt(16.0).select(sqrt(depth - log(depth * PI) * 0.5), y);
        for _ in 0..3 {
            let excess = size.lt(0.5).select(y.unary::<math::ErfOp>() - size, rest - y.unary::<math::ErfcOp>());
            y = y - excess / (exp(-(y * y)) * FRAC_2_SQRT_PI + y * excess);
        }
    }
    size.eq(1.0).select(size.constant(f64::INFINITY), y).binary::<math::CopySignOp>(x[0])
}

/// `exp(-|x|) I1(x)`: the power series up to 20, and Hankel's expansion beyond.
pub(super) fn bessel_i1e<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let x = x[0].to_float(Type::F64);
    let size = x.abs();
    let products = |count: i32, ratio: fn(f64) -> f64| -> Vec<f64> {
        (0..count).map(|last| (1..=last).map(|k| ratio(f64::from(k))).product()).collect()
    };
    let near = polynomial(size * size * 0.25, &products(38, |k| 1.0 / (k * (k + 1.0)))) * size * 0.5 * exp(-size);
    let far = polynomial(reciprocal(size), &products(24, |k| ((2.0 * k - 1.0).powi(2) - 4.0) / (8.0 * k)));
    size.le(20.0).select(near, far / sqrt(size * (2.0 * PI))).binary::<math::CopySignOp>(x)
}

/// `z` times i.
fn turned(z: Scalar<'_>) -> Scalar<'_> {
    (-z.im()).with_im(z.re())
}

fn turned_back(z: Scalar<'_>) -> Scalar<'_> {
    z.im().with_im(-z.re())
}

/// `z + number`, which keeps the sign of an imaginary zero.
fn shifted(z: Scalar<'_>, number: f64) -> Scalar<'_> {
    (z.re() + number).with_im(z.im())
}

pub(super) fn sinh<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { turned_back(turned(x[0]).unary::<complex::SinOp>()) } else { x[0].unary::<math::SinhOp>() }
}

pub(super) fn cosh<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { turned(x[0]).unary::<complex::CosOp>() } else { x[0].unary::<math::CoshOp>() }
}

// The complex inverses follow Kahan's "Branch cuts for complex elementary functions".

pub(super) fn asin<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let z = x[0];
    if !z.is_complex() {
        return z.unary::<math::AsinOp>();
    }
    let [below, above] = [sqrt(shifted(-z, 1.0)), sqrt(shifted(z, 1.0))];
    z.re()
        .binary::<math::Atan2Op>(times(below, above).re())
        .with_im(times(below.conjugate(), above).im().unary::<math::AsinhOp>())
}

pub(super) fn acos<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let z = x[0];
    if !z.is_complex() {
        return z.unary::<math::AcosOp>();
    }
    let [below, above] = [sqrt(shifted(-z, 1.0)), sqrt(shifted(z, 1.0))];
    (below.re().binary::<math::Atan2Op>(above.re()) * 2.0)
        .with_im(times(above.conjugate(), below).im().unary::<math::AsinhOp>())
}

pub(super) fn acosh<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let z = x[0];
    if !z.is_complex() {
        return z.unary::<math::AcoshOp>();
    }
    let [below, above] = [sqrt(shifted(z, -1.0)), sqrt(shifted(z, 1.0))];
    times(below.conjugate(), above)
        .re()
        .unary::<math::AsinhOp>()
        .with_im(below.im().binary::<math::Atan2Op>(above.re()) * 2.0)
}

pub(super) fn asinh<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { turned_back(asin(&[turned(x[0])])) } else { x[0].unary::<math::AsinhOp>() }
}

pub(super) fn atanh<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let z = x[0];
    if !z.is_complex() {
        return z.unary::<math::AtanhOp>();
    }
    scaled(z.unary::<complex::Log1pOp>() - (-z).unary::<complex::Log1pOp>(), z.re().constant(0.5))
}

pub(super) fn atan<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { turned_back(atanh(&[turned(x[0])])) } else { x[0].unary::<math::AtanOp>() }
}

/// The pair from which `asin` and `acos` of a complex number follow: the cosine of the real part of `asin`, scaled as
/// the number's own real part is, and the size of its imaginary part.
pub(super) fn asin_acos_kernel<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let [below, above] = [sqrt(shifted(-x[0], 1.0)), sqrt(shifted(x[0], 1.0))];
    times(below, above).re().with_im(times(below.conjugate(), above).im().abs().unary::<math::AsinhOp>())
}
