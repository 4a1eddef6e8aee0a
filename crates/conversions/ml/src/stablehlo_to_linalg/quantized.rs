//! Arithmetic on quantized tensors is that on the numbers which they stand for.

use mlirs::dialects::math;
use mlirs::dialects::quant::{Granularity, UniformType};
use mlirs::interfaces::affine::{Expr, constant, dim};
use mlirs::{Attribute, Float, Type};

use super::elements::{computed, convert, held};
use super::nest::map;
use super::tensor::{Tensor, context};
use crate::common::{Scalar, tensor_type};

pub(super) fn expressed(element: Type) -> Type {
    element.downcast::<UniformType>().map_or(element, |ty| ty.expressed_type())
}

/// The scale and the zero point of each element of `like`, in the type that they are computed in.
fn parameters<'b>(like: &Tensor<'b>, ty: UniformType) -> [Tensor<'b>; 2] {
    let element = computed(ty.expressed_type());
    let table = |numbers: Vec<f64>| {
        let format = element.float_format().expect("a quantized type stands for floats");
        let values: Vec<Attribute> = numbers.iter().map(|&it| Attribute::float(Float::from_f64(format, it))).collect();
        let flat = Attribute::dense(&context(like.b), tensor_type(&[values.len() as i64], element), &values);
        let flat = flat.ok().and_then(|flat| Tensor::constant(like.b, flat, element)).expect("the floats fill it");
        match ty.granularity() {
            Granularity::PerTensor => flat.reshape(&[]),
            Granularity::PerAxis(axis) => flat.broadcast(&like.shape, &[axis as usize]),
            Granularity::SubChannel => {
                let mut subscripts = vec![constant(0); like.rank()];
                for (&at, &size) in ty.quantized_dimensions().iter().zip(ty.block_sizes()) {
                    subscripts[at as usize] = dim(at as usize).floor_div(constant(size));
                }
                flat.reshape(ty.scale_shape()).read(&like.shape, subscripts)
            }
        }
    };
    [table(ty.scales().collect()), table(ty.zero_points().iter().map(|&point| point as f64).collect())]
}

pub(super) fn dequantize<'b>(tensor: &Tensor<'b>) -> Tensor<'b> {
    let Some(ty) = tensor.element.downcast::<UniformType>() else { return tensor.clone() };
    let [scale, zero] = &parameters(tensor, ty);
    map(&[tensor, scale, zero], ty.expressed_type(), |x| {
        convert((x[0].to_float(scale.element) - x[2]) * x[1], scale.element, ty.expressed_type())
    })
}

/// `tensor` with elements of `element`, if that is quantized.
pub(super) fn quantize<'b>(tensor: Tensor<'b>, element: Type) -> Tensor<'b> {
    let Some(ty) = element.downcast::<UniformType>() else { return tensor };
    let [scale, zero] = &parameters(&tensor, ty);
    let storage = ty.storage();
    map(&[&tensor, scale, zero], element, |x| {
        let steps: Scalar<'b> = convert(x[0], tensor.element, scale.element) / x[1] + x[2];
        let steps = steps.max(storage.min as f64).min(storage.max as f64).unary::<math::RoundEvenOp>();
        convert(steps, scale.element, held(element))
    })
}
