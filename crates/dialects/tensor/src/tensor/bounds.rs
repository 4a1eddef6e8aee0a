//! Value bounds on the sizes of tensors.

use mlirs::dialects::affine::{bound_allocation, bound_same_shape, bound_size_query, bound_slice};
use mlirs::interfaces::value_bounds::attach_bounds;
use mlirs::support::rewrite::Mixed;

use super::{CastOp, DimOp, EmptyOp, ExtractSliceOp, GenerateOp, PadOp};

pub(super) fn attach() {
    attach_bounds(DimOp::op_name(), bound_size_query);
    attach_bounds(EmptyOp::op_name(), bound_allocation);
    attach_bounds(GenerateOp::op_name(), bound_allocation);
    attach_bounds(CastOp::op_name(), bound_same_shape);
    attach_bounds(ExtractSliceOp::op_name(), bound_slice);
    attach_bounds(PadOp::op_name(), |op, unknown, bounds| {
        let pad = op.downcast::<PadOp>()?;
        let dim = unknown.dim?;
        let low = bounds.mixed(*Mixed::list(pad.static_low(), pad.low()).get(dim)?);
        let high = bounds.mixed(*Mixed::list(pad.static_high(), pad.high()).get(dim)?);
        let size = bounds.size(pad.source(), dim);
        bounds.equal(unknown.expr, low + size + high)
    });
}
