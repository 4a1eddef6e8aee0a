//! Which quantized types are allowed, and how an op's must relate.

use mlirs::dialects::quant::{Granularity, UniformType};
use mlirs::{Float, Op, Result, Type, Verify};

use super::AddOp;
use super::checks::require;
use super::types::{element, quantized, quantized_axis, shape, sizes_agree};

fn is_allowed(ty: UniformType) -> bool {
    let storage = ty.storage();
    let Some(format) = ty.expressed_type().float_format() else { return false };
    let scales = Float::from_bits(format, 1).to_f64()..=Float::largest(format, false).to_f64();
    storage.ty.is_signless_integer()
        && [2, 4, 8, 16, 32].contains(&storage.width())
        && ty.scales().all(|scale| scales.contains(&scale))
        && ty.zero_points().iter().all(|point| (storage.min..=storage.max).contains(point))
}

pub(super) fn is_per_tensor_quantized(ty: Type) -> bool {
    quantized(ty).is_some_and(|ty| ty.granularity() == Granularity::PerTensor && is_allowed(ty))
}

pub(super) fn is_per_axis_quantized(ty: Type) -> bool {
    quantized_axis(ty).is_some() && quantized(ty).is_some_and(is_allowed)
}

/// Whether a tensor that is quantized along an axis has that axis, and a scale for each position of it.
pub(super) fn fits_its_scales(ty: Type) -> bool {
    let (Some(axis), Some(quantized), Some(shape)) = (quantized_axis(ty), quantized(ty), ty.shape()) else {
        return true;
    };
    let size = usize::try_from(axis).ok().and_then(|axis| shape.get(axis));
    size.is_some_and(|&size| sizes_agree(size, quantized.scales().len() as i64))
}

/// For an op that only moves elements, and takes each dimension of `operand` to `new_axis` of it.
pub(super) fn check_moved(op: Op<'_>, operand: Type, result: Type, new_axis: impl Fn(usize) -> Option<i64>) -> Result {
    let (Some(before), Some(after)) = (quantized(operand), quantized(result)) else { return Ok(()) };
    let Some(axis) = quantized_axis(operand) else {
        require!(
            op,
            before == after,
            "expect same quantization scale and zero_point but got '{}' vs '{}'",
            *before,
            *after
        );
        return Ok(());
    };
    require!(
        op,
        new_axis(axis as usize) == quantized_axis(result),
        "operand quantization_dimension {axis} does not become the result's quantization_dimension"
    );
    let old: Vec<_> = before.scale_bits().iter().zip(before.zero_points()).collect();
    let new: Vec<_> = after.scale_bits().iter().zip(after.zero_points()).collect();
    let is_repeated = old.len() == 1 && new.iter().all(|pair| *pair == old[0]);
    require!(op, old == new || is_repeated, "expect same quantization scales and zero_points for operand and result");
    Ok(())
}

/// The quantized dimension keeps its size, and as many elements come before it.
pub(super) fn check_reshaped(op: Op<'_>, operand: Type, result: Type) -> Result {
    check_moved(op, operand, result, |_| quantized_axis(result))?;
    let (Some(before), Some(after)) = (quantized_axis(operand), quantized_axis(result)) else { return Ok(()) };
    let leading = |ty: Type, axis: i64| mlirs::element_count(shape(ty).get(..axis as usize)?);
    let counts = leading(operand, before).zip(leading(result, after));
    require!(
        op,
        counts.is_none_or(|(before, after)| before == after),
        "product of dimensions before quantization dimension must match between operand and result"
    );
    let scale_count = |ty: Type| quantized(ty).map(|ty| ty.scales().len());
    require!(op, scale_count(operand) == scale_count(result), "expect same quantization dimension size");
    Ok(())
}

/// For a product or a convolution. Either all is quantized, or nothing, or only the weights in `rhs`.
pub(super) fn check_product(op: Op<'_>, lhs: Type, rhs: Type, result: Type) -> Result {
    let Some(weights) = quantized(rhs) else {
        require!(
            op,
            quantized(lhs).is_none() && quantized(result).is_none(),
            "rhs should be quantized for quantized operations"
        );
        return Ok(());
    };
    let (input, output) = match (quantized(lhs), quantized(result)) {
        (Some(input), Some(output)) => (input, output),
        (None, None) => {
            require!(
                op,
                element(lhs) == weights.expressed_type() && element(result) == element(lhs),
                "mismatched rhs quantization expressed type and lhs and result element type"
            );
            return Ok(());
        }
        _ => return Err(op.error("lhs and result should both be quantized, or neither")),
    };
    require!(op, input.storage().ty == weights.storage().ty, "mismatched lhs and rhs quantization storage types");
    require!(
        op,
        input.expressed_type() == weights.expressed_type() && input.expressed_type() == output.expressed_type(),
        "mismatched lhs, rhs and result quantization expressed types"
    );
    require!(
        op,
        quantized_axis(rhs).is_some() || quantized_axis(result).is_none(),
        "mismatched rhs and result quantization granularity"
    );
    Ok(())
}

impl Verify for AddOp<'_> {
    fn verify(self) -> Result {
        let types = [self.lhs().ty(), self.rhs().ty(), self.result().ty()];
        let [Some(lhs), Some(rhs), Some(result)] = types.map(quantized) else { return Ok(()) };
        for operand in [lhs, rhs] {
            require!(self, operand.storage().ty == result.storage().ty, "mismatched quantization storage types");
            require!(
                self,
                operand.expressed_type() == result.expressed_type(),
                "mismatched quantization expressed types"
            );
        }
        let [lhs_axis, rhs_axis, result_axis] = types.map(quantized_axis);
        require!(
            self,
            lhs_axis.or(rhs_axis) == result_axis && rhs_axis.or(lhs_axis) == result_axis,
            "expects the result to have the quantization_dimension of its operands"
        );
        Ok(())
    }
}
