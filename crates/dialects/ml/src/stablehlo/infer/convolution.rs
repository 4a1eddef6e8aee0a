//! Convolutions.

use mlirs::{Attribute, DYNAMIC, Op, Result, Type};

use super::windows::{Window, padding_amounts};
use super::{Infer, check_precisions};
use crate::stablehlo::checks::*;
use crate::stablehlo::quantization::check_product;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

/// What `convolution` and `dynamic_conv` have in common.
struct Convolution<'a> {
    op: Op<'a>,
    numbers: ConvDimensionNumbersAttr,
    feature_groups: i64,
    batch_groups: i64,
    reversal: Option<Attribute>,
    precisions: Option<&'static [Attribute]>,
    /// Without its sizes.
    window: Window,
}

macro_rules! convolution {
    ($op:ident, $padding:expr) => {
        Convolution {
            op: *$op,
            numbers: $op.dimension_numbers(),
            feature_groups: $op.feature_group_count(),
            batch_groups: $op.batch_group_count(),
            reversal: $op.window_reversal(),
            precisions: $op.precision_config(),
            window: Window {
                sizes: Vec::new(),
                strides: $op.window_strides(),
                padding: $padding,
                base_dilations: $op.lhs_dilation(),
                dilations: $op.rhs_dilation(),
            },
        }
    };
}

impl Convolution<'_> {
    fn check_elements(&self, lhs: Type, rhs: Type, result: Type) -> Result {
        let op = self.op;
        let is_small_float = |ty: Type| element(ty).is_float() && element_width(ty) <= 8;
        require!(
            op,
            element(lhs) == element(rhs) || quantized(rhs).is_some() || is_small_float(lhs) && is_small_float(rhs),
            "expects lhs and rhs to have compatible element type. Got: '{}' and '{}'",
            element(lhs),
            element(rhs)
        );
        let features = [self.numbers.kernel_output_feature_dimension(), self.numbers.output_feature_dimension()];
        for (ty, feature) in [rhs, result].into_iter().zip(features) {
            require!(
                op,
                quantized_axis(ty).is_none_or(|axis| axis == feature),
                "expects the quantization dimension of '{ty}' to be its output feature dimension"
            );
        }
        check_product(op, lhs, rhs, result)
    }

    fn check_groups(&self, batch: i64, features: i64, kernel_inputs: i64, kernel_outputs: i64) -> Result {
        let Self { op, feature_groups, batch_groups, .. } = *self;
        require!(
            op,
            feature_groups == 1 || batch_groups == 1,
            "expects batch_group_count and feature_group_count not to be both greater than 1. Got {batch_groups} and \
             {feature_groups} resp."
        );
        for (what, size, name, count) in [
            ("input batch", batch, "batch_group_count", batch_groups),
            ("input feature", features, "feature_group_count", feature_groups),
            ("kernel output feature", kernel_outputs, "batch_group_count", batch_groups),
            ("kernel output feature", kernel_outputs, "feature_group_count", feature_groups),
        ] {
            require!(
                op,
                size == DYNAMIC || size % count == 0,
                "expects {what} dimension ({size}) to be divisible by {name}. Got {name} = {count}."
            );
        }
        require!(
            op,
            features == DYNAMIC || sizes_agree(features / feature_groups, kernel_inputs),
            "expects input feature dimension ({features}) / feature_group_count = kernel input feature dimension \
             ({kernel_inputs}). Got feature_group_count = {feature_groups}."
        );
        Ok(())
    }

    fn infer(mut self, is_padding_known: bool) -> Result<Vec<Type>> {
        let op = self.op;
        let (lhs, rhs, result) = (op.operand(0).ty(), op.operand(1).ty(), op.result(0).ty());
        require!(
            op,
            rank(lhs) == rank(rhs),
            "expects convolution arguments to have same number of dimensions. Got: '{lhs}' and '{rhs}'."
        );
        let layouts = self.numbers.layouts();
        for (name, layout) in ["input", "kernel", "output"].into_iter().zip(&layouts) {
            let name = format!("{name} dimension-numbers");
            check_length(op, &name, layout.len(), rank(lhs))?;
            axis_set(op, &name, layout, rank(lhs))?;
        }
        let by_role = |ty: Type, layout: &[i64]| -> Vec<Dim> {
            let dims = dims(ty);
            layout.iter().map(|&axis| dims[axis as usize]).collect()
        };
        let (input, kernel) = (by_role(lhs, &layouts[0]), by_role(rhs, &layouts[1]));
        self.check_elements(lhs, rhs, result)?;
        self.check_groups(input[0].size, input[1].size, kernel[0].size, kernel[1].size)?;
        check_precisions(op, self.precisions)?;
        if let Some(flags) = self.reversal.and_then(Attribute::as_dense_array).filter(|flags| !flags.is_empty()) {
            check_length(op, "window-reversal", flags.len(), input.len() - 2)?;
        }
        self.window.sizes = kernel[2..].iter().map(|dim| dim.size).collect();
        let mut places = self.window.places(op, &input[2..])?;
        if !is_padding_known {
            places.fill(Dim::UNKNOWN);
        }
        let batch = input[0].map(|size| Ok(size / self.batch_groups))?;
        let mut output = vec![Dim::UNKNOWN; input.len()];
        for (&axis, dim) in layouts[2].iter().zip([batch, kernel[1]].into_iter().chain(places)) {
            output[axis as usize] = dim;
        }
        Ok(vec![tensor(&output, element(result))?])
    }
}

impl Infer for ConvolutionOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        convolution!(self, padding_amounts(*self, self.padding())?).infer(true)
    }
}

impl Infer for DynamicConvOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let expected = [self.dimension_numbers().input_spatial_dimensions().len() as i64, 2];
        let given = shape(self.padding().ty());
        require!(self, given == expected, "expects padding to be of shape {expected:?}, but got {given:?}");
        let padding = constant_integers(self.padding());
        let is_padding_known = padding.is_some();
        convolution!(self, padding.unwrap_or_default()).infer(is_padding_known)
    }
}
