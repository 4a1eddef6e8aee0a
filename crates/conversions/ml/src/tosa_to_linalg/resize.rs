//! Resampling an image.

use mlirs::dialects::arith;
use mlirs::dialects::tosa::{ResizeMode, ResizeModeAttr};
use mlirs::{Attribute, DYNAMIC, Result, Type, ValueId};

use crate::common::Scalar;
use crate::sized::{Site, Size, convert, generate};
use crate::tosa_to_tensor::shape_operand;

/// Where an output pixel falls along one dimension of the input.
struct Sample<'b> {
    /// The pixels on either side.
    neighbours: [Scalar<'b>; 2],
    /// How far it is past the first, out of `unit`.
    fraction: Scalar<'b>,
    unit: Scalar<'b>,
}

impl<'b> Sample<'b> {
    fn nearest(&self) -> Scalar<'b> {
        (self.fraction * 2).ge(self.unit).select(self.neighbours[1], self.neighbours[0])
    }

    /// Integers stay multiplied by `unit`.
    fn interpolate(&self, value: impl Fn(Scalar<'b>) -> Scalar<'b>) -> Scalar<'b> {
        let [first, second] = self.neighbours.map(value);
        let [fraction, unit] = [self.fraction, self.unit].map(|part| convert(part, first.ty));
        if !first.is_float() {
            return first * (unit - fraction) + second * fraction;
        }
        let weight = fraction / unit;
        first * (-weight + 1.0) + second * weight
    }
}

pub(super) fn resize<'b>(site: &Site<'b>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let (input, element) = (site.tensor(0)?, site.element(0)?);
    let (scale, offset, border) = (shape_operand(site, 1)?, shape_operand(site, 2)?, shape_operand(site, 3)?);
    for &part in scale.iter().chain(&input.sizes[1..3]) {
        site.require_at_most(1.into(), part, "needs a scale and an image that are positive")?;
    }
    let mut sizes = input.sizes.clone();
    for at in 0..2 {
        let stated = site.result_types[0].shape().map_or(DYNAMIC, |shape| shape[at + 1]);
        sizes[at + 1] = match sizes[at + 1] {
            Size::Known(1) if stated != DYNAMIC => Size::Known(stated),
            size => ((size - 1) * scale[2 * at] - offset[at] + border[at]) / scale[2 * at + 1] + 1,
        };
    }
    let sample = |at: usize, index: Scalar<'b>| {
        let unit = scale[2 * at].value(b);
        let position = index * scale[2 * at + 1].value(b) + offset[at].value(b);
        let pixel = position.binary::<arith::FloorDivSIOp>(unit);
        let last = (input.sizes[at + 1] - 1).value(b);
        Sample {
            neighbours: [pixel, pixel + 1].map(|pixel| pixel.max(0).min(last)),
            fraction: position - pixel * unit,
            unit,
        }
    };
    let mode = site.attribute("mode").and_then(Attribute::downcast::<ResizeModeAttr>).map(ResizeModeAttr::value);
    let wide = if element.is_float() && element.bit_width() < Some(32) { Type::F32 } else { element };
    let resized = generate(b, &site.result_sizes(&sizes)?, element, |at| {
        let (row, column) = (sample(0, at[1]), sample(1, at[2]));
        let pixel = |y, x| convert(input.at(&[at[0], y, x, at[3]]), wide);
        let value = match mode {
            Some(ResizeMode::Bilinear) => row.interpolate(|y| column.interpolate(|x| pixel(y, x))),
            _ => pixel(row.nearest(), column.nearest()),
        };
        convert(value, element)
    });
    Ok(vec![resized.id])
}
