//! Convolutions. Quantized operands are first widened and measured from their zero points, so that padding is 0.

use mlirs::dialects::linalg;
use mlirs::dialects::tosa::Window;
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::{Attribute, NamedAttribute, Result, Type, ValueId};

use super::{accumulate, accumulator, centred, slide, windows};
use crate::common::{Scalar, generic};
use crate::sized::{Site, Size, Tensor, convert, generate, identity};

fn steps(site: &Site<'_>, windows: &[Window]) -> Result<[NamedAttribute; 2]> {
    let list = |name: &str, step: fn(&Window) -> i64| -> Result<NamedAttribute> {
        let ty = Type::tensor(&[windows.len() as i64], Type::I64, None)?;
        let steps: Vec<Attribute> = windows.iter().map(|window| Attribute::integer(Type::I64, step(window))).collect();
        Ok(NamedAttribute::new(name, site.read(|op| Attribute::dense(op.context(), ty, &steps))?))
    };
    Ok([list("strides", |window| window.stride)?, list("dilations", |window| window.dilation)?])
}

/// The bias, which has one element or one for each of `channels`.
fn bias<'b>(site: &Site<'b>, channels: Size<'b>) -> Result<Tensor<'b>> {
    let bias = site.tensor(2)?;
    match bias.sizes[0] {
        Size::Known(1) => {}
        Size::Known(_) => _ = site.same(bias.sizes[0], channels, "the number of output channels")?,
        Size::Computed(length) => {
            site.assert(
                length.eq(1) | length.eq(channels.value(site.b)),
                "needs one bias, or one for each output channel",
            );
        }
    }
    Ok(bias)
}

fn bias_of<'b>(bias: &Tensor<'b>, channel: Scalar<'b>, wide: Type) -> Scalar<'b> {
    convert(bias.at(&[channel.min((bias.sizes[0] - 1).value(bias.b))]), wide)
}

/// A tensor with the bias of its last dimension throughout.
fn biased<'b>(site: &Site<'b>, sizes: &[Size<'b>], wide: Type) -> Result<Tensor<'b>> {
    let last = sizes.len() - 1;
    let bias = bias(site, sizes[last])?;
    let Some(length) = bias.sizes[0].known() else {
        return Ok(generate(site.b, sizes, wide, |at| bias_of(&bias, at[last], wide)));
    };
    let output = Tensor::empty(site.b, sizes, wide);
    let map = Map::new(sizes.len(), 0, [if length == 1 { constant(0) } else { dim(last) }]);
    let results =
        generic(site.b, &[(bias.id, map)], &[identity(&output)], |x| vec![convert(x[0].as_type(bias.element), wide)]);
    Ok(output.with(results[0]))
}

/// The input and the weights, in the type in which their products are added.
fn factors<'b>(site: &Site<'b>, weight_channels: usize) -> Result<(Tensor<'b>, Tensor<'b>, Scalar<'b>)> {
    let wide = accumulator(site)?;
    let (input, weights) = (centred(site, 0, 3, wide)?, centred(site, 1, 4, wide)?);
    site.same(input.sizes[input.rank() - 1], weights.sizes[weight_channels], "the number of input channels")?;
    Ok((input, weights, Scalar::number(site.b, wide, 0.0)))
}

pub(super) fn dense(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let windows = windows(site);
    let last = windows.len() + 1;
    let (input, weights, zero) = factors(site, last)?;
    let (padded, sizes) = slide(site, &input, &weights.sizes[1..last], weights.sizes[0], zero)?;
    let (name, weights) = match windows.len() {
        2 => (linalg::Conv2DNhwcFhwcOp::op_name(), weights),
        _ => (linalg::Conv3DNdhwcDhwcfOp::op_name(), weights.transposed(&[1, 2, 3, 4, 0])),
    };
    let sums = accumulate(name, [&padded, &weights], &biased(site, &sizes, zero.ty)?, &steps(site, &windows)?)?;
    Ok(vec![sums.converted(site.element(0)?).id])
}

pub(super) fn depthwise(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let (input, weights, zero) = factors(site, 2)?;
    let [channels, multiple] = [weights.sizes[2], weights.sizes[3]];
    let (padded, sizes) = slide(site, &input, &weights.sizes[..2], channels * multiple, zero)?;
    let start = biased(site, &sizes, zero.ty)?;
    let steps = steps(site, &windows(site))?;
    let sums = if multiple.is(1) {
        let weights = weights.reshaped(&weights.sizes[..3]);
        accumulate(linalg::DepthwiseConv2DNhwcHwcOp::op_name(), [&padded, &weights], &start, &steps)?
    } else {
        let start = start.reshaped(&[sizes[0], sizes[1], sizes[2], channels, multiple]);
        accumulate(linalg::DepthwiseConv2DNhwcHwcmOp::op_name(), [&padded, &weights], &start, &steps)?.reshaped(&sizes)
    };
    Ok(vec![sums.converted(site.element(0)?).id])
}

/// The outputs at one position modulo the stride, their phase, see only every stride-th weight. So one plain
/// convolution, with a channel for each phase and output channel, does all the work and multiplies no inserted zero.
pub(super) fn transposed<'b>(site: &Site<'b>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let element = site.element(0)?;
    let (input, weights, zero) = factors(site, 3)?;
    let windows = windows(site);
    let strides = [windows[0].stride, windows[1].stride];
    let channels = weights.sizes[0];
    let kernel = [weights.sizes[1], weights.sizes[2]];
    let taps = [0, 1].map(|at| (kernel[at] + (strides[at] - 1)) / strides[at]);
    let spread = [0, 1].map(|at| (input.sizes[at + 1] - 1) * strides[at] + kernel[at]);
    let [height, width] = [0, 1].map(|at| spread[at] + windows[at].before + windows[at].after);
    let sizes = site.result_sizes(&[input.sizes[0], height, width, channels])?;

    let phase_channels = channels * strides[0] * strides[1];
    let filter_sizes = [phase_channels, taps[0], taps[1], weights.sizes[3]];
    let sum_sizes = [sizes[0], input.sizes[1] + taps[0] - 1, input.sizes[2] + taps[1] - 1, phase_channels];
    site.check_sizes(filter_sizes.iter().filter_map(|size| size.known()))?;
    site.check_sizes(sum_sizes.iter().filter_map(|size| size.known()))?;
    let filters = generate(b, &filter_sizes, zero.ty, |at| {
        let phase = at[0] / channels.value(b);
        let phases = [phase / strides[1], phase % strides[1]];
        let [y, x] = [0, 1].map(|side| phases[side] + ((taps[side] - 1).value(b) - at[side + 1]) * strides[side]);
        let [last_y, last_x] = kernel.map(|size| (size - 1).value(b));
        let weight = weights.at(&[at[0] % channels.value(b), y.min(last_y), x.min(last_x), at[3]]);
        (y.le(last_y) & x.le(last_x)).select(weight, zero)
    });
    let margin = [0.into(), taps[0] - 1, taps[1] - 1, 0.into()];
    let unit = Window { before: 0, after: 0, stride: 1, dilation: 1 };
    let padded = input.padded(&margin, &margin, zero);
    let name = linalg::Conv2DNhwcFhwcOp::op_name();
    let sums = accumulate(name, [&padded, &filters], &Tensor::filled(zero, &sum_sizes), &steps(site, &[unit; 2])?)?;

    let bias = bias(site, channels)?;
    let output = generate(b, &sizes, element, |at| {
        let wanted = [0, 1].map(|side| at[side + 1] - windows[side].before);
        let [y, x] = [0, 1].map(|side| wanted[side].max(0).min((spread[side] - 1).value(b)));
        let channel = (y % strides[0] * strides[1] + x % strides[1]) * channels.value(b) + at[3];
        let sum = sums.at(&[at[0], y / strides[0], x / strides[1], channel]);
        convert((y.eq(wanted[0]) & x.eq(wanted[1])).select(sum, zero) + bias_of(&bias, at[3], zero.ty), element)
    });
    Ok(vec![output.id])
}
