//! Elementwise ops, and those that change the type of elements.

use std::cmp::Ordering;

use mlirs::pass::constant_value;
use mlirs::{DYNAMIC, Op, Result, Value, Verify};

use super::super::query::{are_compatible, differ, element_of, shape_of};
use super::super::*;
use super::*;
use crate::elements::is_unsigned;

impl Verify for ClampOp<'_> {
    fn verify(self) -> Result {
        let element = storage_type(self.input().ty());
        ensure!(self, element == storage_type(self.output().ty()), "input/output element types are incompatible.");
        let (min, max) = (self.min_val(), self.max_val());
        ensure!(
            self,
            min.ty() == Some(element) && max.ty() == Some(element),
            "min/max attributes types are incompatible with input/output element types."
        );
        let order = match (min.as_wide_int(), max.as_wide_int()) {
            (Some(min), Some(max)) if is_unsigned(element) => Some(min.unsigned_cmp(&max)),
            (Some(min), Some(max)) => Some(min.signed_cmp(&max)),
            _ => min.as_float().zip(max.as_float()).and_then(|(min, max)| min.compare(max)),
        };
        ensure!(self, order.is_some(), "min/max attributes should not be 'NaN', got min_val={min}, max_val={max}");
        ensure!(
            self,
            order != Some(Ordering::Greater),
            "expected min_val <= max_val, got min_val={min}, max_val={max}"
        );
        Ok(())
    }
}

impl Verify for NegateOp<'_> {
    fn verify(self) -> Result {
        let (op, input, output) = (*self, self.input1(), self.output());
        verify_same_elements(op, input, output)?;
        ensure!(op, are_compatible(shape_of(input), shape_of(output)), "requires the same shape for input1 and output");
        verify_zero_point_type(op, "input1", input, self.input1_zp())?;
        verify_zero_point_type(op, "output", output, self.output_zp())?;
        verify_zero_point(op, "input1", self.input1_zp())?;
        verify_zero_point(op, "output", self.output_zp())
    }
}

impl Verify for MulOp<'_> {
    fn verify(self) -> Result {
        let (left, right, output) = (self.input1(), self.input2(), self.output());
        let element = element_of(output);
        if let Some(width) = element.integer_width() {
            let factor = element_of(left);
            ensure!(
                self,
                factor.is_integer() && factor == element_of(right),
                "requires the same element type for all operands"
            );
            ensure!(self, factor.integer_width() <= Some(width), "invalid data type size for operands or result");
        } else {
            let are_alike = element_of(left) == element && element_of(right) == element;
            ensure!(self, are_alike, "requires the same element type for all operands and results");
            let shift = constant_value(self.shift()).and_then(|shift| shift.as_dense()?.get(0)?.as_i64());
            ensure!(self, shift.unwrap_or(0) == 0, "require shift to be 0 for float type");
        }
        if let (Some(a), Some(b)) = (shape_of(left), shape_of(right)) {
            ensure!(
                self,
                a.len() == b.len(),
                "a and b operands don't have matching ranks, got {} and {}",
                a.len(),
                b.len()
            );
            ensure!(
                self,
                a.iter().zip(b).all(|(&a, &b)| a == 1 || b == 1 || !differ(a, b)),
                "a and b operands don't have broadcast-compatible shapes, got '{}' and '{}'",
                left.ty(),
                right.ty()
            );
        }
        for (name, operand) in [("a", left), ("b", right)] {
            if let (Some(result), Some(own)) = (rank_of(output), rank_of(operand)) {
                ensure!(self, result == own, "result type has different rank than {name}, got {result} vs {own}");
            }
        }
        Ok(())
    }
}

impl Verify for SelectOp<'_> {
    fn verify(self) -> Result {
        verify_same_elements(*self, self.input2(), self.output())?;
        verify_same_elements(*self, self.input3(), self.output())
    }
}

impl Verify for TableOp<'_> {
    fn verify(self) -> Result {
        let (Some(input), Some(output)) = (shape_of(self.input1()), shape_of(self.output())) else { return Ok(()) };
        ensure!(self, input.len() == output.len(), "expected input tensor rank to equal result tensor rank");
        for (at, (&input, &output)) in input.iter().zip(output).enumerate() {
            let agrees = output == DYNAMIC || input == output;
            ensure!(self, agrees, "dim(result, {at}) = {output} doesn't match dim(input, {at}) = {input}");
        }
        Ok(())
    }
}

fn verify_rescale_zero_point(op: Op<'_>, name: &str, point: Value<'_>, is_unsigned: bool) -> Result {
    let element = element_of(point);
    let Some(mut value) = zero_point(point).filter(|&value| value != 0 && !is_integer(element, 8)) else {
        return Ok(());
    };
    if let Some(width) = element.integer_width().filter(|&width| is_unsigned && width < 63) {
        value &= (1 << width) - 1;
    }
    ensure!(op, is_unsigned && is_integer(element, 16), "expect {name}_zp of 0, got {value}");
    ensure!(op, value == 32768, "expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {value}");
    Ok(())
}

impl Verify for RescaleOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        for (name, tensor) in [("input", self.input()), ("output", self.output())] {
            let element = storage_type(tensor.ty());
            ensure!(op, element.is_integer(), "expect {name} to have integer element type, got '{element}'");
        }
        for (name, tensor, point) in
            [("input", self.input(), self.input_zp()), ("output", self.output(), self.output_zp())]
        {
            let (wanted, given) = (storage_type(tensor.ty()), storage_type(point.ty()));
            ensure!(
                op,
                wanted.integer_width() == given.integer_width(),
                "expected {name} and {name}_zp to both be integer of the same bitwidth, but got '{wanted}' vs. '{given}'"
            );
        }
        verify_rescale_zero_point(op, "input", self.input_zp(), self.input_unsigned())?;
        verify_rescale_zero_point(op, "output", self.output_zp(), self.output_unsigned())?;
        let (multiplier, scale32) = (element_of(self.multiplier()), self.scale32());
        let width = if scale32 { 32 } else { 16 };
        ensure!(
            op,
            is_integer(multiplier, width),
            "expect i{width} element type for multiplier for scale32={scale32}, got '{multiplier}'"
        );

        let Some(shape) = shape_of(self.input()) else { return Ok(()) };
        let channels = if self.per_channel() { shape.last().copied() } else { Some(1) };
        let Some(channels) = channels else {
            return Err(op.error("requires input to be at least rank 1 when per_channel is true, but got rank 0"));
        };
        for (name, list) in [("multiplier", self.multiplier()), ("shift", self.shift())] {
            let length = query::size_of(list, 0);
            let fits = length == DYNAMIC || length == channels;
            ensure!(op, fits, "expect shape of {{ {channels} }} for {name} input, got {{ {length} }}");
        }
        Ok(())
    }
}

/// `data` is `input_data` or `output_data`, as `side` says, and `scale` has an element for each of its blocks.
fn verify_blocks(op: Op<'_>, side: &str, data: Value<'_>, scale: Value<'_>, block: i64) -> Result {
    let (input, output) = (op.operand(0), op.result(0));
    ensure!(
        op,
        are_compatible(shape_of(input), shape_of(output)),
        "require compatible shapes for input_data ('{}') and output_data ('{}')",
        input.ty(),
        output.ty()
    );
    if let Some(&last) = shape_of(input).and_then(<[i64]>::last).filter(|&&last| last != DYNAMIC) {
        ensure!(
            op,
            last % block == 0,
            "expect last dimension of input_data ({last}) to be divisible by block_size ({block})"
        );
    }
    let split = |value: Value<'_>| shape_of(value)?.split_last();
    let (Some((&length, outer)), Some((&count, scale_outer))) = (split(data), split(scale)) else { return Ok(()) };
    ensure!(
        op,
        are_compatible(Some(outer), Some(scale_outer)),
        "require compatible shapes for {side}_data ('{}') and {side}_scale ('{}') except for the last dimension",
        data.ty(),
        scale.ty()
    );
    ensure!(
        op,
        length == DYNAMIC || !differ(count, length / block),
        "expect last dimension of {side}_scale ({count}) to be equal to last dimension of {side}_data / block_size ({})",
        length / block
    );
    Ok(())
}

impl Verify for CastFromBlockScaledOp<'_> {
    fn verify(self) -> Result {
        verify_blocks(*self, "input", self.input_data(), self.input_scale(), self.block_size().value() as i64)
    }
}

impl Verify for CastToBlockScaledOp<'_> {
    fn verify(self) -> Result {
        verify_blocks(*self, "output", self.output_data(), self.output_scale(), self.block_size().value() as i64)
    }
}
