//! The `tcgen05` ops.

use mlirs::{Location, Result, Type, Value, Verify};

use super::super::*;
use super::{require, verify_each};

impl Verify for Tcgen05CpOp<'_> {
    fn verify(self) -> Result {
        use Tcgen05CpMulticast::{None, Warpx4, Warpx20123, Warpx20213};
        let problem = match (self.shape(), self.multicast()) {
            (Tcgen05CpShape::Shape64x128b, Warpx20123 | Warpx20213) | (Tcgen05CpShape::Shape32x128b, Warpx4) => {
                return Ok(());
            }
            (Tcgen05CpShape::Shape64x128b, _) => "Shape 64x128b requires multicast warpx2_01_23 or warpx2_02_13",
            (Tcgen05CpShape::Shape32x128b, _) => "Shape 32x128b requires multicast warpx4",
            (_, None) => return Ok(()),
            _ => "Invalid multicast type",
        };
        Err(self.location().error(format!("{problem} for tcgen05.cp Op")))
    }
}

fn check_offset(here: Location, shape: Tcgen05LdStShape, has_offset: bool) -> Result {
    require!(here, has_offset || shape != Tcgen05LdStShape::Shape16x32bx2, "shape 16x32bx2 requires offset argument");
    Ok(())
}

/// How many registers `ty` has, if that is too few for one step of `shape`.
fn too_few_registers(shape: Tcgen05LdStShape, ty: Type) -> Option<i64> {
    let least = match shape {
        Tcgen05LdStShape::Shape16x128b => 2,
        Tcgen05LdStShape::Shape16x256b => 4,
        _ => 1,
    };
    Some(ty.element_count().unwrap_or(1)).filter(|&count| count < least)
}

impl Verify for Tcgen05LdOp<'_> {
    fn verify(self) -> Result {
        let (here, shape) = (self.location(), self.shape());
        check_offset(here, shape, self.offset().is_some())?;
        let is_split = shape == Tcgen05LdStShape::Shape16x32bx2;
        require!(here, is_split || self.offset().is_none(), "offset argument is only supported for shape 16x32bx2");
        match too_few_registers(shape, self.res().ty()) {
            Some(count) => {
                Err(here.error(format!("invalid result type length {count} for shape {shape} in tcgen05.ld Op")))
            }
            None => Ok(()),
        }
    }
}

impl Verify for Tcgen05StOp<'_> {
    fn verify(self) -> Result {
        let (here, shape) = (self.location(), self.shape());
        check_offset(here, shape, self.offset().is_some())?;
        match too_few_registers(shape, self.val().ty()) {
            Some(count) => Err(here.error(format!("invalid input length {count} for shape {shape} in tcgen05.st Op"))),
            None => Ok(()),
        }
    }
}

fn check_lane_mask(here: Location, mask: Option<Value<'_>>, group: CTAGroupKind) -> Result {
    let Some(length) = mask.and_then(|mask| mask.ty().element_count()) else { return Ok(()) };
    let expected = if group == CTAGroupKind::Cta1 { 4 } else { 8 };
    require!(here, length == expected, "Disable Output Lane of length {length} is incompatible with CtaGroupAttr");
    Ok(())
}

fn check_shift(here: Location, matrix: Value<'_>, collector: Tcgen05MMACollectorOp) -> Result {
    require!(here, matrix.ty() != Type::I64, "A-shift can be applied only when matrix A is in tensor memory");
    let keeps = matches!(collector, Tcgen05MMACollectorOp::Fill | Tcgen05MMACollectorOp::Use);
    require!(here, !keeps, "Cannot use collector buffer operation fill or use with ashift");
    Ok(())
}

verify_each!(Tcgen05MMAOp, Tcgen05MMASparseOp => |op| {
    check_lane_mask(op.location(), op.disable_output_lane(), op.cta_group())?;
    if op.a_shift() { check_shift(op.location(), op.matrix_a(), op.collector_op()) } else { Ok(()) }
});

fn check_scale(here: Location, kind: MMABlockScaleKind, scale: Tcgen05MMABlockScale) -> Result {
    let is_fine = kind == MMABlockScaleKind::Mxf4nvf4;
    require!(here, !is_fine || scale != Tcgen05MMABlockScale::Default, "mxf4nvf4 requires block scale attribute");
    require!(here, is_fine || scale != Tcgen05MMABlockScale::Block16, "{kind} kind does not support block16 attribute");
    Ok(())
}

verify_each!(Tcgen05MMABlockScaleOp, Tcgen05MMASparseBlockScaleOp => |op| {
    check_scale(op.location(), op.kind(), op.block_scale())
});
