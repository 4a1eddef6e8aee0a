//! `--tosa-to-arith`: constants, and `tosa.apply_scale`.

use mlirs::dialects::arith;
use mlirs::dialects::tosa::{ApplyScaleOp, ConstOp, RoundingMode, RoundingModeAttr};
use mlirs::pass::{PassContext, PassInfo};
use mlirs::{AttrKind, Attribute, Context, Module, OpId, Result, Type, ValueId};

use crate::common::Scalar;
use crate::sized::{self, Site, rules, stored};

pub(crate) fn info() -> PassInfo {
    PassInfo::configurable("tosa-to-arith", "Lower tosa constants to arith", |options| {
        let has_scaling = options.flag("include-apply-rescale")?.unwrap_or(false);
        options.flag("use-32-bit")?;
        Ok(move |cx: &mut PassContext<'_>| {
            let (module, root) = cx.edit();
            lower(module, root, has_scaling)
        })
    })
    .option("include-apply-rescale", "Lower tosa.apply_scale too")
    .option("use-32-bit", "Accepted for MLIR's pipelines; the same numbers are computed in 64 bits")
    .titled("TosaToArithPass")
}

pub(crate) fn lower(module: &mut Module, root: OpId, has_scaling: bool) -> Result {
    let mut rules = rules! { ConstOp => constant, };
    if has_scaling {
        rules.extend(rules! { ApplyScaleOp => scale, });
    }
    sized::lower(module, root, rules)
}

/// A constant tensor with its bits as they are, and signless elements.
pub(crate) fn stored_constant(cx: &Context, value: Attribute) -> Option<Attribute> {
    let ty = stored(value.ty()?);
    match *value.kind() {
        _ if value.ty() == Some(ty) => Some(value),
        AttrKind::Dense(dense) => Attribute::dense_from_bytes(cx, ty, dense.bytes()).ok(),
        AttrKind::DenseResource { resource, .. } => Attribute::dense_resource(ty, resource).ok(),
        _ => None,
    }
}

fn constant(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    let value = site.read(|op| stored_constant(op.context(), op.downcast::<ConstOp>()?.values()));
    Ok(vec![arith::constant(site.b, value.ok_or_else(|| site.unsupported(element))?)])
}

pub(crate) fn rounds_twice(site: &Site<'_>) -> bool {
    let mode = site.attribute("rounding_mode").and_then(Attribute::downcast::<RoundingModeAttr>);
    mode.is_some_and(|mode| mode.value() == RoundingMode::DoubleRound)
}

/// `value * multiplier / 2^shift` to the nearest, with halves upward. All are `i64`.
pub(crate) fn apply_scale<'b>(
    value: Scalar<'b>,
    multiplier: Scalar<'b>,
    shift: Scalar<'b>,
    rounds_twice: bool,
) -> Scalar<'b> {
    let shift = shift & 63;
    let mut product = value * multiplier + ((value.whole(1) << shift).unsigned() >> 1).signed();
    if rounds_twice {
        let nudge = value.ge(0).select(value.whole(1 << 30), -(1i64 << 30));
        product = product + shift.gt(31).select(nudge, 0);
    }
    product >> shift
}

fn scale(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let element = site.element(0)?;
    let ty = site.result_types[0];
    let rounds_twice = rounds_twice(site);
    let compute = |x: &[_]| {
        let [value, multiplier, shift] = [0, 1, 2].map(|at| Scalar::resize(x[at], Type::I64));
        apply_scale(value, multiplier, shift, rounds_twice).resize(element)
    };
    if ty.is_tensor() {
        return crate::tosa_to_linalg::elementwise(site, 3, compute);
    }
    if !ty.is_vector() {
        return Ok(vec![compute(&site.operands.iter().map(|&operand| Scalar::of(b, operand)).collect::<Vec<_>>()).id]);
    }
    Err(site.error("cannot be lowered on vectors"))
}
