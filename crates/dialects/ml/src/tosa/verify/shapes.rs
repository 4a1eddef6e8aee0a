//! `!tosa.shape`, and the ops that make one.

use mlirs::{Diagnostic, Op, Result, Verify};

use super::super::*;
use super::*;

verifiers! {
    AddShapeOp | SubShapeOp | MulShapeOp | DivCeilShapeOp | DivFloorShapeOp | ModShapeOp | MaxShapeOp | MinShapeOp
    | Exp2ShapeOp | Log2CeilShapeOp | Log2FloorShapeOp => verify_same_lengths,
}

impl Verify for ShapeType {
    fn verify(self) -> Result {
        if self.rank() < 0 {
            return Err(Diagnostic::error(format!("invalid rank (must be >= 0): {}", self.rank())));
        }
        Ok(())
    }
}

fn verify_same_lengths(op: Op<'_>) -> Result {
    let length = length_of(op.operand(0));
    ensure!(op, op.operands().all(|operand| length_of(operand) == length), "operands don't have matching ranks");
    ensure!(op, length_of(op.result(0)) == length, "result shape has different rank than operands");
    verify_shape_operands(op)
}

impl Verify for ConstShapeOp<'_> {
    fn verify(self) -> Result {
        let Some(&[count]) = self.values().ty().and_then(|ty| ty.shape()) else {
            return Err(self.error("expect elements in attribute values with rank 1"));
        };
        let rank = length_of(self.output()) as i64;
        ensure!(
            self,
            count == rank || count == 1 && rank == 0,
            "expect number of elements in attribute values ({count}) to be equal to the rank ({rank}) for the result shape type"
        );
        Ok(())
    }
}

impl Verify for DimOp<'_> {
    fn verify(self) -> Result {
        let output = self.output();
        ensure!(self, length_of(output) == 1, "expect output shape type to contain one element, got '{}'", output.ty());
        if let Some(rank) = rank_of(self.input1()) {
            let axis = self.axis();
            ensure!(self, (0..rank as i64).contains(&axis), "expect axis to be in the range [0, {rank}), got {axis}");
        }
        Ok(())
    }
}

impl Verify for ConcatShapeOp<'_> {
    fn verify(self) -> Result {
        verify_shape_operands(*self)?;
        let sum: usize = self.input().map(length_of).sum();
        let length = length_of(self.output());
        ensure!(
            self,
            sum == length,
            "requires output shape rank to be equal to the sum of the input shape ranks ({sum}), got {length}"
        );
        Ok(())
    }
}

impl Verify for SliceShapeOp<'_> {
    fn verify(self) -> Result {
        verify_shape_operands(*self)?;
        let [start, size] = [self.start(), self.size()].map(|number| constant_integers(number)?.first().copied());
        if let Some(start) = start {
            ensure!(self, start >= 0, "expected non-negative start index, got {start}");
        }
        let Some(size) = size else { return Ok(()) };
        ensure!(self, size > 0, "expected positive size, got {size}");
        let length = length_of(self.output()) as i64;
        ensure!(
            self,
            length == size,
            "expected output type size to be equal to size attribute, got {length} vs {size}"
        );
        let Some(end) = start.map(|start| start + size) else { return Ok(()) };
        let rank = length_of(self.input()) as i64;
        ensure!(
            self,
            end <= rank,
            "expected start + size to be less than or equal to input shape rank ({rank}), got {end}"
        );
        Ok(())
    }
}
