//! Ops that make a tensor, or give one another shape or element type.

use mlirs::{ComplexType, DYNAMIC, Op, Result, Type, Value, element_count};

use super::Infer;
use crate::stablehlo::checks::*;
use crate::stablehlo::quantization::{check_moved, check_reshaped};
use crate::stablehlo::types::*;
use crate::stablehlo::*;

/// The op's result type, with the sizes in `sizes` if that is a constant.
fn with_computed_shape(op: Op<'_>, name: &str, sizes: Value<'_>) -> Result<Type> {
    let result = op.result(0).ty();
    check_length(op, name, shape(sizes.ty())[0] as usize, rank(result))?;
    let Some(sizes) = constant_integers(sizes) else { return Ok(result) };
    require!(
        op,
        sizes.iter().all(|&size| size >= 0) && shapes_agree(&sizes, shape(result)),
        "output shape {sizes:?} is incompatible with return type of operation '{result}'"
    );
    Type::tensor(&sizes, element(result), None)
}

impl Infer for IotaOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        axis(*self, "iota_dimension", self.iota_dimension(), rank(self.output().ty()))?;
        Ok(vec![self.output().ty()])
    }
}

impl Infer for DynamicIotaOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        axis(*self, "iota_dimension", self.iota_dimension(), rank(self.result().ty()))?;
        Ok(vec![with_computed_shape(*self, "output_shape", self.output_shape())?])
    }
}

impl Infer for RngOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_same_elements(*self, [self.a().ty(), self.b().ty(), self.result().ty()])?;
        require!(
            self,
            self.rng_distribution() == RngDistribution::Uniform || element(self.a().ty()).is_float(),
            "mu and sigma must be floats"
        );
        Ok(vec![with_computed_shape(*self, "shape", self.shape())?])
    }
}

impl Infer for RngBitGeneratorOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        Ok(vec![self.initial_state().ty(), self.output().ty()])
    }
}

impl Infer for ConvertOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        Ok(vec![self.operand().ty().with_element_type(element(self.result().ty()))?])
    }
}

impl Infer for UniformQuantizeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let expressed = |ty: Type| quantized(ty).map_or(element(ty), |quantized| quantized.expressed_type());
        let (operand, result) = (self.operand().ty(), self.result().ty());
        require!(
            self,
            expressed(operand) == expressed(result),
            "expressed type of result expected to be '{}', but got '{}'",
            expressed(operand),
            expressed(result)
        );
        Ok(vec![operand.with_element_type(element(result))?])
    }
}

impl Infer for BitcastConvertOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (operand, result) = (self.operand().ty(), self.result().ty());
        require!(
            self,
            element(operand).is::<ComplexType>() == element(result).is::<ComplexType>(),
            "cannot convert between real and complex types, but got: '{operand}' and '{result}'"
        );
        let (from, to) = (element_width(operand), element_width(result));
        require!(self, from.max(to) % from.min(to) == 0, "requires compatible bit widths, but got {from} and {to}");
        let mut dims = dims(operand);
        if from > to {
            dims.push(Dim::sized((from / to).into()));
        } else if from < to {
            require!(
                self,
                dims.pop().is_some_and(|last| sizes_agree(last.size, (to / from).into())),
                "requires a last dimension of {} elements, but got '{operand}'",
                to / from
            );
        }
        Ok(vec![tensor(&dims, element(result))?])
    }
}

impl Infer for BroadcastOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let mut result = Vec::new();
        for size in self.broadcast_sizes().integers() {
            require!(self, size >= 0, "Broadcast with negative dimension size {size}");
            result.push(Dim::sized(size));
        }
        result.extend(dims(self.operand().ty()));
        Ok(vec![tensor(&result, element(self.operand().ty()))?])
    }
}

fn check_broadcast(op: Op<'_>, operand: Type, places: &[i64], result: Type) -> Result {
    check_same_elements(op, [operand, result])?;
    check_length(op, "broadcast_dimensions", places.len(), rank(operand))?;
    axis_set(op, "broadcast_dimensions", places, rank(result))?;
    for (index, (&size, &place)) in shape(operand).iter().zip(places).enumerate() {
        let stretched = shape(result)[place as usize];
        require!(
            op,
            size == 1 || sizes_agree(size, stretched),
            "size of operand dimension {index} ({size}) is not equal to 1 or size of result dimension {place} \
             ({stretched})"
        );
    }
    check_moved(op, operand, result, |axis| places.get(axis).copied())
}

impl Infer for BroadcastInDimOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_broadcast(*self, self.operand().ty(), &list(self.broadcast_dimensions()), self.result().ty())?;
        Ok(vec![self.result().ty()])
    }
}

impl Infer for DynamicBroadcastInDimOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let result = with_computed_shape(*self, "output_dimensions", self.output_dimensions())?;
        check_broadcast(*self, self.operand().ty(), &list(self.broadcast_dimensions()), self.result().ty())?;
        let hints = [self.known_expanding_dimensions(), self.known_nonexpanding_dimensions()];
        let hinted: Vec<i64> = hints.into_iter().flatten().flat_map(|hint| hint.integers()).collect();
        axis_set(*self, "the expansion hints", &hinted, rank(self.operand().ty()))?;
        Ok(vec![result])
    }

    fn refine(self) -> Result<Vec<Type>> {
        let types = self.infer()?;
        check_broadcast(*self, self.operand().ty(), &list(self.broadcast_dimensions()), types[0])?;
        Ok(types)
    }
}

fn check_reshape(op: Op<'_>, operand: Type, result: Type) -> Result {
    check_same_elements(op, [operand, result])?;
    if let (Some(before), Some(after)) = (element_count(shape(operand)), element_count(shape(result))) {
        require!(
            op,
            before == after,
            "number of output elements ({after}) doesn't match expected number of elements ({before})"
        );
    }
    check_reshaped(op, operand, result)
}

impl Infer for ReshapeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_reshape(*self, self.operand().ty(), self.result().ty())?;
        Ok(vec![self.result().ty()])
    }
}

impl Infer for DynamicReshapeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let result = with_computed_shape(*self, "output_shape", self.output_shape())?;
        check_reshape(*self, self.operand().ty(), result)?;
        Ok(vec![result])
    }
}

impl Infer for TransposeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (operand, result) = (self.operand().ty(), self.result().ty());
        let permutation = list(self.permutation());
        check_same_elements(*self, [operand, result])?;
        check_length(*self, "permutation", permutation.len(), rank(operand))?;
        axis_set(*self, "permutation", &permutation, rank(operand))?;
        let new_axis = |axis: usize| permutation.iter().position(|&old| old as usize == axis).map(|new| new as i64);
        check_moved(*self, operand, result, new_axis)?;
        let old = dims(operand);
        let new: Vec<Dim> = permutation.iter().map(|&axis| old[axis as usize]).collect();
        Ok(vec![tensor(&new, element(result))?])
    }
}

impl Infer for ReverseOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        axis_set(*self, "dimensions", &list(self.dimensions()), rank(self.operand().ty()))?;
        Ok(vec![self.operand().ty()])
    }
}

impl Infer for GetDimensionSizeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        axis(*self, "dimension", self.dimension(), rank(self.operand().ty()))?;
        Ok(vec![tensor(&[], Type::I32)?])
    }
}

impl Infer for SetDimensionSizeOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_scalar(*self, "size", self.size().ty())?;
        let mut dims = dims(self.operand().ty());
        let axis = axis(*self, "dimension", self.dimension(), dims.len())?;
        let limit = dims[axis].limit();
        let is_full = limit != DYNAMIC && constant_integers(self.size()) == Some(vec![limit]);
        dims[axis] = if is_full { Dim::sized(limit) } else { Dim::bounded(limit) };
        Ok(vec![tensor(&dims, element(self.operand().ty()))?])
    }
}
