//! The ops that several threads run together.

use mlirs::{Op, Result, Type, VectorType, Verify, VerifyRegions};

use super::super::{
    AllReduceOp, AllReduceOperation, BroadcastType, RotateOp, SubgroupBroadcastOp, SubgroupReduceOp,
    WarpExecuteOnLane0Op, YieldOp,
};
use super::require;

fn check_operation(op: Op<'_>, operation: AllReduceOperation, ty: Type) -> Result {
    use AllReduceOperation::{Add, Maximumf, Maxnumf, Minimumf, Minnumf, Mul};
    let fits = match operation {
        Add | Mul => true,
        Minnumf | Maxnumf | Minimumf | Maximumf => ty.element_type_or_self().is_float(),
        _ => ty.element_type_or_self().is_integer(),
    };
    require!(op.location(), fits, "`{operation}` reduction operation is not compatible with type '{ty}'");
    Ok(())
}

impl VerifyRegions for AllReduceOp<'_> {
    fn verify_regions(self) -> Result {
        let (here, ty, body) = (self.location(), self.value().ty(), self.body());
        require!(here, body.is_empty() == self.op_().is_some(), "expected either an op attribute or a non-empty body");
        if let Some(operation) = self.op_() {
            return check_operation(*self, operation, ty);
        }
        require!(here, body.arguments().len() == 2, "expected two region arguments");
        require!(here, body.arguments().types().all(|argument| argument == ty), "incorrect region argument type");
        let yields: Vec<YieldOp<'_>> = body.blocks().filter_map(|block| block.last_op()?.downcast()).collect();
        for end in &yields {
            require!(here, end.values().len() == 1, "expected one gpu.yield operand");
            require!(here, end.operand(0).ty() == ty, "incorrect gpu.yield type");
        }
        require!(here, !yields.is_empty(), "expected gpu.yield op in region");
        Ok(())
    }
}

impl Verify for SubgroupReduceOp<'_> {
    fn verify(self) -> Result {
        check_operation(*self, self.op_(), self.value().ty())?;
        let size = self.cluster_size().map(|size| size as u32);
        if let Some(size) = size {
            require!(self, size.is_power_of_two(), "cluster size {size} is not a power of two");
        }
        let stride = self.cluster_stride() as u32;
        require!(
            self,
            stride == 1 || size.is_some(),
            "cluster stride can only be specified if cluster size is specified"
        );
        require!(self, stride.is_power_of_two(), "cluster stride {stride} is not a power of two");
        Ok(())
    }
}

impl Verify for RotateOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.offset() < self.width(), "offset must be in the range [0, {})", self.width());
        Ok(())
    }
}

impl Verify for SubgroupBroadcastOp<'_> {
    fn verify(self) -> Result {
        match (self.broadcast_type(), self.lane()) {
            (BroadcastType::FirstActiveLane, Some(_)) => {
                Err(self.error("lane can only be specified for `specific_lane` broadcast"))
            }
            (BroadcastType::SpecificLane, None) => {
                Err(self.error("lane must be specified for `specific_lane` broadcast"))
            }
            _ => Ok(()),
        }
    }
}

/// Checks that `part` is what one lane holds of `whole`.
pub(in super::super) fn distribution(op: WarpExecuteOnLane0Op<'_>, whole: Type, part: Type) -> Result {
    if whole == part {
        return Ok(());
    }
    let (Some(wide), Some(narrow)) = (whole.downcast::<VectorType>(), part.downcast::<VectorType>()) else {
        return Err(op.error("expected vector type for distributed operands."));
    };
    let are_alike = wide.shape().len() == narrow.shape().len() && wide.element_type() == narrow.element_type();
    require!(op, are_alike, "expected distributed vectors to have same rank and element type.");
    let mut lanes = 1i64;
    for (index, (&wide, &narrow)) in wide.shape().iter().zip(narrow.shape()).enumerate() {
        require!(
            op,
            wide % narrow == 0,
            "expected expanded vector dimension #{index} ({wide}) to be a multipler of the distributed vector dimension \
             ({narrow})"
        );
        lanes = lanes.saturating_mul(wide / narrow);
    }
    let size = op.warp_size();
    require!(
        op,
        lanes == size,
        "incompatible distribution dimensions from '{whole}' to '{part}' with warp size = {size}"
    );
    Ok(())
}

impl Verify for WarpExecuteOnLane0Op<'_> {
    fn verify(self) -> Result {
        let (body, results) = (self.warp_region(), self.results());
        require!(
            self,
            self.args().len() == body.arguments().len(),
            "expected same number op arguments and block arguments."
        );
        let Some(end) = body.entry_block().and_then(|block| block.last_op()?.downcast::<YieldOp>()) else {
            return Ok(());
        };
        require!(
            self,
            end.values().len() == results.len(),
            "expected same number of yield operands and return values."
        );
        let inward = body.arguments().types().zip(self.args().types());
        let outward = end.values().types().zip(results.types());
        inward.chain(outward).try_for_each(|(whole, part)| distribution(self, whole, part))
    }
}
