//! The ops of `math` that need a loop.

use mlirs::Build;
use mlirs::dialects::arith::{self, CmpIPredicate as I};
use mlirs::dialects::{math, scf};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, Matched, PatternResult};

use crate::building::RewriterExt;
use crate::formula::formula;
use crate::{BuildOps, LlvmOptions};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    conversion.add_pattern(integer_power);
}

/// Squares and multiplies. A negative power is 0, unless the base is 1 or -1.
fn integer_power(rewriter: &mut ConversionRewriter<'_>, op: Matched<math::IPowIOp>) -> PatternResult {
    let base = op.view(rewriter).lhs().id();
    let power = op.view(rewriter).rhs().id();
    let ty = rewriter.type_of(base);
    if ty.is_shaped() {
        return Err(Failure::mismatch("it takes only scalars"));
    }
    let one = rewriter.arith_integer(ty, 1);
    let repeat = scf::WhileOp::build(rewriter, &[ty; 3], &[one, base, power]);
    let after = rewriter.insertion_point();

    let state = rewriter.enter_region(repeat, 0, &[ty; 3]);
    let has_bits = formula(rewriter, &state, |x| x[2].cmpi(I::Ne, x[2].constant(0.0)).id);
    scf::ConditionOp::build(rewriter, has_bits, &state);

    let state = rewriter.enter_region(repeat, 1, &[ty; 3]);
    let next = formula(rewriter, &state, |x| {
        let product = (x[2] & 1.0).is_zero().select(x[0], x[0] * x[1]);
        [product.id, (x[1] * x[1]).id, x[2].binary::<arith::ShRUIOp>(x[2].constant(1.0)).id]
    });
    scf::YieldOp::build(rewriter, &next);

    rewriter.set_insertion_point(after);
    let product = rewriter.result(repeat);
    let value = formula(rewriter, &[product, base, power], |x| {
        let zero = x[0].constant(0.0);
        let is_unit = (x[1] - 1.0).is_zero() | (x[1] + 1.0).is_zero();
        (is_unit | x[2].cmpi(I::Sge, zero)).select(x[0], zero).id
    });
    rewriter.replace_op(op.id(), &[value]);
    Ok(())
}
