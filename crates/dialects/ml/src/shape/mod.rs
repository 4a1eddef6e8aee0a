//! The `shape` dialect: computing with shapes, and demands on them.

mod canonicalize;
mod fold;
mod infer;
mod syntax;
mod verify;

use mlirs::pass::{AttachInliner, AttachMaterializer, DialectInliner};
use mlirs::{Dialect, Extension, Region, RegionBranchOpInterface, RegionSuccessor};

include!(concat!(env!("OUT_DIR"), "/shape.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::tensor::DIALECT)
        .hooks(attach)
        .deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
    dialect.attach_materializer(fold::materialize);
    dialect.attach_discardable_verifier(verify::libraries);
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, _region: Region<'_>, adds_blocks: bool) -> bool {
        !adds_blocks
    }
}

impl<'a> RegionBranchOpInterface<'a> for AssumingOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        let region = self.do_region();
        vec![match from {
            Some(_) => RegionSuccessor::parent(self.results()),
            None => RegionSuccessor::region(region, region.arguments().slice(0..0)),
        }]
    }
}
