//! The `complex` dialect.

use std::ops::{Add, Div, Mul, Sub};

use mlirs_dialects::arith::CmpFPredicate as F;
use mlirs_ir::{OpId, Result, Type, TypeKind};

use crate::emitter::Emitter;
use crate::formula::Term;
use crate::rules::Rules;

fn part_type(ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *ty.kind() { Some(part) } else { None }
}

/// A complex number in a formula.
#[derive(Clone, Copy)]
struct Complex<'f> {
    re: Term<'f>,
    im: Term<'f>,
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

impl Mul for Complex<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.im * other.re + self.re * other.im }
    }
}

impl Div for Complex<'_> {
    type Output = Self;

    /// Smith's method, which never squares the divisor.
    fn div(self, other: Self) -> Self {
        let is_flat = other.re.abs().cmpf(F::Oge, other.im.abs());
        let top = Self::select(is_flat, self, self.turned_back());
        let bottom = Self::select(is_flat, other, other.turned_back());
        let ratio = bottom.im.is_zero().select(bottom.im, bottom.im / bottom.re);
        let scale = bottom.re + bottom.im * ratio;
        Self { re: (top.re + top.im * ratio) / scale, im: (top.im - top.re * ratio) / scale }
    }
}

impl<'f> Complex<'f> {
    fn of(term: Term<'f>) -> Self {
        let part = part_type(term.ty).expect("the operand is complex");
        Self { re: term.apply_as("complex.re", &[], part), im: term.apply_as("complex.im", &[], part) }
    }

    fn real(re: Term<'f>) -> Self {
        Self { re, im: re.constant(0.0) }
    }

    fn term(self) -> Term<'f> {
        self.re.apply_as("complex.create", &[self.im], Type::complex(self.re.ty).expect("the parts are numbers"))
    }

    fn select(condition: Term<'f>, if_true: Self, if_false: Self) -> Self {
        Self { re: condition.select(if_true.re, if_false.re), im: condition.select(if_true.im, if_false.im) }
    }

    /// Times `i`.
    fn turned(self) -> Self {
        Self { re: -self.im, im: self.re }
    }

    /// Times `-i`.
    fn turned_back(self) -> Self {
        Self { re: self.im, im: -self.re }
    }

    fn is_zero(self) -> Term<'f> {
        self.re.is_zero() & self.im.is_zero()
    }

    /// Scaled by the larger part, so that no square overflows.
    fn abs(self) -> Term<'f> {
        let (re, im) = (self.re.abs(), self.im.abs());
        let (large, small) = (re.binary("arith.maximumf", im), re.binary("arith.minimumf", im));
        let ratio = small / large;
        ratio.is_nan().select(large, large * (ratio * ratio + 1.0).unary("math.sqrt"))
    }

    fn angle(self) -> Term<'f> {
        self.im.binary("math.atan2", self.re)
    }

    fn exp(self) -> Self {
        let size = self.re.unary("math.exp");
        Self {
            re: size * self.im.unary("math.cos"),
            im: self.im.is_zero().select(self.im, size * self.im.unary("math.sin")),
        }
    }

    fn exp_minus_one(self) -> Self {
        let half_sine = (self.im * 0.5).unary("math.sin");
        let re = self.re.unary("math.expm1") * self.im.unary("math.cos") - half_sine * half_sine * 2.0;
        Self { re, im: self.exp().im }
    }

    fn log(self) -> Self {
        Self { re: self.abs().unary("math.log"), im: self.angle() }
    }

    fn log_one_plus(self) -> Self {
        let plain = Self { re: self.re + 1.0, ..self }.log();
        let near_zero = (self.re * (self.re + 2.0) + self.im * self.im).unary("math.log1p") * 0.5;
        Self { re: self.abs().cmpf(F::Olt, self.re.constant(0.5)).select(near_zero, plain.re), ..plain }
    }

    fn sqrt(self) -> Self {
        let large = (self.abs() * 0.5 + self.re.abs() * 0.5).unary("math.sqrt");
        let small = large.is_zero().select(large, self.im.abs() / (large * 2.0));
        let is_left = self.re.cmpf(F::Olt, self.re.constant(0.0));
        Self { re: is_left.select(small, large), im: is_left.select(large, small).binary("math.copysign", self.im) }
    }

    fn cosh(self) -> Self {
        let re = self.re.unary("math.cosh") * self.im.unary("math.cos");
        Self { re, im: self.re.unary("math.sinh") * self.im.unary("math.sin") }
    }

    fn sinh(self) -> Self {
        let re = self.re.unary("math.sinh") * self.im.unary("math.cos");
        Self { re, im: self.re.unary("math.cosh") * self.im.unary("math.sin") }
    }

    /// By the addition formula, which stays finite for a large real part.
    fn tanh(self) -> Self {
        let (hyperbolic, circular) = (self.re.unary("math.tanh"), self.im.unary("math.tan"));
        Self { re: hyperbolic, im: circular } / Self { re: self.re.constant(1.0), im: hyperbolic * circular }
    }

    fn pow(self, power: Self) -> Self {
        let vanishes = self.is_zero() & power.re.cmpf(F::Ogt, self.re.constant(0.0));
        let value = Self::select(vanishes, Self::real(self.re.constant(0.0)), (power * self.log()).exp());
        Self::select(power.is_zero(), Self::real(self.re.constant(1.0)), value)
    }

    fn sign(self) -> Self {
        let size = self.abs();
        Self::select(self.is_zero(), self, Self { re: self.re / size, im: self.im / size })
    }

    fn atan2(self, x: Self) -> Self {
        ((x + self.turned()) / (x * x + self * self).sqrt()).log().turned_back()
    }
}

/// Every op but those that make a number or take it apart.
pub(crate) fn to_standard(rules: &mut Rules) {
    use Complex as C;
    rules.formula("complex.add", |x| (C::of(x[0]) + C::of(x[1])).term());
    rules.formula("complex.sub", |x| (C::of(x[0]) - C::of(x[1])).term());
    rules.formula("complex.mul", |x| (C::of(x[0]) * C::of(x[1])).term());
    rules.formula("complex.div", |x| (C::of(x[0]) / C::of(x[1])).term());
    rules.formula("complex.abs", |x| C::of(x[0]).abs());
    rules.formula("complex.angle", |x| C::of(x[0]).angle());
    rules.formula("complex.neg", |x| {
        let z = C::of(x[0]);
        C { re: -z.re, im: -z.im }.term()
    });
    rules.formula("complex.conj", |x| {
        let z = C::of(x[0]);
        C { im: -z.im, ..z }.term()
    });
    rules.formula("complex.eq", |x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Oeq, right.re) & left.im.cmpf(F::Oeq, right.im)
    });
    rules.formula("complex.neq", |x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Une, right.re) | left.im.cmpf(F::Une, right.im)
    });
    rules.formula("complex.sign", |x| C::of(x[0]).sign().term());
    rules.formula("complex.sqrt", |x| C::of(x[0]).sqrt().term());
    rules.formula("complex.rsqrt", |x| {
        let root = C::of(x[0]).sqrt();
        (C::real(root.re.constant(1.0)) / root).term()
    });
    rules.formula("complex.exp", |x| C::of(x[0]).exp().term());
    rules.formula("complex.expm1", |x| C::of(x[0]).exp_minus_one().term());
    rules.formula("complex.log", |x| C::of(x[0]).log().term());
    rules.formula("complex.log1p", |x| C::of(x[0]).log_one_plus().term());
    rules.formula("complex.sin", |x| C::of(x[0]).turned().sinh().turned_back().term());
    rules.formula("complex.cos", |x| C::of(x[0]).turned().cosh().term());
    rules.formula("complex.tan", |x| C::of(x[0]).turned().tanh().turned_back().term());
    rules.formula("complex.tanh", |x| C::of(x[0]).tanh().term());
    rules.formula("complex.atan2", |x| C::of(x[0]).atan2(C::of(x[1])).term());
    rules.formula("complex.pow", |x| C::of(x[0]).pow(C::of(x[1])).term());
    rules.formula("complex.powi", |x| {
        let base = C::of(x[0]);
        base.pow(C::real(x[1].apply_as("arith.sitofp", &[], base.re.ty))).term()
    });
}

pub(crate) fn to_llvm(rules: &mut Rules) {
    to_standard(rules);
    for (name, field) in [("complex.re", 0), ("complex.im", 1)] {
        rules.convert(name, move |e, op| {
            let number = e.lowered_operands(op)[0];
            let part = e.extract(number, &[field], e.convert(e.result_type(op)));
            e.replace(op, &[part]);
            Ok(())
        });
    }
    rules.convert("complex.create", |e, op| {
        let parts = e.lowered_operands(op);
        let number = e.pack(e.convert(e.result_type(op)), &parts);
        e.replace(op, &[number]);
        Ok(())
    });
    rules.rename("complex.constant", "llvm.mlir.constant", &[]);
    rules.convert("complex.bitcast", bitcast);
}

/// The real part is the low half.
fn bitcast(e: &mut Emitter<'_>, op: OpId) -> Result {
    let (mut value, to) = (e.operand(op, 0), e.result_type(op));
    let from = e.ty(value);
    let Some(part) = part_type(from).or(part_type(to)).filter(|_| from != to) else {
        let value = if from == to { value } else { e.value("arith.bitcast", &[value], to) };
        e.replace(op, &[value]);
        return Ok(());
    };
    let width = part.bit_width().expect("a part has a width");
    let (half, whole) = (Type::integer(width)?, Type::integer(2 * width)?);
    value = e.formula(&[value], |x| {
        if part_type(from).is_some() {
            let z = Complex::of(x[0]);
            let [low, high] =
                [z.re, z.im].map(|it| it.apply_as("arith.bitcast", &[], half).apply_as("arith.extui", &[], whole));
            (low | high.binary("arith.shli", high.constant(width.into()))).apply_as("arith.bitcast", &[], to).id
        } else {
            let bits = x[0].apply_as("arith.bitcast", &[], whole);
            let halves = [bits, bits.binary("arith.shrui", bits.constant(width.into()))];
            let [re, im] = halves.map(|it| it.apply_as("arith.trunci", &[], half).apply_as("arith.bitcast", &[], part));
            Complex { re, im }.term().id
        }
    });
    e.replace(op, &[value]);
    Ok(())
}
