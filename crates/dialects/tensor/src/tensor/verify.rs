//! The checks on ops that make tensors, or read and replace their parts.

use mlirs::{DYNAMIC, DenseArray, Op, Result, Type, Values, Verify, VerifyRegions};

use super::*;
use mlirs::support::checks::{dynamic_count, verify_mixed_list};
use mlirs::support::slices::{overrun, rank_reduction_mask, verify_slice};

fn verify_dynamic_sizes(op: Op<'_>, sizes: Values<'_>) -> Result {
    let wanted = dynamic_count(shape_of(op.result(0).ty()).iter().copied());
    if sizes.len() == wanted {
        return Ok(());
    }
    Err(op.error(format_args!("incorrect number of dynamic sizes, has {}, expected {wanted}", sizes.len())))
}

impl Verify for EmptyOp<'_> {
    fn verify(self) -> Result {
        verify_dynamic_sizes(*self, self.dynamic_sizes())
    }
}

impl Verify for SplatOp<'_> {
    fn verify(self) -> Result {
        verify_dynamic_sizes(*self, self.dynamic_sizes())
    }
}

impl Verify for GenerateOp<'_> {
    fn verify(self) -> Result {
        verify_dynamic_sizes(*self, self.dynamic_extents())
    }
}

/// Whether the region of `op` yields an element of its result.
fn yields_element(op: Op<'_>) -> bool {
    let yielded = op.region(0).entry_block().and_then(|body| body.last_op()?.operands().first());
    yielded.map(|value| value.ty()) == op.result(0).ty().element_type()
}

impl VerifyRegions for GenerateOp<'_> {
    fn verify_regions(self) -> Result {
        let indices = self.body().arguments();
        if indices.types().any(|ty| ty != Type::INDEX) {
            return Err(self.location().error("all body arguments must be index"));
        }
        if indices.len() != shape_of(self.result().ty()).len() {
            return Err(self.location().error("must have one body argument per input dimension"));
        }
        if !yields_element(*self) {
            return Err(self.error("body must be terminated with a `yield` operation of the tensor element type"));
        }
        Ok(())
    }
}

impl Verify for PadOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let result = self.result().ty();
        let fail = |message: String| Err(self.location().error(message));
        let rank = shape_of(source).len();
        let [low, high]: [Vec<i64>; 2] = [self.static_low(), self.static_high()].map(|list| list.integers().collect());
        if low.len() != rank || high.len() != rank {
            return fail(format!(
                "failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'"
            ));
        }
        verify_mixed_list(*self, "low", rank, self.static_low(), self.low())?;
        verify_mixed_list(*self, "high", rank, self.static_high(), self.high())?;
        let expected = padded_shape(shape_of(source), &low, &high);
        let fits = |(&expected, &given): (&i64, &i64)| expected == DYNAMIC || expected == given;
        if shape_of(result).len() == rank && expected.iter().zip(shape_of(result)).all(fits) {
            return Ok(());
        }
        let expected = Type::tensor(&expected, source.element_type_or_self(), None)?;
        fail(format!("specified type '{result}' does not match the inferred type '{expected}'"))
    }
}

impl VerifyRegions for PadOp<'_> {
    fn verify_regions(self) -> Result {
        let indices = self.region().arguments();
        let rank = shape_of(self.result().ty()).len();
        if indices.len() != rank {
            return Err(self.location().error(format!("expected the block to have {rank} arguments")));
        }
        if let Some(at) = indices.types().position(|ty| ty != Type::INDEX) {
            return Err(self.error(format_args!("expected block argument {} to be an index", at + 1)));
        }
        if !yields_element(*self) {
            return Err(self.error("expected yield type to match shape element type"));
        }
        Ok(())
    }
}

/// The shape of tensors of one rank, joined along `axis`; or else another dimension in which they disagree.
pub(super) fn concatenated_shape(inputs: Values<'_>, axis: usize) -> Result<Vec<i64>, usize> {
    let size = |dimension: usize| {
        let mut sizes = inputs.types().map(|ty| shape_of(ty)[dimension]);
        if dimension == axis {
            return Ok(sizes
                .try_fold(0, |sum: i64, size| sum.checked_add(size).filter(|_| size >= 0))
                .unwrap_or(DYNAMIC));
        }
        let mut known = sizes.filter(|&size| size != DYNAMIC);
        let first = known.next().unwrap_or(DYNAMIC);
        if known.all(|size| size == first) { Ok(first) } else { Err(dimension) }
    };
    (0..inputs.first().map_or(0, |first| shape_of(first.ty()).len())).map(size).collect()
}

impl Verify for ConcatOp<'_> {
    fn verify(self) -> Result {
        let inputs = self.inputs();
        let result = self.result().ty();
        let rank = shape_of(result).len();
        if inputs.is_empty() {
            return Err(self.error("requires at least one input"));
        }
        if inputs.types().any(|ty| shape_of(ty).len() != rank) {
            return Err(self.error("rank of concatenated inputs must match result rank"));
        }
        if inputs.types().any(|ty| ty.element_type() != result.element_type()) {
            return Err(self.error("inputs and result element type must match"));
        }
        let axis = usize::try_from(self.dim()).ok().filter(|&axis| axis < rank);
        let axis = axis.ok_or_else(|| self.error("concatenation dim must be less than the tensor rank"))?;
        let shape = concatenated_shape(inputs, axis).map_err(|at| {
            self.error(format_args!("static concatenation size mismatch along non-concatenated dimension {at}"))
        })?;
        let inferred = Type::tensor(&shape, result.element_type_or_self(), None)?;
        if can_cast(inferred, result) {
            return Ok(());
        }
        Err(self.error(format_args!("result type '{result}'does not match inferred shape '{inferred}' static sizes")))
    }
}

impl Verify for ExtractOp<'_> {
    fn verify(self) -> Result {
        if self.indices().len() != shape_of(self.tensor().ty()).len() {
            return Err(self.error("incorrect number of indices for extract_element"));
        }
        Ok(())
    }
}

impl Verify for InsertOp<'_> {
    fn verify(self) -> Result {
        if self.indices().len() != shape_of(self.dest().ty()).len() {
            return Err(self.error("incorrect number of indices"));
        }
        Ok(())
    }
}

/// Checks the dimensions of `whole` that a gather or scatter indexes. Gives the two types that its part may have: with
/// those dimensions, and without.
fn indexed_types(op: Op<'_>, dims: DenseArray<'_>, whole: Type, indices: Type, role: &str) -> Result<[Type; 2]> {
    let fail = |problem: &str| Err(op.error(format_args!("{}_dims {problem}", op.name().short_name())));
    let shape = shape_of(whole);
    let dims: Vec<i64> = dims.integers().collect();
    if dims.is_empty() {
        return fail("must be non-empty");
    }
    if dims.len() > shape.len() {
        return fail(&format!("overflow {role} rank"));
    }
    let Some((_, batch)) = shape_of(indices).split_last().filter(|(last, _)| **last == dims.len() as i64) else {
        return fail("length must match the size of last dimension of indices");
    };
    for &dimension in &dims {
        if dimension < 0 {
            return fail("value must be non-negative");
        }
        if dimension >= shape.len() as i64 {
            return fail(&format!("value must be smaller than {role} rank"));
        }
    }
    if !dims.is_sorted_by(|left, right| left < right) {
        return fail("values must be strictly increasing");
    }
    Ok([Some(1), None].map(|indexed| {
        let size = |(at, &size): (i64, &i64)| if dims.binary_search(&at).is_ok() { indexed } else { Some(size) };
        let sizes: Vec<i64> = batch.iter().copied().chain((0..).zip(shape).filter_map(size)).collect();
        reshaped_type(whole, &sizes)
    }))
}

fn verify_indexed_part(op: Op<'_>, role: &str, part: Type, [full, reduced]: [Type; 2]) -> Result {
    if part == full || part == reduced {
        return Ok(());
    }
    Err(op.error(format_args!(
        "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{part}')"
    )))
}

impl Verify for GatherOp<'_> {
    fn verify(self) -> Result {
        let types = indexed_types(*self, self.gather_dims(), self.source().ty(), self.indices().ty(), "source")?;
        verify_indexed_part(*self, "result", self.result().ty(), types)
    }
}

impl Verify for ScatterOp<'_> {
    fn verify(self) -> Result {
        let types = indexed_types(*self, self.scatter_dims(), self.dest().ty(), self.indices().ty(), "dest")?;
        if !self.unique() {
            return Err(self.error("requires 'unique' attribute to be set"));
        }
        verify_indexed_part(*self, "source", self.source().ty(), types)
    }
}

/// Checks that the slice of `op` fits in `whole`, and that `part` is a type for it.
fn verify_part(op: Op<'_>, whole: Type, part: Type) -> Result {
    let rank = shape_of(whole).len();
    let [offsets, sizes, strides] = verify_slice(op, rank, rank)?;
    let problem = if shape_of(part).len() > rank {
        Some("expected rank to be smaller or equal to the other rank. ".to_owned())
    } else if rank_reduction_mask(&sizes, shape_of(part)).is_none() {
        let expected = reshaped_type(whole, &sizes);
        Some(format!("expected type to be '{expected}' or a rank-reduced version. (size mismatch) "))
    } else if part.element_type() != whole.element_type() {
        Some(format!("expected element type to be '{}'", whole.element_type_or_self()))
    } else {
        overrun([&offsets, &sizes, &strides], shape_of(whole))
    };
    problem.map_or(Ok(()), |problem| Err(op.location().error(problem)))
}

impl Verify for ExtractSliceOp<'_> {
    fn verify(self) -> Result {
        verify_part(*self, self.source().ty(), self.result().ty())
    }
}

impl Verify for InsertSliceOp<'_> {
    fn verify(self) -> Result {
        verify_part(*self, self.dest().ty(), self.source().ty())
    }
}

impl Verify for ParallelInsertSliceOp<'_> {
    fn verify(self) -> Result {
        if let Some(parent) = self.parent().filter(|parent| !parent.name().implements("InParallelOpInterface")) {
            return Err(self.location().error(format!("expected InParallelOpInterface parent, got:{}", parent.name())));
        }
        verify_part(*self, self.dest().ty(), self.source().ty())
    }
}
