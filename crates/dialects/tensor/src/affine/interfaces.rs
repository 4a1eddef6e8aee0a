//! What the verifier and the common passes ask of `affine`.

use mlirs::dialects::arith::ConstantOp;
use mlirs::interfaces::affine::Expr;
use mlirs::pass::{AttachInliner, AttachMaterializer, ConditionallySpeculatable, Speculatability};
use mlirs::support::speculation::Speculated;
use mlirs::{
    AffineKind, AffineOperator, Attribute, Dialect, Op, Region, RegionBranchOpInterface, RegionSuccessor, Values,
};

use super::*;

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_materializer(|rewriter, value, ty| {
        let constant = rewriter.materialize_constant(ConstantOp::op_name().dialect()?, value, ty)?;
        rewriter.value(constant).defining_op().map(Op::id)
    });
    dialect.attach_inliner(inline::Inliner);
    AffineForOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        // With any other step, the counter may wrap around and never reach the bound.
        let ends = AffineForOp(op).step() == 1;
        Box::new(Speculated(op, if ends { Speculatability::Recursive } else { Speculatability::Never }))
    });
    for name in [AffineApplyOp::op_name(), AffineMinOp::op_name(), AffineMaxOp::op_name()] {
        name.attach::<dyn ConditionallySpeculatable>(|op| Speculated::when(op, !may_divide_by_zero(op)));
    }
    AffineDelinearizeIndexOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        let is_positive = |size| mlirs::support::numbers::index_of(size).is_some_and(|size| size > 0);
        Speculated::when(op, AffineDelinearizeIndexOp(op).dynamic_basis().all(is_positive))
    });
    for name in [AffineMinOp::op_name(), AffineMaxOp::op_name()] {
        name.cache_verifier();
    }
}

fn may_divide_by_zero(op: Op<'_>) -> bool {
    let results = op.attribute("map").and_then(Attribute::as_affine_map).map_or(&[][..], |map| map.results);
    results.iter().flat_map(|result| result.parts()).any(|part| match part.kind() {
        AffineKind::Binary(AffineOperator::Add | AffineOperator::Mul, ..) => false,
        AffineKind::Binary(_, _, divisor) => divisor.as_constant().is_none_or(|divisor| divisor <= 0),
        _ => false,
    })
}

impl<'a> RegionBranchOpInterface<'a> for AffineForOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        let body = RegionSuccessor::region(self.region(), self.region_iter_args());
        let exit = RegionSuccessor::parent(self.results());
        match (from, self.constant_trip_count()) {
            (None, Some(0)) | (Some(_), Some(0 | 1)) => vec![exit],
            (None, Some(_)) => vec![body],
            _ => vec![body, exit],
        }
    }

    fn entry_successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.inits()
    }
}

impl<'a> RegionBranchOpInterface<'a> for AffineIfOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        let exit = || RegionSuccessor::parent(self.results());
        let enter = |region: Region<'a>| match region.is_empty() {
            true => exit(),
            false => RegionSuccessor::region(region, region.arguments()),
        };
        if from.is_some() { vec![exit()] } else { self.regions().map(enter).collect() }
    }
}
