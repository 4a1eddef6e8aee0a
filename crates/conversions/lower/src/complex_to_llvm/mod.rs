//! A complex number as a struct of its parts.

use mlirs::dialects::{arith, complex, llvm};
use mlirs::pass::{Conversion, ConversionRewriter, Matched, PatternResult};
use mlirs::{OpId, Type};

use crate::building::RewriterExt;
use crate::complex_to_standard::{self, Complex, part_type};
use crate::formula::formula;
use crate::llvm_common::OneToOnePatterns;
use crate::{BuildLlvm, BuildOps, LlvmOptions};

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, options: &LlvmOptions) {
    complex_to_standard::add_patterns(conversion, options);
    conversion.add_one_to_one::<complex::ConstantOp, llvm::ConstantOp>();
    conversion
        .add_pattern(|rewriter, op: Matched<complex::ReOp>| part(rewriter, op.id(), 0))
        .add_pattern(|rewriter, op: Matched<complex::ImOp>| part(rewriter, op.id(), 1))
        .add_pattern(create)
        .add_pattern(bitcast);
}

fn part(rewriter: &mut ConversionRewriter<'_>, op: OpId, field: i64) -> PatternResult {
    let number = rewriter.converted(rewriter.operand(op, 0));
    let part = rewriter.extract(number, &[field], rewriter.converted_type(rewriter.result_type(op)));
    rewriter.replace_op(op, &[part]);
    Ok(())
}

fn create(rewriter: &mut ConversionRewriter<'_>, op: Matched<complex::CreateOp>) -> PatternResult {
    let parts = rewriter.converted_operands(op.id());
    let number = rewriter.pack(rewriter.converted_type(rewriter.result_type(op.id())), &parts);
    rewriter.replace_op(op.id(), &[number]);
    Ok(())
}

/// The real part is the low half.
fn bitcast(rewriter: &mut ConversionRewriter<'_>, op: Matched<complex::BitcastOp>) -> PatternResult {
    let op = op.id();
    let mut value = rewriter.operand(op, 0);
    let to = rewriter.result_type(op);
    let from = rewriter.type_of(value);
    let Some(part) = part_type(from).or(part_type(to)).filter(|_| from != to) else {
        let value = if from == to { value } else { rewriter.make::<arith::BitcastOp>(&[value], to) };
        rewriter.replace_op(op, &[value]);
        return Ok(());
    };
    let width = part.bit_width().expect("a part has a width");
    let (half, whole) = (Type::integer(width)?, Type::integer(2 * width)?);
    value = formula(rewriter, &[value], |x| {
        if part_type(from).is_some() {
            let z = Complex::of(x[0]);
            let [low, high] = [z.re, z.im]
                .map(|it| it.apply_as::<arith::BitcastOp>(&[], half).apply_as::<arith::ExtUIOp>(&[], whole));
            (low | high.binary::<arith::ShLIOp>(high.constant(width.into()))).apply_as::<arith::BitcastOp>(&[], to).id
        } else {
            let bits = x[0].apply_as::<arith::BitcastOp>(&[], whole);
            let halves = [bits, bits.binary::<arith::ShRUIOp>(bits.constant(width.into()))];
            let [re, im] =
                halves.map(|it| it.apply_as::<arith::TruncIOp>(&[], half).apply_as::<arith::BitcastOp>(&[], part));
            Complex { re, im }.term().id
        }
    });
    rewriter.replace_op(op, &[value]);
    Ok(())
}
