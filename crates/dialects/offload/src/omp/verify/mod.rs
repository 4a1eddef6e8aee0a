//! The checks of each op. Those of a clause are written once, and find its parts by name.

mod clauses;
mod declarations;
mod devices;
mod loops;
mod nesting;
mod symbols;

use clauses::{allocate, depend, entry_arguments, hint};

use super::*;
use crate::accomp::{atomics as atomic, checks, symbol_checks};

checks!(Verify::verify {
    AllocateDirOp => [clauses::align],
    AtomicCaptureOp => [hint],
    AtomicReadOp => [atomic::read, clauses::read_order, hint],
    AtomicUpdateOp => [atomic::update, |op| clauses::write_order(op, "updates"), hint],
    AtomicWriteOp => [atomic::write, |op| clauses::write_order(op, "writes"), hint],
    CancelOp => [nesting::cancel],
    CancellationPointOp => [nesting::cancellation_point],
    CanonicalLoopOp => [loops::counter],
    CriticalDeclareOp => [hint],
    DeclareMapperInfoOp => [devices::maps],
    DistributeOp => [entry_arguments, clauses::dist_schedule, allocate],
    LoopNestOp => [loops::nest],
    LoopOp => [entry_arguments, clauses::reduction],
    MapBoundsOp => [devices::bounds],
    MapInfoOp => [|op| devices::are_maps(op, "members", "members")],
    NewCliOp => [loops::handle],
    OrderedOp => [nesting::ordered, nesting::doacross],
    OrderedRegionOp => [nesting::ordered],
    ParallelOp => [entry_arguments, allocate, clauses::private, clauses::reduction],
    ScanOp => [nesting::scan],
    SectionOp => [entry_arguments],
    SectionsOp => [entry_arguments, allocate, clauses::reduction],
    SimdOp => [entry_arguments, clauses::simdlen, clauses::aligned, clauses::nontemporal, loops::leaf, clauses::linear],
    SingleOp => [entry_arguments, allocate, clauses::copyprivate],
    TargetDataOp => [entry_arguments, devices::data, devices::maps],
    TargetEnterDataOp => [depend, devices::maps],
    TargetExitDataOp => [depend, devices::maps],
    TargetOp => [
        entry_arguments,
        depend,
        |op| devices::are_maps(op, "has_device_addr", "has_device_addr_vars"),
        devices::maps,
        devices::private_maps,
    ],
    TargetUpdateOp => [depend, devices::maps],
    TaskOp => [entry_arguments, depend, clauses::in_reduction],
    TaskgroupOp => [entry_arguments, clauses::task_reduction],
    TaskloopOp => [entry_arguments, allocate, clauses::reduction, clauses::in_reduction, clauses::taskloop],
    TeamsOp => [entry_arguments, nesting::teams, clauses::num_teams, allocate, clauses::reduction],
    TileOp => [loops::tile],
    WorkdistributeOp => [nesting::workdistribute],
    WorkshareLoopWrapperOp => [nesting::in_workshare],
    WsloopOp => [entry_arguments, clauses::linear, clauses::reduction],
});

checks!(VerifyRegions::verify_regions {
    AtomicCaptureOp => [|op| atomics().capture_region(op), clauses::captured],
    AtomicUpdateOp => [atomic::update_region],
    DeclareMapperOp => [declarations::mapper],
    DeclareReductionOp => [declarations::reduction],
    DistributeOp => [loops::wrapper, loops::distribute],
    LoopOp => [loops::wrapper, loops::standalone],
    ParallelOp => [loops::parallel],
    PrivateClauseOp => [declarations::privatizer],
    SectionsOp => [nesting::sections],
    SimdOp => [loops::wrapper, loops::innermost],
    TargetOp => [devices::one_teams, devices::host_eval],
    TaskloopOp => [loops::wrapper, loops::taskloop],
    WorkshareLoopWrapperOp => [loops::wrapper, loops::standalone],
    WsloopOp => [loops::wrapper, loops::wsloop],
});

symbol_checks! {
    CriticalOp => [symbols::lock],
    LoopOp => [symbols::reductions],
    MapInfoOp => [symbols::mapper],
    ParallelOp => [symbols::privatizers, symbols::reductions],
    SectionsOp => [symbols::reductions],
    SimdOp => [symbols::simd_privatizers],
    SingleOp => [symbols::copy_functions],
    TaskOp => [symbols::reductions],
    TaskgroupOp => [symbols::reductions],
    TaskloopOp => [symbols::reductions],
    TeamsOp => [symbols::reductions],
    WsloopOp => [symbols::reductions],
}
