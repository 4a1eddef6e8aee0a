//! The parts of a clause must agree with each other, and its variables must come from the right ops.

use mlirs::{Op, OpName, Result};

use super::super::*;
use crate::accomp::{has_operands, has_repeats, is_result_of, numbers, operands, require, require_at};

/// The attribute that gives a device to each value, or each list, of the group `values`.
pub(super) fn devices_of(op: Op<'_>, values: &str) -> Option<Attribute> {
    op.attribute(&format!("{values}DeviceType"))
}

pub(super) fn value_per_device(op: Op<'_>, keyword: &str, values: &str) -> Result {
    let count = operands(op, values).len();
    let fits = count == 0 || items(devices_of(op, values)).len() == count;
    require(op, fits, format_args!("{keyword} operands count must match {keyword} device_type count"))
}

pub(super) fn list_per_device(op: Op<'_>, keyword: &str, values: &str) -> Result {
    let count = operands(op, values).len();
    let lengths = numbers(op.attribute(&format!("{values}Segments")));
    let devices = devices_of(op, values);
    let fits = lengths.iter().all(|&length| length >= 0)
        && lengths.iter().sum::<i64>() == count as i64
        && (count == 0 || devices.is_some());
    require(op, fits, format_args!("{keyword} operand count does not match count in segments"))?;
    let fits = devices.is_none() || items(devices).len() == lengths.len();
    require(op, fits, format_args!("{keyword} segment count does not match device_type count"))
}

pub(super) fn num_gangs(op: Op<'_>) -> Result {
    let fits = numbers(op.attribute("numGangsSegments")).into_iter().all(|length| length <= 3);
    require(op, fits, "num_gangs expects a maximum of 3 values per segment")?;
    list_per_device(op, "num_gangs", "numGangs")
}

pub(super) fn widths(op: Op<'_>) -> Result {
    value_per_device(op, "num_workers", "numWorkers")?;
    value_per_device(op, "vector_length", "vectorLength")
}

pub(super) fn async_values(op: Op<'_>) -> Result {
    value_per_device(op, "async", "asyncOperands")
}

pub(super) fn wait_values(op: Op<'_>) -> Result {
    list_per_device(op, "wait", "waitOperands")
}

/// No device has `async` or `wait` both with values and without.
pub(super) fn bare_or_valued(op: Op<'_>) -> Result {
    for (bare, values, message) in [
        ("asyncOnly", "asyncOperands", "asyncOnly attribute cannot appear with asyncOperand"),
        ("waitOnly", "waitOperands", "wait attribute cannot appear with waitOperands"),
    ] {
        let has_both = |&device: &DeviceType| {
            [op.attribute(bare), devices_of(op, values)].into_iter().all(|list| devices(list).any(|it| it == device))
        };
        require_at(op, op.attribute(bare).is_none() || !DeviceType::ALL.iter().any(has_both), message)?;
    }
    Ok(())
}

/// The same, for a directive that does not tell devices apart.
pub(super) fn plain_queues(op: Op<'_>) -> Result {
    let has_both = op.attribute("async").is_some() && has_operands(op, "asyncOperand");
    require_at(op, !has_both, "async attribute cannot appear with asyncOperand")?;
    let has_queues = has_operands(op, "waitOperands");
    require_at(op, !(has_queues && op.attribute("wait").is_some()), "wait attribute cannot appear with waitOperands")?;
    require_at(op, has_queues || !has_operands(op, "waitDevnum"), "wait_devnum cannot appear without waitOperands")
}

pub(super) fn privatized(op: Op<'_>) -> Result {
    privatized_by::<PrivateOp>(op, "private", "privateOperands")?;
    privatized_by::<FirstprivateOp>(op, "firstprivate", "firstprivateOperands")?;
    privatized_by::<ReductionOp>(op, "reduction", "reductionOperands")
}

fn privatized_by<'a, Source: mlirs::OpView<'a>>(op: Op<'a>, keyword: &str, group: &str) -> Result {
    require(op, operands(op, group).all(is_result_of::<Source>), format_args!("expected {keyword} as defining op"))?;
    require(op, !has_repeats(operands(op, group)), format_args!("{keyword} operand appears more than once"))
}

/// Each of `dataOperands` must be the result of one of `sources`.
pub(super) fn data_from(op: Op<'_>, sources: &[OpName], message: &str) -> Result {
    let mut variables = operands(op, "dataClauseOperands");
    let fits = variables.all(|variable| variable.defining_op().is_some_and(|source| sources.contains(&source.name())));
    require_at(op, fits, message)
}

pub(super) const NOT_MAPPED: &str = "expect data entry/exit operation or acc.getdeviceptr as defining op";

pub(super) fn mapped(op: Op<'_>) -> Result {
    let sources = [
        AttachOp::op_name(),
        CopyinOp::op_name(),
        CreateOp::op_name(),
        DevicePtrOp::op_name(),
        GetDevicePtrOp::op_name(),
        NoCreateOp::op_name(),
        PresentOp::op_name(),
    ];
    data_from(op, &sources, NOT_MAPPED)
}
