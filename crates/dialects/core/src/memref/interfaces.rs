//! What the casts accept, the result types that follow from operands, and the flow through `alloca_scope`.

use mlirs::{
    CastOpInterface, Diagnostic, InferTypeOpInterface, Inference, Region, RegionBranchOpInterface, RegionSuccessor,
    Result, Type,
};

use super::layout::{StridedLayout, layout_attribute, may_be_equal};
use super::{AllocaScopeOp, CastOp, DistinctObjectsOp, ExtractStridedMetadataOp, MemorySpaceCastOp};

fn may_all_be_equal(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| may_be_equal(left, right))
}

fn may_have_same_layout(from: Type, to: Type) -> bool {
    layout_attribute(from) == layout_attribute(to)
        || StridedLayout::of(from).zip(StridedLayout::of(to)).is_some_and(|(from, to)| {
            may_be_equal(from.offset, to.offset) && may_all_be_equal(&from.strides, &to.strides)
        })
}

/// The two sides of a cast between memrefs of one element type.
fn memrefs_alike(inputs: &[Type], outputs: &[Type]) -> Option<(Type, Type)> {
    let (&[from], &[to]) = (inputs, outputs) else { return None };
    (from.is_memref() && to.is_memref() && from.element_type() == to.element_type()).then_some((from, to))
}

/// What `memref.cast` accepts.
pub(super) fn are_cast_compatible(inputs: &[Type], outputs: &[Type]) -> bool {
    let Some((from, to)) = memrefs_alike(inputs, outputs) else { return false };
    from.memory_space() == to.memory_space()
        && match (from.shape(), to.shape()) {
            (Some(before), Some(after)) => may_all_be_equal(before, after) && may_have_same_layout(from, to),
            (None, None) => false,
            _ => true,
        }
}

impl<'a> CastOpInterface<'a> for CastOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        are_cast_compatible(inputs, outputs)
    }
}

impl<'a> CastOpInterface<'a> for MemorySpaceCastOp<'a> {
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
        memrefs_alike(inputs, outputs)
            .is_some_and(|(from, to)| from.shape() == to.shape() && layout_attribute(from) == layout_attribute(to))
    }
}

impl InferTypeOpInterface for DistinctObjectsOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        Ok(op.operand_types().to_vec())
    }
}

impl InferTypeOpInterface for ExtractStridedMetadataOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let source = op.operand_types().first().filter(|source| source.is_memref());
        let Some((source, shape)) = source.and_then(|source| Some((source, source.shape()?))) else {
            return Err(Diagnostic::error("expected the source to be a ranked memref"));
        };
        let mut types = vec![Type::INDEX; 2 + 2 * shape.len()];
        types[0] = Type::memref(&[], source.element_type_or_self(), None, source.memory_space())?;
        Ok(types)
    }
}

impl<'a> RegionBranchOpInterface<'a> for AllocaScopeOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        vec![match from {
            Some(_) => RegionSuccessor::parent(self.results()),
            None => RegionSuccessor::region(self.body_region(), self.body_region().arguments()),
        }]
    }
}
