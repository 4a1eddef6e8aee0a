//! What passes, printers and other dialects ask of `gpu`.

use mlirs::pass::{AttachInliner, ConditionallySpeculatable, DialectInliner};
use mlirs::support::speculation::Speculated;
use mlirs::{
    AsmNames, AttrKind, Attribute, Dialect, Op, OpAsmOpInterface, Region, RegionBranchOpInterface, RegionSuccessor,
    Result, Type, Value, Values,
};

use super::*;

/// A target that cannot run every op. Attach it with [`Definition::attach_to_attribute`](mlirs::Definition).
pub trait TargetAttrVerifyInterface {
    /// Checks a `gpu.module` that lists the target, before the ops in it have been checked.
    fn verify_target(&self, module: ModuleOp<'_>) -> Result;
}

/// The tokens that `op` waits for, if it has `gpu`'s `AsyncOpInterface`.
pub fn async_dependencies(op: Op<'_>) -> Option<Values<'_>> {
    op.name().implements("AsyncOpInterface").then(|| op.operand_group(0))
}

/// The token that an op with `gpu`'s `AsyncOpInterface` gives.
pub fn async_token(op: Op<'_>) -> Option<Value<'_>> {
    op.results().next_back().filter(|result| result.ty().is::<AsyncTokenType>())
}

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
    dialect.define_attribute_predicate("gpu::isTarget", is_target);
    dialect.define_attribute_predicate("gpu::isOffloadingHandler", |handler| {
        handler.implements("OffloadingTranslationAttrTrait") || matches!(handler.kind(), AttrKind::Opaque { .. })
    });
    // Which lane is the first active one changes with the control flow around the op.
    SubgroupBroadcastOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        Speculated::when(op, SubgroupBroadcastOp(op).broadcast_type() == BroadcastType::SpecificLane)
    });
}

/// In MLIR it is C++ that makes a target of an attribute, so any attribute of another dialect may be one.
pub(super) fn is_target(attribute: Attribute) -> bool {
    match attribute.instance() {
        Some(instance) => instance.definition().dialect() != ObjectAttr::definition().dialect(),
        None => matches!(attribute.kind(), AttrKind::Opaque { .. }),
    }
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, _region: Region<'_>, _adds_blocks: bool) -> bool {
        false
    }
}

macro_rules! named_by_dimension {
    ($($view:ident),*) => {$(
        impl<'a> OpAsmOpInterface<'a> for $view<'a> {
            fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
                let mnemonic = self.name().as_str().trim_start_matches("gpu.");
                names.value(self.result(0), &format!("{mnemonic}_{}", self.dimension()));
            }
        }
    )*};
}

named_by_dimension!(ThreadIdOp, BlockIdOp, GlobalIdOp, ClusterIdOp, ClusterBlockIdOp);
named_by_dimension!(BlockDimOp, GridDimOp, ClusterDimOp, ClusterDimBlocksOp);

impl<'a> RegionBranchOpInterface<'a> for WarpExecuteOnLane0Op<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        let body = self.warp_region();
        vec![match from {
            Some(_) => RegionSuccessor::parent(self.results()),
            None => RegionSuccessor::region(body, body.arguments().slice(0..0)),
        }]
    }

    fn are_types_compatible(&self, passed: Type, expected: Type) -> bool {
        verify::distribution(*self, passed, expected).is_ok()
    }
}
