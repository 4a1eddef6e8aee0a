//! What each directive of the host needs, and where it may stand.

use mlirs::{Op, Result};

use super::super::*;
use super::clauses::{NOT_MAPPED, data_from};
use crate::accomp::{has_operands, require, require_at};

const NOT_ENTERED: &str = "expect data entry operation as defining op";

fn has_variables(op: Op<'_>) -> bool {
    has_operands(op, "dataClauseOperands")
}

pub(super) fn data(op: Op<'_>) -> Result {
    let says_something = !op.operands().is_empty() || op.attribute("defaultAttr").is_some();
    require_at(op, says_something, "at least one operand or the default attribute must appear on the data operation")
}

pub(super) fn has_data(op: Op<'_>, side: &str) -> Result {
    require_at(
        op,
        has_variables(op),
        format_args!("at least one operand must be present in dataOperands on the {side} data operation"),
    )
}

pub(super) fn enter_data(op: Op<'_>) -> Result {
    data_from(op, &[AttachOp::op_name(), CopyinOp::op_name(), CreateOp::op_name()], NOT_ENTERED)
}

pub(super) fn host_data(op: Op<'_>) -> Result {
    require_at(op, has_variables(op), "at least one operand must appear on the host_data operation")?;
    data_from(op, &[UseDeviceOp::op_name()], NOT_ENTERED)
}

pub(super) fn has_updates(op: Op<'_>) -> Result {
    require_at(op, has_variables(op), "at least one value must be present in dataOperands")
}

pub(super) fn update(op: Op<'_>) -> Result {
    data_from(op, &[UpdateDeviceOp::op_name(), GetDevicePtrOp::op_name()], NOT_MAPPED)
}

pub(super) fn declare(op: Op<'_>) -> Result {
    require_at(op, !op.operands().is_empty(), "at least one operand must appear on the declare operation")?;
    let sources = [
        CopyinOp::op_name(),
        CreateOp::op_name(),
        DeclareDeviceResidentOp::op_name(),
        DeclareLinkOp::op_name(),
        DevicePtrOp::op_name(),
        GetDevicePtrOp::op_name(),
        PresentOp::op_name(),
    ];
    data_from(op, &sources, "expect valid declare data entry operation or acc.getdeviceptr as defining op")
}

pub(super) fn on_host(op: Op<'_>) -> Result {
    let computes = [KernelsOp::op_name(), LoopOp::op_name(), ParallelOp::op_name(), SerialOp::op_name()];
    let is_inside = op.ancestors().any(|outer| computes.contains(&outer.name()));
    require(op, !is_inside, "cannot be nested in a compute operation")
}

pub(super) fn set(op: Op<'_>) -> Result {
    let sets =
        op.attribute("device_type").is_some() || has_operands(op, "defaultAsync") || has_operands(op, "deviceNum");
    require(op, sets, "at least one default_async, device_num, or device_type operand must appear")
}
