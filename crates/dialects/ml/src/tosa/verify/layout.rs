//! The ops that move elements.

use mlirs::{DYNAMIC, Op, Result, Value, Verify};

use super::super::query::{differ, element_of, known, numbers, shape_of, size_of};
use super::super::*;
use super::*;

/// The checks with which the ops that take a tensor and shapes begin.
fn verify_operands(op: Op<'_>) -> Result {
    verify_shape_operands(op)?;
    verify_same_elements(op, op.operand(0), op.result(0))
}

impl Verify for ConcatOp<'_> {
    fn verify(self) -> Result {
        let (op, inputs, axis) = (*self, self.input1(), self.axis());
        ensure!(op, !inputs.is_empty(), "expect at least one input");
        inputs.into_iter().try_for_each(|input| verify_same_elements(op, input, self.output()))?;
        if let Some(first) = inputs.into_iter().find_map(shape_of) {
            let rank = first.len();
            ensure!(
                op,
                (0..rank as i64).contains(&axis),
                "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {axis}"
            );
        }
        if let Some(shapes) = inputs.map(shape_of).collect::<Option<Vec<_>>>() {
            verify_joined_shapes(self, &shapes)?;
        }
        verify_inferred(op, element_of(op.operand(0)))
    }
}

fn verify_joined_shapes(op: ConcatOp<'_>, shapes: &[&[i64]]) -> Result {
    let (axis, rank) = (op.axis() as usize, shapes[0].len());
    let mut joined = shapes[0].to_vec();
    for (index, shape) in shapes.iter().enumerate().skip(1) {
        ensure!(
            op,
            shape.len() == rank,
            "expect all operands to have the same rank, but got {rank} vs {} on operands 0 and {index}",
            shape.len()
        );
        for (at, &size) in shape.iter().enumerate().filter(|&(at, _)| at != axis) {
            ensure!(
                op,
                !differ(size, shapes[0][at]),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got {size} vs {} at index \
                 {at} on operands 0 and {index}",
                shapes[0][at]
            );
            ensure!(
                op,
                !differ(size, joined[at]),
                "Cannot concat tensors with different sizes on the non-axis dimension {at}"
            );
            joined[at] = joined[at].max(size);
        }
    }
    let Some(output) = shape_of(op.output()) else { return Ok(()) };
    ensure!(op, output.len() == rank, "expect output rank to match inputs rank, got {} vs {rank}", output.len());
    let sum: Option<i128> = shapes.iter().map(|shape| known(shape[axis])).sum();
    if let (Some(sum), Some(stated)) = (sum, known(output[axis])) {
        ensure!(
            op,
            sum == stated,
            "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and {stated}"
        );
    }
    Ok(())
}

impl Verify for PadOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_operands(op)?;
        verify_same_elements(op, self.pad_const(), self.output())?;
        let (Some(input), Some(output)) = (shape_of(self.input1()), shape_of(self.output())) else { return Ok(()) };
        let rank = input.len();
        ensure!(
            op,
            rank == output.len(),
            "expect same input and output tensor rank, but got inputRank: {rank}, outputRank: {}",
            output.len()
        );
        let Some(padding) = constant_integers(self.padding()) else { return Ok(()) };
        ensure!(
            op,
            padding.len() == 2 * rank,
            "padding tensor must have {rank} * 2 = {} elements, but got {}",
            2 * rank,
            padding.len()
        );
        for (at, (&input, &output)) in input.iter().zip(output).enumerate() {
            let (before, after) = (padding[2 * at], padding[2 * at + 1]);
            ensure!(
                op,
                before >= -1 && after >= -1,
                "invalid padding values at dimension {at}: values must be non-negative or -1 for dynamic padding, got \
                 [{before}, {after}]"
            );
            let (Some(input), Some(output)) = (known(input), known(output)) else { continue };
            let padded = input + i128::from(before) + i128::from(after);
            ensure!(
                op,
                padded == output,
                "mismatch in output shape at dimension {at}: expected {input} + {before} + {after} = {padded}, but got {output}"
            );
        }
        Ok(())
    }
}

fn product(sizes: &[i64]) -> i128 {
    sizes.iter().filter(|&&size| size > 0).fold(1, |product: i128, &size| product.saturating_mul(size.into()))
}

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_operands(op)?;
        let Some(target) = constant_integers(self.shape()) else { return Ok(()) };
        let open = target.iter().filter(|&&size| size == -1).count();
        ensure!(op, open <= 1, "expected at most one target dimension to be -1");
        let Some(output) = shape_of(self.output()) else { return Ok(()) };
        ensure!(op, target.len() == output.len(), "new shape does not match result rank");
        for (&size, &stated) in target.iter().zip(output) {
            ensure!(op, size == -1 || !differ(size, stated), "new shape is inconsistent with result shape");
            ensure!(op, size == DYNAMIC || size >= -1, "new shape has invalid tensor dimension size {size}");
        }
        let Some(count) = shape_of(self.input1()).filter(|shape| !shape.contains(&DYNAMIC)).map(product) else {
            return Ok(());
        };
        ensure!(
            op,
            output.contains(&DYNAMIC) || count == product(output),
            "cannot reshape {count} elements into {}",
            product(output)
        );
        let fits =
            if target.iter().all(|&size| size > 0) { product(&target) == count } else { product(&target) <= count };
        ensure!(op, fits, "cannot reshape {count} elements into {}", product(&target));
        Ok(())
    }
}

impl Verify for ReverseOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_operands(op)?;
        let Some(axis) = infer::axis(op) else { return Err(op.error("expected non-negative reverse axis")) };
        let input = rank_of(self.input1());
        if let Some(rank) = input {
            ensure!(op, axis < rank, "expect input tensor rank ({rank}) to be larger than reverse axis ({axis})");
        }
        if let Some(rank) = rank_of(self.output()) {
            ensure!(op, input.unwrap_or(rank) == rank, "expect output tensor rank to be equal to input tensor rank");
            ensure!(op, axis < rank, "expect output tensor rank ({rank}) to be larger than reverse axis ({axis})");
        }
        Ok(())
    }
}

impl Verify for SliceOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_operands(op)?;
        let Some(rank) = rank_of(self.input1()) else { return Ok(()) };
        let output = rank_of(self.output()).unwrap_or(rank);
        ensure!(op, rank == output, "expect input1 and output to have the same ranks, got {rank} and {output}");
        ensure!(op, length_of(self.start()) == rank, "length of start is not equal to rank of input shape");
        ensure!(op, length_of(self.size()) == rank, "length of size is not equal to rank of input shape");
        Ok(())
    }
}

impl Verify for TileOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_operands(op)?;
        let length = length_of(self.multiples());
        match (rank_of(self.input1()), rank_of(self.output())) {
            (Some(rank), output) => {
                ensure!(op, rank == length, "expect 'multiples' to have rank {rank} but got {length}.");
                ensure!(op, output.unwrap_or(rank) == rank, "expect same input and output tensor rank.");
            }
            (None, Some(rank)) => {
                ensure!(op, rank == length, "expect 'multiples' array to have length {rank} but got {length}.");
            }
            (None, None) => {}
        }
        let multiples = constant_integers(self.multiples()).unwrap_or_default();
        let are_counts = multiples.iter().all(|&times| times > 0 || times == -1);
        ensure!(op, are_counts, "expect element of 'multiples' to be positive integer or -1.");
        Ok(())
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let order = numbers(self.perms());
        let length = order.len();
        for (name, tensor) in [("input", self.input1()), ("output", self.output())] {
            let rank = rank_of(tensor).unwrap_or(length);
            ensure!(
                self,
                rank == length,
                "expected perms attribute to have size {rank} ({name} rank) but got size {length}"
            );
        }
        let mut sorted = order.clone();
        sorted.sort_unstable();
        ensure!(self, sorted.into_iter().eq(0..length as i64), "expected valid permutation indices");
        let (Some(input), Some(output)) = (shape_of(self.input1()), shape_of(self.output())) else { return Ok(()) };
        if !input.contains(&DYNAMIC) && !output.contains(&DYNAMIC) {
            let (before, after) = (product(input), product(output));
            ensure!(
                self,
                before == after,
                "expected input1 and output to have same numbers of elements, got {before} and {after}"
            );
        }
        for (at, &from) in order.iter().enumerate() {
            let size = input[from as usize];
            ensure!(
                self,
                !differ(size, output[at]),
                "expected output tensor dim {at} to match input dim {from} with value of {size}"
            );
        }
        Ok(())
    }
}

/// Each dimension of each named tensor is one of `N` sizes, by its position in the list. Gives those sizes.
fn verify_shared_sizes<const N: usize>(op: Op<'_>, tensors: &[(&str, Value<'_>, &[usize])]) -> Result<[i64; N]> {
    let mut sizes = [DYNAMIC; N];
    for &(name, tensor, roles) in tensors {
        for (at, &role) in roles.iter().enumerate() {
            let (wanted, size) = (sizes[role], size_of(tensor, at));
            ensure!(op, !differ(wanted, size), "requires {name} dimension {at} to have size {wanted}, got {size}");
            sizes[role] = wanted.max(size);
        }
    }
    Ok(sizes)
}

const BATCH: usize = 0;
const ROWS: usize = 1;
const PICKED: usize = 2;
const CHANNELS: usize = 3;

impl Verify for GatherOp<'_> {
    fn verify(self) -> Result {
        verify_same_elements(*self, self.values(), self.output())?;
        let tensors: [(_, _, &[usize]); 3] = [
            ("values", self.values(), &[BATCH, ROWS, CHANNELS]),
            ("indices", self.indices(), &[BATCH, PICKED]),
            ("output", self.output(), &[BATCH, PICKED, CHANNELS]),
        ];
        verify_shared_sizes::<4>(*self, &tensors).map(drop)
    }
}

impl Verify for ScatterOp<'_> {
    fn verify(self) -> Result {
        verify_same_elements(*self, self.values_in(), self.values_out())?;
        verify_same_elements(*self, self.input(), self.values_out())?;
        let tensors: [(_, _, &[usize]); 4] = [
            ("values_in", self.values_in(), &[BATCH, ROWS, CHANNELS]),
            ("indices", self.indices(), &[BATCH, PICKED]),
            ("input", self.input(), &[BATCH, PICKED, CHANNELS]),
            ("values_out", self.values_out(), &[BATCH, ROWS, CHANNELS]),
        ];
        let [_, rows, picked, _] = verify_shared_sizes(*self, &tensors)?;
        ensure!(self, rows == DYNAMIC || rows >= picked, "requires dimensions K >= W, got K={rows} and W={picked}");
        Ok(())
    }
}
