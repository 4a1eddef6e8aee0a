//! `--lower-quant-ops`: quantizing and dequantizing become arithmetic on the stored integers.

mod storage;

use mlirs::dialects::arith;
use mlirs::dialects::quant::{DequantizeCastOp, Granularity, QuantizeCastOp, StorageCastOp, UniformType};
use mlirs::dialects::tosa::storage_type;
use mlirs::{Attribute, Float, Module, OpId, Result, Type, ValueId};
pub(crate) use storage::use_storage_types;

use crate::common::{Scalar, loop_index};
use crate::sized::{self, Site, Size, Tensor, convert, rules};

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let rules = rules! {
        DequantizeCastOp => dequantize,
        QuantizeCastOp => quantize,
        StorageCastOp => |site| Ok(site.operands.clone()),
    };
    sized::lower(module, root, rules)
}

fn uniform(site: &Site<'_>, ty: Type) -> Result<UniformType> {
    ty.element_type_or_self().downcast().ok_or_else(|| site.unsupported(ty.element_type_or_self()))
}

/// Floats narrower than this cannot hold every stored integer.
fn working_type(ty: UniformType) -> Type {
    if ty.expressed_type().bit_width() < Some(32) { Type::F32 } else { ty.expressed_type() }
}

/// The dimensions that choose a scale: each with the size of a block, and the number of blocks.
fn blocks(ty: UniformType) -> Vec<(usize, i64, i64)> {
    if let Granularity::PerAxis(axis) = ty.granularity() {
        return vec![(axis as usize, 1, ty.scales().len() as i64)];
    }
    let sizes = ty.quantized_dimensions().iter().zip(ty.block_sizes());
    let mut blocks: Vec<_> =
        sizes.map(|(&axis, &size)| (axis as usize, size, ty.scale_shape()[axis as usize])).collect();
    blocks.sort_unstable();
    blocks.dedup_by_key(|block| block.0);
    blocks
}

/// Applies `body` to each element of the operand, with its scale and zero point as floats.
fn each_element<'b>(
    site: &Site<'b>,
    ty: UniformType,
    body: impl FnOnce(Scalar<'b>, Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Result<Vec<ValueId>> {
    let b = site.b;
    let float = working_type(ty);
    let lists: [Vec<f64>; 2] = [ty.scales().collect(), ty.zero_points().iter().map(|&point| point as f64).collect()];
    let first = || lists.each_ref().map(|list| Scalar::number(b, float, list[0]));
    if !site.result_types[0].is_tensor() {
        let [scale, zero_point] = first();
        let element = site.read(|op| storage_type(op.operand(0).ty()));
        return Ok(vec![body(Scalar::of(b, site.operands[0]).as_type(element), scale, zero_point).id]);
    }
    let (input, element) = (site.tensor(0)?, site.element(0)?);
    if ty.granularity() == Granularity::PerTensor {
        let [scale, zero_point] = first();
        return Ok(vec![input.map(element, |x| body(x, scale, zero_point)).id]);
    }
    let blocks = blocks(ty);
    for &(axis, size, count) in &blocks {
        site.same(input.sizes[axis], Size::Known(size) * count, "the number of scales")?;
    }
    let table = |list: &[f64]| -> Result<Tensor<'b>> {
        let number =
            |&number: &f64| float.float_format().map(|format| Attribute::float(Float::from_f64(format, number)));
        let numbers: Vec<Attribute> = list.iter().filter_map(number).collect();
        let ty = Type::tensor(&[list.len() as i64], float, None)?;
        Ok(Tensor::of(b, arith::constant(b, site.read(|op| Attribute::dense(op.context(), ty, &numbers))?), float))
    };
    let (scales, zero_points) = (table(&lists[0])?, table(&lists[1])?);
    let output = input.map(element, |x| {
        let step =
            |index: Scalar<'b>, &(axis, size, count): &(usize, i64, i64)| index * count + loop_index(b, axis) / size;
        let index = [blocks.iter().fold(Scalar::index(b, 0), step)];
        body(x, scales.at(&index), zero_points.at(&index))
    });
    Ok(vec![output.id])
}

fn dequantize(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let ty = uniform(site, site.read(|op| op.operand(0).ty()))?;
    each_element(site, ty, |stored, scale, zero| {
        ((stored.to_float(scale.ty) - zero) * scale).to_float(ty.expressed_type())
    })
}

fn quantize(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let ty = uniform(site, site.read(|op| op.result(0).ty()))?;
    let (storage, element) = (ty.storage(), site.element(0)?);
    each_element(site, ty, |real, scale, zero| {
        let steps = (real.to_float(scale.ty) / scale).unary::<mlirs::dialects::math::RoundEvenOp>();
        convert(steps + zero, element).max(storage.min).min(storage.max)
    })
}
