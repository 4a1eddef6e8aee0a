//! What is known of masks, and of the ops that `vector.mask` holds.

use mlirs::interfaces::affine::Map;
use mlirs::pass::constant_value;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::defined_by;
use mlirs::{Op, Type, Value};

use super::shape::Dims;
use super::*;

impl<'a> MaskOp<'a> {
    /// The op that it masks, unless its region only yields.
    pub fn masked_op(self) -> Option<Op<'a>> {
        self.mask_region().entry_block()?.first_op().filter(|op| op.next().is_some())
    }
}

/// The `vector.mask` that holds `op`.
pub fn masking_op(op: Op<'_>) -> Option<MaskOp<'_>> {
    op.parent()?.downcast()
}

impl ContractionOp<'_> {
    /// The maps of `lhs`, `rhs` and `acc`.
    pub fn maps(self) -> Vec<Map> {
        self.indexing_maps().iter().filter_map(|&map| Map::of(map)).collect()
    }

    /// How often each loop runs.
    pub fn loop_dims(self) -> Vec<Dim> {
        let mut loops = vec![Dim::UNIT; self.iterator_types().len()];
        for (map, operand) in self.maps().iter().zip([self.lhs(), self.rhs()]) {
            for (at, dim) in map.dim_positions().unwrap_or_default().into_iter().zip(dims(operand.ty())) {
                loops[at] = dim;
            }
        }
        loops
    }
}

/// The type of mask that a valid op of this dialect takes in `vector.mask`, if it can be masked.
pub fn expected_mask_type(op: Op<'_>) -> Option<Type> {
    if let Some(transfer) = Transfer::of(op) {
        return transfer_mask_type(transfer.vector().ty(), &transfer.map());
    }
    let lanes: Dims = if let Some(contraction) = op.downcast::<ContractionOp>() {
        contraction.loop_dims().into()
    } else if op.is::<ReductionOp>() || op.is::<MultiDimReductionOp>() {
        dims(op.operand(0).ty())
    } else if op.is::<OuterProductOp>() || op.is::<GatherOp>() {
        dims(op.result(0).ty())
    } else {
        return None;
    };
    Some(vector_type(&lanes, Type::I1))
}

/// The value of every lane, if all are known to be the same.
pub(super) fn uniform_mask(mask: Value<'_>) -> Option<bool> {
    if let Some(constant) = constant_value(mask) {
        return constant.as_dense()?.splat_value()?.as_bool();
    }
    if let Some(corner) = defined_by::<ConstantMaskOp>(mask) {
        return uniform_corner(corner);
    }
    let is_empty = |size| index_of(size).is_some_and(|size| size <= 0);
    defined_by::<CreateMaskOp>(mask)?.operands().any(is_empty).then_some(false)
}

pub(super) fn uniform_corner(op: ConstantMaskOp<'_>) -> Option<bool> {
    let sizes = op.mask_dim_sizes().integers();
    if sizes.clone().any(|size| size == 0) {
        return Some(false);
    }
    sizes.zip(shape_of(op.result(0).ty())).all(|(size, &whole)| size == whole).then_some(true)
}
