//! The `arith`, `index` and `ub` dialects.

use std::cmp::Ordering;

use crate::dialects::arith::{self, CmpFPredicate as F, CmpIPredicate as I};
use crate::dialects::{index, llvm};
use mlirs_ir::{Attribute, Build, Name, OpId, Result, Type, ValueId, WideInt};

use crate::emitter::Emitter;
use crate::formula::{Term, shaped_like};
use crate::rules::Rules;
use crate::types;

/// Ops that differ only in name: `arith`'s, `index`'s if it has one, and `llvm`'s.
const RENAMED: &[(&str, Option<&str>, &str)] = &[
    ("addi", Some("add"), "llvm.add"),
    ("subi", Some("sub"), "llvm.sub"),
    ("muli", Some("mul"), "llvm.mul"),
    ("divsi", Some("divs"), "llvm.sdiv"),
    ("divui", Some("divu"), "llvm.udiv"),
    ("remsi", Some("rems"), "llvm.srem"),
    ("remui", Some("remu"), "llvm.urem"),
    ("andi", Some("and"), "llvm.and"),
    ("ori", Some("or"), "llvm.or"),
    ("xori", Some("xor"), "llvm.xor"),
    ("shli", Some("shl"), "llvm.shl"),
    ("shrsi", Some("shrs"), "llvm.ashr"),
    ("shrui", Some("shru"), "llvm.lshr"),
    ("maxsi", Some("maxs"), "llvm.intr.smax"),
    ("maxui", Some("maxu"), "llvm.intr.umax"),
    ("minsi", Some("mins"), "llvm.intr.smin"),
    ("minui", Some("minu"), "llvm.intr.umin"),
    ("addf", None, "llvm.fadd"),
    ("subf", None, "llvm.fsub"),
    ("mulf", None, "llvm.fmul"),
    ("divf", None, "llvm.fdiv"),
    ("remf", None, "llvm.frem"),
    ("negf", None, "llvm.fneg"),
    ("maximumf", None, "llvm.intr.maximum"),
    ("minimumf", None, "llvm.intr.minimum"),
    ("maxnumf", None, "llvm.intr.maxnum"),
    ("minnumf", None, "llvm.intr.minnum"),
    ("extsi", None, "llvm.sext"),
    ("extui", None, "llvm.zext"),
    ("trunci", None, "llvm.trunc"),
    ("extf", None, "llvm.fpext"),
    ("sitofp", None, "llvm.sitofp"),
    ("uitofp", None, "llvm.uitofp"),
    ("fptosi", None, "llvm.fptosi"),
    ("fptoui", None, "llvm.fptoui"),
    ("select", None, "llvm.select"),
    // The two dialects number their predicates alike.
    ("cmpi", None, "llvm.icmp"),
    ("cmpf", None, "llvm.fcmp"),
];

/// Makes the op `target` from the lowered operands, results and flags of `op`, and from its properties of the same name.
pub(crate) fn renamed(e: &mut Emitter<'_>, op: OpId, target: &'static str) -> OpId {
    let operands = e.lowered_operands(op);
    let mut state = e.state(target, &operands, &[]);
    let (old, name) = (e.op(op), state.name());
    state.result_types.extend(old.results().types().map(|ty| e.convert(ty)));
    state.successors.extend(old.successors().map(|block| block.id()));
    let mut overflow = None;
    for (&property, &value) in old.name().property_names().iter().zip(old.properties()) {
        let Some(value) = value else { continue };
        if let Some(flags) = value.downcast::<arith::FastMathFlagsAttr>() {
            let flags = Some(flags.value()).filter(|flags| !flags.is_empty());
            let flags = flags.and_then(|flags| flags.to_string().parse::<llvm::FastmathFlags>().ok());
            if let Some((flags, slot)) = flags.zip(name.property_slot(Name::new("fastmathFlags"))) {
                state.properties[slot] = Some(llvm::FastmathFlagsAttr::get(flags).into());
            }
        } else if let Some(flags) = value.downcast::<arith::IntegerOverflowFlagsAttr>() {
            let flags = Some(flags.value()).filter(|flags| !flags.is_empty());
            overflow = flags.and_then(|flags| flags.to_string().parse::<llvm::IntegerOverflowFlags>().ok());
        } else if let Some(slot) = name.property_slot(property) {
            state.properties[slot] = Some(value);
        }
    }
    let new = e.create(&state);
    match (overflow, target) {
        (Some(flags), "llvm.add") => llvm::AddOp::set_overflow_flags(e.module, new, flags),
        (Some(flags), "llvm.sub") => llvm::SubOp::set_overflow_flags(e.module, new, flags),
        (Some(flags), "llvm.mul") => llvm::MulOp::set_overflow_flags(e.module, new, flags),
        (Some(flags), "llvm.shl") => llvm::ShlOp::set_overflow_flags(e.module, new, flags),
        (Some(flags), "llvm.trunc") => llvm::TruncOp::set_overflow_flags(e.module, new, flags),
        _ => {}
    }
    new
}

impl Rules {
    /// Adds a rule that replaces an op with what [`renamed`] makes, and gives that some more attributes.
    pub(crate) fn rename(&mut self, name: &str, target: &'static str, attributes: &[(&'static str, Attribute)]) {
        let attributes = attributes.to_vec();
        self.convert(name, move |e, op| {
            let new = renamed(e, op, target);
            attributes.iter().for_each(|&(name, value)| e.module.set_attribute(new, name, Some(value)));
            e.replace_with(op, new);
            Ok(())
        });
    }
}

/// The quotient, moved by `step` if it is inexact and the signs of the operands compare as `signs`.
fn rounded_quotient<'f>(x: &[Term<'f>], signs: I, step: f64) -> Term<'f> {
    let (quotient, zero) = (x[0] / x[1], x[0].constant(0.0));
    let is_inexact = (quotient * x[1]).cmpi(I::Ne, x[0]);
    (is_inexact & (x[0] ^ x[1]).cmpi(signs, zero)).select(quotient + step, quotient)
}

fn expand_divisions(rules: &mut Rules, [ceil_signed, ceil_unsigned, floor_signed]: [&str; 3]) {
    rules.formula(ceil_signed, |x| rounded_quotient(x, I::Sge, 1.0));
    rules.formula(floor_signed, |x| rounded_quotient(x, I::Slt, -1.0));
    rules.formula(ceil_unsigned, |x| x[0].is_zero().select(x[0], (x[0] - 1.0).binary("arith.divui", x[1]) + 1.0));
}

const DIVISIONS: [&str; 3] = ["arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"];

/// The operand that wins by `wins`, or a NaN. Of two zeros, `merge` of their bits gives the one with the right sign.
fn extreme<'f>(x: &[Term<'f>], wins: F, merge: &'static str) -> Term<'f> {
    let width = x[0].ty.element_type_or_self().bit_width().and_then(|width| Type::integer(width).ok());
    let bits = shaped_like(x[0].ty, width.expect("a float has a width"));
    let [left, right] = [x[0], x[1]].map(|it| it.apply_as("arith.bitcast", &[], bits));
    let tied = left.binary(merge, right).apply_as("arith.bitcast", &[], x[0].ty);
    let winner = x[1].is_nan().select(x[1], x[0].cmpf(wins, x[1]).select(x[0], x[1]));
    x[0].cmpf(F::Oeq, x[1]).select(tied, winner)
}

pub(crate) fn expand(rules: &mut Rules) {
    expand_divisions(rules, DIVISIONS);
    rules.formula("arith.maxsi", |x| x[0].cmpi(I::Sgt, x[1]).select(x[0], x[1]));
    rules.formula("arith.maxui", |x| x[0].cmpi(I::Ugt, x[1]).select(x[0], x[1]));
    rules.formula("arith.minsi", |x| x[0].cmpi(I::Slt, x[1]).select(x[0], x[1]));
    rules.formula("arith.minui", |x| x[0].cmpi(I::Ult, x[1]).select(x[0], x[1]));
    rules.formula("arith.maximumf", |x| extreme(x, F::Ugt, "arith.andi"));
    rules.formula("arith.minimumf", |x| extreme(x, F::Ult, "arith.ori"));
    rules.formula("arith.maxnumf", |x| (x[0].is_nan() | x[0].cmpf(F::Olt, x[1])).select(x[1], x[0]));
    rules.formula("arith.minnumf", |x| (x[0].is_nan() | x[0].cmpf(F::Ogt, x[1])).select(x[1], x[0]));
}

pub(crate) fn to_llvm(rules: &mut Rules) {
    RENAMED.iter().for_each(|&(name, _, target)| rules.rename(&format!("arith.{name}"), target, &[]));
    expand_divisions(rules, DIVISIONS);
    rules.convert("arith.constant", constant);
    rules.convert("arith.truncf", truncate_float);
    rules.convert("arith.bitcast", |e, op| {
        // A memref of other elements has the same descriptor.
        let (input, ty) = (e.lowered_operands(op)[0], e.convert(e.result_type(op)));
        let value = if e.ty(input) == ty { input } else { e.value("llvm.bitcast", &[input], ty) };
        e.replace(op, &[value]);
        Ok(())
    });
    rules.convert("arith.index_cast", |e, op| index_cast(e, op, "llvm.sext"));
    rules.convert("arith.index_castui", |e, op| index_cast(e, op, "llvm.zext"));
    rules.convert("arith.addui_extended", |e, op| {
        let operands = e.lowered_operands(op);
        let values = e.formula(&operands, |x| {
            let sum = x[0] + x[1];
            [sum.id, sum.cmpi(I::Ult, x[0]).id]
        });
        e.replace(op, &values);
        Ok(())
    });
    rules.convert("arith.mulsi_extended", |e, op| multiply_extended(e, op, "arith.extsi"));
    rules.convert("arith.mului_extended", |e, op| multiply_extended(e, op, "arith.extui"));
}

pub(crate) fn index_to_llvm(rules: &mut Rules) {
    for &(_, name, target) in RENAMED {
        name.into_iter().for_each(|name| rules.rename(&format!("index.{name}"), target, &[]));
    }
    expand_divisions(rules, ["index.ceildivs", "index.ceildivu", "index.floordivs"]);
    rules.convert("index.constant", constant);
    rules.convert("index.bool.constant", constant);
    rules.convert("index.casts", |e, op| index_cast(e, op, "llvm.sext"));
    rules.convert("index.castu", |e, op| index_cast(e, op, "llvm.zext"));
    rules.convert("index.sizeof", |e, op| {
        let bits = e.integer(Type::I64, types::WORD_BYTES * 8);
        e.replace(op, &[bits]);
        Ok(())
    });
    rules.convert("index.cmp", |e, op| {
        let predicate = Attribute::integer(Type::I64, e.view::<index::CmpOp>(op).pred().value() as i64);
        let operands = e.lowered_operands(op);
        let value = e.value_with("llvm.icmp", &operands, Type::I1, &[("predicate", predicate)]);
        e.replace(op, &[value]);
        Ok(())
    });
}

pub(crate) fn ub_to_llvm(rules: &mut Rules) {
    rules.rename("ub.poison", "llvm.mlir.poison", &[]);
    rules.rename("ub.unreachable", "llvm.unreachable", &[]);
}

fn constant(e: &mut Emitter<'_>, op: OpId) -> Result {
    let (own, value) = (e.result_type(op), e.op(op).attribute("value").expect("a constant has a value"));
    let ty = e.convert(own);
    let retyped = |number: Attribute| {
        Attribute::wide_integer(ty.element_type_or_self(), &number.as_wide_int().unwrap_or_else(|| WideInt::zero(64)))
    };
    let value = match value.as_dense() {
        _ if own.is_memref() => return Ok(()),
        _ if own == ty => value,
        Some(dense) => {
            let count = if dense.is_splat() { 1 } else { usize::MAX };
            Attribute::dense(e.module.context(), ty, &dense.values().take(count).map(retyped).collect::<Vec<_>>())?
        }
        None if own.is_shaped() => value,
        None => retyped(value),
    };
    let value = e.constant(ty, value);
    e.replace(op, &[value]);
    Ok(())
}

/// An integer, or a vector of them, at the width of `ty`.
pub(crate) fn resized(e: &mut Emitter<'_>, value: ValueId, ty: Type, extend: &'static str) -> ValueId {
    let width = |ty: Type| ty.element_type_or_self().integer_width();
    match width(e.ty(value)).cmp(&width(ty)) {
        Ordering::Equal => value,
        Ordering::Less => e.value(extend, &[value], ty),
        Ordering::Greater => e.value("llvm.trunc", &[value], ty),
    }
}

fn index_cast(e: &mut Emitter<'_>, op: OpId, extend: &'static str) -> Result {
    let (from, to) = (e.ty(e.operand(op, 0)), e.result_type(op));
    if !from.is_memref() || e.convert(from.element_type_or_self()) == e.convert(to.element_type_or_self()) {
        let input = e.lowered_operands(op)[0];
        let value = resized(e, input, e.convert(to), extend);
        e.replace(op, &[value]);
    }
    Ok(())
}

fn multiply_extended(e: &mut Emitter<'_>, op: OpId, extend: &'static str) -> Result {
    let operands = e.lowered_operands(op);
    let ty = e.ty(operands[0]);
    let width = ty.element_type_or_self().integer_width().expect("it multiplies integers");
    let wide = shaped_like(ty, Type::integer(2 * width).map_err(|_| e.op(op).error("is too wide to lower"))?);
    let halves = e.formula(&operands, |x| {
        let product = x[0].apply_as(extend, &[], wide) * x[1].apply_as(extend, &[], wide);
        let high = product.binary("arith.shrui", product.constant(width.into()));
        [product, high].map(|half| half.apply_as("arith.trunci", &[], ty).id)
    });
    e.replace(op, &halves);
    Ok(())
}

fn truncate_float(e: &mut Emitter<'_>, op: OpId) -> Result {
    let new = match e.view::<arith::TruncFOp>(op).roundingmode() {
        None => renamed(e, op, "llvm.fptrunc"),
        Some(mode) => {
            let mode = match mode {
                arith::RoundingMode::Downward => llvm::RoundingMode::TowardNegative,
                arith::RoundingMode::Upward => llvm::RoundingMode::TowardPositive,
                arith::RoundingMode::TowardZero => llvm::RoundingMode::TowardZero,
                arith::RoundingMode::ToNearestAway => llvm::RoundingMode::NearestTiesToAway,
                _ => llvm::RoundingMode::NearestTiesToEven,
            };
            let (input, ty) = (e.operand(op, 0), e.result_type(op));
            llvm::ConstrainedFPTruncOp::build(e, ty, input, mode, llvm::FPExceptionBehavior::Ignore)
        }
    };
    e.replace_with(op, new);
    Ok(())
}
