//! A cast's quantized type must suit the other side's elements, and the shape that holds it.

use mlirs::{DYNAMIC, Op, Result, Type, Verify};

use super::{
    DequantizeCastOp, Granularity, QuantizeCastOp, Storage, StorageCastOp, UniformType, expressed_type, is_quantized,
};

fn verify_expressed(op: Op<'_>, quantized: Type, real: Type) -> Result {
    if expressed_type(quantized.element_type_or_self()) != Some(real.element_type_or_self()) {
        return Err(op.location().error("expressed type in quantized type expected to match float type"));
    }
    verify_container(quantized).map_err(|message| op.location().error(message))
}

fn verify_container(container: Type) -> Result<(), String> {
    let Some(uniform) = container.element_type_or_self().downcast::<UniformType>() else { return Ok(()) };
    match uniform.granularity() {
        Granularity::PerTensor => Ok(()),
        Granularity::PerAxis(_) if !container.is_tensor() => {
            Err("scalar types may not use per-axis quantization".into())
        }
        Granularity::PerAxis(axis) => match container.shape().map(|shape| shape.get(axis as usize)) {
            Some(None) => Err("quantized dimension must be less than tensor rank".into()),
            Some(Some(&size)) if size != DYNAMIC && size != uniform.scales().len() as i64 => {
                Err("quantized dimension size does not match number of scales".into())
            }
            _ => Ok(()),
        },
        Granularity::SubChannel if !container.is_tensor() => {
            Err("scalar types may not use sub-channel quantization".into())
        }
        Granularity::SubChannel => verify_blocks(
            uniform,
            container.shape().ok_or("tensor containing the sub-channel quantized type must be ranked")?,
        ),
    }
}

fn verify_blocks(uniform: UniformType, shape: &[i64]) -> Result<(), String> {
    let rank = shape.len();
    let mut block_counts = vec![1; rank];
    for (&axis, &block) in uniform.quantized_dimensions().iter().zip(uniform.block_sizes()) {
        let Some(&size) = shape.get(axis as usize) else {
            return Err(format!("quantized dimension {axis} must be less than tensor rank {rank}"));
        };
        if size != DYNAMIC && size % block != 0 {
            return Err(format!(
                "tensor dimension size {size} at axis {axis} must be divisible by the corresponding block size {block}"
            ));
        }
        block_counts[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    if shape.contains(&0) {
        return Err("tensor dimension size of zero is not allowed with sub-channel quantization".into());
    }
    let scales = uniform.scale_shape();
    if scales.len() != rank {
        return Err(format!("Rank of scales {} must match the rank of the tensor {rank}", scales.len()));
    }
    for (axis, (&count, &size)) in block_counts.iter().zip(scales).enumerate() {
        if count != DYNAMIC && count != size {
            return Err(format!(
                "dimension size {count} of scales tensor at axis {axis} should match (tensor dimension at axis / block \
                 sizes at axis) = {count}"
            ));
        }
    }
    Ok(())
}

impl Verify for DequantizeCastOp<'_> {
    fn verify(self) -> Result {
        verify_expressed(*self, self.input().ty(), self.result().ty())
    }
}

impl Verify for QuantizeCastOp<'_> {
    fn verify(self) -> Result {
        verify_expressed(*self, self.result().ty(), self.input().ty())
    }
}

impl Verify for StorageCastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.input().ty(), self.result().ty());
        let (quantized, integer) = if is_quantized(from.element_type_or_self()) { (from, to) } else { (to, from) };
        let storage = Storage::of(quantized.element_type_or_self());
        if storage.map(|storage| storage.ty) != Some(integer.element_type_or_self()) {
            return Err(self.location().error("storage type in quantized type expected to match integer type"));
        }
        verify_container(quantized).map_err(|message| self.location().error(message))
    }
}
