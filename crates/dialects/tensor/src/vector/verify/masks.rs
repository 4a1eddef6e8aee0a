//! The checks on ops that make and apply masks.

use mlirs::{Result, Verify};

use super::require;
use crate::vector::shape::rank;
use crate::vector::*;

impl Verify for ConstantMaskOp<'_> {
    fn verify(self) -> Result {
        let lanes = dims(self.result(0).ty());
        let sizes: Vec<i64> = self.mask_dim_sizes().integers().collect();
        if lanes.is_empty() {
            return match sizes[..] {
                [0 | 1] => Ok(()),
                [_] => Err(self.location().error("mask dim size must be either 0 or 1 for 0-D vectors")),
                _ => Err(self.location().error("array attr must have length 1 for 0-D vectors")),
            };
        }
        require!(self, sizes.len() == lanes.len(), "must specify array attr of size equal vector result rank");
        for (&size, dim) in sizes.iter().zip(lanes) {
            let fits = (0..=dim.size).contains(&size);
            require!(self, fits, "array attr of size out of bounds of vector result dimension size");
            let is_known = !dim.is_scalable || size == 0 || size == dim.size;
            require!(self, is_known, "only supports 'none set' or 'all set' scalable dimensions");
        }
        require!(
            self,
            !sizes.contains(&0) || sizes.iter().all(|&size| size == 0),
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
        );
        Ok(())
    }
}

impl Verify for CreateMaskOp<'_> {
    fn verify(self) -> Result {
        let count = self.operands().len();
        let rank = rank(self.result(0).ty());
        require!(self, rank > 0 || count == 1, "must specify exactly one operand for 0-D create_mask");
        require!(self, count == rank.max(1), "must specify an operand for each result vector dimension");
        Ok(())
    }
}

impl Verify for MaskOp<'_> {
    fn verify(self) -> Result {
        let results = self.results();
        let count = self.mask_region().ops().count();
        require!(self, count > 0, "expects a terminator within the mask region");
        require!(self, count <= 2, "expects only one operation to mask");
        let exit = self.mask_region().ops().last().and_then(|last| last.downcast::<YieldOp>());
        let Some(exit) = exit else { return Err(self.error("expects a terminator within the mask region")) };
        let agree = exit.operands().len() == results.len();
        require!(self, agree, "expects number of results to match mask region yielded values");
        let Some(masked) = self.masked_op() else { return Ok(()) };
        let is_maskable = masked.name().implements("MaskableOpInterface");
        require!(self, is_maskable, "expects a MaskableOpInterface within the mask region");
        let agree = masked.results().len() == results.len();
        require!(self, agree, "expects number of results to match maskable operation number of results");
        require!(
            self,
            masked.results().eq(exit.operands()),
            "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
        );
        let agree = masked.results().types().eq(results.types());
        require!(self, agree, "expects result type to match maskable operation result type");
        require!(
            self,
            results.types().filter(|ty| ty.is_vector()).count() <= 1,
            "multiple vector results not supported"
        );
        // The mask's type follows from parts of the op that must be valid first.
        masked.verify()?;
        if let Some(expected) = expected_mask_type(masked) {
            require!(self, self.mask().ty() == expected, "expects a '{expected}' mask for the maskable operation");
        }
        if let Some(passthru) = self.passthru() {
            let takes_one = masked.is::<TransferReadOp>() || masked.is::<GatherOp>();
            require!(self, takes_one, "doesn't expect a passthru argument for this maskable operation");
            require!(
                self,
                passthru.ty() == results.types().next().unwrap_or(passthru.ty()),
                "expects passthru type to match result type"
            );
        }
        Ok(())
    }
}
