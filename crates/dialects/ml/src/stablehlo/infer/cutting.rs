//! Ops that cut, pad and join tensors.

use mlirs::{DYNAMIC, Op, Result, Type, Value, Values};

use super::Infer;
use crate::stablehlo::checks::*;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

fn sliced(op: Op<'_>, operand: Type, [starts, limits, strides]: [Vec<i64>; 3]) -> Result<Vec<Type>> {
    for (name, numbers) in [("start_indices", &starts), ("limit_indices", &limits), ("strides", &strides)] {
        check_length(op, name, numbers.len(), rank(operand))?;
    }
    let mut result = Vec::new();
    for (axis, dim) in dims(operand).into_iter().enumerate() {
        let (start, limit, stride) = (starts[axis], limits[axis], strides[axis]);
        require!(op, start >= 0, "negative start index {start} in dimension {axis}");
        require!(
            op,
            dim.limit() == DYNAMIC || limit <= dim.limit(),
            "limit index {limit} is larger than dimension size {} in dimension {axis}",
            dim.limit()
        );
        require!(op, start <= limit, "start index {start} is larger than limit index {limit} in dimension {axis}");
        require!(op, stride > 0, "stride must be positive but got {stride} in dimension {axis}");
        result.push(Dim::sized((limit - start).unsigned_abs().div_ceil(stride.unsigned_abs()) as i64));
    }
    Ok(vec![tensor(&result, element(operand))?])
}

impl Infer for SliceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        sliced(*self, self.operand().ty(), [self.start_indices(), self.limit_indices(), self.strides()].map(list))
    }
}

/// Three operands that each have a number for every dimension of `operand`.
fn check_lists(op: Op<'_>, operand: Type, lists: [Value<'_>; 3]) -> Result {
    let ty = lists[0].ty();
    require!(op, lists.iter().all(|list| list.ty() == ty), "requires the same type for its three lists");
    require!(
        op,
        sizes_agree(shape(ty)[0], rank(operand) as i64),
        "has mismatched number of operand dimensions ({}) and elements in '{ty}'",
        rank(operand)
    );
    Ok(())
}

fn constant_lists(lists: [Value<'_>; 3]) -> Option<[Vec<i64>; 3]> {
    let [first, second, third] = lists.map(constant_integers);
    Some([first?, second?, third?])
}

impl Infer for RealDynamicSliceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let operand = self.operand().ty();
        check_lists(*self, operand, [self.start_indices(), self.limit_indices(), self.strides()])?;
        Ok(vec![tensor(&vec![Dim::UNKNOWN; rank(operand)], element(operand))?])
    }

    fn refine(self) -> Result<Vec<Type>> {
        match constant_lists([self.start_indices(), self.limit_indices(), self.strides()]) {
            Some(lists) => sliced(*self, self.operand().ty(), lists),
            None => self.infer(),
        }
    }
}

/// A box of `sizes` at `starts` must be able to fit in `operand`.
fn check_box(op: Op<'_>, operand: Type, starts: Values<'_>, sizes: &[i64]) -> Result {
    check_length(op, "start_indices", starts.len(), rank(operand))?;
    check_length(op, "the slice's shape", sizes.len(), rank(operand))?;
    let first = starts.types().next();
    require!(op, starts.types().all(|ty| Some(ty) == first), "start indices must have same element type");
    for (axis, (&size, &available)) in sizes.iter().zip(shape(operand)).enumerate() {
        require!(
            op,
            available == DYNAMIC || size <= available,
            "has slice size {size} greater than dimension size {available} in dimension {axis} of operand"
        );
    }
    Ok(())
}

impl Infer for DynamicSliceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let sizes = list(self.slice_sizes());
        check_box(*self, self.operand().ty(), self.start_indices(), &sizes)?;
        require!(self, sizes.iter().all(|&size| size >= 0), "has negative size index to dynamic slice: {sizes:?}");
        Ok(vec![Type::tensor(&sizes, element(self.operand().ty()), None)?])
    }
}

impl Infer for DynamicUpdateSliceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_same_elements(*self, [self.operand().ty(), self.update().ty()])?;
        check_box(*self, self.operand().ty(), self.start_indices(), shape(self.update().ty()))?;
        Ok(vec![self.operand().ty()])
    }
}

impl Infer for ConcatenateOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let Some(first) = self.inputs().types().next() else { return Err(self.error("expected 1 or more operands")) };
        check_same_elements(*self, self.inputs().types())?;
        let joined = axis(*self, "dimension", self.dimension(), rank(first))?;
        let mut result = dims(first);
        for (index, input) in self.inputs().types().enumerate().skip(1) {
            require!(self, rank(input) == result.len(), "operands (0) and ({index}) do not match rank");
            for (axis, (known, dim)) in result.iter_mut().zip(dims(input)).enumerate() {
                if axis != joined {
                    *known = known.meet(dim).ok_or_else(|| {
                        self.error(format_args!(
                            "shapes of operand (0) and ({index}) are not compatible at index {axis}"
                        ))
                    })?;
                } else if known.limit() == DYNAMIC || dim.limit() == DYNAMIC {
                    *known = Dim::UNKNOWN;
                } else {
                    let sum = size(*self, i128::from(known.limit()) + i128::from(dim.limit()))?;
                    *known = if known.is_static() && dim.is_static() { Dim::sized(sum) } else { Dim::bounded(sum) };
                }
            }
        }
        Ok(vec![tensor(&result, element(first))?])
    }
}

fn check_padding_value(op: Op<'_>, operand: Type, value: Type) -> Result {
    check_same_elements(op, [operand, value])?;
    check_scalar(op, "padding value", value)
}

fn padded(op: Op<'_>, operand: Type, [low, high, interior]: [Vec<i64>; 3]) -> Result<Vec<Type>> {
    for (name, numbers) in [("edge_padding_low", &low), ("edge_padding_high", &high), ("interior_padding", &interior)] {
        check_length(op, name, numbers.len(), rank(operand))?;
    }
    let mut result = Vec::new();
    for (axis, dim) in dims(operand).into_iter().enumerate() {
        require!(op, interior[axis] >= 0, "Interior padding cannot be negative: {}", interior[axis]);
        let edges = i128::from(low[axis]) + i128::from(high[axis]);
        let gaps = |old: i64| i128::from((old - 1).max(0)) * i128::from(interior[axis]);
        result.push(dim.map(|old| size(op, i128::from(old) + gaps(old) + edges))?);
    }
    Ok(vec![tensor(&result, element(operand))?])
}

impl Infer for PadOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_padding_value(*self, self.operand().ty(), self.padding_value().ty())?;
        let amounts = [self.edge_padding_low(), self.edge_padding_high(), self.interior_padding()];
        padded(*self, self.operand().ty(), amounts.map(list))
    }
}

impl Infer for DynamicPadOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let operand = self.operand().ty();
        let amounts = [self.edge_padding_low(), self.edge_padding_high(), self.interior_padding()];
        check_padding_value(*self, operand, self.padding_value().ty())?;
        check_lists(*self, operand, amounts)?;
        match constant_lists(amounts) {
            Some(amounts) => padded(*self, operand, amounts),
            None => Ok(vec![tensor(&vec![Dim::UNKNOWN; rank(operand)], element(operand))?]),
        }
    }
}
