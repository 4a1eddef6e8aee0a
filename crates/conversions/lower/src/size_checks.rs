//! Making an allocation fail, instead of coming out small, when its bytes are too many to count.

use mlirs::dialects::arith::{self, CmpFPredicate};
use mlirs::dialects::{memref, scf};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, DYNAMIC, DataLayout, Float, FloatFormat, Module, Op, OpId, Type};

use crate::BuildOps;
use crate::building::RewriterExt;
use crate::formula::formula;

/// No address space has this many bytes, and sums with it do not wrap.
const TOO_MANY: i64 = 1 << 62;

/// The bytes for each element of the dynamic dimensions of an allocation.
fn static_bytes(op: Op<'_>) -> f64 {
    let ty = op.result(0).ty();
    let element = DataLayout::at(op).of(ty.element_type_or_self()).map_or(1, |layout| layout.stride());
    ty.shape()
        .unwrap_or_default()
        .iter()
        .filter(|&&size| size != DYNAMIC)
        .fold(element as f64, |bytes, &size| bytes * size as f64)
}

/// Before each `memref.alloc` that may be too large, asks in that case for more than can be had.
pub(crate) fn add(module: &mut Module) {
    let may_wrap = |op: &memref::AllocOp<'_>| {
        let is_small = op.memref().ty().element_count().is_some_and(|count| count < 1 << 32);
        !is_small && DataLayout::at(**op).index_width() == 64
    };
    let allocations: Vec<OpId> = module.walk().of::<memref::AllocOp>().filter(may_wrap).map(|op| op.id()).collect();
    for id in allocations {
        let rewriter = &mut Rewriter::before(module, id);
        rewriter.start_at(id);
        let factor = Attribute::float(Float::from_f64(FloatFormat::F64, static_bytes(rewriter.op(id))));
        let mut inputs = rewriter.op(id).operand_group(0).ids();
        inputs.insert(0, rewriter.make_named(arith::ConstantOp::op_name(), &[], Type::F64, &[("value", factor)]));
        let is_too_large = formula(rewriter, &inputs, |x| {
            let sizes = x[1..].iter().map(|size| size.apply_as::<arith::IndexCastOp>(&[], Type::I64));
            let bytes = sizes.fold(x[0], |bytes, size| bytes * size.apply_as::<arith::UIToFPOp>(&[], Type::F64));
            bytes.cmpf(CmpFPredicate::Oge, bytes.constant(TOO_MANY as f64)).id
        });
        let check = scf::IfOp::build(rewriter, &[], is_too_large);
        rewriter.enter_region(check, 0, &[]);
        let impossible = Type::memref(&[TOO_MANY], Type::I8, None, None).expect("the size is positive");
        memref::AllocOp::build(rewriter, impossible, &[], &[]);
        scf::YieldOp::build(rewriter, &[]);
    }
}
