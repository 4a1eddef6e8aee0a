//! The checks on ops that make vectors, take them apart and rearrange them.

use mlirs::support::checks::dynamic_count;
use mlirs::{DYNAMIC, DenseArray, Op, Result, Type, Values, Verify};

use super::{require, row_bits};
use crate::vector::builders::slice_type;
use crate::vector::shape::{broadcast_mismatch, lane_count, rank};
use crate::vector::*;

impl Verify for BroadcastOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let result = self.vector().ty();
        if source == result.element_type_or_self() {
            return Ok(());
        }
        require!(self, source.is_vector(), "source type is not a vector");
        require!(self, rank(source) <= rank(result), "source rank higher than destination rank");
        match broadcast_mismatch(&dims(source), &dims(result)) {
            Some((from, to)) => Err(self.error(format_args!("dimension mismatch ({from} vs. {to})"))),
            None => Ok(()),
        }
    }
}

/// The number, from 1, of the first position that is outside `whole`.
fn stray_position(position: DenseArray<'_>, whole: Type) -> Option<usize> {
    let is_stray = |(at, &size): (i64, &i64)| at != DYNAMIC && !(-1..size).contains(&at);
    Some(position.integers().zip(shape_of(whole)).position(is_stray)? + 1)
}

fn verify_dynamic_position(op: Op<'_>, position: DenseArray<'_>, operands: Values<'_>) -> Result {
    require!(
        op,
        dynamic_count(position.integers()) == operands.len(),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- \
         this can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

impl Verify for ExtractOp<'_> {
    fn verify(self) -> Result {
        let result = self.result().ty();
        if result.is_vector() && rank(result) == 0 {
            return Err(self.location().error("expected a scalar instead of a 0-d vector as the result type"));
        }
        let position = self.static_position();
        verify_dynamic_position(*self, position, self.dynamic_position())?;
        let fits = position.len() <= rank(self.source().ty());
        require!(self, fits, "expected position attribute of rank no greater than vector rank");
        let Some(stray) = stray_position(position, self.source().ty()) else { return Ok(()) };
        Err(self.error(format_args!(
            "expected position attribute #{stray} to be a non-negative integer smaller than the corresponding vector \
             dimension or poison (-1)"
        )))
    }
}

impl Verify for InsertOp<'_> {
    fn verify(self) -> Result {
        let part = self.value_to_store().ty();
        let dest = self.dest().ty();
        if part.is_vector() && rank(part) == 0 {
            return Err(self.location().error("expected a scalar instead of a 0-d vector as the source operand"));
        }
        let position = self.static_position();
        verify_dynamic_position(*self, position, self.dynamic_position())?;
        let count = position.len();
        require!(self, count <= rank(dest), "expected position attribute of rank no greater than dest vector rank");
        if part.is_vector() {
            let fits = count + rank(part) == rank(dest);
            require!(self, fits, "expected position attribute rank + source rank to match dest vector rank");
        } else {
            require!(self, count == rank(dest), "expected position attribute rank to match the dest vector rank");
        }
        let Some(stray) = stray_position(position, dest) else { return Ok(()) };
        Err(self.error(format_args!(
            "expected position attribute #{stray} to be a non-negative integer smaller than the corresponding dest \
             vector dimension"
        )))
    }
}

/// Each number must be from `least` up to the size of its dimension, less one if it is an offset.
fn verify_confined(op: Op<'_>, what: &str, numbers: &[i64], shape: &[i64], least: i64) -> Result {
    for (at, (number, size)) in numbers.iter().zip(shape).enumerate() {
        let end = size.saturating_add(least);
        let fits = (least..end).contains(number);
        require!(op, fits, "expected {what} dimension {at} to be confined to [{least}, {end})");
    }
    Ok(())
}

fn verify_strides(op: Op<'_>, strides: &[i64]) -> Result {
    require!(op, strides.iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    Ok(())
}

fn verify_scalable_size(op: Op<'_>, at: usize, size: i64, whole: Dim) -> Result {
    require!(
        op,
        !whole.is_scalable || size == whole.size,
        "expected size at idx={at} to match the corresponding base size from the input vector ({size} vs {})",
        whole.size
    );
    Ok(())
}

fn sums(left: &[i64], right: &[i64]) -> Vec<i64> {
    left.iter().zip(right).map(|(left, right)| left.saturating_add(*right)).collect()
}

impl Verify for ExtractStridedSliceOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let shape = shape_of(source);
        let [offsets, sizes, strides] = [self.offsets(), self.sizes(), self.strides()].map(integers);
        let agree = offsets.len() == sizes.len() && offsets.len() == strides.len();
        require!(self, agree, "expected offsets, sizes and strides attributes of same size");
        require!(self, offsets.len() <= shape.len(), "expected offsets attribute of rank no greater than vector rank");
        verify_confined(*self, "offsets", &offsets, shape, 0)?;
        verify_confined(*self, "sizes", &sizes, shape, 1)?;
        verify_strides(*self, &strides)?;
        verify_confined(*self, "sum(offsets, sizes)", &sums(&offsets, &sizes), shape, 1)?;
        let expected = slice_type(source, &sizes);
        require!(self, self.result(0).ty() == expected, "expected result type to be '{expected}'");
        let mut pairs = sizes.iter().zip(dims(source)).enumerate();
        pairs.try_for_each(|(at, (&size, whole))| verify_scalable_size(*self, at, size, whole))
    }
}

impl Verify for InsertStridedSliceOp<'_> {
    fn verify(self) -> Result {
        let part = self.value_to_store().ty();
        let dest = self.dest().ty();
        let [offsets, strides] = [self.offsets(), self.strides()].map(integers);
        require!(self, offsets.len() == rank(dest), "expected offsets of same size as destination vector rank");
        require!(self, strides.len() == rank(part), "expected strides of same size as source vector rank");
        require!(self, rank(part) <= rank(dest), "expected source rank to be no greater than destination rank");
        verify_confined(*self, "offsets", &offsets, shape_of(dest), 0)?;
        verify_strides(*self, &strides)?;
        let leading = rank(dest) - rank(part);
        let sizes = [&vec![1; leading], shape_of(part)].concat();
        verify_confined(*self, "sum(offsets, source vector shape)", &sums(&offsets, &sizes), shape_of(dest), 1)?;
        for (at, (own, &whole)) in dims(part).iter().zip(&dims(dest)[leading..]).enumerate() {
            let agree = own.is_scalable == whole.is_scalable;
            require!(self, agree, "mismatching scalable flags (at source vector idx={at})");
            verify_scalable_size(*self, at, own.size, whole)?;
        }
        Ok(())
    }
}

impl Verify for ScalableExtractOp<'_> {
    fn verify(self) -> Result {
        let is_aligned = self.pos() % lane_count(self.result().ty()) == 0;
        require!(self, is_aligned, "failed to verify that position is a multiple of the result length.");
        Ok(())
    }
}

impl Verify for ScalableInsertOp<'_> {
    fn verify(self) -> Result {
        let is_aligned = self.pos() % lane_count(self.value_to_store().ty()) == 0;
        require!(self, is_aligned, "failed to verify that position is a multiple of the source length.");
        Ok(())
    }
}

impl Verify for ShuffleOp<'_> {
    fn verify(self) -> Result {
        let [first, second, result] = [self.v1(), self.v2(), self.vector()].map(|value| shape_of(value.ty()));
        require!(self, first.len() == second.len() && result.len() == first.len().max(1), "rank mismatch");
        let has_rows_of_result = |shape: &[i64]| shape.get(1..).unwrap_or_default() == &result[1..];
        require!(self, has_rows_of_result(first) && has_rows_of_result(second), "dimension mismatch");
        require!(self, !self.mask().is_empty(), "invalid mask length");
        require!(self, self.mask().len() as i64 == result[0], "mask length mismatch");
        let rows = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
        match self.mask().integers().position(|row| !(-1..rows).contains(&row)) {
            Some(at) => Err(self.error(format_args!("mask index #{} out of range", at + 1))),
            None => Ok(()),
        }
    }
}

/// Whether `whole` is `half` with its last dimension doubled.
fn is_doubled(half: Type, whole: Type) -> bool {
    let mut doubled = dims(half);
    let last = doubled.pop().unwrap_or(Dim::UNIT);
    doubled.push(Dim { size: last.size.saturating_mul(2), ..last });
    doubled == dims(whole) && half.element_type() == whole.element_type()
}

impl Verify for InterleaveOp<'_> {
    fn verify(self) -> Result {
        let fits = is_doubled(self.lhs().ty(), self.result().ty());
        require!(self, fits, "failed to verify that type of 'result' is double the width of the inputs");
        Ok(())
    }
}

impl Verify for DeinterleaveOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let trailing = "failed to verify that the trailing dimension of the";
        let is_even = shape_of(source).last().is_some_and(|size| size % 2 == 0);
        require!(self, is_even, "{trailing} source vector has an even number of elements");
        let fits = is_doubled(self.res1().ty(), source);
        require!(self, fits, "{trailing} results is half the width of source trailing dimension");
        Ok(())
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let source = dims(self.vector().ty());
        let result = dims(self.result().ty());
        let length = self.permutation().len();
        require!(self, source.len() == result.len(), "vector result rank mismatch: {}", result.len());
        require!(self, length == result.len(), "transposition length mismatch: {length}");
        let mut is_taken = vec![false; length];
        for (from, dim) in self.permutation().integers().zip(result) {
            require!(self, (0..length as i64).contains(&from), "transposition index out of range: {from}");
            require!(self, !is_taken[from as usize], "duplicate position index: {from}");
            is_taken[from as usize] = true;
            require!(self, dim.size == source[from as usize].size, "dimension size mismatch at: {from}");
        }
        Ok(())
    }
}

impl Verify for ShapeCastOp<'_> {
    fn verify(self) -> Result {
        let types = [self.source().ty(), self.result().ty()];
        let agree = types[0].element_type() == types[1].element_type();
        require!(self, agree, "has different source and result element types");
        let [from, to] = types.map(lane_count);
        require!(self, from == to, "has different number of elements at source ({from}) and result ({to})");
        let [from, to] = types.map(|ty| dims(ty).iter().filter(|dim| dim.is_scalable).count());
        require!(self, from == to, "has different number of scalable dims at source ({from}) and result ({to})");
        Ok(())
    }
}

impl Verify for BitCastOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let result = self.result().ty();
        for at in 0..rank(source).saturating_sub(1) {
            require!(self, shape_of(source)[at] == shape_of(result)[at], "dimension size mismatch at: {at}");
        }
        let what = if rank(source) == 0 { "0-D vector element types" } else { "minor 1-D vectors" };
        require!(self, row_bits(source) == row_bits(result), "source/result bitwidth of the {what} must be equal");
        Ok(())
    }
}

impl Verify for PrintOp<'_> {
    fn verify(self) -> Result {
        let prints_more = self.source().is_some() || self.punctuation() != PrintPunctuation::NewLine;
        require!(
            self,
            self.string_literal().is_none() || !prints_more,
            "failed to verify that `source` or `punctuation` are not set when printing strings"
        );
        Ok(())
    }
}
