//! Elementwise ops, with the results that XLA gives where the specification leaves them open.

use mlirs::dialects::stablehlo::{CompareOp, ComparisonDirection, ComparisonType};
use mlirs::dialects::{chlo, complex, math};
use mlirs::interfaces::affine::dim;
use mlirs::{OpKind, Result, Type};

use super::elements::{computed, convert, held, part_of, small_format, total_order_key, unsigned, widen};
use super::loops::{Variable, repeat};
use super::nest::{Output, map, nest};
use super::site::Site;
use super::tensor::{Source, Tensor, counters, others};
use crate::common::Scalar;

/// An op on elements that are no narrower than `f32`, if they are floats.
pub(super) type Arithmetic = for<'b> fn(&[Scalar<'b>]) -> Scalar<'b>;

pub(super) fn apply<'b>(
    inputs: &[Tensor<'b>],
    element: Type,
    arithmetic: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Tensor<'b> {
    map(&inputs.iter().collect::<Vec<_>>(), element, |elements| {
        let widened: Vec<Scalar<'b>> =
            elements.iter().zip(inputs).map(|(&it, input)| widen(it, input.element)).collect();
        let result = arithmetic(&widened);
        convert(result, result.ty, element)
    })
}

/// The operands of one of `chlo`'s broadcasting ops, in their common shape.
pub(super) fn broadcast_operands<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let rank = site.inputs.iter().map(Tensor::rank).max().unwrap_or(0);
    let stated = site.dimensions("broadcast_dimensions");
    let places = |input: &Tensor<'b>| match input.rank() < rank && stated.len() == input.rank() {
        true => stated.clone(),
        false => (rank - input.rank()..rank).collect(),
    };
    let mut shape = vec![1; rank];
    for input in &site.inputs {
        for (place, &size) in places(input).into_iter().zip(&input.shape) {
            match shape.get_mut(place) {
                Some(common) if *common == 1 => *common = size,
                Some(common) if size == 1 || size == *common => {}
                _ => return Err(site.error("has operands that do not broadcast to one shape")),
            }
        }
    }
    Ok(site.inputs.iter().map(|input| input.broadcast(&shape, &places(input))).collect())
}

/// The op `Real` of `math`, or `Complex` of `complex`.
pub(super) fn function<'b, Real: OpKind, Complex: OpKind>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let name = if x[0].is_complex() { Complex::op_name() } else { Real::op_name() };
    Scalar::emit(x[0].b, name, &crate::common::ids(x), x[0].ty, None)
}

pub(super) fn exp(x: Scalar<'_>) -> Scalar<'_> {
    function::<math::ExpOp, complex::ExpOp>(&[x])
}

pub(super) fn log(x: Scalar<'_>) -> Scalar<'_> {
    function::<math::LogOp, complex::LogOp>(&[x])
}

pub(super) fn sqrt(x: Scalar<'_>) -> Scalar<'_> {
    function::<math::SqrtOp, complex::SqrtOp>(&[x])
}

pub(super) fn add<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].ty == Type::I1 { x[0] | x[1] } else { x[0] + x[1] }
}

pub(super) fn multiply<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    times(x[0], x[1])
}

/// A product, which for complex numbers is the plain formula.
pub(super) fn times<'b>(x: Scalar<'b>, y: Scalar<'b>) -> Scalar<'b> {
    if !x.is_complex() {
        return x * y;
    }
    let [a, b, c, d] = [x.re(), x.im(), y.re(), y.im()];
    (a * c - b * d).with_im(a * d + b * c)
}

/// A real or complex number times a real one.
pub(super) fn scaled<'b>(x: Scalar<'b>, factor: Scalar<'b>) -> Scalar<'b> {
    if x.is_complex() { (x.re() * factor).with_im(x.im() * factor) } else { x * factor }
}

/// The divisor, or 1 where dividing by it would trap. That gives the right answer for the least integer over -1.
fn safe_divisor<'b>(x: Scalar<'b>, y: Scalar<'b>) -> Scalar<'b> {
    let mut traps = y.eq(0);
    if !x.is_unsigned() {
        traps = traps | (y.eq(-1) & x.eq(-1 << (x.width() - 1)));
    }
    traps.select(y.whole(1), y)
}

/// An integer over 0 has all bits set.
pub(super) fn divide<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if !x[0].ty.is_int_or_index() {
        return x[0] / x[1];
    }
    x[1].ne(0).select(x[0] / safe_divisor(x[0], x[1]), -1)
}

/// An integer modulo 0 is itself.
pub(super) fn remainder<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() {
        let quotient = x[0] / x[1];
        return x[0]
            - times(quotient.re().unary::<math::TruncOp>().with_im(quotient.im().unary::<math::TruncOp>()), x[1]);
    }
    if x[0].is_float() { x[0] % x[1] } else { x[1].ne(0).select(x[0] % safe_divisor(x[0], x[1]), x[0]) }
}

pub(super) fn power<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if !x[0].ty.is_int_or_index() {
        return function::<math::PowFOp, complex::PowOp>(x);
    }
    let [result, square, rest] = &[x[0].whole(1), x[0], x[1]].map(Variable::new);
    repeat(0, i64::from(x[0].width()), &[result, square, rest], |_| {
        result.set((rest.get() & 1).eq(0).select(result.get(), result.get() * square.get()));
        square.set(square.get() * square.get());
        rest.set(rest.get() >> 1);
    });
    // A negative power is a fraction, unless the base is 1 or -1.
    (x[1].ge(0) | x[0].abs().eq(1)).select(result.get(), 0)
}

/// PyTorch exports squares and cubes as powers.
pub(super) fn power_op<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let exponent = if let Source::Number(number) = site.inputs[1].source { number.as_float() } else { None };
    Ok(apply(&site.inputs, site.element(0), |x| match exponent.map(|it| it.to_f64()) {
        Some(2.0) => x[0] * x[0],
        Some(3.0) => x[0] * x[0] * x[0],
        _ => power(x),
    }))
}

/// Complex numbers are ordered by their real parts, and then by their imaginary ones.
fn is_less<'b>(x: Scalar<'b>, y: Scalar<'b>, or_equal: bool) -> Scalar<'b> {
    if x.is_complex() {
        return x.re().lt(y.re()) | (x.re().eq(y.re()) & is_less(x.im(), y.im(), or_equal));
    }
    if or_equal { x.le(y) } else { x.lt(y) }
}

pub(super) fn maximum<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { is_less(x[0], x[1], false).select(x[1], x[0]) } else { x[0].max(x[1]) }
}

pub(super) fn minimum<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { is_less(x[1], x[0], false).select(x[1], x[0]) } else { x[0].min(x[1]) }
}

fn is_valid_shift(amount: Scalar<'_>) -> Scalar<'_> {
    amount.unsigned().le(i64::from(amount.width() - 1))
}

pub(super) fn shift_left<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    is_valid_shift(x[1]).select(x[0] << x[1], 0)
}

pub(super) fn shift_right_logical<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    is_valid_shift(x[1]).select(x[0].unsigned() >> x[1], 0)
}

pub(super) fn shift_right_arithmetic<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    x[0].signed() >> x[1].unsigned().min(i64::from(x[0].width() - 1))
}

pub(super) fn sign<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let x = x[0];
    if x.is_complex() {
        return x.unary::<complex::SignOp>();
    }
    if x.is_float() {
        return x.abs().gt(0.0).select(x.constant(1.0).binary::<math::CopySignOp>(x), x);
    }
    if x.is_unsigned() { x.min(1) } else { x.min(1).max(-1) }
}

pub(super) fn cube_root<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    if x[0].is_complex() { power(&[x[0], x[0].constant(1.0 / 3.0)]) } else { x[0].unary::<math::CbrtOp>() }
}

/// The high half of the product.
pub(super) fn multiply_high<'b>(x: &[Scalar<'b>]) -> Scalar<'b> {
    let wide = unsigned(2 * x[0].width());
    ((x[0].resize(wide) * x[1].resize(wide)) >> i64::from(x[0].width())).resize(x[0].ty)
}

pub(super) fn compare<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    // The two dialects number their comparisons alike.
    let (direction, order) = match site.downcast::<chlo::BroadcastCompareOp>() {
        Some(op) => (op.comparison_direction().value(), op.compare_type().map(|order| order.value())),
        None => {
            let op = site.downcast::<CompareOp>().expect("it is a comparison");
            (op.comparison_direction().value(), op.compare_type().map(|order| order.value()))
        }
    };
    let direction = ComparisonDirection::from_value(direction).expect("both dialects have the direction");
    let is_total = order == Some(ComparisonType::Totalorder.value());
    Ok(apply(&broadcast_operands(site)?, Type::I1, |x| {
        let [x, y] = [x[0], x[1]].map(|it| if is_total && it.is_float() { total_order_key(it) } else { it });
        match direction {
            ComparisonDirection::Eq => x.eq(y),
            ComparisonDirection::Ne => x.ne(y),
            ComparisonDirection::Lt => is_less(x, y, false),
            ComparisonDirection::Le => is_less(x, y, true),
            ComparisonDirection::Gt if !x.is_complex() => x.gt(y),
            ComparisonDirection::Gt => is_less(y, x, false),
            ComparisonDirection::Ge => is_less(y, x, true),
        }
    }))
}

pub(super) fn select<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let inputs = broadcast_operands(site)?;
    Ok(map(&[&inputs[0], &inputs[1], &inputs[2]], site.element(0), |x| x[0].select(x[1], x[2])))
}

pub(super) fn map_region<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    Ok(map(&site.inputs.iter().collect::<Vec<_>>(), site.element(0), |x| site.apply(site.region(0), x)[0]))
}

pub(super) fn reduce_precision<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let element = site.inputs[0].element;
    let work = if small_format(element).is_some() { computed(element) } else { element };
    let format = work.float_format().ok_or_else(|| site.error("needs floats"))?;
    let mantissa = i64::from(format.precision() - 1);
    let exponent = i64::from(format.width()) - mantissa - 1;
    let dropped = mantissa - site.integer("mantissa_bits");
    let exponent_bits = site.integer("exponent_bits");
    let reduced = map(&[&site.inputs[0].convert(work)], work, |x| {
        let mut bits = x[0].bitcast(unsigned(format.width()));
        if dropped > 0 {
            bits = (bits + ((1 << (dropped - 1)) - 1) + ((bits >> dropped) & 1)) & (-1 << dropped);
        }
        if exponent_bits < exponent {
            let bias = (1 << (exponent - 1)) - 1;
            let reach = (1 << (exponent_bits - 1)) - 1;
            let infinity = ((1 << exponent) - 1) << mantissa;
            let field = bits & infinity;
            let zero = bits & (-1 << (format.width() - 1));
            bits = field.gt((bias + reach) << mantissa).select(zero | infinity, bits);
            bits = field.le((bias - reach) << mantissa).select(zero, bits);
        }
        x[0].is_nan().select(x[0], bits.bitcast(work))
    });
    Ok(reduced.convert(element))
}

pub(super) fn next_after<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let inputs = broadcast_operands(site)?;
    let element = site.element(0);
    Ok(map(&[&inputs[0], &inputs[1]], element, |x| {
        let [from, to] = [widen(x[0], element), widen(x[1], element)];
        let [bits, target] = [to_bits(x[0]), to_bits(x[1])];
        let smallest = (target & (-1 << (bits.width() - 1))) | 1;
        let step = from.lt(to).eq(from.gt(0.0)).select(bits + 1, bits - 1);
        let next = from.eq(0.0).select(smallest, step);
        let next = (from.eq(to) | to.is_nan()).select(target, next);
        from_bits(from.is_nan().select(bits, next), element)
    }))
}

fn bit_count(element: Type) -> u32 {
    part_of(element).map_or_else(|| held(element).bit_width().unwrap_or(64), |part| 2 * bit_count(part))
}

fn to_bits(value: Scalar<'_>) -> Scalar<'_> {
    let ty = unsigned(bit_count(value.ty));
    if value.is_complex() { value.cast::<complex::BitcastOp>(ty) } else { value.bitcast(ty) }
}

fn from_bits(bits: Scalar<'_>, element: Type) -> Scalar<'_> {
    if part_of(element).is_some() { bits.cast::<complex::BitcastOp>(element) } else { bits.bitcast(held(element)) }
}

/// Between types of different widths, the narrow side has one more dimension, with the low bits first.
pub(super) fn bitcast<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let element = site.element(0);
    let from = bit_count(input.element);
    let to = bit_count(element);
    let rank = input.rank();
    if from == to {
        return Ok(map(&[input], element, |x| from_bits(to_bits(x[0]), element)));
    }
    if from > to {
        let shape = [&input.shape[..], &[i64::from(from / to)]].concat();
        let piece = |x: &[Scalar<'b>], counter: super::nest::Counter<'_, 'b>| {
            let shift = (counter(rank) * i64::from(to)).resize(unsigned(from));
            vec![from_bits((to_bits(x[0]) >> shift).resize(unsigned(to)), element)]
        };
        return Ok(nest(
            site.b,
            &shape,
            &[(input, counters(rank))],
            &others(rank + 1, &[]),
            &[Output::new(element)],
            piece,
        )
        .remove(0));
    }
    let wide = unsigned(to);
    let zero = Output::starting_at(Scalar::integer(site.b, wide, 0), wide);
    let subscripts = (0..rank).map(dim).collect();
    let joined = nest(site.b, &input.shape, &[(input, subscripts)], &others(rank - 1, &[]), &[zero], |x, counter| {
        vec![x[1] | (to_bits(x[0]).resize(wide) << (counter(rank - 1) * i64::from(from)).resize(wide))]
    });
    Ok(map(&[&joined[0]], element, |x| from_bits(x[0], element)))
}
