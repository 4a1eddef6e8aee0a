//! The checks of each op. Those of a clause are written once, and find its parts by name.

mod clauses;
mod data;
mod declarations;
mod directives;
mod loops;

use DataClause::*;
use clauses::{async_values, bare_or_valued, mapped, plain_queues, privatized, wait_values};
use data::{intent, modifiers, no_modifiers, origin, same_types, variable};

use super::{DataClauseModifier as Modifier, *};
use crate::accomp::{atomics as atomic, checks, symbol_checks};

// What a data clause does to one variable.
checks!(Verify::verify {
    AttachOp => [|op| intent(op, "attach", AccAttach), variable, same_types, no_modifiers],
    CacheOp => [
        |op| origin(op, "cache", &[AccCache, AccCacheReadonly]),
        variable,
        same_types,
        |op| modifiers(op, Modifier::READONLY),
    ],
    CopyinOp => [data::copyin_origin, variable, same_types, |op| modifiers(op, !Modifier::ZERO)],
    CopyoutOp => [
        |op| origin(op, "copyout", &[AccCopyout, AccCopyoutZero, AccCopy, AccReduction]),
        variable,
        same_types,
        |op| modifiers(op, !Modifier::READONLY),
    ],
    CreateOp => [
        |op| origin(op, "create", &[AccCreate, AccCreateZero, AccCopyout, AccCopyoutZero]),
        variable,
        same_types,
        |op| modifiers(op, !Modifier::READONLY),
    ],
    DataBoundsOp => [data::bounds],
    DeclareDeviceResidentOp => [
        |op| intent(op, "device_resident", AccDeclareDeviceResident),
        variable,
        same_types,
        no_modifiers,
    ],
    DeclareLinkOp => [|op| intent(op, "link", AccDeclareLink), variable, same_types, no_modifiers],
    DeleteOp => [data::delete_origin],
    DetachOp => [|op| origin(op, "detach", &[AccDetach, AccAttach]), no_modifiers],
    DevicePtrOp => [|op| intent(op, "deviceptr", AccDeviceptr), variable, same_types, no_modifiers],
    FirstprivateMapInitialOp => [|op| intent(op, "firstprivate", AccFirstprivate), variable, no_modifiers],
    FirstprivateOp => [|op| intent(op, "firstprivate", AccFirstprivate), variable, no_modifiers, data::has_recipe],
    NoCreateOp => [|op| intent(op, "no_create", AccNoCreate), variable, same_types, no_modifiers],
    PresentOp => [|op| intent(op, "present", AccPresent), variable, same_types, no_modifiers],
    PrivateOp => [|op| intent(op, "private", AccPrivate), variable, no_modifiers, data::has_recipe],
    ReductionOp => [|op| intent(op, "reduction", AccReduction), variable, no_modifiers, data::has_recipe],
    UpdateDeviceOp => [|op| origin(op, "device", &[AccUpdateDevice]), variable, same_types, no_modifiers],
    UpdateHostOp => [|op| origin(op, "host", &[AccUpdateHost, AccUpdateSelf]), variable, same_types, no_modifiers],
    UseDeviceOp => [|op| origin(op, "use_device", &[AccUseDevice]), variable, same_types, no_modifiers],
});

// Directives.
checks!(Verify::verify {
    AtomicReadOp => [atomic::read],
    AtomicUpdateOp => [atomic::update],
    AtomicWriteOp => [atomic::write],
    DataOp => [directives::data, mapped, bare_or_valued],
    DeclareEnterOp => [directives::declare],
    DeclareExitOp => [directives::declare],
    DeclareOp => [directives::declare],
    EnterDataOp => [|op| directives::has_data(op, "enter"), plain_queues, directives::enter_data],
    ExitDataOp => [|op| directives::has_data(op, "exit"), plain_queues],
    HostDataOp => [directives::host_data],
    InitOp => [directives::on_host],
    KernelsOp => [clauses::num_gangs, wait_values, clauses::widths, async_values, bare_or_valued, mapped],
    LoopOp => [loops::bounds, loops::collapse, loops::levels, loops::modes, privatized, loops::body],
    ParallelOp => [privatized, clauses::num_gangs, wait_values, clauses::widths, async_values, bare_or_valued, mapped],
    RoutineOp => [declarations::routine],
    SerialOp => [privatized, wait_values, async_values, bare_or_valued, mapped],
    SetOp => [directives::on_host, directives::set],
    ShutdownOp => [directives::on_host],
    UpdateOp => [directives::has_updates, async_values, wait_values, bare_or_valued, directives::update],
    WaitOp => [plain_queues],
});

checks!(VerifyRegions::verify_regions {
    AtomicCaptureOp => [|op| atomics().capture_region(op)],
    AtomicUpdateOp => [atomic::update_region],
    FirstprivateRecipeOp => [|op| declarations::init(op, "privatization"), declarations::copy, declarations::destroy],
    PrivateRecipeOp => [|op| declarations::init(op, "privatization"), declarations::destroy],
    ReductionRecipeOp => [|op| declarations::init(op, "reduction"), declarations::combiner],
});

symbol_checks! {
    FirstprivateOp => [data::recipe::<FirstprivateRecipeOp>],
    PrivateOp => [data::recipe::<PrivateRecipeOp>],
    ReductionOp => [data::recipe::<ReductionRecipeOp>],
}
