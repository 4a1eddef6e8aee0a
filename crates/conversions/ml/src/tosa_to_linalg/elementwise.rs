//! Ops on each element by itself.

use mlirs::dialects::math;
use mlirs::dialects::tosa::*;
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::{OpKind, OpName, Result, Type, ValueId};

use super::extremum;
use crate::common::{Scalar, generic, loop_index};
use crate::sized::{Rule, Site, Size, Tensor, clamped, convert, identity, rules};
use crate::tosa_to_arith::apply_scale;

pub(super) fn rules() -> Vec<(OpName, Rule)> {
    rules! {
        AbsOp => |site| elementwise(site, 1, |x| x[0].abs()),
        AddOp => |site| elementwise(site, 2, |x| x[0] + x[1]),
        SubOp => |site| elementwise(site, 2, |x| x[0] - x[1]),
        MulOp => multiply,
        NegateOp => negate,
        IntDivOp => |site| elementwise(site, 2, |x| divide(x[0], x[1])),
        BitwiseAndOp | LogicalAndOp => |site| on_integers(site, 2, |x| x[0] & x[1]),
        BitwiseOrOp | LogicalOrOp => |site| on_integers(site, 2, |x| x[0] | x[1]),
        BitwiseXorOp | LogicalXorOp => |site| on_integers(site, 2, |x| x[0] ^ x[1]),
        BitwiseNotOp | LogicalNotOp => |site| on_integers(site, 1, |x| !x[0]),
        LogicalLeftShiftOp => |site| on_integers(site, 2, |x| x[0] << x[1]),
        LogicalRightShiftOp => |site| on_integers(site, 2, |x| x[0].unsigned() >> x[1]),
        ArithmeticRightShiftOp => shift_right,
        ClzOp => |site| on_integers(site, 1, |x| x[0].unary::<math::CountLeadingZerosOp>()),
        CeilOp => function::<math::CeilOp>,
        CosOp => function::<math::CosOp>,
        ErfOp => function::<math::ErfOp>,
        ExpOp => function::<math::ExpOp>,
        FloorOp => function::<math::FloorOp>,
        LogOp => function::<math::LogOp>,
        RsqrtOp => function::<math::RsqrtOp>,
        SinOp => function::<math::SinOp>,
        TanhOp => function::<math::TanhOp>,
        PowOp => |site| on_floats(site, 2, |x| x[0].binary::<math::PowFOp>(x[1])),
        ReciprocalOp => |site| on_floats(site, 1, |x| x[0].constant(1.0) / x[0]),
        SigmoidOp => |site| on_floats(site, 1, |x| x[0].constant(1.0) / ((-x[0]).unary::<math::ExpOp>() + 1.0)),
        MaximumOp => |site| elementwise(site, 2, |x| extremum(x[0], x[1], true, site.ignores_nan())),
        MinimumOp => |site| elementwise(site, 2, |x| extremum(x[0], x[1], false, site.ignores_nan())),
        ClampOp => clamp,
        EqualOp => |site| elementwise(site, 2, |x| x[0].eq(x[1])),
        GreaterOp => |site| elementwise(site, 2, |x| x[0].gt(x[1])),
        GreaterEqualOp => |site| elementwise(site, 2, |x| x[0].ge(x[1])),
        SelectOp => |site| elementwise(site, 3, |x| x[0].select(x[1], x[2])),
        CastOp => |site| {
            let element = site.element(0)?;
            elementwise(site, 1, |x| convert(x[0], element))
        },
        IdentityOp => |site| Ok(site.operands.clone()),
    }
}

/// The size that the operands stretch to along one dimension.
fn stretched<'b>(site: &Site<'b>, sizes: &[Size<'b>]) -> Result<Size<'b>> {
    let b = site.b;
    let known = sizes.iter().copied().find(|size| size.known().is_some());
    let joined = known.or_else(|| sizes.iter().copied().reduce(Size::max)).unwrap_or(Size::Known(1));
    for &size in sizes.iter().filter(|_| sizes.len() > 1) {
        match size {
            Size::Known(_) => _ = site.same(size, joined, "the shape that they broadcast to")?,
            Size::Computed(size) => {
                site.assert(size.eq(1) | size.eq(joined.value(b)), "has operands that do not broadcast")
            }
        }
    }
    Ok(joined)
}

/// Applies `body` to the elements of the first `count` operands, broadcast.
pub(crate) fn elementwise<'b>(
    site: &Site<'b>,
    count: usize,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let b = site.b;
    let inputs = (0..count).map(|at| site.tensor(at)).collect::<Result<Vec<_>>>()?;
    let rank = inputs[0].rank();
    let wide_sizes =
        |at: usize| inputs.iter().map(|input| input.sizes[at]).filter(|size| !size.is(1)).collect::<Vec<_>>();
    let sizes = (0..rank).map(|at| stretched(site, &wide_sizes(at))).collect::<Result<Vec<_>>>()?;
    let output = Tensor::empty(b, &site.result_sizes(&sizes)?, site.element(0)?);

    // A map cannot say that a dimension is repeated only if it turns out to have size 1.
    let may_repeat = |input: &Tensor<'b>, at: usize| input.sizes[at].known().is_none() && wide_sizes(at).len() > 1;
    let is_mapped = |input: &Tensor<'b>| !(0..rank).any(|at| may_repeat(input, at));
    let map = |input: &Tensor<'b>| {
        let subscript =
            |at: usize| if input.sizes[at].is(1) && !output.sizes[at].is(1) { constant(0) } else { dim(at) };
        (input.id, Map::new(rank, 0, (0..rank).map(subscript).collect::<Vec<_>>()))
    };
    let mapped: Vec<(ValueId, Map)> = inputs.iter().filter(|input| is_mapped(input)).map(map).collect();
    Ok(generic(b, &mapped, &[identity(&output)], |elements| {
        let mut elements = elements.iter();
        let element = |input: &Tensor<'b>| {
            if let Some(element) = is_mapped(input).then(|| elements.next()).flatten() {
                return element.as_type(input.element);
            }
            input.at(&(0..rank).map(|at| loop_index(b, at).min((input.sizes[at] - 1).value(b))).collect::<Vec<_>>())
        };
        vec![body(&inputs.iter().map(element).collect::<Vec<_>>())]
    }))
}

fn on_integers<'b>(
    site: &Site<'b>,
    count: usize,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    if element.is_float() { Err(site.unsupported(element)) } else { elementwise(site, count, body) }
}

fn on_floats<'b>(
    site: &Site<'b>,
    count: usize,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    if element.is_float() { elementwise(site, count, body) } else { Err(site.unsupported(element)) }
}

fn function<T: OpKind>(site: &Site<'_>) -> Result<Vec<ValueId>> {
    on_floats(site, 1, |x| x[0].unary::<T>())
}

/// The specification leaves a zero divisor and an overflow open. Neither traps here: both give the dividend.
fn divide<'b>(dividend: Scalar<'b>, divisor: Scalar<'b>) -> Scalar<'b> {
    let overflows = dividend.eq(i64::MIN >> (64 - dividend.width())) & divisor.eq(-1);
    dividend / (divisor.eq(0) | overflows).select(divisor.whole(1), divisor)
}

fn multiply(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    if element.is_float() || site.is_zero(2) {
        return elementwise(site, 2, |x| convert(x[0], element) * convert(x[1], element));
    }
    let shift = site.scalar(2)?.resize(Type::I64);
    elementwise(site, 2, |x| apply_scale(x[0].resize(Type::I64), x[1].resize(Type::I64), shift, false).resize(element))
}

fn negate(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    if element.is_float() {
        return elementwise(site, 1, |x| -x[0]);
    }
    let offset = site.scalar(1)?.resize(Type::I64) + site.scalar(2)?.resize(Type::I64);
    elementwise(site, 1, |x| clamped(offset - x[0].resize(Type::I64), element))
}

fn shift_right(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let rounds = site.flag("round");
    on_integers(site, 2, |x| {
        let (value, amount) = (x[0].signed(), x[1].signed());
        if !rounds {
            return value >> amount;
        }
        let last_lost = (value >> (amount - 1).max(0)) & 1;
        (value >> amount) + amount.gt(0).select(last_lost, 0)
    })
}

fn clamp(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let element = site.element(0)?;
    let bound = |name: &str| site.attribute(name).map(|bound| Scalar::from_attribute(site.b, element, bound));
    let (min, max) = bound("min_val").zip(bound("max_val")).ok_or_else(|| site.error("needs its bounds"))?;
    elementwise(site, 1, |x| extremum(x[0], min, true, site.ignores_nan()).min(max))
}
