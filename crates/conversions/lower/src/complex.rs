//! The `complex` dialect.

mod functions;

use crate::dialects::arith::{CmpFPredicate as F, FastMathFlags, FastMathFlagsAttr};
use mlirs_ir::{Attribute, OpId, Result, Type, TypeKind};

use self::functions::Complex;
use crate::emitter::Emitter;
use crate::formula::Term;
use crate::rules::{Rules, Stage};

fn part_type(ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *ty.kind() { Some(part) } else { None }
}

impl<'f> Complex<'f> {
    fn of(term: Term<'f>) -> Self {
        let part = part_type(term.ty).expect("the operand is complex");
        Self { re: term.apply_as("complex.re", &[], part), im: term.apply_as("complex.im", &[], part) }
    }

    fn term(self) -> Term<'f> {
        self.re.apply_as("complex.create", &[self.im], Type::complex(self.re.ty).expect("the parts are numbers"))
    }
}

/// The parts of an operand, in `f32` if they are narrower, since the functions need room to scale.
fn wide(operand: Term<'_>) -> Complex<'_> {
    Complex::of(operand).map(|part| part.widened(Type::F32))
}

/// Rounds what was worked out from [`wide`] parts to the type of the parts of `operand`.
fn narrow<'f>(part: Term<'f>, operand: Term<'f>) -> Term<'f> {
    part.narrowed(part_type(operand.ty).expect("the operand is complex"))
}

fn unary<'f>(x: &[Term<'f>], function: impl FnOnce(Complex<'f>) -> Complex<'f>) -> Term<'f> {
    function(wide(x[0])).map(|part| narrow(part, x[0])).term()
}

fn binary<'f>(x: &[Term<'f>], function: impl FnOnce(Complex<'f>, Complex<'f>) -> Complex<'f>) -> Term<'f> {
    unary(x, |left| function(left, wide(x[1])))
}

/// Every op but those that make a number or take it apart.
pub(crate) fn to_standard(rules: &mut Rules) {
    use Complex as C;
    rules.formula("complex.add", |x| (C::of(x[0]) + C::of(x[1])).term());
    rules.formula("complex.sub", |x| (C::of(x[0]) - C::of(x[1])).term());
    rules.rewrite(Stage::Plain, "complex.mul", multiply);
    rules.formula("complex.div", |x| binary(x, |left, right| left / right));
    rules.formula("complex.abs", |x| narrow(wide(x[0]).abs(), x[0]));
    rules.formula("complex.angle", |x| C::of(x[0]).angle());
    rules.formula("complex.neg", |x| (-C::of(x[0])).term());
    rules.formula("complex.conj", |x| C::of(x[0]).conjugate().term());
    rules.formula("complex.eq", |x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Oeq, right.re) & left.im.cmpf(F::Oeq, right.im)
    });
    rules.formula("complex.neq", |x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Une, right.re) | left.im.cmpf(F::Une, right.im)
    });
    rules.formula("complex.sign", |x| unary(x, C::sign));
    rules.formula("complex.sqrt", |x| unary(x, C::sqrt));
    rules.formula("complex.rsqrt", |x| unary(x, |z| C::real(z.re.constant(1.0)) / z.sqrt()));
    rules.formula("complex.exp", |x| unary(x, C::exp));
    rules.formula("complex.expm1", |x| unary(x, C::exp_minus_one));
    rules.formula("complex.log", |x| unary(x, C::log));
    rules.formula("complex.log1p", |x| unary(x, C::log_one_plus));
    rules.formula("complex.sin", |x| unary(x, |z| z.turned().sinh().turned_back()));
    rules.formula("complex.cos", |x| unary(x, |z| z.turned().cosh()));
    rules.formula("complex.tan", |x| unary(x, |z| z.turned().tanh().turned_back()));
    rules.formula("complex.tanh", |x| unary(x, C::tanh));
    rules.formula("complex.atan2", |x| binary(x, C::atan2));
    rules.formula("complex.pow", |x| binary(x, C::pow));
    rules.formula("complex.powi", |x| unary(x, |base| base.powi(x[1])));
}

/// `fastmath<ninf>` promises that nothing overflows, and so gets the plain product.
fn multiply(e: &mut Emitter<'_>, op: OpId) -> Result {
    let flags = e.op(op).attribute("fastmath").and_then(Attribute::downcast::<FastMathFlagsAttr>);
    let is_finite = flags.is_some_and(|flags| flags.value().contains(FastMathFlags::NINF));
    let product = e.formula(&e.operands(op), |x| match is_finite {
        true => Complex::of(x[0]).plain_product(Complex::of(x[1])).term().id,
        false => binary(x, |left, right| left * right).id,
    });
    e.replace(op, &[product]);
    Ok(())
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
