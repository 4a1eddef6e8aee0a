//! Reductions, products of matrices and Fourier transforms.

use mlirs::dialects::quant::Storage;
use mlirs::{DYNAMIC, Op, Result, Value, Verify};

use super::super::query::{are_compatible, differ, element_of, listed, shape_of, size_of};
use super::super::*;
use super::*;

verifiers! {
    ReduceAllOp | ReduceAnyOp | ReduceMaxOp | ReduceMinOp | ReduceProductOp | ReduceSumOp => verify_reduction,
}

fn verify_reduction(op: Op<'_>) -> Result {
    let (input, output) = (op.operand(0), op.result(0));
    let Some(axis) = infer::axis(op) else { return Err(op.error("reduce axis must not be negative")) };
    if let Some(rank) = rank_of(input) {
        ensure!(op, axis < rank, "expect input tensor rank ({rank}) to be larger than reduce axis ({axis})");
    }
    if let Some(rank) = rank_of(output) {
        ensure!(
            op,
            rank_of(input).unwrap_or(rank) == rank,
            "expect output tensor rank to be equal to input tensor rank"
        );
        ensure!(op, axis < rank, "expect output tensor rank ({rank}) to be larger than reduce axis ({axis})");
        let size = size_of(output, axis);
        ensure!(op, !differ(size, 1), "expect reduced dimension size to be 1, got {size}");
    }
    verify_inferred(op, element_of(input))
}

impl Verify for ArgMaxOp<'_> {
    fn verify(self) -> Result {
        ensure!(self, element_of(self.output()).is_int_or_index(), "result tensor is not of integer type");
        let Some(rank) = rank_of(self.input()) else { return Ok(()) };
        ensure!(self, (0..rank as i64).contains(&self.axis()), "specified axis is outside the rank of the tensor");
        let expected = infer::infer(self.output(), &infer::declared).unwrap_or_default();
        let Some(stated) = shape_of(self.output()) else { return Ok(()) };
        let fits = are_compatible(Some(&expected), Some(stated));
        ensure!(self, fits, "expected output shape '{}', got '{}'", listed(&expected), listed(stated));
        Ok(())
    }
}

impl Verify for MatMulOp<'_> {
    fn verify(self) -> Result {
        let (a, b) = (element_of(self.a()), element_of(self.b()));
        match (Storage::of(a), Storage::of(b)) {
            (Some(a), Some(b)) => {
                let (a, b) = (a.width(), b.width());
                ensure!(self, a == b, "expect quantized operands to have same widths, got {a} and {b}");
            }
            (None, None) => {}
            _ => {
                return Err(self.error(format_args!(
                    "expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
                )));
            }
        }
        for (name, matrix, point) in [("a", self.a(), self.a_zp()), ("b", self.b(), self.b_zp())] {
            let (wanted, given) = (storage_type(matrix.ty()), storage_type(point.ty()));
            ensure!(
                self,
                wanted == given,
                "expect input {name} and {name}_zp have the same element type, got '{wanted}' and '{given}'"
            );
        }
        verify_zero_point(*self, "a", self.a_zp())?;
        verify_zero_point(*self, "b", self.b_zp())
    }
}

impl Verify for MatmulTBlockScaledOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_named_elements(op, ("A_data", self.a_data()), ("B_data", self.b_data()))?;
        let agreed = |first: (Value<'_>, usize), other: (Value<'_>, usize), operand: &str, what: &str| {
            let (earlier, size) = (size_of(first.0, first.1), size_of(other.0, other.1));
            ensure!(op, !differ(earlier, size), "expected {what} of {operand} to match size {earlier}, got {size}");
            Ok(earlier.max(size))
        };
        let batch = agreed((self.a_data(), 0), (self.a_scale(), 0), "a_scale", "batch")?;
        let height = agreed((self.a_data(), 1), (self.a_scale(), 1), "a_scale", "height")?;
        let channels = agreed((self.a_data(), 2), (self.b_data(), 2), "b_data", "channels")?;
        let other_batch = agreed((self.b_data(), 0), (self.b_scale(), 0), "b_scale", "batch")?;
        let width = agreed((self.b_data(), 1), (self.b_scale(), 1), "b_scale", "width")?;
        let blocks = agreed((self.a_scale(), 2), (self.b_scale(), 2), "b_scale", "C/block_size")?;
        ensure!(
            op,
            other_batch == 1 || !differ(batch, other_batch),
            "expect B matrix batch size to be broadcast compatible with A, got D={other_batch} vs N={batch}"
        );
        let block = self.block_size().value() as i64;
        if channels != DYNAMIC {
            ensure!(
                op,
                channels % block == 0,
                "expect C to be a multiple of block size, got C={channels}, block_size={block}"
            );
            ensure!(
                op,
                !differ(blocks, channels / block),
                "expect scale operands dimension 2 to equal C/block_size ({channels}/{block}), got {blocks}"
            );
        }
        let expected = [if batch == DYNAMIC { other_batch } else { batch }, height, width];
        let Some(stated) = shape_of(self.output_data()) else { return Ok(()) };
        ensure!(
            op,
            are_compatible(Some(&expected), Some(stated)),
            "expected output shape {} to be compatible with expected output shape {}",
            listed(stated),
            listed(&expected)
        );
        Ok(())
    }
}

fn verify_powers_of_two(op: Op<'_>) -> Result {
    for (at, name) in [(1, "height"), (2, "width")] {
        let size = op.operands().map(|operand| size_of(operand, at)).max().unwrap_or(DYNAMIC);
        ensure!(op, size == DYNAMIC || size.count_ones() == 1, "expected {name} to be a power of two, got {size}");
    }
    Ok(())
}

impl Verify for FFT2dOp<'_> {
    fn verify(self) -> Result {
        if self.operands().any(|operand| rank_of(operand).is_none()) {
            return Ok(());
        }
        verify_powers_of_two(*self)
    }
}

impl Verify for RFFT2dOp<'_> {
    fn verify(self) -> Result {
        let (real, imaginary) = (self.output_real(), self.output_imag());
        let are_alike = are_compatible(shape_of(real), shape_of(imaginary)) && rank_of(real) == rank_of(imaginary);
        ensure!(self, are_alike, "expected output shapes to match, got '{}', '{}'", real.ty(), imaginary.ty());
        verify_powers_of_two(*self)?;
        let (Some(input), Some(output)) = (shape_of(self.input_real()), shape_of(real)) else { return Ok(()) };
        ensure!(
            self,
            are_compatible(Some(&input[..2]), Some(&output[..2])),
            "expected batch and height dimensions of input/output to match, got input='{}' output='{}'",
            self.input_real().ty(),
            real.ty()
        );
        ensure!(
            self,
            input[2] == DYNAMIC || !differ(output[2], input[2] / 2 + 1),
            "expected output width to be equal to input_width / 2 + 1, got {}",
            output[2]
        );
        Ok(())
    }
}
