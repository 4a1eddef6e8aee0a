//! Ops of `math` in simpler ones, for a target that lacks them.

use mlirs::dialects::arith::{self, CmpFPredicate as F};
use mlirs::dialects::math;
use mlirs::pass::{Conversion, PassContext, PassInfo, PassOptions};
use mlirs::{OpName, Type};

use crate::MODULE;
use crate::formula::{Formula, FormulaPatterns, Term};
use crate::llvm_common::{LlvmOptions, llvm_conversion};
use crate::{math_to_llvm, math_to_scf};

/// A name for the option `ops`, the op, and what it becomes.
type Expansion = (&'static str, fn() -> OpName, Formula);

const EXPANSIONS: [Expansion; 16] = [
    ("acosh", math::AcoshOp::op_name, |x| {
        precisely(x[0], |x| {
            (x + (x - 1.0).unary::<math::SqrtOp>() * (x + 1.0).unary::<math::SqrtOp>()).unary::<math::LogOp>()
        })
    }),
    ("asinh", math::AsinhOp::op_name, |x| precisely(x[0], inverse_sinh)),
    ("atanh", math::AtanhOp::op_name, |x| {
        precisely(x[0], |x| (x.unary::<math::Log1pOp>() - (-x).unary::<math::Log1pOp>()) * 0.5)
    }),
    ("ceil", math::CeilOp::op_name, |x| -(-x[0]).unary::<math::FloorOp>()),
    ("clampf", math::ClampFOp::op_name, |x| x[0].binary::<arith::MinimumFOp>(x[2]).binary::<arith::MaximumFOp>(x[1])),
    ("cosh", math::CoshOp::op_name, |x| {
        precisely(x[0], |x| (x.unary::<math::ExpOp>() + (-x).unary::<math::ExpOp>()) * 0.5)
    }),
    ("ctlz", math::CountLeadingZerosOp::op_name, |x| leading_zeros(x[0])),
    ("exp2", math::Exp2Op::op_name, |x| precisely(x[0], |x| (x * std::f64::consts::LN_2).unary::<math::ExpOp>())),
    ("fma", math::FmaOp::op_name, |x| x[0] * x[1] + x[2]),
    ("fpowi", math::FPowIOp::op_name, |x| math_to_llvm::power_by_float(x[0], x[1])),
    ("round", math::RoundOp::op_name, |x| rounded(x[0], false)),
    ("roundeven", math::RoundEvenOp::op_name, |x| rounded(x[0], true)),
    ("rsqrt", math::RsqrtOp::op_name, |x| x[0].constant(1.0) / x[0].unary::<math::SqrtOp>()),
    ("sinh", math::SinhOp::op_name, |x| {
        precisely(x[0], |x| ((x.unary::<math::ExpM1Op>() - (-x).unary::<math::ExpM1Op>()) * 0.5).with_sign_of(x))
    }),
    ("tan", math::TanOp::op_name, |x| precisely(x[0], |x| x.unary::<math::SinOp>() / x.unary::<math::CosOp>())),
    ("tanh", math::TanhOp::op_name, |x| precisely(x[0], tanh)),
];

/// Works in at least `f64`, so that a narrower result loses nothing to the extra steps.
fn precisely<'f>(x: Term<'f>, compute: fn(Term<'f>) -> Term<'f>) -> Term<'f> {
    compute(x.widened(Type::F64)).narrowed(x.ty.element_type_or_self())
}

fn tanh(x: Term<'_>) -> Term<'_> {
    let decay = (x.abs() * -2.0).unary::<math::ExpM1Op>();
    (decay / (decay + 2.0)).with_sign_of(x)
}

fn inverse_sinh(x: Term<'_>) -> Term<'_> {
    let size = x.abs();
    let square = size * size;
    let small = (size + square / ((square + 1.0).unary::<math::SqrtOp>() + 1.0)).unary::<math::Log1pOp>();
    let large = size.unary::<math::LogOp>() + std::f64::consts::LN_2;
    size.cmpf(F::Ogt, size.constant(1e18)).select(large, small).with_sign_of(x)
}

fn rounded(x: Term<'_>, ties_to_even: bool) -> Term<'_> {
    let whole = x.abs().unary::<math::FloorOp>();
    let (fraction, half) = (x.abs() - whole, x.constant(0.5));
    let goes_up = match ties_to_even {
        true => fraction.cmpf(F::Ogt, half) | fraction.cmpf(F::Oeq, half) & !(whole % 2.0).is_zero(),
        false => fraction.cmpf(F::Oge, half),
    };
    goes_up.select(whole + 1.0, whole).with_sign_of(x)
}

/// Finds the highest bit by halving.
fn leading_zeros(x: Term<'_>) -> Term<'_> {
    let Some(width) = x.ty.element_type_or_self().integer_width() else {
        // An index has no width of its own, but smearing by a fraction of it stays in range.
        let width = (!x.constant(0.0)).unary::<math::CtPopOp>();
        let smeared = (1..8).fold(x, |bits, halvings| {
            bits | bits.binary::<arith::ShRUIOp>(width.binary::<arith::ShRUIOp>(x.constant(halvings.into())))
        });
        return (!smeared).unary::<math::CtPopOp>();
    };
    let mut rest = x;
    let mut count = x.constant(width.into());
    for step in (0..width.next_power_of_two().ilog2()).rev().map(|exponent| f64::from(1 << exponent)) {
        let high = rest.binary::<arith::ShRUIOp>(x.constant(step));
        let is_low = high.is_zero();
        count = is_low.select(count, count - step);
        rest = is_low.select(rest, high);
    }
    count - rest
}

fn sweep(
    cx: &mut PassContext<'_>,
    names: &[String],
    add_others: fn(&mut Conversion<'_>, &LlvmOptions),
) -> mlirs::Result {
    let (module, root) = cx.edit();
    let mut conversion = llvm_conversion(module.context(), &LlvmOptions::default());
    for (_, op, formula) in
        EXPANSIONS.iter().filter(|(name, ..)| names.is_empty() || names.iter().any(|given| given == name))
    {
        conversion.add_named_formula(op(), *formula);
    }
    add_others(&mut conversion, &LlvmOptions::default());
    conversion.driver().sweep(module, root)
}

pub(crate) fn expand_ops() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        let names: Vec<String> = options.list("ops")?.into_iter().map(String::from).collect();
        let is_known = |given: &str| given == "powf" || EXPANSIONS.iter().any(|(name, ..)| given == *name);
        if let Some(name) = names.iter().find(|name| !is_known(name)) {
            return Err(options.invalid("ops", format!("'{name}' is no op that it expands")));
        }
        Ok(move |cx: &mut PassContext<'_>| sweep(cx, &names, |_, _| ()))
    };
    PassInfo::configurable("math-expand-ops", "Write rounding, hyperbolic and other math ops in simpler ones", create)
        .option("ops", "Expand only these, such as tanh,ctlz")
}

pub(crate) fn to_funcs() -> PassInfo {
    const LEAST_WIDTH: &str = "min-width-of-fpowi-exponent";
    let create = |options: &PassOptions<'_>| {
        options.value::<u32>(LEAST_WIDTH)?;
        let mut names = vec!["fpowi".to_owned()];
        names.extend(options.flag("convert-ctlz")?.filter(|&converts| converts).map(|_| "ctlz".to_owned()));
        Ok(move |cx: &mut PassContext<'_>| sweep(cx, &names, math_to_scf::add_patterns))
    };
    PassInfo::configurable("convert-math-to-funcs", "Write integer powers out, where they are used", create)
        .option("convert-ctlz", "Write math.ctlz out too")
        .option(LEAST_WIDTH, "Accepted for MLIR's pipelines; every math.fpowi is written out")
        .on(MODULE)
}
