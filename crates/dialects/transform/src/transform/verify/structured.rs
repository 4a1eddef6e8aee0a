//! The checks of steps that tile, pad, vectorize and bufferize.

use mlirs::dialects::vector::integers;
use mlirs::support::checks::dynamic_count;
use mlirs::{DYNAMIC, DenseArray, Op, Result, Values, Verify};

use super::super::*;
use super::require;

fn is_permutation(list: &[i64]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..list.len() as i64)
}

fn verify_operand_count(op: Op<'_>, numbers: DenseArray<'_>, operands: Values<'_>) -> Result {
    let wanted = dynamic_count(numbers.integers());
    let given = operands.len();
    require(op, wanted == given, format_args!("expected {wanted} dynamic sizes, but got {given}"))
}

fn verify_scalable(op: Op<'_>, sizes: DenseArray<'_>, scalable: mlirs::Attribute, noun: &str) -> Result {
    let counts = [sizes.len(), scalable.as_dense_array().map_or(0, |flags| flags.len())];
    let message = format!("expected same number of {noun} ({}) and scalable sizes ({})", counts[0], counts[1]);
    require(op, counts[0] == counts[1], message)
}

impl Verify for TileUsingForOp<'_> {
    fn verify(self) -> Result {
        verify_scalable(*self, self.static_sizes(), self.scalable_sizes(), "sizes")?;
        let cut = self.static_sizes().integers().filter(|&size| size != 0).count();
        let given = self.loops().len();
        let message = format!("expected number of loops to tile ({cut}) to match number of `loops` results ({given})");
        require(*self, cut == given, message)?;
        verify_operand_count(*self, self.static_sizes(), self.dynamic_sizes())
    }
}

impl Verify for TileUsingForallOp<'_> {
    fn verify(self) -> Result {
        let threads = [!self.static_num_threads().is_empty(), self.packed_num_threads().is_some()];
        let sizes = [!self.static_tile_sizes().is_empty(), self.packed_tile_sizes().is_some()];
        require(*self, threads != [true; 2], "num_threads and packed_num_threads are mutually exclusive")?;
        require(*self, sizes != [true; 2], "tile_sizes and packed_tile_sizes are mutually exclusive")?;
        let message = "either (packed_)num_threads or (packed_)tile_sizes must be specified";
        require(*self, threads.contains(&true) || sizes.contains(&true), message)?;
        verify_operand_count(*self, self.static_num_threads(), self.num_threads())?;
        verify_operand_count(*self, self.static_tile_sizes(), self.tile_sizes())
    }
}

impl Verify for FuseOp<'_> {
    fn verify(self) -> Result {
        let count = self.static_tile_interchange().len() as i64;
        let mut seen = hashbrown::HashSet::new();
        for position in self.static_tile_interchange().integers().filter(|&position| position != DYNAMIC) {
            let message = format!("expects interchange values to be in range [0, {count}), found: {position}");
            require(*self, (0..count).contains(&position), message)?;
            require(*self, seen.insert(position), format_args!("found duplicate interchange value: {position}"))?;
        }
        let cut = self.static_tile_sizes().integers().filter(|&size| size != 0).count();
        let expected = if self.use_forall() { 1 } else { cut };
        require(*self, expected == self.loops().len(), format_args!("expects {expected} loop results"))?;
        verify_operand_count(*self, self.static_tile_sizes(), self.tile_sizes())?;
        verify_operand_count(*self, self.static_tile_interchange(), self.tile_interchange())
    }
}

impl Verify for SplitOp<'_> {
    fn verify(self) -> Result {
        let has_one = (self.static_chunk_sizes() == DYNAMIC) == self.dynamic_chunk_sizes().is_some();
        require(*self, has_one, "expects either a dynamic or a static split point to be provided")
    }
}

impl Verify for InterchangeOp<'_> {
    fn verify(self) -> Result {
        let order: Vec<i64> = self.iterator_interchange().integers().collect();
        let found = order.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let message = format_args!("expects iterator_interchange to be a permutation, found {found}");
        require(*self, is_permutation(&order), message)
    }
}

impl Verify for PadOp<'_> {
    fn verify(self) -> Result {
        let flags = integers(self.nofold_flags());
        let message = format_args!("expects nofold_flags to contain booleans (0/1), found {flags:?}");
        require(*self, flags.iter().all(|flag| (0..=1).contains(flag)), message)?;
        let loops = integers(self.padding_dimensions());
        let message = format_args!("expects padding_dimensions to contain positive integers, found {loops:?}");
        require(*self, loops.iter().all(|&position| position >= 0), message)?;
        let multiples = self.static_pad_to_multiple_of();
        let message = "expects as many multiples as padding_dimensions";
        require(*self, multiples.is_empty() || multiples.len() == loops.len(), message)?;
        for order in self.transpose_paddings().iter().map(|order| integers(order.as_array().unwrap_or_default())) {
            let message = format_args!("expects transpose_paddings to be a permutation, found {order:?}");
            require(*self, is_permutation(&order), message)?;
        }
        let copies = ["bufferization.materialize_in_destination", "linalg.copy", "none"];
        require(*self, copies.contains(&self.copy_back_op().as_str()), "invalid copy_back_op")?;
        verify_operand_count(*self, multiples, self.pad_to_multiple_of())
    }
}

impl Verify for VectorizeOp<'_> {
    fn verify(self) -> Result {
        verify_scalable(*self, self.static_vector_sizes(), self.scalable_sizes(), "vector sizes")?;
        verify_operand_count(*self, self.static_vector_sizes(), self.vector_sizes())
    }
}

impl Verify for BufferizeToAllocationOp<'_> {
    fn verify(self) -> Result {
        let copies = ["bufferization.materialize_in_destination", "memref.copy", "linalg.copy"];
        require(*self, copies.contains(&self.memcpy_op().as_str()), "unsupported memcpy op")?;
        require(*self, ["memref.alloc", "memref.alloca"].contains(&self.alloc_op().as_str()), "unsupported alloc op")
    }
}

impl Verify for OneShotBufferizeOp<'_> {
    fn verify(self) -> Result {
        require(*self, ["memref.copy", "linalg.copy"].contains(&self.memcpy_op().as_str()), "unsupported memcpy op")?;
        let only_analyzes = self.test_analysis_only();
        require(*self, only_analyzes || !self.print_conflicts(), "'print_conflicts' requires 'test_analysis_only'")?;
        require(*self, only_analyzes || !self.dump_alias_sets(), "'dump_alias_sets' requires 'test_analysis_only'")
    }
}
