//! Assignments, and the FORALL and WHERE constructs around them.

use mlirs::{Op, Region, Result, Type, Verify};

use super::super::query::{self, Entity};
use super::super::{AssignOp, ElementalAddrOp, ElseWhereOp, ForallMaskOp, ForallOp, RegionAssignOp, WhereOp, YieldOp};
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::require;
use mlirs::dialects::fir::{CharacterType, FirEndOp};

impl Verify for AssignOp<'_> {
    fn verify(self) -> Result {
        let lhs = self.lhs().ty();
        require!(self, !self.realloc() || lhs.is_allocatable(), "lhs must be an allocatable when `realloc` is set");
        require!(
            self,
            !self.keep_lhs_length_if_realloc() || (self.realloc() && lhs.scalar().is::<CharacterType>()),
            "`realloc` must be set and lhs must be a character allocatable when `keep_lhs_length_if_realloc` is set"
        );
        Ok(())
    }
}

fn last_op(region: Region<'_>) -> Option<Op<'_>> {
    region.last_block()?.last_op()
}

/// The type of the entity that a region yields. The `hlfir.yield` has not been verified yet.
fn yielded(region: Region<'_>) -> Option<Type> {
    last_op(region).filter(|op| op.is::<YieldOp<'_>>())?.operands().types().next()
}

impl Verify for RegionAssignOp<'_> {
    fn verify(self) -> Result {
        require!(
            self,
            yielded(self.rhs_region()).is_some(),
            "right-hand side region must be terminated by an hlfir.yield"
        );
        require!(
            self,
            last_op(self.lhs_region()).is_some_and(|op| op.is::<YieldOp<'_>>() || op.is::<ElementalAddrOp<'_>>()),
            "left-hand side region must be terminated by an hlfir.yield or hlfir.elemental_addr"
        );
        Ok(())
    }
}

impl Verify for ElementalAddrOp<'_> {
    fn verify(self) -> Result {
        let address =
            yielded(self.body()).ok_or_else(|| self.error("body region must be terminated by an hlfir.yield"))?;
        let is_scalar = query::is_variable(address) && !Entity::of(address).is_array;
        require!(self, is_scalar, "body must compute the address of a scalar entity");
        let matches = self.body().arguments().len() == self.shape().ty().bounds_rank();
        require!(self, matches, "body number of indices must match shape rank");
        Ok(())
    }
}

fn check_subtree(op: Op<'_>, body: Region<'_>) -> Result {
    let is_node = |op: Op<'_>| op.name().implements("OrderedAssignmentTreeOpInterface") || op.is::<FirEndOp<'_>>();
    let problem = "body region must only contain OrderedAssignmentTreeOpInterface operations or fir.end";
    require!(op, body.ops().all(is_node), "{problem}");
    Ok(())
}

impl Verify for ForallOp<'_> {
    fn verify(self) -> Result {
        for (index, name) in ["lb_region", "ub_region", "step_region"].into_iter().enumerate() {
            let (region, is_optional) = (self.region(index), index == 2);
            let yields_integer =
                region.single_block().is_some() && yielded(region).is_some_and(Type::is_fortran_integer);
            require!(
                self,
                yields_integer || (is_optional && region.is_empty()),
                "region #{index} ('{name}') failed to verify constraint: {}single block region that yields an integer \
                 scalar value",
                if is_optional { "optional " } else { "" }
            );
        }
        check_subtree(*self, self.body())
    }
}

impl Verify for ForallMaskOp<'_> {
    fn verify(self) -> Result {
        check_subtree(*self, self.body())?;
        require!(self, yielded(self.mask_region()).is_some_and(query::is_i1), "mask region must yield a scalar i1");
        let forall = self.parent().and_then(Op::downcast::<ForallOp<'_>>);
        let is_inside = forall.is_some_and(|forall| Some(forall.body()) == self.parent_region());
        require!(self, is_inside, "must be inside the body region of an hlfir.forall");
        Ok(())
    }
}

fn check_where(op: Op<'_>, mask_problem: &str) -> Result {
    let (mask, body) = (op.region(0), op.region(1));
    check_subtree(op, body)?;
    let is_array_mask = |ty| query::is_mask(ty) && Entity::of(ty).is_array;
    require!(op, mask.is_empty() || yielded(mask).is_some_and(is_array_mask), "{mask_problem}");
    require!(op, !body.ops().any(Op::is::<ForallOp<'_>>), "body region must not contain hlfir.forall");
    Ok(())
}

impl Verify for WhereOp<'_> {
    fn verify(self) -> Result {
        check_where(*self, "mask region must yield a logical array")
    }
}

impl Verify for ElseWhereOp<'_> {
    fn verify(self) -> Result {
        check_where(*self, "mask region must yield a logical array when provided")
    }
}
