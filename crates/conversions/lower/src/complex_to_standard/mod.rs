//! Complex arithmetic in `arith` and `math`.

mod functions;

use mlirs::dialects::arith::{CmpFPredicate as F, FastMathFlags, FastMathFlagsAttr};
use mlirs::dialects::complex;
use mlirs::pass::{Conversion, ConversionRewriter, Matched, PatternResult};
use mlirs::{Type, TypeKind};

pub(crate) use self::functions::Complex;
use crate::LlvmOptions;
use crate::building::RewriterExt;
use crate::formula::{FormulaPatterns, Term, formula};

pub(crate) fn part_type(ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *ty.kind() { Some(part) } else { None }
}

impl<'f> Complex<'f> {
    pub(crate) fn of(term: Term<'f>) -> Self {
        let part = part_type(term.ty).expect("the operand is complex");
        Self { re: term.apply_as::<complex::ReOp>(&[], part), im: term.apply_as::<complex::ImOp>(&[], part) }
    }

    pub(crate) fn term(self) -> Term<'f> {
        self.re.apply_as::<complex::CreateOp>(&[self.im], Type::complex(self.re.ty).expect("the parts are numbers"))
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
pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    use Complex as C;
    conversion.add_formula::<complex::AddOp>(|x| (C::of(x[0]) + C::of(x[1])).term());
    conversion.add_formula::<complex::SubOp>(|x| (C::of(x[0]) - C::of(x[1])).term());
    conversion.add_pattern(multiply).for_any_types();
    conversion.add_formula::<complex::DivOp>(|x| binary(x, |left, right| left / right));
    conversion.add_formula::<complex::AbsOp>(|x| narrow(wide(x[0]).abs(), x[0]));
    conversion.add_formula::<complex::AngleOp>(|x| C::of(x[0]).angle());
    conversion.add_formula::<complex::NegOp>(|x| (-C::of(x[0])).term());
    conversion.add_formula::<complex::ConjOp>(|x| C::of(x[0]).conjugate().term());
    conversion.add_formula::<complex::EqualOp>(|x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Oeq, right.re) & left.im.cmpf(F::Oeq, right.im)
    });
    conversion.add_formula::<complex::NotEqualOp>(|x| {
        let (left, right) = (C::of(x[0]), C::of(x[1]));
        left.re.cmpf(F::Une, right.re) | left.im.cmpf(F::Une, right.im)
    });
    conversion.add_formula::<complex::SignOp>(|x| unary(x, C::sign));
    conversion.add_formula::<complex::SqrtOp>(|x| unary(x, C::sqrt));
    conversion.add_formula::<complex::RsqrtOp>(|x| unary(x, |z| C::real(z.re.constant(1.0)) / z.sqrt()));
    conversion.add_formula::<complex::ExpOp>(|x| unary(x, C::exp));
    conversion.add_formula::<complex::Expm1Op>(|x| unary(x, C::exp_minus_one));
    conversion.add_formula::<complex::LogOp>(|x| unary(x, C::log));
    conversion.add_formula::<complex::Log1pOp>(|x| unary(x, C::log_one_plus));
    conversion.add_formula::<complex::SinOp>(|x| unary(x, |z| z.turned().sinh().turned_back()));
    conversion.add_formula::<complex::CosOp>(|x| unary(x, |z| z.turned().cosh()));
    conversion.add_formula::<complex::TanOp>(|x| unary(x, |z| z.turned().tanh().turned_back()));
    conversion.add_formula::<complex::TanhOp>(|x| unary(x, C::tanh));
    conversion.add_formula::<complex::Atan2Op>(|x| binary(x, C::atan2));
    conversion.add_formula::<complex::PowOp>(|x| binary(x, C::pow));
    conversion.add_formula::<complex::PowiOp>(|x| unary(x, |base| base.powi(x[1])));
}

/// `fastmath<ninf>` promises that nothing overflows, and so gets the plain product.
fn multiply(rewriter: &mut ConversionRewriter<'_>, op: Matched<complex::MulOp>) -> PatternResult {
    let flags = op.view(rewriter).fastmath().downcast::<FastMathFlagsAttr>();
    let is_finite = flags.is_some_and(|flags| flags.value().contains(FastMathFlags::NINF));
    let operands = rewriter.operands(op.id());
    let product = formula(rewriter, &operands, |x| match is_finite {
        true => Complex::of(x[0]).plain_product(Complex::of(x[1])).term().id,
        false => binary(x, |left, right| left * right).id,
    });
    rewriter.replace_op(op.id(), &[product]);
    Ok(())
}
