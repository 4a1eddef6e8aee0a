//! Constants and aggregates.

use mlirs::{AttrKind, Attribute, Result, Verify};

use super::super::query::FortranType;
use super::super::{CmpcOp, InsertOnRangeOp, StringLitOp, TypeDescOp, TypeDescType};
use super::require;

impl Verify for StringLitOp<'_> {
    fn verify(self) -> Result {
        let size = self.attribute("size").and_then(Attribute::as_i64);
        require!(self, size.is_some(), "requires an integer attribute 'size'");
        require!(self, size >= Some(0), "size must be non-negative");
        let Some(list) = self.attribute("xlist") else {
            require!(self, self.attribute("value").is_some(), "requires attribute 'value' or 'xlist'");
            return Ok(());
        };
        if list.as_dense().is_none() {
            let items = list.as_array().ok_or_else(|| self.error("has unexpected attribute"))?;
            let are_integers = items.iter().all(|item| matches!(item.kind(), AttrKind::Integer { .. }));
            require!(self, are_integers, "values in initializer must be integers");
        }
        Ok(())
    }
}

impl Verify for TypeDescOp<'_> {
    fn verify(self) -> Result {
        let result: TypeDescType = self.res().ty().downcast().ok_or_else(|| self.error("must be !fir.tdesc type"))?;
        require!(self, result.of_ty() == self.in_type(), "wrapped type mismatched");
        Ok(())
    }
}

impl InsertOnRangeOp<'_> {
    /// The first and the last index in each dimension, in turn.
    pub(crate) fn bounds(coor: Attribute) -> Vec<i64> {
        coor.as_dense().into_iter().flat_map(|dense| dense.values()).filter_map(Attribute::as_i64).collect()
    }
}

impl Verify for InsertOnRangeOp<'_> {
    fn verify(self) -> Result {
        /// A splat can claim any number of bounds in a few bytes.
        const MAX_BOUNDS: u64 = 1 << 12;
        require!(self, !self.seq().ty().has_dynamic_size(), "must have constant shape and size");
        let count = self.coor().as_dense().map_or(0, |dense| dense.len());
        require!(self, count >= 2 && count.is_multiple_of(2), "has uneven number of values in ranges");
        require!(self, count <= MAX_BOUNDS, "has more than {MAX_BOUNDS} values in ranges");
        // In column-major order, the last dimension that differs decides which end comes first.
        let mut is_ordered = false;
        for range in Self::bounds(self.coor()).chunks_exact(2).rev() {
            require!(self, range[0] >= 0 && range[1] >= 0, "negative range bound");
            require!(self, is_ordered || range[0] <= range[1], "empty range");
            is_ordered |= range[0] < range[1];
        }
        Ok(())
    }
}

impl CmpcOp<'_> {
    pub(crate) fn predicate(self) -> Option<mlirs::dialects::arith::CmpFPredicate> {
        mlirs::dialects::arith::CmpFPredicate::from_value(self.attribute("predicate")?.as_u64()?)
    }
}

impl Verify for CmpcOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.predicate().is_some(), "requires an attribute 'predicate' as in 'arith.cmpf'");
        Ok(())
    }
}
