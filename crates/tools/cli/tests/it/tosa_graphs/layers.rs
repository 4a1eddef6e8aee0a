//! Ops that combine many elements.

use std::f64::consts::TAU;

use super::graph::Element::*;
use super::graph::{Array, Element, Graph, Step, indices, listed};
use super::layout::with;
use super::pointwise::apply_scale;

pub const STEPS: &[Step] = &[
    |g| reduce(g, "reduce_sum", &[F32, I32], |a, b| a + b),
    |g| reduce(g, "reduce_max", &[F32, I8], f64::max),
    |g| reduce(g, "reduce_min", &[F32, I16], f64::min),
    |g| reduce(g, "reduce_all", &[I1], f64::min),
    |g| reduce(g, "reduce_any", &[I1], f64::max),
    argmax,
    matmul,
    |g| convolve(g, "conv2d", 2),
    |g| convolve(g, "conv3d", 3),
    |g| convolve(g, "depthwise_conv2d", 2),
    transpose_convolve,
    |g| pool(g, true),
    |g| pool(g, false),
    resize,
    resize,
    fourier,
];

fn reduce(g: &mut Graph, name: &str, elements: &[Element], combine: fn(f64, f64) -> f64) {
    let a = g.operand(elements, 1..=4);
    let axis = g.random.usize(..a.shape.len());
    let result = g.result(a.element, &with(&a.shape, axis, 1), |at| {
        (0..a.shape[axis]).map(|step| a.at(&with(at, axis, step))).reduce(combine).unwrap()
    });
    g.op(name, &[&a], &format!("axis = {axis} : i32"), result);
}

fn argmax(g: &mut Graph) {
    let a = g.operand(&[F32, I8], 1..=4);
    let axis = g.random.usize(..a.shape.len());
    let result = g.result(I32, &[&a.shape[..axis], &a.shape[axis + 1..]].concat(), |at| {
        let value = |step: i64| a.at(&[&at[..axis], &[step], &at[axis..]].concat());
        (0..a.shape[axis]).fold(0, |best, step| if value(step) > value(best) { step } else { best }) as f64
    });
    g.op("argmax", &[&a], &format!("axis = {axis} : i32"), result);
}

fn accumulator(element: Element) -> Element {
    if element == F32 { F32 } else { I32 }
}

fn matmul(g: &mut Graph) {
    let a = g.operand(&[F32, I8], 3..=3);
    let columns = g.random.i64(1..=5);
    let b = g.fresh(a.element, &[a.shape[0], a.shape[2], columns]);
    let (a_zero, b_zero) = (g.zero_point(a.element), g.zero_point(a.element));
    let result = g.result(accumulator(a.element), &with(&a.shape, 2, columns), |at| {
        (0..a.shape[2])
            .map(|k| (a.at(&with(at, 2, k)) - a_zero.data[0]) * (b.at(&with(at, 1, k)) - b_zero.data[0]))
            .sum()
    });
    g.op("matmul", &[&a, &b, &a_zero, &b_zero], "", result);
}

/// A window along each spatial dimension of an image, and the sizes that it gives.
#[derive(Default)]
struct Windows {
    kernel: Vec<i64>,
    stride: Vec<i64>,
    dilation: Vec<i64>,
    pad: Vec<i64>,
    sizes: Vec<i64>,
}

impl Windows {
    fn random(g: &mut Graph, image: &Array, max_dilation: i64) -> Self {
        let mut windows = Self::default();
        while let Some(&size) = image.shape[1..image.shape.len() - 1].get(windows.sizes.len()) {
            let (kernel, stride, dilation) = (g.random.i64(1..=3), g.random.i64(1..=2), g.random.i64(1..=max_dilation));
            let pad = g.numbers(2, 0..=kernel - 1);
            let travel = size + pad[0] + pad[1] - (kernel - 1) * dilation - 1;
            if travel >= 0 && travel % stride == 0 {
                windows.kernel.push(kernel);
                windows.stride.push(stride);
                windows.dilation.push(dilation);
                windows.pad.extend(pad);
                windows.sizes.push(travel / stride + 1);
            }
        }
        windows
    }

    /// The element of `image` under one tap of the window for the output at `at`, unless that is padding.
    fn under(&self, image: &Array, at: &[i64], tap: &[i64], channel: i64) -> Option<f64> {
        let spatial = (0..tap.len()).map(|d| at[d + 1] * self.stride[d] - self.pad[2 * d] + tap[d] * self.dilation[d]);
        image.get(&[vec![at[0]], spatial.collect(), vec![channel]].concat())
    }

    fn attributes(&self) -> String {
        format!("pad = array<i64: {}>, stride = array<i64: {}>", listed(&self.pad), listed(&self.stride))
    }
}

fn convolve(g: &mut Graph, name: &str, dimensions: usize) {
    let a = g.operand(&[F32, I8], dimensions + 2..=dimensions + 2);
    let windows = Windows::random(g, &a, 2);
    let (channels, count, is_depthwise) = (a.shape[dimensions + 1], g.random.i64(1..=3), name.starts_with("depth"));
    let (weight_shape, outputs) = match is_depthwise {
        true => ([&windows.kernel[..], &[channels, count]].concat(), channels * count),
        false => ([&[count], &windows.kernel[..], &[channels]].concat(), count),
    };
    let (weights, wide, biases) = (g.fresh(a.element, &weight_shape), accumulator(a.element), g.one_of(&[outputs, 1]));
    let bias = g.fresh(wide, &[biases]);
    let (a_zero, weight_zero) = (g.zero_point(a.element), g.zero_point(a.element));
    let result = g.result(wide, &[&a.shape[..1], &windows.sizes, &[outputs]].concat(), |at| {
        let output = at[dimensions + 1];
        let mut sum = bias.at(&[output]);
        for tap in indices(&windows.kernel) {
            for channel in (0..channels).filter(|&channel| !is_depthwise || channel == output / count) {
                let index = if is_depthwise {
                    [&tap[..], &[channel, output % count]].concat()
                } else {
                    [&[output], &tap[..], &[channel]].concat()
                };
                let value = windows.under(&a, at, &tap, channel).map_or(0.0, |value| value - a_zero.data[0]);
                sum += value * (weights.at(&index) - weight_zero.data[0]);
            }
        }
        sum
    });
    let attributes = format!(
        "{}, dilation = array<i64: {}>, acc_type = {}",
        windows.attributes(),
        listed(&windows.dilation),
        wide.name()
    );
    g.op(name, &[&a, &weights, &bias, &a_zero, &weight_zero], &attributes, result);
}

fn transpose_convolve(g: &mut Graph) {
    let a = g.operand(&[F32, I8], 4..=4);
    let (kernel, stride, count) = (g.numbers(2, 1..=4), g.numbers(2, 1..=3), g.random.i64(1..=2));
    let pad: Vec<i64> = (0..4).map(|side| g.random.i64(if kernel[side / 2] > 2 { -1 } else { 0 }..=1)).collect();
    let [height, width] = [0, 1].map(|d| (a.shape[d + 1] - 1) * stride[d] + kernel[d] + pad[2 * d] + pad[2 * d + 1]);
    let (weights, wide) = (g.fresh(a.element, &[count, kernel[0], kernel[1], a.shape[3]]), accumulator(a.element));
    let bias = g.fresh(wide, &[count]);
    let (a_zero, weight_zero) = (g.zero_point(a.element), g.zero_point(a.element));
    let sources = indices(&a.shape[1..]);
    let result = g.result(wide, &[a.shape[0], height, width, count], |at| {
        let term = |source: &Vec<i64>| {
            let [y, x] = [0, 1].map(|d| at[d + 1] - pad[2 * d] - source[d] * stride[d]);
            let weight = weights.get(&[at[3], y, x, source[2]])? - weight_zero.data[0];
            Some((a.at(&[&at[..1], source].concat()) - a_zero.data[0]) * weight)
        };
        bias.at(&at[3..]) + sources.iter().filter_map(term).sum::<f64>()
    });
    let attributes = format!(
        "out_pad = array<i64: {}>, stride = array<i64: {}>, acc_type = {}",
        listed(&pad),
        listed(&stride),
        wide.name()
    );
    g.op("transpose_conv2d", &[&a, &weights, &bias, &a_zero, &weight_zero], &attributes, result);
}

fn pool(g: &mut Graph, is_max: bool) {
    let a = g.operand(&[F32, I8], 4..=4);
    let windows = Windows::random(g, &a, 1);
    let shape = [&a.shape[..1], &windows.sizes, &a.shape[3..]].concat();
    let attributes = format!("{}, kernel = array<i64: {}>", windows.attributes(), listed(&windows.kernel));
    let covered = |at: &[i64]| -> Vec<f64> {
        indices(&windows.kernel).iter().filter_map(|tap| windows.under(&a, at, tap, at[3])).collect()
    };
    if is_max {
        let result = g.result(a.element, &shape, |at| covered(at).into_iter().fold(f64::MIN, f64::max));
        return g.op("max_pool2d", &[&a], &attributes, result);
    }
    let (before, after) = (g.zero_point(a.element), g.zero_point(a.element));
    let result = g.result(a.element, &shape, |at| {
        let count = covered(at).len() as i64;
        let sum: f64 = covered(at).iter().map(|value| value - before.data[0]).sum();
        if a.element == F32 {
            return sum / count as f64;
        }
        let bits = i64::from(32 - (count as u32 - 1).leading_zeros());
        I8.saturate(apply_scale(sum as i64, (((1 << 30) + 1) << bits) / count, 30 + bits, false) as f64 + after.data[0])
    });
    g.rounded_op(
        "avg_pool2d",
        &[&a, &before, &after],
        &format!("{attributes}, acc_type = {}", accumulator(a.element).name()),
        result,
    );
}

fn resize(g: &mut Graph) {
    let (a, is_bilinear) = (g.operand(&[F32, I8], 4..=4), g.random.bool());
    let (mut scale, mut offset, mut border, mut shape) = (vec![], vec![], vec![], a.shape.clone());
    while let Some(&size) = a.shape[1..3].get(offset.len()) {
        let (numerator, denominator) = (g.random.i64(1..=4), g.random.i64(1..=3));
        let (before, after) = (g.random.i64(-numerator..numerator), g.random.i64(-1..numerator));
        let reach = (size - 1) * numerator - before + after;
        if reach >= 0 && reach % denominator == 0 {
            scale.extend([numerator, denominator]);
            offset.push(before);
            border.push(after);
            shape[offset.len()] = reach / denominator + 1;
        }
    }
    let operands = [&scale, &offset, &border].map(|entries| g.shape(entries));
    let result = g.result(if is_bilinear { accumulator(a.element) } else { a.element }, &shape, |at| {
        // Each neighbour along a dimension, with its weight out of the numerator.
        let [rows, columns] = [0, 1].map(|d| {
            let (position, unit) = (at[d + 1] * scale[2 * d + 1] + offset[d], scale[2 * d]);
            let (pixel, past) = (position.div_euclid(unit), position.rem_euclid(unit));
            let past = if is_bilinear { past } else { i64::from(2 * past >= unit) * unit };
            [(pixel, unit - past), (pixel + 1, past)].map(|(pixel, weight)| (pixel.max(0), weight as f64))
        });
        let pairs = rows.iter().flat_map(|row| columns.map(|column| (row, column)));
        let sum: f64 = pairs.map(|(row, column)| a.at(&[at[0], row.0, column.0, at[3]]) * row.1 * column.1).sum();
        if is_bilinear && a.element == I8 { sum } else { sum / (scale[0] * scale[2]) as f64 }
    });
    let mode = if is_bilinear { "mode = BILINEAR" } else { "mode = NEAREST_NEIGHBOR" };
    g.rounded_op("resize", &[&a, &operands[0], &operands[1], &operands[2]], mode, result);
}

fn fourier(g: &mut Graph) {
    let shape = [g.random.i64(1..=2), g.one_of(&[1, 2, 4]), g.one_of(&[1, 2, 8])];
    let (real, imaginary) = (g.fresh(F32, &shape), g.fresh(F32, &shape));
    let (is_real, is_inverse) = g.one_of(&[(true, false), (false, false), (false, true)]);
    let output = if is_real { with(&shape, 2, shape[2] / 2 + 1) } else { shape.to_vec() };
    let parts = [0, 1].map(|part| {
        g.result(F32, &output, |at| {
            let term = |source: &Vec<i64>| {
                let turns = (source[0] * at[1]) as f64 / shape[1] as f64 + (source[1] * at[2]) as f64 / shape[2] as f64;
                let (sine, cosine) = (turns * if is_inverse { TAU } else { -TAU }).sin_cos();
                let index = [at[0], source[0], source[1]];
                let (re, im) = (real.at(&index), if is_real { 0.0 } else { imaginary.at(&index) });
                [re * cosine - im * sine, re * sine + im * cosine][part]
            };
            indices(&shape[1..]).iter().map(term).sum()
        })
    });
    match is_real {
        true => g.emit("rfft2d", &[&real], "", &[&parts[0], &parts[1]]),
        false => g.emit("fft2d", &[&real, &imaginary], &format!("inverse = {is_inverse}"), &[&parts[0], &parts[1]]),
    }
}
