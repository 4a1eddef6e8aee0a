//! How control moves through the regions of constructs. They pass no values in.

use mlirs::{Op, Region, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor};

use super::{DataOp, HostDataOp, KernelEnvironmentOp, KernelsOp, LoopOp, ParallelOp, SerialOp, TerminatorOp};

fn enter(op: Op<'_>) -> RegionSuccessor<'_> {
    let body = op.region(0);
    RegionSuccessor::region(body, body.arguments().slice(0..0))
}

fn once<'a>(op: Op<'a>, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
    vec![if from.is_some() { RegionSuccessor::parent(op.results()) } else { enter(op) }]
}

macro_rules! run_once {
    ($($view:ident),+) => {$(
        impl<'a> RegionBranchOpInterface<'a> for $view<'a> {
            fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
                once(**self, from)
            }
        }
    )+};
}

run_once!(DataOp, HostDataOp, KernelEnvironmentOp, KernelsOp, ParallelOp, SerialOp);

impl<'a> RegionBranchOpInterface<'a> for LoopOp<'a> {
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>> {
        // The branches of an unstructured one are its loop.
        if self.unstructured() {
            return once(**self, from);
        }
        vec![enter(**self), RegionSuccessor::parent(self.results())]
    }
}

impl<'a> RegionBranchTerminatorOpInterface<'a> for TerminatorOp<'a> {}
