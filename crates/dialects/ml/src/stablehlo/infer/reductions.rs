//! Ops that apply a region to elements.

use mlirs::{ComplexType, Op, Region, Result, Type};

use super::Infer;
use super::windows::{Window, padding_amounts};
use crate::stablehlo::checks::*;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

/// Whether elements of `from` may be combined in those of `to`: any float in any other, and else in one of the same
/// kind that is no narrower.
fn is_promotable(from: Type, to: Type) -> bool {
    let is_no_narrower = element_width(from) <= element_width(to);
    if let (Some(from), Some(to)) = (quantized(from), quantized(to)) {
        return is_no_narrower && from.expressed_type() == to.expressed_type();
    }
    let (from, to) = (element(from), element(to));
    let are_both = |is_kind: fn(Type) -> bool| is_kind(from) && is_kind(to);
    are_both(Type::is_float) || is_no_narrower && (are_both(Type::is_integer) || are_both(Type::is::<ComplexType>))
}

/// Whether `part` is what is left of `whole` when some dimensions are taken out.
fn is_subsequence(part: &[i64], whole: &[i64]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|&size| rest.any(|&other| sizes_agree(size, other)))
}

/// Checks a region that combines running values with elements of `inputs`, and gives the element types that it returns.
/// It may work on whole tensors of some of the dimensions `kept`.
pub(super) fn accumulated_elements(
    op: Op<'_>,
    region: Region<'_>,
    inputs: &[Type],
    starts: &[Type],
    kept: &[i64],
) -> Result<Vec<Type>> {
    let count = inputs.len();
    let arguments: Vec<Type> = region.arguments().types().collect();
    let returned = returned_types(op, region)?;
    require!(
        op,
        arguments.len() == 2 * count,
        "Reduction-region must take {} parameters, but takes {} parameter(s)",
        2 * count,
        arguments.len()
    );
    require!(
        op,
        returned.len() == count,
        "Reduction-region here must produce {count} tensors, but produces {} instead",
        returned.len()
    );
    for (index, &running) in returned.iter().enumerate() {
        require!(
            op,
            running.is_tensor() && running.shape().is_some(),
            "Reduction-region here must produce tensor-typed result(s), but produces '{running}' instead"
        );
        for position in [index, count + index] {
            require!(
                op,
                are_compatible(arguments[position], running),
                "The type of reduction-region's parameter at index {position} is different than the corresponding \
                 result type: '{}' vs '{running}'",
                arguments[position]
            );
        }
        for (name, source) in [("init-value", starts[index]), ("input", inputs[index])] {
            require!(
                op,
                is_promotable(source, running),
                "The element-type of reduction-region's result type at index {index} is expected to be promotable from \
                 the op's corresponding {name} element-type: '{running}' vs '{source}'"
            );
        }
        require!(
            op,
            have_compatible_shapes(running, starts[index]) && is_subsequence(shape(running), kept),
            "The shape of reduction-region's result type at index {index} is not compatible with the op's operands"
        );
    }
    Ok(returned.into_iter().map(element).collect())
}

impl Infer for ReduceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let inputs: Vec<Type> = self.inputs().types().collect();
        let starts: Vec<Type> = self.init_values().types().collect();
        let input = common_shape(*self, "inputs", &inputs)?;
        let kept = other_dims(input, &axis_set(*self, "dimensions", &list(self.dimensions()), rank(input))?);
        let sizes: Vec<i64> = kept.iter().map(|dim| dim.size).collect();
        let elements = accumulated_elements(*self, self.body(), &inputs, &starts, &sizes)?;
        elements.into_iter().map(|element| tensor(&kept, element)).collect()
    }
}

impl Infer for ReduceWindowOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let inputs: Vec<Type> = self.inputs().types().collect();
        let starts: Vec<Type> = self.init_values().types().collect();
        let window = Window {
            sizes: list(self.window_dimensions()),
            strides: self.window_strides(),
            padding: padding_amounts(*self, self.padding())?,
            base_dilations: self.base_dilations(),
            dilations: self.window_dilations(),
        };
        let places = window.places(*self, &dims(common_shape(*self, "inputs", &inputs)?))?;
        let elements = accumulated_elements(*self, self.body(), &inputs, &starts, &window.sizes)?;
        elements.into_iter().map(|element| tensor(&places, element)).collect()
    }
}

/// A region must take one element of each of `tensors`.
fn check_takes_elements(op: Op<'_>, name: &str, region: Region<'_>, tensors: &[Type]) -> Result {
    let arguments = region.arguments();
    require!(op, arguments.len() == tensors.len(), "expects the {name} to take {} parameters", tensors.len());
    for (index, (argument, &source)) in arguments.types().zip(tensors).enumerate() {
        let expected = tensor(&[], element(source))?;
        require!(
            op,
            are_compatible(argument, expected),
            "expects the type of {name}'s parameter at index {index} to be '{expected}', but got '{argument}'"
        );
    }
    Ok(())
}

/// A region must say how two elements of each of `tensors` compare.
fn check_comparator(op: Op<'_>, name: &str, region: Region<'_>, tensors: &[Type]) -> Result {
    let pairs: Vec<Type> = tensors.iter().flat_map(|&ty| [ty, ty]).collect();
    check_takes_elements(op, name, region, &pairs)?;
    require!(op, is_one_predicate(&returned_types(op, region)?), "expects the {name} to return one tensor<i1>");
    Ok(())
}

impl Infer for SelectAndScatterOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (operand, source) = (self.operand().ty(), self.source().ty());
        check_comparator(*self, "select-region", self.select(), &[operand])?;
        let elements = accumulated_elements(*self, self.scatter(), &[source], &[self.init_value().ty()], &[])?;
        let window = Window {
            sizes: self.window_dimensions().map(list).unwrap_or_default(),
            strides: self.window_strides(),
            padding: padding_amounts(*self, self.padding())?,
            ..Window::default()
        };
        let expected = tensor(&window.places(*self, &dims(operand))?, element(operand))?;
        let are_floats = element(operand).is_float() && element(source).is_float();
        require!(
            self,
            have_compatible_shapes(expected, source) && (are_floats || have_compatible_elements(expected, source)),
            "expects source-type to be '{expected}', but got '{source}'"
        );
        Ok(vec![operand.with_element_type(elements[0])?])
    }
}

impl Infer for SortOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let inputs: Vec<Type> = self.inputs().types().collect();
        let rank = rank(common_shape(*self, "inputs", &inputs)?) as i64;
        require!(
            self,
            (-rank..rank).contains(&self.dimension()),
            "dimension attribute value must be in range [-{rank}, {rank}), but found {}",
            self.dimension()
        );
        check_comparator(*self, "comparator", self.comparator(), &inputs)?;
        Ok(inputs)
    }
}

impl Infer for MapOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let inputs: Vec<Type> = self.inputs().types().collect();
        let input = common_shape(*self, "inputs", &inputs)?;
        check_takes_elements(*self, "computation", self.computation(), &inputs)?;
        require!(
            self,
            self.dimensions().integers().eq(0..rank(input) as i64),
            "requires dimensions to list all {} dimensions in order",
            rank(input)
        );
        match returned_types(*self, self.computation())?[..] {
            [ty] if ty.is_tensor() && ty.shape() == Some(&[]) => Ok(vec![input.with_element_type(element(ty))?]),
            _ => Err(self.error("computation must return a single 0-rank tensor")),
        }
    }
}
