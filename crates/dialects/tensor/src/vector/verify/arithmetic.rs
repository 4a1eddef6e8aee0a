//! The checks on reductions and products.

use mlirs::interfaces::affine::Map;
use mlirs::{Op, Result, Type, Verify};

use super::require;
use crate::vector::shape::{Dims, rank};
use crate::vector::*;

fn verify_kind(op: Op<'_>, kind: CombiningKind, element: Type) -> Result {
    // Tests match MLIR's doubled quotes.
    let quote = if op.is::<ReductionOp>() { "''" } else { "'" };
    let applies = kind.op_name(element).is_some();
    require!(op, applies, "unsupported reduction type {quote}{element}{quote} for kind '{kind}'");
    Ok(())
}

impl Verify for ReductionOp<'_> {
    fn verify(self) -> Result {
        let rank = rank(self.vector().ty());
        require!(self, rank <= 1, "unsupported reduction rank: {rank}");
        verify_kind(*self, self.kind(), self.dest().ty())
    }
}

impl Verify for MultiDimReductionOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let dest = self.dest().ty();
        let is_kept = |at: usize| !self.reduction_dims().integers().any(|reduced| reduced == at as i64);
        let kept: Dims = dims(source).into_iter().enumerate().filter(|&(at, _)| is_kept(at)).map(|it| it.1).collect();
        let fits = dest == vector_or_scalar(&kept, source.element_type_or_self());
        require!(self, fits, "destination type '{dest}' is incompatible with source type '{source}'");
        Ok(())
    }
}

impl Verify for ScanOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let initial = shape_of(self.initial_value().ty());
        let along = self.reduction_dim();
        let rank = rank(source);
        require!(self, (0..rank as i64).contains(&along), "reduction dimension {along} has to be less than {rank}");
        let found = initial.len();
        require!(self, found == rank - 1, "initial value rank {found} has to be equal to {}", rank - 1);
        let mut others = shape_of(source).to_vec();
        others.remove(along as usize);
        require!(self, others == initial, "incompatible input/initial value shapes");
        verify_kind(*self, self.kind(), source.element_type_or_self())
    }
}

impl Verify for OuterProductOp<'_> {
    fn verify(self) -> Result {
        let ty = self.result(0).ty();
        let [lhs, rhs, result] = [self.lhs().ty(), self.rhs().ty(), ty].map(dims);
        require!(self, lhs.len() == 1, "expected 1-d vector for operand #1");
        if self.rhs().ty().is_vector() {
            require!(self, rhs.len() == 1, "expected 1-d vector for operand #2");
            require!(self, result.len() == 2, "expected 2-d vector result");
            require!(self, lhs[0].size == result[0].size, "expected #1 operand dim to match result dim #1");
            require!(self, rhs[0].size == result[1].size, "expected #2 operand dim to match result dim #2");
            let fits = rhs[0].is_scalable || !lhs[0].is_scalable;
            require!(self, fits, "expected either both or only #2 operand dim to be scalable");
        } else {
            require!(self, result.len() == 1, "expected 1-d vector result");
            require!(self, lhs[0].size == result[0].size, "expected #1 operand dim to match result dim #1");
        }
        let fits = self.acc().is_none_or(|acc| acc.ty() == ty);
        require!(self, fits, "expected operand #3 of same type as result type");
        require!(self, self.kind().op_name(ty.element_type_or_self()).is_some(), "unsupported outerproduct type");
        Ok(())
    }
}

fn verify_maps(op: ContractionOp<'_>) -> Result<Vec<Map>> {
    let maps = op.maps();
    let loops = op.iterator_types().len();
    let has_three = maps.len() == 3 && op.indexing_maps().len() == 3;
    require!(op, has_three, "expected an indexing map for each vector operand");
    for (at, (map, operand)) in maps.iter().zip(op.operands()).enumerate() {
        let rank = rank(operand.ty());
        require!(op, map.symbols == 0, "expected indexing map {at} to have no symbols");
        require!(op, map.dims == loops, "expected indexing map {at} to have {loops} number of inputs");
        require!(op, map.results.len() == rank, "expected indexing map {at} to have {rank} number of outputs");
        let is_projection = map.is_projected_permutation(false);
        require!(op, is_projection, "expected indexing map {at} to be a projected permutation of its inputs");
    }
    Ok(maps)
}

impl Verify for ContractionOp<'_> {
    fn verify(self) -> Result {
        let [lhs, rhs, acc, result] = [self.lhs(), self.rhs(), self.acc(), self.result(0)].map(|value| value.ty());
        let element = lhs.element_type_or_self();
        require!(self, !element.is_integer() || element.is_signless_integer(), "only supports signless integer types");
        let maps = verify_maps(self)?;
        // For each loop of a kind that runs along both factors, whether they agree on its size.
        let agreements = |kind: IteratorType| {
            let loops = self.iterator_types().iter().enumerate();
            let loops = loops.filter(|(_, iterator)| **iterator == IteratorTypeAttr::get(kind).into());
            let agree =
                |at| Some(shape_of(lhs)[maps[0].result_position(at)?] == shape_of(rhs)[maps[1].result_position(at)?]);
            loops.filter_map(|(at, _)| agree(at)).collect::<Vec<bool>>()
        };
        let contracting = agreements(IteratorType::Reduction);
        let batch = agreements(IteratorType::Parallel);
        require!(self, !contracting.is_empty(), "expected at least one contracting dimension pair");
        require!(self, !contracting.contains(&false), "invalid contracting dimension map");
        require!(self, !batch.contains(&false), "invalid batch dimension map");
        let is_scalar = rank(lhs) == contracting.len() && rank(rhs) == contracting.len();
        let fits = acc.is_vector() != is_scalar && result.is_vector() != is_scalar;
        require!(self, fits, "invalid accumulator/result vector shape");
        if !is_scalar {
            let is_used = (0..maps[0].dims).all(|at| maps[0].uses_dim(at) || maps[1].uses_dim(at));
            require!(self, is_used, "expected all dimensions to be either a LHS or a RHS dimension");
            // The factors decide only the sizes, not which are scalable.
            let mut lanes = maps[2].permute(&self.loop_dims(), Dim::UNIT);
            lanes.iter_mut().zip(dims(result)).for_each(|(lane, own)| lane.is_scalable = own.is_scalable);
            let expected = vector_type(&lanes, result.element_type_or_self());
            let fits = result == expected && acc == expected;
            require!(self, fits, "invalid accumulator/result vector shape, expected: '{expected}'");
        }
        require!(self, self.kind().op_name(result.element_type_or_self()).is_some(), "unsupported contraction type");
        Ok(())
    }
}
