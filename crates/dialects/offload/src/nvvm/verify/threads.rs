//! Registers, and what the lanes of a warp do together.

use mlirs::dialects::llvm::ConstantRangeAttr;
use mlirs::{Attribute, Op, Result, Type, Verify, WideInt};

use super::super::*;
use super::{fields, require, verify_each};

/// Equal bounds mean no value or every value, and only at the two ends of the type.
fn check_range(op: Op<'_>, range: Option<Attribute>) -> Result {
    let Some(range) = range.and_then(Attribute::downcast::<ConstantRangeAttr>) else { return Ok(()) };
    let Some(bound) = range.lower().as_wide_int().filter(|_| range.lower() == range.upper()) else { return Ok(()) };
    require!(
        op,
        bound.is_zero() || bound.is_all_ones(),
        "invalid range attribute: Lower == Upper, but they aren't min (0) or max ({}) value! This is an invalid constant \
         range.",
        WideInt::all_ones(bound.width()).to_decimal(false)
    );
    Ok(())
}

verify_each!(
    LaneIdOp, WarpSizeOp, WarpIdOp, WarpDimOp, SmIdOp, SmDimOp, GridIdOp, ClusterRankOp, ClusterSizeOp,
    ThreadIdXOp, ThreadIdYOp, ThreadIdZOp, BlockDimXOp, BlockDimYOp, BlockDimZOp,
    BlockIdXOp, BlockIdYOp, BlockIdZOp, GridDimXOp, GridDimYOp, GridDimZOp,
    ClusterIdXOp, ClusterIdYOp, ClusterIdZOp, ClusterDimXOp, ClusterDimYOp, ClusterDimZOp,
    BlockInClusterIdXOp, BlockInClusterIdYOp, BlockInClusterIdZOp,
    ClusterDimBlocksXOp, ClusterDimBlocksYOp, ClusterDimBlocksZOp => |op| check_range(*op, op.range())
);

impl Verify for ReduxOp<'_> {
    fn verify(self) -> Result {
        let (ty, kind) = (self.res().ty(), self.kind());
        require!(self, ty == Type::F32 || !self.abs(), "abs attribute is supported only for f32 type");
        require!(self, ty == Type::F32 || !self.nan(), "nan attribute is supported only for f32 type");
        let expected = if matches!(kind, ReduxKind::Fmin | ReduxKind::Fmax) { Type::F32 } else { Type::I32 };
        require!(
            self,
            ty == expected,
            "'{kind}' redux kind unsupported with '{ty}' type. Only supported type is '{expected}'."
        );
        Ok(())
    }
}

impl Verify for ShflOp<'_> {
    fn verify(self) -> Result {
        let check = |what: &str, given: Type, expected: Type| {
            require!(self, given == expected, "expected {what} to be of type '{expected}' but got '{given}' instead");
            Ok(())
        };
        match (fields(self.res().ty()), self.return_value_and_is_valid()) {
            (None, false) => check("return type", self.res().ty(), self.val().ty()),
            (Some(_), false) => Err(self.error(
                "\"return_value_and_is_valid\" attribute must be specified when the return type is a struct type",
            )),
            (Some(&[value, is_valid]), true) => {
                check("first element in the returned struct", value, self.val().ty())?;
                check("second element in the returned struct", is_valid, Type::I1)
            }
            (_, true) => Err(self.error("expected return type to be a two-element struct")),
        }
    }
}

impl Verify for VoteSyncOp<'_> {
    fn verify(self) -> Result {
        let ty = self.res().ty();
        match self.kind() {
            VoteSyncKind::Ballot => require!(self, ty == Type::I32, "vote.sync 'ballot' returns an i32"),
            _ => require!(self, ty == Type::I1, "vote.sync 'any', 'all' and 'uni' returns an i1"),
        }
        Ok(())
    }
}

impl Verify for MatchSyncOp<'_> {
    fn verify(self) -> Result {
        let ty = self.res().ty();
        match self.kind() {
            MatchSyncKind::Any => require!(self, ty == Type::I32, "match.sync 'any' returns an i32"),
            MatchSyncKind::All => require!(
                self,
                fields(ty) == Some(&[Type::I32, Type::I1]),
                "match.sync 'all' returns a two element struct with first element as i32 and second element as i1"
            ),
        }
        Ok(())
    }
}

impl Verify for ClusterLaunchControlQueryCancelOp<'_> {
    fn verify(self) -> Result {
        let ty = self.res().ty();
        match self.query_type() {
            ClusterLaunchControlQueryType::IsCanceled => {
                require!(self, ty == Type::I1, "is_canceled query type returns an i1")
            }
            _ => require!(
                self,
                ty == Type::I32,
                "get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return an i32"
            ),
        }
        Ok(())
    }
}

impl Verify for PermuteOp<'_> {
    fn verify(self) -> Result {
        let (here, mode) = (self.location(), self.mode());
        match mode {
            PermuteMode::Default | PermuteMode::F4e | PermuteMode::B4e => {
                require!(here, self.hi().is_some(), "mode '{mode}' requires 'hi' operand.");
            }
            _ => require!(here, self.hi().is_none(), "mode '{mode}' does not accept 'hi' operand."),
        }
        Ok(())
    }
}

impl Verify for SetMaxRegisterOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.reg_count() % 8 == 0, "new register size must be multiple of 8");
        require!(self, (24..=256).contains(&self.reg_count()), "new register size must be in between 24 to 256");
        Ok(())
    }
}

impl Verify for PMEventOp<'_> {
    fn verify(self) -> Result {
        match (self.event_id(), self.masked_event_id()) {
            (None, None) => Err(self.error("either `id` or `mask` must be set")),
            (Some(_), Some(_)) => Err(self.error("`id` and `mask` cannot be set at the same time")),
            (Some(0..=15), _) | (None, _) => Ok(()),
            _ => Err(self.error("`id` must be between 0 and 15")),
        }
    }
}
