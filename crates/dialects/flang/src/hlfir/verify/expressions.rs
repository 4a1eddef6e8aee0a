//! Making, measuring and ending expressions.

use mlirs::{Result, Verify};

use super::super::query::Entity;
use super::super::{DestroyOp, ElementalOp, EvaluateInMemoryOp, GetExtentOp, ShapeOfOp};
use super::check_lengths;
use mlirs::dialects::fir::RecordType;
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::require;

impl Verify for ElementalOp<'_> {
    fn verify(self) -> Result {
        let matches = self.mold().is_some() == Entity::of(self.result(0).ty()).is_polymorphic;
        require!(self, matches, "result must be polymorphic when mold is present and vice versa");
        Ok(())
    }
}

impl Verify for EvaluateInMemoryOp<'_> {
    fn verify(self) -> Result {
        let result = Entity::of(self.result(0).ty());
        let rank = self.shape().map_or(0, |shape| shape.ty().bounds_rank());
        require!(self, rank == result.rank(), "`shape` rank must match the result rank");
        check_lengths(*self, result.element, self.typeparams().len())
    }
}

impl Verify for DestroyOp<'_> {
    fn verify(self) -> Result {
        let is_record = Entity::of(self.expr().ty()).element.is::<RecordType>();
        require!(self, is_record || !self.finalize(), "the element type must be finalizable, when 'finalize' is set");
        Ok(())
    }
}

impl Verify for ShapeOfOp<'_> {
    fn verify(self) -> Result {
        let rank = Entity::of(self.expr().ty()).rank();
        require!(self, rank > 0, "cannot get the shape of a shape-less expression");
        require!(self, rank == self.result(0).ty().bounds_rank(), "result rank and expr rank do not match");
        Ok(())
    }
}

impl Verify for GetExtentOp<'_> {
    fn verify(self) -> Result {
        let rank = self.shape().ty().bounds_rank() as i64;
        require!(self, (0..rank).contains(&self.dim()), "dimension index out of bounds");
        Ok(())
    }
}
