//! The window that a convolution or a pooling slides along each dimension.

use mlirs::{Attribute, DYNAMIC, DenseArray, Op, Result};

use crate::stablehlo::checks::{check_length, list, require, shape_of_attribute, size};
use crate::stablehlo::integers;
use crate::stablehlo::types::Dim;

/// A list that is left out, or empty, has its default for every dimension.
#[derive(Default)]
pub(super) struct Window {
    pub sizes: Vec<i64>,
    pub strides: Option<DenseArray<'static>>,
    /// Before and after each dimension in turn.
    pub padding: Vec<i64>,
    pub base_dilations: Option<DenseArray<'static>>,
    pub dilations: Option<DenseArray<'static>>,
}

/// The amounts in a `padding` attribute.
pub(super) fn padding_amounts(op: Op<'_>, padding: Option<Attribute>) -> Result<Vec<i64>> {
    let Some(padding) = padding else { return Ok(Vec::new()) };
    let shape = shape_of_attribute(padding);
    let amounts = integers(padding).filter(|_| matches!(shape, [_, 2]));
    amounts.ok_or_else(|| {
        op.error(format_args!("expects the shape of padding-attribute to be {{N, 2}}, but got {shape:?}"))
    })
}

impl Window {
    fn factors(&self, op: Op<'_>, name: &str, given: Option<DenseArray<'_>>) -> Result<Vec<i64>> {
        let Some(factors) = given.filter(|given| !given.is_empty()).map(list) else {
            return Ok(vec![1; self.sizes.len()]);
        };
        check_length(op, name, factors.len(), self.sizes.len())?;
        require!(op, factors.iter().all(|&factor| factor > 0), "expects positive {name}, but got {factors:?}");
        Ok(factors)
    }

    /// How many places the window has along each of `base`.
    pub fn places(&self, op: Op<'_>, base: &[Dim]) -> Result<Vec<Dim>> {
        check_length(op, "window-dimensions", self.sizes.len(), base.len())?;
        let strides = self.factors(op, "window-strides", self.strides)?;
        let base_dilations = self.factors(op, "base-dilation factors", self.base_dilations)?;
        let dilations = self.factors(op, "window-dilation factors", self.dilations)?;
        if !self.padding.is_empty() {
            check_length(op, "padding-entries", self.padding.len() / 2, base.len())?;
        }
        let dilated =
            |size: i64, factor: i64| if size == 0 { 0 } else { i128::from(size - 1) * i128::from(factor) + 1 };
        let mut places = Vec::new();
        for (axis, (dim, &window)) in base.iter().zip(&self.sizes).enumerate() {
            if window == DYNAMIC {
                places.push(Dim::UNKNOWN);
                continue;
            }
            require!(
                op,
                window > 0,
                "expects window to have positive value for {axis}-th window dimension, but got {window}"
            );
            let padding: i128 = self.padding.iter().skip(2 * axis).take(2).map(|&amount| i128::from(amount)).sum();
            places.push(dim.map(|base| {
                let slack = dilated(base, base_dilations[axis]) + padding - dilated(window, dilations[axis]);
                size(op, if slack < 0 { 0 } else { slack / i128::from(strides[axis]) + 1 })
            })?);
        }
        Ok(places)
    }
}
