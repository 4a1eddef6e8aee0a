//! An op that is being lowered, with its operands.

use std::ops::Deref;

use mlirs::{Attribute, Op, Region, Result, Type};

use super::lowering::Lowering;
use super::quantized::expressed;
use super::sizes::checked_shape;
use super::tensor::Tensor;
use crate::common::{Emitter, Scalar};

pub(super) struct Site<'l, 'b> {
    pub lowering: &'l Lowering<'b>,
    pub b: Emitter<'b>,
    pub op: Op<'b>,
    pub inputs: Vec<Tensor<'b>>,
    /// Whether quantized operands have become floats, as the results are then expected to be.
    pub is_dequantized: bool,
}

impl<'b> Deref for Site<'_, 'b> {
    type Target = Op<'b>;

    fn deref(&self) -> &Op<'b> {
        &self.op
    }
}

/// The integers or booleans of an array of any kind, or the one that the attribute is.
pub(super) fn integers(attribute: Attribute) -> Vec<i64> {
    let number = |value: Attribute| value.as_bool().map(i64::from).or(value.as_i64());
    if let Some(array) = attribute.as_dense_array() {
        return array.integers().collect();
    }
    if let Some(dense) = attribute.as_dense() {
        return dense.values().filter_map(number).collect();
    }
    attribute.as_array().unwrap_or(&[attribute]).iter().copied().filter_map(number).collect()
}

pub(super) fn positions(numbers: &[i64]) -> Vec<usize> {
    numbers.iter().map(|&number| number as usize).collect()
}

impl<'b> Site<'_, 'b> {
    /// The element type of a result.
    pub fn element(&self, result: usize) -> Type {
        let element = self.result(result).ty().element_type_or_self();
        if self.is_dequantized { expressed(element) } else { element }
    }

    /// The shape of a result, which its type must state.
    pub fn static_shape(&self, result: usize) -> Result<&'static [i64]> {
        let ty = self.result(result).ty();
        ty.shape().filter(|_| ty.has_static_shape()).ok_or_else(|| self.error(super::sizes::DEPENDS_ON_DATA))
    }

    /// The integers in an operand, which must follow from constants and the shapes of the inputs.
    pub fn known(&self, operand: usize) -> Result<Vec<i64>> {
        self.inputs[operand].known().ok_or_else(|| self.error(super::sizes::DEPENDS_ON_DATA))
    }

    /// The shape of a result, which an operand holds.
    pub fn shape_in(&self, operand: usize, result: usize) -> Result<Vec<i64>> {
        match self.inputs[operand].known() {
            Some(shape) => checked_shape(self.op, shape),
            None => Ok(self.static_shape(result)?.to_vec()),
        }
    }

    pub fn integers(&self, name: &str) -> Vec<i64> {
        self.attribute(name).map(integers).unwrap_or_default()
    }

    /// A list that is `count` times `default` if it is left out.
    pub fn integers_or(&self, name: &str, count: usize, default: i64) -> Vec<i64> {
        let mut list = self.integers(name);
        list.resize(count, default);
        list
    }

    /// An integer or a boolean, which is 0 if it is left out.
    pub fn integer(&self, name: &str) -> i64 {
        self.integers_or(name, 1, 0)[0]
    }

    pub fn dimensions(&self, name: &str) -> Vec<usize> {
        positions(&self.integers(name))
    }

    pub fn typed<T: TryFrom<Attribute>>(&self, name: &str) -> Result<T> {
        self.attribute(name).and_then(Attribute::downcast).ok_or_else(|| self.error(format!("needs its '{name}'")))
    }

    /// What a region on tensors of rank 0 gives for these elements.
    pub fn apply(&self, region: Region<'b>, arguments: &[Scalar<'b>]) -> Vec<Scalar<'b>> {
        self.lowering.apply(region, arguments)
    }
}
