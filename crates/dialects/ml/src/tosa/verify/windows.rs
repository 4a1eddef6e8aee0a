//! Convolutions, pooling and resizing.

use mlirs::{DYNAMIC, FloatFormat, Op, Result, Type, Verify};

use super::super::query::{differ, known, listed, numbers, shape_of, size_of};
use super::super::*;
use super::*;

/// What messages call each spatial dimension: its size, its axis and its two ends.
const NAMES: [[&str; 4]; 3] =
    [["depth", "d", "front", "back"], ["height", "y", "top", "bottom"], ["width", "x", "left", "right"]];

verifiers! {
    Conv2DOp | Conv3DOp | DepthwiseConv2DOp => verify_convolution,
}

fn array(op: Op<'_>, name: &str) -> Vec<i64> {
    op.attribute(name).and_then(|array| array.as_dense_array()).map(numbers).unwrap_or_default()
}

fn verify_at_least(op: Op<'_>, attribute: &str, what: &str, least: i64) -> Result {
    let values = array(op, attribute);
    ensure!(
        op,
        values.iter().all(|&value| value >= least),
        "expect all {what} values to be >= {least}, got {}",
        listed(&values)
    );
    Ok(())
}

fn is_f8(ty: Type) -> bool {
    matches!(ty.float_format(), Some(FloatFormat::F8E5M2 | FloatFormat::F8E4M3FN))
}

fn verify_float_accumulator(op: Op<'_>, input: Type, accumulator: Type) -> Result {
    let is_wide = accumulator == Type::F32;
    ensure!(
        op,
        input != Type::F16 || is_wide || accumulator == Type::F16,
        "accumulator type for f16 tensor is not f16/f32"
    );
    ensure!(op, input != Type::BF16 && input != Type::F32 || is_wide, "accumulator type for {input} tensor is not f32");
    Ok(())
}

fn verify_convolution_types(op: Op<'_>) -> Result {
    let [input, weight, bias] = [0, 1, 2].map(|at| storage_type(op.operand(at).ty()));
    let result = storage_type(op.result(0).ty());
    ensure!(
        op,
        !bias.is_float() || !result.is_float() || bias == result,
        "expect both bias and result to have same element type, got '{bias}' and '{result}'"
    );
    ensure!(
        op,
        !is_f8(input) && !is_f8(weight) || input == weight,
        "expect both input and weight to have same element type, got '{input}' and '{weight}'"
    );
    ensure!(
        op,
        input.is_float() == weight.is_float(),
        "expect both input and weight to be float or not together, got '{input}' and '{weight}'"
    );
    verify_zero_point_type(op, "input", op.operand(0), op.operand(3))?;
    verify_zero_point_type(op, "weight", op.operand(1), op.operand(4))?;
    verify_zero_point(op, "input", op.operand(3))?;
    verify_zero_point(op, "weight", op.operand(4))?;

    let accumulator = op.attribute("acc_type").and_then(|ty| ty.as_type()).unwrap_or(Type::NONE);
    ensure!(op, !is_integer(input, 8) || is_integer(accumulator, 32), "accumulator type for i8 tensor is not i32");
    ensure!(op, !is_integer(input, 16) || is_integer(accumulator, 48), "accumulator type for i16 tensor is not i48");
    let needs_half = matches!(input.float_format(), Some(FloatFormat::F8E5M2 | FloatFormat::F8E4M3));
    ensure!(op, !needs_half || accumulator == Type::F16, "accumulator type for f8 tensor is not f16");
    verify_float_accumulator(op, input, accumulator)
}

fn verify_count(op: Op<'_>, name: &str, calculated: i128, stated: i64) -> Result {
    let agrees = known(stated).is_none_or(|stated| stated == calculated);
    ensure!(op, agrees, "calculated output {name} did not match expected: calculated={calculated}, expected={stated}");
    Ok(())
}

fn verify_bias(op: Op<'_>) -> Result {
    let Some(&channels) = shape_of(op.result(0)).and_then(<[i64]>::last) else { return Ok(()) };
    let bias = size_of(op.operand(2), 0);
    let fits = bias == 1 || !differ(bias, channels);
    ensure!(op, fits, "bias channels expected to be equal to output channels ({channels}) or 1, got {bias}");
    Ok(())
}

fn verify_convolution(op: Op<'_>) -> Result {
    verify_convolution_types(op)?;
    verify_at_least(op, "pad", "padding", 0)?;
    verify_at_least(op, "stride", "stride", 1)?;
    verify_at_least(op, "dilation", "dilation", 1)?;
    let Some(output) = shape_of(op.result(0)) else { return Ok(()) };
    let first_kernel = usize::from(!op.is::<DepthwiseConv2DOp>());
    for (at, [name, axis, start, end]) in NAMES[5 - output.len()..].iter().enumerate() {
        let input = size_of(op.operand(0), at + 1);
        let kernel = size_of(op.operand(1), at + first_kernel);
        let Some(window) = Window::of(op, at) else { continue };
        let Some(travel) = window.travel(input, kernel) else { continue };
        let Window { before, after, stride, dilation } = window;
        ensure!(
            op,
            travel % i128::from(stride) == 0,
            "expected input_{name} - 1 + pad_{start} + pad_{end} - (kernel_{name} - 1) * dilation_{axis} to be wholly \
             divisible by stride_{axis}, got ({input} - 1 + {before} + {after} - ({kernel} - 1) * {dilation}) / {stride}"
        );
        verify_count(op, name, travel / i128::from(stride) + 1, output[at + 1])?;
    }
    verify_bias(op)
}

impl Verify for TransposeConv2DOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_convolution_types(op)?;
        let strides = numbers(self.stride());
        ensure!(
            op,
            strides.iter().all(|&stride| stride >= 1),
            "expect all stride values to be >= 1, got [{}]",
            listed(&strides)
        );
        let windows = || (0..2).filter_map(|at| Some((at, Window::of(op, at)?, ["H", "W"][at], NAMES[at + 1])));
        for (at, window, letter, [_, _, start, end]) in windows() {
            let kernel = size_of(self.weight(), at + 1);
            for (side, padding) in [(start, window.before), (end, window.after)] {
                ensure!(
                    op,
                    kernel == DYNAMIC || padding > -kernel,
                    "expected out_pad_{side} > -K{letter}, but got: out_pad_{side}={padding} and K{letter}={kernel}"
                );
            }
        }
        for (at, window, letter, [_, axis, start, end]) in windows() {
            let [input, kernel, output] =
                [self.input(), self.weight(), self.output()].map(|value| size_of(value, at + 1));
            let Window { before, after, stride, .. } = window;
            ensure!(
                op,
                window.spread(input, kernel).zip(known(output)).is_none_or(|(spread, output)| spread == output),
                "dimension mismatch: expected O{letter} == (I{letter} - 1) * stride_{axis} + out_pad_{start} + \
                 out_pad_{end} + K{letter}, but got {output} != ({input} - 1) * {stride} + {before} + {after} + {kernel}"
            );
        }
        verify_bias(op)
    }
}

fn verify_pooling(op: Op<'_>) -> Result {
    verify_at_least(op, "kernel", "kernel", 1)?;
    verify_at_least(op, "stride", "stride", 1)?;
    verify_at_least(op, "pad", "padding", 0)?;
    let kernel = array(op, "kernel");
    let windows = || (0..2).filter_map(|at| Some((at, Window::of(op, at)?, kernel[at], NAMES[at + 1])));
    for (_, Window { before, after, .. }, kernel, [name, axis, start, end]) in windows().rev() {
        ensure!(
            op,
            before < kernel && after < kernel,
            "expected {start}/{end} padding to be less than the {name} of the kernel, got pad_{start}={before}, \
             pad_{end}={after}, kernel_{axis}={kernel}"
        );
    }
    let Some(output) = shape_of(op.result(0)) else { return Ok(()) };
    for (at, window, kernel, [name, axis, start, end]) in windows() {
        let input = size_of(op.operand(0), at + 1);
        let Some(travel) = window.travel(input, kernel) else { continue };
        let Window { before, after, stride, .. } = window;
        ensure!(
            op,
            travel % i128::from(stride) == 0,
            "expected input_{name} + pad_{start} + pad_{end} - kernel_{axis} to be wholly divisible by stride_{axis}, \
             got ({input} + {before} + {after} - {kernel}) / {stride}"
        );
        verify_count(op, name, travel / i128::from(stride) + 1, output[at + 1])?;
    }
    Ok(())
}

impl Verify for AvgPool2dOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_pooling(op)?;
        let input = storage_type(self.input().ty());
        ensure!(
            op,
            !input.is_integer() || is_integer(self.acc_type(), 32),
            "accumulator type for integer tensor is not i32"
        );
        verify_float_accumulator(op, input, self.acc_type())?;
        verify_zero_point_type(op, "input", self.input(), self.input_zp())?;
        verify_zero_point_type(op, "output", self.output(), self.output_zp())?;
        verify_zero_point(op, "input", self.input_zp())?;
        verify_zero_point(op, "output", self.output_zp())
    }
}

impl Verify for MaxPool2dOp<'_> {
    fn verify(self) -> Result {
        verify_same_elements(*self, self.input(), self.output())?;
        verify_pooling(*self)
    }
}

impl Verify for ResizeOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_shape_operands(op)?;
        let list = |value, length: usize| constant_integers(value).filter(|list| list.len() == length);
        let (Some(scale), Some(offset), Some(border)) =
            (list(self.scale(), 4), list(self.offset(), 2), list(self.border(), 2))
        else {
            return Ok(());
        };
        ensure!(op, scale.iter().all(|&part| part > 0), "expect all scale values to be > 0, got {}", listed(&scale));
        let Some(output) = shape_of(self.output()) else { return Ok(()) };
        for (at, [name, axis, ..]) in NAMES[1..].iter().enumerate() {
            // One pixel may be stretched over any size.
            let Some(input) = known(size_of(self.input(), at + 1)).filter(|&size| size != 1) else { continue };
            let [numerator, denominator, offset, border] =
                [scale[2 * at], scale[2 * at + 1], offset[at], border[at]].map(i128::from);
            let reach = (input - 1) * numerator - offset + border;
            ensure!(
                op,
                reach % denominator == 0,
                "expected (input_{name} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to be wholly divisible by \
                 scale_{axis}_d, got (({input} - 1) * {numerator} - {offset} + {border}) / {denominator}"
            );
            verify_count(op, name, reach / denominator + 1, output[at + 1])?;
        }
        Ok(())
    }
}
